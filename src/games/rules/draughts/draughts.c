#include "games/rules/draughts/draughts.h"

#include "base/cpu.h"
#include "base/mem.h"
#include "base/wire.h"
#include "games/rules/draughts/kernel/builds/kernels.h"
#include "games/rules/draughts/notation.h"

#include <limits.h>
#include <string.h>

static void set_movement(const struct draughts_rules *rules, struct movement *movement) {
    uint8_t lines = rules->geometry == GEOMETRY_DIAGONAL ? DIAGONALS : ORTHOGONALS;
    uint8_t steps = rules->cross_steps ? 0xff : lines, jumps = rules->cross_captures ? 0xff : lines;
    bool flying = rules->king == KING_FLYING;
    *movement = (struct movement){
        .priority = rules->priority,
        .lines = {.steps = steps, .jumps = jumps},
        .landing = (uint8_t)(flying ? rules->landing : LANDING_NEXT),
        .crowning = (uint8_t)rules->crowning,
        .king_streak = (uint8_t)rules->king_streak,
        .flying = flying,
        .backward_capture = rules->backward_capture,
        .men_capture_kings = rules->men_capture_kings,
        .lift_at_once = rules->lifting == LIFTING_AT_ONCE,
        .turn_back = rules->turn_back,
        .first_king_wins = rules->goal == GOAL_FIRST_KING,
    };
}

static bool plays(const struct draughts_kernel *kernel, const struct variant *variant) {
    const struct movement *movement = &variant->movement;
    return kernel->words == variant->words && !(kernel->spare & variant->squares.words[0]) &&
           (!kernel->lines ||
            memcmp(kernel->lines, &movement->lines, sizeof(struct board_lines)) == 0) &&
           (!kernel->only || memcmp(kernel->only, movement, sizeof *movement) == 0);
}

static void choose_kernel(struct variant *variant, bool specialised) {
    static const struct draughts_kernel *const fastest_first[] = {
        &kernel_international, &kernel_english,      &kernel_russian,     &kernel_turkish,
        &kernel_diagonal_10,   &kernel_diagonal_12,  &kernel_diagonal_14, &kernel_frisian,
        &kernel_armenian,      &kernel_fast_64,      &kernel_fast_128,    &kernel_portable_64,
        &kernel_portable_128,  &kernel_portable_256,
    };
    bool fast = cpu_fast_path();
    for (size_t i = 0; i < COUNT_OF(fastest_first); i++) {
        const struct draughts_kernel *kernel = fastest_first[i];
        if ((fast || !kernel->fast) && (specialised || !kernel->lines) && plays(kernel, variant)) {
            variant->kernel = kernel;
            variant->game.ops = kernel->ops;
            return;
        }
    }
}

static void set_start(struct variant *variant) {
    for (size_t i = 0; i < variant->board.square_count; i++) {
        for (enum draughts_colour colour = WHITE; colour <= BLACK; colour++) {
            if (draughts_rules_start_on(&variant->rules, colour, variant->board.squares[i].y)) {
                variant_place(variant, &variant->game.start, i, colour, false);
                variant->start_pieces++;
            }
        }
    }
    variant->kernel->set_up(&variant->game, &variant->game.start);
}

/* Men move up or down, so only a mirror can be a symmetry, and the sides are a turn apart. */
static struct cells describe_cells(const struct variant *variant) {
    const struct board *board = &variant->board;
    unsigned round = TURN_MIRROR_X | TURN_MIRROR_Y;
    return (struct cells){
        .first_word = WORD_SETS,
        .words = variant->words,
        .kings = true,
        .symmetries = 1 | (unsigned)board_fits_turn(board, TURN_MIRROR_X) << TURN_MIRROR_X,
        .other_side = board_fits_turn(board, round)           ? round
                      : board_fits_turn(board, TURN_MIRROR_Y) ? TURN_MIRROR_Y
                                                              : BOARD_TURNS,
    };
}

static void describe(struct arena *arena, struct variant *variant) {
    const struct draughts_rules *rules = &variant->rules;
    struct board *board = &variant->board;
    board->ops = (struct board_ops){
        .piece = variant_piece,
        .route = notation_route,
        .write_position = notation_write_fen,
        .read_position = board_read_position,
        .read_fields = notation_read_fen,
        .write_move = notation_write_move,
        .read_move = notation_read_move,
    };
    board->style = rules->geometry == GEOMETRY_DIAGONAL ? BOARD_CHEQUERED : BOARD_PLAIN;
    board->width = (int)rules->width;
    board->height = (int)rules->height;
    board->bottom_side = variant->first;
    board->cells = describe_cells(variant);
    notation_label_squares(variant);

    struct game *game = &variant->game;
    game->board = board;
    game->side_names[variant->first] = "White";
    game->side_names[!variant->first] = "Black";
    game->repetitions = (int)rules->repetitions;
    game->max_plies = (int)rules->max_plies;
    game->hub_variant = draughts_rules_hub_variant(rules);
    game->pdn_type = notation_game_type(arena, rules);
    game->two_point_results = rules->two_point_results;
}

static struct game *open_variant(struct arena *arena, const struct node *map, struct error *err) {
    struct variant *variant = arena_alloc(arena, 1, sizeof *variant);
    const struct draughts_rules *rules = &variant->rules;
    if (!draughts_rules_read(map, &variant->rules, err))
        return NULL;
    set_movement(rules, &variant->movement);
    variant_lay_out(variant);
    variant->first = (unsigned)rules->first;
    /* A free square is reached from each direction by one piece at most. */
    variant->list_room = LIST_SLACK + variant->board.square_count *
                                          (rules->cross_steps || rules->cross_captures ? 8 : 4);
    variant->material_sign = rules->goal == GOAL_GIVEAWAY ? -1 : 1;
    variant->king_plies = rules->king_plies ? (unsigned)rules->king_plies : UINT_MAX;
    variant->no_progress_plies =
        rules->no_progress_plies ? (unsigned)rules->no_progress_plies : UINT_MAX;
    variant->weights = weights_for(rules);
    choose_kernel(variant, true);
    describe(arena, variant);
    set_start(variant);
    return &variant->game;
}

static void identify(const struct game *game, struct text *out) {
    struct draughts_rules rules = variant_of(game)->rules;
    rules.pdn_type = rules.two_point_results = 0; /* these only label exported games */
    for (const struct setting *setting = draughts_settings; setting->name; setting++)
        if (!draughts_rules_why_no_effect(&rules, setting->name))
            settings_identify(setting, &rules, out);
    wire_put_bytes(out, &rules.priority, sizeof rules.priority);
    for (const struct ending *ending = rules.endings.rules;
         ending < rules.endings.rules + rules.endings.count; ending++) {
        const struct count_range ranges[] = {ending->strong,     ending->strong_kings,
                                             ending->strong_men, ending->weak,
                                             ending->weak_kings, ending->total};
        const unsigned rest[] = {ending->diagonal, ending->restart, ending->plies};
        wire_put_bytes(out, ranges, sizeof ranges);
        wire_put_bytes(out, rest, sizeof rest);
    }
}

static void identify_play(const struct game *game, struct text *out) {
    const struct draughts_rules *rules = &variant_of(game)->rules;
    const int64_t values[] = {rules->mirrored,
                              rules->first,
                              rules->geometry,
                              rules->goal,
                              rules->cross_steps,
                              rules->cross_captures,
                              rules->backward_capture,
                              rules->men_capture_kings,
                              rules->turn_back,
                              rules->king,
                              rules->landing,
                              rules->crowning,
                              rules->lifting,
                              rules->king_streak,
                              rules->priority.per_piece,
                              rules->priority.per_king,
                              rules->priority.by_king,
                              rules->priority.earliest_kings};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        wire_put_int(out, values[i]);
}

static const char *why_no_effect(const struct game *game, const char *setting) {
    return draughts_rules_why_no_effect(&variant_of(game)->rules, setting);
}

const struct family draughts_family = {"draughts", draughts_settings, open_variant,
                                       identify,   identify_play,     why_no_effect};

const struct game *draughts_unspecialised(struct arena *arena, const struct game *game) {
    struct variant *copy = arena_copy(arena, variant_of(game), sizeof *copy);
    choose_kernel(copy, false);
    return &copy->game;
}
