/* Systems on a space with no world, each rolled back by itself, and a world with two systems. */
#include "town.h"

#include <string.h>

#define FLOOR ((gw_box){{-20, -1, -20}, {20, 0, 20}})
#define TICKS 20

/* Requires that a system, saved and run on, comes to the same state after it is restored. */
#define ROLL_BACK(into, name, system) \
    do { \
        enum { \
            ROOM = SCRATCH_BYTES / 4 \
        }; \
        uint8_t *saved = (into)->scratch; \
        uint32_t sizes[3] = {0}; \
        for (size_t pass = 0; pass < 3; pass++) { \
            for (int tick = 0; tick < TICKS; tick++) { \
                CALL(gw_##name##_step, system); \
            } \
            CALL(gw_##name##_system_save, system, saved + pass * ROOM, ROOM, &sizes[pass]); \
            CALL(gw_##name##_system_restore, system, saved, sizes[0]); \
        } \
        REQUIRE(sizes[1] == sizes[2] && \
                memcmp(saved + ROOM, saved + (size_t)2 * ROOM, sizes[1]) == 0); \
        fold(into, saved + ROOM, sizes[1]); \
    } while (0)

static void play_fire(digest *into, const gw_space *space)
{
    gw_fire_system *fire = NULL;
    CALL(gw_fire_system_create, space, &fire);
    const gw_fire_impact impact = {.position = {0, 0, 0}};
    CALL(gw_fire_ignite, fire, NULL, &impact, NULL);
    ROLL_BACK(into, fire, fire);
    gw_fire_system_destroy(fire);
}

static void play_lightning(digest *into, const gw_space *space)
{
    gw_lightning_system *lightning = NULL;
    CALL(gw_lightning_system_create, space, &lightning);
    gw_bolt_params lasting = GW_BOLT_PARAMS_DEFAULT;
    lasting.duration = 5;
    const gw_bolt_end ends[2] = {{{0, 5, 0}, 0}, {{3, 0, 0}, 0}};
    CALL(gw_lightning_bolt, lightning, &lasting, &ends[0], &ends[1], NULL);
    ROLL_BACK(into, lightning, lightning);
    gw_lightning_system_destroy(lightning);
}

static void play_jump(digest *into, const gw_space *space)
{
    gw_navmesh *navmesh = navmesh_on_box(FLOOR, 0.3f);
    gw_jump_system *jump = NULL;
    CALL(gw_jump_system_create, space, navmesh, &jump);
    gw_character_id hero;
    CALL(gw_character_add, jump, NULL, (gw_vec3){0, 0, 0}, (gw_vec3){1, 0, 0}, &hero);
    CALL(gw_character_jump, jump, hero);
    ROLL_BACK(into, jump, jump);
    gw_jump_system_destroy(jump);
    gw_navmesh_destroy(navmesh);
}

static void play_hole(digest *into, const gw_space *space)
{
    gw_hole_system *holes = NULL;
    CALL(gw_hole_system_create, space, &holes);
    gw_hole_id hole;
    CALL(gw_hole_add, holes, NULL, (gw_vec3){0, 0, 0}, &hole);
    CALL(gw_hole_set_velocity, holes, hole, (gw_vec3){2, 0, 1});
    ROLL_BACK(into, hole, holes);
    gw_hole_system_destroy(holes);
}

static void play_grass(digest *into, const gw_space *space)
{
    gw_grass_system *grass = NULL;
    CALL(gw_grass_system_create, space, &grass);
    const gw_vec3 roots[] = {{0, 0, 0}, {0.5f, 0, 0}, {4, 0, 0}};
    gw_field_id field;
    CALL(gw_grass_plant, grass, NULL, roots, 3, &field);
    CALL(gw_grass_blast, grass, (gw_vec3){1, 0, 0}, 2);
    ROLL_BACK(into, grass, grass);
    gw_grass_system_destroy(grass);
}

static void play_world_of_two(digest *into, const gw_level *level)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.systems = GW_SYSTEM_FIRE | GW_SYSTEM_GRASS;
    gw_world *world = NULL;
    CALL(gw_world_create, level, NULL, &config, NULL, &world);
    REQUIRE(!gw_world_hole(world) && !gw_world_jump(world) && !gw_world_lightning(world));
    const gw_box meadow = {{-4, -1, -4}, {4, 1, 4}};
    gw_field_id field;
    CALL(gw_grass_scatter, gw_world_grass(world), NULL, &meadow, &field);
    CALL(gw_fire_throw, gw_world_fire(world), NULL, (gw_vec3){0, 2, 0}, (gw_vec3){1, 0, 0}, NULL);
    CALL(gw_world_advance, world, 2.0);
    into->world = gw_world_hash(world);
    gw_world_destroy(world);
}

void play_systems_alone(digest *into)
{
    static void (*const plays[])(digest *, const gw_space *) = {play_fire, play_lightning,
                                                                play_jump, play_hole, play_grass};
    gw_level *level = level_of_box(FLOOR);
    for (size_t i = 0; i < sizeof plays / sizeof plays[0]; i++) {
        gw_space *space = NULL;
        CALL(gw_space_create, level, NULL, NULL, &space);
        plays[i](into, space);
        gw_space_destroy(space);
    }
    play_world_of_two(into, level);
    gw_level_destroy(level);
}
