#include "wfc/solver/wave/face_tables.h"

#include "base/mem.h"

#include <assert.h>

enum { DOMAIN_BYTES = FACE_TABLE_BITS / 8 };

static size_t faces_on_side(const struct wfc_overlap *overlap, size_t side) {
    return overlap->first_face[side + 1] - overlap->first_face[side];
}

static size_t most_faces_on_an_axis(const struct wfc_overlap *overlap) {
    size_t down = faces_on_side(overlap, WFC_NORTH), across = faces_on_side(overlap, WFC_EAST);
    return 2 * (down > across ? down : across);
}

bool face_tables_fit(const struct wfc_model *model) {
    return model->state_count <= FACE_TABLE_BITS &&
           most_faces_on_an_axis(&model->overlap) <= FACE_TABLE_BITS;
}

/* The patterns that have a face, as bytes. */
static const uint8_t *patterns_with(const struct wfc_model *model, size_t face,
                                    enum wfc_side side) {
    return (const uint8_t *)(model->overlap.fits +
                             (1 + facing(&model->overlap, face, side)) * model->words);
}

static size_t depth_of(const struct wfc_model *model, size_t face, enum wfc_side side) {
    size_t depth = 0;
    for (size_t i = 0; i < 8 * model->words; i++)
        depth += patterns_with(model, face, side)[i] != 0;
    return depth;
}

/* Fills `lanes`, by face, with its number along its axis. Returns the picks that the groups take.
 */
static size_t number_faces(struct face_tables *tables, const struct wfc_model *model,
                           uint16_t *lanes) {
    const size_t *first = model->overlap.first_face;
    uint8_t depths[2 * FACE_TABLE_BITS];
    for (enum wfc_side side = 0; side < WFC_SIDES; side++)
        for (size_t face = first[side]; face < first[side + 1]; face++)
            depths[face] = (uint8_t)depth_of(model, face, side);
    size_t next[2] = {0}, picks = 0;
    for (size_t depth = DOMAIN_BYTES + 1; depth-- > 0;) {
        for (size_t side = 0; side < WFC_SIDES; side++) {
            for (size_t face = first[side]; face < first[side + 1]; face++) {
                if (depths[face] != depth)
                    continue;
                lanes[face] = (uint16_t)next[side % 2]++;
                if (lanes[face] % FACE_LANES == 0)
                    picks += tables->depths[side % 2][lanes[face] / FACE_LANES] = (uint8_t)depth;
            }
        }
    }
    return picks;
}

static struct bit_picks *picks_of_group(const struct face_tables *tables, size_t axis,
                                        size_t group) {
    struct bit_picks *picks = tables->to_faces;
    for (size_t i = 0; i < axis * tables->group_count + group; i++)
        picks += tables->depths[i / tables->group_count][i % tables->group_count];
    return picks;
}

static void add_face(struct bit_picks *picks, size_t lane, const uint8_t *patterns, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (patterns[i]) {
            picks->bytes[lane] = (uint8_t)i;
            picks++->bits[lane] = patterns[i];
        }
    }
}

void *face_tables_init(struct face_tables *tables, const struct wfc_model *model) {
    assert(face_tables_fit(model));
    const struct wfc_overlap *overlap = &model->overlap;
    *tables = (struct face_tables){
        .group_count = (most_faces_on_an_axis(overlap) + FACE_LANES - 1) / FACE_LANES};
    uint16_t lanes[2 * FACE_TABLE_BITS] = {0};
    size_t count = number_faces(tables, model, lanes);
    tables->to_faces =
        mem_alloc_aligned(count + WFC_SIDES * model->words, sizeof(struct bit_picks));
    tables->to_patterns = tables->to_faces + count;
    for (enum wfc_side side = 0; side < WFC_SIDES; side++) {
        for (size_t face = overlap->first_face[side]; face < overlap->first_face[side + 1]; face++)
            add_face(picks_of_group(tables, side % 2, lanes[face] / FACE_LANES),
                     lanes[face] % FACE_LANES, patterns_with(model, face, side), 8 * model->words);
        enum wfc_side back = wfc_opposite(side);
        for (size_t state = 0; state < model->state_count; state++) {
            size_t needed = lanes[facing(overlap, overlap->faces[state][back], back)];
            struct bit_picks *picks = &tables->to_patterns[side * model->words + state / 64];
            picks->bytes[state % 64] = (uint8_t)(needed / 8);
            picks->bits[state % 64] = (uint8_t)(1U << needed % 8);
        }
    }
    return tables->to_faces;
}
