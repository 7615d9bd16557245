/* Rehearses the show unseen, to learn when its crates tip and that the level lets it all happen. */
#include "show/stage.h"

#include "game/setup.h"
#include "level/levels.h"
#include "scene/vector.h"
#include "show/show.h"

#include <groundwork/groundwork.h>
#include <groundwork/recast.h>
#include <stdlib.h>

/* How much there is to see of crates that lean into the hole. */
static float tipping(const struct game *game, const struct site *site)
{
    float sum = 0;
    for (uint32_t i = FIRST_CRATE; game->scene->things[i].kind == SCENE_PROP; i++) {
        const gw_pose *pose = &game->things[i].pose;
        float upright =
            1 - 2 * (pose->rotation.x * pose->rotation.x + pose->rotation.z * pose->rotation.z);
        gw_vec3 offset = vec_times(vec_between(game->things[HOLE].pose.position, pose->position),
                                   1 / site->scale);
        float lean = sqrtf(fmaxf(1 - upright * upright, 0));
        float seen = fminf(fmaxf(0.6f + 2 * offset.y, 0), 1);
        bool at_rim = game->things[i].alive && hypotf(offset.x, offset.z) < 1.35f;
        sum += seen * (at_rim ? 0.3f + fminf(lean, 0.6f) : 0.15f);
    }
    return sum;
}

struct rehearsal {
    uint32_t parts; /* How many of the five mechanics did their part. */
    double best_moment;
};

static uint32_t part_in(const struct game_event *event, const struct site *site)
{
    const gw_event *core = &event->core;
    bool leap = vec_length(vec_between(core->position, core->vector)) > 2.5f * site->scale;
    return (core->type == GW_EVENT_FLAME_LIT ? 1u : 0) | (core->type == GW_EVENT_BOLT ? 2u : 0) |
           (core->type == GW_EVENT_JUMP && leap ? 4u : 0) |
           (core->type == GW_EVENT_SWALLOW ? 8u : 0) |
           (core->type == GAME_EVENT_PROBE && event->probe.pressed > 0.2f ? 16u : 0);
}

static struct rehearsal rehearse(struct game *game, const struct site *site,
                                 struct problem *problem)
{
    struct rehearsal result = {0, EARLIEST_POSTER};
    uint32_t seen = 0;
    float most = 0;
    bool started = game_start(game, problem);
    while (started && game_time(game) < HOLE_START + HOLE_TIME + 1.5) {
        game_step(game);
        for (uint32_t i = 0; i < game->event_count; i++) {
            seen |= part_in(&game->events[i], site);
        }
        float tipped = tipping(game, site);
        if (tipped > most && game_time(game) >= EARLIEST_POSTER &&
            game_time(game) < HOLE_START + HOLE_TIME + 0.5) {
            most = tipped;
            result.best_moment = game_time(game);
        }
    }
    game_stop(game);
    result.parts = (uint32_t)__builtin_popcount(seen);
    return result;
}

static bool bake_for(struct game *game, const struct site *site, struct problem *problem)
{
    float body = site_body_scale(site);
    bool narrowed = navmesh_narrow(game->scene, game->level, site->origin);
    if (game->navmesh && !narrowed) {
        return true;
    }
    gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
    params.agent_radius *= body;
    params.agent_height = fmaxf(params.agent_height * body, 0.1f);
    params.step_height *= body;
    params.min_island_area *= body * body;
    scene_params_differ(&game->scene->groups[SCENE_BAKE], gw_bake_params_table(), &params, NULL);
    return game_load_navmesh(game, problem);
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

bool stage_show(struct game *game, struct problem *problem)
{
    struct scene *scene = game->scene;
    struct site sites[SITE_CHOICES];
    uint32_t count = site_find(game->level, sites);
    /* This stands unless a rehearsal finds a more exact cause. */
    problem_describe(problem, "%s: has no floor with room to show the mechanics on", scene->path);
    scene->camera.shots = calloc(1, sizeof *scene->camera.shots);
    scene->camera.shot_count = scene->camera.shots != NULL;
    if (!scene->camera.shots) {
        return problem_set(problem, "out of memory");
    }
    bool quiet = game->options.quiet;
    game->options.quiet = true;
    struct rehearsal best = {0};
    const struct site *chosen = NULL;
    for (uint32_t i = 0; i < count && best.parts < 5; i++) {
        struct rehearsal tried =
            bake_for(game, &sites[i], problem) && show_write(game, &sites[i], EARLIEST_POSTER)
                ? rehearse(game, &sites[i], problem)
                : (struct rehearsal){0};
        if (tried.parts > best.parts) {
            best = tried;
            chosen = &sites[i];
        }
    }
    game->options.quiet = quiet;
    if (!chosen || !bake_for(game, chosen, problem)) {
        return false;
    }
    if (!show_write(game, chosen, best.best_moment)) {
        return problem_set(problem, "out of memory");
    }
    if (game->options.playable) {
        hand_over(scene);
    }
    return true;
}
