/* Cutting, burning and clearing. */
#include "base/error.h"
#include "grass/disc.h"
#include "grass/hooks.h"

/* What keeps each kind of harm from a tuft. */
static uint32_t stops_for(uint32_t kind)
{
    return kind == HARM_BURNT   ? GW_STOPS_FLAMES
           : kind == HARM_TAKEN ? GW_STOPS_HOLES
                                : GW_STOPS_SIGHT;
}

/* The tufts of a block in the disc, to which harm of this kind would do something. */
static u4 harmable(disc_walk *disc, uint32_t kind)
{
    u4 harm = block_words(disc->field->harm, disc->block);
    u4 wanted = disc->inside;
    if (disc->timing.regrow_rate == 0) {
        u4 gone = u4_or(harm_is(harm, HARM_TAKEN), harm_is(harm, HARM_CLEARED));
        wanted = kind == HARM_TAKEN ? u4_and_not(wanted, gone) : u4_and(wanted, harm_is(harm, 0));
    } else if (!all_zero(harm)) {
        u4 regrowing = f4_lt(gw_harm_at(&disc->timing, harm).left, f4_splat(1.0f));
        u4 open = would_burn(&disc->timing, harm);
        if (kind == HARM_CUT) {
            open = u4_or(open, u4_and(regrowing, harm_is(harm, HARM_CUT)));
        } else if (kind == HARM_TAKEN) {
            u4 gone = u4_or(harm_is(harm, HARM_TAKEN), harm_is(harm, HARM_CLEARED));
            open = u4_or(regrowing, u4_and_not(wanted, gone));
        }
        wanted = u4_and(wanted, open);
    }
    return disc_in_sight(disc, wanted);
}

/* Whether harm of this kind can do nothing more to a chunk, as to most of an old scar. */
static bool is_spent(const disc_walk *disc, uint32_t kind)
{
    if (disc->timing.regrow_rate > 0 || !(disc->field->flags[disc->chunk] & CHUNK_HARMED)) {
        return false;
    }
    const uint32_t *words = layer_words(disc->field, CHUNK_HARMED, disc->chunk);
    u4 spent = u4_splat(UINT32_MAX);
    for (uint32_t block = 0; block < CHUNK_BLOCKS; block++) {
        u4 harm = block_words(words, block);
        spent = kind == HARM_TAKEN
                    ? u4_and(spent, u4_or(harm_is(harm, HARM_TAKEN), harm_is(harm, HARM_CLEARED)))
                    : u4_and_not(spent, harm_is(harm, 0));
    }
    return u4_lanes(spent) == 15u;
}

/* Goes on to the next block in which harm of this kind may do something. */
static bool next_harmable(disc_walk *disc, uint32_t kind)
{
    while (!disc_next_block(disc)) {
        do {
            if (!gw_disc_next_chunk(disc)) {
                return false;
            }
        } while (is_spent(disc, kind));
    }
    return true;
}

static uint32_t harm_disc(gw_grass_system *system, gw_vec3 center, float radius, uint32_t kind)
{
    u4 word = u4_splat(gw_harm_word(system, kind, 0));
    uint32_t count = 0;
    disc_walk disc;
    gw_disc_begin(&disc, system, center, radius, false);
    disc.obstacles.stops = stops_for(kind);
    while (next_harmable(&disc, kind)) {
        u4 harmed = harmable(&disc, kind);
        if (u4_lanes(harmed)) {
            block_set_words(disc.field->harm, disc.block, harmed, word);
            block_touched(disc.field, disc.block, CHUNK_HARMED);
            count += lane_count(harmed);
        }
    }
    return count;
}

uint32_t gw_grass_burn_disc(gw_grass_system *system, gw_vec3 center, float radius)
{
    return harm_disc(system, center, radius, HARM_BURNT);
}

void gw_grass_take_disc(gw_grass_system *system, gw_vec3 center, float radius)
{
    harm_disc(system, center, radius, HARM_TAKEN);
}

float gw_grass_fuel(const gw_grass_system *system, gw_vec3 center, float radius)
{
    float share = 0;
    disc_walk disc;
    gw_disc_begin(&disc, system, center, radius, false);
    disc.obstacles.stops = GW_STOPS_FLAMES;
    while (next_harmable(&disc, HARM_BURNT)) {
        float when_full = max_f(GW_PI * radius * radius * disc.field->params.density, 1.0f);
        share += (float)lane_count(harmable(&disc, HARM_BURNT)) / when_full;
    }
    return share;
}

static bool has_fuel(const grass_field *field, uint32_t chunk)
{
    u4 fuel = u4_splat(field->flags[chunk] & CHUNK_HARMED ? 0 : UINT32_MAX);
    for (uint32_t block = chunk * CHUNK_BLOCKS;
         !u4_lanes(fuel) && block < (chunk + 1) * CHUNK_BLOCKS; block++) {
        u4 harm = block_words(field->harm, block);
        /* What is regrowing will burn later, which a forecast must allow for. */
        fuel = field->params.regrow_time > 0
                   ? u4_and_not(u4_splat(UINT32_MAX), harm_is(harm, HARM_CLEARED))
                   : harm_is(harm, 0);
        fuel = u4_and_not(fuel, u4_eq(block_looks(field, block), u4_splat(0)));
    }
    return u4_lanes(fuel) != 0;
}

bool gw_grass_may_burn_in(const gw_grass_system *system, gw_box box)
{
    field_walk fields;
    gw_nearby_begin(&fields, system, box);
    for (const grass_field *field; (field = gw_nearby_next(&fields));) {
        const gw_pose *pose = field_pose(system, field);
        gw_box local = box;
        if (pose) {
            gw_pose undone = {pose_to_local(pose, v3(0, 0, 0)), quat_inverse(pose->rotation)};
            local = box_to_world(&undone, box);
        }
        chunk_walk walk;
        gw_chunks_begin(&walk, field->layout, local, NULL, 0);
        for (uint32_t chunk; gw_chunks_next(&walk, &chunk);) {
            if (has_fuel(field, chunk)) {
                return true;
            }
        }
    }
    return false;
}

gw_result gw_grass_cut(gw_grass_system *system, gw_vec3 center, float radius, gw_error *error)
{
    GW_TRY(gw_disc_read(system, &center, radius, error));
    harm_disc(system, center, radius, HARM_CUT);
    return GW_OK;
}

gw_result gw_grass_burn(gw_grass_system *system, gw_vec3 center, float radius, gw_error *error)
{
    GW_TRY(gw_disc_read(system, &center, radius, error));
    harm_disc(system, center, radius, HARM_BURNT);
    return GW_OK;
}

/* Returns whether that changed any word. `pose` places `box` in the field's coordinates. */
static bool set_footprint_chunk(grass_field *field, uint32_t chunk, gw_box box, const gw_pose *pose,
                                uint32_t harm)
{
    bool changed = false;
    for (uint32_t i = chunk * GW_CHUNK_TUFTS; i < chunk_end(field->layout, chunk); i++) {
        gw_vec3 local = pose_to_local(pose, root_at(field->layout, i));
        uint32_t word = harm_over(field->harm[i], harm);
        if (field->harm[i] != word && box_overlaps(box, (gw_box){local, local})) {
            field->harm[i] = word;
            changed = true;
        }
    }
    return changed;
}

static void set_footprint_field(const gw_grass_system *system, grass_field *field, gw_box box,
                                gw_pose placed, uint32_t harm)
{
    const gw_pose *part = field_pose(system, field);
    if (part) {
        placed = (gw_pose){pose_to_local(part, placed.position),
                           quat_multiply(quat_inverse(part->rotation), placed.rotation)};
    }
    chunk_walk walk;
    gw_chunks_begin(&walk, field->layout, box_grow(box_to_world(&placed, box), 0.1f), NULL, 0);
    for (uint32_t chunk; gw_chunks_next(&walk, &chunk);) {
        if (set_footprint_chunk(field, chunk, box, &placed, harm)) {
            gw_chunk_refresh(field, chunk);
            gw_chunk_settle(system, field, chunk);
        }
    }
}

static gw_result set_footprint(gw_grass_system *system, const gw_box *box, const gw_pose *pose,
                               uint32_t harm, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_box(box, "box", error));
    gw_pose placed = {.rotation.w = 1};
    if (pose) {
        GW_TRY(gw_pose_read(pose, &placed, "pose", error));
    }
    /* A building that stands on the ground takes the roots in its bottom face. */
    gw_box local = *box;
    local.min.y -= 0.01f + safe_margin(placed.position);
    field_walk fields;
    gw_nearby_begin(&fields, system, box_to_world(&placed, local));
    for (grass_field *field; (field = gw_nearby_next(&fields));) {
        set_footprint_field(system, field, local, placed, harm);
    }
    return GW_OK;
}

gw_result gw_grass_clear(gw_grass_system *system, const gw_box *box, const gw_pose *pose,
                         gw_error *error)
{
    return set_footprint(system, box, pose, (uint32_t)HARM_CLEARED << HARM_KIND_SHIFT, error);
}

gw_result gw_grass_regrow(gw_grass_system *system, const gw_box *box, const gw_pose *pose,
                          gw_error *error)
{
    return set_footprint(system, box, pose, 0, error);
}
