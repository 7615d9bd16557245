#include "show/site.h"

#include "scene/vector.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = 500,
    WALL_RAYS = 6,
    SHORTLIST = 96
};

#define FLOOR_UP 0.8f /* The least upward part of a floor's normal. */
#define LEAST_SCALE 0.04f

/* In metres at a scale of 1. `room` is the radius that a mark needs clear. */
static const struct {
    float across, out, room;
} plan[MARK_COUNT] = {
    [MARK_FIRE] = {-3.8f, 0.5f, 0.15f},       [MARK_START] = {-2.0f, 8.3f, 0.7f},
    [MARK_BEND] = {-3.1f, 6.5f, 0.7f},        [MARK_TAKE_OFF] = {-1.9f, 4.9f, 0.7f},
    [MARK_APEX] = {0, 3.95f, 0.7f},           [MARK_LANDING] = {1.9f, 3.0f, 0.7f},
    [MARK_FIRST_DUMMY] = {3.7f, 1.3f, 0.45f}, [MARK_SECOND_DUMMY] = {5.6f, 3.4f, 0.45f},
    [MARK_HOLE] = {1.7f, 7.7f, 1.4f},         [MARK_CRATES] = {3.2f, 6.0f, 1.4f},
};

static gw_hit cast(const gw_level *level, gw_vec3 from, gw_vec3 to)
{
    gw_hit hit = {.fraction = 1};
    gw_level_raycast(level, from, to, &hit, NULL);
    return hit;
}

bool site_floor(const gw_level *level, const struct site *site, gw_vec3 point, gw_hit *floor)
{
    float reach = 1.7f * site_body_scale(site);
    *floor = cast(level, vec_raise(point, reach), vec_raise(point, -reach));
    return floor->hit && floor->normal.y > FLOOR_UP;
}

/* Places the marks, and returns how level and open they are: 0 if the show cannot be held here. */
static float score_floor(const gw_level *level, struct site *site)
{
    float body = site_body_scale(site);
    float score = 1;
    for (uint32_t mark = 0; mark < MARK_COUNT; mark++) {
        gw_hit floor, near = {0};
        if (!site_floor(level, site, site_point(site, plan[mark].across, plan[mark].out), &floor)) {
            return 0;
        }
        site->marks[mark] = floor.position;
        float room = plan[mark].room * (mark < MARK_HOLE ? body : site->scale);
        gw_level_nearest(level, vec_step(floor.position, floor.normal, room * 1.15f), room, &near,
                         NULL);
        score *= (near.hit ? 0.6f * near.distance / room : 1) * floor.normal.y /
                 (1 + 0.05f * fabsf(floor.position.y - site->origin.y) / body);
    }
    gw_vec3 middle = vec_raise(site->marks[MARK_APEX], body);
    for (uint32_t mark = 0; mark < MARK_COUNT; mark++) {
        score *= site_sees(level, middle, vec_raise(site->marks[mark], 0.5f * body)) ? 1 : 0.3f;
    }
    return site_sees(level, middle, vec_raise(middle, 2.4f * body)) ? score : 0.5f * score;
}

/* The hole and its crates want one plane, with no step or ledge in it. */
static float score_yard(const gw_level *level, const struct site *site)
{
    float score = 1;
    for (uint32_t i = 0; i < 16; i++) {
        gw_vec3 centre = site->marks[i % 2 ? MARK_HOLE : MARK_CRATES];
        gw_hit floor;
        gw_vec3 rim = vec_step(centre, vec_toward(22.5 * i, 0), 1.6f * site->scale);
        score *= site_floor(level, site, rim, &floor)
                     ? 1 / (1 + 0.4f * fabsf(floor.position.y - centre.y) / site->scale)
                     : 0.5f;
    }
    return score;
}

/* The floor should run on between the marks, with no chasm. */
static float score_ground(const gw_level *level, const struct site *site)
{
    float score = 1;
    for (int out = 2; out <= 8; out += 2) {
        for (int across = -4; across <= 4; across += 2) {
            gw_hit floor;
            score *= site_floor(level, site, site_point(site, (float)across, (float)out), &floor)
                         ? 1
                         : 0.85f;
        }
    }
    return score;
}

/* How much wall there is for the fire to climb. */
static float score_wall(const gw_level *level, const struct site *site)
{
    static const float spots[] = {-5.2f, -3.8f, -2.4f};
    float found = 0;
    for (uint32_t i = 0; i < 9; i++) {
        float height = site->marks[MARK_FIRE].y - site->origin.y +
                       (0.6f + 1.1f * (float)(i % 3)) * site_body_scale(site);
        gw_hit hit = cast(level, vec_raise(site_point(site, spots[i / 3], 1.2f), height),
                          vec_raise(site_point(site, spots[i / 3], -0.8f), height));
        found += hit.hit && hit.normal.y < FLOOR_UP ? 1 : 0;
    }
    return 0.2f + 0.8f * found / 9;
}

struct shortlist {
    struct site sites[SHORTLIST];
    uint32_t count;
};

static int best_first(const void *left, const void *right)
{
    float a = ((const struct site *)left)->score;
    float b = ((const struct site *)right)->score;
    return (a < b) - (a > b);
}

static bool alike(const struct site *a, const struct site *b)
{
    return vec_length(vec_between(a->origin, b->origin)) < 3 * a->scale &&
           vec_dot(a->across, b->across) > 0.9f && vec_dot(a->out, b->out) > 0.9f;
}

/* It takes the place of its like, or else of the worst. */
static void shortlist_offer(struct shortlist *list, const struct site *site)
{
    uint32_t slot = 0;
    while (slot < list->count && !alike(&list->sites[slot], site)) {
        slot++;
    }
    if (slot == list->count && list->count < SHORTLIST) {
        list->count++;
    } else {
        slot = slot < SHORTLIST ? slot : SHORTLIST - 1;
        if (list->sites[slot].score >= site->score) {
            return;
        }
    }
    for (; slot > 0 && list->sites[slot - 1].score < site->score; slot--) {
        list->sites[slot] = list->sites[slot - 1];
    }
    list->sites[slot] = *site;
}

static void consider(const gw_level *level, gw_vec3 origin, gw_vec3 out, float scale, float merit,
                     struct shortlist *list)
{
    for (int side = 1; side >= -1; side -= 2) {
        struct site site = {.origin = origin,
                            .across = vec_times((gw_vec3){out.z, 0, -out.x}, (float)side),
                            .out = out,
                            .scale = scale};
        site.score = merit * (side > 0 ? 1 : 0.98f) * score_floor(level, &site);
        if (site.score > 0) {
            site.score *=
                score_yard(level, &site) * score_ground(level, &site) * score_wall(level, &site);
            shortlist_offer(list, &site);
        }
    }
}

/* Whether a ray met the side that the file meant to be seen, and is not inside a solid. */
static bool met_front(const gw_level *level, const gw_hit *hit)
{
    gw_triangle triangle;
    gw_level_get_triangle(level, hit->triangle, &triangle, NULL);
    return vec_dot(vec_area(triangle.a, triangle.b, triangle.c), hit->normal) > 0;
}

/* Tries each wall in sight of a point of the floor, and the open floor about it. */
static void consider_spot(const gw_level *level, gw_vec3 spot, uint32_t turn, float scale,
                          float merit, struct shortlist *list)
{
    gw_vec3 eye = vec_raise(spot, 0.8f * scale);
    gw_hit floor = cast(level, eye, vec_raise(spot, -scale));
    merit *= floor.hit && met_front(level, &floor) ? 1 : 0.5f;
    for (uint32_t ray = 0; ray < WALL_RAYS; ray++) {
        gw_vec3 heading = vec_toward(360.0 * ray / WALL_RAYS + 23.0 * turn, 0);
        gw_hit wall = cast(level, eye, vec_step(eye, heading, 9 * scale));
        if (wall.hit && fabsf(wall.normal.y) < FLOOR_UP) {
            consider(level, (gw_vec3){wall.position.x, spot.y, wall.position.z},
                     vec_toward(vec_azimuth(wall.normal), 0), scale,
                     merit * (met_front(level, &wall) ? 1 : 0.6f), list);
        }
    }
    gw_vec3 out = vec_toward(90.0 * turn, 0);
    consider(level, vec_step(spot, out, -4.5f * scale), out, scale, merit, list);
}

static float floor_area(const gw_level *level, uint32_t index, gw_triangle *triangle)
{
    gw_level_get_triangle(level, index, triangle, NULL);
    gw_vec3 area = vec_area(triangle->a, triangle->b, triangle->c);
    return fabsf(area.y) > FLOOR_UP * vec_length(area) ? fabsf(area.y) : 0;
}

/* Spreads points evenly over the floors; the first is the middle of the level, if that is floor. */
static uint32_t sample_floors(const gw_level *level, gw_vec3 spots[SAMPLES])
{
    gw_level_info info;
    gw_level_get_info(level, &info, NULL);
    gw_triangle triangle;
    double total = 0;
    for (uint32_t i = 0; i < info.triangle_count; i++) {
        total += floor_area(level, i, &triangle);
    }
    gw_vec3 middle = vec_mix(info.bounds.min, info.bounds.max, 0.5f);
    gw_hit under = cast(level, (gw_vec3){middle.x, info.bounds.max.y + 1, middle.z},
                        (gw_vec3){middle.x, info.bounds.min.y - 1, middle.z});
    spots[0] = under.position;
    uint32_t count = under.hit;
    double passed = 0;
    for (uint32_t i = 0; i < info.triangle_count && total > 0; i++) {
        passed += floor_area(level, i, &triangle) * SAMPLES / total;
        for (; count < SAMPLES && count + 0.5 < passed; count++) {
            /* Two irrational steps scatter the points of one triangle without clumps. */
            float along = (float)fmod(count * 0.7548776662, 1);
            float depth = (float)sqrt(fmod(count * 0.5698402910, 1));
            spots[count] = vec_mix(triangle.a, vec_mix(triangle.b, triangle.c, along), depth);
        }
    }
    return total > 0 ? count : 0;
}

uint32_t site_find(const gw_level *level, struct site sites[SITE_CHOICES])
{
    gw_vec3 spots[SAMPLES];
    uint32_t spot_count = sample_floors(level, spots);
    struct shortlist list = {0};
    /* A smaller plan is worth less, and one too small for a whole character is a last resort. */
    float scale = 1;
    while (scale > LEAST_SCALE && (scale > 0.6f || !list.count)) {
        for (uint32_t i = 0; i < spot_count; i++) {
            consider_spot(level, spots[i], i, scale, scale, &list);
        }
        scale *= 0.86f;
    }
    for (uint32_t i = 0; i < list.count; i++) {
        list.sites[i].score *= site_choose_view(level, &list.sites[i]);
    }
    qsort(list.sites, list.count, sizeof *list.sites, best_first);
    uint32_t count = list.count < SITE_CHOICES ? list.count : SITE_CHOICES;
    memcpy(sites, list.sites, count * sizeof *sites);
    return count;
}
