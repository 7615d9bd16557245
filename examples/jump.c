/* A character double jumps across a gap that one jump cannot cross. */
#include <groundwork/jump.h>
#include <stdio.h>

/* Two platforms, 9 m apart. They serve as the level and as its navmesh. */
static const gw_vec3 corners[] = {{-2, 0, -2}, {2, 0, -2}, {2, 0, 3},  {-2, 0, 3},
                                  {-2, 1, 12}, {2, 1, 12}, {2, 1, 16}, {-2, 1, 16}};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};

static gw_result cross_the_gap(gw_jump_system *system, gw_vec3 *landing, gw_error *error)
{
    gw_character_id hero;
    gw_result result =
        gw_character_add(system, NULL, (gw_vec3){0, 0, 0}, (gw_vec3){0, 0, 1}, &hero, error);
    for (uint32_t tick = 0; tick < 120 && result == GW_OK; tick++) {
        if (tick == 0 || tick == 20) {
            gw_character_jump(system, hero, error);
        }
        result = gw_jump_step(system, error);

        uint32_t count;
        const gw_event *events = gw_jump_events(system, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].type == GW_EVENT_JUMP) {
                printf("stage %u aims for z = %.1f\n", events[i].index, events[i].vector.z);
            } else if (events[i].type == GW_EVENT_LAND) {
                *landing = events[i].position;
            }
        }
    }
    return result;
}

int main(void)
{
    gw_level *level = NULL;
    gw_navmesh *navmesh = NULL;
    gw_space *space = NULL;
    gw_jump_system *system = NULL;
    gw_vec3 landing = {0, 0, 0};
    gw_error error;
    if (gw_level_create(corners, 8, indices, 4, NULL, NULL, &level, &error) ||
        gw_navmesh_create(corners, 8, indices, 4, NULL, NULL, &navmesh, &error) ||
        gw_space_create(level, NULL, NULL, &space, &error) ||
        gw_jump_system_create(space, navmesh, &system, &error) ||
        cross_the_gap(system, &landing, &error)) {
        fprintf(stderr, "%s\n", error.message);
    }
    printf("landed at y = %.1f, z = %.1f\n", landing.y, landing.z);

    gw_jump_system_destroy(system);
    gw_space_destroy(space);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
    return landing.z >= 12 ? 0 : 1;
}
