#include "base/file.h"
#include "base/number.h"
#include "base/shipped.h"
#include "cli/command.h"
#include "config/yaml.h"
#include "experiment/load.h"
#include "experiment/questions.h"
#include "games/engines/engine.h"
#include "games/learned/weights_file.h"
#include "games/rules/catalog.h"
#include "games/trainer/training.h"
#include "studies/studies.h"
#include "table/format.h"
#include "tune/tuning.h"

#include <stdio.h>
#include <string.h>

static void add_item(struct table *table, const char *name, const char *about) {
    table_add_row(table);
    table_set_text(table, "name", name);
    table_set_text(table, "about", about);
}

/* A shipped file says what it is in its description, or else in its first line, a comment. */
static const char *about_file(struct arena *arena, const struct shipped_file *file) {
    struct error ignored;
    const struct node *description = node_get(
        yaml_read(arena, file->path, "", file->bytes, file->size, &ignored), "description");
    if (description)
        return description->text;
    const char *text = file->bytes + strspn(file->bytes, "# ");
    return arena_copy(arena, text, *file->bytes == '#' ? strcspn(text, "\n") : 0);
}

static void list_shelf(struct table *table, const char *shelf) {
    struct arena arena = {0};
    for (const struct shipped_file *file = shipped_files; file->path; file++)
        if (strcmp(path_folder(&arena, file->path), shelf) == 0)
            add_item(table, path_stem(&arena, file->path), about_file(&arena, file));
    arena_free(&arena);
}

/* Weights are named for their game, and so is the training that makes them. */
static void list_weights(struct table *table) {
    struct arena arena = {0};
    for (const struct shipped_file *file = shipped_files; file->path; file++) {
        const char *name = path_stem(&arena, file->path);
        if (strcmp(path_folder(&arena, file->path), WEIGHTS_SHELF) == 0)
            add_item(table, name,
                     arena_printf(&arena, "%s bytes, from `boardlab train train-%s`",
                                  number_grouped((double)file->size).text, name));
    }
    arena_free(&arena);
}

static void list_engines(struct table *table) {
    for (const struct engine_type *const *type = engine_types; *type; type++)
        add_item(table, (*type)->name, (*type)->summary);
}

/* As a list, each setting is led by its group; as Markdown, each group is a table of its own. */
static void list_group(struct table *table, const struct setting_group *group, bool markdown) {
    struct table *own = markdown ? table_new(group->name) : table;
    struct text text = {0};
    for (const struct setting *setting = group->settings; setting->name; setting++) {
        text_truncate(&text, 0);
        settings_describe(&text, setting);
        table_add_row(own);
        table_set_text(own, "Setting", setting->name);
        if (!markdown)
            table_set_text(own, "In", group->name);
        table_set_text(own, "Values", text.bytes);
        table_set_text(own, "Default",
                       setting->required   ? "required"
                       : setting->fallback ? setting->fallback
                                           : "");
        table_set_text(own, "Meaning", setting->help);
    }
    if (markdown) {
        text_truncate(&text, 0);
        format_table(&text, own, FORMAT_MD);
        printf("\n## %s\n\n%s", group->name, text.bytes);
        table_free(own);
    }
    text_free(&text);
}

static void list_groups(struct table *table, const struct setting_group *group, struct names *seen,
                        bool markdown) {
    for (; group->name; group++) {
        size_t before = seen->count;
        if (names_add(seen, group->name) == before)
            list_group(table, group, markdown);
    }
}

static void list_settings(struct table *table, bool markdown) {
    static const struct setting_group common[] = {{"experiment", experiment_settings},
                                                  {"range", range_settings},
                                                  {"design", design_settings},
                                                  {"figures", figure_settings},
                                                  {"tune", tune_settings},
                                                  {"tune: vary", vary_settings},
                                                  {"tune: target", target_settings},
                                                  {"tune: subject_to", bound_settings},
                                                  {0}};
    struct names seen = {0};
    list_groups(table, common, &seen, markdown);
    for (const struct study *const *study = studies; *study; study++)
        list_groups(table, (*study)->setting_groups, &seen, markdown);
    list_groups(table, (const struct setting_group[]){{"training", training_settings}, {0}}, &seen,
                markdown);
    list_groups(table, catalog_settings, &seen, markdown);
    names_free(&seen);
}

static bool list(const struct args *args, struct error *err) {
    enum {
        GAMES,
        TILESETS,
        SAMPLES,
        EXPERIMENTS,
        OPENINGS,
        TEMPLATES,
        TRAININGS,
        WEIGHTS,
        ENGINES,
        SETTINGS
    };
    static const char *const subjects[] = {"games",    "tilesets",  "samples",   "experiments",
                                           "openings", "templates", "trainings", "weights",
                                           "engines",  "settings",  NULL};
    static const char *const shelves[] = {CATALOG_SHELF, "configs/tilesets", "configs/samples",
                                          "experiments", "configs/openings", "configs/templates",
                                          TRAINING_SHELF};
    int subject;
    if (!node_choice(&(struct node){.kind = NODE_SCALAR, .text = args->operands[0]}, "list",
                     subjects, &subject, err))
        return false;
    bool markdown = args_flag(args, "markdown");
    struct table *table = table_new("list");
    if (subject == SETTINGS)
        list_settings(table, markdown);
    else if (subject == WEIGHTS)
        list_weights(table);
    else if (subject == ENGINES)
        list_engines(table);
    else
        list_shelf(table, shelves[subject]);

    struct text out = {0};
    if (!markdown)
        format_rows(&out, table, FORMAT_TEXT, false);
    else if (table->row_count)
        format_table(&out, table, FORMAT_MD);
    fputs(text_string(&out), stdout);
    text_free(&out);
    table_free(table);
    return true;
}

const struct command list_command = {
    .name = "list",
    .operands =
        "games|tilesets|samples|experiments|openings|templates|trainings|weights|engines|settings",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "List what ships, one a line, name first",
    .options = (const struct command_option[]){{"markdown", 0, NULL, "Print Markdown tables"}, {0}},
    .run = list,
};
