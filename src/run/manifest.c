#include "run/manifest.h"

#include "base/build_info.h"
#include "store/codec.h"

#include <inttypes.h>
#include <string.h>

static void put_texts(struct text *out, const char *const *texts, size_t count) {
    wire_put_uint(out, count);
    for (size_t i = 0; i < count; i++)
        wire_put_text(out, texts[i]);
}

static const char **get_texts(struct wire *wire, struct arena *arena, size_t *count) {
    *count = wire_count(wire);
    const char **texts = arena_alloc(arena, *count, sizeof *texts);
    for (size_t i = 0; i < *count; i++)
        texts[i] = wire_text(wire);
    return texts;
}

static void put_hash(struct text *out, struct hash128 hash) {
    wire_put_uint(out, hash.high);
    wire_put_uint(out, hash.low);
}

static struct hash128 get_hash(struct wire *wire) {
    uint64_t high = wire_uint(wire);
    return (struct hash128){high, wire_uint(wire)};
}

static void put_origin(struct text *out, const struct origin *origin) {
    wire_put_text(out, origin->root);
    wire_put_text(out, origin->overrides_folder);
    put_texts(out, origin->overrides, origin->override_count);
    wire_put_uint(out, origin->input_count);
    for (size_t i = 0; i < origin->input_count; i++) {
        const struct input *input = &origin->inputs[i];
        wire_put_text(out, input->name);
        put_hash(out, input->hash);
        wire_put_uint(out, input->bytes != NULL);
        if (input->bytes)
            wire_put_bytes(out, input->bytes, input->size);
        else
            wire_put_uint(out, input->size);
    }
}

static void get_origin(struct wire *wire, struct arena *arena, struct origin *origin) {
    origin->root = wire_text(wire);
    origin->overrides_folder = wire_text(wire);
    origin->overrides = get_texts(wire, arena, &origin->override_count);
    origin->input_count = wire_count(wire);
    origin->inputs = arena_alloc(arena, origin->input_count, sizeof *origin->inputs);
    for (size_t i = 0; i < origin->input_count; i++) {
        struct input *input = &origin->inputs[i];
        input->name = wire_text(wire);
        input->hash = get_hash(wire);
        if (wire_uint(wire))
            input->bytes = wire_bytes(wire, &input->size);
        else
            input->size = wire_uint(wire);
    }
}

void manifest_write(struct text *out, const struct experiment *experiment, struct shard shard) {
    struct arena arena = {0};
    struct identity identity = identity_of(&arena, experiment);
    wire_put_text(out, build_info.id);
    wire_put_text(out, arena_printf(&arena, "%s, commit %s, %s", build_info.version,
                                    build_info.commit, build_info.compiler));
    wire_put_uint(out, codec_layout(experiment->work->schema));
    wire_put_uint(out, shard.index);
    wire_put_uint(out, shard.count);
    wire_put_uint(out, (uint64_t)experiment->trials);
    wire_put_uint(out, (uint64_t)experiment->repeats);
    put_texts(out, identity.keys, identity.count);
    put_texts(out, identity.values, identity.count);
    put_texts(out, identity.swept, identity.swept_count);
    put_origin(out, &experiment->origin);
    wire_put_uint(out, experiment->point_count);
    for (size_t i = 0; i < experiment->point_count; i++)
        put_hash(out, experiment->points[i].key);
    arena_free(&arena);
}

bool manifest_read(struct arena *arena, const char *bytes, size_t size, struct manifest *out) {
    struct wire wire = wire_over(arena_copy(arena, bytes, size), size);
    *out = (struct manifest){.id = hash64(bytes, size)};
    out->build_id = wire_text(&wire);
    out->build_name = wire_text(&wire);
    out->layout = wire_uint(&wire);
    out->shard.index = wire_uint(&wire);
    out->shard.count = wire_uint(&wire);
    out->trials = wire_uint(&wire);
    out->repeats = wire_uint(&wire);
    size_t key_count;
    out->identity.keys = get_texts(&wire, arena, &key_count);
    out->identity.values = get_texts(&wire, arena, &out->identity.count);
    out->identity.swept = get_texts(&wire, arena, &out->identity.swept_count);
    get_origin(&wire, arena, &out->origin);
    out->point_count = wire_count(&wire);
    struct hash128 *keys = arena_alloc(arena, out->point_count, sizeof *keys);
    for (size_t i = 0; i < out->point_count; i++)
        keys[i] = get_hash(&wire);
    out->point_keys = keys;
    return !wire.bad && key_count == out->identity.count && out->shard.count <= SHARD_MAX &&
           out->shard.index < out->shard.count + (out->shard.count == 0);
}

bool manifest_differs(struct text *out, const struct manifest *was, const struct manifest *now,
                      const struct names *swept) {
    if (strcmp(was->build_id, now->build_id) != 0) {
        text_printf(out, "the build of boardlab was %s (%s) and is now %s (%s)", was->build_id,
                    was->build_name, now->build_id, now->build_name);
        return true;
    }
    return identity_differs(out, &was->identity, &now->identity, swept) ||
           origin_inputs_differ(out, &was->origin, &now->origin);
}

static bool count_differs(struct text *out, const char *name, uint64_t was, uint64_t now) {
    if (was != now)
        text_printf(out, "%s was %" PRIu64 " and is now %" PRIu64, name, was, now);
    return was != now;
}

bool manifest_differs_at_all(struct text *out, const struct manifest *was,
                             const struct manifest *now) {
    if (manifest_differs(out, was, now, &(struct names){0}) ||
        count_differs(out, "trials", was->trials, now->trials) ||
        count_differs(out, "repeats", was->repeats, now->repeats))
        return true;
    if (was->point_count == now->point_count &&
        memcmp(was->point_keys, now->point_keys, now->point_count * sizeof *now->point_keys) == 0)
        return false;
    text_add(out, "the sweep has changed");
    return true;
}
