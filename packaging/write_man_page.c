/* Prints the man page: the file named by the argument, with its line @COMMANDS@ replaced by what
 * the commands' --help says. */
#include "cli/command.h"

#include <stdio.h>
#include <string.h>

/* Text on one line, which its callers start with something that is no request. */
static void put_text(const char *text) {
    for (; *text; text++)
        if (*text == '-' || *text == '\\')
            fputs(*text == '-' ? "\\-" : "\\e", stdout);
        else
            putchar(*text == '\n' ? ' ' : *text);
}

static void put_option(const struct command_option *option) {
    fputs(".TP\n\\fB", stdout);
    if (option->letter)
        printf("\\-%c\\fR, \\fB", option->letter);
    put_text("--");
    put_text(option->name);
    fputs("\\fR \\fI", stdout);
    put_text(option->value ? option->value : "");
    fputs("\\fR\n\\&", stdout);
    put_text(option->help);
    puts(".");
}

static void put_command(const struct command *command) {
    printf(".SS %s ", command->name);
    put_text(command->operands);
    fputs("\n\\&", stdout);
    put_text(command->summary);
    fputs(".\n\\&", stdout);
    put_text(command->details ? command->details : "");
    putchar('\n');
    for (const struct command_option *option = command->options; option && option->name; option++)
        put_option(option);
}

int main(int argc, char **argv) {
    FILE *source = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!source)
        return 2;
    for (char line[256]; fgets(line, sizeof line, source);)
        if (strcmp(line, "@COMMANDS@\n") != 0)
            fputs(line, stdout);
        else
            for (const struct command *const *command = commands; *command; command++)
                put_command(*command);
    return fclose(source) != 0 || fflush(stdout) != 0;
}
