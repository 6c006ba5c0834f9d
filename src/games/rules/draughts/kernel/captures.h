/* Finds captures by following every route, and keeps those that the priority allows. */
#pragma once

#include "games/rules/draughts/kernel/sort.h"
#include "games/rules/draughts/kernel/threats.h"

/* Asks for one route of one move in place of a list. */
struct tracer {
    const struct move *move;
    size_t skip; /* routes of that move still to pass over */
    struct route *route;
    bool found;
};

struct hunt {
    const struct variant *variant;
    bits other, kings, man_targets, far_row;
    bits empty; /* with the square that the hunter left */
    struct open_prey for_man;
    unsigned colour, from;
    bool by_king;
    uint32_t best_rank;
    uint64_t best_order;
    struct move_list *list;
    bool keep_routes, unsorted;
    struct tracer *tracer;
    /* The route so far. Not bytes, which the compiler must take to alias all else. */
    uint16_t landings[DRAUGHTS_MAX_PIECES], victims[DRAUGHTS_MAX_PIECES];
};

KERNEL void offer_route(struct hunt *hunt, struct move move) {
    struct tracer *tracer = hunt->tracer;
    if (tracer->found || sort_compare(&move, tracer->move) != 0 || tracer->skip-- > 0)
        return;
    tracer->found = true;
    hunt->landings[move.captures - 1] = move.to;
    *tracer->route = (struct route){
        .path = {move.from}, .path_count = move.captures + 1U, .victim_count = move.captures};
    for (unsigned i = 0; i < move.captures; i++) {
        tracer->route->path[i + 1] = (uint8_t)hunt->landings[i];
        tracer->route->victims[i] = (uint8_t)hunt->victims[i];
    }
}

APART void offer_routes(struct hunt *hunt, struct move move, bits stops) {
    while (bits_any(stops)) {
        move.to = (uint8_t)bits_pop(&stops);
        offer_route(hunt, move);
    }
}

/* Whether a capture ranks with the best so far. If it beats them, they are dropped. */
INLINE bool ranks(struct hunt *hunt, bits victims, unsigned count) {
    const struct priority *priority = &MOVEMENT(hunt->variant)->priority;
    uint32_t rank = priority->per_piece * count + priority->by_king * hunt->by_king;
    if (priority->per_king)
        rank += priority->per_king * (uint32_t)bits_count(victims & hunt->kings);
    if (rank < hunt->best_rank)
        return false;
    bool better = rank > hunt->best_rank;
    if (priority->earliest_kings) {
        uint64_t order = 0;
        for (unsigned i = 0; i < count; i++)
            order |= (uint64_t)bits_has(hunt->kings, hunt->victims[i]) << (63 - i);
        if (!better && order < hunt->best_order)
            return false;
        better |= order > hunt->best_order;
        hunt->best_order = order;
    }
    hunt->best_rank = rank;
    hunt->list->count = better ? 0 : hunt->list->count;
    return true;
}

INLINE void record(struct hunt *hunt, bits stops, bits victims, unsigned count, bool crowns) {
    if (!ranks(hunt, victims, count))
        return;
    struct move_list *list = hunt->list;
    uint64_t effect = bits_pack(victims, hunt->other);
    if (list->count) {
        const struct move *last = &list->moves[list->count - 1];
        hunt->unsorted |= last->from == hunt->from && last->to >= bits_first(stops);
    } else {
        hunt->unsorted = false;
    }
    /* A tracer's list has no room, which keeps the test for one off the common path. */
    if (__builtin_expect(list->count + SORT_ROOM > list->capacity, 0)) {
        if (hunt->tracer) {
            offer_routes(
                hunt, (struct move){effect, (uint8_t)hunt->from, 0, (uint8_t)count, crowns}, stops);
            return;
        }
        sort_make_room(list, hunt->keep_routes);
    }
    struct move *out = &list->moves[list->count];
    list->count += (size_t)bits_count(stops);
    append_alike(out, stops, effect, move_tail(hunt->from, 0, count, crowns), 1);
}

INLINE bits empty_after(const struct hunt *hunt, bits victims) {
    return MOVEMENT(hunt->variant)->lift_at_once ? hunt->empty | victims : hunt->empty;
}

/* The directions in which a king may go on after a jump in direction `d`. */
INLINE unsigned onward(const struct hunt *hunt, unsigned d) {
    return MOVEMENT(hunt->variant)->turn_back ? 0xff : 0xff & ~(0x80U >> d);
}

APART void king_jumps(struct hunt *hunt, unsigned at, bits targets, bits victims, unsigned count);

/* The pieces that a king could take next. */
INLINE bits king_targets(const struct hunt *hunt, unsigned at, unsigned directions, bits victims) {
    const struct variant *variant = hunt->variant;
    bits empty = empty_after(hunt, victims), prey = hunt->other & ~victims, targets = NO_BITS;
    EACH_DIRECTION(d, LINES(variant)->jumps & directions)
    targets |= sight(variant, at, d, empty) & exposed(variant, prey, empty, d);
    return targets;
}

INLINE unsigned direction_to(const struct variant *variant, unsigned from, unsigned to) {
    unsigned direction = 0;
    EACH_DIRECTION(d, LINES(variant)->jumps)
    direction |= bits_has(ray(variant, from, d), to) ? d : 0;
    return direction;
}

/* Follows a king from its landing square, if it can go on from there. */
APART bool king_goes_on(struct hunt *hunt, unsigned at, unsigned directions, bits victims,
                        unsigned count) {
    bits targets = king_targets(hunt, at, directions, victims);
    if (!bits_any(targets))
        return false;
    hunt->landings[count - 1] = (uint16_t)at;
    king_jumps(hunt, at, targets, victims, count);
    return true;
}

/* A king may stop only if it can go on from none of its landing squares. It goes on along the same
 * line from the first of them alone, so that two victims on a line make one route. */
INLINE void king_jump(struct hunt *hunt, unsigned over, bits victims, unsigned count, unsigned d) {
    const struct variant *variant = hunt->variant;
    const struct movement *movement = MOVEMENT(variant);
    unsigned next = over + offset(variant, d), turns = 0xff & ~(1U << d | 0x80U >> d);
    bits taken = victims | bits_only(over);
    bits empty = empty_after(hunt, taken), first = bits_only(next), stops = first, starts = first;
    hunt->victims[count] = (uint16_t)over;
    if (movement->landing != LANDING_NEXT) {
        bits seen = sight(variant, over, d, empty);
        stops = starts = seen & empty;
        if (FIXED_LINES) { /* with constant shifts, it pays to sift all landing squares at once */
            bits prey = hunt->other & ~taken;
            bits useful = bits_if(
                bits_any(seen & exposed(variant, prey, empty, d)) | movement->turn_back, first);
            EACH_DIRECTION(turn, LINES(variant)->jumps & turns)
            useful |= king_jump_starts(variant, prey, empty, turn);
            starts &= useful;
        }
    }
    bool goes_on = false;
    while (bits_any(starts)) {
        unsigned start = bits_pop(&starts);
        goes_on |=
            king_goes_on(hunt, start, start == next ? onward(hunt, d) : turns, taken, count + 1);
    }
    if (goes_on)
        return;
    if (movement->landing == LANDING_NEXT_AFTER_KING && bits_has(hunt->kings, over))
        stops = first;
    record(hunt, stops, taken, count + 1, !hunt->by_king);
}

/* With constant lines, each direction has code of its own. */
APART void king_jumps(struct hunt *hunt, unsigned at, bits targets, bits victims, unsigned count) {
    const struct variant *variant = hunt->variant;
    do {
        unsigned over = bits_pop(&targets);
        if (!FIXED_LINES) {
            king_jump(hunt, over, victims, count, direction_to(variant, at, over));
            continue;
        }
        EACH_DIRECTION(d, LINES(variant)->jumps) {
            if (bits_has(ray(variant, at, d), over)) {
                king_jump(hunt, over, victims, count, d);
                break;
            }
        }
    } while (bits_any(targets));
}

APART void man_jumps(struct hunt *hunt, unsigned at, bits targets, bits victims, unsigned count) {
    const struct variant *variant = hunt->variant;
    unsigned crowning = MOVEMENT(variant)->crowning;
    do {
        unsigned over = bits_pop(&targets), to = 2 * over - at;
        bits taken = victims | bits_only(over);
        bool far = bits_has(hunt->far_row, to);
        hunt->victims[count] = (uint16_t)over;
        if (crowning == CROWNING_CONTINUE && far &&
            king_goes_on(hunt, to, onward(hunt, direction_to(variant, at, to)), taken, count + 1))
            continue;
        bits next = crowning != CROWNING_END && far
                        ? NO_BITS
                        : man_victims(variant, &hunt->for_man, to, hunt->colour) & ~taken;
        if (bits_any(next)) {
            hunt->landings[count] = (uint16_t)to;
            man_jumps(hunt, to, next, taken, count + 1);
        } else {
            record(hunt, bits_only(to), taken, count + 1, far);
        }
    } while (bits_any(targets));
}

/* Leaves the route's arrays unset: clearing them would cost more than most hunts do. */
INLINE void hunt_start(struct hunt *hunt, const struct bitboards *sets, struct move_list *list) {
    hunt->variant = sets->variant;
    hunt->other = sets->other;
    hunt->kings = sets->kings;
    hunt->man_targets = man_targets(sets);
    hunt->far_row = bits_load(sets->variant->far_row[sets->colour].words);
    hunt->colour = sets->colour;
    hunt->best_rank = 0;
    hunt->best_order = 0;
    hunt->list = list;
    hunt->keep_routes = hunt->unsorted = false;
    hunt->tracer = NULL;
    list->count = 0;
}

/* Pieces that turn out to have no capture are passed over. */
INLINE void hunt_with(struct hunt *hunt, bits pieces, bits empty) {
    const struct variant *variant = hunt->variant;
    do {
        unsigned from = bits_pop(&pieces);
        hunt->from = from;
        hunt->empty = empty | bits_only(from);
        hunt->by_king = bits_has(hunt->kings, from);
        if (!hunt->by_king) {
            find_open_prey(variant, hunt->man_targets, hunt->empty, &hunt->for_man);
            man_jumps(hunt, from, man_victims(variant, &hunt->for_man, from, hunt->colour), NO_BITS,
                      0);
            continue;
        }
        bits targets = king_targets(hunt, from, 0xff, NO_BITS);
        if (bits_any(targets))
            king_jumps(hunt, from, targets, NO_BITS, 0);
    } while (bits_any(pieces));
}

/* `pieces` are the men that can capture, and at least those kings that can. */
APART void list_captures(const struct game *game, const struct position *position,
                         struct move_list *list, bits pieces, bool keep_routes) {
    struct bitboards sets = bitboards_of(game, position);
    struct hunt hunt;
    hunt_start(&hunt, &sets, list);
    hunt.keep_routes = keep_routes;
    hunt_with(&hunt, pieces, sets.empty);
    if (hunt.unsorted)
        sort_captures(list, keep_routes);
}

/* The first hunt finds the highest rank, so that the second meets legal routes alone. */
KERNEL bool trace(const struct game *game, const struct position *position, const struct move *move,
                  size_t index, struct route *route) {
    struct bitboards sets = bitboards_of(game, position);
    struct move_list no_room = {0};
    struct tracer tracer = {.move = move, .skip = index, .route = route, .found = true};
    struct hunt hunt;
    hunt_start(&hunt, &sets, &no_room);
    hunt.tracer = &tracer;
    for (int pass = 0; pass < 2; pass++) {
        tracer.found = pass == 0;
        hunt_with(&hunt, bits_only(move->from), sets.empty);
    }
    return tracer.found;
}
