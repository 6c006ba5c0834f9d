/* Parses a command's part of the command line. */
#pragma once

#include "cli/command.h"

/* argv[0] is the command's name. Free `args` whether or not this succeeds. */
bool args_parse(struct args *args, const struct command *command, int argc, char **argv,
                struct error *err);
void args_free(struct args *args);

void args_print_help(const struct command *command);
