/* A subcommand. Each has a file here and a line in commands.c. */
#pragma once

#include "base/text.h"

#include <stddef.h>
#include <stdint.h>

struct command_option {
    const char *name;  /* "output"; NULL ends a list */
    char letter;       /* 'o', or 0 */
    const char *value; /* "DIR", or NULL for a flag */
    const char *help;
};

/* A parsed command line. */
struct args {
    const struct command *command;
    const char **operands;
    size_t operand_count;
    struct given_option {
        const char *name, *value;
    } * options; /* in the order given */
    size_t option_count;
    struct text line; /* all of it, as a shell would take it */
};

struct command {
    const char *name;
    const char *operands; /* "RESULT TABLE" */
    size_t min_operands, max_operands;
    const char *summary; /* one line */
    const char *details; /* optional paragraph for --help */
    const struct command_option *options;
    bool (*run)(const struct args *args, struct error *err);
};

/* Ends with NULL. */
extern const struct command *const commands[];

bool args_flag(const struct args *args, const char *name);

/* The last value given, or NULL. */
const char *args_value(const struct args *args, const char *name);

/* Every value given, in order. The caller frees the array. */
const char **args_values(const struct args *args, const char *name, size_t *count);

/* Reads an option's value; leaves `value` as it is if the option was not given. */
bool args_int(const struct args *args, const char *name, int64_t min, int64_t max, int64_t *value,
              struct error *err);

/* The same for one of `choices`, which ends with NULL; `value` gets the index. */
bool args_choice(const struct args *args, const char *name, const char *const *choices, int *value,
                 struct error *err);
