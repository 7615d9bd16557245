/* Plays the town's districts together, and rolls them back as a networked game would. */
#include "town.h"

#include <string.h>

/* Every ROLLBACK_PERIOD ticks, the last ROLLBACK_TICKS are undone and played again. */
#define ROLLBACK_PERIOD 50
#define ROLLBACK_TICKS 35
#define READ_PERIOD 40

#define BOX_TRIANGLES 12
#define MAX_BOXES 3

static const district *const districts[] = {&outskirts, &timber_yard, &heights, &arena};
#define DISTRICT_COUNT (sizeof districts / sizeof districts[0])

/* Box i has material i. */
static gw_level *level_of_boxes(const gw_box *boxes, uint32_t box_count)
{
    /* Corner n of a box is at its max on each axis whose bit is set in n. */
    static const uint8_t corner_of[3 * BOX_TRIANGLES] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
                                                         0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3,
                                                         0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    gw_vec3 corners[MAX_BOXES * 8];
    uint32_t indices[MAX_BOXES * 3 * BOX_TRIANGLES];
    uint8_t materials[MAX_BOXES * BOX_TRIANGLES];
    for (uint32_t i = 0; i < 8 * box_count; i++) {
        gw_box box = boxes[i / 8];
        corners[i] = (gw_vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                               i & 4 ? box.max.z : box.min.z};
    }
    for (uint32_t i = 0; i < 3 * BOX_TRIANGLES * box_count; i++) {
        uint32_t box = i / (3 * BOX_TRIANGLES);
        indices[i] = 8 * box + corner_of[i % (3 * BOX_TRIANGLES)];
        materials[i / 3] = (uint8_t)box;
    }
    gw_level *level = NULL;
    CALL(gw_level_create, corners, 8 * box_count, indices, BOX_TRIANGLES * box_count, materials,
         NULL, &level);
    return level;
}

gw_level *level_of_box(gw_box box)
{
    return level_of_boxes(&box, 1);
}

gw_navmesh *navmesh_on_box(gw_box box, float margin)
{
    gw_vec3 a = {box.min.x + margin, box.max.y, box.min.z + margin};
    gw_vec3 c = {box.max.x - margin, box.max.y, box.max.z - margin};
    const gw_vec3 corners[] = {a, {a.x, a.y, c.z}, c, a, c, {c.x, a.y, a.z}};
    gw_navmesh *navmesh = NULL;
    CALL(gw_navmesh_create, corners, 6, NULL, 2, NULL, NULL, &navmesh);
    return navmesh;
}

/* All that a rollback restores: the world's snapshot, and the game's own memory. */
typedef struct game {
    town place;
    void *states[DISTRICT_COUNT];
    uint8_t *snapshot;
    uint32_t snapshot_size;
} game;

static game allocate_game(void)
{
    game made = {.snapshot = malloc(SCRATCH_BYTES)};
    for (size_t i = 0; i < DISTRICT_COUNT; i++) {
        made.states[i] = calloc(1, districts[i]->state_size);
    }
    return made;
}

static void free_game(game *freed)
{
    for (size_t i = 0; i < DISTRICT_COUNT; i++) {
        free(freed->states[i]);
    }
    free(freed->snapshot);
}

static void copy_game(game *to, const game *from)
{
    to->place = from->place;
    for (size_t i = 0; i < DISTRICT_COUNT; i++) {
        memcpy(to->states[i], from->states[i], districts[i]->state_size);
    }
}

static town open_world(const gw_level *level, const gw_navmesh *navmesh, digest *into)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.seed = 11;
    gw_world *world = NULL;
    CALL(gw_world_create, level, navmesh, &config, NULL, &world);
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    CALL(gw_rule_params_preset, GW_PRESET_DYNAMIC, &rules);
    CALL(gw_world_set_rules, world, &rules);
    town place = {.digest = into, .world = world};
    place.space = gw_world_space(world);
    place.fire = gw_world_fire(world);
    place.lightning = gw_world_lightning(world);
    place.jump = gw_world_jump(world);
    place.hole = gw_world_hole(world);
    place.grass = gw_world_grass(world);
    return place;
}

static void play_until(game *played, uint32_t last)
{
    town *place = &played->place;
    for (uint32_t tick = gw_world_tick(place->world); tick < last; tick++) {
        CALL(gw_world_step, place->world);
        uint32_t count;
        const gw_event *events = gw_world_events(place->world, &count);
        for (uint32_t i = 0; i < count; i++) {
            place->seen[events[i].type % MAX_EVENT_TYPE]++;
        }
        for (size_t i = 0; i < DISTRICT_COUNT; i++) {
            if (tick % READ_PERIOD == 5) {
                districts[i]->read(place, played->states[i]);
            }
            districts[i]->after_tick(place, played->states[i], tick);
        }
    }
}

static void play_again(game *played, const game *kept, uint32_t last, uint64_t expected,
                       const char *after)
{
    copy_game(played, kept);
    play_until(played, last);
    if (gw_world_hash(played->place.world) != expected) {
        fprintf(stderr, "The town differs at tick %u after a %s.\n", (unsigned)last, after);
        exit(1);
    }
}

/* Plays to `last`, and then again from a checkpoint and from a snapshot, to the same world. */
static void play_thrice_until(game *played, game *kept, uint32_t last)
{
    gw_world *world = played->place.world;
    uint32_t first = gw_world_tick(world);
    CALL(gw_world_checkpoint, world, 2);
    CALL(gw_world_save, world, kept->snapshot, SCRATCH_BYTES, &kept->snapshot_size);
    copy_game(kept, played);
    play_until(played, last);
    uint64_t expected = gw_world_hash(world);

    CALL(gw_world_rewind, world, first);
    play_again(played, kept, last, expected, "rewind");
    CALL(gw_world_restore, world, kept->snapshot, kept->snapshot_size);
    play_again(played, kept, last, expected, "restore");
}

void play_town(digest *into)
{
    const gw_box ground[MAX_BOXES] = {{{-30, -1, -30}, {30, 0, 30}}, DECK, PLATE};
    gw_level *level = level_of_boxes(ground, MAX_BOXES);
    gw_navmesh *navmesh = navmesh_on_box(ground[0], 0.3f);
    game played = allocate_game();
    game kept = allocate_game();
    played.place = open_world(level, navmesh, into);
    for (size_t i = 0; i < DISTRICT_COUNT; i++) {
        districts[i]->open(&played.place, played.states[i]);
    }
    for (uint32_t tick = ROLLBACK_PERIOD; tick <= TOWN_TICKS; tick += ROLLBACK_PERIOD) {
        play_until(&played, tick - ROLLBACK_TICKS);
        play_thrice_until(&played, &kept, tick);
    }
    into->world = gw_world_hash(played.place.world);
    for (size_t i = 0; i < DISTRICT_COUNT; i++) {
        districts[i]->close(&played.place, played.states[i]);
    }
    gw_world_destroy(played.place.world);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
    free_game(&played);
    free_game(&kept);
}
