#include "wfc/constraints/parts/network.h"

#include "base/wire.h"
#include "wfc/model/select.h"

static bool pieces_cross(joins pieces) {
    return joined_to(pieces, WFC_NORTH) == (1U << WFC_NORTH | 1U << WFC_SOUTH) &&
           joined_to(pieces, WFC_EAST) == (1U << WFC_EAST | 1U << WFC_WEST);
}

/* `pieces` is by state. */
static void find_layouts(struct constraint_reader *reader, const joins *pieces,
                         struct network_rule *rule) {
    const struct wfc_model *model = reader->problem->model;
    uint64_t *any = arena_alloc(reader->arena, model->words, sizeof *any);
    rule->tiles = (struct selection){wfc_grid_of(reader->problem), 0, any};
    rule->layouts = arena_alloc(reader->arena, model->state_count, sizeof *rule->layouts);
    rule->by_side =
        arena_alloc(reader->arena, wfc_sides(model) * model->words, sizeof *rule->by_side);
    for (size_t state = 0; state < model->state_count; state++) {
        size_t i = 0;
        while (i < rule->layout_count && rule->layouts[i].pieces != pieces[state])
            i++;
        if (i == rule->layout_count)
            rule->layouts[rule->layout_count++] = (struct piece_layout){
                pieces[state], arena_alloc(reader->arena, model->words, sizeof *any)};
        bits_add(rule->layouts[i].states, state);
        FOR_SIDES_IN(side, sides_in_pieces(pieces[state])) {
            bits_add(rule->by_side + side * model->words, state);
            bits_add(any, state);
        }
        rule->planar &= !pieces_cross(pieces[state]);
    }
}

static bool read_edges(struct constraint_reader *reader, const struct node *edges,
                       struct network_rule *rule) {
    const struct wfc_model *model = reader->problem->model;
    bool *wanted = arena_alloc(reader->arena, model->edges.count, sizeof *wanted);
    for (size_t i = 0, kind; i < wfc_item_count(edges); i++) {
        if (!wfc_select_edge(model, wfc_item(edges, i), reader->name, &kind, reader->err))
            return false;
        wanted[kind] = wanted[model->edge_mates[kind]] = true;
    }
    joins pieces[WFC_MAX_STATES] = {0};
    for (size_t i = 0; i < model->state_count; i++) {
        const struct wfc_state *state = &model->states[i];
        for (unsigned side = 0; side < wfc_sides(model); side++)
            for (unsigned other = 0; other < wfc_sides(model); other++)
                if (state->edge[side] != WFC_NONE && wanted[state->edge[side]] &&
                    state->piece[side] == state->piece[other])
                    pieces[i] |= (joins)1 << (8 * side + other);
    }
    struct text bytes = {0};
    for (size_t i = 0; i < model->state_count; i++)
        text_add_bytes(&bytes, (const char *)&pieces[i], wfc_sides(model));
    wire_put_bytes(&reader->identity, bytes.bytes, bytes.size);
    text_free(&bytes);
    find_layouts(reader, pieces, rule);
    return true;
}

/* A selected state's piece: the sides on which the rules let another stand, and at least one. */
static joins linkable_sides(const struct wfc_model *model, size_t state, const uint64_t *selected) {
    unsigned sides = 0;
    for (enum wfc_side side = 0; side < wfc_sides(model); side++)
        for (size_t i = 0; i < model->words; i++)
            sides |= (unsigned)((wfc_allowed(model, state, side)[i] & selected[i]) != 0) << side;
    sides += sides == 0;
    joins piece = 0;
    FOR_SIDES_IN(side, sides) {
        piece |= (joins)sides << 8 * side;
    }
    return piece;
}

/* Knowing that a corridor leads only two ways shows sooner that part of a map is cut off. */
static bool read_tiles(struct constraint_reader *reader, const struct node *tiles,
                       struct network_rule *rule) {
    const struct wfc_model *model = reader->problem->model;
    if (!selection_read(reader, tiles, &rule->tiles))
        return false;
    joins pieces[WFC_MAX_STATES] = {0}, common = all_joined(wfc_sides(model));
    for (size_t state = 0; !rule->tiles.margin && state < model->state_count; state++)
        if (bits_has(rule->tiles.sets, state))
            common &= pieces[state] = linkable_sides(model, state, rule->tiles.sets);
    if (common != all_joined(wfc_sides(model)))
        find_layouts(reader, pieces, rule);
    return true;
}

bool network_read(struct constraint_reader *reader, const struct network_settings *written,
                  struct network_rule *out) {
    *out = (struct network_rule){.planar = wfc_is_square(reader->problem->model)};
    if (!written->tiles == !wfc_item_count(written->edge))
        return error_at(reader->err, reader->node->place, "%s needs tiles or an edge%s",
                        reader->name, written->tiles ? ", not both" : "");
    wire_put_uint(&reader->identity, written->tiles != NULL);
    return written->tiles ? read_tiles(reader, written->tiles, out)
                          : read_edges(reader, written->edge, out);
}

const void *network_read_alone(struct constraint_reader *reader) {
    struct network_settings written = {0};
    struct network_rule *rule = arena_alloc(reader->arena, 1, sizeof *rule);
    return constraint_read_settings(reader, &written) && network_read(reader, &written, rule)
               ? rule
               : NULL;
}

struct tile_network network_of_tiles(const struct network_rule *rule, struct wfc_draft *draft,
                                     struct arena *arena) {
    uint32_t size = wfc_grid_size(rule->tiles.grid);
    unsigned sides = (unsigned)rule->tiles.grid.lattice->sides;
    return (struct tile_network){*rule,
                                 draft,
                                 size,
                                 sides,
                                 sides > WFC_SIDES ? 3 : 2,
                                 all_joined(sides),
                                 wfc_grid_neighbours(rule->tiles.grid, arena),
                                 arena_alloc(arena, size, sizeof(joins))};
}

/* Warshall's closure, for some sides: whatever is joined to one gets all that it is joined to. */
ALWAYS_INLINE joins closed_through(joins all, unsigned first, unsigned end) {
    for (unsigned side = first; side < end; side++)
        all |= (all >> side & EACH_SIDE) * joined_to(all, side);
    return all;
}

struct outlook network_look_by_layouts(const struct tile_network *network, uint32_t place) {
    const uint64_t *domain = draft_domain(network->draft, place);
    struct outlook outlook = {0, network->complete, true};
    for (size_t i = 0; i < network->rule.layout_count; i++) {
        const struct piece_layout *layout = &network->rule.layouts[i];
        uint64_t shared = domain[0] & layout->states[0];
        for (size_t j = 1; j < network->draft->words; j++)
            shared |= domain[j] & layout->states[j];
        joins mask = -(joins)(shared != 0);
        outlook.possible |= layout->pieces & mask;
        outlook.certain &= layout->pieces | ~mask;
        outlook.has_piece &= (layout->pieces | ~mask) != 0;
    }
    outlook.possible = closed_through(outlook.possible, 0, WFC_SIDES);
    if (network->sides > WFC_SIDES)
        outlook.possible = closed_through(outlook.possible, WFC_SIDES, WFC_MAX_SIDES);
    /* Pieces that cross only as alternatives, such as a straight's two orientations, are joined. */
    if (network->rule.planar && pieces_cross(outlook.possible))
        outlook.possible = network->complete;
    return outlook;
}

void network_ban(const struct tile_network *network, uint32_t place, unsigned sides) {
    struct wfc_draft *draft = network->draft;
    if (!network->rule.layouts)
        selection_ban(&network->rule.tiles, draft, place);
    else
        FOR_SIDES_IN(side, sides) {
            draft_ban(draft, place, network->rule.by_side + side * draft->words);
        }
}

struct worklist worklist_new(uint32_t size, struct arena *arena) {
    return (struct worklist){.places = arena_alloc(arena, size, sizeof(uint32_t)),
                             .listed = arena_alloc(arena, size, sizeof(bool))};
}
