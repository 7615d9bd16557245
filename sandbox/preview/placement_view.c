/* Where to put the camera and the sun, for a preview that has its place. */
#include "preview/placement.h"
#include "scene/vector.h"

#define ASPECT (16.0f / 9)
#define SUN_HEIGHT 21 /* About that of dusk, in degrees. */

enum {
    /* Each anchor's foot and head, the top of the jump, and the top of the flames. */
    SUBJECTS = 2 * ANCHOR_COUNT + 2
};

static void list_subjects(const struct placement *placement, gw_vec3 subjects[SUBJECTS])
{
    float body = placement_body_scale(placement);
    for (uint32_t anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        subjects[2 * anchor] = vec_raise(placement->anchors[anchor], 0.15f * body);
        subjects[2 * anchor + 1] = vec_raise(placement->anchors[anchor], 1.3f * body);
    }
    subjects[SUBJECTS - 2] = vec_raise(placement->anchors[ANCHOR_APEX], 3 * body);
    subjects[SUBJECTS - 1] = vec_raise(placement->anchors[ANCHOR_FIRE], 3.9f * body);
}

struct lens {
    gw_vec3 eye, ahead, right, up;
};

static struct lens lens_at(gw_vec3 target, double azimuth, double elevation, float distance)
{
    gw_vec3 back = vec_toward(azimuth, elevation);
    return (struct lens){vec_step(target, back, distance), vec_times(back, -1),
                         vec_toward(azimuth + 90, 0), vec_toward(azimuth, elevation + 90)};
}

/* Aims at the middle of the subjects, and returns the tangent of half the angle that holds them. */
static float frame(const struct lens *lens, const gw_vec3 subjects[SUBJECTS], float margin,
                   gw_vec3 *aim)
{
    gw_box seen = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    for (uint32_t i = 0; i < SUBJECTS; i++) {
        gw_vec3 to = vec_between(lens->eye, subjects[i]);
        float depth = fmaxf(vec_dot(to, lens->ahead), 0.01f);
        gw_vec3 at = {vec_dot(to, lens->right) / depth, vec_dot(to, lens->up) / depth, 0};
        gw_vec3 pad = {margin / depth, margin / depth, 0};
        seen = box_with(box_with(seen, vec_step(at, pad, 1)), vec_step(at, pad, -1));
    }
    gw_vec3 middle = vec_mix(seen.min, seen.max, 0.5f);
    *aim = vec_step(vec_step(lens->ahead, lens->right, middle.x), lens->up, middle.y);
    return fmaxf((seen.max.x - middle.x) / ASPECT, seen.max.y - middle.y);
}

/*
 * Less for each part of the picture that something near blocks, or that looks off the level. More
 * for edges in the upper part, where the level shows what it is: a blank wall has none.
 */
static float score_frame(const gw_level *level, const struct lens *lens, gw_vec3 aim, float spread,
                         float distance)
{
    float score = 1;
    float edges = 0;
    for (int row = -2; row <= 2; row++) {
        gw_hit last = {0};
        for (int column = -6; column <= 6; column++) {
            gw_vec3 ray = vec_step(vec_step(aim, lens->up, spread * (float)row / 2.2f), lens->right,
                                   spread * ASPECT * (float)column / 6.2f);
            gw_hit hit = {0};
            gw_level_raycast(level, lens->eye, vec_step(lens->eye, ray, 20 * distance), &hit, NULL);
            bool blocked =
                hit.hit && hit.distance < distance * (hit.normal.y > 0.8f ? 0.45f : 0.7f);
            score *= blocked ? 0.96f : !hit.hit && row < 1 ? 0.985f : 1;
            bool edge = hit.hit != last.hit ||
                        (hit.hit && (vec_dot(hit.normal, last.normal) < 0.8f ||
                                     fabsf(hit.distance - last.distance) > 0.3f * distance));
            edges += edge && column > -6 && row > 0 && !blocked ? 1 : 0;
            last = hit;
        }
    }
    return score * (0.7f + 0.3f * fminf(edges / 10, 1));
}

static float try_view(const gw_level *level, const struct placement *placement,
                      const struct lens *lens, float distance, struct placement_view *view)
{
    gw_vec3 subjects[SUBJECTS];
    list_subjects(placement, subjects);
    float score = 1;
    for (uint32_t i = 0; i < SUBJECTS; i++) {
        score *= placement_sees(level, lens->eye, subjects[i]) ? 1 : 0.7f;
    }
    gw_vec3 aim;
    float spread = frame(lens, subjects, 0.8f * placement->scale, &aim);
    *view = (struct placement_view){lens->eye, vec_step(lens->eye, aim, distance),
                                    fminf((float)(2 * atan((double)spread) / DEGREE), 100)};
    float too_wide = fmaxf(view->fov - 48, 0) / 40;
    return score * score_frame(level, lens, aim, spread, distance) / (1 + too_wide * too_wide);
}

/* Light from one side, a little behind the camera, models shapes best: if it reaches the floor. */
static float choose_sun(const gw_level *level, struct placement *placement)
{
    double camera = vec_azimuth(vec_between(placement->view.target, placement->view.position));
    float best = 0;
    for (int turn = -165; turn <= 180; turn += 15) {
        gw_vec3 sun = vec_toward(camera + turn, SUN_HEIGHT);
        float lit = 1;
        for (uint32_t anchor = ANCHOR_START; anchor < ANCHOR_COUNT; anchor++) {
            gw_vec3 spot = vec_raise(placement->anchors[anchor], 0.4f * placement->scale);
            lit += placement_sees(level, spot, vec_step(spot, sun, 200)) ? 1 : 0;
        }
        float score = lit / ANCHOR_COUNT * (1 - fabsf(fabsf((float)turn) - 75) / 250);
        if (score > best) {
            best = score;
            placement->sunlit = lit / ANCHOR_COUNT;
            placement->sun_bearing = (float)round(fmod(900 - (camera + turn), 360));
        }
    }
    return best;
}

float placement_choose_view(const gw_level *level, struct placement *placement)
{
    /* Each is a value and its merit. A turn toward the hole's side puts the jump before the fire.
     */
    static const float turns[][2] = {{0, 1}, {-14, 1}, {12, 0.93f}, {-28, 0.92f}, {26, 0.75f}};
    static const float elevations[][2] = {{21, 1}, {29, 0.95f}, {15, 0.85f}, {42, 0.72f}};
    static const float distances[] = {12, 9.5f, 7.5f};
    gw_vec3 target =
        vec_raise(placement->anchors[ANCHOR_APEX], 0.9f * placement_body_scale(placement));
    float side = placement->across.x * placement->out.z - placement->across.z * placement->out.x;
    float best = 0;
    for (uint32_t i = 0; i < 5 * 4 * 3; i++) {
        const float *turn = turns[i % 5];
        const float *elevation = elevations[i / 5 % 4];
        float distance = distances[i / 20] * placement->scale;
        struct lens lens =
            lens_at(target, vec_azimuth(placement->out) + side * turn[0], elevation[0], distance);
        struct placement_view view;
        float score = turn[1] * elevation[1] * try_view(level, placement, &lens, distance, &view);
        if (score > best) {
            best = score;
            placement->view = view;
        }
    }
    return best * (0.65f + 0.35f * choose_sun(level, placement));
}
