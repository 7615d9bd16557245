/* An image that thins a field: it lies over the field's box, in rows along x from its least z. */
#ifndef GW_GRASS_MASK_H
#define GW_GRASS_MASK_H

#include "base/vec.h"

typedef struct density_mask {
    const uint8_t *texels; /* NULL for none, which admits everything. */
    uint32_t width, height;
    gw_box box;
    /* In square metres: the texels that are not 0, and all texels weighted by their values. */
    double open_area, weighted_area;
} density_mask;

gw_result gw_mask_read(const uint8_t *mask, uint32_t mask_count, uint32_t mask_width, gw_box box,
                       density_mask *read, gw_error *error);

/* From 0 for bare to 255 for full density. */
uint32_t gw_mask_at(const density_mask *mask, gw_vec3 point);

/*
 * The least x in `strip` at which the mask is not bare across the strip's z, or INFINITY. It adds
 * the texels that it reads to `work`.
 */
double gw_mask_next_open(const density_mask *mask, gw_box strip, double *work);

#endif
