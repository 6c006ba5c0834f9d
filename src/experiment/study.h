/* A study as the runner sees it: how to set up a point, run a trial and sum the trials up. */
#pragma once

#include "config/inputs.h"
#include "config/settings.h"
#include "stats/interval.h"
#include "table/record.h"

/* One combination of the sweep. */
struct point_spec {
    const struct node *settings; /* the study's own keys, with the swept values in place */
    uint64_t seed;
    uint64_t trials; /* for sizing and warnings only: no outcome may depend on it */
};

/* What the runner must know of a prepared point. */
struct point_plan {
    size_t parts;       /* independent pieces of one trial, such as pairings; 1 unless set */
    size_t items;       /* maps, games or searches in one trial; 1 unless set */
    uint64_t clusters;  /* if not 0, trials equal modulo this are not independent */
    bool stops_early;   /* whether summary_add may end the point before `trials` */
    bool runs_commands; /* whether trials start programs that the experiment names */
    bool own_metrics;   /* whether trials yield metrics whose names only they tell */
    const char *caveat; /* why a rerun may differ, such as a clock; NULL if it cannot */
};

/* What one part of a point's trials is known by. Parts with equal values share their work, between
 * points and between runs. */
struct part_identity {
    struct text values; /* resolved and typed: all and only what can change the part's records */
    struct text name;   /* which of its point's parts this is, such as a pairing; may stay empty */
    bool may_differ;    /* from run to run, as games on a clock do */
    /* Its rows are those of an equal part without this mark, in the opposite order. So a pairing
     * is the same work whichever of its engines is listed first. */
    bool reversed;
};

/* Where summaries go. */
struct summary_sink;

/* Starts a row of the named table with `point` set, and with the swept keys too if `with_keys`.
 * A table of timings is named "timing/...". */
struct table *summary_row(struct summary_sink *sink, const char *table, bool with_keys);

/* Sets an estimate's columns NAME, NAME_low and NAME_high in the last row. */
void summary_set_interval(struct table *table, const char *name, struct interval interval);

/* Where a trial's named numbers go. NaN stands for one that this trial lacks. */
struct metrics;
void metrics_add(struct metrics *metrics, const char *name, double value);

/* The same, and quicker, for the name that is `prefix` and then `name`. They are known by their
 * addresses, so they must last unchanged as long as the experiment. */
void metrics_add_fixed(struct metrics *metrics, const char *prefix, const char *name, double value);

struct experiment;
struct writer;

struct study {
    const char *kind;
    const char *item_noun; /* plural: "maps" */
    const struct setting *settings;
    const struct setting_group *setting_groups; /* every table, for `list settings` */
    const struct schema *schema;

    /* Optional. Rewrites the experiment so that dotted keys can reach into it, as by turning a
     * list of engines into a map by name. Called again after each --set and each swept value, so
     * it must leave its own output as it is. */
    const struct node *(*normalise)(struct arena *arena, const struct node *settings,
                                    struct error *err);

    /* Checks a point whole and returns what its trials share, read-only from then on. All points
     * are held at once, so what is large belongs in inputs_keep or in the worker. Also runs when a
     * stored result is opened: it touches nothing but `inputs`, and starts no program. */
    void *(*point_new)(const struct point_spec *spec, struct inputs *inputs,
                       struct point_plan *plan, struct error *err);

    /* Adds to `out`. The kind and the seed are added by the caller. Nothing stores these values, so
     * their form is free to change. */
    void (*identify)(const void *point, size_t part, struct part_identity *out);

    /* One thread's scratch, kept from point to point. */
    void *(*worker_new)(void);
    void (*worker_free)(void *worker);

    /* Optional. Tries what can only be tried by doing, such as starting an outside engine. Called
     * for each point before the first trial of a run. */
    bool (*preflight)(void *worker, const void *point, struct error *err);

    /* Optional, for work that is quicker done several trials at once. Offers `count` trials from
     * `first`, and returns how many the worker takes: at least 1. Those are run next, in order. */
    uint64_t (*gather)(void *worker, const void *point, uint64_t first, uint64_t count);

    /* Adds one part of one trial to `out`. The outcome depends on these arguments alone. Where a
     * trial has several parts, each adds equally many rows to any table that is not joined to the
     * first, so that a stored trial can be split. */
    bool (*run)(void *worker, const void *point, uint64_t trial, size_t part, struct record *out,
                struct error *err);

    /* Summing up: whole trials arrive in order from 0, and there may be none. summary_add returns
     * false if the point ends with this trial. summary_end frees the summary, after writing its
     * rows unless `sink` is NULL. */
    void *(*summary_new)(const void *point);
    bool (*summary_add)(void *summary, uint64_t trial, const struct record *record);
    void (*summary_end)(void *summary, struct summary_sink *sink);

    /* Optional, for a point that stops early: adds a few words on how near it is to that. */
    void (*summary_status)(const void *summary, struct text *out);

    /* A whole trial as named numbers, for analyses that know nothing of the study: paired
     * differences, sensitivity and statistical comparison. Adding the same names in the same order
     * each time is the fast way. With a NULL record it adds every name that the point is known to
     * yield. */
    void (*metrics)(const void *point, const struct record *record, struct metrics *out);

    /* Optional. Adds to a result what a reader needs to make sense of the trials. */
    void (*store_context)(const struct experiment *experiment, struct writer *writer);
};
