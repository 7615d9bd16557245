/* What a world remembers outside its snapshot must change no result. Of two twins, one forgets. */
#include "plot.h"
#include "support/test.h"

#include <stdlib.h>

static plot open_twin(void)
{
    plot place = plot_open(0, NULL, NULL);
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    assert_ok(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL));
    assert_ok(gw_world_set_rules(place.world, &rules, NULL));
    return place;
}

static gw_pose at(float x, float y, float z)
{
    return (gw_pose){{x, y, z}, {0, 0, 0, 1}};
}

static gw_character_id add_walker(const plot *place, gw_vec3 feet)
{
    gw_character_id id;
    assert_ok(gw_character_add(gw_world_jump(place->world), NULL, feet, v3(1, 0, 0), &id, NULL));
    return id;
}

static void forget(const plot *place)
{
    assert_ok(gw_world_checkpoint(place->world, 2, NULL));
    assert_ok(gw_world_rewind(place->world, gw_world_tick(place->world), NULL));
}

static uint64_t finish(plot *place)
{
    uint64_t hash = gw_world_hash(place->world);
    plot_close(place);
    return hash;
}

static gw_hulls *boxes(const gw_box *each, uint32_t count)
{
    gw_vec3 points[40];
    const uint32_t sizes[5] = {8, 8, 8, 8, 8};
    for (uint32_t i = 0; i < 8 * count; i++) {
        const gw_box *box = &each[i / 8];
        points[i] = v3(i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
                       i & 4 ? box->max.z : box->min.z);
    }
    gw_hulls *hulls;
    assert_ok(gw_hulls_create(points, 8 * count, sizes, count, NULL, &hulls, NULL));
    return hulls;
}

TEST(a_crate_stops_a_walker_beside_a_fence_when_a_prop_lands_on_it)
{
    gw_box rails[5];
    for (uint32_t i = 0; i < 5; i++) {
        float y = 0.7f + 0.15f * (float)i;
        rails[i] = (gw_box){{0, y, -3}, {0.1f, y + 0.1f, 3}};
    }
    const gw_box halves[] = {{{-0.5f, 0, -0.5f}, {-0.32f, 1, 0.5f}},
                             {{-0.32f, 0, -0.5f}, {0.3f, 1, 0.5f}}};
    gw_hulls *fence = boxes(rails, 5);
    gw_hulls *chest = boxes(halves, 2);
    for (uint32_t forgets = 0; forgets < 2; forgets++) {
        plot place = open_twin();
        gw_jump_system *jump = gw_world_jump(place.world);
        const gw_pose poses[] = {at(5.32f, 0, 0), at(5, 0.5f, 1), at(15, 0, 0), at(5, 0, 0.2f)};
        gw_body_id last;
        assert_ok(gw_space_add_hulls_body(place.space, fence, NULL, &poses[0], &last, NULL));
        assert_ok(gw_space_add_body(place.space, NULL, &poses[1], &last, NULL));
        assert_ok(gw_space_add_hulls_body(place.space, chest, NULL, &poses[2], &last, NULL));
        gw_character_id walker = add_walker(&place, v3(5, 0, 0));
        assert_ok(gw_character_set_velocity(jump, walker, v3(0, 0, 3), NULL));
        for (uint32_t tick = 0; tick < 60; tick++) {
            if (forgets) {
                forget(&place);
            }
            assert_ok(tick == 10 ? gw_space_set_body_pose(place.space, last, &poses[3], NULL)
                                 : GW_OK);
            assert_ok(gw_world_step(place.world, NULL));
        }
        gw_character_state state;
        assert_ok(gw_character_get_state(jump, walker, 1, &state, NULL));
        assert_near(state.position.z, 0.2, 0.01);
        plot_close(&place);
    }
    gw_hulls_destroy(fence);
    gw_hulls_destroy(chest);
}

enum undoing {
    BY_REWIND,
    BY_DEFAULT_MASK,
    BY_REMOVAL
};

/* A routed walker meets a steered one, after a third, far off, was solid for a tick. */
static uint64_t meet(enum undoing how, bool forgets)
{
    plot place = open_twin();
    gw_jump_system *jump = gw_world_jump(place.world);
    assert_ok(gw_character_go(jump, add_walker(&place, v3(-3, 0, 0)), NULL, v3(6, 0, 0), NULL));
    assert_ok(gw_character_set_velocity(jump, add_walker(&place, v3(3, 0, 0)), v3(-3, 0, 0), NULL));
    gw_thing far = {GW_THING_CHARACTER, add_walker(&place, v3(15, 0, 15))};
    if (how != BY_REWIND || !forgets) {
        assert_ok(gw_world_checkpoint(place.world, 2, NULL));
        assert_ok(gw_thing_set_stops(place.space, far, GW_STOPS_WALKERS, NULL));
        assert_ok(gw_world_step(place.world, NULL));
        assert_ok(how == BY_REWIND ? gw_world_rewind(place.world, 0, NULL)
                  : how == BY_REMOVAL
                      ? gw_character_remove(jump, far.id, NULL)
                      : gw_thing_set_stops(place.space, far, GW_STOPS_DEFAULT, NULL));
    }
    if (forgets) {
        stored snapshot = plot_snapshot(&place);
        plot_close(&place);
        place = open_twin();
        assert_ok(gw_world_restore(place.world, snapshot.bytes, snapshot.size, NULL));
        free(snapshot.bytes);
    }
    plot_damage(&place, 80, 0, 0);
    return finish(&place);
}

TEST(a_mask_that_no_thing_has_any_more_changes_nothing)
{
    for (enum undoing how = BY_REWIND; how <= BY_REMOVAL; how++) {
        assert_int_equal(meet(how, true), meet(how, false));
    }
}

/* A slab slides by a hole, while a character jumps to a ledge beside that. */
static uint64_t slide(uint32_t seed, bool forgets)
{
    gw_level *slab = box_level(v3(-1, -0.25f, -1), v3(1, 0, 1));
    plot place = open_twin();
    gw_jump_system *jump = gw_world_jump(place.world);
    gw_pose ledge = at(0, 0.5f + 0.125f * (float)(seed % 5), 1.75f);
    gw_pose pose = at(-4, 0.25f, 0);
    gw_vec3 start = v3((float)(seed % 6) - 2, 0, 5);
    uint32_t sliding, other;
    assert_ok(gw_part_add(place.space, slab, &pose, &sliding, NULL));
    assert_ok(gw_hole_add(gw_world_hole(place.world), NULL, v3(0, 0, 0), &other, NULL));
    assert_ok(gw_part_add(place.space, slab, &ledge, &other, NULL));
    gw_character_id jumper = add_walker(&place, start);
    for (uint32_t tick = 0; tick < 60; tick++) {
        pose.position.x += 0.0625f;
        assert_ok(gw_part_set_pose(place.space, sliding, &pose, NULL));
        if (forgets) {
            forget(&place);
        }
        assert_ok(gw_character_set_position(jump, jumper, start, NULL));
        assert_ok(gw_character_jump_to(jump, jumper, v3(0, ledge.position.y, 1), NULL));
        assert_ok(gw_world_step(place.world, NULL));
    }
    uint64_t hash = finish(&place);
    gw_level_destroy(slab);
    return hash;
}

TEST(a_checkpoint_may_fall_between_the_move_of_a_part_by_a_hole_and_the_step)
{
    for (uint32_t seed = 0; seed < 30; seed++) {
        expect(slide(seed, true) == slide(seed, false), "seed %u: the twins differ", seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_stops_a_walker_beside_a_fence_when_a_prop_lands_on_it),
        cmocka_unit_test(a_mask_that_no_thing_has_any_more_changes_nothing),
        cmocka_unit_test(a_checkpoint_may_fall_between_the_move_of_a_part_by_a_hole_and_the_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
