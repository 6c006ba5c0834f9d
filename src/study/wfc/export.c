/* Stored maps as PNG, CSV and Tiled's TMX. */
#include "base/file.h"
#include "base/stop.h"
#include "image/png.h"
#include "report/format.h"
#include "study/wfc/views.h"
#include "wfc/draw.h"

#include <stdio.h>
#include <string.h>

enum { SLICE = 1024, MOST_PIXELS = 8192 };

struct map {
    size_t point;
    uint64_t trial;
    const struct wfc_problem *problem;
    const uint16_t *cells;
};

struct exporter {
    struct result *result;
    const char *folder; /* gets a file for each map, or what goes with `file` */
    const char *file;   /* the one map's file, if the user named it */
    FILE *stream;       /* for one table of all maps */
    struct text text;
    struct arena scratch; /* emptied after each map */
    struct error *err;

    /* What is worked out once for each model in turn. */
    struct arena arena;
    const struct wfc_model *model;
    const struct wfc_atlas *atlas;
    const char *tileset;      /* TMX */
    const char **row_endings; /* CSV: by state */
};

typedef bool map_writer(struct exporter *exporter, const struct map *map);

static bool each_map(struct exporter *exporter, const struct export_request *request,
                     map_writer *write) {
    struct result *result = exporter->result;
    struct row_range rows = ROWS_ALL;
    bool ok = request->point < 0 || reader_point_rows(result->reader, "maps",
                                                      (size_t)request->point, &rows, exporter->err);
    struct text cells = {0};
    size_t written = 0;
    for (size_t done = 0; ok && done < rows.count; done += SLICE) {
        struct row_range slice = {rows.first + done,
                                  rows.count - done < SLICE ? rows.count - done : SLICE};
        struct table *maps = reader_rows(result->reader, "maps", slice, exporter->err);
        ok = maps != NULL;
        rows.count = ok && maps->row_count == SLICE ? rows.count : 0;
        for (size_t row = 0; ok && row < maps->row_count; row++) {
            int64_t point = table_int(maps, row, "point"), trial = table_int(maps, row, "trial");
            if (request->trial >= 0 && trial != request->trial)
                continue;
            ok = stop_check(exporter->err) &&
                 wfc_read_map(result, maps, row, &cells, exporter->err) &&
                 write(exporter, &(struct map){(size_t)point, (uint64_t)trial,
                                               wfc_problem_at(result, (size_t)point),
                                               (const void *)cells.bytes});
            written++;
            arena_free(&exporter->scratch);
        }
        table_free(maps);
    }
    text_free(&cells);
    text_free(&exporter->text);
    arena_free(&exporter->arena);
    if (ok && written == 0)
        return error_set(
            exporter->err, ERROR_INPUT,
            "%s holds no such map: only finished maps within keep_maps are stored, but "
            "`boardlab replay` draws any trial",
            result->path);
    if (ok && exporter->folder && !exporter->file)
        fprintf(stderr, "Wrote %zu map%s in %s\n", written, written == 1 ? "" : "s",
                exporter->folder);
    return ok;
}

/* True if the model is not that of the last map, and so what was worked out is gone. */
static bool change_model(struct exporter *exporter, const struct wfc_model *model, int size) {
    if (exporter->model && exporter->model == model &&
        (size == 0 || (exporter->atlas && exporter->atlas->size == size)))
        return false;
    arena_free(&exporter->arena);
    exporter->model = model;
    exporter->atlas = size ? wfc_atlas_new(&exporter->arena, model, size) : NULL;
    return true;
}

static const char *path_of(struct exporter *exporter, const struct map *map,
                           const char *extension) {
    struct arena *arena = &exporter->scratch;
    if (exporter->file)
        return exporter->file;
    return arena_printf(arena, "%s/%s.%s", exporter->folder,
                        wfc_map_name(arena, map->point, map->trial), extension);
}

static bool write_png(struct exporter *exporter, const struct map *map) {
    const struct wfc_model *model = map->problem->model;
    change_model(exporter, model,
                 wfc_fitting_size(map->problem, MOST_PIXELS, wfc_natural_size(model)));
    return image_write_png(
        wfc_draw_map(&exporter->scratch, exporter->atlas, map->problem, map->cells),
        path_of(exporter, map, "png"), exporter->err);
}

/* Writes the image of all states, and makes the element that refers to it. */
static bool write_tileset(struct exporter *exporter, const struct map *map) {
    const struct wfc_model *model = exporter->model;
    int count = (int)model->state_count, size = wfc_natural_size(model);
    const struct image *sheet = wfc_draw_sheet(&exporter->scratch, exporter->atlas);
    int columns = sheet->width / size, rows = sheet->height / size;
    struct arena *arena = &exporter->scratch;
    const char *name = exporter->file
                           ? arena_printf(arena, "%s-tiles.png", path_stem(arena, exporter->file))
                           : arena_printf(arena, "tiles-%zu.png", map->point);
    struct text *xml = &exporter->text;
    text_truncate(xml, 0);
    text_printf(xml,
                " <tileset firstgid=\"1\" name=\"tiles\" tilewidth=\"%d\" tileheight=\"%d\" "
                "tilecount=\"%d\" columns=\"%d\">\n"
                "  <image width=\"%d\" height=\"%d\" source=\"./",
                size, size, rows * columns, columns, sheet->width, sheet->height);
    text_add_markup(xml, name);
    text_add(xml, "\"/>\n");
    for (int state = 0; state < count; state++) {
        text_printf(xml, "  <tile id=\"%d\"><properties><property name=\"name\" value=\"", state);
        text_add_markup(xml, wfc_state_name(model, (size_t)state));
        text_printf(xml,
                    "\"/><property name=\"orientation\" type=\"int\" value=\"%d\"/></properties>"
                    "</tile>\n",
                    model->states[state].transform);
    }
    exporter->tileset = arena_printf(&exporter->arena, "%s </tileset>\n", xml->bytes);
    return image_write_png(sheet, path_join(arena, exporter->folder, name), exporter->err);
}

static bool write_tmx(struct exporter *exporter, const struct map *map) {
    const struct wfc_problem *problem = map->problem;
    int size = wfc_natural_size(problem->model);
    if (change_model(exporter, problem->model, size) && !write_tileset(exporter, map))
        return false;
    struct text *xml = &exporter->text;
    text_truncate(xml, 0);
    text_printf(xml,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" "
                "width=\"%u\" height=\"%u\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" "
                "nextlayerid=\"2\" nextobjectid=\"1\">\n%s"
                " <layer id=\"1\" name=\"map\" width=\"%u\" height=\"%u\">\n"
                "  <data encoding=\"csv\">",
                problem->width, problem->height, size, size, exporter->tileset, problem->width,
                problem->height);
    for (size_t cell = 0; cell < wfc_cell_count(problem); cell++)
        text_printf(xml, "%s%s%d", cell ? "," : "", cell % problem->width ? "" : "\n",
                    map->cells[cell] + 1);
    text_add(xml, "\n</data>\n </layer>\n</map>\n");
    return file_write(path_of(exporter, map, "tmx"), xml->bytes, xml->size, exporter->err);
}

/* A map's tile ids, laid out as the map is. */
static bool write_grid(struct exporter *exporter, const struct map *map) {
    text_truncate(&exporter->text, 0);
    for (size_t cell = 0; cell < wfc_cell_count(map->problem); cell++)
        text_printf(&exporter->text, "%d%c", map->cells[cell],
                    (cell + 1) % map->problem->width ? ',' : '\n');
    return file_write(path_of(exporter, map, "csv"), exporter->text.bytes, exporter->text.size,
                      exporter->err);
}

static void format_row_endings(struct exporter *exporter) {
    const struct wfc_model *model = exporter->model;
    exporter->row_endings = arena_alloc(&exporter->arena, model->state_count, sizeof(char *));
    for (size_t state = 0; state < model->state_count; state++) {
        struct table *row = table_new("tile");
        table_add_row(row);
        table_set_int(row, "id", (int64_t)state);
        table_set_text(row, "tile", wfc_state_name(model, state));
        table_set_int(row, "orientation", model->states[state].transform);
        text_truncate(&exporter->text, 0);
        format_rows(&exporter->text, row, FORMAT_CSV, true);
        exporter->row_endings[state] = arena_strdup(&exporter->arena, exporter->text.bytes);
        table_free(row);
    }
}

/* A row for each cell. Whoever closes the stream checks it. */
static bool write_rows(struct exporter *exporter, const struct map *map) {
    if (!exporter->model)
        fputs("point,trial,x,y,id,tile,orientation\n", exporter->stream);
    if (change_model(exporter, map->problem->model, 0) || !exporter->row_endings)
        format_row_endings(exporter);
    size_t width = map->problem->width;
    for (size_t cell = 0; cell < wfc_cell_count(map->problem) && !ferror(exporter->stream); cell++)
        fprintf(exporter->stream, "%zu,%lu,%zu,%zu,%s", map->point, (unsigned long)map->trial,
                cell % width, cell / width, exporter->row_endings[map->cells[cell]]);
    return true;
}

static bool export_files(struct result *result, const struct export_request *request,
                         const char *extension, map_writer *write, struct error *err) {
    struct exporter exporter = {.result = result, .folder = request->path, .err = err};
    if (!request->path) {
        exporter.folder = path_join(&result->arena, result->folder, "maps");
    } else if (text_same_keyword(path_extension(request->path), extension)) {
        if (request->trial < 0 || (request->point < 0 && result->points->row_count > 1))
            return error_set(err, ERROR_INPUT,
                             "%s can hold one map: choose it with --point and --trial, or give -o "
                             "a folder",
                             request->path);
        exporter.file = request->path;
        exporter.folder = path_folder(&result->arena, request->path);
    }
    return (exporter.file || file_make_folder(exporter.folder, err)) &&
           each_map(&exporter, request, write);
}

static bool export_png(struct result *result, const struct export_request *request,
                       struct error *err) {
    return export_files(result, request, ".png", write_png, err);
}

static bool export_tmx(struct result *result, const struct export_request *request,
                       struct error *err) {
    return export_files(result, request, ".tmx", write_tmx, err);
}

/* One table of all cells; or, into a folder, a grid for each map. */
static bool export_csv(struct result *result, const struct export_request *request,
                       struct error *err) {
    const char *path = request->path;
    if (path && *path && (file_is_folder(path) || path[strlen(path) - 1] == '/'))
        return export_files(result, request, ".csv", write_grid, err);
    struct file_output output = {.stream = stdout};
    if (path && !file_begin(&output, path, err))
        return false;
    struct exporter exporter = {.result = result, .stream = output.stream, .err = err};
    bool ok = each_map(&exporter, request, write_rows);
    return path ? file_end(&output, ok, err) : ok;
}

const struct study_export wfc_exports[] = {
    {"maps", "png", export_png},
    {"maps", "tmx", export_tmx},
    {"maps", "csv", export_csv},
    {0},
};
