#include "base/file.h"
#include "base/mem.h"
#include "base/names.h"
#include "base/shipped.h"
#include "cli/command.h"
#include "cli/experiments/new_engine.h"
#include "games/rules/catalog.h"
#include "games/trainer/training.h"

#include <stdio.h>
#include <string.h>

static const struct shipped_file *find_model(const char *name, struct arena *arena,
                                             struct error *err) {
    static const char *const shelves[] = {"configs/templates", "experiments", "configs/tilesets",
                                          CATALOG_SHELF, TRAINING_SHELF};
    struct names known = {0};
    const struct shipped_file *found = NULL;
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
        for (const struct shipped_file *file = shipped_files; file->path && !found; file++)
            if (strcmp(path_folder(arena, file->path), shelves[i]) == 0) {
                const char *stem = path_stem(arena, file->path);
                names_add(&known, stem);
                found = text_same_keyword(stem, name) ? file : NULL;
            }
    if (!found) {
        error_set(err, ERROR_INPUT, "\"%.80s\" is no kind of study, and nothing that ships", name);
        error_suggest(err, name, known.items, known.count);
    }
    names_free(&known);
    return found;
}

static bool write_new(const struct args *args, struct error *err) {
    if (text_same_keyword(args->operands[0], "engine"))
        return new_engine_write(args, err);
    if (args_flag(args, "language") || args_flag(args, "game"))
        return error_set(err, ERROR_INPUT, "--language and --game are for `boardlab new engine`");
    const char *path = args_value(args, "output");
    struct arena arena = {0};
    const struct shipped_file *model = find_model(args->operands[0], &arena, err);
    arena_free(&arena);
    if (!model)
        return false;
    if (!path) {
        fputs(model->bytes, stdout);
        return true;
    }
    return file_exists(path) ? error_set(err, ERROR_INPUT, "%s exists, and is left as it is", path)
                             : file_write(path, model->bytes, model->size, err);
}

const struct command new_command = {
    .name = "new",
    .operands = "wfc|tournament|search|tune|tileset|engine|NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write a commented experiment, tileset or engine to start from",
    .details =
        "NAME is a shipped experiment, tileset or game, of which you get a copy.\n"
        "`engine` writes a UGI engine and an experiment for it, in this folder or in that of -o.",
    .options =
        (const struct command_option[]){
            {"output", 'o', "PATH", "Write this new file, not to standard output"},
            {"language", 0, "L", "The engine's language: python or c (default: python)"},
            {"game", 0, "GAME", "The game or rule file that it plays (default: russian)"},
            {0},
        },
    .run = write_new,
};
