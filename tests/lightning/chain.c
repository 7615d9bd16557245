/* Whom a chain strikes, and when. */
#include "rig.h"

#include <string.h>

#define CROWD 120

static gw_event events[GW_MAX_CHAIN_HITS];

static void cast(const rig *scene, const gw_chain_params *params, gw_bolt_end from)
{
    assert_ok(gw_lightning_chain(scene->system, params, NULL, &from, 0, NULL, NULL));
}

static uint32_t hits_in(const rig *scene, uint32_t ticks)
{
    return rig_step(scene, ticks, GW_EVENT_CHAIN_HIT, events, GW_MAX_CHAIN_HITS);
}

static void open_row(rig *scene, const gw_config *config, gw_target_id *row, uint32_t count)
{
    rig_open(scene, config);
    for (uint32_t i = 0; i < count; i++) {
        row[i] = rig_target(scene, v3(3.0f * (float)(i + 1), 0, 0));
    }
}

/* The rule as the header states it, by trying every target, with Embree for sight. */
typedef struct reference {
    const rig *scene;
    gw_chain_params params;
    struct member {
        gw_target_id id;
        gw_vec3 position;
        uint32_t team;
        uint32_t struck_in; /* The last hop, from 1. */
        bool gone;
    } crowd[CROWD];
    uint32_t heads[GW_MAX_CHAIN_HITS];
    uint32_t head_count, hop, hits;
    bool grazed; /* A line of sight passed within a crack's width of a wall, and may go either way.
                  */
} reference;

static int nearest_to(reference *model, uint32_t head, bool fresh_only)
{
    int best = -1;
    float best_sq = model->params.range * model->params.range;
    gw_vec3 from = model->crowd[head].position;
    for (uint32_t i = 1; i < CROWD; i++) { /* Member 0 is the caster. */
        const struct member *m = &model->crowd[i];
        float distance_sq = v3_distance_sq(m->position, from);
        bool barred = fresh_only ? m->struck_in : m->struck_in == model->hop;
        bool wins = distance_sq < best_sq ||
                    (distance_sq == best_sq && (best < 0 || m->id < model->crowd[best].id));
        if (wins && i != head && !m->gone && !barred && (m->team & model->params.teams) &&
            !oracle_blocked(model->scene->truth, from, m->position)) {
            model->grazed |= oracle_distance(model->scene->truth, from, m->position, 0.002) < 0.002;
            best = (int)i;
            best_sq = distance_sq;
        }
    }
    return best;
}

static void reference_hop(reference *model)
{
    uint32_t next[GW_MAX_CHAIN_HITS];
    uint32_t count = 0;
    uint32_t forks = model->hop++ ? model->params.forks : 1;
    uint32_t rule = model->params.restrike;
    for (uint32_t i = 0; i < model->head_count * forks && model->hits < GW_MAX_CHAIN_HITS; i++) {
        int found = nearest_to(model, model->heads[i / forks], rule != GW_RESTRIKE_FREELY);
        if (found < 0 && rule == GW_RESTRIKE_LAST_RESORT) {
            found = nearest_to(model, model->heads[i / forks], false);
        }
        if (found >= 0) {
            model->crowd[found].struck_in = model->hop;
            next[count++] = (uint32_t)found;
            model->hits++;
        }
    }
    memcpy(model->heads, next, count * sizeof *next);
    model->head_count = count;
}

/* On whole metres, so that many distances tie. */
static gw_vec3 grid_point(gw_random *random)
{
    gw_vec3 point = random_point_in(random, (gw_box){{-15, 1, -15}, {15, 4, 15}});
    return v3(floorf(point.x), floorf(point.y), floorf(point.z));
}

static void add_member(reference *model, uint32_t i, gw_random *random)
{
    struct member *m = &model->crowd[i];
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    params.team = 1u << random_below(random, 3);
    *m = (struct member){.position = grid_point(random), .team = params.team};
    assert_ok(gw_target_add(model->scene->space, &params, m->position, &m->id, NULL));
}

/* The second half of the crowd is absent at first. */
static void stir(reference *model, gw_random *random)
{
    for (uint32_t i = 0; i < CROWD; i++) {
        struct member *m = &model->crowd[i];
        uint32_t roll = random_below(random, 12);
        if (!m->id && roll == 0) {
            add_member(model, i, random);
        } else if (!m->gone && roll == 0) {
            assert_ok(gw_target_remove(model->scene->space, m->id, NULL));
            m->gone = true;
        } else if (!m->gone && roll < 4) {
            m->position = grid_point(random);
            assert_ok(gw_target_set_position(model->scene->space, m->id, m->position, NULL));
        }
    }
}

static uint32_t compare_with_reference(uint32_t seed)
{
    gw_random random = random_seeded(seed);
    rig scene = {0};
    for (uint32_t i = 0; i < 12; i++) {
        gw_vec3 corner = v3_add(grid_point(&random), v3(0.3137f, -4, 0.4419f));
        mesh_box(&scene.mesh, corner, v3_add(corner, i % 2 ? v3(7.1f, 9, 0) : v3(0.1f, 9, 7.2f)));
    }
    rig_open(&scene, NULL);
    reference model = {.scene = &scene, .params = GW_CHAIN_PARAMS_DEFAULT, .head_count = 1};
    model.params.range = (float)(2 + random_below(&random, 14));
    model.params.hops = 1 + random_below(&random, 14);
    model.params.forks = 1 + random_below(&random, 3);
    model.params.restrike = random_below(&random, 3);
    model.params.teams = 1 + random_below(&random, 7);
    for (uint32_t i = 0; i < CROWD; i++) {
        model.crowd[i].gone = true;
        if (i < CROWD / 2) {
            add_member(&model, i, &random);
        }
    }
    gw_bolt_end caster = {.target = model.crowd[0].id};
    gw_chain_hit preview[GW_MAX_CHAIN_HITS];
    uint32_t previewed;
    assert_ok(gw_lightning_preview(scene.system, &model.params, &caster, 0, preview,
                                   GW_MAX_CHAIN_HITS, &previewed, NULL));
    cast(&scene, &model.params, caster);
    bool still = seed % 2;
    for (uint32_t hop = 0; hop < model.params.hops; hop++) {
        const gw_chain_hit *foreseen = preview + model.hits;
        reference_hop(&model);
        if (model.grazed) {
            rig_close(&scene);
            return 0;
        }
        assert_int_equal(hits_in(&scene, 15), model.head_count);
        for (uint32_t i = 0; i < model.head_count; i++) {
            assert_int_equal(events[i].subject, model.crowd[model.heads[i]].id);
            assert_true(events[i].index == hop && events[i].tick == 15 * hop);
            assert_true(!still ||
                        (foreseen[i].target == events[i].subject && foreseen[i].hop == hop));
        }
        if (!still) {
            stir(&model, &random);
        }
    }
    assert_true(!still || previewed == model.hits);
    assert_int_equal(hits_in(&scene, 30), 0);
    rig_close(&scene);
    return model.hits;
}

TEST(chains_and_previews_equal_brute_force_on_crowds_that_move_die_and_appear)
{
    uint32_t rounds = test_rounds(200, 5000);
    uint32_t hits = 0;
    for (uint32_t seed = 0; seed < rounds; seed++) {
        hits += compare_with_reference(seed);
    }
    print_message("%u hits in %u chains\n", hits, rounds);
    assert_true(hits > 10 * rounds);
}

TEST(a_target_hidden_from_the_caster_is_struck_from_the_first_even_if_that_one_dies)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        rig scene = {0};
        mesh_box(&scene.mesh, v3(-9, 0, 2), v3(2, 4, seed % 4 < 2 ? 2 : 2.3f));
        placement at = placement_seeded(seed);
        mesh_place(&scene.mesh, &at);
        rig_open(&scene, NULL);
        gw_target_id hidden = rig_target(&scene, place_point(&at, v3(0, 1, 3)));
        gw_vec3 stood = place_point(&at, v3(5, 1, 2));
        gw_target_id first = rig_target(&scene, stood);
        cast(&scene, NULL, (gw_bolt_end){place_point(&at, v3(0, 1, 0)), 0});
        assert_int_equal(hits_in(&scene, 1), 1);
        assert_int_equal(events[0].subject, first);
        if (seed % 5 < 3) {
            assert_ok(gw_target_remove(scene.space, first, NULL));
        }
        assert_int_equal(rig_step(&scene, 60, GW_EVENT_BOLT, events, 1), 1);
        assert_at(events[0].position, stood, 0);
        gw_vec3 position;
        assert_ok(gw_target_get_position(scene.space, hidden, &position, NULL));
        assert_at(events[0].vector, position, 0);
        rig_close(&scene);
    }
}

TEST(targets_that_lie_on_a_floor_see_each_other_but_are_hidden_from_below)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        rig scene = {0};
        mesh_floor(&scene.mesh, 30, 3);
        placement at = placement_seeded(seed);
        mesh_place(&scene.mesh, &at);
        rig_open(&scene, NULL);
        rig_target(&scene, place_point(&at, v3(1, 3, 0)));
        rig_target(&scene, place_point(&at, v3(5, 3, 2)));
        cast(&scene, NULL, (gw_bolt_end){place_point(&at, v3(0, 2, 0)), 0});
        assert_int_equal(hits_in(&scene, 60), 0);
        cast(&scene, NULL, (gw_bolt_end){place_point(&at, v3(0, 3, 0)), 0});
        assert_int_equal(hits_in(&scene, 60), 2);
        rig_close(&scene);
    }
}

TEST(hops_keep_their_times_at_any_tick_rate_and_damage_falls_off)
{
    const uint32_t rates[] = {10, 30, 60, 144, 1000};
    const float delays[] = {0.25f, 0, 0.35f, 0.01f};
    for (uint32_t round = 0; round < 20; round++) {
        gw_config config = GW_CONFIG_DEFAULT;
        config.tick_rate = rates[round / 4];
        rig scene = {0};
        gw_target_id row[8];
        open_row(&scene, &config, row, 8);
        gw_chain_params params = GW_CHAIN_PARAMS_DEFAULT;
        params.hop_delay = delays[round % 4];
        cast(&scene, round % 4 ? &params : NULL, (gw_bolt_end){0});
        assert_int_equal(rig_step(&scene, 3 * config.tick_rate, GW_EVENT_DAMAGE, events, 8), 5);
        for (uint32_t hop = 0; hop < 5; hop++) {
            const gw_event *hit = &events[hop];
            uint32_t hundredths = (uint32_t)lroundf(100 * params.hop_delay) * hop;
            assert_int_equal(hit->tick, hundredths * config.tick_rate / 100);
            assert_near(hit->tick / (double)config.tick_rate + hit->offset, hundredths / 100.0,
                        1e-6);
            assert_near(hit->amount, 40 * pow(0.7, hop), 1e-4);
            assert_true(hit->subject == row[hop] && hit->index == GW_CAUSE_LIGHTNING);
        }
        rig_close(&scene);
    }
}

TEST(an_aimed_chain_starts_at_its_choice_if_that_is_in_reach)
{
    rig scene = {0};
    gw_target_id row[8];
    open_row(&scene, NULL, row, 8);
    gw_bolt_end hand = {{0, 0.5f, 0}, row[0]};
    gw_chain_hit hits[5];
    uint32_t count;
    assert_ok(gw_lightning_preview(scene.system, NULL, &hand, row[3], hits, 5, &count, NULL));
    assert_true(count == 5 && hits[0].target == row[3] && hits[1].target == row[2]);
    assert_at(hits[0].from, v3(3, 0.5f, 0), 0);
    assert_near(hits[1].damage, 28, 1e-5);
    assert_refused(gw_lightning_preview(scene.system, NULL, &hand, 0, hits, 4, &count, &error),
                   GW_ERROR_SHORT_BUFFER, "capacity");
    assert_ok(gw_lightning_preview(scene.system, NULL, &hand, row[7], NULL, 0, &count, NULL));
    assert_int_equal(count, 0);

    gw_chain_id chain;
    assert_ok(gw_lightning_chain(scene.system, NULL, NULL, &hand, row[3], &chain, NULL));
    assert_int_equal(hits_in(&scene, 16), 2);
    assert_true(events[0].subject == row[3] && events[0].source == chain);
    assert_ok(gw_lightning_remove_chain(scene.system, chain, NULL));
    assert_int_equal(hits_in(&scene, 60), 0);
    rig_close(&scene);
}

TEST(a_chain_ends_at_its_limit_and_strikes_on_when_there_is_no_room_for_bolts)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_bolts = 6;
    rig scene = {0};
    gw_target_id row[400];
    open_row(&scene, &config, row, 400);
    gw_chain_params params = GW_CHAIN_PARAMS_DEFAULT;
    params.range = 1000;
    params.forks = 16;
    params.hop_delay = 0;
    cast(&scene, &params, (gw_bolt_end){0});
    assert_int_equal(rig_step(&scene, 2, GW_EVENT_FULL, events, 1), GW_MAX_CHAIN_HITS - 6);
    assert_int_equal(events[0].index, GW_CAPACITY_BOLTS);
    cast(&scene, &params, (gw_bolt_end){0});
    assert_int_equal(hits_in(&scene, 2), GW_MAX_CHAIN_HITS);
    rig_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_and_previews_equal_brute_force_on_crowds_that_move_die_and_appear),
        cmocka_unit_test(
            a_target_hidden_from_the_caster_is_struck_from_the_first_even_if_that_one_dies),
        cmocka_unit_test(targets_that_lie_on_a_floor_see_each_other_but_are_hidden_from_below),
        cmocka_unit_test(hops_keep_their_times_at_any_tick_rate_and_damage_falls_off),
        cmocka_unit_test(an_aimed_chain_starts_at_its_choice_if_that_is_in_reach),
        cmocka_unit_test(a_chain_ends_at_its_limit_and_strikes_on_when_there_is_no_room_for_bolts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
