#include "result/provenance.h"

#include "base/build_info.h"
#include "base/cpu.h"
#include "experiment/load.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static void write_inputs(struct writer *writer, const struct origin *origin) {
    struct table *table = table_new("inputs");
    struct stream *bytes = writer_stream(writer, "/", "input_bytes", FIELD_U8, NULL);
    for (size_t i = 0; i < origin->input_count; i++) {
        const struct input *input = &origin->inputs[i];
        table_add_row(table);
        table_set_int(table, "input", (int64_t)i);
        table_set_text(table, "name", input->name);
        table_set_int(table, "size", (int64_t)input->size);
        table_set_text(table, "hash", hash_text(input->hash).text);
        table_set_int(table, "offset", input->bytes ? stream_length(bytes) : -1);
        stream_add_bytes(bytes, input->bytes, input->bytes ? input->size : 0);
    }
    writer_table(writer, table);
    table_free(table);
}

static void write_experiment(struct writer *writer, const struct experiment *experiment) {
    const struct origin *origin = &experiment->origin;
    struct text text = {0};
    experiment_write(&text, experiment);
    writer_text(writer, "experiment", "name", experiment->name);
    writer_text(writer, "experiment", "description", experiment->description);
    writer_text(writer, "experiment", "resolved", text.bytes);
    writer_int(writer, "experiment", "revision", origin->revision);
    writer_int(writer, "experiment", "seed", experiment->seed);
    writer_int(writer, "experiment", "trials", experiment->trials);
    const char *caveat = experiment_plan(experiment).caveat;
    writer_text(writer, "experiment", "caveat", caveat ? caveat : "");
    text_free(&text);

    struct table *overrides = table_new("provenance/overrides");
    table_add_column(overrides, "set", VALUE_TEXT);
    for (size_t i = 0; i < origin->override_count; i++) {
        table_add_row(overrides);
        table_set_text(overrides, "set", origin->overrides[i]);
    }
    writer_table(writer, overrides);
    table_free(overrides);
    writer_text(writer, "provenance", "folder", origin->root);
    writer_text(writer, "provenance", "overrides_folder", origin->overrides_folder);
}

void provenance_write(struct writer *writer, const struct experiment *experiment,
                      const struct provenance *provenance) {
    write_experiment(writer, experiment);
    write_inputs(writer, &experiment->origin);
    if (provenance->course)
        course_write(writer, provenance->course);

    struct text cpu = {0};
    cpu_describe(&cpu);
    char date[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    const char *const texts[][2] = {
        {"version", build_info.version},
        {"commit", build_info.commit},
        {"build", build_info.id},
        {"compiler", build_info.compiler},
        {"flags", build_info.flags},
        {"cpu", cpu.bytes},
        {"cpu_path", cpu_fast_path() ? "avx2" : "portable"},
        {"command", provenance->command},
        {"finished", date},
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        writer_text(writer, "provenance", texts[i][0], texts[i][1]);
    writer_int(writer, "provenance", "threads", provenance->threads);
    writer_int(writer, "provenance", "ranks", provenance->ranks);
    writer_int(writer, "provenance", "shards", provenance->shards);
    text_free(&cpu);
}

static struct hash128 parse_hash(const char *text) {
    char high[17] = {0};
    if (strlen(text) != 32)
        return (struct hash128){0};
    memcpy(high, text, 16);
    return (struct hash128){strtoull(high, NULL, 16), strtoull(text + 16, NULL, 16)};
}

static bool read_input(struct reader *reader, struct arena *arena, const struct table *table,
                       size_t row, struct input *input, struct error *err) {
    int64_t offset = table_int(table, row, "offset"), size = table_int(table, row, "size");
    *input = (struct input){.name = arena_strdup(arena, table_text(table, row, "name")),
                            .size = (size_t)size,
                            .hash = parse_hash(table_text(table, row, "hash"))};
    if (offset < 0)
        return true;
    struct text bytes = {0};
    bool ok = reader_array(reader, "input_bytes", FIELD_U8, offset, size, &bytes, err);
    input->bytes = arena_copy(arena, bytes.bytes, bytes.size);
    struct hash128 hash = hash128(input->bytes, bytes.size);
    text_free(&bytes);
    return ok && (memcmp(&hash, &input->hash, sizeof hash) == 0 ||
                  error_set(err, ERROR_INPUT, "the result's copy of %s is damaged", input->name));
}

bool provenance_read_origin(struct reader *reader, struct arena *arena, struct origin *origin,
                            struct error *err) {
    struct table *inputs = reader_rows(reader, "inputs", ROWS_ALL, err);
    struct table *overrides =
        inputs ? reader_rows(reader, "provenance/overrides", ROWS_ALL, err) : NULL;
    bool ok = overrides != NULL;
    if (ok) {
        *origin = (struct origin){
            .root = reader_text(reader, "provenance", "folder"),
            .overrides = arena_alloc(arena, overrides->row_count, sizeof *origin->overrides),
            .override_count = overrides->row_count,
            .overrides_folder = reader_text(reader, "provenance", "overrides_folder"),
            .inputs = arena_alloc(arena, inputs->row_count, sizeof *origin->inputs),
            .input_count = inputs->row_count,
            .revision = reader_int(reader, "experiment", "revision"),
        };
        for (size_t i = 0; i < overrides->row_count; i++)
            origin->overrides[i] = arena_strdup(arena, table_text(overrides, i, "set"));
        for (size_t i = 0; ok && i < inputs->row_count; i++)
            ok = read_input(reader, arena, inputs, i, &origin->inputs[i], err);
    }
    table_free(inputs);
    table_free(overrides);
    return ok;
}
