/* `boardlab hub` and `boardlab ugi`. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "games/protocols/server.h"

#include <string.h>
#include <unistd.h>

/* The --set options that name weights, or else all the others. */
static bool apply_settings(const struct args *args, const struct service *service, bool weights,
                           struct served *served, struct error *err) {
    for (size_t i = 0; i < args->option_count; i++) {
        if (strcmp(args->options[i].name, "set") != 0)
            continue;
        const char *text = args->options[i].value, *equals = strchr(text, '=');
        if (!equals)
            return error_set(err, ERROR_INPUT, "--set takes KEY=VALUE, not \"%.80s\"", text);
        const char *key = arena_copy(inputs_arena(served->inputs), text, (size_t)(equals - text));
        if (text_same_keyword(key, "weights") == weights &&
            !service->set(served, key, equals + 1, err))
            return false;
    }
    return true;
}

static bool apply_options(const struct args *args, const struct service *service,
                          struct served *served, struct error *err) {
    const char *type = args_value(args, "engine");
    served->game_is_fixed = args_flag(args, "game");
    if (type && !served_set(served, "engine", type, err))
        return false;
    /* `eval: learned` may need its weights to be there already. */
    return apply_settings(args, service, true, served, err) &&
           apply_settings(args, service, false, served, err);
}

static bool serve(const struct args *args, const struct service *service, struct error *err) {
    const char *name = args_value(args, "game");
    struct inputs *inputs = inputs_new("", terminal.context);
    const struct game *game = service->open_game(inputs, name ? name : "international", err);
    struct served served;
    bool ok = game && served_init(&served, inputs, game, err) &&
              apply_options(args, service, &served, err) &&
              service_run(service, &served, STDIN_FILENO, STDOUT_FILENO, err);
    inputs_free(inputs);
    return ok;
}

static bool serve_hub(const struct args *args, struct error *err) {
    return serve(args, &hub_service, err);
}

static bool serve_ugi(const struct args *args, struct error *err) {
    return serve(args, &ugi_service, err);
}

#define OPTION_ENGINE                                                                              \
    { "engine", 0, "TYPE", "The engine to serve (default: pvs)" }
#define OPTION_SETTING                                                                             \
    { "set", 0, "KEY=VALUE", "One of the engine's settings, or `seed`; may be repeated" }
#define EVALUATION "Unless told otherwise, strong has eval=best and the others eval=positional."

const struct command hub_command = {
    .name = "hub",
    .operands = "",
    .summary = "Serve an engine over the Hub protocol",
    .details = "Speaks on standard input and output, to a draughts GUI or to another boardlab's "
               "tournament. " EVALUATION,
    .options =
        (const struct command_option[]){
            OPTION_ENGINE,
            {"game", 0, "GAME", "The game, until a GUI sets `variant` (default: international)"},
            OPTION_SETTING,
            {0},
        },
    .run = serve_hub,
};

const struct command ugi_command = {
    .name = "ugi",
    .operands = "",
    .summary = "Serve an engine over UGI, in any game",
    .details = "Speaks on standard input and output, and answers queries about the rules "
               "too.\n" EVALUATION,
    .options =
        (const struct command_option[]){
            OPTION_ENGINE,
            {"game", 0, "GAME",
             "A game or a rule file (default: what the GUI sets, or international)"},
            OPTION_SETTING,
            {0},
        },
    .run = serve_ugi,
};
