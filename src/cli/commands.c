#include "cli/command.h"

extern const struct command perft_command, pdn_command;

const struct command *const commands[] = {
    &perft_command,
    &pdn_command,
    NULL,
};
