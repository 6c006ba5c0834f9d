/* One dataset of a file being read. It stays open, so that HDF5 keeps its last chunks. */
#pragma once

#include "hdf5/h5.h"

struct dataset {
    hid_t id;
    const char *name; /* as the user wrote it */
    enum value_type type;
    size_t length;
    const char **codes; /* the names of an integer's values, if it has them */
    size_t code_count;
};

/* False unless `link` in `group` is a plain 1-D dataset of numbers or text, held in this file. */
bool dataset_open(struct dataset *dataset, hid_t group, const char *link, size_t cache_bytes,
                  struct arena *arena);
void dataset_close(struct dataset *dataset);

/* Reads numbers as `type`; false if they are out of range or damaged. */
bool dataset_read(const struct dataset *dataset, hid_t type, size_t first, size_t count, void *out);

/* Adds to `table` a column that holds as many values, from `first` on, as it has rows. */
bool dataset_read_column(const struct dataset *dataset, size_t first, bool spell_codes,
                         struct table *table);

/* The strings of a text attribute, in `arena`; NULL if there is none. */
const char **attribute_texts(hid_t location, const char *object, const char *name,
                             struct arena *arena, size_t *count);
