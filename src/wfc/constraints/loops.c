/* Every piece and every link lies on a cycle. A bridge of the possible graph cannot, so one of its
 * ends must go, and so must a piece that has no other links.
 *
 * The faces of a planar network tell its bridges. Where pieces cross, and on grids of hexagons or
 * cubes, each step searches the whole map for them (Tarjan, "A note on finding the bridges of a
 * graph", 1974). */
#include "wfc/constraints/constraints.h"
#include "wfc/constraints/parts/faces.h"

const struct setting wfc_loops_settings[] = {NETWORK_SETTINGS, {0}};

/* A piece on the path of a depth-first search. */
struct descent {
    uint32_t piece;
    uint32_t earliest;         /* the first in order that it or what lies below it is linked to */
    uint8_t entry, sides_left; /* the side that it was entered by, and those still to follow */
};

struct looper {
    struct tile_network network;
    struct faces *faces;
    struct worklist touched;

    /* Scratch, without faces. */
    uint32_t *bridges; /* by place: a set of sides */
    uint32_t *order;   /* by piece: when the search reached it, from 1 */
    struct descent *path;
};

static void *looper_new(const void *rule, struct wfc_draft *draft, struct arena *arena) {
    struct looper *self = arena_alloc(arena, 1, sizeof *self);
    self->network = network_of_tiles(rule, draft, arena);
    self->touched = worklist_new(self->network.size, arena);
    self->faces = faces_new(&self->network, &self->touched, arena);
    if (!self->faces) {
        self->bridges = arena_alloc(arena, self->network.size, sizeof *self->bridges);
        self->order = arena_alloc(arena, network_numbers(&self->network), sizeof *self->order);
        self->path = arena_alloc(arena, network_numbers(&self->network), sizeof *self->path);
    }
    return self;
}

static void update(struct looper *self, uint32_t place) {
    struct tile_network *network = &self->network;
    joins possible = network_look(network, place).possible;
    worklist_add(&self->touched, place);
    if (possible == network->pieces[place])
        return;
    faces_record(self->faces, network, place, possible);
    for (size_t side = 0; side < network->sides; side++)
        if (network->neighbours[place].on[side] != WFC_NO_CELL)
            worklist_add(&self->touched, network->neighbours[place].on[side]);
}

static void changed(void *state, uint32_t cell) {
    struct looper *self = state;
    FOR_PLACES_OF(place, &self->network.rule.tiles, cell) {
        update(self, place);
    }
}

static void start(void *state) {
    struct looper *self = state;
    faces_start(self->faces, &self->network);
    for (uint32_t place = 0; place < self->network.size; place++)
        update(self, place);
}

static void add_bridge_end(struct looper *self, uint32_t place, unsigned side) {
    self->bridges[place] |= 1U << side;
    worklist_add(&self->touched, place);
}

static void search_from(struct looper *self, uint32_t root, uint32_t *reached) {
    const struct tile_network *network = &self->network;
    struct descent *top = self->path;
    *top = (struct descent){root, self->order[root] = ++*reached, 0,
                            (uint8_t)network_sides_of(network, root)};
    while (top->sides_left || top > self->path) {
        if (!top->sides_left) {
            const struct descent *done = top--;
            if (done->earliest == self->order[done->piece]) {
                add_bridge_end(self, network_place_of(network, done->piece), done->entry);
                add_bridge_end(self, network_place_of(network, top->piece),
                               wfc_opposite(done->entry));
            }
            top->earliest = done->earliest < top->earliest ? done->earliest : top->earliest;
            continue;
        }
        unsigned side = lowest_side(top->sides_left), entry = wfc_opposite(side);
        top->sides_left &= (uint8_t)(top->sides_left - 1);
        uint32_t next = network_facing(network, network_place_of(network, top->piece), side);
        if (next != NO_PIECE && !self->order[next])
            *++top = (struct descent){next, self->order[next] = ++*reached, (uint8_t)entry,
                                      (uint8_t)(network_sides_of(network, next) & ~(1U << entry))};
        else if (next != NO_PIECE && self->order[next] < top->earliest)
            top->earliest = self->order[next];
    }
}

static void search_for_bridges(struct looper *self) {
    const struct tile_network *network = &self->network;
    memset(self->bridges, 0, network->size * sizeof *self->bridges);
    memset(self->order, 0, network_numbers(network) * sizeof *self->order);
    for (uint32_t place = 0, reached = 0; place < network->size; place++) {
        FOR_SIDES_IN(side, first_sides(network->pieces[place])) {
            if (!self->order[network_number(network, place, side)])
                search_from(self, network_number(network, place, side), &reached);
        }
    }
}

static void review(const struct looper *self, uint32_t place) {
    const struct tile_network *network = &self->network;
    joins pieces = network->pieces[place];
    unsigned links = 0;
    FOR_SIDES_IN(side, sides_in_pieces(pieces)) {
        links |= (unsigned)(network_facing(network, place, side) != NO_PIECE) << side;
    }
    unsigned bridges =
        links & (self->faces ? faces_bridges(self->faces, place) : self->bridges[place]);
    FOR_SIDES_IN(side, first_sides(pieces)) {
        if (!(joined_to(pieces, side) & links & ~bridges))
            network_ban(network, place, joined_to(pieces, side));
    }
    FOR_SIDES_IN(side,
                 bridges ? bridges & sides_in_pieces(network_look(network, place).certain) : 0) {
        network_ban(network, network->neighbours[place].on[side], 1U << wfc_opposite(side));
    }
}

static void propagate(void *state) {
    struct looper *self = state;
    if (!self->faces && !self->network.draft->failed)
        search_for_bridges(self);
    for (uint32_t i = 0; i < self->touched.count && !self->network.draft->failed; i++)
        review(self, self->touched.places[i]);
    worklist_clear(&self->touched);
}

const struct constraint_kind wfc_loops_kind = {
    network_read_alone,
    {looper_new, start, changed, propagate, .looks_ahead = true, .bytes_per_cell = 100}};
