#include "hdf5/reader.h"

#include "base/file.h"
#include "base/mem.h"
#include "hdf5/dataset.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLICE = 1 << 16, MOST_POINTS = 1 << 24 };

/* Bytes of chunks kept unpacked. A report comes back to the first maps of each point. */
enum { COLUMN_CACHE = 1 << 20, ARRAY_CACHE = 1 << 22 };

/* A table's columns, or the flat arrays at the root. */
struct group {
    struct dataset *datasets;
    size_t count, capacity;
    size_t *starts; /* each point's first row, and then the row count; made when first needed */
    size_t start_count;
};

struct reader {
    struct arena arena;
    const char *path;
    hid_t file;
    struct names table_names;
    struct group root, *tables;
    size_t table_capacity;
};

static bool damaged(const struct reader *reader, const char *part, struct error *err) {
    return error_set(err, ERROR_INPUT, "%s is damaged: cannot read %s", reader->path, part);
}

static void group_free(struct group *group) {
    for (size_t i = 0; i < group->count; i++)
        dataset_close(&group->datasets[i]);
    free(group->datasets);
    free(group->starts);
}

static const struct dataset *group_find(const struct group *group, const char *name) {
    for (size_t i = 0; i < group->count; i++)
        if (strcmp(group->datasets[i].name, name) == 0)
            return &group->datasets[i];
    return NULL;
}

struct group_walk {
    struct reader *reader;
    const char *path;
    int depth;
    struct group group;
};

static bool open_group(struct reader *reader, hid_t id, const char *path, int depth);

static herr_t visit(hid_t parent, const char *link, const H5L_info_t *info, void *context) {
    struct group_walk *walk = context;
    struct group *group = &walk->group;
    struct arena *arena = &walk->reader->arena;
    hid_t object = info->type == H5L_TYPE_HARD ? H5Oopen(parent, link, H5P_DEFAULT) : -1;
    bool ok = object >= 0;
    if (ok && H5Iget_type(object) == H5I_GROUP) {
        ok = walk->depth == 2 ||
             open_group(walk->reader, object, path_join(arena, walk->path, link), walk->depth + 1);
        H5Oclose(object);
    } else if (ok) {
        H5Oclose(object); /* or the dataset would keep the cache that it was first opened with */
        group->datasets = mem_reserve(group->datasets, &group->capacity, group->count + 1,
                                      sizeof *group->datasets);
        group->count += dataset_open(&group->datasets[group->count], parent, link,
                                     walk->depth ? COLUMN_CACHE : ARRAY_CACHE, arena);
    }
    return ok ? 0 : -1;
}

static bool open_group(struct reader *reader, hid_t id, const char *path, int depth) {
    struct group_walk walk = {.reader = reader, .path = path, .depth = depth};
    /* Tools such as h5repack may drop the creation order. */
    unsigned order = 0;
    hid_t properties = H5Gget_create_plist(id);
    H5Pget_link_creation_order(properties, &order);
    H5Pclose(properties);
    bool ok = H5Literate(id, order ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME, H5_ITER_INC, NULL, visit,
                         &walk) >= 0;
    if (depth == 0) {
        reader->root = walk.group;
    } else if (walk.group.count) {
        size_t index = names_add(&reader->table_names, path);
        reader->tables =
            mem_reserve(reader->tables, &reader->table_capacity, index + 1, sizeof walk.group);
        reader->tables[index] = walk.group;
    } else {
        group_free(&walk.group);
    }
    return ok;
}

static bool check_file(struct reader *reader, struct error *err) {
    const char *path = reader->path;
    if (reader->file < 0) {
        FILE *file = fopen(path, "rbe");
        if (!file)
            return error_errno(err, ERROR_INPUT, "cannot read %s", path);
        fclose(file);
        return error_set(err, ERROR_INPUT, "%s is %s", path,
                         H5Fis_hdf5(path) > 0 ? "cut short or damaged" : "not an HDF5 file");
    }
    if (strcmp(reader_text(reader, "/", "format"), H5_FORMAT_NAME) != 0)
        return error_set(err, ERROR_INPUT, "%s is an HDF5 file, but not a result of boardlab",
                         path);
    int64_t version = reader_int(reader, "/", "format_version");
    if (version < 1 || version > H5_FORMAT_VERSION)
        return error_set(err, ERROR_INPUT,
                         "%s has format version %" PRId64 ", and this boardlab reads up to %d",
                         path, version, H5_FORMAT_VERSION);
    hid_t root = H5Gopen2(reader->file, "/", H5P_DEFAULT);
    bool ok = open_group(reader, root, "", 0);
    H5Gclose(root);
    return ok || damaged(reader, "its list of tables", err);
}

struct reader *reader_open(const char *path, struct error *err) {
    struct reader *reader = mem_alloc(1, sizeof *reader);
    reader->path = arena_strdup(&reader->arena, path);
    hid_t access = h5_start();
    reader->file = H5Fopen(path, H5F_ACC_RDONLY, access);
    H5Pclose(access);
    if (check_file(reader, err))
        return reader;
    reader_close(reader);
    return NULL;
}

void reader_close(struct reader *reader) {
    if (!reader)
        return;
    for (size_t i = 0; i < reader->table_names.count; i++)
        group_free(&reader->tables[i]);
    group_free(&reader->root);
    H5Fclose(reader->file);
    free(reader->tables);
    names_free(&reader->table_names);
    arena_free(&reader->arena);
    free(reader);
}

const char *reader_text(struct reader *reader, const char *group, const char *name) {
    size_t count;
    const char **texts = attribute_texts(reader->file, group, name, &reader->arena, &count);
    return texts ? texts[0] : "";
}

int64_t reader_int(struct reader *reader, const char *group, const char *name) {
    int64_t value = 0;
    hid_t attribute = H5Aopen_by_name(reader->file, group, name, H5P_DEFAULT, H5P_DEFAULT);
    hid_t space = H5Aget_space(attribute);
    if (H5Sget_simple_extent_npoints(space) != 1 ||
        H5Aread(attribute, H5T_NATIVE_INT64, &value) < 0)
        value = 0;
    H5Sclose(space);
    H5Aclose(attribute);
    return value;
}

const struct names *reader_tables(const struct reader *reader) {
    return &reader->table_names;
}

static struct group *find_table(struct reader *reader, const char *name, struct error *err) {
    size_t index = names_find(&reader->table_names, name);
    if (index != NAMES_ABSENT)
        return &reader->tables[index];
    error_set(err, ERROR_INPUT, "%s has no table \"%s\"", reader->path, name);
    error_suggest(err, name, reader->table_names.items, reader->table_names.count);
    return NULL;
}

static bool has_codes(const struct table_schema *schema, const char *column) {
    for (size_t i = 0; schema && i < schema->field_count; i++)
        if (strcmp(schema->fields[i].name, column) == 0)
            return schema->fields[i].codes != NULL;
    return false;
}

struct table *reader_coded_rows(struct reader *reader, const char *table, struct row_range rows,
                                const struct table_schema *schema, struct error *err) {
    const struct group *group = find_table(reader, table, err);
    if (!group)
        return NULL;
    size_t length = group->datasets[0].length;
    size_t first = rows.first < length ? rows.first : length;
    struct table *out = table_new(table);
    table_add_rows(out, rows.count < length - first ? rows.count : length - first);
    for (size_t i = 0; i < group->count; i++) {
        const struct dataset *column = &group->datasets[i];
        if (column->length != length ||
            !dataset_read_column(column, first, !has_codes(schema, column->name), out)) {
            damaged(reader, path_join(&reader->arena, table, column->name), err);
            table_free(out);
            return NULL;
        }
    }
    return out;
}

struct table *reader_rows(struct reader *reader, const char *table, struct row_range rows,
                          struct error *err) {
    return reader_coded_rows(reader, table, rows, NULL, err);
}

static bool index_points(struct group *group) {
    const struct dataset *column = group_find(group, "point");
    int64_t *points = mem_alloc(SLICE, sizeof *points);
    size_t capacity = 0, count = 0, *starts = mem_reserve(NULL, &capacity, 1, sizeof *starts);
    bool ok = column != NULL;
    for (size_t first = 0; ok && first < column->length; first += SLICE) {
        size_t size = column->length - first < SLICE ? column->length - first : SLICE;
        ok = dataset_read(column, H5T_NATIVE_INT64, first, size, points);
        for (size_t i = 0; ok && i < size; i++) {
            ok = points[i] >= 0 && points[i] < MOST_POINTS && (size_t)points[i] + 1 >= count;
            while (ok && count <= (size_t)points[i]) {
                starts = mem_reserve(starts, &capacity, count + 2, sizeof *starts);
                starts[count++] = first + i;
            }
        }
    }
    free(points);
    if (!ok) {
        free(starts);
        return false;
    }
    starts[count] = column->length;
    group->starts = starts;
    group->start_count = count;
    return true;
}

bool reader_point_rows(struct reader *reader, const char *table, size_t point,
                       struct row_range *rows, struct error *err) {
    struct group *group = find_table(reader, table, err);
    if (!group)
        return false;
    if (!group->starts && !index_points(group))
        return damaged(reader, path_join(&reader->arena, table, "point"), err);
    bool present = point < group->start_count;
    rows->first = group->starts[present ? point : group->start_count];
    rows->count = present ? group->starts[point + 1] - rows->first : 0;
    return true;
}

int64_t reader_array_length(struct reader *reader, const char *array) {
    const struct dataset *dataset = group_find(&reader->root, array);
    return dataset ? (int64_t)dataset->length : 0;
}

bool reader_array(struct reader *reader, const char *array, enum field_type type, int64_t offset,
                  int64_t count, struct text *out, struct error *err) {
    const struct dataset *dataset = group_find(&reader->root, array);
    bool ok = dataset && offset >= 0 && count >= 0 && (uint64_t)count <= dataset->length &&
              dataset_read(dataset, h5_memory_type(type), (size_t)offset, (size_t)count,
                           text_extend(out, (size_t)count * field_size(type)));
    return ok || damaged(reader, array, err);
}
