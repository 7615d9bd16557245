#include "render/framing.h"

#include "render/maths.h"
#include "render/noise.h"

#include <groundwork/world.h>
#include <stdlib.h>

enum {
    MAX_SUBJECTS = 96,
    BEARINGS = 24
};

/* A ball that should be in the picture, with its centre in sight. */
typedef struct subject {
    vec3s centre;
    float radius;
    float weight;
} subject;

typedef struct framing {
    const gw_space *space;
    float aspect;
    subject subjects[MAX_SUBJECTS];
    uint32_t count, offered;
} framing;

/* Past the limit it keeps an even sample. */
static void offer(framing *self, gw_vec3 point, float raise, float radius, float weight)
{
    self->offered++;
    uint32_t slot = self->count < MAX_SUBJECTS
                        ? self->count++
                        : (uint32_t)(noise_hash(self->offered, 0) * (float)self->offered);
    if (slot < MAX_SUBJECTS) {
        self->subjects[slot] = (subject){{{point.x, point.y + raise, point.z}}, radius, weight};
    }
}

static void offer_things(framing *self, const struct game *game)
{
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        const struct scene_thing *thing = &game->scene->things[i];
        gw_vec3 at = game->things[i].pose.position;
        if (!game->things[i].alive || thing->kind == SCENE_GRASS) {
            continue;
        }
        if (thing->kind == SCENE_CHARACTER) {
            offer(self, at, 1, 1.3f, 3);
        } else if (thing->kind == SCENE_HOLE) {
            offer(self, at, 0.2f, 1.6f, 3);
        } else if (thing->kind == SCENE_TARGET) {
            offer(self, at, 0, 1, 1);
        } else {
            offer(self, at, 0, glms_vec3_norm(to_glm(thing->size)) / 2, 0.3f);
        }
    }
}

/* A point that something still has to reach, if the level lets it. */
static void offer_goal(framing *self, const struct game *game, uint32_t thing, vec3s motion)
{
    vec3s from = moved(to_glm(game->things[thing].pose.position), GLMS_YUP, 1);
    gw_hit wall = {.fraction = 1};
    gw_space_raycast(self->space, from_glm(from), from_glm(glms_vec3_add(from, motion)), &wall,
                     NULL);
    offer(self, from_glm(moved(from, motion, 0.9f * wall.fraction)), 0, 1.3f, 1);
}

/* Where the bottle breaks, if it is thrown from where its thrower now stands. */
static void offer_throw(framing *self, const struct game *game, const struct scene_action *action)
{
    gw_vec3 from = action->from.point;
    if (action->from.kind == SCENE_AT_THING) {
        from = game->things[action->from.thing].pose.position;
        from.y += 1;
    }
    uint32_t count;
    gw_hit impact = {0};
    gw_fire_preview_throw(gw_world_fire(game->world), NULL, from, action->velocity, NULL, 0, &count,
                          &impact, NULL);
    if (impact.hit) {
        offer(self, from_glm(moved(to_glm(impact.position), to_glm(impact.normal), 0.6f)), 0, 2.5f,
              3);
    }
}

static void offer_flames(framing *self, const gw_fire_system *fire)
{
    const uint32_t samples = 12;
    uint32_t count = 0;
    gw_fire_draw_flames(fire, 1, NULL, 0, &count, NULL);
    gw_flame *flames = count ? malloc(count * sizeof *flames) : NULL;
    if (flames && gw_fire_draw_flames(fire, 1, flames, count, &count, NULL) == GW_OK) {
        for (uint32_t i = 0; i < count; i += count / samples + 1) {
            offer(self, from_glm(moved(to_glm(flames[i].position), to_glm(flames[i].normal), 0.4f)),
                  0, 1, 0.3f);
        }
    }
    free(flames);
}

static void offer_action(framing *self, const struct game *game, const struct scene_action *action)
{
    const struct scene_place *ends[] = {&action->from, &action->to};
    for (int i = 0; i < 2; i++) {
        if (ends[i]->kind == SCENE_AT_POINT) {
            offer(self, ends[i]->point, 0, 0.5f, 1.5f);
        }
    }
    bool to_come = game_tick_at(game, action->at) + 1 >= game_tick(game);
    if (action->verb == SCENE_IGNITE) {
        offer(self, action->position, 0.6f, 2.5f, 3);
    } else if (action->verb == SCENE_THROW && (to_come || action->from.kind == SCENE_AT_POINT)) {
        offer_throw(self, game, action);
    } else if (action->verb == SCENE_CUT || action->verb == SCENE_BURN) {
        offer(self, action->position, 0.4f, fminf(action->radius, 5), 1);
    } else if (action->verb == SCENE_JUMP && to_come) {
        offer_goal(self, game, action->who,
                   glms_vec3_scale_as(to_glm(game->scene->things[action->who].facing), 6));
    } else if (action->verb == SCENE_MOVE && to_come) {
        offer_goal(self, game, action->who, glms_vec3_scale(to_glm(action->velocity), 2));
    }
}

/* With nothing going on, the grass is the subject, or else the whole level. */
static void offer_backdrop(framing *self, const struct game *game)
{
    gw_level_info level = {0};
    gw_level_get_info(game->level, &level, NULL);
    vec3s low = to_glm(level.bounds.min), high = to_glm(level.bounds.max);
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        const struct scene_thing *thing = &game->scene->things[i];
        if (thing->kind == SCENE_GRASS) {
            low = glms_vec3_maxv(low, to_glm(thing->box.min));
            high = glms_vec3_minv(high, to_glm(thing->box.max));
            break;
        }
    }
    offer(self, from_glm(glms_vec3_center(low, high)), 0.5f, 0.28f * glms_vec3_distance(low, high),
          1);
}

static vec3s middle_of(const framing *self)
{
    vec3s low = self->subjects[0].centre, high = low;
    for (const subject *each = self->subjects; each < self->subjects + self->count; each++) {
        low = glms_vec3_minv(low, each->centre);
        high = glms_vec3_maxv(high, each->centre);
    }
    return glms_vec3_center(low, high);
}

/* The nearest camera along `back` that has every subject in its picture, with equal margins. */
static camera fit(const framing *self, vec3s middle, vec3s back, float fov)
{
    mat4s to_view = view_along(glms_vec3_negate(back));
    float slopes[2] = {tanf(glm_rad(fov) / 2) * self->aspect, tanf(glm_rad(fov) / 2)};
    vec3s shift = {{0, 0, 5}};
    for (int axis = 0; axis < 2; axis++) {
        /* Where the picture's two edges cross the plane through the middle. */
        float low = INFINITY, high = -INFINITY;
        for (const subject *each = self->subjects; each < self->subjects + self->count; each++) {
            vec3s at = glms_mat4_mulv3(to_view, glms_vec3_sub(each->centre, middle), 0);
            float margin = 1.15f * each->radius + at.z * slopes[axis];
            low = fminf(low, at.raw[axis] - margin);
            high = fmaxf(high, at.raw[axis] + margin);
        }
        shift.raw[axis] = (low + high) / 2;
        shift.z = fmaxf(shift.z, (high - low) / 2 / slopes[axis]);
    }
    vec3s eye = glms_vec3_add(middle, glms_mat4_mulv3(glms_mat4_transpose(to_view), shift, 0));
    return (camera){from_glm(eye), from_glm(moved(eye, back, -shift.z)), fov};
}

/* How far the view from `eye` runs along a unit direction, up to `limit`. */
static float clear_run(const framing *self, gw_vec3 eye, vec3s direction, float limit)
{
    gw_hit hit = {.fraction = 1};
    gw_space_raycast(self->space, eye, from_glm(moved(to_glm(eye), direction, limit)), &hit, NULL);
    return hit.fraction * limit;
}

/* From 0 to 1: the subjects that are in the picture, not looming, hidden or overlapping. */
static float share_visible(const framing *self, const camera *view)
{
    mat4s to_view = view_along(glms_vec3_sub(to_glm(view->target), to_glm(view->eye)));
    float slope = tanf(glm_rad(view->fov) / 2);
    float focus = glms_vec3_distance(to_glm(view->eye), to_glm(view->target));
    vec3s directions[MAX_SUBJECTS];
    float shown = 0, total = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const subject *each = &self->subjects[i];
        vec3s offset = glms_vec3_sub(each->centre, to_glm(view->eye));
        vec3s at = glms_mat4_mulv3(to_view, offset, 0);
        float distance = glms_vec3_norm(offset);
        directions[i] = glms_vec3_normalize(offset);
        float inside = -at.z * slope - fmaxf(fabsf(at.x) / self->aspect, fabsf(at.y));
        float worth = glm_clamp_zo(0.4f + 0.6f * inside / (each->radius + 0.1f));
        worth *= fminf(distance / (0.8f * focus), 1);
        for (uint32_t other = 0; other < i; other++) {
            float apart = distance * glms_vec3_distance(directions[i], directions[other]);
            worth *= self->subjects[other].weight >= 1 && apart < 2.5f ? 0.7f + 0.12f * apart : 1;
        }
        if (worth > 0 && clear_run(self, view->eye, directions[i], distance) > distance - 0.15f) {
            shown += worth * each->weight;
        }
        total += each->weight;
    }
    return shown / total;
}

/*
 * What the rest of the picture is worth: less for walls much nearer than the subjects, and a little
 * more for level that shows well beyond them, so that a hall is seen along its length.
 */
static float setting(const framing *self, const camera *view)
{
    const int columns = 9, rows = 5;
    const float horizon = 8; /* In multiples of the subjects' distance, as `depth` is. */
    float distance = glms_vec3_distance(to_glm(view->eye), to_glm(view->target));
    float sum = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            gw_vec3 ray =
                camera_ray(view, self->aspect, (float)(2 * column + 1 - columns) / (float)columns,
                           (float)(2 * row + 1 - rows) / (float)rows);
            float depth = clear_run(self, view->eye, to_glm(ray), horizon * distance) / distance;
            sum -= 2 * fmaxf(0.6f - depth, 0);
            sum += depth < 0.99f * horizon ? 0.2f * glm_smoothstep(1.3f, 2.4f, depth) : 0.05f;
        }
    }
    return sum / (float)(columns * rows);
}

/* Tries lenses and distances along one direction. Wide lenses are for where a wall is in the way.
 */
static void try_direction(const framing *self, vec3s back, float liking, camera *best,
                          float *best_score)
{
    const float lenses[] = {42, 56, 72};
    vec3s middle = middle_of(self);
    for (int lens = 0; lens < 3; lens++) {
        camera view = fit(self, middle, back, lenses[lens]);
        for (int nearer = 0; nearer < 3; nearer++) {
            float score =
                liking + share_visible(self, &view) + setting(self, &view) - 0.04f * (float)lens;
            if (score > *best_score) {
                *best_score = score;
                *best = view;
            }
            view.eye = from_glm(glms_vec3_lerp(to_glm(view.eye), to_glm(view.target), 0.2f));
        }
    }
}

camera framing_choose(const struct game *game, double until, float aspect)
{
    framing self = {.space = gw_world_space(game->world), .aspect = aspect};
    offer_things(&self, game);
    offer_flames(&self, gw_world_fire(game->world));
    for (uint32_t i = 0; i < game->scene->action_count && game->scene->actions[i].at <= until;
         i++) {
        offer_action(&self, game, &game->scene->actions[i]);
    }
    if (self.count == 0) {
        offer_backdrop(&self, game);
    }

    const float pitches[] = {21, 30, 14, 42, 58}; /* In order of liking. */
    camera best = {0};
    float best_score = -INFINITY;
    for (int i = 0; i < 5; i++) {
        float pitch = glm_rad(pitches[i]);
        for (int bearing = 0; bearing < BEARINGS; bearing++) {
            float yaw = 2 * GLM_PIf * (float)bearing / BEARINGS;
            vec3s back = {{sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}};
            try_direction(&self, back, 0.02f * cosf(yaw - 0.4f) - 0.03f * (float)i, &best,
                          &best_score);
        }
    }
    return best;
}

static gw_vec3 furthest_corner(const struct reach_triangle *triangles, uint32_t count, vec3s way)
{
    gw_vec3 furthest = triangles[0].corners[0];
    for (uint32_t i = 0; i < 3 * count; i++) {
        gw_vec3 corner = triangles[i / 3].corners[i % 3];
        if (glms_vec3_dot(glms_vec3_sub(to_glm(corner), to_glm(furthest)), way) > 0) {
            furthest = corner;
        }
    }
    return furthest;
}

camera framing_overview(const struct reach_triangle *triangles, uint32_t count, float aspect)
{
    framing self = {.aspect = aspect};
    vec3s low = to_glm(triangles[0].corners[0]), high = low;
    for (int i = 0; i < 27; i++) {
        ivec3s way = {{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}};
        gw_vec3 corner =
            furthest_corner(triangles, count, (vec3s){{(float)way.x, (float)way.y, (float)way.z}});
        offer(&self, corner, 0, 1, 1);
        low = glms_vec3_minv(low, to_glm(corner));
        high = glms_vec3_maxv(high, to_glm(corner));
    }
    /* The longer side lies across the picture. */
    bool is_wide = high.x - low.x >= high.z - low.z;
    vec3s back = {{is_wide ? 0.15f : 0.62f, 0.77f, is_wide ? 0.62f : 0.15f}};
    return fit(&self, glms_vec3_center(low, high), glms_vec3_normalize(back), 30);
}
