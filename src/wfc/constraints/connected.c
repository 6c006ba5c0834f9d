/* All pieces form one component. A possible piece is needed if the map is sure to have some of it.
 * The needed pieces must lie in one component of the possible graph, and any other is banned.
 *
 * The faces of a planar network say whether a step has split it. Only then, or where there are no
 * faces, do searches set out side by side from what changed, so that they cost about as much as the
 * smaller components. */
#include "base/wire.h"
#include "wfc/constraints/constraints.h"
#include "wfc/constraints/parts/faces.h"
#include "wfc/model/select.h"

struct connected_settings {
    struct network_settings network;
    const struct node *through;
};

const struct setting wfc_connected_settings[] = {
    NETWORK_SETTINGS,
    {.name = "through",
     .offset = offsetof(struct connected_settings, through),
     .type = SETTING_NODE,
     .form = "[{x: X, y: Y}]",
     .help = "Cells that must be part of it; -1 is the last column or row, and cubes have a z"},
    {0},
};

struct coordinates {
    int64_t x, y, z;
};

#define COORDINATE(field)                                                                          \
    .name = #field, .offset = offsetof(struct coordinates, field), .type = SETTING_INT,            \
    .min = -WFC_MAX_SIDE, .max = WFC_MAX_SIDE

static const struct setting coordinate_settings[] = {
    {COORDINATE(x), .required = true}, {COORDINATE(y), .required = true}, {COORDINATE(z)}, {0}};

struct connected_rule {
    struct network_rule network;
    uint32_t *through;
    size_t through_count;
};

/* A breadth-first search. Two that meet go on as one. */
struct front {
    uint32_t parent;     /* itself, unless it has become part of another */
    uint32_t head, tail; /* of the pieces that wait; `head` is NO_PIECE if none does */
    uint32_t needed;     /* the needed sides that it has reached */
    bool ended;
};

struct visit {
    uint32_t front; /* plus 1; 0 for a piece that none has reached */
    uint32_t next;  /* in that front's queue */
};

struct connector {
    const struct connected_rule *rule;
    struct tile_network network;
    struct faces *faces;
    uint32_t *needed;      /* by place: the sides that make their pieces needed */
    uint32_t needed_count; /* of such sides */
    uint32_t whole;        /* whether the graph was one component before `cuts` */
    struct worklist cuts;  /* places that have lost links */

    /* Scratch. */
    struct visit *visits; /* by piece */
    uint32_t *reached, reached_count;
    struct front *fronts;
    uint32_t *running, front_count;
};

static bool read_place(struct constraint_reader *reader, const struct node *node,
                       const struct selection *tiles, uint32_t *place) {
    struct coordinates at = {0};
    struct wfc_grid grid = tiles->grid;
    if (!settings_read(coordinate_settings, node, "connected.through", &at, reader->err) ||
        !wfc_check_z(grid, node, "connected.through", reader->err))
        return false;
    int64_t width = grid.width, height = grid.height, depth = grid.depth;
    if (at.x < -width || at.x >= width || at.y < -height || at.y >= height || at.z < -depth ||
        at.z >= depth)
        return error_at(reader->err, node->place,
                        "%s in connected.through lies outside the %s %s, which counts from 0",
                        wfc_place_text(grid, at.x, at.y, at.z).text, wfc_size_text(grid).text,
                        tiles->margin ? "picture" : "grid");
    *place = wfc_grid_place(grid, (struct wfc_xyz){(uint32_t)((at.x + width) % width),
                                                   (uint32_t)((at.y + height) % height),
                                                   (uint32_t)((at.z + depth) % depth)});
    wire_put_uint(&reader->identity, *place);
    return true;
}

static const void *read_connected(struct constraint_reader *reader) {
    struct connected_settings written = {0};
    struct connected_rule *rule = arena_alloc(reader->arena, 1, sizeof *rule);
    if (!constraint_read_settings(reader, &written) ||
        !network_read(reader, &written.network, &rule->network))
        return NULL;
    rule->through_count = wfc_item_count(written.through);
    rule->through = arena_alloc(reader->arena, rule->through_count, sizeof *rule->through);
    for (size_t i = 0; i < rule->through_count; i++)
        if (!read_place(reader, wfc_item(written.through, i), &rule->network.tiles,
                        &rule->through[i]))
            return NULL;
    return rule;
}

static void *connector_new(const void *rule, struct wfc_draft *draft, struct arena *arena) {
    struct connector *self = arena_alloc(arena, 1, sizeof *self);
    self->rule = rule;
    self->network = network_of_tiles(&self->rule->network, draft, arena);
    self->faces = faces_new(&self->network, NULL, arena);
    size_t places = self->network.size, pieces = network_numbers(&self->network);
    self->needed = arena_alloc(arena, places, sizeof *self->needed);
    self->cuts = worklist_new(self->network.size, arena);
    self->visits = arena_alloc(arena, pieces, sizeof *self->visits);
    self->reached = arena_alloc(arena, pieces, sizeof *self->reached);
    self->fronts = arena_alloc(arena, pieces, sizeof *self->fronts);
    self->running = arena_alloc(arena, pieces, sizeof *self->running);
    return self;
}

static void update(struct connector *self, uint32_t place) {
    struct tile_network *network = &self->network;
    struct outlook outlook = network_look(network, place);
    if (outlook.possible != network->pieces[place]) {
        faces_record(self->faces, network, place, outlook.possible);
        worklist_add(&self->cuts, place);
    }
    unsigned firsts = first_sides(outlook.possible);
    bool only_piece = outlook.has_piece && (firsts & (firsts - 1)) == 0;
    unsigned needed = only_piece ? firsts : sides_in_pieces(outlook.certain);
    if (needed == self->needed[place])
        return;
    draft_set(network->draft, &self->needed_count,
              self->needed_count + count_sides(needed) - count_sides(self->needed[place]));
    draft_set(network->draft, &self->needed[place], needed);
}

static void changed(void *state, uint32_t cell) {
    struct connector *self = state;
    FOR_PLACES_OF(place, &self->network.rule.tiles, cell) {
        update(self, place);
    }
}

static void start(void *state) {
    struct connector *self = state;
    struct tile_network *network = &self->network;
    for (size_t i = 0; i < self->rule->through_count; i++)
        selection_require(&network->rule.tiles, network->draft, self->rule->through[i]);
    faces_start(self->faces, network);
    memset(self->needed, 0, network->size * sizeof *self->needed);
    self->needed_count = self->whole = 0;
    for (uint32_t place = 0; place < network->size; place++)
        update(self, place);
}

static struct front *front_at(const struct connector *self, uint32_t piece) {
    struct front *fronts = self->fronts;
    uint32_t index = self->visits[piece].front - 1;
    while (fronts[index].parent != index)
        index = fronts[index].parent = fronts[fronts[index].parent].parent;
    return &fronts[index];
}

static void append(struct connector *self, struct front *front, uint32_t head, uint32_t tail) {
    *(front->head == NO_PIECE ? &front->head : &self->visits[front->tail].next) = head;
    front->tail = tail;
}

static void reach(struct connector *self, struct front *front, uint32_t piece) {
    self->visits[piece] = (struct visit){front->parent + 1, NO_PIECE};
    self->reached[self->reached_count++] = piece;
    front->needed += count_sides(self->needed[network_place_of(&self->network, piece)] &
                                 network_sides_of(&self->network, piece));
    append(self, front, piece, piece);
}

static void add_front(struct connector *self, uint32_t piece) {
    if (piece == NO_PIECE || self->visits[piece].front)
        return;
    uint32_t index = self->front_count++;
    self->running[index] = index;
    self->fronts[index] = (struct front){.parent = index, .head = NO_PIECE};
    reach(self, &self->fronts[index], piece);
}

/* Follows the links of a front's next piece, and returns how many other fronts it takes in. */
static uint32_t advance(struct connector *self, struct front *front) {
    uint32_t piece = front->head, met = 0;
    front->head = self->visits[piece].next;
    FOR_SIDES_IN(side, network_sides_of(&self->network, piece)) {
        uint32_t facing =
            network_facing(&self->network, network_place_of(&self->network, piece), side);
        if (facing == NO_PIECE)
            continue;
        if (!self->visits[facing].front) {
            reach(self, front, facing);
            continue;
        }
        struct front *other = front_at(self, facing);
        if (other == front)
            continue;
        other->parent = front->parent;
        front->needed += other->needed;
        if (other->head != NO_PIECE)
            append(self, front, other->head, other->tail);
        met++;
    }
    return met;
}

static void ban_piece(const struct connector *self, uint32_t piece) {
    network_ban(&self->network, network_place_of(&self->network, piece),
                network_sides_of(&self->network, piece));
}

/* Bans all but the component that a front has gone through. That fails if any more is needed. */
static void keep_only(struct connector *self, const struct front *front) {
    const struct tile_network *network = &self->network;
    for (uint32_t place = 0; place < network->size && !network->draft->failed; place++) {
        FOR_SIDES_IN(side, first_sides(network->pieces[place])) {
            uint32_t piece = network_number(&self->network, place, side);
            if (!self->visits[piece].front || front_at(self, piece) != front)
                ban_piece(self, piece);
        }
    }
}

static void search_whole_map(struct connector *self) {
    uint32_t place = 0;
    while (!self->needed[place])
        place++;
    unsigned sides = joined_to(self->network.pieces[place], lowest_side(self->needed[place]));
    add_front(self, network_number(&self->network, place, lowest_side(sides)));
    while (self->fronts->head != NO_PIECE)
        advance(self, self->fronts);
    keep_only(self, self->fronts);
}

enum race_end { ONE_LEFT, NEEDED_APART, ALL_NEEDED_ENCLOSED };

/* Runs the fronts in turn, until all but one component have been gone through or the outcome is
 * clear. Each component has a front in it. `winner` gets the one that has all that is needed. */
static enum race_end race(struct connector *self, const struct front **winner) {
    uint32_t listed = self->front_count, running = listed;
    uint32_t components = self->faces ? self->faces->components : UINT32_MAX;
    for (;;) {
        uint32_t kept = 0;
        bool all_needed = true;
        for (uint32_t i = 0; i < listed; i++) {
            struct front *front = &self->fronts[self->running[i]];
            if (running <= 1 || components <= 1)
                return ONE_LEFT;
            if (front->parent != self->running[i])
                continue;
            if (front->head != NO_PIECE) {
                running -= advance(self, front);
                all_needed &= front->needed > 0;
                self->running[kept++] = self->running[i];
            } else if (front->needed > 0) {
                *winner = front;
                return front->needed == self->needed_count ? ALL_NEEDED_ENCLOSED : NEEDED_APART;
            } else {
                front->ended = true;
                running--, components--;
            }
        }
        if (running <= 1 || components <= 1)
            return ONE_LEFT;
        if (self->faces && all_needed)
            return NEEDED_APART;
        listed = kept;
    }
}

static void search_from_cuts(struct connector *self) {
    const struct tile_network *network = &self->network;
    for (uint32_t i = 0; i < self->cuts.count; i++) {
        uint32_t place = self->cuts.places[i];
        FOR_SIDES_IN(side, first_sides(network->pieces[place])) {
            add_front(self, network_number(&self->network, place, side));
        }
        for (unsigned side = 0; side < network->sides; side++)
            add_front(self, network_facing(network, place, side));
    }
    const struct front *winner = NULL;
    enum race_end end = race(self, &winner);
    if (end == NEEDED_APART)
        selection_fail(&network->rule.tiles, network->draft, self->cuts.places[0]);
    if (end == ALL_NEEDED_ENCLOSED)
        keep_only(self, winner);
    for (uint32_t i = 0; end == ONE_LEFT && i < self->reached_count; i++)
        if (front_at(self, self->reached[i])->ended)
            ban_piece(self, self->reached[i]);
}

static void propagate(void *state) {
    struct connector *self = state;
    struct wfc_draft *draft = self->network.draft;
    bool whole = self->faces ? self->faces->components <= 1 : self->whole && !self->cuts.count;
    if (!whole && self->needed_count > 0 && !draft->failed) {
        if (self->whole)
            search_from_cuts(self);
        else
            search_whole_map(self);
        while (self->reached_count > 0)
            self->visits[self->reached[--self->reached_count]].front = 0;
        self->front_count = 0;
        whole = true;
    }
    if (whole != self->whole)
        draft_set(draft, &self->whole, whole);
    worklist_clear(&self->cuts);
}

const struct constraint_kind wfc_connected_kind = {
    read_connected,
    {connector_new, start, changed, propagate, .looks_ahead = true, .bytes_per_cell = 200}};
