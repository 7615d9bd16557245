#include "melee.h"

#include "support/levels.h"
#include "support/test.h"

#define FIRST_HANDLE (1u << 18)

static gw_vec3 anywhere(gw_random *random, float height)
{
    return random_point_in(random, (gw_box){{-25, height, -25}, {25, height, 25}});
}

plot melee_open(uint32_t characters, const gw_allocator *allocator)
{
    plot place = plot_open(0, NULL, allocator);
    gw_rule_params rules = {.size = sizeof rules};
    assert_ok(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL));
    assert_ok(gw_world_set_rules(place.world, &rules, NULL));
    plot_sow(&place, 28, 12);
    gw_random random = random_seeded(1);
    uint32_t id;
    for (uint32_t i = 0; i < characters; i++) {
        assert_ok(gw_character_add(gw_world_jump(place.world), NULL, anywhere(&random, 0),
                                   v3(1, 0, 0), &id, NULL));
    }
    assert_ok(gw_part_add(place.space, place.crate, &(gw_pose){.rotation.w = 1}, &id, NULL));
    assert_ok(gw_hole_add(gw_world_hole(place.world), NULL, v3(5, 0, 5), &id, NULL));
    for (uint32_t i = 0; i < 3; i++) {
        assert_ok(gw_hole_add(gw_world_hole(place.world), NULL, anywhere(&random, 0), &id, NULL));
        assert_ok(gw_hole_set_velocity(gw_world_hole(place.world), id, v3(2, 0, 1), NULL));
    }
    gw_fuel_params brief = GW_FUEL_PARAMS_DEFAULT;
    brief.duration = 1;
    for (uint32_t i = 0; i < 8; i++) {
        gw_thing crate = {GW_THING_BODY};
        gw_pose pose = {anywhere(&random, 0.5f), {0, 0, 0, 1}};
        assert_ok(gw_space_add_body(place.space, NULL, &pose, &crate.id, NULL));
        assert_ok(gw_world_set_fuel(place.world, crate, &brief, NULL));
        assert_ok(gw_world_ignite(place.world, crate, UINT32_MAX, NULL));
    }
    return place;
}

/* Orders to a character that was swallowed are refused, and that is the same in every run. */
void melee_tick(const plot *place)
{
    gw_world *world = place->world;
    uint32_t tick = gw_world_tick(world);
    gw_random random = random_seeded(tick);
    uint32_t characters;
    assert_ok(gw_jump_draw_characters(gw_world_jump(world), 1, NULL, 0, &characters, NULL));
    for (uint32_t slot = tick % 20; slot < characters; slot += 20) {
        gw_vec3 goal = anywhere(&random, 0);
        if (slot % 3) {
            gw_character_set_velocity(gw_world_jump(world), FIRST_HANDLE + slot,
                                      v3_scale(goal, 0.2f), NULL);
            gw_character_jump(gw_world_jump(world), FIRST_HANDLE + slot, NULL);
        } else {
            gw_character_go(gw_world_jump(world), FIRST_HANDLE + slot, NULL, goal, NULL);
        }
    }
    gw_vec3 spot = anywhere(&random, 0.1f);
    if (tick % 15 == 0) {
        plot_ignite(place, spot.x, spot.z);
        assert_ok(
            gw_hole_set_velocity(gw_world_hole(world), FIRST_HANDLE, v3_scale(spot, 0.1f), NULL));
    } else if (tick % 15 == 5) {
        gw_pour_params pour = GW_POUR_PARAMS_DEFAULT;
        pour.liquid = tick % 2;
        assert_ok(gw_fire_pour(gw_world_fire(world), &pour, spot, NULL));
        assert_ok(gw_lightning_chain(gw_world_lightning(world), NULL, NULL,
                                     &(gw_bolt_end){v3_raised(spot, 3), 0}, 0, NULL, NULL));
    }
    assert_ok(gw_part_set_pose(place->space, FIRST_HANDLE,
                               &(gw_pose){{0.05f * (float)(tick % 200), 0, 0}, {0, 0, 0, 1}},
                               NULL));
    assert_ok(gw_world_step(world, NULL));
}
