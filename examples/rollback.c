/*
 * Rollback netcode. Two peers send each other only their inputs, which arrive late. Each runs on as
 * if the other did nothing, and goes back to a checkpoint when it learns better. They end as one.
 */
#include <groundwork/groundwork.h>
#include <stdio.h>
#include <stdlib.h>

#define TICKS 240u
#define LATENCY 9u /* In ticks. */

typedef enum input {
    NOTHING,
    JUMP,
    THROW
} input;

typedef struct peer {
    gw_world *world;
    gw_character_id players[2];
    input inputs[TICKS][2]; /* By tick and player, as far as it knows. */
    uint32_t rollbacks;
} peer;

static gw_error error;

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static input pressed(uint32_t player, uint32_t tick)
{
    return tick % 50 == 7 * player ? JUMP : tick % 90 == 20 + player ? THROW : NOTHING;
}

static void apply(peer *self, gw_character_id player, input what)
{
    gw_character_state state;
    check(gw_character_get_state(gw_world_jump(self->world), player, 1, &state, &error));
    if (what == JUMP) {
        check(gw_character_jump(gw_world_jump(self->world), player, &error));
    } else if (what == THROW) {
        gw_vec3 hand = {state.position.x, state.position.y + 1.5f, state.position.z};
        check(gw_fire_throw(gw_world_fire(self->world), NULL, hand, (gw_vec3){0, 3, 6}, NULL,
                            &error));
    }
}

static void run_until(peer *self, uint32_t end)
{
    for (uint32_t tick = gw_world_tick(self->world); tick < end; tick++) {
        check(gw_world_checkpoint(self->world, LATENCY + 1, &error));
        apply(self, self->players[0], self->inputs[tick][0]);
        apply(self, self->players[1], self->inputs[tick][1]);
        check(gw_world_step(self->world, &error));
    }
}

static void receive(peer *self, uint32_t player, uint32_t tick, input what)
{
    if (self->inputs[tick][player] != what) {
        self->inputs[tick][player] = what;
        uint32_t now = gw_world_tick(self->world);
        check(gw_world_rewind(self->world, tick, &error));
        run_until(self, now);
        self->rollbacks++;
    }
}

static void join(peer *self, const gw_level *level, const gw_navmesh *navmesh)
{
    check(gw_world_create(level, navmesh, NULL, NULL, &self->world, &error));
    for (uint32_t i = 0; i < 2; i++) {
        check(gw_character_add(gw_world_jump(self->world), NULL, (gw_vec3){-20, 0, 4.0f * (float)i},
                               (gw_vec3){1, 0, 0}, &self->players[i], &error));
    }
}

int main(void)
{
    const gw_vec3 floor[] = {{-200, 0, -100}, {0, 0, 200}, {200, 0, -100}};
    gw_level *level;
    gw_navmesh *navmesh;
    check(gw_level_create(floor, 3, NULL, 1, NULL, NULL, &level, &error));
    check(gw_navmesh_create(floor, 3, NULL, 1, NULL, NULL, &navmesh, &error));
    static peer peers[2];
    join(&peers[0], level, navmesh);
    join(&peers[1], level, navmesh);

    uint32_t ticks_apart = 0;
    for (uint32_t tick = 0; tick < TICKS + LATENCY; tick++) {
        for (uint32_t me = 0; me < 2; me++) {
            if (tick >= LATENCY) {
                receive(&peers[me], 1 - me, tick - LATENCY, pressed(1 - me, tick - LATENCY));
            }
            if (tick < TICKS) {
                peers[me].inputs[tick][me] = pressed(me, tick);
                run_until(&peers[me], tick + 1);
            }
        }
        ticks_apart += gw_world_hash(peers[0].world) != gw_world_hash(peers[1].world);
    }

    int agree = gw_world_hash(peers[0].world) == gw_world_hash(peers[1].world);
    printf("They differed in %u ticks, rolled back %u times, and %s.\n", ticks_apart,
           peers[0].rollbacks + peers[1].rollbacks, agree ? "end with one hash" : "end apart");
    gw_world_destroy(peers[0].world);
    gw_world_destroy(peers[1].world);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
    return !agree || ticks_apart == 0;
}
