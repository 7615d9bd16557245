/* The switches between mechanics, and their presets. */
#include "base/error.h"
#include "base/params.h"
#include "world/world.h"

GW_DEFINE_PARAMS(gw_rule_params, GW_RULE_PARAMS)

gw_result gw_rule_params_preset(uint32_t preset, gw_rule_params *rules, gw_error *error)
{
    GW_REQUIRE(rules);
    if (preset > GW_PRESET_DYNAMIC) {
        return gw_fail(error, GW_ERROR_INVALID, "preset", "is %u, which is not a gw_preset",
                       preset);
    }
    gw_rule_params whole = GW_RULE_PARAMS_DEFAULT;
    /* A released preset never changes: later rules get a preset of their own. */
    if (preset == GW_PRESET_DYNAMIC) {
        whole.bottles_hit_things = whole.bodies_stop_bolts = whole.bodies_stop_walkers = 1;
        whole.parts_carry_characters = whole.parts_carry_holes = 1;
        whole.holes_swallow_characters = 1;
    }
    return gw_params_write(gw_rule_params_table(), &whole, rules, error);
}

void gw_world_apply_rules(gw_world *world)
{
    const gw_rule_params *rules = &world->rules;
    uint32_t bottles = rules->bottles_hit_things ? GW_STOPS_BOTTLES : 0;
    uint32_t bolts = rules->bodies_stop_bolts ? GW_STOPS_BOLTS | GW_STOPS_SIGHT : 0;
    uint32_t walkers = rules->bodies_stop_walkers ? GW_STOPS_WALKERS : 0;
    gw_space_set_default_stops(world->space, GW_THING_BODY, bottles | bolts | walkers);
    gw_space_set_default_stops(world->space, GW_THING_CHARACTER, bottles);
    for (uint32_t i = 0; i < world->rule_count; i++) {
        if (world->rule_types[i]->apply_rules) {
            world->rule_types[i]->apply_rules(world);
        }
    }
}

gw_result gw_world_set_rules(gw_world *world, const gw_rule_params *rules, gw_error *error)
{
    GW_REQUIRE(world);
    GW_TRY(gw_params_read(gw_rule_params_table(), rules, &world->rules, error));
    gw_world_apply_rules(world);
    return GW_OK;
}

gw_result gw_world_get_rules(const gw_world *world, gw_rule_params *rules, gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(rules);
    return gw_params_write(gw_rule_params_table(), &world->rules, rules, error);
}
