#include "web/browser.h"

#include "base/clock.h"
#include "report/format.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Runs a shell command that reads descriptor 3 and writes descriptor 4. */
static pid_t start(const char *command, FILE **to, FILE **from) {
    int in[2], out[2];
    require(pipe2(in, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0);
    pid_t pid = fork();
    require(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        int reader = fcntl(in[0], F_DUPFD_CLOEXEC, 5), writer = fcntl(out[1], F_DUPFD_CLOEXEC, 5);
        if (dup2(reader, 3) == 3 && dup2(writer, 4) == 4)
            execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    close(in[0]);
    close(out[1]);
    *to = fdopen(in[1], "w");
    *from = fdopen(out[0], "r");
    require(*to && *from);
    return pid;
}

struct site site_start(const char *arguments) {
#ifndef BOARDLAB_PLAY
    skip();
#endif
    FILE *to, *from;
    pid_t pid = start(
        harness_printf("exec '" BUILD_DIR "/boardlab' play --port 0 %s >&4 2>site.log", arguments),
        &to, &from);
    char line[64] = "";
    if (!fgets(line, sizeof line, from))
        fail_msg("%s", harness_read("site.log"));
    fclose(to);
    fclose(from);
    return (struct site){pid, harness_printf("%.*s", (int)strcspn(line, "\n"), line)};
}

int site_stop(struct site site) {
    int status;
    require(kill(site.pid, SIGTERM) == 0 && waitpid(site.pid, &status, 0) == site.pid);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static const char *quoted(const char *text) {
    struct text json = {0};
    format_json_text(&json, text);
    const char *kept = harness_printf("%s", json.bytes);
    text_free(&json);
    return kept;
}

static const char *member(const char *json, const char *name) {
    const char *key = harness_printf("\"%s\":\"", name), *at = strstr(json, key);
    if (!at)
        harness_fail(__FILE__, __LINE__, json);
    at += strlen(key);
    return harness_printf("%.*s", (int)strcspn(at, "\""), at);
}

const char *browser_send(struct browser *browser, const char *method, const char *parameters) {
    const char *head = harness_printf("{\"id\":%d,", ++browser->last_id);
    const char *session =
        browser->session ? harness_printf("\"sessionId\":\"%s\",", browser->session) : "";
    fprintf(browser->commands, "%s%s\"method\":\"%s\",\"params\":%s}%c", head, session, method,
            parameters, '\0');
    fflush(browser->commands);
    char *message = NULL;
    size_t size = 0;
    do
        require(getdelim(&message, &size, '\0', browser->answers) > 0);
    while (strncmp(message, head, strlen(head)) != 0);
    const char *answer = harness_printf("%s", message);
    free(message);
    return answer;
}

void browser_start(struct browser *browser) {
    if (harness_shell("command -v chromium").status != 0)
        skip();
    *browser = (struct browser){0};
    browser->pid =
        start("HOME=$PWD exec chromium $([ \"$(id -u)\" != 0 ] || echo --no-sandbox) "
              "--headless --disable-gpu --disable-quic --no-first-run --disable-sync "
              "--disable-background-networking --disable-component-update "
              "--no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "
              "--window-size=1200,900 --user-data-dir=profile --remote-debugging-pipe "
              ">browser.log 2>&1",
              &browser->commands, &browser->answers);
    const char *target = member(
        browser_send(browser, "Target.createTarget", "{\"url\":\"about:blank\"}"), "targetId");
    browser->session =
        member(browser_send(browser, "Target.attachToTarget",
                            harness_printf("{\"targetId\":\"%s\",\"flatten\":true}", target)),
               "sessionId");
}

void browser_stop(struct browser *browser) {
    browser->session = NULL;
    browser_send(browser, "Browser.close", "{}");
    waitpid(browser->pid, NULL, 0);
    fclose(browser->commands);
    fclose(browser->answers);
}

const char *browser_value(struct browser *browser, const char *expression) {
    const char *script =
        harness_printf("try { String(%s) } catch (error) { String(error) }", expression);
    const char *answer = browser_send(browser, "Runtime.evaluate",
                                      harness_printf("{\"expression\":%s}", quoted(script)));
    return strstr(answer, "\"value\":\"") ? member(answer, "value") : answer;
}

void browser_await(struct browser *browser, const char *condition) {
    double deadline = clock_wall() + 30;
    for (const char *value; strcmp(value = browser_value(browser, condition), "true") != 0;) {
        if (clock_wall() > deadline)
            harness_fail(__FILE__, __LINE__, harness_printf("%s is %s", condition, value));
        usleep(5000);
    }
}

void browser_open(struct browser *browser, const char *url) {
    const char *stages[] = {"about:blank", url};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        browser_send(browser, "Page.navigate", harness_printf("{\"url\":%s}", quoted(stages[i])));
        browser_await(
            browser,
            harness_printf(
                "document.readyState == 'complete' && (location.protocol == 'about:') == %zu",
                1 - i));
    }
}

/* The members "x" and "y" of the element's centre. */
static const char *centre_of(struct browser *browser, const char *selector) {
    char *rest;
    double x = strtod(
        browser_value(
            browser,
            harness_printf(
                "(e => (e.scrollIntoView({block: 'nearest'}), e = e.getBoundingClientRect(), "
                "[e.x + e.width / 2, e.y + e.height / 2]))(document.querySelector(%s))",
                quoted(selector))),
        &rest);
    if (*rest != ',')
        harness_fail(__FILE__, __LINE__, selector);
    return harness_printf("\"x\":%g,\"y\":%s", x, rest + 1);
}

void browser_click(struct browser *browser, const char *selector) {
    const char *centre = centre_of(browser, selector);
    for (int up = 0; up < 2; up++)
        browser_send(
            browser, "Input.dispatchMouseEvent",
            harness_printf("{\"type\":\"mouse%s\",\"button\":\"left\",\"clickCount\":1,%s}",
                           up ? "Released" : "Pressed", centre));
}

void browser_tap(struct browser *browser, const char *selector) {
    browser_send(browser, "Input.dispatchTouchEvent",
                 harness_printf("{\"type\":\"touchStart\",\"touchPoints\":[{%s}]}",
                                centre_of(browser, selector)));
    browser_send(browser, "Input.dispatchTouchEvent", "{\"type\":\"touchEnd\",\"touchPoints\":[]}");
}

void browser_press(struct browser *browser, const char *key) {
    for (int up = 0; up < 2; up++)
        browser_send(browser, "Input.dispatchKeyEvent",
                     harness_printf("{\"type\":\"key%s\",\"key\":\"%s\",\"text\":\"%s\"}",
                                    up ? "Up" : "Down", key,
                                    strcmp(key, "Enter") == 0 && !up ? "\\r" : ""));
}

void browser_type(struct browser *browser, const char *selector, const char *text) {
    browser_value(browser,
                  harness_printf("(e => (e.focus(), e.select()))(document.querySelector(%s))",
                                 quoted(selector)));
    browser_send(browser, "Input.insertText", harness_printf("{\"text\":%s}", quoted(text)));
}
