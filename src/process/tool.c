#include "process/tool.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 50 };

/* Returns 0 or an errno. */
static int start(const struct tool_run *run, const int streams[3], pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, run->folder);
    for (int i = STDIN_FILENO; i <= STDERR_FILENO; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    int failure =
        posix_spawnp(child, run->argv[0], &actions, NULL, (char *const *)run->argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Returns false if the work was cancelled before the end. */
static bool read_to_end(int fd, struct text *out, const struct context *context) {
    char bytes[1 << 14];
    while (!context_cancelled(context)) {
        if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0)
            continue;
        ssize_t got = read(fd, bytes, sizeof bytes);
        if (got <= 0)
            return true;
        text_add_bytes(out, bytes, (size_t)got);
    }
    return false;
}

/* Input and output are files in memory, so that with one pipe neither side can block the other. */
bool tool_run(struct tool_run *run, const struct context *context, struct error *err) {
    int input = memfd_create("input", MFD_CLOEXEC), output = memfd_create("output", MFD_CLOEXEC);
    int messages[2] = {-1, -1}, status = 0;
    pid_t child = 0;
    bool ready = input >= 0 && output >= 0 && pipe2(messages, O_CLOEXEC) == 0 &&
                 file_write_all(input, run->input, strlen(run->input)) &&
                 lseek(input, 0, SEEK_SET) == 0;
    int failure = ready ? start(run, (int[]){input, output, messages[1]}, &child) : errno;
    close(messages[1]);
    if (ready && !failure) {
        if (!read_to_end(messages[0], &run->messages, context))
            kill(child, SIGKILL);
        pid_t ended;
        while ((ended = waitpid(child, &status, 0)) < 0 && errno == EINTR)
            continue;
        run->succeeded = lseek(output, 0, SEEK_SET) == 0 &&
                         read_to_end(output, &run->output, context) && ended == child &&
                         status == 0;
    }
    close(messages[0]);
    close(output);
    close(input);
    run->missing = failure == ENOENT;
    errno = failure;
    return failure && !run->missing ? error_errno(err, ERROR_SYSTEM, "cannot run %s", run->argv[0])
                                    : context_check(context, err);
}

void tool_run_free(struct tool_run *run) {
    text_free(&run->output);
    text_free(&run->messages);
}
