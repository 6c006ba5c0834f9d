/* The graph that `connected`, `acyclic` and `loops` are about. Its nodes are pieces: a place with
 * a selected tile, or the sides of a tile that have an edge and are joined within it. Two pieces
 * that face each other are linked.
 *
 * While a place is undecided, sides that any of its states join count as one piece. The possible
 * graph therefore only ever loses links and splits pieces, and it ends as the map's own. */
#pragma once

#include "wfc/constraints/parts/selection.h"

/* A byte for each side: the set of sides in its piece, which is empty if it is in none. */
typedef uint64_t joins;

#define EACH_SIDE ((joins)-1 / 0xff)

/* One piece that has all of so many sides. */
ALWAYS_INLINE joins all_joined(size_t sides) {
    return (EACH_SIDE >> 8 * (sizeof(joins) - sides)) * ((1U << sides) - 1);
}

ALWAYS_INLINE unsigned joined_to(joins all, unsigned side) {
    return all >> 8 * side & 0xff;
}

ALWAYS_INLINE unsigned lowest_side(unsigned sides) {
    return (unsigned)__builtin_ctz(sides);
}

ALWAYS_INLINE unsigned sides_in_pieces(joins all) {
    all |= all >> 32;
    all |= all >> 16;
    return (all | all >> 8) & 0xff;
}

/* The lowest side of each piece, which stands for it. */
ALWAYS_INLINE unsigned first_sides(joins all) {
    /* Each byte's top bit is clear, so adding 1 to the other seven's complement carries no further.
     */
    return sides_in_pieces(all & ((all ^ EACH_SIDE * 0x7f) + EACH_SIDE));
}

ALWAYS_INLINE uint32_t count_sides(unsigned sides) {
    sides -= sides >> 1 & 0x15;
    return (sides & 3) + (sides >> 2 & 3) + (sides >> 4);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `side` is declared here
#define FOR_SIDES_IN(side, sides)                                                                  \
    for (unsigned side##s_left = (sides), side = 0;                                                \
         side##s_left && ((side) = lowest_side(side##s_left), true);                               \
         side##s_left &= side##s_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

/* The states whose sides are joined in one way. */
struct piece_layout {
    joins pieces;
    uint64_t *states;
};

struct network_rule {
    struct selection tiles;       /* those that have a piece */
    struct piece_layout *layouts; /* NULL where every piece has all sides */
    size_t layout_count;
    uint64_t *by_side; /* with layouts: the set of states that have a piece on each side */
    bool planar;       /* the grid is of squares, and no two pieces of a tile cross */
};

struct network_settings {
    const struct node *tiles, *edge;
};

/* For the table of a struct that starts with a `struct network_settings`. */
#define NETWORK_SETTINGS                                                                           \
    {SELECTION_SETTING(struct network_settings, tiles), .type = SETTING_NODE,                      \
     .help = "The tiles that are linked wherever they stand side by side"},                        \
    {                                                                                              \
        .name = "edge", .offset = offsetof(struct network_settings, edge), .type = SETTING_NODE,   \
        .form = "EDGE or [EDGE]", .help = "In place of tiles, the edges whose pieces are linked"   \
    }

bool network_read(struct constraint_reader *reader, const struct network_settings *written,
                  struct network_rule *out);

/* A kind's `read`, where it has no other settings. The rule is a `struct network_rule`. */
const void *network_read_alone(struct constraint_reader *reader);

struct tile_network {
    struct network_rule rule;
    struct wfc_draft *draft;
    uint32_t size;             /* in places */
    unsigned sides, side_bits; /* of a place, and the bits that a side's number takes */
    joins complete;            /* all of them joined */
    const struct wfc_neighbours *neighbours;
    joins *pieces; /* by place: the graph as its owner last recorded it */
};

struct tile_network network_of_tiles(const struct network_rule *rule, struct wfc_draft *draft,
                                     struct arena *arena);

/* What a place's domain says of its pieces. */
struct outlook {
    joins possible, certain;
    bool has_piece; /* whichever state it takes */
};

struct outlook network_look_by_layouts(const struct tile_network *network, uint32_t place);

ALWAYS_INLINE struct outlook network_look(const struct tile_network *network, uint32_t place) {
    if (network->rule.layouts)
        return network_look_by_layouts(network, place);
    enum presence presence = selection_presence(&network->rule.tiles, network->draft, place);
    return (struct outlook){presence != ABSENT ? network->complete : 0,
                            presence == CERTAIN ? network->complete : 0, presence == CERTAIN};
}

/* Call before changing a place's pieces. A square's are all in the low word. */
ALWAYS_INLINE void network_save(struct tile_network *network, uint32_t place) {
    char *words = (char *)&network->pieces[place];
    draft_save(network->draft, words, sizeof(uint32_t));
    if (network->sides > WFC_SIDES)
        draft_save(network->draft, words + sizeof(uint32_t), sizeof(uint32_t));
}

static inline void network_record(struct tile_network *network, uint32_t place, joins pieces) {
    network_save(network, place);
    network->pieces[place] = pieces;
}

/* Bans the states of a place that have a piece on any of these sides. */
void network_ban(const struct tile_network *network, uint32_t place, unsigned sides);

/* A piece's number is that of its lowest side. */
#define NO_PIECE UINT32_MAX

ALWAYS_INLINE uint32_t network_number(const struct tile_network *network, uint32_t place,
                                      unsigned side) {
    return (place << network->side_bits) + side;
}

ALWAYS_INLINE uint32_t network_place_of(const struct tile_network *network, uint32_t number) {
    return number >> network->side_bits;
}

/* All sides' numbers are below this. */
static inline uint32_t network_numbers(const struct tile_network *network) {
    return network_number(network, network->size, 0);
}

ALWAYS_INLINE unsigned network_sides_of(const struct tile_network *network, uint32_t piece) {
    uint32_t place = network_place_of(network, piece);
    return joined_to(network->pieces[place], piece - network_number(network, place, 0));
}

/* The neighbour's piece that faces this side of a place, or NO_PIECE. */
ALWAYS_INLINE uint32_t network_facing(const struct tile_network *network, uint32_t place,
                                      unsigned side) {
    uint32_t other = network->neighbours[place].on[side];
    unsigned sides =
        other == WFC_NO_CELL ? 0 : joined_to(network->pieces[other], wfc_opposite(side));
    return sides ? network_number(network, other, lowest_side(sides)) : NO_PIECE;
}

/* Places that wait for a constraint's `propagate`, each once. */
struct worklist {
    uint32_t *places, count;
    bool *listed;
};

struct worklist worklist_new(uint32_t size, struct arena *arena);

ALWAYS_INLINE void worklist_add(struct worklist *list, uint32_t place) {
    if (!list->listed[place])
        list->listed[list->places[list->count++] = place] = true;
}

static inline void worklist_clear(struct worklist *list) {
    while (list->count > 0)
        list->listed[list->places[--list->count]] = false;
}
