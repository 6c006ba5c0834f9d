/* The input is an experiment. After a form feed may come an override, and after another the file
 * t.yaml, for a tileset or rules. What is accepted must write out as YAML that reads. */
#include "config/yaml.h"
#include "experiment/experiment.h"
#include "experiment/load.h"
#include "studies/studies.h"
#include "support/host.h"
#include "tune/tuning.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes the bytes up to the next form feed. */
static struct input take(struct arena *arena, const char *name, const char **at, const char *end) {
    const char *start = *at, *stop = memchr(start, '\f', (size_t)(end - start));
    size_t size = (size_t)((stop ? stop : end) - start);
    *at = stop ? stop + 1 : end;
    return (struct input){.name = name, .bytes = arena_copy(arena, start, size), .size = size};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arena arena = {0};
    const char *at = (const char *)data, *end = at + size;
    struct input files[2] = {take(&arena, "e.yaml", &at, end)};
    /* Many trials would only make many openings. */
    const char *overrides[] = {"trials=3", take(&arena, "", &at, end).bytes};
    files[1] = take(&arena, "t.yaml", &at, end);
    const struct origin origin = {"", overrides, *overrides[1] ? 2 : 1, "", files, 2};
    struct error err = {0};
    struct experiment *experiment = experiment_restore(&origin, &harness_host, &err);
    struct text resolved = {0};
    if (experiment)
        experiment_write(&resolved, experiment);
    if (experiment ? !yaml_read(&arena, "", "", resolved.bytes, resolved.size, &err)
                   : err.kind != ERROR_INPUT || !*err.message)
        abort();
    static struct tuning tuning; /* of maps alone, since a budget of games makes openings */
    if (experiment && strcmp(experiment->study->kind, "wfc") == 0 &&
        !tuning_read(experiment, &tuning, &err) && err.kind != ERROR_INPUT)
        abort();
    text_free(&resolved);
    experiment_free(experiment);
    arena_free(&arena);
    return 0;
}
