/*
 * Reads the format that saved_game.h describes. Loading erases trails, so while a frame is loaded
 * each tuft's press word holds how near the point is from which it has taken its harm so far.
 */
#include "base/error.h"
#include "grass/saved_game.h"
#include "grass/state.h"
#include "grass/tree.h"

#include <string.h>

/* How much a squared difference in height counts toward which point is nearest. */
#define HEIGHT_WEIGHT 0.1f
/* A part with no user data is also known by its shape within this many metres of where it was. */
#define SAME_PLACE 0.5f

/* A saved chunk, decoded. */
typedef struct harm_points {
    saved_chunk chunk;
    float reach;
    gw_vec3 at[GW_CHUNK_TUFTS];
    uint32_t harm[GW_CHUNK_TUFTS];
    bool is_placed[GW_CHUNK_TUFTS];
} harm_points;

/* The frame that is being loaded. */
typedef struct frame_load {
    gw_grass_system *system;
    gw_game_load *load;
    saved_frame saved;
    gw_part_id part; /* The live part that it names, or 0. */
    gw_box region;   /* In its coordinates. */
    bool is_wanted;  /* This is the second pass, and the frame is in the region. */
    bool is_found;   /* It is the world, or its part is there. */
} frame_load;

static bool has_next(gw_reader *reader)
{
    uint32_t marker = gw_read_u32(reader);
    return gw_read_check(reader, marker <= 1, "grass") && marker;
}

static float across(float low, float high, uint32_t word, uint32_t steps)
{
    return lerp_f(low, high, (float)(word & steps) / (float)steps);
}

static bool read_points(const gw_grass_system *system, gw_reader *reader, harm_points *points)
{
    saved_chunk *chunk = &points->chunk;
    gw_read_record(reader, chunk, sizeof *chunk);
    bool is_sound = gw_check_box(&chunk->bounds, "", NULL) == GW_OK && chunk->spacing >= 0.01f &&
                    chunk->spacing <= 100 && chunk->point_count <= GW_CHUNK_TUFTS &&
                    chunk->palette_count <= GW_CHUNK_TUFTS;
    if (!gw_read_check(reader, is_sound, "grass")) {
        return false;
    }
    uint32_t palette[GW_CHUNK_TUFTS];
    gw_read_words(reader, palette, chunk->palette_count);
    gw_vec3 low = chunk->bounds.min;
    gw_vec3 high = chunk->bounds.max;
    for (uint32_t i = 0; i < chunk->point_count; i++) {
        uint32_t word = gw_read_u32(reader);
        uint32_t place = word >> PALETTE_SHIFT;
        uint32_t harm = place < chunk->palette_count ? palette[place] : UINT32_MAX;
        if (!gw_read_check(reader, harm >> HARM_KIND_SHIFT <= HARM_CLEARED, "grass")) {
            return false;
        }
        points->at[i] = v3(across(low.x, high.x, word, XZ_STEPS),
                           across(low.y, high.y, word >> Y_SHIFT, Y_STEPS),
                           across(low.z, high.z, word >> Z_SHIFT, XZ_STEPS));
        points->harm[i] = gw_harm_word(system, harm >> HARM_KIND_SHIFT, harm & UPROOTED_STAMP_MASK);
        points->is_placed[i] = false;
    }
    float rounding = v3_largest_abs(v3_sub(high, low)) / (float)XZ_STEPS;
    points->reach = max_f(WIDEST_GAP * chunk->spacing, rounding);
    return reader->result == GW_OK;
}

/* Greater for a nearer point, and never 0. */
static uint32_t nearness_of(float distance_sq)
{
    uint32_t bits;
    memcpy(&bits, &distance_sq, sizeof bits);
    return ~bits;
}

static void paint_tuft(const frame_load *frame, grass_field *field, uint32_t index,
                       harm_points *points, float placing_reach)
{
    gw_vec3 root = root_at(field->layout, index);
    if (!box_overlaps(box_within_reach(points->chunk.bounds, placing_reach), box_around(root, 0))) {
        return;
    }
    bool is_in_region = box_overlaps(frame->region, box_around(root, 0));
    for (uint32_t i = 0; i < points->chunk.point_count; i++) {
        gw_vec3 apart = v3_sub(points->at[i], root);
        float flat_sq = apart.x * apart.x + apart.z * apart.z;
        if (flat_sq > placing_reach * placing_reach || fabsf(apart.y) > HEIGHT_TOLERANCE) {
            continue;
        }
        points->is_placed[i] |= !is_uprooted(field->harm[index]);
        uint32_t nearness = nearness_of(flat_sq + HEIGHT_WEIGHT * apart.y * apart.y);
        if (is_in_region && flat_sq <= points->reach * points->reach &&
            nearness > field->press[index]) {
            field->press[index] = nearness;
            field->harm[index] = harm_over(field->harm[index], points->harm[i]);
            block_touched(field, index / BLOCK_TUFTS, CHUNK_PRESSED);
        }
    }
}

static void paint(const frame_load *frame, harm_points *points)
{
    frame_fields fields;
    gw_frame_fields_begin(&fields, frame->system, frame->part,
                          box_within_reach(points->chunk.bounds, points->reach));
    for (grass_field *field; (field = gw_frame_fields_next(&fields));) {
        float reach = max_f(points->reach, WIDEST_GAP * tuft_spacing(field));
        chunk_walk walk;
        gw_chunks_begin(&walk, field->layout, box_within_reach(points->chunk.bounds, reach), NULL,
                        0);
        for (uint32_t chunk; gw_chunks_next(&walk, &chunk);) {
            for (uint32_t i = chunk * GW_CHUNK_TUFTS; i < chunk_end(field->layout, chunk); i++) {
                paint_tuft(frame, field, i, points, reach);
            }
        }
    }
}

static void report_unplaced(const frame_load *frame, const harm_points *points)
{
    for (uint32_t i = 0; i < points->chunk.point_count; i++) {
        gw_vec3 at = points->at[i];
        if (points->harm[i] && !points->is_placed[i] &&
            box_overlaps(frame->region, box_around(at, 0))) {
            gw_load_report_unplaced(frame->load, GW_UNPLACED_GRASS,
                                    frame->saved.part ? pose_to_world(&frame->saved.pose, at) : at,
                                    points->chunk.spacing * points->chunk.spacing);
        }
    }
}

/* Zeroes the press words of the frame's tufts in its region, and if asked their harm too. */
static void erase(const frame_load *frame, bool harm_too)
{
    frame_fields fields;
    gw_frame_fields_begin(&fields, frame->system, frame->part, frame->region);
    for (grass_field *field; (field = gw_frame_fields_next(&fields));) {
        chunk_walk walk;
        gw_chunks_begin(&walk, field->layout, frame->region, NULL, 0);
        for (uint32_t chunk; gw_chunks_next(&walk, &chunk);) {
            if (!chunk_layers(field, chunk)) {
                continue;
            }
            for (uint32_t i = chunk * GW_CHUNK_TUFTS; i < chunk_end(field->layout, chunk); i++) {
                if (box_overlaps(frame->region, box_around(root_at(field->layout, i), 0))) {
                    field->press[i] = 0;
                    field->harm[i] = harm_too ? harm_over(field->harm[i], 0) : field->harm[i];
                }
            }
            gw_chunk_refresh(field, chunk);
        }
    }
}

/* How surely a live part is the saved one: 0 for not at all. */
static uint32_t likeness(const saved_frame *saved, const saved_frame *live)
{
    bool same_name = memcmp(saved->user_data, live->user_data, sizeof live->user_data) == 0;
    if (same_name && (saved->user_data[0] | saved->user_data[1])) {
        return 4;
    }
    if (memcmp(saved->shape, live->shape, sizeof live->shape) != 0) {
        return 0;
    }
    return (v3_distance(saved->pose.position, live->pose.position) < SAME_PLACE ? 1u : 0u) +
           (same_name && saved->part == live->part ? 2u : 0u);
}

static gw_part_id find_part(const gw_grass_system *system, const saved_frame *saved)
{
    const gw_pool *parts = &system->space->pools[GW_THING_PART];
    gw_part_id found = 0;
    uint32_t best = 0;
    for (uint32_t slot = 0; slot < parts->extent; slot++) {
        gw_part_id part = pool_id_at(parts, slot);
        if (part && gw_first_field_on(system, part)) {
            saved_frame live = gw_saved_frame_of(system->space, part);
            found = likeness(saved, &live) > best ? part : found;
            best = max_u(best, likeness(saved, &live));
        }
    }
    return found;
}

static frame_load read_frame(gw_grass_system *system, gw_game_load *load)
{
    frame_load frame = {.system = system,
                        .load = load,
                        .region = roots_of_region(load->region),
                        .is_wanted = load->applies,
                        .is_found = true};
    gw_read_record(&load->reader, &frame.saved, sizeof frame.saved);
    if (frame.saved.part) {
        gw_pose stored = frame.saved.pose;
        gw_read_check(&load->reader, gw_pose_read(&stored, &frame.saved.pose, "", NULL) == GW_OK,
                      "grass");
        frame.is_wanted &= box_overlaps(frame.region, box_around(stored.position, 0));
        frame.part = frame.is_wanted ? find_part(system, &frame.saved) : 0;
        frame.is_found = frame.part != 0;
        frame.region = box_around(v3(0, 0, 0), GW_MAX_COORDINATE);
    }
    return frame;
}

void gw_grass_load_game(void *system, gw_game_load *load)
{
    while (has_next(&load->reader)) {
        frame_load frame = read_frame(system, load);
        bool paints = frame.is_wanted && frame.is_found;
        if (paints) {
            erase(&frame, true);
        }
        harm_points points;
        while (has_next(&load->reader) && read_points(system, &load->reader, &points)) {
            if (!frame.is_wanted ||
                !box_overlaps(frame.region, box_within_reach(points.chunk.bounds, points.reach))) {
                continue;
            }
            if (paints) {
                paint(&frame, &points);
            }
            report_unplaced(&frame, &points);
        }
        if (paints) {
            erase(&frame, false);
        }
    }
}
