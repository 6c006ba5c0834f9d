/* The network has no cycle. A union-find holds the sides that are certain to be connected, and a
 * certain link or join between two that already are closes one. */
#include "wfc/constraints/constraints.h"
#include "wfc/constraints/parts/network.h"

const struct setting wfc_acyclic_settings[] = {NETWORK_SETTINGS, {0}};

struct forest {
    struct tile_network network; /* of the certain pieces */
    uint32_t *parents, *sizes;   /* by place and side */
};

static void *forest_new(const void *rule, struct wfc_draft *draft, struct arena *arena) {
    struct forest *self = arena_alloc(arena, 1, sizeof *self);
    self->network = network_of_tiles(rule, draft, arena);
    self->parents = arena_alloc(arena, network_numbers(&self->network), sizeof *self->parents);
    self->sizes = arena_alloc(arena, network_numbers(&self->network), sizeof *self->sizes);
    return self;
}

static uint32_t root_of(const struct forest *self, uint32_t side) {
    while (self->parents[side] != side)
        side = self->parents[side];
    return side;
}

static void connect_sides(struct forest *self, uint32_t side, uint32_t other) {
    struct wfc_draft *draft = self->network.draft;
    uint32_t a = root_of(self, side), b = root_of(self, other);
    if (a == b) {
        selection_fail(&self->network.rule.tiles, draft, network_place_of(&self->network, side));
        return;
    }
    uint32_t small = self->sizes[a] <= self->sizes[b] ? a : b, large = a + b - small;
    draft_set(draft, &self->parents[small], large);
    draft_set(draft, &self->sizes[large], self->sizes[large] + self->sizes[small]);
}

static void update(struct forest *self, uint32_t place) {
    struct tile_network *network = &self->network;
    joins before = network->pieces[place], now = network_look(network, place).certain;
    if (now == before)
        return;
    network_record(network, place, now);
    FOR_SIDES_IN(side, sides_in_pieces(now)) {
        /* Each piece that there was, and each new side, is joined to the first of its piece. */
        unsigned first = lowest_side(joined_to(now, side));
        if (side != first && side == lowest_side(joined_to(before, side) | 1U << side))
            connect_sides(self, network_number(network, place, side),
                          network_number(network, place, first));
        if (joined_to(before, side) || network_facing(network, place, side) == NO_PIECE)
            continue;
        /* Where a place is its own neighbour, both ends of a link may be new. */
        uint32_t other = network->neighbours[place].on[side], opposite = wfc_opposite(side);
        if (other != place || joined_to(before, opposite) || side < opposite)
            connect_sides(self, network_number(network, place, side),
                          network_number(network, other, opposite));
    }
}

static void changed(void *state, uint32_t cell) {
    struct forest *self = state;
    FOR_PLACES_OF(place, &self->network.rule.tiles, cell) {
        update(self, place);
    }
}

static void start(void *state) {
    struct forest *self = state;
    memset(self->network.pieces, 0, self->network.size * sizeof *self->network.pieces);
    for (uint32_t side = 0; side < network_numbers(&self->network); side++) {
        self->parents[side] = side;
        self->sizes[side] = 1;
    }
    for (uint32_t place = 0; place < self->network.size; place++)
        update(self, place);
}

const struct constraint_kind wfc_acyclic_kind = {
    network_read_alone, {forest_new, start, changed, .looks_ahead = true, .bytes_per_cell = 65}};
