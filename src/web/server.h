/* The HTTP side of `boardlab play`, and the one place that knows libmicrohttpd. It listens on
 * 127.0.0.1 alone, and answers only requests that come from its own page. */
#pragma once

#include "web/api.h"

enum { SERVER_MAX_BODY = 256 << 10 };

/* Serves on threads of its own. Port 0 takes any that is free. Fails in a build without the
 * library. `api` must outlive the server. */
struct server *server_start(const struct api *api, int port, struct error *err);

int server_port(const struct server *server);
void server_stop(struct server *server);
