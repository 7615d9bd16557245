/*
 * Runs the preview unseen at each of the best placements, to learn whether the level lets all of it
 * happen and when its crates tip. Where the character cannot jump, it tries again at half the size.
 */
#include "preview/preview.h"

#include "game/setup.h"
#include "level/levels.h"
#include "preview/script.h"
#include "scene/vector.h"

#include <groundwork/groundwork.h>
#include <groundwork/recast.h>
#include <stdlib.h>

/* How much there is to see of crates that lean into the hole. */
static float tipping(const struct game *game, const struct placement *placement)
{
    float sum = 0;
    for (uint32_t i = FIRST_CRATE; game->scene->things[i].kind == SCENE_PROP; i++) {
        const gw_pose *pose = &game->things[i].pose;
        float upright =
            1 - 2 * (pose->rotation.x * pose->rotation.x + pose->rotation.z * pose->rotation.z);
        gw_vec3 offset = vec_times(vec_between(game->things[HOLE].pose.position, pose->position),
                                   1 / placement->scale);
        float lean = sqrtf(fmaxf(1 - upright * upright, 0));
        float seen = fminf(fmaxf(0.6f + 2 * offset.y, 0), 1);
        bool at_rim = game->things[i].alive && hypotf(offset.x, offset.z) < 1.35f;
        sum += seen * (at_rim ? 0.3f + fminf(lean, 0.6f) : 0.15f);
    }
    return sum;
}

enum {
    FIRE_PLAYED = 1,
    LIGHTNING_PLAYED = 2,
    JUMP_PLAYED = 4,
    HOLE_PLAYED = 8,
    GRASS_PLAYED = 16,
    ALL_PLAYED = 31
};

struct dry_run {
    uint32_t played; /* The mechanics that were seen at work. */
    double best_moment;
};

static uint32_t mechanic_in(const struct game_event *event, const struct placement *placement)
{
    const gw_event *core = &event->core;
    bool leap = vec_length(vec_between(core->position, core->vector)) > 2.5f * placement->scale;
    return (core->type == GW_EVENT_FLAME_LIT ? FIRE_PLAYED : 0u) |
           (core->type == GW_EVENT_BOLT ? LIGHTNING_PLAYED : 0u) |
           (core->type == GW_EVENT_JUMP && leap ? JUMP_PLAYED : 0u) |
           (core->type == GW_EVENT_SWALLOW ? HOLE_PLAYED : 0u) |
           (core->type == GAME_EVENT_PROBE && event->probe.pressed > 0.2f ? GRASS_PLAYED : 0u);
}

static struct dry_run run_dry(struct game *game, const struct placement *placement)
{
    struct dry_run result = {0, EARLIEST_POSTER};
    float most = 0;
    struct problem ignored; /* It would be about a scene that the user did not write. */
    bool started = game_start(game, &ignored);
    while (started && game_time(game) < HOLE_START + HOLE_TIME + 1.5) {
        game_step(game);
        for (uint32_t i = 0; i < game->event_count; i++) {
            result.played |= mechanic_in(&game->events[i], placement);
        }
        float tipped = tipping(game, placement);
        if (tipped > most && game_time(game) >= EARLIEST_POSTER &&
            game_time(game) < HOLE_START + HOLE_TIME + 0.5) {
            most = tipped;
            result.best_moment = game_time(game);
        }
    }
    game_stop(game);
    return result;
}

struct search {
    struct game *game;
    float baked_body; /* The body scale for which the game's navmesh was baked, or 0. */
    struct dry_run best;
    struct placement chosen;
};

static bool bake_for(struct search *search, const struct placement *placement,
                     struct problem *problem)
{
    struct game *game = search->game;
    float body = placement_body_scale(placement);
    bool narrowed = navmesh_narrow(game->scene, game->level, placement->origin);
    if (game->navmesh && body == search->baked_body && !narrowed) {
        return true;
    }
    gw_bake_params defaults;
    scene_group_defaults(game->scene, SCENE_BAKE, &defaults);
    gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
    params.agent_radius *= body;
    params.agent_height = fmaxf(params.agent_height * body, 0.1f);
    params.step_height *= body;
    params.min_island_area *= body * body;
    scene_params_differ(&game->scene->groups[SCENE_BAKE], gw_bake_params_table(), &params,
                        &defaults);
    search->baked_body = body;
    return game_load_navmesh(game, problem);
}

static bool is_better(uint32_t played, uint32_t than)
{
    return __builtin_popcount(played) > __builtin_popcount(than);
}

/* Returns the largest scale that it tried, or 0 if the plan fits nowhere. */
static float try_placements(struct search *search, float largest_scale, struct problem *problem)
{
    struct game *game = search->game;
    struct placement placements[PLACEMENT_CHOICES];
    uint32_t count = placement_find(game->level, largest_scale, placements);
    for (uint32_t i = 0; i < count && search->best.played != ALL_PLAYED; i++) {
        if (!bake_for(search, &placements[i], problem)) {
            return 0;
        }
        struct dry_run tried = preview_write_script(game, &placements[i], EARLIEST_POSTER)
                                   ? run_dry(game, &placements[i])
                                   : (struct dry_run){0};
        if (is_better(tried.played, search->best.played)) {
            search->best = tried;
            search->chosen = placements[i];
        }
    }
    return count ? placements[0].scale : 0;
}

/* A player has the character and the hole; only the fire is left to start by itself. */
static void hand_over(struct scene *scene)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (scene->actions[i].verb == SCENE_IGNITE) {
            scene->actions[kept] = scene->actions[i];
            scene->actions[kept].entry = kept;
            kept++;
        }
    }
    scene->action_count = kept;
}

bool preview_generate(struct game *game, struct problem *problem)
{
    struct scene *scene = game->scene;
    scene->camera.shots = calloc(1, sizeof *scene->camera.shots);
    scene->camera.shot_count = scene->camera.shots != NULL;
    if (!scene->camera.shots) {
        return problem_set(problem, "out of memory");
    }
    /* This stands unless baking fails, which gives its own cause. */
    problem_describe(problem, "%s: has no floor with room to show the mechanics on", scene->path);
    bool quiet = game->options.quiet;
    game->options.quiet = true;
    struct search search = {.game = game};
    float scale = 1;
    while (scale > 0 && !(search.best.played & JUMP_PLAYED)) {
        scale = try_placements(&search, scale, problem) / 2;
    }
    game->options.quiet = quiet;
    if (!search.best.played || !bake_for(&search, &search.chosen, problem)) {
        return false;
    }
    if (!preview_write_script(game, &search.chosen, search.best.best_moment)) {
        return problem_set(problem, "out of memory");
    }
    if (game->options.playable) {
        hand_over(scene);
    }
    return true;
}
