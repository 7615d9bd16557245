#include "launch/player.h"

#include "game/setup.h"
#include "level/levels.h"
#include "preview/placement.h"
#include "scene/vector.h"

#include <groundwork/groundwork.h>
#include <stdio.h>

/* Its first character, what its camera looks at, its first thing or fire, or a good open place. */
static gw_vec3 focus_of(const struct game *game)
{
    const struct scene *scene = game->scene;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (scene->things[i].kind == SCENE_CHARACTER) {
            return scene->things[i].position;
        }
    }
    if (scene->camera.shot_count && scene->camera.follow == SCENE_NOBODY) {
        return scene->camera.shots[0].target;
    }
    if (scene->thing_count) {
        const struct scene_thing *first = scene->things;
        return first->kind == SCENE_GRASS ? vec_mix(first->box.min, first->box.max, 0.5f)
                                          : first->position;
    }
    if (scene->action_count && scene->actions[0].verb == SCENE_IGNITE) {
        return scene->actions[0].position;
    }
    struct placement placements[PLACEMENT_CHOICES];
    return placement_find(game->level, 1, placements) ? placements[0].anchors[ANCHOR_APEX]
                                                      : (gw_vec3){0};
}

/* Level floor under the navmesh, as far from the scene's things as a ring about `centre` allows. */
static bool find_spot(const struct game *game, gw_vec3 centre, float radius, gw_vec3 *spot)
{
    float best = -1;
    for (int degrees = 0; degrees < 360; degrees += 30) {
        gw_nav_point near = {0};
        gw_hit floor = {0};
        gw_navmesh_nearest(game->navmesh, vec_step(centre, vec_toward(degrees, 0), radius), 1000,
                           GW_ALL_AREAS, &near, NULL);
        gw_level_raycast(game->level, vec_raise(near.position, 0.5f),
                         vec_raise(near.position, -0.8f), &floor, NULL);
        float room = radius;
        for (uint32_t i = 0; i < game->scene->thing_count; i++) {
            room = fminf(room,
                         vec_length(vec_between(floor.position, game->scene->things[i].position)));
        }
        float score = room / (1 + near.distance);
        if (near.found && floor.hit && floor.normal.y > 0.8f && score > best) {
            best = score;
            *spot = floor.position;
        }
    }
    return best >= 0;
}

static bool add_missing(struct game *game, uint32_t kind, const char *name, float distance)
{
    struct scene_thing thing = scene_thing_default(kind);
    if (!find_spot(game, focus_of(game), distance, &thing.position)) {
        return true;
    }
    if (kind == SCENE_CHARACTER) {
        gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
        params.buffer_time = 0.15f;
        params.steps_off_ledges = 1;
        scene_params_differ(&thing.params, gw_character_params_table(), &params, NULL);
    }
    snprintf(thing.name, sizeof thing.name, "%s", name);
    for (uint32_t number = 2; scene_find(game->scene, thing.name) != SCENE_NOBODY; number++) {
        snprintf(thing.name, sizeof thing.name, "%s%u", name, number);
    }
    return scene_add_thing(game->scene, &thing);
}

static bool lacks(const struct scene *scene, uint32_t kind)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.systems = scene->systems;
    scene_params_apply(&scene->groups[SCENE_CONFIG], gw_config_table(), &config);
    return config.systems & scene_kind_system(kind) && !scene_has_kind(scene, kind);
}

bool add_player(struct game *game, struct problem *problem)
{
    /* A timed round is the hole's alone. */
    bool hero = game->scene->time_limit == 0 && lacks(game->scene, SCENE_CHARACTER);
    bool hole = lacks(game->scene, SCENE_HOLE);
    if (!hero && !hole) {
        return true;
    }
    if (!game->navmesh && !scene_has_kind(game->scene, SCENE_CHARACTER)) {
        navmesh_narrow(game->scene, game->level, focus_of(game));
    }
    if (!game->navmesh && !game_load_navmesh(game, problem)) {
        return false;
    }
    return ((!hero || add_missing(game, SCENE_CHARACTER, "hero", 2)) &&
            (!hole || add_missing(game, SCENE_HOLE, "pit", 4))) ||
           problem_set(problem, "%s: has no room for a player among its limit of %d things",
                       game->scene->path, SCENE_MAX_THINGS);
}
