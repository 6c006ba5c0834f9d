#include "support/harness.h"

#include "base/rng.h"
#include "stats/elo.h"
#include "stats/sprt.h"

#include <math.h>

/* Elo and its errors are from fastchess 74deac23. The last three columns are the same definitions
 * solved to full precision with scipy. Counts run from losses, or from pairs with no point. */
static const struct known {
    size_t outcomes;
    uint64_t counts[5];
    double elo0, elo1, elo, elo_error, nelo, nelo_error, los, llr_logistic, llr_normalized;
} known[] = {
    {3,
     {96, 111, 136},
     0,
     5,
     40.70245819,
     30.42721794,
     49.76841538,
     36.76845059,
     0.9960102357,
     0.7990054461,
     0.6644880603},
    {3,
     {89, 123, 76},
     0,
     5,
     -15.69352071,
     30.45800072,
     -20.75644978,
     40.12602556,
     0.1553264349,
     -0.3784191888,
     -0.2769647493},
    {3,
     {356, 0, 34},
     0,
     5,
     -407.9884324,
     63.16451474,
     -508.435325,
     34.48181249,
     6.017171874e-184,
     -4.674348676,
     -4.674179959},
    {3,
     {36027, 68692, 36433},
     0,
     2,
     0.9993428129,
     1.298633596,
     1.394797463,
     1.812503573,
     0.9342578476,
     -0.002981977213,
     0.9232934509},
    {3,
     {21184, 40708, 21404},
     0.5,
     2.5,
     0.9176431828,
     1.687117561,
     1.283347432,
     2.359447488,
     0.8568019467,
     -1.571888793,
     -0.2989848896},
    {3,
     {3, 185, 12},
     0,
     10,
     15.64516755,
     13.04006873,
     57.87616688,
     48.15123067,
     0.9907588426,
     2.509559429,
     0.8706488629},
    {5,
     {34, 54, 63, 64, 75},
     0,
     5,
     55.57978042,
     27.65342951,
     57.93559994,
     28.27537624,
     0.999970393,
     1.337373987,
     1.301436377},
    {5,
     {365, 16618, 36229, 16974, 390},
     0,
     2,
     0.9993428129,
     0.9230768134,
     1.962270793,
     1.812503573,
     0.983077598,
     -0.005919932564,
     2.250367704},
    {5,
     {127, 4883, 10712, 5150, 104},
     -1.75,
     0.25,
     1.830281624,
     1.698966887,
     3.581711126,
     3.324650936,
     0.9826356356,
     6.862003436,
     3.010154197},
    {5,
     {223, 9863, 21279, 10037, 246},
     0.5,
     2.5,
     0.9176431828,
     1.206369873,
     1.794764376,
     2.359447488,
     0.9320046374,
     -3.07412644,
     0.406798959},
    {5,
     {0, 3, 41, 38, 18},
     0,
     20,
     128.9518322,
     30.93325504,
     220.4779557,
     48.15123067,
     1,
     5.590581449,
     4.558600158},
    {5,
     {559, 3841, 7174, 3978, 642},
     0,
     3,
     3.250464796,
     2.361928276,
     5.207641975,
     3.783818742,
     0.9965067184,
     3.61642735,
     2.984217016},
    {5, {0, 0, 0, 0, 5550}, 0, 5, NAN, NAN, NAN, NAN, NAN, 79.29625115, 111.7975551},
    {5, {0, 0, 100, 0, 0}, 0, 5, 0, 0, NAN, NAN, NAN, -1.441647908, -0.03753988284},
    {3, {0, 1, 9}, 0, 5, 511.5014404, NAN, 1042.306757, 215.33885, 1, 0.142858333, 0.1354966061},
};

enum { ORDINARY = 12 }; /* the rest are edge cases, where fastchess prints inf or nan */

static void elo_and_superiority_match_fastchess(void **state) {
    (void)state;
    for (const struct known *row = known; row < known + ORDINARY; row++) {
        struct score_sample sample = score_sample_of(row->counts, row->outcomes);
        struct interval elo = elo_estimate(&sample), nelo = elo_normalized(&sample);
        assert_near(elo.value, row->elo, 1e-6);
        assert_near((elo.high - elo.low) / 2, row->elo_error, 1e-6);
        assert_near(nelo.value, row->nelo, 1e-6);
        assert_near((nelo.high - nelo.low) / 2, row->nelo_error, 1e-6);
        assert_near(elo_superiority(&sample), row->los, 1e-7 * row->los);
    }
}

static void likelihood_ratios_match_scipy(void **state) {
    (void)state;
    for (const struct known *row = known; row < known + COUNT_OF(known); row++) {
        struct sprt test = {.elo0 = row->elo0, .elo1 = row->elo1, .model = SPRT_LOGISTIC};
        assert_near(sprt_llr(&test, row->counts, row->outcomes), row->llr_logistic, 1e-7);
        test.model = SPRT_NORMALIZED;
        assert_near(sprt_llr(&test, row->counts, row->outcomes), row->llr_normalized, 1e-7);
    }
}

static void a_clean_sweep_gives_one_finite_bound(void **state) {
    (void)state;
    struct score_sample sample = score_sample_of((uint64_t[]){0, 0, 0, 0, 100}, 5);
    struct interval elo = elo_estimate(&sample);
    assert_true(isnan(elo.value) && isnan(elo.high));
    assert_near(pow(1 / (1 + pow(10, -elo.low / 400)), 100), 0.05, 1e-12);

    sample = score_sample_of((uint64_t[]){100, 0, 0, 0, 0}, 5);
    struct interval swept = elo_estimate(&sample);
    assert_true(isnan(swept.value) && isnan(swept.low));
    assert_near(swept.high, -elo.low, 1e-9);
}

static void scores_that_never_vary_still_leave_doubt(void **state) {
    (void)state;
    struct score_sample sample = score_sample_of((uint64_t[]){0, 0, 100, 0, 0}, 5);
    struct interval elo = elo_estimate(&sample);
    assert_near(elo.value, 0, 0);
    assert_near(elo.high, 12.59, 0.01);
    assert_near(elo.low, -elo.high, 1e-9);
    assert_near(elo_superiority(&sample), 0.5, 0);
    assert_true(isnan(elo_normalized(&sample).value));
}

static void a_lopsided_score_has_both_ends(void **state) {
    (void)state;
    struct score_sample sample = score_sample_of((uint64_t[]){0, 1, 9}, 3);
    struct interval elo = elo_estimate(&sample);
    assert_near(elo.value, 511.5014404, 1e-6);
    assert_true(elo.low > 0 && elo.low < elo.value && elo.value < elo.high && elo.high < 2000);
}

static void bounds_follow_alpha_and_beta(void **state) {
    (void)state;
    struct sprt test = {.alpha = 0.05, .beta = 0.05};
    assert_near(sprt_pass_bound(&test), 2.944439, 1e-6);
    test.beta = 0.1;
    assert_near(sprt_fail_bound(&test), -2.251292, 1e-6);
    assert_int_equal(sprt_judge(&test, 2.9), SPRT_PASS);
    assert_int_equal(sprt_judge(&test, 2.88), SPRT_UNDECIDED);
    assert_int_equal(sprt_judge(&test, -2.26), SPRT_FAIL);
}

/* Exchanging the players and mirroring the hypotheses must negate the ratio. */
static void the_ratio_is_antisymmetric_for_any_counts_and_bounds(void **state) {
    (void)state;
    struct rng rng = rng_stream(1, RNG_TEST, 0, 0, 0);
    for (int round = 0; round < 2000; round++) {
        uint64_t counts[5], mirrored[5];
        for (int i = 0; i < 5; i++)
            counts[i] = mirrored[4 - i] =
                rng_below(&rng, 2) ? rng_below(&rng, 1U << rng_below(&rng, 16)) : 0;
        double low = SPRT_MAX_NORMALIZED_ELO * (2 * rng_unit(&rng) - 1);
        double high = low + (SPRT_MAX_NORMALIZED_ELO - low) * rng_unit(&rng);
        struct sprt test = {.elo0 = low, .elo1 = high, .model = round % 2};
        struct sprt other = {.elo0 = -high, .elo1 = -low, .model = round % 2};
        double llr = sprt_llr(&test, counts, 5);
        assert_true(isfinite(llr));
        assert_near(sprt_llr(&other, mirrored, 5), -llr, 1e-3 * (1 + fabs(llr)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elo_and_superiority_match_fastchess),
        cmocka_unit_test(likelihood_ratios_match_scipy),
        cmocka_unit_test(a_clean_sweep_gives_one_finite_bound),
        cmocka_unit_test(scores_that_never_vary_still_leave_doubt),
        cmocka_unit_test(a_lopsided_score_has_both_ends),
        cmocka_unit_test(bounds_follow_alpha_and_beta),
        cmocka_unit_test(the_ratio_is_antisymmetric_for_any_counts_and_bounds),
    };
    return harness_run(tests);
}
