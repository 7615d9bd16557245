#include "grass/look.h"

#include "base/random.h"
#include "base/vec.h"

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

uint32_t gw_tuft_look(const gw_grass_params *params, uint32_t seed, uint32_t key, gw_vec3 root,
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
