/* Programs that run beside a test: `boardlab play`, and headless Chromium driven over its DevTools
 * pipe. Both end with the test program, however that ends. */
#pragma once

#include "support/harness.h"

#include <stdio.h>
#include <sys/types.h>

struct site {
    pid_t pid;
    const char *url; /* ends with a slash */
};

/* `arguments` are for a shell. Skips the test in a build that cannot serve. */
struct site site_start(const char *arguments);

/* Sends SIGTERM and returns the exit status. */
int site_stop(struct site site);

struct browser {
    pid_t pid;
    FILE *commands, *answers;
    const char *session;
    int last_id;
};

/* Skips the test if Chromium is not installed. */
void browser_start(struct browser *browser);
void browser_stop(struct browser *browser);

/* Sends a DevTools command to the page, and returns the answer's JSON. */
const char *browser_send(struct browser *browser, const char *method, const char *parameters);

void browser_open(struct browser *browser, const char *url);

/* The value of a JavaScript expression as a string, which may hold no quote or backslash. */
const char *browser_value(struct browser *browser, const char *expression);

/* Fails unless the expression becomes true within half a minute. */
void browser_await(struct browser *browser, const char *condition);

/* Real input events, on the element that a CSS selector finds or on the one with the focus. */
void browser_click(struct browser *browser, const char *selector);
void browser_tap(struct browser *browser, const char *selector);
void browser_press(struct browser *browser, const char *key);
void browser_type(struct browser *browser, const char *selector, const char *text);
