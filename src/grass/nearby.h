/*
 * The fields that may feel what happens in a box, in order of slot. It errs toward yes, by an
 * amount that is not state, so the caller must make its own exact test.
 *
 *     field_walk fields;
 *     gw_nearby_begin(&fields, system, box);
 *     for (grass_field *field; (field = gw_nearby_next(&fields));) { ... }
 */
#ifndef GW_GRASS_NEARBY_H
#define GW_GRASS_NEARBY_H

#include "grass/field.h"

#define NEARBY_BATCH 32u

typedef struct field_walk {
    const gw_grass_system *system;
    gw_box box;
    uint32_t slots[NEARBY_BATCH]; /* The lowest that are yet to be given, in order. */
    uint32_t count, given;
} field_walk;

void gw_nearby_begin(field_walk *walk, const gw_grass_system *system, gw_box box);
grass_field *gw_nearby_next(field_walk *walk);

/* The first of the fields on a part, and the next on the same part. Their order is not state. */
grass_field *gw_first_field_on(const gw_grass_system *system, gw_part_id part);
grass_field *gw_next_field_on(const gw_grass_system *system, const grass_field *field);

#endif
