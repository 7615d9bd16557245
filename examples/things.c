/* Lightning passes a fence, and the game finds its own entity from the event. */
#include <groundwork/groundwork.h>
#include <stdio.h>
#include <stdlib.h>

static gw_error error;

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void add_fence(gw_space *space, const gw_level *panel, gw_pose pose)
{
    gw_thing fence = {GW_THING_PART, 0};
    check(gw_part_add(space, panel, &pose, &fence.id, &error));
    check(gw_thing_set_stops(space, fence, GW_STOPS_WALKERS | GW_STOPS_HOLES, &error));
}

static void add_gate(gw_space *space, const gw_level *panel, gw_pose pose, uint64_t entity)
{
    gw_thing gate = {GW_THING_PART, 0};
    gw_thing target = {GW_THING_TARGET, 0};
    check(gw_part_add(space, panel, &pose, &gate.id, &error));
    check(gw_target_add(space, NULL, pose.position, &target.id, &error));
    check(gw_target_attach(space, target.id, gate, 1, &error));
    check(gw_thing_set_user_data(space, target, entity, &error));
}

static uint64_t entity_hurt(const gw_space *space, const gw_event *damage)
{
    uint64_t entity;
    check(gw_thing_get_user_data(space, (gw_thing){GW_THING_TARGET, damage->subject}, &entity,
                                 &error));
    return entity;
}

int main(void)
{
    const gw_vec3 corners[] = {{0, 0, -3}, {0, 0, 3}, {0, 4, 0}};
    gw_level *panel;
    gw_world *world;
    check(gw_level_create(corners, 3, NULL, 1, NULL, NULL, &panel, &error));

    gw_config config = GW_CONFIG_DEFAULT;
    config.systems = GW_SYSTEM_FIRE | GW_SYSTEM_LIGHTNING;
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    check(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, &error));
    check(gw_world_create(NULL, NULL, &config, NULL, &world, &error));
    check(gw_world_set_rules(world, &rules, &error));

    gw_space *space = gw_world_space(world);
    add_fence(space, panel, (gw_pose){{3, 0, 0}, {0, 0, 0, 1}});
    add_gate(space, panel, (gw_pose){{6, 0, 0}, {0, 0, 0, 1}}, 42);
    check(gw_lightning_chain(gw_world_lightning(world), NULL, NULL, &(gw_bolt_end){{0, 2, 0}, 0}, 0,
                             NULL, &error));
    check(gw_world_step(world, &error));

    uint64_t hurt = 0;
    uint32_t count;
    const gw_event *events = gw_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        hurt = events[i].type == GW_EVENT_DAMAGE ? entity_hurt(space, &events[i]) : hurt;
    }
    printf("Entity %u was struck.\n", (unsigned)hurt);
    gw_world_destroy(world);
    gw_level_destroy(panel);
    return hurt != 42;
}
