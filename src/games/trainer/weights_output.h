/* The file that a training writes after each round. The training's folder lists the hashes of all
 * that it has written, so that on resuming it knows its own file from another, and does not put
 * the weights of an earlier round over those of a later one. */
#pragma once

#include "base/names.h"
#include "base/text.h"

struct weights_output {
    struct arena arena;
    const char *path, *list_path;
    const char *target;   /* `path`, or the file that it is a link to */
    struct names written; /* hashes, oldest first */
    size_t held;          /* which of them the file has, or NAMES_ABSENT */
    bool may_replace;     /* by force, or since this run has come to the file's weights again */
};

/* Without `force`, fails if the file exists and is not on the folder's list. Changes nothing. Close
 * it whether or not this succeeds. */
bool weights_output_open(struct weights_output *output, const char *path, const char *folder,
                         bool force, struct error *err);
void weights_output_close(struct weights_output *output);

/* For a training that starts anew. */
void weights_output_forget(struct weights_output *output);

bool weights_output_write(struct weights_output *output, const struct text *weights, bool last,
                          struct error *err);
