/* Writes the format that saved_game.h describes. */
#include "grass/saved_game.h"
#include "grass/state.h"
#include "grass/tree.h"

saved_frame gw_saved_frame_of(const gw_space *space, gw_part_id part)
{
    const gw_placement *placed = space_placement(space, thing_of(GW_THING_PART, part));
    uint64_t user_data = 0;
    gw_pool_get_user_data(&space->pools[GW_THING_PART], part, &user_data, "part", NULL);
    return (saved_frame){part,
                         {(uint32_t)user_data, (uint32_t)(user_data >> 32)},
                         {placed->fingerprint[0], placed->fingerprint[1]},
                         placed->pose};
}

void gw_frame_fields_begin(frame_fields *walk, const gw_grass_system *system, gw_part_id part,
                           gw_box box)
{
    walk->part = part;
    walk->still.system = system;
    if (part) {
        walk->next = gw_first_field_on(system, part);
    } else {
        gw_nearby_begin(&walk->still, system, box);
    }
}

grass_field *gw_frame_fields_next(frame_fields *walk)
{
    grass_field *field = walk->part ? walk->next : gw_nearby_next(&walk->still);
    while (field && field->part != walk->part) {
        field = gw_nearby_next(&walk->still);
    }
    walk->next = field && walk->part ? gw_next_field_on(walk->still.system, field) : NULL;
    return field;
}

/* Whether a chunk holds harm, or is so near one that does that it marks where that harm ends. */
static bool is_worth_saving(const gw_grass_system *system, const grass_field *field, uint32_t chunk)
{
    if (field->flags[chunk] & CHUNK_HARMED) {
        return true;
    }
    gw_box bounds = gw_chunk_bounds(field->layout, chunk);
    frame_fields others;
    gw_frame_fields_begin(&others, system, field->part, box_within_reach(bounds, 0));
    for (const grass_field *other; (other = gw_frame_fields_next(&others));) {
        if (!other->harmed_chunks) {
            continue;
        }
        chunk_walk walk;
        gw_chunks_begin(&walk, other->layout,
                        box_within_reach(bounds, 2 * WIDEST_GAP * tuft_spacing(other)), NULL, 0);
        for (uint32_t near; gw_chunks_next(&walk, &near);) {
            if (other->flags[near] & CHUNK_HARMED) {
                return true;
            }
        }
    }
    return false;
}

/* Ages stop at twelve days, which is longer than any grass takes to regrow. */
static uint32_t aged_harm(const gw_grass_system *system, uint32_t word)
{
    uint32_t harm = gw_harm_when_rooted(system, word);
    uint32_t kind = harm >> HARM_KIND_SHIFT;
    if (kind == 0 || kind >= HARM_CLEARED) {
        return kind == HARM_CLEARED ? (uint32_t)HARM_CLEARED << HARM_KIND_SHIFT : 0;
    }
    uint32_t age = (gw_harm_stamp(system) - harm) & HARM_STAMP_MASK;
    return kind << HARM_KIND_SHIFT | min_u(age, UPROOTED_STAMP_MASK);
}

static uint32_t step_across(float at, float low, float high, uint32_t steps)
{
    return high > low ? (uint32_t)((at - low) / (high - low) * (float)steps + 0.5f) : 0;
}

static void save_chunk(const gw_grass_system *system, const grass_field *field, uint32_t chunk,
                       gw_writer *writer)
{
    saved_chunk saved = {gw_chunk_bounds(field->layout, chunk), tuft_spacing(field), 0, 0};
    gw_vec3 low = saved.bounds.min;
    gw_vec3 high = saved.bounds.max;
    uint32_t palette[GW_CHUNK_TUFTS];
    uint32_t points[GW_CHUNK_TUFTS];
    for (uint32_t i = chunk * GW_CHUNK_TUFTS; i < chunk_end(field->layout, chunk); i++) {
        uint32_t harm = aged_harm(system, field->harm[i]);
        uint32_t place = 0;
        while (place < saved.palette_count && palette[place] != harm) {
            place++;
        }
        palette[place] = harm;
        saved.palette_count = max_u(saved.palette_count, place + 1);
        gw_vec3 root = root_at(field->layout, i);
        points[saved.point_count++] = step_across(root.x, low.x, high.x, XZ_STEPS) |
                                      step_across(root.z, low.z, high.z, XZ_STEPS) << Z_SHIFT |
                                      step_across(root.y, low.y, high.y, Y_STEPS) << Y_SHIFT |
                                      place << PALETTE_SHIFT;
    }
    gw_write_u32(writer, 1);
    gw_write_array(writer, &saved, 1, sizeof saved);
    gw_write_words(writer, palette, saved.palette_count);
    gw_write_words(writer, points, saved.point_count);
}

/* Of the fields on `part`, or with 0 of those on none. */
static void save_frame(const gw_grass_system *system, gw_part_id part, gw_box region,
                       gw_writer *writer)
{
    saved_frame frame = part ? gw_saved_frame_of(system->space, part) : (saved_frame){0};
    gw_write_u32(writer, 1);
    gw_write_array(writer, &frame, 1, sizeof frame);
    const grass_field *field;
    for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
        if (field->part != part) {
            continue;
        }
        chunk_walk walk;
        gw_box near = box_within_reach(region, WIDEST_GAP * tuft_spacing(field));
        gw_chunks_begin(&walk, field->layout, part ? field->layout->bounds : near, NULL, 0);
        for (uint32_t chunk; gw_chunks_next(&walk, &chunk);) {
            if (is_worth_saving(system, field, chunk)) {
                save_chunk(system, field, chunk, writer);
            }
        }
    }
    gw_write_u32(writer, 0);
}

void gw_grass_save_game(const void *system, gw_box region, gw_writer *writer)
{
    const gw_grass_system *grass = system;
    const gw_pool *parts = &grass->space->pools[GW_THING_PART];
    save_frame(grass, 0, region, writer);
    for (uint32_t slot = 0; grass->riding_count && slot < parts->extent; slot++) {
        gw_part_id part = pool_id_at(parts, slot);
        if (part && gw_first_field_on(grass, part) &&
            box_overlaps(roots_of_region(region),
                         box_around(space_part_pose(grass->space, part)->position, 0))) {
            save_frame(grass, part, region, writer);
        }
    }
    gw_write_u32(writer, 0);
}
