#include "wfc/constraints/parts/faces.h"

/* Corner y x width + x is the top left one of the place of that number. Unless the grid is
 * periodic, all the corners on its rim are corner 0, the outside. */
static uint32_t corner_at(struct wfc_grid grid, uint32_t x, uint32_t y) {
    uint32_t seams = (uint32_t)(x == grid.width) | (uint32_t)(y == grid.height) << 1;
    if (!grid.periodic && (seams || x == 0 || y == 0))
        return 0;
    return (y % grid.height * grid.width + x % grid.width) * 4 + seams;
}

struct faces *faces_new(struct tile_network *network, struct worklist *touched,
                        struct arena *arena) {
    if (!network->rule.planar)
        return NULL;
    struct wfc_grid grid = network->rule.tiles.grid;
    struct faces *faces = arena_alloc(arena, 1, sizeof *faces);
    *faces = (struct faces){
        .network = network,
        .corners = arena_alloc(arena, network->size, sizeof *faces->corners),
        .parents = arena_alloc(arena, network->size, sizeof *faces->parents),
        .sizes = arena_alloc(arena, network->size, sizeof *faces->sizes),
        .touched = touched,
        .next = touched ? arena_alloc(arena, network->size, sizeof *faces->next) : NULL,
    };
    for (uint32_t y = 0, place = 0; y < grid.height; y++) {
        for (uint32_t x = 0; x < grid.width; x++, place++) {
            faces->corners[place][WFC_NORTH] = corner_at(grid, x + 1, y);
            faces->corners[place][WFC_EAST] = corner_at(grid, x + 1, y + 1);
            faces->corners[place][WFC_SOUTH] = corner_at(grid, x, y + 1);
            faces->corners[place][WFC_WEST] = corner_at(grid, x, y);
        }
    }
    return faces;
}

void faces_start(struct faces *faces, struct tile_network *network) {
    for (uint32_t place = 0; place < network->size; place++)
        network->pieces[place] = network->complete;
    if (!faces)
        return;
    for (uint32_t number = 0; number < network->size; number++) {
        faces->parents[number] = number * 4;
        faces->sizes[number] = 1;
        if (faces->next)
            faces->next[number] = number;
    }
    /* The outside is never the smaller of two faces, so its corners are never listed. */
    if (!network->rule.tiles.grid.periodic)
        faces->sizes[0] = network->size;
    faces->components = faces->ways_round = 1;
}

/* Paths are not compressed, as that would have to be undone. Union by size keeps them short. */
ALWAYS_INLINE uint32_t root_of(const struct faces *faces, uint32_t corner) {
    for (uint32_t parent; (parent = faces->parents[corner / 4]) / 4 != corner / 4;)
        corner = parent ^ corner % 4;
    return corner;
}

/* Whether a path between the corners of these roots would close off part of the network. */
ALWAYS_INLINE bool encloses(const struct faces *faces, uint32_t a, uint32_t b) {
    return (a ^ b) < 4 && faces->ways_round >> (a ^ b) & 1;
}

/* Lists the places round the corners of the face `small`, and splices its ring into the other. */
static void touch_face(struct faces *faces, uint32_t small, uint32_t large) {
    const struct wfc_neighbours *neighbours = faces->network->neighbours;
    uint32_t number = small;
    do {
        uint32_t above = neighbours[number].on[WFC_NORTH];
        worklist_add(faces->touched, number);
        worklist_add(faces->touched, above);
        worklist_add(faces->touched, neighbours[number].on[WFC_WEST]);
        worklist_add(faces->touched, neighbours[above].on[WFC_WEST]);
    } while ((number = faces->next[number]) != small);
    uint32_t after_small = faces->next[small];
    draft_set(faces->network->draft, &faces->next[small], faces->next[large]);
    draft_set(faces->network->draft, &faces->next[large], after_small);
}

static void add_way_round(struct faces *faces, uint32_t seams) {
    draft_set(faces->network->draft, &faces->ways_round,
              faces->ways_round == 1 ? 1 | 1U << seams : 0xf);
    for (uint32_t place = 0; faces->touched && place < faces->network->size; place++)
        worklist_add(faces->touched, place);
}

/* Opens a path between two corners. False if that closes off part of the network. */
ALWAYS_INLINE bool join(struct faces *faces, uint32_t corner, uint32_t other) {
    uint32_t a = root_of(faces, corner), b = root_of(faces, other), seams = (a ^ b) % 4;
    if (encloses(faces, a, b))
        return false;
    if (a / 4 == b / 4) {
        add_way_round(faces, seams);
        return true;
    }
    uint32_t small = (faces->sizes[a / 4] < faces->sizes[b / 4] ? a : b) / 4;
    uint32_t large = a / 4 + b / 4 - small;
    struct wfc_draft *draft = faces->network->draft;
    draft_set(draft, &faces->parents[small], large * 4 + seams);
    draft_set(draft, &faces->sizes[large], faces->sizes[large] + faces->sizes[small]);
    if (faces->touched)
        touch_face(faces, small, large);
    return true;
}

/* Joins the corners of a place that no piece lies between, and returns how many paths that opens
 * without closing anything off. */
static uint32_t join_within(struct faces *faces, uint32_t place, joins pieces) {
    uint32_t opened = 0;
    for (unsigned to = 1; to < WFC_SIDES; to++) {
        for (unsigned from = 0; from < to; from++) {
            unsigned between = (2U << to) - (2U << from), reached = between;
            FOR_SIDES_IN(side, between) {
                reached |= joined_to(pieces, side);
            }
            if (reached == between)
                opened += join(faces, faces->corners[place][from], faces->corners[place][to]);
        }
    }
    return opened;
}

ALWAYS_INLINE uint32_t count_pieces(joins pieces) {
    return count_sides(first_sides(pieces));
}

/* By Euler's formula, components = pieces - links + faces, less a constant. */
void faces_record(struct faces *faces, struct tile_network *network, uint32_t place, joins pieces) {
    joins before = network->pieces[place];
    network_save(network, place);
    if (faces) {
        const uint32_t *corners = faces->corners[place];
        uint32_t components = faces->components + count_pieces(pieces) - count_pieces(before);
        FOR_SIDES_IN(side, sides_in_pieces(before) & ~sides_in_pieces(pieces)) {
            if (network_facing(network, place, side) != NO_PIECE)
                components +=
                    !join(faces, corners[(side + WFC_SIDES - 1) % WFC_SIDES], corners[side]);
            /* In a grid that wraps after one place, the link's other end is in this place too. */
            network->pieces[place] &= ~((joins)0xff << 8 * side);
        }
        if (count_pieces(pieces) > 1)
            components -= join_within(faces, place, pieces);
        if (components != faces->components)
            draft_set(network->draft, &faces->components, components);
    }
    network->pieces[place] = pieces;
}

unsigned faces_bridges(const struct faces *faces, uint32_t place) {
    unsigned sides = 0;
    uint32_t from = root_of(faces, faces->corners[place][WFC_SIDES - 1]);
    for (unsigned side = 0; side < WFC_SIDES; side++) {
        uint32_t to = root_of(faces, faces->corners[place][side]);
        sides |= (unsigned)encloses(faces, from, to) << side;
        from = to;
    }
    return sides;
}
