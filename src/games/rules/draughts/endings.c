#include "games/rules/draughts/endings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ANY_COUNT = 999 };

struct written_ending {
    const struct node *strong, *strong_kings, *strong_men, *weak, *weak_kings, *total;
    int diagonal;
    bool restart;
    int64_t plies;
};

#define FIELD(name, type) #name, type, offsetof(struct written_ending, name)
#define COUNT(name) FIELD(name, SETTING_NODE), .form = "a count such as 3, 1-2 or 3+"

const struct setting ending_settings[] = {
    {COUNT(strong), .help = "Pieces of one side. By default 1+."},
    {COUNT(strong_kings), .help = "Kings among them. By default 1+."},
    {COUNT(strong_men), .help = "Men among them. By default any number."},
    {COUNT(weak), .help = "Pieces of the other side. By default 1+."},
    {COUNT(weak_kings), .help = "Kings among them. By default 1+."},
    {COUNT(total), .help = "Pieces on the board. By default any number."},
    {FIELD(diagonal, SETTING_CHOICE), "none",
     .choices = (const char *const[]){"none", "strong", "weak", NULL},
     .help = "The count starts once a king of the strong side stands on the long diagonal, or runs "
             "only while one of the weak side does."},
    {FIELD(restart, SETTING_BOOL), "false", .help = "A capture or a crowning restarts the count."},
    {FIELD(plies, SETTING_INT), .required = true, .min = 0, .max = 250,
     .help = "Plies after which the ending is drawn."},
    {0},
};

/* With no node, any count from `fewest` up. */
static bool read_count(const struct node *node, int fewest, struct count_range *range,
                       struct error *err) {
    *range = (struct count_range){fewest, ANY_COUNT};
    if (!node)
        return true;
    char *end;
    long min = strtol(node->text, &end, 10), max = min;
    if (strcmp(end, "+") == 0) {
        max = ANY_COUNT;
        end++;
    } else if (end[0] == '-' && isdigit((unsigned char)end[1])) {
        max = strtol(end + 1, &end, 10);
    }
    if (!isdigit((unsigned char)node->text[0]) || *end || min > max || max > ANY_COUNT)
        return error_at(err, node->place, "a count in endings is written like 3, 1-2 or 3+");
    *range = (struct count_range){(int)min, (int)max};
    return true;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool read_ending(const struct node *map, struct ending *rule, struct error *err) {
    struct written_ending written = {0};
    if (!node_expect(map, NODE_MAP, "each of endings", err) ||
        !settings_read(ending_settings, map, "endings", &written, err))
        return false;
    *rule = (struct ending){.diagonal = (enum ending_diagonal)written.diagonal,
                            .restart = written.restart,
                            .plies = (unsigned)written.plies};
    if (!read_count(written.strong, 1, &rule->strong, err) ||
        !read_count(written.strong_kings, 1, &rule->strong_kings, err) ||
        !read_count(written.strong_men, 0, &rule->strong_men, err) ||
        !read_count(written.weak, 1, &rule->weak, err) ||
        !read_count(written.weak_kings, 1, &rule->weak_kings, err) ||
        !read_count(written.total, 1, &rule->total, err))
        return false;
    if (rule->strong_kings.min + rule->strong_men.min > rule->strong.max ||
        rule->strong_kings.max + rule->strong_men.max < rule->strong.min ||
        rule->weak_kings.min > rule->weak.max ||
        rule->strong.min + rule->weak.min > rule->total.max ||
        rule->strong.max + rule->weak.max < rule->total.min)
        return error_at(err, map->place, "the counts of this ending contradict each other");
    return true;
}

static uint8_t bit_if_within(size_t bit, struct count_range range, int count) {
    return (uint8_t)((count >= range.min && count <= range.max) << bit);
}

static void index_rule(struct endings *endings, size_t i) {
    const struct ending *rule = &endings->rules[i];
    for (int count = 0; count <= BOARD_MAX_SQUARES; count++) {
        struct rules_by_count *by = &endings->by_count[count];
        by->strong |= bit_if_within(i, rule->strong, count);
        by->strong_kings |= bit_if_within(i, rule->strong_kings, count);
        by->strong_men |= bit_if_within(i, rule->strong_men, count);
        by->weak |= bit_if_within(i, rule->weak, count);
        by->weak_kings |= bit_if_within(i, rule->weak_kings, count);
        by->total |= bit_if_within(i, rule->total, count);
    }
}

bool endings_read(const struct node *list, struct endings *endings, struct error *err) {
    if (!node_expect(list, NODE_LIST, "endings", err))
        return false;
    if (list->count > ENDINGS_MAX)
        return error_at(err, list->place, "endings holds at most %d rules", ENDINGS_MAX);
    *endings = (struct endings){.count = list->count};
    for (size_t i = 0; i < list->count; i++) {
        struct ending *rule = &endings->rules[i];
        if (!read_ending(list->items[i], rule, err))
            return false;
        index_rule(endings, i);
        int pieces = least(rule->strong.max + rule->weak.max, rule->total.max);
        int weak = least(least(rule->strong.max, rule->weak.max), pieces / 2);
        endings->most_pieces = pieces > endings->most_pieces ? pieces : endings->most_pieces;
        endings->without_kings |= rule->strong_kings.min == 0 || rule->weak_kings.min == 0;
        endings->most_weak = weak > endings->most_weak ? weak : endings->most_weak;
    }
    return true;
}

bool endings_use_diagonal(const struct endings *endings) {
    for (size_t i = 0; i < endings->count; i++)
        if (endings->rules[i].diagonal != DIAGONAL_NONE)
            return true;
    return false;
}

static unsigned rules_for(const struct endings *endings, struct piece_count strong,
                          struct piece_count weak) {
    const struct rules_by_count *by = endings->by_count;
    return by[strong.pieces].strong & by[strong.kings].strong_kings &
           by[strong.pieces - strong.kings].strong_men & by[weak.pieces].weak &
           by[weak.kings].weak_kings & by[strong.pieces + weak.pieces].total;
}

static bool diagonal_fits(const struct ending *rule, struct piece_count strong,
                          struct piece_count weak, bool running) {
    return (rule->diagonal != DIAGONAL_STRONG || strong.on_diagonal || running) &&
           (rule->diagonal != DIAGONAL_WEAK || weak.on_diagonal);
}

uint64_t endings_advance(const struct endings *endings, uint64_t counters, struct piece_count a,
                         struct piece_count b, bool progress) {
    uint64_t next = 0;
    unsigned a_strong = rules_for(endings, a, b), b_strong = rules_for(endings, b, a);
    for (unsigned rules = a_strong | b_strong; rules; rules &= rules - 1) {
        int i = __builtin_ctz(rules);
        const struct ending *rule = &endings->rules[i];
        uint64_t count = rule->restart && progress ? 0 : counters >> 8 * i & 0xff;
        if (!(a_strong >> i & 1 && diagonal_fits(rule, a, b, count > 0)) &&
            !(b_strong >> i & 1 && diagonal_fits(rule, b, a, count > 0)))
            continue;
        if (count >= rule->plies)
            next |= ENDINGS_DRAWN;
        next |= (count + (count < 0xff)) << 8 * i;
    }
    return next;
}
