/* Fire in grass. The fire's own fronts do the spreading; this lends them the grass and the wind. */
#include "world/world.h"

static gw_fire_weather weather(const void *context)
{
    const gw_world *world = context;
    uint32_t fields = 0;
    if (world->grass) {
        gw_grass_get_fields(world->grass, NULL, 0, &fields, NULL);
    }
    return (gw_fire_weather){.wind = world->rules.wind,
                             .grass_burns = fields && world->rules.fire_lights_grass,
                             .grass_speed = world->rules.grass_fire_speed,
                             .grass_duration = world->rules.grass_fire_duration};
}

static float grass_in(const void *context, gw_vec3 center, float radius)
{
    const gw_world *world = context;
    return world->grass ? gw_grass_fuel(world->grass, center, radius) : 0.0f;
}

static bool grows_in(const void *context, gw_box box)
{
    return gw_grass_may_burn_in(((const gw_world *)context)->grass, box);
}

static bool is_mown(const void *context, gw_vec3 point)
{
    const gw_world *world = context;
    return world->grass && gw_grass_is_mown(world->grass, point);
}

static bool burn(void *context, gw_vec3 center, float radius)
{
    return gw_grass_burn_disc(((gw_world *)context)->grass, center, radius) != 0;
}

static gw_result create(gw_world *world, gw_error *error)
{
    (void)error;
    gw_fire_set_meadow(world->fire,
                       &(gw_fire_meadow){world, weather, grass_in, grows_in, is_mown, burn});
    return GW_OK;
}

/* The rule has no state of its own now. Its section is there to read that of version 1. */
static void save(const void *object, gw_writer *writer)
{
    (void)object;
    (void)writer;
}

/* Version 1 kept the flames that were spreading through grass here, as an array of these. */
typedef struct version1_front {
    uint32_t fire, flame;
    uint32_t unused[9];
    uint32_t directions;
} version1_front;

static void load(void *object, gw_reader *reader)
{
    if (reader->version != 1) {
        return;
    }
    uint32_t count = gw_read_u32(reader);
    uint32_t words = gw_read_u32(reader);
    gw_read_check(reader, !count || words * sizeof(uint32_t) == sizeof(version1_front),
                  "grass fires");
    for (; count && reader->result == GW_OK; count--) {
        version1_front front;
        gw_read_words(reader, &front, words);
        gw_fire_resume_in_grass(((gw_world *)object)->fire, front.fire, front.flame,
                                front.directions);
    }
}

const gw_rule_type gw_wildfire_rule = {
    .section = {GW_TAG('W', 'I', 'L', 'D'), 2, save, load},
    .needs = GW_SYSTEM_FIRE,
    .create = create,
};
