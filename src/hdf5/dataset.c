#include "hdf5/dataset.h"

#include "base/mem.h"

#include <stdlib.h>

enum { MOST_NAMES = 1 << 24 };

const char **attribute_texts(hid_t location, const char *object, const char *name,
                             struct arena *arena, size_t *count) {
    hid_t attribute = H5Aopen_by_name(location, object, name, H5P_DEFAULT, H5P_DEFAULT);
    if (attribute < 0)
        return NULL;
    hid_t space = H5Aget_space(attribute), type = h5_text_type();
    hssize_t points = H5Sget_simple_extent_npoints(space);
    const char **texts = NULL;
    if (points > 0 && points <= MOST_NAMES) {
        char **read = mem_alloc((size_t)points, sizeof *read);
        if (H5Aread(attribute, type, read) >= 0) {
            *count = (size_t)points;
            texts = arena_alloc(arena, *count, sizeof *texts);
            for (size_t i = 0; i < *count; i++) {
                texts[i] = arena_strdup(arena, read[i] ? read[i] : "");
                H5free_memory(read[i]);
            }
        }
        free(read);
    }
    H5Tclose(type);
    H5Sclose(space);
    H5Aclose(attribute);
    return texts;
}

/* A link or a layout could otherwise make a result from a stranger read our own files. */
static bool held_here(hid_t id) {
    hid_t properties = H5Dget_create_plist(id);
    bool here = H5Pget_layout(properties) != H5D_VIRTUAL && H5Pget_external_count(properties) == 0;
    H5Pclose(properties);
    return here;
}

bool dataset_open(struct dataset *dataset, hid_t group, const char *link, size_t cache_bytes,
                  struct arena *arena) {
    H5L_info_t info;
    *dataset = (struct dataset){.id = H5I_INVALID_HID};
    if (H5Lget_info(group, link, &info, H5P_DEFAULT) < 0 || info.type != H5L_TYPE_HARD)
        return false;
    hid_t access = H5Pcreate(H5P_DATASET_ACCESS);
    H5Pset_chunk_cache(access, H5D_CHUNK_CACHE_NSLOTS_DEFAULT, cache_bytes,
                       H5D_CHUNK_CACHE_W0_DEFAULT);
    dataset->id = H5Dopen2(group, link, access);
    H5Pclose(access);
    if (dataset->id < 0)
        return false;

    hid_t space = H5Dget_space(dataset->id), type = H5Dget_type(dataset->id);
    H5T_class_t class = H5Tget_class(type);
    bool ok = H5Sget_simple_extent_ndims(space) == 1 && held_here(dataset->id) &&
              (class == H5T_INTEGER || class == H5T_FLOAT || H5Tis_variable_str(type) > 0);
    dataset->length = (size_t)H5Sget_simple_extent_npoints(space);
    dataset->type = class == H5T_INTEGER ? VALUE_INT : class == H5T_FLOAT ? VALUE_REAL : VALUE_TEXT;
    H5Tclose(type);
    H5Sclose(space);

    struct text name = {0};
    h5_add_unescaped(&name, link);
    dataset->name = arena_strdup(arena, text_string(&name));
    text_free(&name);
    if (dataset->type == VALUE_INT)
        dataset->codes = attribute_texts(dataset->id, ".", "names", arena, &dataset->code_count);
    if (!ok)
        dataset_close(dataset);
    return ok;
}

void dataset_close(struct dataset *dataset) {
    if (dataset->id >= 0)
        H5Dclose(dataset->id);
    dataset->id = H5I_INVALID_HID;
}

bool dataset_read(const struct dataset *dataset, hid_t type, size_t first, size_t count,
                  void *out) {
    if (first > dataset->length || count > dataset->length - first)
        return false;
    if (count == 0)
        return true;
    hsize_t start = first, size = count;
    hid_t in_file = H5Dget_space(dataset->id), in_memory = H5Screate_simple(1, &size, NULL);
    hid_t transfer = h5_transfer();
    bool ok = H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &start, NULL, &size, NULL) >= 0 &&
              H5Dread(dataset->id, type, in_memory, in_file, transfer, out) >= 0;
    H5Pclose(transfer);
    H5Sclose(in_memory);
    H5Sclose(in_file);
    return ok;
}

static bool read_texts(const struct dataset *dataset, size_t first, struct table *table,
                       union value *values) {
    char **read = mem_alloc(table->row_count, sizeof *read);
    hid_t type = h5_text_type();
    bool ok = dataset_read(dataset, type, first, table->row_count, read);
    for (size_t row = 0; ok && row < table->row_count; row++) {
        values[row].text = table_intern(table, read[row] ? read[row] : "");
        H5free_memory(read[row]);
    }
    H5Tclose(type);
    free(read);
    return ok;
}

bool dataset_read_column(const struct dataset *dataset, size_t first, bool spell_codes,
                         struct table *table) {
    bool spelled = spell_codes && dataset->codes;
    union value *values =
        table_add_column(table, dataset->name, spelled ? VALUE_TEXT : dataset->type)->values;
    if (dataset->type == VALUE_TEXT)
        return read_texts(dataset, first, table, values);
    if (!dataset_read(dataset, dataset->type == VALUE_INT ? H5T_NATIVE_INT64 : H5T_NATIVE_DOUBLE,
                      first, table->row_count, values))
        return false;
    for (size_t row = 0; dataset->codes && row < table->row_count; row++) {
        uint64_t code = (uint64_t)values[row].integer;
        if (code >= dataset->code_count)
            return false;
        if (spelled)
            values[row].text = table_intern(table, dataset->codes[code]);
    }
    return true;
}
