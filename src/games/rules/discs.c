#include "games/rules/discs.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

void discs_add_square(struct disc_game *discs, int x, int y, int rank, int bit) {
    size_t index = discs->board.square_count++;
    struct square *square = &discs->board.squares[index];
    *square = (struct square){.x = (uint8_t)x, .y = (uint8_t)y, .bit = (uint8_t)bit};
    snprintf(square->label, sizeof square->label, "%c%d", 'a' + x, (uint8_t)rank);
    discs->bit_of[index] = (uint8_t)bit;
    discs->square_of[bit] = (uint8_t)index;
    discs->squares |= UINT64_C(1) << bit;
}

/* The square with this label, in any letter case, or the number of squares. */
static size_t find_square(const struct board *board, const char *label, size_t length) {
    size_t i = 0;
    while (i < board->square_count && !(strlen(board->squares[i].label) == length &&
                                        strncasecmp(board->squares[i].label, label, length) == 0))
        i++;
    return i;
}

static uint64_t hash(const struct game *game, const struct position *position) {
    (void)game;
    uint64_t mixed = game_mix(0x243f6a8885a308d3, position->side);
    mixed = game_mix(game_mix(mixed, position->words[DISCS_OWN]), position->words[DISCS_OTHER]);
    return mixed ^ mixed >> 32;
}

static bool never_captures(const struct game *game, const struct position *position) {
    (void)game;
    (void)position;
    return false;
}

static struct piece piece_on(const struct game *game, const struct position *position,
                             size_t square) {
    unsigned bit = disc_game_of(game)->bit_of[square];
    for (unsigned set = DISCS_OWN; set <= DISCS_OTHER; set++)
        if (position->words[set] >> bit & 1)
            return (struct piece){PIECE_MAN, position->side ^ set};
    return (struct piece){PIECE_NONE, 0};
}

static void write_fen(const struct game *game, const struct position *position, struct text *out) {
    text_add_char(out, game->side_names[position->side][0]);
    for (unsigned side = 0; side < 2; side++) {
        text_printf(out, ":%c", game->side_names[side][0]);
        const char *comma = "";
        for (size_t i = 0; i < game->board->square_count; i++) {
            struct piece piece = piece_on(game, position, i);
            if (piece.kind != PIECE_NONE && piece.side == side) {
                text_printf(out, "%s%s", comma, game->board->squares[i].label);
                comma = ",";
            }
        }
    }
}

static bool read_side(const struct game *game, const char **text, struct place place,
                      uint16_t *side, struct error *err) {
    *text += strspn(*text, " ");
    for (*side = 0; *side < 2; ++*side) {
        if (toupper((unsigned char)**text) == game->side_names[*side][0]) {
            *text += 1 + strspn(*text + 1, " ");
            return true;
        }
    }
    return error_at(err, place, "bad FEN: expected %c or %c at \"%.20s\"", game->side_names[0][0],
                    game->side_names[1][0], *text);
}

static bool read_discs(const struct game *game, const char **text, struct place place,
                       struct position *position, struct error *err) {
    uint16_t side;
    if (!read_side(game, text, place, &side, err))
        return false;
    for (size_t length; (length = strcspn(*text, " ,:.")) > 0;) {
        size_t square = find_square(game->board, *text, length);
        if (square == game->board->square_count)
            return error_at(err, place, "impossible FEN: %s has no square %.*s", game->name,
                            (int)length, *text);
        if (piece_on(game, position, square).kind != PIECE_NONE)
            return error_at(err, place, "impossible FEN: two discs lie on %.*s", (int)length,
                            *text);
        position->words[side ^ position->side] |= UINT64_C(1) << disc_game_of(game)->bit_of[square];
        *text += length + strspn(*text + length, " ,");
    }
    return true;
}

static bool read_fen(const struct game *game, const char *text, struct place place,
                     struct position *position, struct error *err) {
    if (!read_side(game, &text, place, &position->side, err))
        return false;
    if (*text != ':')
        return error_at(err, place, "bad FEN: expected a colon at \"%.20s\"", text);
    while (*text == ':') {
        text++;
        if (!read_discs(game, &text, place, position, err))
            return false;
    }
    return text[strspn(text, ". ")] == '\0' ||
           error_at(err, place, "bad FEN: expected the end at \"%.20s\"", text);
}

#define FIRST_MOVER "Xx*Bb"
#define SECOND_MOVER "OoWw"
#define EMPTY "-._"

/* No FEN has so many of these letters in a row. */
bool discs_is_diagram(const char *text) {
    size_t length = strspn(text, FIRST_MOVER SECOND_MOVER EMPTY);
    return length >= 16 && strcspn(text, SECOND_MOVER) < length;
}

/* A letter for each square in reading order and one for the side to move, as in Edax's .obf. */
static bool read_diagram(const struct game *game, const char *text, struct place place,
                         struct position *position, struct error *err) {
    size_t count = game->board->square_count, length = strspn(text, FIRST_MOVER SECOND_MOVER EMPTY);
    const char *mover = text + length + strspn(text + length, " \t,\"");
    if (length == count + 1 && *mover == '\0')
        mover = text + --length;
    if (length != count)
        return error_at(err, place,
                        "bad board: it has %zu of the letters X, O and -, and %s has "
                        "%zu squares",
                        length, game->name, count);
    if (!*mover || !strchr(FIRST_MOVER SECOND_MOVER, *mover) ||
        mover[1 + strspn(mover + 1, " \t,;")])
        return error_at(err, place, "bad board: the side to move, X or O, must follow it alone");
    position->side = strchr(SECOND_MOVER, *mover) != NULL;
    for (size_t i = 0; i < count; i++) {
        unsigned side = strchr(SECOND_MOVER, text[i]) != NULL;
        if (!strchr(EMPTY, text[i]))
            position->words[side ^ position->side] |= UINT64_C(1) << disc_game_of(game)->bit_of[i];
    }
    return true;
}

static bool read_fields(const struct game *game, const char *text, struct place place,
                        struct position *position, struct error *err) {
    struct position read = {0};
    if (!(discs_is_diagram(text) ? read_diagram : read_fen)(game, text, place, &read, err))
        return false;
    const char *flaw = disc_game_of(game)->flaw(game, &read);
    if (flaw)
        return error_at(err, place, "impossible FEN: %s", flaw);
    *position = read;
    return true;
}

void discs_share_ops(struct disc_game *discs) {
    discs->game.board = &discs->board;
    discs->game.ops.routes = discs->game.ops.moves;
    discs->game.ops.can_capture = never_captures;
    if (!discs->game.ops.threatened)
        discs->game.ops.threatened = never_captures;
    discs->game.ops.hash = hash;
    discs->board.ops.piece = piece_on;
    discs->board.ops.write_position = write_fen;
    discs->board.ops.read_position = board_read_position;
    discs->board.ops.read_fields = read_fields;
}

bool discs_refuse_move(const struct game *game, const struct position *position,
                       const struct move_list *legal, const char *text, struct place place,
                       struct error *err) {
    struct text list = {0};
    text_add(&list, legal->count ? "can play " : "has no move");
    for (size_t i = 0; i < legal->count; i++) {
        text_add(&list, i ? ", " : "");
        game->board->ops.write_move(game, position, &legal->moves[i], &list);
    }
    (void)error_at(err, place, "illegal move %.60s: %s %s", text, game->side_names[position->side],
                   list.bytes);
    text_free(&list);
    return false;
}
