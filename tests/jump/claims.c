/* A server's check of the jumps that clients claim. Honest ones on real levels are in levels.c. */
#include "arena.h"

/* A tall wall just behind the hero, and open floor ahead. */
static gw_jump_plan open_server(arena *scene)
{
    mesh_floor(&scene->mesh, 16, 0);
    mesh_box(&scene->mesh, v3(-16, 0, -1), v3(16, 8, -1));
    arena_start(scene, NULL);
    return arena_preview(scene);
}

static uint32_t verdict(const arena *scene, const gw_jump_plan *claim, float tolerance)
{
    uint32_t reason;
    assert_ok(gw_character_validate(scene->system, scene->hero, claim, tolerance, &reason, NULL));
    return reason;
}

static gw_jump_plan shifted(gw_jump_plan claim, gw_vec3 by)
{
    claim.aim = v3_add(claim.aim, by);
    claim.arc.from = v3_add(claim.arc.from, by);
    claim.arc.to = v3_add(claim.arc.to, by);
    return claim;
}

TEST(honest_claim_is_believed_and_its_aim_replays_it)
{
    arena scene = {0};
    gw_jump_plan claim = open_server(&scene);
    assert_int_equal(verdict(&scene, &claim, 0), GW_REASON_NONE);
    assert_ok(gw_character_jump_to(scene.system, scene.hero, claim.aim, NULL));
    arena_step(&scene, 20);
    gw_arc flown = arena_state(&scene).arc;
    assert_memory_equal(&flown, &claim.arc, sizeof flown);
    assert_int_equal(verdict(&scene, &claim, 5), GW_REASON_NO_STAGE);
    gw_jump_plan second = arena_preview(&scene);
    assert_int_equal(verdict(&scene, &second, 0), GW_REASON_NONE);
    arena_land(&scene);
    assert_int_equal(verdict(&scene, &claim, 9), GW_REASON_RECOVERING);
    arena_close(&scene);
}

TEST(start_may_lag_by_the_tolerance_but_not_through_a_wall)
{
    arena scene = {0};
    gw_jump_plan lagging = shifted(open_server(&scene), v3(0.3f, 0, 0));
    assert_int_equal(verdict(&scene, &lagging, 0.4f), GW_REASON_NONE);
    assert_int_equal(verdict(&scene, &lagging, 0.2f), GW_REASON_WRONG_START);
    gw_jump_plan beyond = shifted(lagging, v3(0, 0, -2));
    assert_int_equal(verdict(&scene, &beyond, 3), GW_REASON_WRONG_START);
    arena_close(&scene);
}

TEST(each_kind_of_cheat_is_named)
{
    arena scene = {0};
    const gw_jump_plan honest = open_server(&scene);
    const struct {
        gw_vec3 aim, to;
        float duration, gravity;
        uint32_t reason;
    } cheats[] = {
        {{0, 0, 9}, {0, 0, 9}, 9.0f / 7, 15, GW_REASON_TOO_FAR},
        {{0, 0, 6}, {0, 0, 9}, 9.0f / 7, 15, GW_REASON_WRONG_ARC},
        {{0, 0, 6}, {0, 0, 6}, 0.5f, 15, GW_REASON_WRONG_ARC},
        {{0, 0, 6}, {0, 0, 6}, 6.0f / 7, 60, GW_REASON_WRONG_ARC},
        {{0, 0, 6}, {0, 3, 6}, 6.0f / 7, 15, GW_REASON_NO_NAVMESH},
        {{0, 0, -6}, {0, 0, -6}, 6.0f / 7, 15, GW_REASON_BLOCKED},
    };
    for (uint32_t i = 0; i < sizeof cheats / sizeof *cheats; i++) {
        gw_jump_plan claim = honest;
        claim.aim = cheats[i].aim;
        claim.arc = (gw_arc){honest.arc.from, cheats[i].to, cheats[i].duration, cheats[i].gravity};
        assert_int_equal(verdict(&scene, &claim, 0.25f), cheats[i].reason);
    }
    gw_capsule zone = {honest.arc.to, honest.arc.to, 1};
    assert_ok(gw_jump_set_barred_zones(scene.system, &zone, 1, NULL));
    assert_string_equal(gw_jump_reason_name(verdict(&scene, &honest, 0.25f)), "barred");
    arena_close(&scene);
}

TEST(claim_that_is_not_an_arc_is_an_error)
{
    arena scene = {0};
    const gw_jump_plan honest = open_server(&scene);
    const float poisons[] = {NAN, INFINITY, -1e30f};
    for (uint32_t i = 0; i < 15; i++) {
        gw_jump_plan claim = honest;
        float *fields[] = {&claim.aim.x, &claim.arc.from.y, &claim.arc.to.z, &claim.arc.duration,
                           &claim.arc.gravity};
        *fields[i / 3] = poisons[i % 3];
        uint32_t reason;
        assert_refused(gw_character_validate(scene.system, scene.hero, &claim, 1, &reason, &error),
                       GW_ERROR_INVALID, "claim");
    }
    arena_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(honest_claim_is_believed_and_its_aim_replays_it),
        cmocka_unit_test(start_may_lag_by_the_tolerance_but_not_through_a_wall),
        cmocka_unit_test(each_kind_of_cheat_is_named),
        cmocka_unit_test(claim_that_is_not_an_arc_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
