#include "study/study.h"

#include "study/search/search.h"
#include "study/tournament/tournament.h"
#include "study/wfc/views.h"

const struct study *const studies[] = {
    &wfc_study,
    &tournament_study,
    &search_study,
    NULL,
};

const struct study *study_find(const char *kind) {
    const struct study *const *study = studies;
    while (*study && !text_same_keyword((*study)->work->kind, kind))
        study++;
    return *study;
}

const struct work *study_work(size_t index) {
    return studies[index] ? studies[index]->work : NULL;
}
