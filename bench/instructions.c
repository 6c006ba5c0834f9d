/* One small case of each hot path, for scripts/instructions.sh to count under callgrind. It prints
 * what the counts depend on. Then calls of end_stretch cut the work up, and print each part's name.
 */
#include "base/build_info.h"
#include "base/cpu.h"
#include "base/file.h"
#include "experiment/load.h"
#include "games/rules/fixtures.h"
#include "games/rules/perft.h"
#include "pipeline/assemble.h"
#include "pipeline/folder.h"
#include "runner/workers.h"
#include "support/harness.h"
#include "support/host.h"

#include <math.h>
#include <stdio.h>

/* The kernels of international draughts are compiled alike with BOARDLAB_QUICK_KERNELS and without.
 */
#define SEARCH(game, engine)                                                                       \
    "{kind: search, trials: 3, game: " game ", openings: {random_plies: 16}, engines: [" engine "]}"

static const struct experiment_case {
    const char *name, *yaml;
    const char *result_name; /* if building the result is counted too */
} cases[] = {
    {"tiled", "{kind: wfc, trials: 24, tileset: carcassonne, size: 24, clusters: []}"},
    {"single-map", "{kind: wfc, trials: 1, tileset: carcassonne-roads, size: 128, clusters: []}"},
    {"overlapping", "{kind: wfc, trials: 4, sample: islands, size: 32, clusters: []}"},
    {"journal", "{kind: wfc, trials: 1000, tileset: ores, size: 3}", "result"},
    {"alphabeta", SEARCH("international", "{type: alphabeta, depth: 7, eval: positional}")},
    {"pvs", SEARCH("international", "{type: pvs, nodes: 8000, eval: positional, table_mb: 1}")},
    {"strong", SEARCH("international", "{type: strong, nodes: 8000, table_mb: 1}")},
    {"mcts", SEARCH("international", "{type: mcts, playouts: 100}")},
};

/* The name "-" is for work that is not counted. */
__attribute__((noinline)) static void end_stretch(const char *name) {
    puts(name);
}

struct run {
    struct experiment *experiment;
    struct folder folder;
};

/* The runner sizes its jobs by the clock. These are the same every time. */
static enum answer exchange(void *context, const struct delivery *delivery, struct job *next) {
    struct run *run = context;
    struct block block = {0};
    struct error err;
    require_ok(delivery->error.kind == ERROR_NONE, &delivery->error);
    if (delivery->block.size) {
        require_ok(block_index_append_block(&run->folder.blocks, &delivery->block, &err), &err);
        require(block_read(delivery->block.bytes, delivery->block.size, &block));
    }
    uint64_t done = block.first + block.count, trials = (uint64_t)run->experiment->trials;
    *next = (struct job){.first = done, .count = trials - done, .budget = INFINITY};
    return done < trials ? ANSWER_JOB : ANSWER_END;
}

static void count_experiment(const struct experiment_case *which) {
    struct arena arena = {0};
    struct error err;
    struct run run = {experiment_parse("case.yaml", which->yaml, NULL, 0, &harness_host, &err)};
    const char *scratch = run.experiment ? file_make_scratch(&arena, &err) : NULL;
    require_ok(scratch && folder_open(&run.folder, scratch, run.experiment, (struct shard){0},
                                      false, &err),
               &err);
    require(run.experiment->part_count == 1);
    end_stretch("-");
    workers_run(run.experiment, block_index_latest(&run.folder.blocks)->id, 1, exchange, &run);
    end_stretch(which->name);
    if (which->result_name) {
        require_ok(assemble(run.experiment, &run.folder.blocks,
                            path_join(&arena, scratch, FOLDER_RESULT), &(struct provenance){"", 1},
                            false, NULL, &err),
                   &err);
        end_stretch(which->result_name);
    }
    folder_close(&run.folder);
    file_remove_scratch(scratch);
    experiment_free(run.experiment);
    arena_free(&arena);
}

static void count_moves(const char *name, const char *game_name, int depth) {
    const struct game *game = fixture_game(game_name, NULL);
    struct position start = fixture_position(game, NULL);
    uint64_t leaves[PERFT_MAX_DEPTH + 1];
    struct error err;
    end_stretch("-");
    require_ok(perft_count(&(struct perft){game, .threads = 1}, &start, depth, leaves, &err), &err);
    end_stretch(name);
}

int main(void) {
    printf("%s, %s path\n", build_info.compiler, cpu_fast_path() ? "fast" : "portable");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        count_experiment(&cases[i]);
    count_moves("moves", "international", 7);
    return 0;
}
