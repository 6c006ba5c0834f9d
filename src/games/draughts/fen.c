#include "games/draughts/notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const colour_names[] = {"White", "Black"};

struct fen_reader {
    const struct variant *variant;
    const char *at;
    struct place place;
    struct position position;
    int pieces[2];
};

static void write_side(const struct variant *variant, const struct position *position,
                       enum colour colour, struct text *out) {
    text_printf(out, ":%c", "WB"[colour]);
    const char *comma = "";
    for (size_t i = 0; i < variant->board.square_count; i++) {
        size_t square = variant->numbered[i];
        struct piece piece = variant_piece(&variant->game, position, square);
        if (piece.kind == PIECE_NONE || (piece.side ^ variant->first) != colour)
            continue;
        text_printf(out, "%s%s%s", comma, piece.kind == PIECE_KING ? "K" : "",
                    variant->board.squares[square].label);
        comma = ",";
    }
}

void notation_write_fen(const struct game *game, const struct position *position,
                        struct text *out) {
    const struct variant *variant = variant_of(game);
    text_add_char(out, "WB"[position->side ^ variant->first]);
    write_side(variant, position, WHITE, out);
    write_side(variant, position, BLACK, out);
}

/* The next character that is no space, in upper case. */
static int peek(struct fen_reader *reader) {
    reader->at += strspn(reader->at, " \t\r\n");
    return toupper((unsigned char)*reader->at);
}

static bool take(struct fen_reader *reader, int wanted) {
    bool found = peek(reader) == wanted;
    reader->at += found;
    return found;
}

static bool expected(const struct fen_reader *reader, const char *what, struct error *err) {
    if (*reader->at == '\0')
        return error_at(err, reader->place, "bad FEN: it ends where %s should follow", what);
    return error_at(err, reader->place, "bad FEN: expected %s at \"%.20s\"", what, reader->at);
}

static bool place_piece(struct fen_reader *reader, size_t square, enum colour colour, bool king,
                        struct error *err) {
    const struct variant *variant = reader->variant;
    const char *label = variant->board.squares[square].label;
    if (variant_piece(&variant->game, &reader->position, square).kind != PIECE_NONE)
        return error_at(err, reader->place, "impossible FEN: two pieces stand on %s", label);
    if (!king && variant_has_bit(variant->far_row[colour].words, variant->bit_of[square]))
        return error_at(err, reader->place,
                        "impossible FEN: %s's man on %s would have been crowned; write K%s",
                        colour_names[colour], label, label);
    if (++reader->pieces[colour] > DRAUGHTS_MAX_PIECES)
        return error_at(err, reader->place, "impossible FEN: %s has more than %d pieces",
                        colour_names[colour], DRAUGHTS_MAX_PIECES);
    variant_place(variant, &reader->position, square, colour, king);
    return true;
}

static bool read_square(struct fen_reader *reader, size_t *square, struct error *err) {
    peek(reader);
    const char *start = reader->at;
    if (!notation_scan_square(reader->variant, &reader->at, square))
        return expected(reader, "a square", err);
    return *square != NOTATION_NO_SQUARE ||
           error_at(err, reader->place, "impossible FEN: %s has no square %.*s",
                    reader->variant->game.name, (int)(reader->at - start), start);
}

/* On wide boards k is also a file: "k3" is a man there and "Kk3" a king, and "K3" is a king on
 * square 3 where squares are numbered. */
static bool take_king(struct fen_reader *reader) {
    const struct draughts_rules *rules = &reader->variant->rules;
    if (peek(reader) != 'K')
        return false;
    bool file = rules->width > 'k' - 'a' && isdigit((unsigned char)reader->at[1]) &&
                (*reader->at == 'k' || rules->notation == NOTATION_ALGEBRAIC);
    return !file && take(reader, 'K');
}

/* A square or a range of numbers, perhaps of kings. */
static bool read_item(struct fen_reader *reader, enum colour colour, struct error *err) {
    bool king = take_king(reader), numeric = isdigit(peek(reader));
    const char *first = reader->at;
    size_t square;
    if (!read_square(reader, &square, err))
        return false;
    if (!numeric || !take(reader, '-'))
        return place_piece(reader, square, colour, king, err);
    if (king)
        take(reader, 'K');
    if (!isdigit(peek(reader)))
        return expected(reader, "the end of the range", err);
    long from = strtol(first, NULL, 10), to = strtol(reader->at, NULL, 10);
    if (!read_square(reader, &square, err))
        return false;
    if (to < from)
        return error_at(err, reader->place, "bad FEN: the range %ld-%ld runs backwards", from, to);
    for (long n = from; n <= to; n++)
        if (!place_piece(reader, notation_numbered_square(reader->variant, n), colour, king, err))
            return false;
    return true;
}

static bool ends_field(int c) {
    return c == ':' || c == '.' || c == '\0';
}

/* Lidraughts adds the fields H and F, move counts, which are passed over. */
static bool read_field(struct fen_reader *reader, struct error *err) {
    if (take(reader, 'H') || take(reader, 'F')) {
        reader->at += strspn(reader->at, "0123456789");
        return true;
    }
    if (ends_field(peek(reader)))
        return true;
    enum colour colour = take(reader, 'W') ? WHITE : BLACK;
    if (colour == BLACK && !take(reader, 'B'))
        return expected(reader, "W or B", err);
    while (!ends_field(peek(reader))) {
        if (!read_item(reader, colour, err))
            return false;
        if (!take(reader, ',') && !ends_field(peek(reader)))
            return expected(reader, "a comma", err);
    }
    return true;
}

bool notation_read_fen(const struct game *game, const char *text, struct place place,
                       struct position *position, struct error *err) {
    const struct variant *variant = variant_of(game);
    struct fen_reader reader = {.variant = variant, .at = text, .place = place};
    if (take(&reader, 'W'))
        reader.position.side = variant->first != WHITE;
    else if (take(&reader, 'B'))
        reader.position.side = variant->first != BLACK;
    else if (!take(&reader, '?'))
        return expected(&reader, "the side to move, W or B,", err);
    if (peek(&reader) != ':')
        return expected(&reader, "a colon", err);
    while (take(&reader, ':'))
        if (!read_field(&reader, err))
            return false;
    take(&reader, '.');
    if (peek(&reader) != '\0')
        return expected(&reader, "the end", err);
    if (reader.pieces[WHITE] + reader.pieces[BLACK] == 0)
        return error_at(err, place, "impossible FEN: the board is empty");
    variant->kernel->set_up(game, &reader.position);
    *position = reader.position;
    return true;
}
