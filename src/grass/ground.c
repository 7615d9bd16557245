#include "grass/ground.h"

/* A covered space narrower than this is the inside of a wall, whichever way its faces are wound. */
#define THICKEST_WALL 0.9f
/* A disc's centre may be this far under the ground. */
#define DEEPEST_BURIAL 0.5f

typedef struct ground_hit {
    gw_hit at;
    gw_thing thing;
} ground_hit;

/* The ray ends where coordinates do, if that is sooner. */
static bool cast(const gw_query *query, gw_vec3 from, gw_vec3 by, ground_hit *hit)
{
    const gw_box world = box_around(v3(0, 0, 0), GW_MAX_COORDINATE);
    gw_vec3 to = v3_min(v3_max(v3_add(from, by), world.min), world.max);
    return v3_within(from, GW_MAX_COORDINATE) &&
           gw_query_ray(query, from, to, &hit->at, &hit->thing);
}

/* Whether the triangle's winding faces away from the ray that hit it. */
static bool is_from_behind(const gw_space *space, const ground_hit *hit)
{
    gw_triangle t = {0};
    gw_level_get_triangle(space_triangles_of(space, hit->thing), hit->at.triangle, &t, NULL);
    gw_vec3 normal = v3_cross(v3_sub(t.b, t.a), v3_sub(t.c, t.a));
    if (hit->thing.kind == GW_THING_PART) {
        normal = quat_rotate(space_pose(space, hit->thing)->rotation, normal);
    }
    return v3_dot(normal, hit->at.normal) < 0;
}

static_ground gw_static_ground(const gw_space *space)
{
    gw_level_info level = {0};
    gw_level_get_info(space->level, &level, NULL);
    float extent = v3_largest_abs(v3_sub(level.bounds.max, level.bounds.min));
    return (static_ground){.query = {.space = space, .kinds = STATIC_KINDS},
                           .longest_ray = space->pools[GW_THING_TILE].count ? GW_MAX_COORDINATE
                                                                            : extent + 1.0f};
}

static bool has_roof(const static_ground *ground, gw_vec3 point, bool *from_behind)
{
    ground_hit hit;
    bool found = cast(&ground->query, point, v3(0, ground->longest_ray, 0), &hit);
    *from_behind = found && is_from_behind(ground->query.space, &hit);
    return found;
}

/*
 * A point under a roof and between four walls is in a room or in a solid, and only winding tells
 * which. Two walls may face it all the same, since solids often run into each other.
 *
 * The wall of a large solid may lie beyond the ground that is at hand. So where the roof goes on to
 * that horizon, the back of a wall is taken to be there, provided that the point sees the back of
 * its floor or of another wall.
 */
static bool is_inside_solid(const static_ground *ground, gw_vec3 point, bool floor_from_behind)
{
    static const gw_vec3 ways[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    bool roof_from_behind;
    if (!has_roof(ground, point, &roof_from_behind)) {
        return false;
    }
    uint32_t from_behind[2] = {0, 0};
    float across[2] = {0, 0};
    uint32_t assumed = 0;
    for (uint32_t i = 0; i < 4; i++) {
        ground_hit hit;
        bool unused;
        if (cast(&ground->query, point, v3_scale(ways[i], ground->longest_ray), &hit)) {
            from_behind[i / 2] += is_from_behind(ground->query.space, &hit);
            across[i / 2] += hit.at.distance;
        } else if (ground->horizon > 0 &&
                   has_roof(ground, v3_mad(point, ways[i], ground->horizon), &unused)) {
            from_behind[i / 2]++;
            across[i / 2] += THICKEST_WALL;
            assumed++;
        } else {
            return false;
        }
    }
    uint32_t backs = from_behind[0] + from_behind[1];
    if (assumed && backs == assumed && !floor_from_behind) {
        return false;
    }
    bool enclosed = max_u(from_behind[0], from_behind[1]) == 2 || (roof_from_behind && backs == 2);
    return (enclosed && !ground->is_indoors) || min_f(across[0], across[1]) < THICKEST_WALL;
}

bool gw_tuft_has_room(const static_ground *ground, const gw_found_triangle *on, gw_vec3 root,
                      float height)
{
    const gw_triangle *t = &on->triangle;
    bool faces_down = v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)).y < 0;
    ground_hit hit;
    float below = 0.01f + 8 * safe_margin(root);
    return cast(&ground->query, v3_raised(root, height), v3(0, -height - below, 0), &hit) &&
           hit.at.triangle == on->index && same_thing(hit.thing, on->thing) &&
           !is_inside_solid(ground, v3_raised(root, 0.5f * height), faces_down);
}

gw_vec3 gw_lift_onto_ground(const gw_grass_system *system, gw_vec3 center)
{
    gw_query ground = {.space = system->space,
                       .kinds = system->riding_count ? SURFACE_KINDS : STATIC_KINDS};
    ground_hit above;
    ground_hit below;
    if (!cast(&ground, center, v3(0, DEEPEST_BURIAL, 0), &above) ||
        !is_from_behind(system->space, &above)) {
        return center;
    }
    /* A floor that is far below a part's inside is not the floor that the centre is over. */
    float depth = above.at.part ? DEEPEST_BURIAL : GW_MAX_COORDINATE;
    bool over_a_floor =
        cast(&ground, center, v3(0, -depth, 0), &below) && !is_from_behind(system->space, &below);
    return over_a_floor ? center : above.at.position;
}
