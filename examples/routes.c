/* Sends a character to the far side of a gap. It finds the jump by itself. */
#include <groundwork/routes.h>
#include <stdio.h>

/* Two floors with a gap of 9 m, which takes a double jump. They serve as the navmesh too. */
static const gw_vec3 corners[8] = {{0, 0, 0},  {0, 0, 8},  {8, 0, 8},  {8, 0, 0},
                                   {17, 0, 0}, {17, 0, 8}, {25, 0, 8}, {25, 0, 0}};
static const uint32_t indices[12] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};

static gw_result cross(gw_jump_system *system, uint32_t *verdict, gw_error *error)
{
    gw_character_id enemy;
    gw_result result =
        gw_character_add(system, NULL, (gw_vec3){1, 0, 4}, (gw_vec3){1, 0, 0}, &enemy, error);
    if (result == GW_OK) {
        result = gw_character_go(system, enemy, NULL, (gw_vec3){24, 0, 4}, error);
    }
    while (result == GW_OK && !*verdict) {
        result = gw_jump_step(system, error);
        uint32_t count;
        const gw_event *events = gw_jump_events(system, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].type == GW_EVENT_ARRIVED || events[i].type == GW_EVENT_NO_ROUTE) {
                *verdict = events[i].type;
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
    gw_error error;
    uint32_t verdict = 0;
    if (gw_level_create(corners, 8, indices, 4, NULL, NULL, &level, &error) ||
        gw_navmesh_create(corners, 8, indices, 4, NULL, NULL, &navmesh, &error) ||
        gw_space_create(level, NULL, NULL, &space, &error) ||
        gw_jump_system_create(space, navmesh, &system, &error) || cross(system, &verdict, &error)) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        puts(verdict == GW_EVENT_ARRIVED ? "arrived" : "no route");
    }
    gw_jump_system_destroy(system);
    gw_space_destroy(space);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
    return verdict == GW_EVENT_ARRIVED ? 0 : 1;
}
