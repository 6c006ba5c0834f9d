#include "games/rules/connect_four/connect_four.h"

#include "games/rules/discs.h"

#include <ctype.h>
#include <string.h>

/* A column is height + 1 bits from the bottom up; the spare one keeps lines from wrapping. */
struct connect_four {
    struct disc_game discs;
    unsigned shifts[4];
    uint64_t bottom;
    uint64_t odd_rows; /* the first, third and so on from the bottom */
    uint64_t lines[4]; /* the bits of how many lines of four run through each square */
};

struct connect_four_rules {
    int64_t width, height;
};

const struct setting connect_four_settings[] = {
    {"width", SETTING_INT, offsetof(struct connect_four_rules, width), "7", .min = 4, .max = 9,
     .help = "Columns of the board. Width x (height + 1) may not exceed 64."},
    {"height", SETTING_INT, offsetof(struct connect_four_rules, height), "6", .min = 4, .max = 14,
     .help = "Rows of the board."},
    {0},
};

static const struct connect_four *four_of(const struct game *game) {
    return (const struct connect_four *)game;
}

static int count(uint64_t set) {
    return __builtin_popcountll(set);
}

/* The lowest squares of the lines of four along one axis that lie within `set`. */
static uint64_t line_starts(uint64_t set, unsigned shift) {
    uint64_t pairs = set & set >> shift;
    return pairs & pairs >> 2 * shift;
}

static bool has_line(const struct game *game, uint64_t discs) {
    uint64_t starts = 0;
    for (int axis = 0; axis < 4; axis++)
        starts |= line_starts(discs, four_of(game)->shifts[axis]);
    return starts != 0;
}

static uint64_t filled(const struct position *position) {
    return position->words[DISCS_OWN] | position->words[DISCS_OTHER];
}

static uint64_t lowest_free(const struct game *game, const struct position *position) {
    return (filled(position) + four_of(game)->bottom) & disc_game_of(game)->squares;
}

static uint64_t placings(const struct game *game, const struct position *position) {
    return has_line(game, position->words[DISCS_OTHER]) ? 0 : lowest_free(game, position);
}

/* A move's effect is the disc that it places. */
static void moves(const struct game *game, const struct position *position,
                  struct move_list *list) {
    if (list->capacity < BOARD_MAX_SIDE)
        move_list_grow(list, BOARD_MAX_SIDE);
    size_t listed = 0;
    for (uint64_t rest = placings(game, position); rest; rest &= rest - 1)
        list->moves[listed++] = (struct move){rest & -rest, .to = (uint8_t)__builtin_ctzll(rest)};
    list->count = listed;
}

static bool can_move(const struct game *game, const struct position *position) {
    return placings(game, position) != 0;
}

static void play(const struct game *game, const struct position *position, const struct move *move,
                 struct position *next) {
    (void)game;
    discs_advance(position, position->words[DISCS_OWN] | move->effect, position->words[DISCS_OTHER],
                  next);
}

static struct game_end end(const struct game *game, const struct position *position) {
    if (has_line(game, position->words[DISCS_OTHER]))
        return (struct game_end){GAME_LOST, REASON_LINE};
    return (struct game_end){lowest_free(game, position) ? GAME_ONGOING : GAME_DRAWN,
                             REASON_FULL_BOARD};
}

static enum game_result expand(const struct game *game, const struct position *position,
                               struct move_list *list) {
    moves(game, position, list);
    return list->count ? GAME_ONGOING : end(game, position).result;
}

/* The squares on which one more disc would make a line. */
static uint64_t threats_of(const struct game *game, uint64_t discs) {
    uint64_t threats = 0;
    for (int axis = 0; axis < 4; axis++) {
        unsigned shift = four_of(game)->shifts[axis];
        uint64_t below = discs << shift & discs << 2 * shift;
        uint64_t above = discs >> shift & discs >> 2 * shift;
        threats |= below & (discs << 3 * shift | discs >> shift);
        threats |= above & (discs >> 3 * shift | discs << shift);
    }
    return threats & disc_game_of(game)->squares;
}

static bool threatened(const struct game *game, const struct position *position) {
    return (threats_of(game, position->words[DISCS_OTHER]) & lowest_free(game, position)) != 0;
}

/* As the board fills, the first player is left the odd rows and the second the even ones, so a
 * threat on a side's own rows is worth more. */
static int prospects(const struct game *game, uint64_t discs, uint64_t threats, unsigned side) {
    const struct connect_four *four = four_of(game);
    int value =
        60 * count(threats) + 90 * count(threats & (side ? ~four->odd_rows : four->odd_rows));
    for (int i = 0; i < 4; i++)
        value += 5 * (count(discs & four->lines[i]) << i);
    return value;
}

static int positional(const struct game *game, const struct position *position) {
    enum { DECISIVE = 2000 };
    uint64_t own = position->words[DISCS_OWN], other = position->words[DISCS_OTHER];
    uint64_t own_threats = threats_of(game, own) & ~filled(position);
    uint64_t other_threats = threats_of(game, other) & ~filled(position);
    if (own_threats & lowest_free(game, position))
        return DECISIVE;
    if (count(other_threats & lowest_free(game, position)) > 1)
        return -DECISIVE;
    return prospects(game, own, own_threats, position->side) -
           prospects(game, other, other_threats, !position->side);
}

/* The sides take turns to add a disc, so material is always level. */
static int score(const struct game *game, const struct position *position,
                 const struct evaluation *evaluation) {
    enum game_result result = end(game, position).result;
    if (result != GAME_ONGOING)
        return game_result_score(result);
    return evaluation->positional ? positional(game, position) : 0;
}

static int score_after(const struct game *game, const struct position *position,
                       const struct move *move, const struct evaluation *evaluation) {
    struct position next;
    play(game, position, move, &next);
    return score(game, &next, evaluation);
}

static bool route_of(const struct game *game, const struct position *position,
                     const struct move *move, size_t index, struct route *route) {
    (void)position;
    *route = (struct route){.path = {disc_game_of(game)->square_of[move->to]}, .path_count = 1};
    return index == 0;
}

static const struct square *square_of(const struct game *game, const struct move *move) {
    return &game->board->squares[disc_game_of(game)->square_of[move->to]];
}

static void write_move(const struct game *game, const struct position *position,
                       const struct move *move, struct text *out) {
    (void)position;
    text_add_char(out, square_of(game, move)->label[0]);
}

static size_t move_length(const char *text) {
    if (!isalnum((unsigned char)text[0]))
        return strlen(text);
    return 1 + (isalpha((unsigned char)text[0]) ? strspn(text + 1, "0123456789") : 0);
}

/* A column's letter or number, or the square that the disc falls to. */
static bool read_move(const struct game *game, const struct position *position,
                      const struct move_list *legal, const char *text, struct place place,
                      size_t *index, struct error *err) {
    int column = strlen(text) == 1 ? tolower((unsigned char)text[0]) : 0;
    for (*index = 0; *index < legal->count; ++*index) {
        const struct square *square = square_of(game, &legal->moves[*index]);
        if (column == 'a' + square->x || column == '1' + square->x ||
            text_same_keyword(text, square->label))
            return true;
    }
    return discs_refuse_move(game, position, legal, text, place, err);
}

static const char *flaw(const struct game *game, const struct position *position) {
    uint64_t own = position->words[DISCS_OWN], other = position->words[DISCS_OTHER];
    if (filled(position) & ~(filled(position) << 1 | four_of(game)->bottom))
        return "a disc hangs above an empty square";
    if (count(other) - count(own) != position->side)
        return "the numbers of discs do not fit the side to move";
    return has_line(game, own) ? "the side to move has already won" : NULL;
}

static void lay_out(struct connect_four *four, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int rank = height - y, bit = x * (height + 1) + rank - 1;
            discs_add_square(&four->discs, x, y, rank, bit);
            four->bottom |= (uint64_t)(rank == 1) << bit;
            four->odd_rows |= (uint64_t)(rank % 2) << bit;
        }
    }
    int lines[64] = {0};
    for (unsigned axis = 0; axis < 4; axis++) {
        unsigned shift = four->shifts[axis] = axis ? (unsigned)height + axis - 1 : 1;
        for (uint64_t rest = line_starts(four->discs.squares, shift); rest; rest &= rest - 1)
            for (unsigned i = 0; i < 4; i++)
                lines[(unsigned)__builtin_ctzll(rest) + i * shift]++;
    }
    for (int bit = 0; bit < 64; bit++)
        for (int i = 0; i < 4; i++)
            four->lines[i] |= (uint64_t)((lines[bit] < 15 ? lines[bit] : 15) >> i & 1) << bit;
}

static struct game *open_four(struct arena *arena, const struct node *map, struct error *err) {
    struct connect_four_rules rules = {0};
    if (!settings_read(connect_four_settings, map, "", &rules, err))
        return NULL;
    int width = (int)rules.width, height = (int)rules.height;
    if (width * (height + 1) > 64) {
        (void)error_at(err, node_get(map, "height")->place,
                       "a Connect Four board of width %d can be at most %d high", width,
                       64 / width - 1);
        return NULL;
    }
    struct connect_four *four = arena_alloc(arena, 1, sizeof *four);
    four->discs = (struct disc_game){
        .game = {.ops = {.moves = moves,
                         .can_move = can_move,
                         .threatened = threatened,
                         .play = play,
                         .end = end,
                         .expand = expand,
                         .score = score,
                         .score_after = score_after},
                 .side_names = {"Red", "Yellow"},
                 .max_plies = width * height},
        .board = {.ops = {.route = route_of,
                          .write_move = write_move,
                          .read_move = read_move,
                          .move_length = move_length},
                  .style = BOARD_DROPPED,
                  .width = width,
                  .height = height,
                  .cells = {DISCS_OWN, 1, .symmetries = 1 | 1 << TURN_MIRROR_X}},
        .flaw = flaw,
    };
    discs_share_ops(&four->discs);
    lay_out(four, width, height);
    return &four->discs.game;
}

const struct family connect_four_family = {"connect-four", connect_four_settings,
                                           .open = open_four};
