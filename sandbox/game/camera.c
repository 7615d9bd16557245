#include "game/internal.h"
#include "scene/vector.h"

static struct game_view view_of(const struct scene_shot *shot)
{
    return (struct game_view){shot->position, shot->target, shot->fov};
}

/* `sum` plus `weight` times a shot. */
static struct game_view add_shot(struct game_view sum, const struct scene_shot *shot, double weight)
{
    return (struct game_view){vec_step(sum.position, shot->position, (float)weight),
                              vec_step(sum.target, shot->target, (float)weight),
                              sum.fov + shot->fov * (float)weight};
}

/* A Catmull-Rom curve through the shots. Two alone are joined by a straight, even move. */
static struct game_view view_on_path(const struct scene_camera *camera, double time)
{
    const struct scene_shot *first = camera->shots;
    const struct scene_shot *last = first + camera->shot_count - 1;
    if (time <= first->at || time >= last->at) {
        return view_of(time >= last->at ? last : first);
    }
    const struct scene_shot *from = first;
    while (from[1].at <= time) {
        from++;
    }
    const struct scene_shot *to = from + 1;
    /* Two shots at one time are a cut, which the curve does not look across. */
    const struct scene_shot *before = from > first && from[-1].at < from->at ? from - 1 : from;
    const struct scene_shot *after = to < last && to[1].at > to->at ? to + 1 : to;
    double span = to->at - from->at;
    double s = (time - from->at) / span;
    double blend = s * s * (3 - 2 * s);
    double leaving = s * (1 - s) * (1 - s) * span / (to->at - before->at);
    double arriving = s * s * (s - 1) * span / (after->at - from->at);
    struct game_view view = {0};
    view = add_shot(view, before, -leaving);
    view = add_shot(view, from, 1 - blend - arriving);
    view = add_shot(view, to, blend + leaving);
    view = add_shot(view, after, arriving);
    view.fov = fminf(fmaxf(view.fov, 1), 150);
    return view;
}

static struct game_view view_of_level(const gw_level *level)
{
    gw_level_info info;
    gw_level_get_info(level, &info, NULL);
    gw_vec3 middle = vec_mix(info.bounds.min, info.bounds.max, 0.5f);
    float size = vec_length(vec_between(info.bounds.min, info.bounds.max));
    return (struct game_view){vec_step(middle, vec_toward(25, 35), size), middle, 45};
}

struct game_view game_camera(const struct game *game, float alpha)
{
    const struct scene_camera *camera = &game->scene->camera;
    if (!camera->shot_count) {
        return view_of_level(game->level);
    }
    struct game_view view = view_on_path(camera, game_time(game) - (1.0 - alpha) / game->tick_rate);
    if (camera->follow != SCENE_NOBODY) {
        gw_vec3 followed = game_pose(game, camera->follow, alpha).position;
        view.position = vec_step(view.position, followed, 1);
        view.target = vec_step(view.target, followed, 1);
    }
    return view;
}
