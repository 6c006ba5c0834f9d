#include "games/rules/draughts/variant.h"

#include <stdlib.h>

static const int step_x[8] = {-1, 0, 1, -1, 1, -1, 0, 1}, step_y[8] = {-1, -1, -1, 0, 0, 1, 1, 1};

static bool is_diagonal(const struct draughts_rules *rules) {
    return rules->geometry == GEOMETRY_DIAGONAL;
}

/* The length of a row with its unused cells. A diagonal board keeps every second cell, so its rows
 * are odd, and a capture along a rank steps two cells. Narrow boards take the rows of the 10x10
 * one, so that they can share its kernels. */
static int row_length(const struct draughts_rules *rules) {
    int width = (int)rules->width;
    if (!is_diagonal(rules))
        return width + 1;
    int length = (width + 1 + rules->cross_captures) | 1;
    return length < 11 && rules->height <= 11 ? 11 : length;
}

static unsigned bit_at(const struct draughts_rules *rules, int x, int y) {
    return (unsigned)(y * row_length(rules) + x) >> is_diagonal(rules);
}

static void list_squares(struct variant *variant) {
    const struct draughts_rules *rules = &variant->rules;
    struct board *board = &variant->board;
    unsigned bit = 0;
    for (int y = 0; y < rules->height; y++) {
        for (int x = 0; x < rules->width; x++) {
            if (!draughts_rules_play_on(rules, x, y))
                continue;
            bit = bit_at(rules, x, y);
            variant->bit_of[board->square_count] = (uint8_t)bit;
            variant->square_of[bit] = (uint8_t)board->square_count;
            board->squares[board->square_count++] =
                (struct square){.x = (uint8_t)x, .y = (uint8_t)y, .bit = (uint8_t)bit};
            variant_add_bit(variant->squares.words, bit);
        }
    }
    variant->words = bit < 64 ? 1 : bit < 128 ? 2 : 4;
}

static void trace_rays(struct variant *variant, int x, int y) {
    const struct draughts_rules *rules = &variant->rules;
    for (unsigned d = 0; d < 8; d++) {
        uint64_t *ray = &variant->rays[(bit_at(rules, x, y) * 8 + d) * variant->words];
        for (int u = x + step_x[d], v = y + step_y[d];
             u >= 0 && u < rules->width && v >= 0 && v < rules->height;
             u += step_x[d], v += step_y[d])
            if (draughts_rules_play_on(rules, u, v))
                variant_add_bit(ray, bit_at(rules, u, v));
    }
}

/* Needs the rays and the far rows. */
static void list_for_men(struct variant *variant, unsigned bit, unsigned colour) {
    const struct movement *movement = &variant->movement;
    for (unsigned d = 0; d < 8; d++) {
        unsigned axis = d < 4 ? d : 7 - d, shift = movement->lines.shifts[axis];
        unsigned next = d < 4 ? bit - shift : bit + shift;
        if (variant_forwards(colour) >> d & 1)
            variant->step_tails[colour][colour == WHITE ? d : 7 - d][bit] =
                move_tail((uint8_t)(2 * bit - next), bit, 0,
                          variant_has_bit(variant->far_row[colour].words, bit));
        if ((movement->backward_capture || variant_forwards(colour) >> d & 1) &&
            next < 64 * variant->words &&
            variant_has_bit(&variant->rays[((size_t)bit * 8 + d) * variant->words], next))
            variant_add_bit(&variant->beside[colour][((size_t)bit * 4 + axis) * variant->words],
                            next);
    }
}

static void add_if(struct square_set *set, unsigned bit, bool member) {
    if (member)
        variant_add_bit(set->words, bit);
}

static void mark_zones(struct variant *variant, int x, int y) {
    const struct draughts_rules *rules = &variant->rules;
    struct zones *zones = &variant->zones;
    int right = (int)rules->width - 1, bottom = (int)rules->height - 1;
    unsigned bit = bit_at(rules, x, y);
    for (int colour = WHITE; colour <= BLACK; colour++) {
        int to_go = colour == WHITE ? y : bottom - y;
        add_if(&variant->far_row[colour], bit, to_go == 0);
        for (int i = 0; i < 3; i++)
            add_if(&zones->rows_to_go[colour][i], bit, to_go == i + 1);
        for (int i = 0; i < 4; i++)
            add_if(&zones->advance[colour][i], bit, (bottom - to_go) >> i & 1);
    }
    add_if(&variant->long_diagonal, bit, (rules->mirrored ? right - x : x) == bottom - y);
    add_if(&zones->edge, bit, x == 0 || x == right);
    add_if(&zones->left, bit, 2 * x < right);
    add_if(&zones->right, bit, 2 * x > right);
    add_if(&zones->centre, bit,
           2 * abs(2 * x - right) <= right + 1 && 2 * abs(2 * y - bottom) <= bottom + 1);
}

void variant_lay_out(struct variant *variant) {
    list_squares(variant);
    int length = row_length(&variant->rules), halve = is_diagonal(&variant->rules);
    uint8_t *shifts = variant->movement.lines.shifts;
    shifts[NORTH_WEST] = (uint8_t)((length + 1) >> halve);
    shifts[NORTH] = (uint8_t)length;
    shifts[NORTH_EAST] = (uint8_t)((length - 1) >> halve);
    shifts[WEST] = 1;
    variant->long_lines = variant->rules.width > 10 || variant->rules.height > 10;
    for (size_t i = 0; i < variant->board.square_count; i++) {
        const struct square *square = &variant->board.squares[i];
        trace_rays(variant, square->x, square->y);
        mark_zones(variant, square->x, square->y);
        list_for_men(variant, variant->bit_of[i], WHITE);
        list_for_men(variant, variant->bit_of[i], BLACK);
    }
}

static size_t set_start(const struct variant *variant, enum position_set set) {
    return WORD_SETS + set * variant->words;
}

void variant_place(const struct variant *variant, struct position *position, size_t square,
                   enum draughts_colour colour, bool king) {
    bool own = (position->side ^ variant->first) == colour;
    unsigned bit = variant->bit_of[square];
    variant_add_bit(&position->words[set_start(variant, own ? SET_OWN : SET_OTHER)], bit);
    if (king)
        variant_add_bit(&position->words[set_start(variant, SET_KINGS)], bit);
}

struct piece variant_piece(const struct game *game, const struct position *position,
                           size_t square) {
    const struct variant *variant = variant_of(game);
    unsigned bit = variant->bit_of[square];
    bool other = variant_has_bit(&position->words[set_start(variant, SET_OTHER)], bit);
    if (!other && !variant_has_bit(&position->words[set_start(variant, SET_OWN)], bit))
        return (struct piece){PIECE_NONE, 0};
    bool king = variant_has_bit(&position->words[set_start(variant, SET_KINGS)], bit);
    return (struct piece){king ? PIECE_KING : PIECE_MAN, (unsigned)(position->side ^ other)};
}
