/* A `tune` block as a job. */
#include "config/yaml.h"
#include "tune/search.h"

struct block_job {
    const struct tuning *tuning;
    struct text *paste;
};

/* Each top-level setting that holds a tuned one, whole. */
static bool write_paste(const struct tuning *tuning, const double *answer, struct text *out,
                        struct error *err) {
    struct arena *arena = inputs_arena(tuning->experiment->inputs);
    const struct node *settings = tuning_settings(tuning, answer, err);
    if (!settings)
        return false;
    const struct node *changed = node_empty_map(arena, settings);
    for (size_t i = 0; i < tuning->varied_count; i++) {
        const struct node *key = tuning->varied[i].key.parts[0];
        changed = node_with(arena, changed, key, node_setting(settings, key->text));
    }
    yaml_write_block(out, changed);
    return true;
}

static bool search_block(void *user, struct batch_runner *runner, struct course *course,
                         struct error *err) {
    const struct block_job *job = user;
    const struct tuning *tuning = job->tuning;
    struct tune_search search = {.tuning = tuning, .runner = runner, .course = course};
    if (!(tuning->method == TUNING_SPSA ? tune_by_spsa : tune_by_cma)(&search, err))
        return false;
    for (size_t i = 0; i < tuning->varied_count; i++) {
        const struct varied *varied = &tuning->varied[i];
        tune_note_answer(course, &(struct tuned_setting){varied->key.text, varied->from, varied->to,
                                                         varied->written, search.answer[i]});
    }
    return write_paste(tuning, search.answer, job->paste, err);
}

bool tuning_run(const struct tuning *tuning, const struct run_options *options, struct text *paste,
                struct error *err) {
    size_t items = tuning->method == TUNING_SPSA ? 2 : tuning->experiment->points[0].plan.items;
    struct tune_job job = {.experiment = tuning->experiment,
                           .goals = tuning->goals,
                           .goal_count = tuning->goal_count,
                           .confirm = tuning->confirm,
                           .key = tuning_key(tuning),
                           .items = (double)tuning->search * (double)items,
                           .log = true,
                           .search = search_block,
                           .user = &(struct block_job){tuning, paste}};
    for (size_t i = 0; i < tuning->varied_count; i++)
        job.log &= tuning->varied[i].log != 0;
    return tune_run(&job, options, err);
}
