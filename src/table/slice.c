#include "table/slice.h"

#include "base/mem.h"
#include "table/codec.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void mark_end(struct slice *slice) {
    slice->marks =
        mem_reserve(slice->marks, &slice->mark_capacity, slice->count + 1, sizeof *slice->marks);
    struct slice_mark *mark = &slice->marks[slice->count];
    for (size_t t = 0; t < RECORD_MAX_TABLES; t++)
        mark->rows[t] = slice->all.tables[t].count;
    for (size_t a = 0; a < RECORD_MAX_ARRAYS; a++)
        mark->bytes[a] = slice->all.arrays[a].size;
}

void slice_start(struct slice *slice, const struct schema *schema, size_t point, uint64_t first) {
    slice->all.schema = schema;
    slice->point = point;
    slice->first = first;
    slice->count = 0;
    record_clear(&slice->all);
    text_truncate(&slice->digested, 0);
    mark_end(slice);
}

void slice_free(struct slice *slice) {
    record_free(&slice->all);
    text_free(&slice->digested);
    free(slice->marks);
}

void slice_add(struct slice *slice, const struct record *record) {
    struct record *all = &slice->all;
    assert(record->schema == all->schema);
    for (size_t t = 0; t < all->schema->table_count; t++) {
        const struct table_schema *table = &all->schema->tables[t];
        for (size_t r = 0; r < record->tables[t].count; r++) {
            union value *row = memcpy(record_add_row(all, t), record_row(record, t, r),
                                      table->field_count * sizeof *row);
            for (size_t f = 0; f < table->field_count; f++)
                if (table->fields[f].type == FIELD_NAME)
                    row[f].text = record_intern(all, row[f].text);
        }
    }
    for (size_t a = 0; a < all->schema->array_count; a++)
        text_add_bytes(&all->arrays[a], record->arrays[a].bytes, record->arrays[a].size);
    codec_write_digested(&slice->digested, slice->point, slice->first + slice->count++, record);
    mark_end(slice);
}

void slice_view(const struct slice *slice, uint64_t index, struct record *view) {
    assert(index < slice->count);
    const struct slice_mark *start = &slice->marks[index], *end = start + 1;
    const struct schema *schema = view->schema = slice->all.schema;
    for (size_t t = 0; t < schema->table_count; t++) {
        size_t count = end->rows[t] - start->rows[t];
        view->tables[t] = (struct record_rows){
            count ? slice->all.tables[t].values + start->rows[t] * schema->tables[t].field_count
                  : NULL,
            count};
    }
    for (size_t a = 0; a < schema->array_count; a++)
        view->arrays[a] = (struct text){slice->all.arrays[a].bytes + start->bytes[a],
                                        end->bytes[a] - start->bytes[a]};
}
