/* The sprite and the normal map that come with the library: a fan of leaves, painted back to front.
 */
#include "base/error.h"
#include "base/random.h"
#include "base/vec.h"

#include <groundwork/grass.h>

#define LEAVES 13u
#define CHANNELS 4u

/* In a picture that runs from -0.5 to 0.5 across and from 0 to 1 up. */
typedef struct leaf {
    float root, foot, lean, height, half_width, shade;
} leaf;

typedef struct paint {
    float shade, normal_x, normal_y, cover;
} paint;

/* Later leaves are in front, and are shorter and lighter. */
static leaf leaf_at(uint32_t index)
{
    gw_random random = random_seeded(index + 11);
    float front = (float)index / (LEAVES - 1);
    float fan = 2.0f * unit_from_bits(index * 0x9E3779B9u + 0x80000000u) - 1.0f;
    leaf made = {.root = 0.2f * fan, .half_width = 0.043f};
    made.lean = 0.22f * fan + random_range(&random, -0.07f, 0.07f);
    made.height = (1.0f - 0.38f * front) * (1.0f - 0.3f * fan * fan);
    made.height *= random_range(&random, 0.82f, 0.99f);
    made.foot = 0.1f * fan * fan + 0.07f * (1.0f - front);
    made.shade = 0.78f + 0.08f * front + random_range(&random, 0, 0.14f);
    return made;
}

static void lay_leaf(const leaf *it, float x, float y, float texel, paint *under)
{
    float t = (y - it->foot) / (it->height - it->foot);
    if (t < 0 || t >= 1) {
        return;
    }
    float half_width = it->half_width * (1 - t * t) * min_f(0.4f + 2.5f * t, 1);
    float across = x - it->root - it->lean * t * (0.35f + 0.65f * t);
    float cover = clamp_f((half_width - fabsf(across)) / texel + 0.5f, 0, 1);
    if (cover == 0) {
        return;
    }
    float side = clamp_f(across / max_f(half_width, texel), -1, 1);
    float share = cover / (cover + under->cover * (1 - cover));
    float shade = it->shade * (1 - 0.16f * side * side * side * side) * (0.86f + 0.2f * t);
    under->shade = lerp_f(under->shade, shade, share);
    under->normal_x = lerp_f(under->normal_x, 0.5f * side + 0.6f * it->lean, share);
    under->normal_y = lerp_f(under->normal_y, 0.62f * t * t, share);
    under->cover += cover * (1 - under->cover);
}

static uint8_t byte_of(float share)
{
    return (uint8_t)(clamp_f(share, 0, 1) * 255 + 0.5f);
}

gw_result gw_grass_paint_sprite(uint32_t side, uint8_t *pixels, uint32_t capacity, uint32_t *count,
                                gw_error *error)
{
    GW_TRY(gw_check_range((float)side, 8, 1024, "side", error));
    uint32_t image = CHANNELS * side * side;
    GW_TRY(gw_check_buffer(pixels, capacity, 2 * image, count, error));
    leaf leaves[LEAVES];
    for (uint32_t i = 0; i < LEAVES; i++) {
        leaves[i] = leaf_at(i);
    }
    float texel = 1.0f / (float)side;
    for (uint32_t i = 0; pixels && i < side * side; i++) {
        uint32_t row = i / side;
        float x = ((float)(i % side) + 0.5f) * texel - 0.5f;
        float y = 1.0f - ((float)row + 0.5f) * texel;
        paint at = {.shade = 0.85f};
        for (uint32_t k = 0; k < LEAVES; k++) {
            lay_leaf(&leaves[k], x, y, texel, &at);
        }
        float normal_z = sqrtf(max_f(1 - at.normal_x * at.normal_x - at.normal_y * at.normal_y, 0));
        const float color[CHANNELS] = {at.shade, at.shade, at.shade, at.cover};
        const float normal[CHANNELS] = {at.normal_x, at.normal_y, normal_z, 1};
        for (uint32_t k = 0; k < CHANNELS; k++) {
            pixels[CHANNELS * i + k] = byte_of(color[k]);
            pixels[image + CHANNELS * i + k] = byte_of(0.5f + 0.5f * normal[k]);
        }
    }
    return GW_OK;
}
