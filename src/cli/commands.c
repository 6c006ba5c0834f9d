#include "cli/command.h"

extern const struct command run_command;
extern const struct command tune_command;
extern const struct command show_command;
extern const struct command export_command;
extern const struct command report_command;
extern const struct command merge_command;
extern const struct command compare_command;
extern const struct command verify_command;
extern const struct command replay_command;
extern const struct command perft_command;
extern const struct command pdn_command;
extern const struct command book_command;
extern const struct command hub_command;
extern const struct command ugi_command;
extern const struct command check_engine_command;
extern const struct command play_command;
extern const struct command train_command;
extern const struct command new_command;
extern const struct command list_command;
extern const struct command calibrate_command;
extern const struct command generate_command;
extern const struct command count_command;

const struct command *const commands[] = {
    &run_command,
    &show_command,
    &export_command,
    &report_command,
    &merge_command,
    &compare_command,
    &verify_command,
    &replay_command,
    &tune_command,
    &calibrate_command,
    &generate_command,
    &count_command,
    &perft_command,
    &pdn_command,
    &book_command,
    &hub_command,
    &ugi_command,
    &check_engine_command,
    &play_command,
    &train_command,
    &new_command,
    &list_command,
    NULL,
};
