#include "preview/placement.h"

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

/* In metres at a scale of 1. `room` is the radius that an anchor needs clear. */
static const struct {
    float across, out, room;
} plan[ANCHOR_COUNT] = {
    [ANCHOR_FIRE] = {-3.8f, 0.5f, 0.15f},       [ANCHOR_START] = {-2.0f, 8.3f, 0.7f},
    [ANCHOR_BEND] = {-3.1f, 6.5f, 0.7f},        [ANCHOR_TAKE_OFF] = {-1.9f, 4.9f, 0.7f},
    [ANCHOR_APEX] = {0, 3.95f, 0.7f},           [ANCHOR_LANDING] = {1.9f, 3.0f, 0.7f},
    [ANCHOR_FIRST_DUMMY] = {3.7f, 1.3f, 0.45f}, [ANCHOR_SECOND_DUMMY] = {5.6f, 3.4f, 0.45f},
    [ANCHOR_HOLE] = {1.7f, 7.7f, 1.4f},         [ANCHOR_CRATES] = {3.2f, 6.0f, 1.4f},
};

static gw_hit cast(const gw_level *level, gw_vec3 from, gw_vec3 to)
{
    gw_hit hit = {.fraction = 1};
    gw_level_raycast(level, from, to, &hit, NULL);
    return hit;
}

bool placement_floor(const gw_level *level, const struct placement *placement, gw_vec3 point,
                     gw_hit *floor)
{
    float reach = 1.7f * placement_body_scale(placement);
    *floor = cast(level, vec_raise(point, reach), vec_raise(point, -reach));
    return floor->hit && floor->normal.y > FLOOR_UP;
}

/* Places the anchors, and returns how level and open they are: 0 if the preview cannot be held
 * here. */
static float score_floor(const gw_level *level, struct placement *placement)
{
    float body = placement_body_scale(placement);
    float score = 1;
    for (uint32_t anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        gw_hit floor, near = {0};
        if (!placement_floor(level, placement,
                             placement_point(placement, plan[anchor].across, plan[anchor].out),
                             &floor)) {
            return 0;
        }
        placement->anchors[anchor] = floor.position;
        float room = plan[anchor].room * (anchor < ANCHOR_HOLE ? body : placement->scale);
        gw_level_nearest(level, vec_step(floor.position, floor.normal, room * 1.15f), room, &near,
                         NULL);
        score *= (near.hit ? 0.6f * near.distance / room : 1) * floor.normal.y /
                 (1 + 0.05f * fabsf(floor.position.y - placement->origin.y) / body);
    }
    gw_vec3 middle = vec_raise(placement->anchors[ANCHOR_APEX], body);
    for (uint32_t anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        score *= placement_sees(level, middle, vec_raise(placement->anchors[anchor], 0.5f * body))
                     ? 1
                     : 0.3f;
    }
    return placement_sees(level, middle, vec_raise(middle, 2.4f * body)) ? score : 0.5f * score;
}

/* The hole and its crates want one plane, with no step or ledge in it. */
static float score_yard(const gw_level *level, const struct placement *placement)
{
    float score = 1;
    for (uint32_t i = 0; i < 16; i++) {
        gw_vec3 centre = placement->anchors[i % 2 ? ANCHOR_HOLE : ANCHOR_CRATES];
        gw_hit floor;
        gw_vec3 rim = vec_step(centre, vec_toward(22.5 * i, 0), 1.6f * placement->scale);
        score *= placement_floor(level, placement, rim, &floor)
                     ? 1 / (1 + 0.4f * fabsf(floor.position.y - centre.y) / placement->scale)
                     : 0.5f;
    }
    return score;
}

/* The floor should run on between the anchors, with no chasm. */
static float score_ground(const gw_level *level, const struct placement *placement)
{
    float score = 1;
    for (int out = 2; out <= 8; out += 2) {
        for (int across = -4; across <= 4; across += 2) {
            gw_hit floor;
            score *= placement_floor(level, placement,
                                     placement_point(placement, (float)across, (float)out), &floor)
                         ? 1
                         : 0.85f;
        }
    }
    return score;
}

/* How much wall there is for the fire to climb. */
static float score_wall(const gw_level *level, const struct placement *placement)
{
    static const float spots[] = {-5.2f, -3.8f, -2.4f};
    float found = 0;
    for (uint32_t i = 0; i < 9; i++) {
        float height = placement->anchors[ANCHOR_FIRE].y - placement->origin.y +
                       (0.6f + 1.1f * (float)(i % 3)) * placement_body_scale(placement);
        gw_hit hit = cast(level, vec_raise(placement_point(placement, spots[i / 3], 1.2f), height),
                          vec_raise(placement_point(placement, spots[i / 3], -0.8f), height));
        found += hit.hit && hit.normal.y < FLOOR_UP ? 1 : 0;
    }
    return 0.2f + 0.8f * found / 9;
}

struct shortlist {
    struct placement placements[SHORTLIST];
    uint32_t count;
};

static int best_first(const void *left, const void *right)
{
    float a = ((const struct placement *)left)->score;
    float b = ((const struct placement *)right)->score;
    return (a < b) - (a > b);
}

static bool alike(const struct placement *a, const struct placement *b)
{
    return vec_length(vec_between(a->origin, b->origin)) < 3 * a->scale &&
           vec_dot(a->across, b->across) > 0.9f && vec_dot(a->out, b->out) > 0.9f;
}

/* It takes the place of its like, or else of the worst. */
static void shortlist_offer(struct shortlist *list, const struct placement *placement)
{
    uint32_t slot = 0;
    while (slot < list->count && !alike(&list->placements[slot], placement)) {
        slot++;
    }
    if (slot == list->count && list->count < SHORTLIST) {
        list->count++;
    } else {
        slot = slot < SHORTLIST ? slot : SHORTLIST - 1;
        if (list->placements[slot].score >= placement->score) {
            return;
        }
    }
    for (; slot > 0 && list->placements[slot - 1].score < placement->score; slot--) {
        list->placements[slot] = list->placements[slot - 1];
    }
    list->placements[slot] = *placement;
}

static void consider(const gw_level *level, gw_vec3 origin, gw_vec3 out, float scale, float merit,
                     struct shortlist *list)
{
    for (int side = 1; side >= -1; side -= 2) {
        struct placement placement = {.origin = origin,
                                      .across = vec_times((gw_vec3){out.z, 0, -out.x}, (float)side),
                                      .out = out,
                                      .scale = scale};
        placement.score = merit * (side > 0 ? 1 : 0.98f) * score_floor(level, &placement);
        if (placement.score > 0) {
            placement.score *= score_yard(level, &placement) * score_ground(level, &placement) *
                               score_wall(level, &placement);
            shortlist_offer(list, &placement);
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

uint32_t placement_find(const gw_level *level, float largest_scale,
                        struct placement placements[PLACEMENT_CHOICES])
{
    gw_vec3 spots[SAMPLES];
    uint32_t spot_count = sample_floors(level, spots);
    struct shortlist list = {0};
    /* A smaller plan is worth less, and one too small for a whole character is a last resort. */
    float scale = largest_scale;
    while (scale > LEAST_SCALE && (scale > 0.6f || !list.count)) {
        for (uint32_t i = 0; i < spot_count; i++) {
            consider_spot(level, spots[i], i, scale, scale, &list);
        }
        scale *= 0.86f;
    }
    for (uint32_t i = 0; i < list.count; i++) {
        list.placements[i].score *= placement_choose_view(level, &list.placements[i]);
    }
    qsort(list.placements, list.count, sizeof *list.placements, best_first);
    uint32_t count = list.count < PLACEMENT_CHOICES ? list.count : PLACEMENT_CHOICES;
    memcpy(placements, list.placements, count * sizeof *placements);
    return count;
}
