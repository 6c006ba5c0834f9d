#include "cli/command.h"

extern const struct command run_command, show_command, export_command, report_command;
extern const struct command merge_command, verify_command, replay_command;
extern const struct command perft_command, pdn_command, hub_command, list_command;

const struct command *const commands[] = {
    &run_command,   &show_command,   &export_command, &report_command,
    &merge_command, &verify_command, &replay_command, &perft_command,
    &pdn_command,   &hub_command,    &list_command,   NULL,
};
