#include "grass/site.h"

#include "base/random.h"

/* A covered space narrower than this is the inside of a wall, whichever way its faces are wound. */
#define THICKEST_WALL 0.9f
/* A disc's centre may be this far under the ground. */
#define DEEPEST_BURIAL 0.5f

/* Of a ray that ends where coordinates do, if that is sooner. */
static bool cast(const gw_level *level, gw_vec3 from, gw_vec3 by, gw_hit *hit)
{
    const gw_box world = box_around(v3(0, 0, 0), GW_MAX_COORDINATE);
    gw_vec3 to = v3_min(v3_max(v3_add(from, by), world.min), world.max);
    return gw_level_raycast(level, from, to, hit, NULL) == GW_OK && hit->hit;
}

/* Whether the triangle's winding faces away from the ray that hit it. */
static bool is_from_behind(const gw_level *level, const gw_hit *hit)
{
    gw_triangle t = {0};
    gw_level_get_triangle(level, hit->triangle, &t, NULL);
    return v3_dot(v3_cross(v3_sub(t.b, t.a), v3_sub(t.c, t.a)), hit->normal) < 0;
}

static float longest_ray(const gw_level *level)
{
    gw_level_info info = {0};
    gw_level_get_info(level, &info, NULL);
    return v3_largest_abs(v3_sub(info.bounds.max, info.bounds.min)) + 1.0f;
}

/*
 * A point under a roof and between four walls is in a room or in a solid, and only winding tells
 * which. Two walls may face it all the same, since solids often run into each other.
 */
static bool is_inside_solid(const gw_level *level, gw_vec3 point, bool indoors)
{
    static const gw_vec3 ways[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    float far = longest_ray(level);
    gw_hit hit;
    if (!cast(level, point, v3(0, far, 0), &hit)) {
        return false;
    }
    bool roof_from_behind = is_from_behind(level, &hit);
    uint32_t from_behind[2] = {0, 0};
    float across[2] = {0, 0};
    for (uint32_t i = 0; i < 4; i++) {
        if (!cast(level, point, v3_scale(ways[i], far), &hit)) {
            return false;
        }
        from_behind[i / 2] += is_from_behind(level, &hit);
        across[i / 2] += hit.distance;
    }
    bool enclosed = max_u(from_behind[0], from_behind[1]) == 2 ||
                    (roof_from_behind && from_behind[0] + from_behind[1] == 2);
    return (enclosed && !indoors) || min_f(across[0], across[1]) < THICKEST_WALL;
}

bool gw_site_is_open(const gw_level *level, uint32_t triangle, gw_vec3 root, float height,
                     bool indoors)
{
    gw_hit hit;
    float below = 0.01f + 8 * safe_margin(root);
    gw_vec3 tip = v3(root.x, root.y + height, root.z);
    return cast(level, tip, v3(0, -height - below, 0), &hit) && hit.triangle == triangle &&
           !is_inside_solid(level, v3(root.x, root.y + 0.5f * height, root.z), indoors);
}

gw_vec3 gw_site_unburied(const gw_space *space, gw_vec3 center)
{
    const gw_level *level = space->level;
    gw_hit above;
    gw_hit below;
    if (!level || !cast(level, center, v3(0, DEEPEST_BURIAL, 0), &above) ||
        !is_from_behind(level, &above)) {
        return center;
    }
    bool over_a_floor = cast(level, center, v3(0, -longest_ray(level), 0), &below) &&
                        !is_from_behind(level, &below);
    return over_a_floor ? center : above.position;
}

static float lattice_value(uint32_t seed, int32_t x, int32_t z)
{
    return unit_from_bits(mix_seed(mix_seed(seed, (uint32_t)x), (uint32_t)z));
}

static float smooth(float t)
{
    return t * t * (3.0f - 2.0f * t);
}

/* Value noise from 0 to 1, with features about `size` across. */
static float patches(uint32_t seed, gw_vec3 point, float size)
{
    /* Turned, so that the lattice does not line up with the level's walls. */
    float x = (0.8f * point.x + 0.6f * point.z) / size;
    float z = (0.8f * point.z - 0.6f * point.x) / size;
    int32_t i = floor_to_int(x);
    int32_t k = floor_to_int(z);
    float along_x = smooth(x - (float)i);
    float near = lerp_f(lattice_value(seed, i, k), lattice_value(seed, i + 1, k), along_x);
    float far = lerp_f(lattice_value(seed, i, k + 1), lattice_value(seed, i + 1, k + 1), along_x);
    return lerp_f(near, far, smooth(z - (float)k));
}

static uint32_t quantised(float share, float steps)
{
    return (uint32_t)(clamp_f(share, 0, 1) * steps + 0.5f);
}

/* From -1 to 1 in 14 steps. */
static uint32_t slope_bits(float normal_along, float normal_up)
{
    return quantised(0.5f - 0.5f * normal_along / normal_up, 14);
}

uint32_t gw_site_look(const gw_grass_params *params, uint32_t seed, uint32_t key, gw_vec3 root,
                      gw_vec3 normal, float from_edge)
{
    gw_random random = random_seeded(mix_seed(seed, key));
    float clump = patches(seed + 1, root, 0.3f * params->patch_size);
    float tall = 0.5f * patches(seed + 2, root, params->patch_size) + 0.3f * clump;
    tall += 0.2f * random_unit(&random);
    float size = 1.0f - params->height_variation * (1.0f - smooth(tall));
    float fade = params->edge_fade * (0.4f + 1.2f * clump);
    if (from_edge < fade) {
        size *= lerp_f(0.3f, 1.0f, smooth(max_f(from_edge, 0) / fade));
    }
    float dry = 0.6f * patches(seed + 3, root, 1.4f * params->patch_size) + 0.2f * clump;
    dry += 0.2f * random_unit(&random);
    return max_u(quantised(size, 255), 1) | quantised(smooth(dry), 255) << 8 |
           (random_bits(&random) & 255u) << 16 | slope_bits(normal.x, normal.y) << 24 |
           slope_bits(normal.z, normal.y) << 28;
}
