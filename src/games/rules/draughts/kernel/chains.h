/* The captures of men where no king can capture, which is nearly all captures. A chain is a route
 * of which only the victims and the end are kept. What needs more is handed to list_captures. */
#pragma once

#include "games/rules/draughts/kernel/captures.h"

struct chain {
    bits taken;
    size_t at;
};

INLINE bool on_far_row(const struct bitboards *sets, size_t at) {
    return bits_has(bits_load(sets->variant->far_row[sets->colour].words), (unsigned)at);
}

/* Jumps `victim`, and returns the pieces that the man could jump next. */
INLINE bits extend_chain(const struct bitboards *sets, const struct open_prey *open, bits victim,
                         struct chain *chain) {
    chain->taken |= victim;
    chain->at = 2 * (size_t)bits_first(victim) - chain->at;
    if (MOVEMENT(sets->variant)->crowning != CROWNING_END && on_far_row(sets, chain->at))
        return NO_BITS;
    return man_victims(sets->variant, open, chain->at, sets->colour) & ~chain->taken;
}

INLINE bool may_go_on_as_king(const struct bitboards *sets, struct chain chain) {
    return MOVEMENT(sets->variant)->crowning == CROWNING_CONTINUE && on_far_row(sets, chain.at);
}

INLINE struct move *append_chain(const struct bitboards *sets, struct move *out, size_t from,
                                 struct chain chain) {
    uint64_t count = (uint64_t)bits_count(chain.taken);
    return append(out, bits_pack(chain.taken, sets->other),
                  move_tail(from, chain.at, count, on_far_row(sets, chain.at)));
}

/* The chains of the highest rank so far. */
struct best_chains {
    struct move *first, *end, *limit;
    uint32_t rank;
    size_t least_end; /* of the man's next chain, if the list is to stay in order */
    bool unsorted;
};

/* Fails if the list is full. */
INLINE bool offer_chain(const struct bitboards *sets, struct best_chains *best, size_t from,
                        struct chain chain) {
    const struct priority *priority = &MOVEMENT(sets->variant)->priority;
    uint32_t rank = priority->per_piece * (uint32_t)bits_count(chain.taken) +
                    priority->per_king * (uint32_t)bits_count(chain.taken & sets->kings);
    if (rank < best->rank)
        return true;
    best->unsorted = (rank == best->rank) & (best->unsorted | (chain.at < best->least_end));
    best->end = rank > best->rank ? best->first : best->end;
    if (best->end == best->limit)
        return false;
    best->rank = rank;
    best->least_end = chain.at + 1;
    best->end = append_chain(sets, best->end, from, chain);
    return true;
}

/* Offers each chain of one man, or fails. At a choice it takes the first and notes the rest. */
INLINE bool offer_chains(const struct bitboards *sets, struct best_chains *best, unsigned from) {
    struct fork {
        struct chain chain;
        bits next;
    } forks[DRAUGHTS_MAX_PIECES], fork = {.chain.at = from};
    struct open_prey open = {0};
    find_open_prey(sets->variant, man_targets(sets), sets->empty | bits_only(from), &open);
    fork.next = man_victims(sets->variant, &open, from, sets->colour);
    best->least_end = 0;
    for (size_t noted = 0;; fork = forks[--noted]) {
        do {
            bits rest = fork.next & bits_decrement(fork.next);
            forks[noted] = (struct fork){fork.chain, rest};
            noted += bits_any(rest);
            fork.next = extend_chain(sets, &open, fork.next ^ rest, &fork.chain);
        } while (bits_any(fork.next));
        if (may_go_on_as_king(sets, fork.chain) || !offer_chain(sets, best, from, fork.chain))
            return false;
        if (!noted)
            return true;
    }
}

APART void list_chains(const struct game *game, const struct position *position,
                       struct move_list *list, bits capturers) {
    struct bitboards sets = bitboards_of(game, position);
    struct best_chains best = {list->moves, list->moves, list->moves + list->capacity};
    bool enough = !MOVEMENT(sets.variant)->priority.earliest_kings ||
                  !bits_any(man_targets(&sets) & sets.kings);
    for (bits men = capturers; enough && bits_any(men);)
        enough = offer_chains(&sets, &best, bits_pop(&men));
    list->count = (size_t)(best.end - best.first);
    if (!enough)
        list_captures(game, position, list, capturers, false);
    else if (best.unsorted)
        sort_captures(list, false);
}

/* The same for one man, who most often has no choice, and so needs no rank. */
APART void list_lone_chain(const struct game *game, const struct position *position,
                           struct move_list *list, bits man) {
    struct bitboards sets = bitboards_of(game, position);
    struct open_prey open = {0};
    find_open_prey(sets.variant, man_targets(&sets), sets.empty | man, &open);
    struct chain chain = {.at = bits_first(man)};
    bits next = man_victims(sets.variant, &open, chain.at, sets.colour);
    while (!bits_several(next)) {
        next = extend_chain(&sets, &open, next, &chain);
        if (may_go_on_as_king(&sets, chain))
            break;
        if (!bits_any(next)) {
            append_chain(&sets, list->moves, bits_first(man), chain);
            list->count = 1;
            return;
        }
    }
    list_chains(game, position, list, man);
}

/* The one jump of the man on `from`. */
INLINE struct move *append_jump(const struct bitboards *sets, const struct open_prey *open,
                                struct move *out, size_t from) {
    bits victim = man_victims(sets->variant, open, from, sets->colour);
    return append_chain(sets, out, from,
                        (struct chain){victim, 2 * (size_t)bits_first(victim) - from});
}

/* Several men can capture. Most often two of them have a single jump each, or one alone goes on and
 * outranks the rest. Sets tell these cases apart with fewer branches than following each man. */
APART void list_rival_chains(const struct game *game, const struct position *position,
                             struct move_list *list, bits capturers) {
    struct bitboards sets = bitboards_of(game, position);
    const struct variant *variant = sets.variant;
    const struct movement *movement = MOVEMENT(variant);
    unsigned jumps = LINES(variant)->jumps;
    unsigned allowed = movement->backward_capture ? 0xff : variant_forwards(sets.colour);
    struct open_prey open = {0};
    bits prey = man_targets(&sets), starts[8], onward = NO_BITS, going_on = NO_BITS;
    EACH_DIRECTION(d, jumps) {
        bits targets = exposed(variant, prey, sets.empty, d);
        open.along[d < 4 ? d : 7 - d] |= targets;
        starts[d] = bits_if(allowed >> d & 1, step(variant, targets, 7 - d));
        onward |= starts[d];
    }
    if (movement->crowning == CROWNING_CONTINUE)
        onward |= bits_load(variant->far_row[sets.colour].words);
    int count = 0;
    EACH_DIRECTION(d, jumps) {
        going_on |= capturers & starts[d] & leap(variant, onward, 7 - d, 2);
        count += bits_count(capturers & starts[d]);
    }
    const struct priority *priority = &movement->priority;
    bool kinds_matter =
        (priority->per_king || priority->earliest_kings) && bits_any(prey & sets.kings);
    if (bits_any(going_on) && !kinds_matter && priority->per_piece &&
        movement->crowning == CROWNING_END) {
        (bits_several(going_on) ? list_chains : list_lone_chain)(game, position, list, going_on);
    } else if (bits_any(going_on) || kinds_matter || count > 2) {
        list_chains(game, position, list, capturers);
    } else {
        struct move *out = append_jump(&sets, &open, list->moves, bits_first(capturers));
        append_jump(&sets, &open, out, bits_last(capturers));
        list->count = 2;
    }
}

INLINE void list_captures_of_men(const struct game *game, const struct position *position,
                                 struct move_list *list, bits capturers) {
    if (bits_several(capturers))
        list_rival_chains(game, position, list, capturers);
    else
        list_lone_chain(game, position, list, capturers);
}
