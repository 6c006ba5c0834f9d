/* Sheets of pictures: sample maps, the tiles and their rules. */
#include "base/stop.h"
#include "study/wfc/trial.h"
#include "study/wfc/views.h"
#include "wfc/draw.h"

#include <string.h>

enum {
    MOST_MAPS = 16,
    MAPS_OF_ONE_POINT = 6,
    MAP_PIXELS = 608,  /* what a sheet gives to each of three in a row */
    LEGIBLE_TILE = 38, /* pixels that a detailed tile needs */
    MOST_TILES = 96,
    MOST_TRIALS_SEARCHED = 10000,
};

static struct picture picture_of(const struct image *image, const char *label) {
    return (struct picture){(const uint8_t *)image->pixels, image->width, image->height, label};
}

struct sheet {
    struct arena arena;
    struct picture pictures[MOST_MAPS];
    size_t count;
    const struct wfc_atlas *atlas;
    bool cropped;
};

/* Draws as much of the map's middle as stays legible. */
static const struct image *draw_part(struct sheet *sheet, const struct wfc_problem *problem,
                                     const uint16_t *map) {
    int natural = wfc_natural_size(problem->model);
    int least = natural > LEGIBLE_TILE ? LEGIBLE_TILE : natural > 8 ? 12 : 3;
    uint32_t most = (uint32_t)(MAP_PIXELS / least);
    struct wfc_problem part = *problem;
    part.width = part.width < most ? part.width : most;
    part.height = part.height < most ? part.height : most;
    uint16_t *cells = arena_alloc(&sheet->arena, wfc_cell_count(&part), sizeof *cells);
    size_t left = (problem->width - part.width) / 2, top = (problem->height - part.height) / 2;
    for (size_t cell = 0; cell < wfc_cell_count(&part); cell++)
        cells[cell] = map[(top + cell / part.width) * problem->width + left + cell % part.width];
    sheet->cropped |= wfc_cell_count(&part) < wfc_cell_count(problem);

    int size = wfc_fitting_size(&part, MAP_PIXELS, 128);
    if (!sheet->atlas || sheet->atlas->model != part.model || sheet->atlas->size != size)
        sheet->atlas = wfc_atlas_new(&sheet->arena, part.model, size);
    return wfc_draw_map(&sheet->arena, sheet->atlas, &part, cells);
}

static void add_map(struct result *result, struct sheet *sheet, size_t point, uint64_t trial,
                    const uint16_t *map) {
    const char *label = result_point_label(result, point);
    sheet->pictures[sheet->count++] =
        picture_of(draw_part(sheet, wfc_problem_at(result, point), map),
                   *label ? label : arena_printf(&sheet->arena, "trial %lu", (unsigned long)trial));
}

/* Makes a point's first finished maps again, as keep_maps has left none stored. */
static bool remake_maps(struct result *result, struct sheet *sheet, size_t index, size_t count,
                        struct error *err) {
    const struct wfc_point *point = result_point(result, index);
    struct row_range rows;
    if (!reader_point_rows(result->reader, "trials", index, &rows, err))
        return false;
    rows.count = rows.count < MOST_TRIALS_SEARCHED ? rows.count : MOST_TRIALS_SEARCHED;
    struct table *trials = reader_rows(result->reader, "trials", rows, err);
    struct wfc_solver *solver = NULL;
    bool ok = trials != NULL;
    for (size_t row = 0, end = sheet->count + count; ok && row < rows.count && sheet->count < end;
         row++) {
        if (strcmp(table_text(trials, row, "outcome"), "finished") != 0)
            continue;
        struct wfc_run run;
        uint64_t trial = (uint64_t)table_int(trials, row, "trial");
        solver = solver ? solver : wfc_solver_new(&point->problem);
        ok = wfc_solve(solver, wfc_trial_stream(point, trial), NULL, &run) || stop_check(err);
        if (ok && run.outcome == WFC_FINISHED)
            add_map(result, sheet, index, trial, wfc_solver_map(solver));
    }
    wfc_solver_free(solver);
    table_free(trials);
    return ok;
}

/* Adds a point's first `count` finished maps, or a gap if it has none. */
static bool add_maps(struct result *result, struct sheet *sheet, size_t point, size_t count,
                     struct error *err) {
    struct row_range rows;
    if (!reader_point_rows(result->reader, "maps", point, &rows, err))
        return false;
    size_t before = sheet->count;
    rows.count = rows.count < count ? rows.count : count;
    struct table *maps = reader_rows(result->reader, "maps", rows, err);
    struct text cells = {0};
    bool ok = maps && (rows.count > 0 || remake_maps(result, sheet, point, count, err));
    for (size_t row = 0; ok && row < maps->row_count; row++) {
        ok = wfc_read_map(result, maps, row, &cells, err);
        if (ok)
            add_map(result, sheet, point, (uint64_t)table_int(maps, row, "trial"),
                    (const void *)cells.bytes);
    }
    if (sheet->count == before)
        sheet->pictures[sheet->count++].label =
            arena_printf(&sheet->arena, "%s: no map", result_point_label(result, point));
    text_free(&cells);
    table_free(maps);
    return ok;
}

/* The values of an axis that a sheet shows: evenly spread, with both ends. */
static size_t spread(size_t index, size_t shown, size_t count) {
    return shown > 1 ? (index * (count - 1) + (shown - 1) / 2) / (shown - 1) : 0;
}

bool wfc_show_maps(struct result *result, struct report *report, struct error *err) {
    const struct sweep *sweep = &result->experiment->sweep;
    size_t points = result->points->row_count, columns = 3;
    struct sheet sheet = {0};
    bool ok = true;
    if (sweep->axis_count >= 2 && sweep->sampled_count == 0) {
        /* The last axis runs across, and the others down. */
        size_t across = sweep->axes[sweep->axis_count - 1].count, down = points / across;
        columns = across < 4 ? across : 4;
        size_t rows = down <= 4 ? down : 3;
        for (size_t i = 0; ok && i < rows * columns; i++)
            ok = add_maps(result, &sheet,
                          spread(i / columns, rows, down) * across +
                              spread(i % columns, columns, across),
                          1, err);
        columns = columns > 1 ? columns : 3;
    } else {
        size_t shown = points <= 9 ? points : 9;
        columns = shown == 4 ? 2 : 3;
        for (size_t i = 0; ok && i < shown; i++)
            ok = add_maps(result, &sheet, spread(i, shown, points),
                          points == 1 ? MAPS_OF_ONE_POINT : 1, err);
    }
    struct figure figure = {
        "maps", points > 1 ? "Sample maps across the sweep" : "Sample maps",
        arena_printf(&sheet.arena, "The first %s, not chosen for looks.%s",
                     points > 1 ? "finished map of each point" : "finished maps",
                     sheet.cropped ? " Only the middle of a large map is shown." : "")};
    if (ok && sheet.atlas)
        ok = report_sheet(report, &figure, sheet.pictures, sheet.count, columns, err);
    arena_free(&sheet.arena);
    return ok;
}

static bool show_tiles(const struct wfc_point *point, struct report *report, struct arena *arena,
                       struct error *err) {
    const struct wfc_model *model = point->problem.model;
    size_t count = model->tile_count < MOST_TILES ? model->tile_count : MOST_TILES;
    size_t columns = model->overlap.size ? 12 : count <= 8 ? 8 : 6;
    struct picture pictures[MOST_TILES];
    for (size_t i = 0; i < count; i++) {
        const struct wfc_tile *tile = &model->tiles[i];
        struct image *image = wfc_draw_state(arena, model, tile->first_state, 240);
        if (model->overlap.size || tile->has_colour)
            image_outline(image, image_box(image), 3, COLOUR(0x888888));
        pictures[i] = picture_of(
            image, tile->state_count == 1
                       ? model->names.items[i]
                       : arena_printf(arena, "%s ×%d", model->names.items[i], tile->state_count));
    }
    const char *noun = model->overlap.size ? "patterns" : "tiles";
    struct figure figure = {"tileset", arena_printf(arena, "The %s", noun),
                            arena_printf(arena, "%s %zu %s of the first point.%s",
                                         count < model->tile_count
                                             ? arena_printf(arena, "The first %zu of the", count)
                                             : "The",
                                         model->tile_count, noun,
                                         model->state_count > model->tile_count
                                             ? " After × comes the number of a tile's orientations."
                                             : "")};
    return report_sheet(report, &figure, pictures, count, columns, err);
}

bool wfc_show_tileset(struct result *result, struct report *report, struct error *err) {
    const struct wfc_point *point = result_point(result, 0);
    const struct wfc_model *model = point->problem.model;
    struct arena arena = {0};
    size_t east = wfc_model_pairs(model, WFC_EAST), south = wfc_model_pairs(model, WFC_SOUTH);
    struct picture rules[] = {
        picture_of(wfc_draw_rules(&arena, model, WFC_EAST),
                   arena_printf(&arena, "Column to the east of row: %zu pairs", east)),
        picture_of(wfc_draw_rules(&arena, model, WFC_SOUTH),
                   arena_printf(&arena, "Column to the south of row: %zu pairs", south)),
    };
    struct figure figure = {"rules", "The rules",
                            "A blue square is a pair that may stand side by side. Rows and columns "
                            "run through every orientation, in the order of the tile ids."};
    bool has_rules = east + south < 2 * model->state_count * model->state_count;
    bool ok = show_tiles(point, report, &arena, err) &&
              (!has_rules || report_sheet(report, &figure, rules, 2, 2, err));
    arena_free(&arena);
    return ok;
}
