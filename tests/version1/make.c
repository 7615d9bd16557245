/*
 * Took the snapshots in this folder, and printed what the release saw in each and what it did next.
 * It runs only against 1.0.0, so nothing can bless a misreading by writing them again.
 */
#include "yard.h"

#include <stdio.h>
#include <stdlib.h>

static void run_until(gw_world *world, uint32_t tick, void (*before_step)(gw_world *))
{
    while (gw_world_tick(world) < tick) {
        if (before_step) {
            before_step(world);
        }
        must(gw_world_step(world, NULL));
        uint32_t count;
        const gw_event *events = gw_world_events(world, &count);
        for (const gw_event *e = events; e < events + count; e++) {
            if (e->type > GW_EVENT_FLAME_OUT) {
                printf("  event %u at tick %u: %x %x %g at %g %g %g\n", e->type, e->tick, e->source,
                       e->subject, e->amount, e->position.x, e->position.y, e->position.z);
            }
        }
    }
}

static void finish(yard *place, const char *name, uint32_t tick, uint32_t end,
                   void (*before_step)(gw_world *))
{
    static uint8_t bytes[1 << 20];
    uint32_t size;
    run_until(place->world, tick, before_step);
    must(gw_world_save(place->world, bytes, sizeof bytes, &size, NULL));
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file)) {
        abort();
    }
    for (int later = 0; later < 2; later++) {
        run_until(place->world, later ? end : tick, before_step);
        char *text = describe(place->world);
        printf("%s\n%s", name, text);
        free(text);
    }
    yard_close(place);
}

static void mid_fire(void)
{
    yard place = yard_open(NULL);
    gw_world *world = place.world;
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    rules.wind = (gw_vec3){-2, 0, 0.5f};
    must(gw_world_set_rules(world, &rules, NULL));
    gw_target_id target;
    for (uint32_t i = 0; i < 3; i++) {
        must(gw_target_add(gw_world_space(world),
                           &(gw_target_params){.size = 12, .radius = 0.4f, .team = 1u << i},
                           (gw_vec3){-8 + 5 * (float)i, 0.5f, -9}, &target, NULL));
    }
    gw_fire_params small = GW_FIRE_PARAMS_DEFAULT;
    small.rings = 4;
    must(gw_grass_cut(gw_world_grass(world), (gw_vec3){-14, 0.1f, -6}, 1.5f, NULL));
    must(gw_fire_ignite(gw_world_fire(world), &small, &(gw_fire_impact){.position = {-8, 0.1f, -9}},
                        NULL, NULL));
    run_until(world, 60, NULL);
    must(gw_fire_ignite(gw_world_fire(world), NULL, &(gw_fire_impact){.position = {15, 0.1f, 15}},
                        NULL, NULL));
    must(gw_fire_throw(gw_world_fire(world), &small, (gw_vec3){-20, 2, 20}, (gw_vec3){4, 6, 0},
                       NULL, NULL));
    run_until(world, 78, NULL);
    must(gw_lightning_chain(gw_world_lightning(world), NULL, NULL, &(gw_bolt_end){{8, 2, -9}, 0}, 0,
                            NULL, NULL));
    finish(&place, "fire.snapshot", 85, 140, NULL);
}

static void mid_jump(void)
{
    yard place = yard_open(NULL);
    gw_jump_system *jump = gw_world_jump(place.world);
    gw_character_params tall = GW_CHARACTER_PARAMS_DEFAULT;
    tall.height = 2.5f;
    gw_stage_params second = GW_STAGE_PARAMS_DEFAULT;
    second.distance = 7;
    gw_character_id gone, jumper, walker;
    must(gw_character_add(jump, NULL, (gw_vec3){9, 0, 9}, (gw_vec3){1, 0, 0}, &gone, NULL));
    must(gw_character_add(jump, NULL, (gw_vec3){0, 0, 0}, (gw_vec3){1, 0, 0}, &jumper, NULL));
    must(gw_character_add(jump, &tall, (gw_vec3){-16, 0, -9}, (gw_vec3){1, 0, 0}, &walker, NULL));
    must(gw_character_set_stage(jump, jumper, 2, &second, NULL));
    must(gw_character_set_velocity(jump, walker, (gw_vec3){3, 0, 0}, NULL));
    run_until(place.world, 30, NULL);
    must(gw_character_remove(jump, gone, NULL));
    must(gw_character_jump(jump, jumper, NULL));
    finish(&place, "jump.snapshot", 50, 120, NULL);
}

static void mid_swallow(void)
{
    yard place = yard_open(NULL);
    gw_hole_system *holes = gw_world_hole(place.world);
    gw_hole_id hole;
    gw_body_id held;
    must(gw_hole_add(holes, NULL, (gw_vec3){10, 0, -10}, &hole, NULL));
    must(gw_hole_add(holes, NULL, (gw_vec3){-10, 0, 10}, &hole, NULL));
    must(gw_hole_set_velocity(holes, hole, (gw_vec3){0, 0, 3}, NULL));
    must(gw_body_add(holes, NULL, &(gw_pose){{20, 0.5f, 0}, {0, 0, 0, 1}}, &held, NULL));
    must(gw_body_set_held(holes, held, 1, NULL));
    finish(&place, "swallow.snapshot", 85, 180, drop_crates);
}

static void parts_moving(void)
{
    yard place = yard_open(NULL);
    gw_part_id part;
    gw_pose poses[2] = {lift_pose(0), door_pose(0)};
    for (int i = 0; i < 2; i++) {
        must(gw_part_add(gw_world_space(place.world), place.slab, &poses[i], &part, NULL));
    }
    gw_fire_params small = GW_FIRE_PARAMS_DEFAULT;
    small.rings = 1;
    must(gw_fire_ignite(gw_world_fire(place.world), &small,
                        &(gw_fire_impact){.position = {15, 1.1f, 15}}, NULL, NULL));
    finish(&place, "parts.snapshot", 65, 129, move_parts);
}

int main(void)
{
    if (gw_version() != 10000) {
        fputs("Only 1.0.0 writes version 1 snapshots.\n", stderr);
        return 1;
    }
    mid_fire();
    mid_jump();
    mid_swallow();
    parts_moving();
    return 0;
}
