#include "web/api.h"

#include "base/mem.h"
#include "base/number.h"
#include "games/pdn_write.h"
#include "match/referee.h"
#include "report/format.h"
#include "web/board_json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_MOVES = 2000, MOST_ROUTES = 64 }; /* in a position, and of one move */

static const struct place nowhere = {0};

/* A request's game, played up to its last move. */
struct table_top {
    const struct lobby_game *offer;
    struct history history;
    struct text played; /* the moves as JSON strings, in their usual form */
    struct text last;   /* the last move as JSON */
};

static void clear(struct table_top *top) {
    history_free(&top->history);
    text_free(&top->played);
    text_free(&top->last);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static bool is_playable(const struct history *history, struct error *err) {
    return history->result != GAME_ONGOING || history->legal.count <= MOST_MOVES ||
           error_set(err, ERROR_INPUT, "the position has more than %d moves", MOST_MOVES);
}

static bool play_move(struct table_top *top, const char *text, bool is_last, struct error *err) {
    struct history *history = &top->history;
    const struct game *game = history->game;
    size_t index;
    if (history->result != GAME_ONGOING)
        return error_set(err, ERROR_INPUT, "illegal move %.60s: the game is over", text);
    if (!game->board->ops.read_move(game, &history->position, &history->legal, text, nowhere,
                                    &index, err))
        return false;
    const struct move *move = &history->legal.moves[index];
    text_add(&top->played, top->played.size ? ",\"" : "\"");
    game->board->ops.write_move(game, &history->position, move, &top->played);
    text_add_char(&top->played, '"');
    if (is_last)
        board_json_move(&top->last, game, &history->position, move, 1);
    history_play(history, index);
    return is_playable(history, err);
}

static bool lay(const struct api *api, const struct api_request *request, struct table_top *top,
                struct error *err) {
    top->offer = lobby_find_game(api->lobby, or_empty(request->game));
    if (!top->offer)
        return error_set(err, ERROR_INPUT, "unknown game \"%.60s\"", or_empty(request->game));
    const struct game *game = top->offer->game;
    struct position start = game->start;
    if (*or_empty(request->fen) &&
        !game->board->ops.read_position(game, request->fen, nowhere, &start, err))
        return false;
    history_start(&top->history, game, &start);
    struct text word = {0};
    bool ok = is_playable(&top->history, err);
    const char *at = or_empty(request->moves);
    for (at += strspn(at, " "); ok && *at;) {
        text_truncate(&word, 0);
        text_add_bytes(&word, at, strcspn(at, " "));
        at += word.size + strspn(at + word.size, " ");
        ok = play_move(top, word.bytes, *at == '\0', err);
    }
    text_free(&word);
    return ok;
}

static enum game_result first_sides_result(const struct history *history) {
    return history->result == GAME_ONGOING
               ? GAME_ONGOING
               : referee_for_side_0(history->result, history->position.side);
}

static bool call_lobby(const struct api *api, const struct api_request *request, struct text *out,
                       struct error *err) {
    (void)request;
    (void)err;
    const struct lobby *lobby = api->lobby;
    text_printf(out, "{\"max_seconds\":%" PRId64 ",\"games\":[", lobby->max_seconds);
    for (size_t i = 0; i < lobby->game_count; i++) {
        text_add(out, i ? ",{\"name\":" : "{\"name\":");
        format_json_text(out, lobby->games[i].game->name);
        text_add(out, ",\"engines\":[");
        for (size_t seat = 0, listed = 0; seat < lobby->engine_count; seat++) {
            if (lobby->games[i].players[seat]) {
                text_add(out, listed++ ? "," : "");
                format_json_text(out, lobby->engine_names[seat]);
            }
        }
        text_add(out, "]}");
    }
    text_add(out, "]}");
    return true;
}

static void add_state(struct text *out, const struct table_top *top) {
    const struct history *history = &top->history;
    const struct game *game = history->game;
    text_add(out, "{\"board\":");
    board_json_board(out, game);
    text_add(out, ",\"pieces\":");
    board_json_pieces(out, game, &history->position);
    text_add(out, ",\"fen\":\"");
    game->board->ops.write_position(game, &history->position, out);
    text_printf(out, "\",\"side\":%d,\"start_side\":%d,\"moves\":[%s],\"last\":%s,\"legal\":[",
                history->position.side, history->start.side, text_string(&top->played),
                top->last.size ? top->last.bytes : "null");
    if (history->result != GAME_ONGOING) {
        text_printf(out, "],\"result\":%d,\"reason\":\"%s\"}", first_sides_result(history),
                    game_reason_names[history_reason(history)]);
        return;
    }
    for (size_t i = 0; i < history->legal.count; i++) {
        text_add(out, i ? "," : "");
        board_json_move(out, game, &history->position, &history->legal.moves[i], MOST_ROUTES);
    }
    text_add(out, "],\"result\":null}");
}

static bool call_state(const struct api *api, const struct api_request *request, struct text *out,
                       struct error *err) {
    struct table_top top = {0};
    bool ok = lay(api, request, &top, err);
    if (ok)
        add_state(out, &top);
    clear(&top);
    return ok;
}

static bool call_pdn(const struct api *api, const struct api_request *request, struct text *out,
                     struct error *err) {
    struct table_top top = {0};
    struct text pdn = {0};
    const struct history *history = &top.history;
    bool ok = lay(api, request, &top, err);
    if (ok) {
        bool over = history->result != GAME_ONGOING;
        struct pdn_export record = {.event = "boardlab play",
                                    .players = {request->first, request->second},
                                    .termination =
                                        over ? game_reason_names[history_reason(history)] : NULL,
                                    .result = first_sides_result(history),
                                    .start = &history->start,
                                    .moves = history->moves,
                                    .move_count = history->move_count};
        ok = pdn_write(&pdn, history->game, &record, err);
    }
    text_add(out, "{\"pdn\":");
    format_json_text(out, text_string(&pdn));
    text_add_char(out, '}');
    text_free(&pdn);
    clear(&top);
    return ok;
}

/* The player's own limits hold too, but for a clock. */
static bool read_limits(const struct api *api, const struct api_request *request,
                        const struct player *player, struct limits *limits, struct error *err) {
    double seconds = 1;
    int64_t depth = 0;
    if (*or_empty(request->seconds) &&
        !(number_parse_real(request->seconds, &seconds) && seconds >= 0.001 &&
          seconds <= (double)api->lobby->max_seconds))
        return error_set(err, ERROR_INPUT, "seconds must be from 0.001 to %" PRId64,
                         api->lobby->max_seconds);
    if (*or_empty(request->depth) &&
        !(number_parse_int(request->depth, &depth) && depth >= 1 && depth <= ENGINE_MAX_DEPTH))
        return error_set(err, ERROR_INPUT, "depth must be from 1 to %d", ENGINE_MAX_DEPTH);
    *limits = player->limits;
    limits->clock = (struct time_control){0};
    limits->move_time = limits->move_time > 0 ? fmin(limits->move_time, seconds) : seconds;
    if (depth && player->type->takes & TAKES_DEPTH && (!limits->depth || depth < limits->depth))
        limits->depth = depth;
    return true;
}

static bool search(const struct api *api, const struct api_request *request,
                   const struct table_top *top, struct text *out, struct error *err) {
    const char *name = or_empty(request->engine);
    size_t seat = lobby_find_engine(api->lobby, name);
    if (seat == api->lobby->engine_count || !top->offer->players[seat])
        return error_set(err, ERROR_INPUT, "no engine \"%.60s\" plays this game", name);
    if (top->history.result != GAME_ONGOING)
        return error_set(err, ERROR_INPUT, "the game is over");
    int64_t seed = 1;
    if (request->seed && !number_parse_int(request->seed, &seed))
        return error_set(err, ERROR_INPUT, "seed must be a whole number");
    struct limits limits;
    const struct search_request wanted = {.player = top->offer->players[seat],
                                          .history = &top->history,
                                          .limits = &limits,
                                          .seed = (uint64_t)seed};
    return read_limits(api, request, wanted.player, &limits, err) &&
           thinker_ask(api->thinker, seat, &wanted, out, err);
}

static bool call_search(const struct api *api, const struct api_request *request, struct text *out,
                        struct error *err) {
    struct table_top top = {0};
    bool ok = lay(api, request, &top, err) && search(api, request, &top, out, err);
    clear(&top);
    return ok;
}

static bool call_hurry(const struct api *api, const struct api_request *request, struct text *out,
                       struct error *err) {
    (void)request;
    (void)err;
    thinker_hurry(api->thinker);
    text_add(out, "{}");
    return true;
}

static bool call_progress(const struct api *api, const struct api_request *request,
                          struct text *out, struct error *err) {
    (void)request;
    (void)err;
    thinker_progress(api->thinker, out);
    return true;
}

api_call *api_find(const char *name) {
    static const struct {
        const char *name;
        api_call *call;
    } calls[] = {{"lobby", call_lobby},       {"state", call_state}, {"search", call_search},
                 {"progress", call_progress}, {"hurry", call_hurry}, {"pdn", call_pdn}};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (strcmp(name, calls[i].name) == 0)
            return calls[i].call;
    return NULL;
}

const char **api_field(struct api_request *request, const char *name) {
    const struct {
        const char *name, **field;
    } fields[] = {
        {"game", &request->game},     {"fen", &request->fen},         {"moves", &request->moves},
        {"engine", &request->engine}, {"seconds", &request->seconds}, {"depth", &request->depth},
        {"seed", &request->seed},     {"first", &request->first},     {"second", &request->second}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (strcmp(name, fields[i].name) == 0)
            return fields[i].field;
    return NULL;
}
