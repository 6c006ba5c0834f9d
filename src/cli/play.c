#include "cli/command.h"

#include "base/mem.h"
#include "base/stop.h"
#include "web/server.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fill_lobby(const struct args *args, struct inputs *inputs, struct lobby *lobby,
                       struct error *err) {
    lobby->max_seconds = 60;
    if (!args_int(args, "max-seconds", 1, 3600, &lobby->max_seconds, err))
        return false;
    for (size_t i = 0; i < args->operand_count; i++)
        if (!lobby_add_game(lobby, inputs, args->operands[i], err))
            return false;
    if ((args->operand_count == 0 && !lobby_add_game(lobby, inputs, "international", err)) ||
        !lobby_add_shipped_games(lobby, inputs, err))
        return false;
    for (size_t i = 0; i < args->option_count; i++)
        if (strcmp(args->options[i].name, "engine") == 0 &&
            !lobby_add_engine(lobby, inputs, args->options[i].value, err))
            return false;
    if (lobby->engine_count == 0 &&
        !lobby_add_engine(lobby, inputs, "{type: pvs, eval: positional}", err))
        return false;
    return lobby_add_own_engines(lobby, inputs, err);
}

static bool serve(const struct lobby *lobby, int port, struct error *err) {
    struct api api = {lobby, thinker_new(lobby->engine_count)};
    stop_on_signals();
    struct server *server = server_start(&api, port, err);
    if (server) {
        printf("http://127.0.0.1:%d/\n", server_port(server));
        fflush(stdout);
        fputs("Open that address in a browser. Ctrl-C stops the server.\n", stderr);
        thinker_run(api.thinker);
        stop_check(err);
    }
    server_stop(server);
    thinker_free(api.thinker);
    return false;
}

static bool run_play(const struct args *args, struct error *err) {
    int64_t port = 8150;
    struct inputs *inputs = inputs_new("");
    struct lobby *lobby = mem_alloc(1, sizeof *lobby);
    bool ok = args_int(args, "port", 0, UINT16_MAX, &port, err) &&
              fill_lobby(args, inputs, lobby, err) && serve(lobby, (int)port, err);
    free(lobby);
    inputs_free(inputs);
    return ok;
}

const struct command play_command = {
    .name = "play",
    .operands = "[GAME...]",
    .max_operands = SIZE_MAX,
    .summary = "Play against an engine, or watch two, in a browser",
    .details = "Serves a page on 127.0.0.1 and prints its address. The page offers each GAME, a "
               "shipped name or a rule file, and then all games that ship.",
    .options =
        (const struct command_option[]){
            {"engine", 0, "YAML", "Offer this engine too, as in an experiment; may be repeated"},
            {"port", 0, "N", "The port, or 0 for any that is free (default: 8150)"},
            {"max-seconds", 0, "N", "The longest search that the page may ask for (default: 60)"},
            {0},
        },
    .run = run_play,
};
