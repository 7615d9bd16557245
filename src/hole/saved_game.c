/*
 * The holes' part of a saved game: the area that each has gained, and its score. A saved hole is
 * recognised by where it began or where it was left, so that handles and tuning may both change.
 */
#include "hole/system.h"

#define MOST_HOLES 1024u      /* The limit of max_holes. */
#define SAME_PLACE 4.0f       /* How far a patch may move a hole, in metres. */
#define LARGEST_AREA 10000.0f /* More than any opening has, in square metres. */

typedef struct saved_hole {
    gw_vec3 home, position;
    float gained; /* In square metres. Negative for a hole that was made smaller. */
    uint32_t swallowed;
    float score;
} saved_hole;

static bool is_within(gw_box region, gw_vec3 point)
{
    return box_overlaps(region, (gw_box){point, point});
}

static float area_of_circle(float radius)
{
    return GW_PI * radius * radius;
}

void gw_hole_save_game(const gw_hole_system *system, gw_box region, gw_writer *writer)
{
    uint32_t count = 0;
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_view_next(system, &cursor, &view);) {
        count += is_within(region, view.hole->at.position);
    }
    gw_write_u32(writer, count);
    for (uint32_t cursor = 0; hole_view_next(system, &cursor, &view);) {
        const gw_hole *hole = view.hole;
        float gained = area_of_circle(hole->target_radius) - area_of_circle(view.params->radius);
        saved_hole saved = {hole->home, hole->at.position,
                            hole->status == GW_HOLE_AWAITS_RESPAWN ? 0.0f : gained, hole->swallowed,
                            hole->score};
        if (is_within(region, saved.position)) {
            gw_write_array(writer, &saved, 1, sizeof saved);
        }
    }
}

/* The likeliest hole in the region that no other saved one has taken, or 0. */
static gw_hole_id recognise(const gw_hole_system *system, const saved_hole *saved, gw_box region,
                            const gw_slot_set *taken)
{
    gw_hole_id best = 0;
    float nearest = SAME_PLACE;
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_view_next(system, &cursor, &view);) {
        /* Of the two, the same home is the surer sign. */
        float apart = min_f(v3_distance(view.hole->home, saved->home),
                            v3_distance(view.hole->at.position, saved->position) + 0.01f);
        if (apart < nearest && !slot_set_has(taken, slot_of(view.id)) &&
            is_within(region, view.hole->at.position)) {
            nearest = apart;
            best = view.id;
        }
    }
    return best;
}

static void regrow(const gw_hole_system *system, gw_hole_id id, const saved_hole *saved)
{
    gw_hole_view view = hole_view_of(system, id);
    gw_hole *hole = view.hole;
    float area = max_f(area_of_circle(view.params->radius) + saved->gained, 0.0f);
    float largest = max_f(view.params->max_radius, view.params->radius);
    hole->radius = hole->radius_before = hole->target_radius =
        clamp_f(sqrtf(area / GW_PI), 0.05f, largest);
    hole->swallowed = saved->swallowed;
    hole->score = saved->score;
    hole->placed = 1;
    gw_hole_resurvey(system, &view);
}

static bool is_sound(const saved_hole *saved)
{
    return v3_within(saved->home, 8.0f * GW_MAX_COORDINATE) &&
           v3_within(saved->position, 8.0f * GW_MAX_COORDINATE) &&
           fabsf(saved->gained) <= LARGEST_AREA && saved->score >= 0.0f && saved->score <= 1e30f;
}

void gw_hole_load_game(gw_hole_system *system, gw_game_load *load)
{
    gw_reader *reader = &load->reader;
    uint32_t words[MOST_HOLES / 32] = {0};
    gw_slot_set taken = {words, 0};
    uint32_t count = gw_read_u32(reader);
    for (uint32_t i = 0; gw_read_check(reader, count <= MOST_HOLES, "holes") && i < count; i++) {
        saved_hole saved;
        gw_read_record(reader, &saved, sizeof saved);
        if (!gw_read_check(reader, is_sound(&saved), "holes") || !load->applies ||
            !is_within(load->region, saved.position)) {
            continue;
        }
        gw_hole_id id = recognise(system, &saved, load->region, &taken);
        if (id) {
            slot_set_add(&taken, slot_of(id));
            regrow(system, id, &saved);
        } else if (saved.gained != 0.0f || saved.swallowed) {
            gw_load_report_unplaced(load, GW_UNPLACED_HOLE, saved.position, fabsf(saved.gained));
        }
    }
}
