#include "grass/mask.h"

#include "base/error.h"

gw_result gw_mask_read(const uint8_t *mask, uint32_t mask_count, uint32_t mask_width, gw_box box,
                       density_mask *read, gw_error *error)
{
    *read = (density_mask){.box = box, .open_area = INFINITY, .weighted_area = INFINITY};
    if (!mask_count) {
        return GW_OK;
    }
    GW_REQUIRE(mask);
    if (!mask_width || mask_count % mask_width) {
        return gw_fail(error, GW_ERROR_INVALID, "mask_width",
                       "is %u, which does not divide the mask's %u values into rows", mask_width,
                       mask_count);
    }
    uint64_t open = 0;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < mask_count; i++) {
        open += mask[i] != 0;
        sum += mask[i];
    }
    double texel_area =
        ((double)box.max.x - box.min.x) * ((double)box.max.z - box.min.z) / mask_count;
    *read = (density_mask){mask,
                           mask_width,
                           mask_count / mask_width,
                           box,
                           (double)open * texel_area,
                           (double)sum / 255 * texel_area};
    return GW_OK;
}

static uint32_t texel(float at, float low, float high, uint32_t count)
{
    double share = high > low && at > low ? ((double)at - low) / ((double)high - low) : 0;
    return (uint32_t)(share < 1 ? share * count : count - 1);
}

static uint32_t column_of(const density_mask *mask, gw_vec3 point)
{
    return texel(point.x, mask->box.min.x, mask->box.max.x, mask->width);
}

static uint32_t row_of(const density_mask *mask, gw_vec3 point)
{
    return texel(point.z, mask->box.min.z, mask->box.max.z, mask->height);
}

uint32_t gw_mask_at(const density_mask *mask, gw_vec3 point)
{
    return mask->texels ? mask->texels[row_of(mask, point) * mask->width + column_of(mask, point)]
                        : 255;
}

double gw_mask_next_open(const density_mask *mask, gw_box strip, double *work)
{
    uint32_t first_row = row_of(mask, strip.min);
    uint32_t last_row = row_of(mask, strip.max);
    uint32_t last_column = column_of(mask, strip.max);
    for (uint32_t column = column_of(mask, strip.min); column <= last_column; column++) {
        *work += last_row - first_row + 1;
        for (uint32_t row = first_row; row <= last_row; row++) {
            if (mask->texels[row * mask->width + column]) {
                double size = ((double)mask->box.max.x - mask->box.min.x) / mask->width;
                return mask->box.min.x + column * size;
            }
        }
    }
    return INFINITY;
}
