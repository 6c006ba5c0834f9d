#include "web/server.h"

#ifndef BOARDLAB_PLAY

struct server *server_start(const struct api *api, int port, struct error *err) {
    (void)api;
    (void)port;
    (void)error_set(
        err, ERROR_INPUT,
        "this boardlab was built without libmicrohttpd; install it (libmicrohttpd-dev on "
        "Debian) and build again");
    return NULL;
}

int server_port(const struct server *server) {
    (void)server;
    return 0;
}

void server_stop(struct server *server) {
    (void)server;
}

#else

#include "base/mem.h"
#include "base/shipped.h"
#include "report/format.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CONNECTIONS = 64, IDLE_SECONDS = 120 };

struct server {
    const struct api *api;
    struct MHD_Daemon *daemon;
};

/* A request's body as it arrives. */
struct upload {
    struct text body;
    bool too_large;
};

static const struct {
    const char *url, *path, *type;
} files[] = {
    {"/", "src/web/play.html", "text/html; charset=utf-8"},
    {"/play.css", "src/web/play.css", "text/css"},
    {"/board.css", "src/web/board.css", "text/css"},
    {"/play.js", "src/web/play.js", "text/javascript; charset=utf-8"},
    {"/board.js", "src/web/board.js", "text/javascript; charset=utf-8"},
};

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               const char *body) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(body), (void *)body, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'self'; img-src data:; frame-ancestors 'none'");
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status,
                              const char *message) {
    struct text json = {0};
    text_add(&json, "{\"error\":");
    format_json_text(&json, message);
    text_add_char(&json, '}');
    enum MHD_Result queued = respond(connection, status, "application/json", json.bytes);
    text_free(&json);
    return queued;
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Another name for this address is a site that has pointed its own here. Any port will do, so that
 * the page works through a forwarded one. */
static bool is_own_host(const char *host) {
    const char *names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (strncmp(host, names[i], length) != 0)
            continue;
        const char *rest = host + length;
        return *rest == '\0' || (*rest == ':' && rest[1 + strspn(rest + 1, "0123456789")] == '\0');
    }
    return false;
}

/* Browsers send an Origin with every POST; other programs need not. */
static bool is_own_page(struct MHD_Connection *connection) {
    const char *host = header(connection, "Host"), *origin = header(connection, "Origin");
    return is_own_host(host) && (!origin || (strncmp(origin, "http://", strlen("http://")) == 0 &&
                                             strcmp(origin + strlen("http://"), host) == 0));
}

/* Decodes the form in place. */
static bool read_form(struct text *body, struct api_request *request, struct error *err) {
    if (strlen(text_string(body)) != body->size)
        return error_set(err, ERROR_INPUT, "malformed request: it holds a NUL");
    for (size_t i = 0; i < body->size; i++)
        if (body->bytes[i] == '+')
            body->bytes[i] = ' ';
    for (char *rest = body->size ? body->bytes : NULL; rest;) {
        char *value = strsep(&rest, "&");
        const char *name = strsep(&value, "="), **field = api_field(request, name);
        if (!value || !field)
            return error_set(err, ERROR_INPUT,
                             "malformed request: \"%.40s\" is no known FIELD=VALUE", name);
        size_t length = MHD_http_unescape(value);
        if (length != strlen(value))
            return error_set(err, ERROR_INPUT, "malformed request: %s holds a NUL", name);
        *field = value;
    }
    return true;
}

static enum MHD_Result answer_call(const struct server *server, struct MHD_Connection *connection,
                                   api_call *call, struct text *body) {
    struct api_request request = {0};
    struct text json = {0};
    struct error err;
    enum MHD_Result queued;
    if (read_form(body, &request, &err) && call(server->api, &request, &json, &err))
        queued = respond(connection, MHD_HTTP_OK, "application/json", json.bytes);
    else
        queued =
            refuse(connection,
                   err.kind == ERROR_INPUT ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_SERVICE_UNAVAILABLE,
                   err.message);
    text_free(&json);
    return queued;
}

static enum MHD_Result answer(const struct server *server, struct MHD_Connection *connection,
                              const char *url, const char *method, struct upload *upload) {
    if (upload->too_large)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "the request is too large");
    api_call *call =
        strncmp(url, "/api/", strlen("/api/")) == 0 ? api_find(url + strlen("/api/")) : NULL;
    if (call)
        return strcmp(method, "POST") == 0
                   ? answer_call(server, connection, call, &upload->body)
                   : refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "use POST");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strcmp(url, files[i].url) == 0)
            return respond(connection, MHD_HTTP_OK, files[i].type,
                           shipped_find(files[i].path)->bytes);
    return refuse(connection, MHD_HTTP_NOT_FOUND, "there is no such page");
}

/* Called once for the headers, once for each part of the body, and once more at its end. */
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *part,
                                  size_t *part_size, void **state) {
    (void)version;
    struct upload *upload = *state;
    if (!upload) {
        if (!is_own_page(connection))
            return refuse(connection, MHD_HTTP_FORBIDDEN,
                          "the Host or Origin is not this server's");
        *state = mem_alloc(1, sizeof *upload);
        return MHD_YES;
    }
    if (*part_size == 0)
        return answer(server, connection, url, method, upload);
    upload->too_large |= *part_size > SERVER_MAX_BODY - upload->body.size;
    if (!upload->too_large)
        text_add_bytes(&upload->body, part, *part_size);
    *part_size = 0;
    return MHD_YES;
}

static void on_done(void *unused, struct MHD_Connection *connection, void **state,
                    enum MHD_RequestTerminationCode code) {
    (void)unused;
    (void)connection;
    (void)code;
    struct upload *upload = *state;
    if (upload)
        text_free(&upload->body);
    free(upload);
    *state = NULL;
}

struct server *server_start(const struct api *api, int port, struct error *err) {
    struct server *server = mem_alloc(1, sizeof *server);
    server->api = api;
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD, (uint16_t)port, NULL, NULL,
        on_request, server, MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED, on_done,
        NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (server->daemon)
        return server;
    (void)error_errno(err, ERROR_SYSTEM, "cannot listen on port %d (--port 0 takes a free one)",
                      port);
    free(server);
    return NULL;
}

int server_port(const struct server *server) {
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void server_stop(struct server *server) {
    if (server)
        MHD_stop_daemon(server->daemon);
    free(server);
}

#endif
