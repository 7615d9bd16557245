/* The queue of presses, and how threads share it; press.h gives the method. */
#include "base/error.h"
#include "grass/disc.h"
#include "grass/hooks.h"
#include "grass/press.h"

/* A shorter queue is not worth handing to other threads. */
#define LEAST_SHARED_PRESSES 24u

gw_result gw_grass_press(gw_grass_system *system, const gw_capsule *shape, gw_vec3 motion,
                         gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_capsule(shape, "shape", error));
    GW_TRY(gw_check_range(shape->radius, 0, GW_MAX_GRASS_RADIUS, "shape.radius", error));
    GW_TRY(gw_check_vector(motion, "motion", error));
    gw_grass_queue_sweep(system, shape, motion);
    gw_grass_finish_queue(system);
    return GW_OK;
}

gw_result gw_grass_blast(gw_grass_system *system, gw_vec3 center, float radius, gw_error *error)
{
    GW_TRY(gw_disc_read(system, &center, radius, error));
    gw_grass_queue_blast(system, center, radius);
    gw_grass_finish_queue(system);
    return GW_OK;
}

static void enqueue(gw_grass_system *system, queued_press press)
{
    if (system->queue_length == system->queue_capacity) {
        gw_grass_finish_queue(system);
    }
    system->queue[system->queue_length++] = press;
}

void gw_grass_queue_sweep(gw_grass_system *system, const gw_capsule *shape, gw_vec3 motion)
{
    enqueue(system, (queued_press){*shape, motion, false, 0});
}

void gw_grass_queue_blast(gw_grass_system *system, gw_vec3 center, float radius)
{
    enqueue(system, (queued_press){{center, center, radius}, {0, 0, 0}, true, 0});
}

/* The hands that have a branch within `box`, as seen from above. */
static uint32_t hands_in(const gw_grass_system *system, const grass_field *field, gw_box box)
{
    const gw_grass_layout *layout = field->layout;
    uint32_t level = hand_level(layout);
    const chunk_node *nodes = layout->nodes + layout->level_start[level];
    uint32_t branches = 0;
    for (uint32_t i = 0; i << 2 * (level + 1) < layout->chunk_count; i++) {
        branches |= (f4_lanes_le(f4_load(nodes[i].min[0]), f4_splat(box.max.x)) &
                     f4_lanes_le(f4_load(nodes[i].min[2]), f4_splat(box.max.z)) &
                     f4_lanes_le(f4_splat(box.min.x), f4_load(nodes[i].max[0])) &
                     f4_lanes_le(f4_splat(box.min.z), f4_load(nodes[i].max[2])))
                    << 4 * i;
    }
    branches <<= hand_of(system, field, 0);
    return branches | branches >> HANDS;
}

static uint16_t hands_for(const gw_grass_system *system, const queued_press *press)
{
    gw_box box = box_of_sweep(&press->shape, press->motion);
    /* Strokes are wider than the shape when it is too long to be shared out finely. */
    float coarseness = v3_largest_abs(v3_sub(box.max, box.min)) / MAX_STROKES;
    box = box_grow(box, press->shape.radius + coarseness + 4 * safe_margin(box.max));
    uint32_t hands = 0;
    field_walk fields;
    gw_nearby_begin(&fields, system, box_grow(box, 1));
    for (const grass_field *field; (field = gw_nearby_next(&fields));) {
        hands |=
            field->part ? ~0u : hands_in(system, field, box_grow(box, field->params.press_margin));
        hands |= field->params.style == GW_GRASS_SPRITE;
    }
    return (uint16_t)hands;
}

static void run_hands(void *system, uint32_t first, uint32_t end)
{
    for (uint32_t hand = first; hand < end; hand++) {
        gw_press_queue(system, hand);
    }
}

void gw_grass_start_queue(gw_grass_system *system)
{
    if (system->queue_length < LEAST_SHARED_PRESSES || space_workers(system->space) == 1) {
        gw_press_queue(system, ALL_HANDS);
        system->queue_length = 0;
        return;
    }
    for (uint32_t i = 0; i < system->queue_length; i++) {
        system->queue[i].hands = hands_for(system, &system->queue[i]);
    }
    system->is_pressing = true;
    system->pressing_job = gw_parallel_begin(system->space, HANDS, 1, run_hands, system);
}

static void note_presses(grass_field *field)
{
    uint32_t end = field->layout->chunk_count;
    for (uint32_t chunk = 0; (chunk = gw_next_flagged(field->unnoted, 1, chunk, end)) < end;
         chunk++) {
        field->unnoted[chunk] = 0;
        block_touched(field, chunk * CHUNK_BLOCKS, CHUNK_PRESSED);
    }
}

void gw_grass_finish_queue(gw_grass_system *system)
{
    if (!system->is_pressing && system->queue_length) {
        gw_grass_start_queue(system);
    }
    if (system->is_pressing) {
        gw_parallel_end(system->space, system->pressing_job);
        system->is_pressing = false;
        system->queue_length = 0;
        grass_field *field;
        for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
            note_presses(field);
        }
    }
}
