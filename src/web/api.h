/* What the page asks of the rules and the engines. The server keeps no game: each request names its
 * game, its start and all its moves, so a wrong request spoils nothing. See docs/play.md. */
#pragma once

#include "web/lobby.h"
#include "web/thinker.h"

/* The fields of a request; NULL if absent. */
struct api_request {
    const char *game, *fen, *moves;
    const char *engine, *seconds, *depth, *seed;
    const char *first, *second; /* the players' names */
};

struct api {
    const struct lobby *lobby;
    struct thinker *thinker;
};

/* Adds the answer, a JSON object. Any thread may call it. */
typedef bool api_call(const struct api *api, const struct api_request *request, struct text *out,
                      struct error *err);

/* NULL if there is no call of that name. */
api_call *api_find(const char *name);

/* Where the field of that name goes, or NULL. */
const char **api_field(struct api_request *request, const char *name);
