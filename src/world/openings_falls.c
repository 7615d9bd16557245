/*
 * Characters fall into holes. One that stands over an opening wider than itself has its coyote time
 * in which to jump, but cannot walk off on thin air. After that the jump system lets go of it, and
 * it falls inside the shaft, wherever the hole goes, until its head has reached the bottom.
 */
#include "world/openings.h"

#define SLIDING_SPEED 3.0f /* At which it slips off the rim, in m/s. */
#define LOOSEST_FOOTING \
    0.1f /* A game's controller may hover this far over what it stands on, in metres. */

static gw_character_params params_of(const gw_world *world, gw_character_id character)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    gw_character_get_params(world->jump, character, &params, NULL);
    return params;
}

/* Whether it stands on a prop or a part that holes do not cut, as on a plank across the opening. */
static bool is_borne(const gw_world *world, const gw_character_view *view,
                     const gw_hole_cutout *cutout)
{
    gw_query things = {.space = world->space,
                       .stops = GW_STOPS_WALKERS,
                       .kinds = KIND_BIT(GW_THING_PART) | KIND_BIT(GW_THING_BODY)};
    gw_vec3 offset = v3_sub(view->feet, cutout->position);
    float height = offset.y - cutout->slope_x * offset.x - cutout->slope_z * offset.z;
    gw_vec3 knee = v3_raised(view->feet, params_of(world, view->id).step_height + LOOSEST_FOOTING);
    gw_hit hit;
    gw_thing under;
    return height > -cutout->band &&
           gw_query_ray(&things, knee, v3_raised(view->feet, -LOOSEST_FOOTING), &hit, &under) &&
           !(space_stops(world->space, under) & GW_STOPS_HOLES);
}

static void notice_footing(gw_world *world, const gw_opening *opening)
{
    const gw_hole_cutout *cutout = &opening->cutout;
    struct gw_openings *openings = world->openings;
    gw_box region = box_around(cutout->position, cutout->radius);
    region.min.y -= cutout->radius + cutout->band;
    region.max.y += cutout->radius + cutout->band;
    gw_query characters = {.space = world->space, .kinds = KIND_BIT(GW_THING_CHARACTER)};
    gw_thing_walk walk;
    gw_query_things(&characters, region, &walk);
    for (gw_thing thing; gw_things_next(&walk, &thing);) {
        uint32_t slot = slot_of(thing.id);
        gw_character_view view;
        if (!slot_set_has(&openings->falling, slot) &&
            gw_jump_find_character(world->jump, thing.id, &view) && view.on_ground &&
            gw_hole_takes_footing(world->hole, opening->id, view.feet, view.radius) &&
            !is_borne(world, &view, cutout)) {
            float grace = params_of(world, thing.id).coyote_time;
            openings->falls[slot] = (gw_fall){.character = thing.id,
                                              .hole = opening->id,
                                              .grace_ticks = space_ticks(world->space, grace),
                                              .offset = v3_sub(view.feet, cutout->position)};
            slot_set_add(&openings->falling, slot);
        }
    }
}

/* Returns whether it is still in danger. */
static bool teeter(gw_world *world, gw_fall *fall, const gw_character_view *view,
                   const gw_opening *opening)
{
    gw_vec3 offset = v3_sub(view->feet, opening->cutout.position);
    bool is_over = gw_hole_takes_footing(world->hole, fall->hole, view->feet, view->radius);
    bool has_shrunk_away =
        !is_over && v3_length(v3(fall->offset.x, 0.0f, fall->offset.z)) > opening->cutout.radius;
    /* The game may have put it or the hole elsewhere. */
    float stride = v3_distance(view->feet, view->previous_feet) +
                   v3_distance(opening->before, opening->cutout.position);
    if (!view->on_ground || opening->cutout.radius <= view->radius || has_shrunk_away ||
        v3_distance(offset, fall->offset) > stride + 0.1f ||
        is_borne(world, view, &opening->cutout)) {
        return false;
    }
    fall->offset = is_over ? offset : fall->offset;
    if (is_over && fall->grace_ticks) {
        fall->grace_ticks--;
        return true;
    }
    fall->has_dropped = 1;
    gw_jump_release_character(world->jump, fall->character);
    float gravity = params_of(world, fall->character).gravity;
    gw_world_emit(world, &(gw_event){.type = GW_EVENT_FALL,
                                     .source = fall->character,
                                     .duration = sqrtf(
                                         2.0f * (opening->cutout.depth + view->height) / gravity),
                                     .position = view->feet,
                                     .vector = v3_raised(opening->cutout.position,
                                                         -opening->cutout.depth - view->height)});
    return true;
}

static void swallow(gw_world *world, const gw_fall *fall, const gw_character_view *view)
{
    gw_event event = {
        .type = GW_EVENT_SWALLOW_CHARACTER,
        .source = fall->hole,
        .subject = fall->character,
        .amount = gw_hole_feed_character(world->hole, fall->hole, view->radius, view->height),
        .position = view->feet};
    gw_character_remove(world->jump, fall->character, NULL);
    gw_world_emit(world, &event);
}

/* Returns whether it is still above the bottom. */
static bool drop(gw_world *world, gw_fall *fall, const gw_character_view *view,
                 const gw_opening *opening)
{
    const gw_hole_cutout *cutout = &opening->cutout;
    /* A hole that has lost its floor opens again further down, and the fall goes on to there. */
    gw_vec3 left_behind = v3_sub(view->feet, v3_add(opening->before, fall->offset));
    if (left_behind.y > LOOSEST_FOOTING &&
        fabsf(left_behind.x) + fabsf(left_behind.z) < cutout->radius) {
        fall->offset.y = min_f(fall->offset.y + left_behind.y, GW_LONGEST_DROP);
    }
    float seconds = world->space->tick_seconds;
    fall->speed += params_of(world, fall->character).gravity * seconds;
    gw_vec3 out = v3(fall->offset.x, 0.0f, fall->offset.z);
    float on_rim = v3_length(out) + view->radius - cutout->radius;
    float slide = clamp_f(on_rim, 0.0f, min_f(SLIDING_SPEED * seconds, v3_length(out)));
    slide = max_f(slide, v3_length(out) - 0.99f * cutout->radius); /* The hole may shrink. */
    fall->offset =
        v3_mad(v3_raised(fall->offset, -fall->speed * seconds), v3_unit_or(out, out), -slide);
    gw_jump_place_character(world->jump, fall->character, v3_add(cutout->position, fall->offset));
    return fall->offset.y + view->height > -cutout->depth;
}

/* Returns whether the fall goes on. */
static bool step_fall(gw_world *world, gw_fall *fall)
{
    gw_character_view view;
    gw_opening opening;
    if (!gw_jump_find_character(world->jump, fall->character, &view) ||
        (fall->has_dropped && !view.in_hole)) {
        return false;
    }
    bool is_open = gw_hole_find_opening(world->hole, fall->hole, &opening);
    if (!fall->has_dropped) {
        return is_open && world->rules.holes_swallow_characters &&
               teeter(world, fall, &view, &opening);
    }
    bool has_room = is_open && !opening.is_afresh && opening.cutout.radius > view.radius;
    if (has_room && drop(world, fall, &view, &opening)) {
        return true;
    }
    swallow(world, fall, &view);
    return false;
}

void gw_falls_step(gw_world *world)
{
    struct gw_openings *openings = world->openings;
    for (uint32_t slot = 0; slot_set_next(&openings->falling, &slot); slot++) {
        if (!step_fall(world, &openings->falls[slot])) {
            slot_set_remove(&openings->falling, slot);
        }
    }
    gw_opening opening;
    for (uint32_t cursor = 0;
         world->rules.holes_swallow_characters && gw_hole_next(world->hole, &cursor, &opening);) {
        notice_footing(world, &opening);
    }
}

void gw_falls_hear(gw_world *world, const gw_event *event)
{
    struct gw_openings *openings = world->openings;
    gw_opening eater;
    if (event->type != GW_EVENT_SWALLOW_HOLE ||
        !gw_hole_find_opening(world->hole, event->source, &eater)) {
        return;
    }
    for (uint32_t slot = 0; slot_set_next(&openings->falling, &slot); slot++) {
        gw_fall *fall = &openings->falls[slot];
        gw_character_view view;
        if (fall->hole == event->subject &&
            gw_jump_find_character(world->jump, fall->character, &view)) {
            fall->hole = eater.id;
            fall->offset = v3_sub(view.feet, eater.before);
        }
    }
}

bool gw_thing_is_in_shaft(const gw_world *world, gw_thing thing)
{
    gw_character_view view;
    return thing.kind == GW_THING_BODY
               ? world->hole && gw_hole_has_taken(world->hole, thing.id)
               : thing.kind == GW_THING_CHARACTER && world->jump &&
                     gw_jump_find_character(world->jump, thing.id, &view) && view.in_hole;
}

void gw_falls_save(const void *world, gw_writer *writer)
{
    const struct gw_openings *openings = ((const gw_world *)world)->openings;
    gw_write_u32(writer, slot_set_count(&openings->falling));
    for (uint32_t slot = 0; slot_set_next(&openings->falling, &slot); slot++) {
        gw_write_array(writer, &openings->falls[slot], 1, sizeof(gw_fall));
    }
}

void gw_falls_load(void *world, gw_reader *reader)
{
    struct gw_openings *openings = ((gw_world *)world)->openings;
    uint32_t capacity = ((gw_world *)world)->space->config.max_characters;
    slot_set_clear(&openings->falling);
    uint32_t count = gw_read_u32(reader);
    for (uint32_t i = 0; gw_read_fits(reader, count, capacity, "max_characters") && i < count;
         i++) {
        gw_fall fall;
        gw_read_record(reader, &fall, sizeof fall);
        uint32_t slot = slot_of(fall.character);
        if (gw_read_check(reader, v3_within(fall.offset, 1000.0f) && fabsf(fall.speed) < 1000.0f,
                          "falls") &&
            gw_read_fits(reader, slot + 1, capacity, "max_characters")) {
            openings->falls[slot] = fall;
            slot_set_add(&openings->falling, slot);
        }
    }
}
