#include "web/viewer.h"

#include "base/shipped.h"
#include "report/format.h"
#include "web/board_json.h"

static void add_member(struct text *out, const char *before, const char *text) {
    text_add(out, before);
    format_json_text(out, text ? text : "");
}

bool viewer_add(struct viewer *viewer, const struct game *game, const struct pdn_export *record,
                struct error *err) {
    struct text *out = &viewer->games;
    add_member(out, out->size ? ",\n{\"event\":" : "{\"event\":", record->event);
    add_member(out, ",\"players\":[", record->players[0]);
    add_member(out, ",", record->players[1]);
    add_member(out, "],\"reason\":", record->termination);
    text_printf(out, ",\"result\":%d,\"side\":%d,\"board\":", record->result, record->start->side);
    board_json_board(out, game);
    text_add(out, ",\"frames\":[{\"pieces\":");
    struct position position = *record->start;
    board_json_pieces(out, game, &position);
    struct move_list legal = {0};
    size_t ply = 0;
    for (; ply < record->move_count; ply++) {
        game->ops.moves(game, &position, &legal);
        if (record->moves[ply] >= legal.count)
            break;
        text_add(out, "},{\"move\":");
        board_json_move(out, game, &position, &legal.moves[record->moves[ply]], 1);
        game->ops.play(game, &position, &legal.moves[record->moves[ply]], &position);
        text_add(out, ",\"pieces\":");
        board_json_pieces(out, game, &position);
    }
    text_add(out, "}]}");
    move_list_free(&legal);
    return ply == record->move_count ||
           error_set(err, ERROR_INPUT, "ply %zu of a stored game is not legal in %s", ply + 1,
                     game->name);
}

void viewer_show(const struct viewer *viewer, struct report *report) {
    if (viewer->games.size == 0)
        return;
    struct text markup = {0};
    text_printf(
        &markup, "<style>\n%s</style>\n%s<script>\n%sconst sampleGames = [%s];\n</script>\n",
        shipped_find("src/web/board.css")->bytes, shipped_find("src/web/viewer.html")->bytes,
        shipped_find("src/web/board.js")->bytes, viewer->games.bytes);
    report_widget(report, "Sample games", markup.bytes, "src/web/viewer.css", "src/web/viewer.js");
    text_free(&markup);
}

void viewer_free(struct viewer *viewer) {
    text_free(&viewer->games);
}
