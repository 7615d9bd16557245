/* The battle with every rule on, and with streaming, fuel, routes and props added. */
#include "base/vec.h"
#include "battlefield.h"

#define PROPS 1000u
#define ROLLING 100u
#define SHEDS 20u
#define TIMBER 200u

typedef struct extras {
    gw_level *shed;
    gw_body_id props[PROPS];
    gw_vec3 homes[PROPS];
} extras;

static void furnish(battle *fight, extras *added)
{
    gw_world *world = fight->world;
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    battle_must(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, &battle_error));
    battle_must(gw_world_set_rules(world, &rules, &battle_error));
    gw_material_params timber = GW_MATERIAL_PARAMS_DEFAULT;
    timber.fuel = 10;
    battle_must(gw_fire_set_material(gw_world_fire(world), TIMBER, &timber, &battle_error));
    test_mesh shed = {.material = TIMBER};
    mesh_box(&shed, v3(-1, 0, -1), v3(1, 2.5f, 1));
    added->shed = mesh_level(&shed);
    mesh_free(&shed);
    for (uint32_t i = 0; i < SHEDS; i++) {
        gw_part_id part;
        battle_must(gw_part_add(gw_world_space(world), added->shed,
                                &(gw_pose){battle_any_spot(fight), {0, 0, 0, 1}}, &part,
                                &battle_error));
    }
    gw_body_params crate = GW_BODY_PARAMS_DEFAULT;
    crate.extent = v3(0.5f, 0.5f, 0.5f);
    for (uint32_t i = 0; i < PROPS; i++) {
        added->homes[i] = v3_raised(battle_any_spot(fight), 0.25f);
        battle_must(gw_space_add_body(gw_world_space(world), &crate,
                                      &(gw_pose){added->homes[i], {0, 0, 0, 1}}, &added->props[i],
                                      &battle_error));
        if (i % 5 == 0) {
            gw_fuel_params wood = GW_FUEL_PARAMS_DEFAULT;
            battle_must(gw_world_set_fuel(world, (gw_thing){GW_THING_BODY, added->props[i]}, &wood,
                                          &battle_error));
        }
    }
}

/* Each second a tile goes for half of it, and oil or water is poured. A route is ordered each tick.
 */
static void give_more_orders(battle *fight, const extras *added)
{
    gw_world *world = fight->world;
    uint32_t tick = fight->orders.tick;
    const test_tile *tile = &fight->tiles.at[tick / 60 % fight->tiles.count];
    if (tick % 60 == 10) {
        battle_must(gw_tile_remove(gw_world_space(world), tile->key, &battle_error));
    } else if (tick % 60 == 40) {
        battle_must(gw_tile_add(gw_world_space(world), tile->key, tile->level, &battle_error));
    } else if (tick % 60 == 50) {
        gw_pour_params pour = GW_POUR_PARAMS_DEFAULT;
        pour.liquid = tick / 60 % 2;
        battle_must(gw_fire_pour(gw_world_fire(world), &pour,
                                 v3_raised(battle_any_spot(fight), 0.5f), &battle_error));
    }
    /* These two are refused for what has been swallowed or has burnt away. */
    gw_character_go(gw_world_jump(world), fight->jumpers[JUMPERS - 1 - tick % ROUTED], NULL,
                    battle_any_spot(fight), NULL);
    for (uint32_t i = 0; i < ROLLING; i++) {
        float angle = 0.03f * (float)tick + (float)i;
        gw_pose pose = {v3_add(added->homes[i], v3(cosf(angle), 0, sinf(angle))), {0, 0, 0, 1}};
        gw_space_set_body_pose(gw_world_space(world), added->props[i], &pose, NULL);
    }
}

void bench_battle_dynamic(const bench_level *level)
{
    if (!bench_wants("battle_dynamic")) {
        return;
    }
    static double seconds[WARM_TICKS + TIMED_TICKS];
    static extras added;
    battlefield *field = battlefield_survey(level);
    battle *fight = battle_begin(field, STREAMED_BATTLE);
    furnish(fight, &added);
    for (uint32_t tick = 0; tick < WARM_TICKS + TIMED_TICKS; tick++) {
        double start = bench_now();
        give_more_orders(fight, &added);
        battle_tick(fight);
        seconds[tick] = bench_now() - start;
        battle_count(fight);
    }
    bench_require(fight->jumps > JUMPERS && fight->flames > FIRES, "battle_dynamic",
                  "only %u jumps and %u flames", fight->jumps, fight->flames);
    bench_report_times("battle_dynamic", level, "ms/tick", seconds + WARM_TICKS, TIMED_TICKS);
    battle_end(fight);
    gw_level_destroy(added.shed);
    battlefield_free(field);
}
