/* One trial's games played again, as PDN. */
#include "games/export/games.h"
#include "games/views/views.h"

static bool add_pdn(void *out, const struct stored_game *game, struct error *err) {
    return pdn_write(out, game->tournament->setup.game, &game->pdn, err);
}

bool tournament_replay(struct result *result, const struct replay_request *request,
                       struct text *out, struct error *err) {
    const struct study *study = &tournament_study;
    const struct tournament *tournament = result_point(result, request->point);
    if (!match_setup_covers(&tournament->setup, request->trial, err))
        return false;
    struct record record = {.schema = study->schema};
    void *worker = study->worker_new();
    bool ok = true;
    for (size_t part = 0; ok && part < tournament->pairing_count; part++)
        ok = study->run(worker, tournament, request->trial, part, &record, err);
    ok = ok && games_visit_record(result, request->point, request->trial, &record,
                                  (struct game_visitor){add_pdn, out}, err);
    study->worker_free(worker);
    record_free(&record);
    return ok;
}
