#include "games/rules/othello/othello.h"

#include "base/mem.h"
#include "games/rules/discs.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { PASS = 64 };

/* Bit 8y + x is the square at (x, y), so a smaller board lies in the top left. */
struct othello {
    struct disc_game discs;
    uint64_t corners, edges;
};

struct othello_rules {
    int64_t width, height;
};

const struct setting othello_settings[] = {
    {"width", SETTING_INT, offsetof(struct othello_rules, width), "8", .min = 4, .max = 8,
     .help = "Files of the board: 4, 6 or 8."},
    {"height", SETTING_INT, offsetof(struct othello_rules, height), "8", .min = 4, .max = 8,
     .help = "Ranks of the board: 4, 6 or 8."},
    {"size", SETTING_INT, offsetof(struct othello_rules, width), .min = 4, .max = 8,
     .help = "Sets both width and height."},
    {0},
};

static const uint64_t first_file = 0x0101010101010101, last_file = 0x8080808080808080;
static const unsigned shifts[4] = {1, 7, 8, 9};

static int count(uint64_t set) {
    return __builtin_popcountll(set);
}

/* The discs that a line along this axis can pass through without leaving the board's side. */
static uint64_t passable(uint64_t discs, unsigned shift) {
    return shift == 8 ? discs : discs & ~(first_file | last_file);
}

/* The unbroken runs of `through` that start next to `from`, towards higher and lower bits. */
static inline uint64_t run_up(uint64_t from, uint64_t through, unsigned shift) {
    uint64_t run = through & from << shift, pairs = through & through << shift;
    run |= through & run << shift;
    run |= pairs & run << 2 * shift;
    return run | (pairs & run << 2 * shift);
}

static inline uint64_t run_down(uint64_t from, uint64_t through, unsigned shift) {
    uint64_t run = through & from >> shift, pairs = through & through >> shift;
    run |= through & run >> shift;
    run |= pairs & run >> 2 * shift;
    return run | (pairs & run >> 2 * shift);
}

static uint64_t placings(const struct game *game, uint64_t own, uint64_t other) {
    uint64_t ends = 0;
    for (int axis = 0; axis < 4; axis++) {
        unsigned shift = shifts[axis];
        uint64_t through = passable(other, shift);
        ends |= run_up(own, through, shift) << shift | run_down(own, through, shift) >> shift;
    }
    return ends & disc_game_of(game)->squares & ~(own | other);
}

static uint64_t turned_by(const struct position *position, const struct move *move) {
    uint64_t own = position->words[DISCS_OWN], disc = move->effect, turned = 0;
    for (int axis = 0; axis < 4; axis++) {
        unsigned shift = shifts[axis];
        uint64_t through = passable(position->words[DISCS_OTHER], shift);
        uint64_t up = run_up(disc, through, shift), down = run_down(disc, through, shift);
        turned |= (up << shift & own ? up : 0) | (down >> shift & own ? down : 0);
    }
    return turned;
}

static uint64_t own_placings(const struct game *game, const struct position *position) {
    return placings(game, position->words[DISCS_OWN], position->words[DISCS_OTHER]);
}

static uint64_t other_placings(const struct game *game, const struct position *position) {
    return placings(game, position->words[DISCS_OTHER], position->words[DISCS_OWN]);
}

/* A move's effect is the disc that it places. */
static void moves(const struct game *game, const struct position *position,
                  struct move_list *list) {
    if (list->capacity < 64)
        move_list_grow(list, 64);
    size_t listed = 0;
    for (uint64_t rest = own_placings(game, position); rest; rest &= rest - 1)
        list->moves[listed++] = (struct move){rest & -rest, .to = (uint8_t)__builtin_ctzll(rest)};
    if (listed == 0 && other_placings(game, position))
        list->moves[listed++] = (struct move){.from = 1, .to = PASS};
    list->count = listed;
}

static bool can_move(const struct game *game, const struct position *position) {
    return own_placings(game, position) || other_placings(game, position);
}

static void play(const struct game *game, const struct position *position, const struct move *move,
                 struct position *next) {
    (void)game;
    uint64_t turned = turned_by(position, move);
    discs_advance(position, position->words[DISCS_OWN] | turned | move->effect,
                  position->words[DISCS_OTHER] ^ turned, next);
}

static int lead_in(const struct position *position, uint64_t zone) {
    return count(position->words[DISCS_OWN] & zone) - count(position->words[DISCS_OTHER] & zone);
}

static enum game_result final_result(const struct position *position) {
    int lead = lead_in(position, UINT64_MAX);
    return lead > 0 ? GAME_WON : lead < 0 ? GAME_LOST : GAME_DRAWN;
}

static struct game_end end(const struct game *game, const struct position *position) {
    return (struct game_end){can_move(game, position) ? GAME_ONGOING : final_result(position),
                             REASON_DISC_COUNT};
}

static enum game_result expand(const struct game *game, const struct position *position,
                               struct move_list *list) {
    moves(game, position, list);
    return list->count ? GAME_ONGOING : final_result(position);
}

/* The set and its neighbours. */
static uint64_t around(uint64_t set) {
    set |= (set & ~last_file) << 1 | (set & ~first_file) >> 1;
    return set | set << 8 | set >> 8;
}

/* Discs change hands too easily to count for much before the end. What lasts is corners, and having
 * moves while the other side must play beside an open corner. */
static int positional(const struct game *game, const struct position *position, int material) {
    const struct othello *othello = (const struct othello *)game;
    uint64_t squares = othello->discs.squares;
    uint64_t empty = squares & ~(position->words[DISCS_OWN] | position->words[DISCS_OTHER]);
    uint64_t risky = around(othello->corners & empty);
    uint64_t sheltered = around(othello->corners & ~empty) & othello->edges;
    int mobility = count(own_placings(game, position)) - count(other_placings(game, position));
    int shape = 900 * lead_in(position, othello->corners) + 150 * lead_in(position, sheltered) -
                400 * lead_in(position, risky & ~othello->edges) -
                150 * lead_in(position, risky & othello->edges) +
                30 * lead_in(position, othello->edges) - 50 * lead_in(position, around(empty)) +
                100 * mobility;
    return shape + material / (1 + count(empty) / 2);
}

static int score(const struct game *game, const struct position *position,
                 const struct evaluation *evaluation) {
    if (!can_move(game, position))
        return game_result_score(final_result(position));
    int material = evaluation->man * lead_in(position, UINT64_MAX);
    return game_clamp(evaluation->positional ? positional(game, position, material) : material);
}

static int score_after(const struct game *game, const struct position *position,
                       const struct move *move, const struct evaluation *evaluation) {
    struct position next;
    play(game, position, move, &next);
    return score(game, &next, evaluation);
}

static bool route_of(const struct game *game, const struct position *position,
                     const struct move *move, size_t index, struct route *route) {
    const uint8_t *square_of = disc_game_of(game)->square_of;
    *route = (struct route){0};
    if (move->to != PASS)
        route->path[route->path_count++] = square_of[move->to];
    for (uint64_t rest = turned_by(position, move); rest; rest &= rest - 1)
        route->victims[route->victim_count++] = square_of[__builtin_ctzll(rest)];
    return index == 0;
}

static const char *move_name(const struct game *game, const struct move *move) {
    return move->to == PASS ? "pass"
                            : game->board->squares[disc_game_of(game)->square_of[move->to]].label;
}

static void write_move(const struct game *game, const struct position *position,
                       const struct move *move, struct text *out) {
    (void)position;
    text_add(out, move_name(game, move));
}

/* The length of the pass that `text` begins with, or 0. */
static size_t pass_length(const char *text) {
    static const char *const forms[] = {"pass", "pa", "ps", "--"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (strncasecmp(text, forms[i], strlen(forms[i])) == 0)
            return strlen(forms[i]);
    return 0;
}

static size_t move_length(const char *text) {
    if (isalpha((unsigned char)text[0]) && isdigit((unsigned char)text[1]))
        return 1 + strspn(text + 1, "0123456789");
    return pass_length(text) ? pass_length(text) : strlen(text);
}

static bool read_move(const struct game *game, const struct position *position,
                      const struct move_list *legal, const char *text, struct place place,
                      size_t *index, struct error *err) {
    const char *name = *text && text[pass_length(text)] == '\0' ? "pass" : text;
    for (*index = 0; *index < legal->count; ++*index)
        if (text_same_keyword(name, move_name(game, &legal->moves[*index])))
            return true;
    return discs_refuse_move(game, position, legal, text, place, err);
}

static const char *flaw(const struct game *game, const struct position *position) {
    uint64_t centre = game->start.words[DISCS_OWN] | game->start.words[DISCS_OTHER];
    return centre & ~(position->words[DISCS_OWN] | position->words[DISCS_OTHER])
               ? "the four centre squares are never empty"
               : NULL;
}

static void lay_out(struct othello *othello, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            discs_add_square(&othello->discs, x, y, y + 1, 8 * y + x);
            bool side = x == 0 || x == width - 1, rim = y == 0 || y == height - 1;
            othello->corners |= (uint64_t)(side && rim) << (8 * y + x);
            othello->edges |= (uint64_t)(side || rim) << (8 * y + x);
        }
    }
    int centre = 8 * (height / 2 - 1) + width / 2 - 1;
    othello->discs.game.start.words[DISCS_OWN] = UINT64_C(0x0102) << centre;
    othello->discs.game.start.words[DISCS_OTHER] = UINT64_C(0x0201) << centre;
}

static struct game *open_othello(struct arena *arena, const struct node *map, struct error *err) {
    struct othello_rules rules = {0};
    if (!settings_read(othello_settings, map, "", &rules, err))
        return NULL;
    if (rules.width % 2 || rules.height % 2) {
        (void)error_at(err, node_get(map, rules.width % 2 ? "width" : "height")->place,
                       "an Othello board needs an even width and height, to have a centre");
        return NULL;
    }
    int width = (int)rules.width, height = (int)rules.height;
    struct othello *othello = arena_alloc(arena, 1, sizeof *othello);
    othello->discs = (struct disc_game){
        .game = {.ops = {.moves = moves,
                         .can_move = can_move,
                         .play = play,
                         .end = end,
                         .expand = expand,
                         .score = score,
                         .score_after = score_after},
                 .side_names = {"Black", "White"},
                 .max_plies = 2 * width * height,
                 .pdn_type = "50"},
        .board = {.ops = {.route = route_of,
                          .write_move = write_move,
                          .read_move = read_move,
                          .move_length = move_length},
                  .style = BOARD_PLACED,
                  .width = width,
                  .height = height,
                  .cells = {DISCS_OWN, 1, .symmetries = width == height ? 0xff : 0x0f}},
        .flaw = flaw,
    };
    discs_share_ops(&othello->discs);
    lay_out(othello, width, height);
    return &othello->discs.game;
}

const struct family othello_family = {"othello", othello_settings, .open = open_othello};
