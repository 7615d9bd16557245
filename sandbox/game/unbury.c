/* Positions are typed with few decimals, so half of those meant for the ground lie just under it.
 */
#include "game/inside.h"
#include "game/vector.h"

/* In metres: what rounding to three decimals takes off, and the thickest floor that is no room. */
#define ROUNDING 0.0006f
#define THICKEST_FLOOR 0.55f
/* The least upright part of the normal of ground, and of a level floor. */
#define GROUND_UP 0.5f
#define LEVEL_UP 0.95f

static gw_hit cast_to_height(const struct game *game, gw_vec3 from, float y)
{
    gw_vec3 to = {from.x, fminf(fmaxf(y, -GW_MAX_COORDINATE), GW_MAX_COORDINATE), from.z};
    gw_hit hit = {0};
    gw_level_raycast(game->level, from, to, &hit, NULL);
    return hit;
}

/* Far enough from a surface for no rounding to reach it. */
static float clearance_at(gw_vec3 point)
{
    return 0.001f + 1e-6f * vec_length(point);
}

struct burial game_find_burial(const struct game *game, gw_vec3 point, float deepest)
{
    struct burial burial = {.meant = point};
    gw_hit ground = cast_to_height(game, point, point.y + deepest);
    if (!ground.hit || ground.distance == 0 || fabsf(ground.normal.y) < GROUND_UP) {
        return burial;
    }
    float depth = ground.position.y - point.y;
    gw_vec3 above = vec_raise(ground.position, clearance_at(point));
    gw_hit below = cast_to_height(game, point, -INFINITY);
    float beneath = point.y - below.position.y;
    bool level = fabsf(ground.normal.y) > LEVEL_UP;
    bool in_a_slab = level && below.hit && below.normal.y > LEVEL_UP && beneath > depth &&
                     beneath + depth < THICKEST_FLOOR;
    /* From inside a sealed room there is a floor below, and from outside it a roof above. */
    bool under_the_world = !below.hit && !cast_to_height(game, above, INFINITY).hit;
    if ((level && depth < ROUNDING) || in_a_slab || under_the_world) {
        burial.meant = above;
    } else if (!below.hit) {
        burial.doubtful_depth = depth;
    }
    return burial;
}

gw_vec3 game_unburied(const struct game *game, gw_vec3 point)
{
    return game_find_burial(game, point, DEEPEST_BURIAL).meant;
}
