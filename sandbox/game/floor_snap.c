/*
 * Lifts a point that lies just under the floor onto it. A position that is typed for the ground is
 * rounded, and so lies under it half of the time.
 */
#include "game/internal.h"
#include "scene/vector.h"

/* What rounding to three decimals takes off a height, in metres. */
#define ROUNDING 0.0006f
/* No fire fits in a thin slab. A thick one cannot be told from a low room. */
#define THIN_SLAB 0.3f
#define THICK_SLAB 1.5f
/* The least upright part of the normal of ground, and of a level floor. */
#define GROUND_UP 0.5f
#define LEVEL_UP 0.95f

static gw_hit cast_to_height(const struct game *game, gw_vec3 from, float y)
{
    gw_vec3 to = {from.x, fminf(fmaxf(y, -GW_MAX_COORDINATE), GW_MAX_COORDINATE), from.z};
    gw_hit hit = {0};
    gw_space_raycast(gw_world_space(game->world), from, to, &hit, NULL);
    /* A part is no floor here, or a point meant for inside one would be lifted out of it. */
    if (hit.part) {
        gw_level_raycast(game->level, from, to, &hit, NULL);
    }
    return hit;
}

/* Far enough from a surface for no rounding to reach it. */
static float clearance_at(gw_vec3 point)
{
    return 0.001f + 1e-6f * vec_length(point);
}

struct floor_snap game_find_floor_snap(const struct game *game, gw_vec3 point, float deepest)
{
    struct floor_snap snap = {.position = point};
    gw_hit ground = cast_to_height(game, point, point.y + deepest);
    if (!ground.hit || ground.distance == 0 || fabsf(ground.normal.y) < GROUND_UP) {
        return snap;
    }
    float depth = ground.position.y - point.y;
    gw_vec3 above = vec_raise(ground.position, clearance_at(point));
    gw_hit below = cast_to_height(game, point, -INFINITY);
    float beneath = point.y - below.position.y;
    bool level = fabsf(ground.normal.y) > LEVEL_UP;
    float slab = level && below.hit && below.normal.y > LEVEL_UP && beneath > depth
                     ? beneath + depth
                     : INFINITY;
    /* From inside a sealed room there is a floor below, and from outside it a roof above. */
    bool under_the_world = !below.hit && !cast_to_height(game, above, INFINITY).hit;
    if ((level && depth < ROUNDING) || slab < THIN_SLAB || under_the_world) {
        snap.position = above;
    } else if (depth >= ROUNDING && (!below.hit || slab < THICK_SLAB)) {
        snap.doubtful_depth = depth;
    }
    return snap;
}

gw_vec3 game_snap_to_floor(const struct game *game, gw_vec3 point)
{
    return game_find_floor_snap(game, point, FLOOR_SNAP_DEPTH).position;
}
