/* North of the town: fuel, oil, water, smoke, things that burn, current, and their hazards. */
#include "town.h"

#define ON_DECK ((gw_vec3){12, 0.2f, 22})
#define OIL ((gw_vec3){8.5f, 0.5f, 22})
#define PUDDLE ((gw_vec3){-16.5f, 0.5f, 22})
#define SMOKE ((gw_vec3){-4, 0.5f, 26})
#define YARD ((gw_box){{-30, -1, 14}, {30, 6, 30}})

typedef struct state {
    gw_thing barrel, torch;
    gw_target_id wader;
    uint32_t hazard_kinds; /* A bit for each kind that has been listed. */
} state;

static void set_materials(town *place)
{
    gw_material_params wood = GW_MATERIAL_PARAMS_DEFAULT;
    wood.fuel = 3;
    CALL(gw_fire_set_material, place->fire, MATERIAL_WOOD, &wood);
    gw_material_params metal = GW_MATERIAL_PARAMS_DEFAULT;
    CALL(gw_fire_get_material, place->fire, MATERIAL_METAL, &metal);
    metal.conducts = 1;
    CALL(gw_fire_set_material, place->fire, MATERIAL_METAL, &metal);
}

static gw_thing add_burning_body(town *place, gw_vec3 position, float seconds)
{
    gw_thing body = {GW_THING_BODY, 0};
    gw_pose pose = unturned_at(position);
    CALL(gw_space_add_body, place->space, NULL, &pose, &body.id);
    gw_fuel_params fuel = GW_FUEL_PARAMS_DEFAULT;
    CALL(gw_world_get_fuel, place->world, body, &fuel);
    fuel.duration = seconds;
    CALL(gw_world_set_fuel, place->world, body, &fuel);
    return body;
}

static void open_yard(town *place, void *memory)
{
    state *own = memory;
    set_materials(place);
    gw_pour_params liquid = GW_POUR_PARAMS_DEFAULT;
    liquid.radius = 2;
    liquid.liquid = GW_LIQUID_OIL;
    CALL(gw_fire_pour, place->fire, &liquid, OIL);
    liquid.liquid = GW_LIQUID_WATER;
    CALL(gw_fire_pour, place->fire, &liquid, PUDDLE);
    own->barrel = add_burning_body(place, (gw_vec3){11, 0.7f, 22}, 2);
    own->torch = add_burning_body(place, (gw_vec3){-8, 0.5f, 17}, 30);
    CALL(gw_target_add, place->space, NULL, (gw_vec3){-22, 0.3f, 22}, &own->wader);
}

static void light_the_oil(town *place)
{
    gw_fire_params match = GW_FIRE_PARAMS_DEFAULT;
    match.rings = 1;
    const gw_fire_impact impact = {.position = {7, 0, 22}};
    gw_fire_id fire;
    CALL(gw_fire_ignite, place->fire, &match, &impact, &fire);
    CALL(gw_fire_set_user_data, place->fire, fire, 1ull << 63);
    FOLD_ONE(place->digest, uint64_t, gw_fire_get_user_data, place->fire, fire);
    FOLD_ONE(place->digest, gw_fire_state, gw_fire_get_state, place->fire, fire);
}

static void strike_the_puddle(town *place)
{
    const gw_bolt_end sky = {{PUDDLE.x, 8, PUDDLE.z}, 0};
    const gw_bolt_end water = {{PUDDLE.x, 0, PUDDLE.z}, 0};
    gw_bolt_id bolt;
    CALL(gw_lightning_bolt, place->lightning, NULL, &sky, &water, &bolt);
    CALL(gw_bolt_set_user_data, place->lightning, bolt, 5);
    FOLD_ONE(place->digest, uint64_t, gw_bolt_get_user_data, place->lightning, bolt);
}

static void cast_at_nobody(town *place)
{
    gw_chain_params chain = GW_CHAIN_PARAMS_DEFAULT;
    chain.range = 2;
    const gw_bolt_end hand = {{25, 1.5f, 27}, 0};
    gw_chain_id cast;
    CALL(gw_lightning_chain, place->lightning, &chain, NULL, &hand, 0, &cast);
    CALL(gw_chain_set_user_data, place->lightning, cast, 6);
    FOLD_ONE(place->digest, uint64_t, gw_chain_get_user_data, place->lightning, cast);
}

static void yard_after_tick(town *place, void *memory, uint32_t tick)
{
    state *own = memory;
    if (tick == 10) {
        CALL(gw_fire_smoke_cloud, place->fire, SMOKE, 2.5f, 4);
        CALL(gw_world_ignite, place->world, own->torch, ALL_TEAMS);
        cast_at_nobody(place);
    } else if (tick == 30) {
        CALL(gw_fire_throw, place->fire, NULL, (gw_vec3){SMOKE.x, 3, SMOKE.z}, (gw_vec3){0, -5, 0},
             NULL);
    } else if (tick == 70) {
        light_the_oil(place);
    } else if (tick == 120) {
        strike_the_puddle(place);
    } else if (tick > 130 && tick < 250) {
        gw_pose pose = unturned_at((gw_vec3){-8 + (float)(tick - 130) / 16, 0.5f, 17});
        CALL(gw_space_set_body_pose, place->space, own->torch.id, &pose);
    } else if (tick == 270) {
        CALL(gw_world_extinguish, place->world, own->torch, 2);
    }
}

static void read_flames(town *place)
{
    digest *into = place->digest;
    gw_flame *flames = into->scratch;
    uint32_t count;
    CALL(gw_fire_draw_flames, place->fire, 0.25f, flames, SCRATCH_BYTES / sizeof *flames, &count);
    CALL(gw_fire_sort_flames, flames, count, (gw_vec3){3, 9, 40});
    fold(into, flames, count * sizeof *flames);
    FOLD_ALL(into, gw_flame, gw_world_draw_burning_flames, place->world, 0.25f);
}

static void read_yard(town *place, void *memory)
{
    state *own = memory;
    digest *into = place->digest;
    read_flames(place);
    FOLD_ALL(into, gw_patch, gw_fire_draw_patches, place->fire, 0.25f, &YARD);
    FOLD_ALL(into, gw_smoke_puff, gw_fire_draw_smoke, place->fire, 0.25f);
    FOLD_ALL(into, gw_burn_state, gw_world_draw_burn_states, place->world, 0.25f);
    FOLD_ALL(into, gw_ribbon_vertex, gw_world_draw_arcs, place->world, 0.25f, (gw_vec3){3, 9, 40});
    FOLD_ONE(into, gw_surface_sample, gw_fire_sample_surface, place->fire, OIL, 1);
    FOLD_ONE(into, float, gw_fire_forecast_point, place->fire, ON_DECK, 0.5f, 5);

    gw_hazard *hazards = into->scratch;
    uint32_t count;
    CALL(gw_world_find_hazards, place->world, &YARD, 2, ALL_TEAMS, hazards,
         SCRATCH_BYTES / sizeof *hazards, &count);
    fold(into, hazards, count * sizeof *hazards);
    for (uint32_t i = 0; i < count; i++) {
        own->hazard_kinds |= 1u << hazards[i].kind;
    }
}

static void close_yard(town *place, void *memory)
{
    const state *own = memory;
    gw_surface_sample deck;
    CALL(gw_fire_sample_surface, place->fire, (gw_vec3){10.5f, 0.3f, 22.8f}, 0.3f, &deck);
    REQUIRE(deck.charred > 0.5f);
    gw_burn_state barrel;
    CALL(gw_world_get_burn_state, place->world, own->barrel, &barrel);
    REQUIRE(barrel.charred == 1 && !barrel.burning);
    REQUIRE(place->seen[GW_EVENT_IGNITED] == 2 && place->seen[GW_EVENT_BURNT_OUT] == 1);
    REQUIRE(place->seen[GW_EVENT_EXTINGUISHED] == 1 && place->seen[GW_EVENT_FIZZLE] == 1);
    REQUIRE(place->seen[GW_EVENT_CURRENT] == 1 && place->seen[GW_EVENT_CHAIN_MISSED] == 1);
    REQUIRE(own->hazard_kinds ==
            (1u << GW_HAZARD_FIRE | 1u << GW_HAZARD_BURNING | 1u << GW_HAZARD_CURRENT));
}

const district timber_yard = {sizeof(state), open_yard, yard_after_tick, read_yard, close_yard};
