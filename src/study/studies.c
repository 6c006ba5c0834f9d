#include "study/study.h"

const struct study *const studies[] = {
    NULL,
};

const struct study *study_find(const char *kind) {
    const struct study *const *study = studies;
    while (*study && !text_same_keyword((*study)->work->kind, kind))
        study++;
    return *study;
}
