#define _POSIX_C_SOURCE 200809L
#include "yard.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SLOTS 4u
#define XYZ(v) shown((v).x), shown((v).y), shown((v).z)

void must(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "a call gave %s\n", gw_result_name(result));
        abort();
    }
}

yard yard_open(const gw_config *config)
{
    static const gw_vec3 corners[] = {{-30, 0, -30}, {-30, 0, 30}, {30, 0, 30}, {30, 0, -30},
                                      {-12, 0, -6},  {-12, 3, -6}, {-4, 3, -6}, {-4, 0, -6}};
    static const gw_vec3 slab[] = {{-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {2, 0, -2}};
    static const uint32_t quads[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    yard place;
    must(gw_level_create(corners, 8, quads, 4, NULL, NULL, &place.level, NULL));
    must(gw_level_create(slab, 4, quads, 2, NULL, NULL, &place.slab, NULL));
    must(gw_navmesh_create(corners, 4, quads, 2, NULL, NULL, &place.navmesh, NULL));
    must(gw_world_create(place.level, place.navmesh, config, NULL, &place.world, NULL));

    gw_part_id part;
    gw_pose pose = lift_pose(0);
    must(gw_part_add(gw_world_space(place.world), place.slab, &pose, &part, NULL));
    must(gw_part_remove(gw_world_space(place.world), part, NULL));
    gw_grass_params lawn = GW_GRASS_PARAMS_DEFAULT;
    lawn.density = 8;
    gw_field_id field;
    must(gw_grass_scatter(gw_world_grass(place.world), &lawn,
                          &(gw_box){{-22, -1, -12}, {-6, 1, -4}}, &field, NULL));
    return place;
}

void yard_close(yard *place)
{
    gw_world_destroy(place->world);
    gw_navmesh_destroy(place->navmesh);
    gw_level_destroy(place->slab);
    gw_level_destroy(place->level);
}

gw_pose lift_pose(uint32_t tick)
{
    return (gw_pose){{15, 1 + (float)tick / 64, 15}, {0, 0, 0, 1}};
}

gw_pose door_pose(uint32_t tick)
{
    float cosine = cosf((float)tick / 128) * sqrtf(0.5f);
    float sine = sinf((float)tick / 128) * sqrtf(0.5f);
    return (gw_pose){{0, 2, 20}, {cosine, sine, -sine, cosine}};
}

static gw_pose crate_pose(uint32_t tick, uint32_t from)
{
    float seconds = tick > from ? (float)(tick - from) / 60 : 0;
    return (gw_pose){{10, 0.3f - 4.9f * seconds * seconds, -10}, {0, 0, 0, 1}};
}

void drop_crates(gw_world *world)
{
    uint32_t tick = gw_world_tick(world);
    gw_pose first = crate_pose(tick, 0);
    gw_pose second = crate_pose(tick, 60);
    gw_body_id body;
    gw_body_params crate = GW_BODY_PARAMS_DEFAULT;
    crate.extent = (gw_vec3){0.6f, 0.6f, 0.6f};
    if (tick == 0 || tick == 60) {
        must(gw_body_add(gw_world_hole(world), &crate, &second, &body, NULL));
    }
    gw_body_set_pose(gw_world_hole(world), FIRST_IN(1), &first, NULL);
    gw_body_set_pose(gw_world_hole(world), FIRST_IN(1) + (1u << 18), &second, NULL);
}

void move_parts(gw_world *world)
{
    gw_pose lift = lift_pose(gw_world_tick(world));
    gw_pose door = door_pose(gw_world_tick(world));
    must(gw_part_set_pose(gw_world_space(world), FIRST_IN(0) + (1u << 18), &lift, NULL));
    must(gw_part_set_pose(gw_world_space(world), FIRST_IN(1), &door, NULL));
}

/* To the millimetre, with no sign on zero. */
static double shown(float value)
{
    return round(value * 1000.0) / 1000 + 0.0;
}

static void describe_space(FILE *out, const gw_space *space, uint32_t id)
{
    gw_pose pose;
    if (gw_part_get_pose(space, id, &pose, NULL) == GW_OK) {
        fprintf(out, "part %x at %g %g %g turned %g %g %g\n", id, XYZ(pose.position),
                XYZ(pose.rotation));
    }
    gw_target_params target = GW_TARGET_PARAMS_DEFAULT;
    if (gw_target_get_params(space, id, &target, NULL) == GW_OK) {
        must(gw_target_get_position(space, id, &pose.position, NULL));
        fprintf(out, "target %x at %g %g %g radius %g team %u\n", id, XYZ(pose.position),
                shown(target.radius), target.team);
    }
}

static void describe_character(FILE *out, const gw_jump_system *jump, uint32_t id)
{
    gw_character_state who;
    gw_stage_params second = GW_STAGE_PARAMS_DEFAULT;
    if (gw_character_get_state(jump, id, 1, &who, NULL) == GW_OK) {
        must(gw_character_get_stage(jump, id, 2, &second, NULL));
        fprintf(out, "character %x at %g %g %g height %g airborne %u stage %u reach %g\n", id,
                XYZ(who.position), shown(who.height), who.airborne, who.stage,
                shown(second.distance));
        fprintf(out, " speed %g %g %g to %g %g %g in %g elapsed %g\n", XYZ(who.velocity),
                XYZ(who.arc.to), shown(who.arc.duration), shown(who.elapsed));
    }
}

static void describe_hole(FILE *out, const gw_hole_system *holes, uint32_t id)
{
    gw_hole_state hole;
    if (gw_hole_get_state(holes, id, &hole, NULL) == GW_OK) {
        fprintf(out, "hole %x at %g %g %g radius %g of %g swallowed %u score %g\n", id,
                XYZ(hole.position), shown(hole.radius), shown(hole.target_radius), hole.swallowed,
                shown(hole.score));
    }
    gw_body_state body;
    if (gw_body_get_state(holes, id, &body, NULL) == GW_OK) {
        fprintf(out, "body %x at %g %g %g phase %u hole %x held %u\n", id, XYZ(body.pose.position),
                body.phase, body.hole, body.held);
    }
}

static void describe_effects(FILE *out, gw_world *world, uint32_t id)
{
    gw_fire_state fire;
    if (gw_fire_get_state(gw_world_fire(world), id, &fire, NULL) == GW_OK) {
        fprintf(out, "fire %x at %g %g %g flying %u burning %u\n", id, XYZ(fire.position),
                fire.flying, fire.burning);
    }
    gw_bolt_params bolt = GW_BOLT_PARAMS_DEFAULT;
    if (gw_lightning_get_params(gw_world_lightning(world), id, &bolt, NULL) == GW_OK) {
        fprintf(out, "bolt %x for %g\n", id, shown(bolt.duration));
    }
}

static void describe_flames(FILE *out, const gw_fire_system *fire)
{
    static gw_flame flames[4096];
    uint32_t count, scorches;
    must(gw_fire_draw_scorches(fire, 1, NULL, 0, &scorches, NULL));
    must(gw_fire_draw_flames(fire, 1, flames, 4096, &count, NULL));
    double sums[4] = {0};
    for (uint32_t i = 0; i < count; i++) {
        sums[0] += flames[i].position.x / (double)count;
        sums[1] += flames[i].position.y / (double)count;
        sums[2] += flames[i].position.z / (double)count;
        sums[3] += flames[i].remaining / (double)count;
    }
    if (count) {
        fprintf(out, "%u flames about %.2f %.2f %.2f with %.2f s left, %u scorches\n", count,
                sums[0], sums[1], sums[2], sums[3], scorches);
    }
}

char *describe(gw_world *world)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    must(gw_world_get_rules(world, &rules, NULL));
    fprintf(out, "tick %u wind %g %g %g\n", gw_world_tick(world), XYZ(rules.wind));
    for (uint32_t i = 0; i < 2 * SLOTS; i++) {
        uint32_t id = FIRST_IN(i % SLOTS) + (i / SLOTS << 18);
        describe_space(out, gw_world_space(world), id);
        describe_character(out, gw_world_jump(world), id);
        describe_hole(out, gw_world_hole(world), id);
        describe_effects(out, world, id);
    }
    describe_flames(out, gw_world_fire(world));
    gw_grass_sample lawn;
    must(gw_grass_sample_at(gw_world_grass(world), (gw_vec3){-14, 0.1f, -9}, 6, &lawn, NULL));
    fprintf(out, "grass pressed %.2f cut %.2f burnt %.2f\n", lawn.pressed, lawn.cut, lawn.burnt);
    fclose(out);
    return text;
}
