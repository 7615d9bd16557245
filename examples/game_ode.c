/*
 * A small game, which docs/guide.md builds step by step. The hero burns a stack of crates, shocks
 * an enemy that leaps the gap to get there, and has a hole swallow a ball. ODE moves the props.
 */
#include <groundwork/groundwork.h>
#include <groundwork/ode.h>
#include <stdio.h>
#include <stdlib.h>

#define TICK (1.0f / 60)
#define CRATES 3
#define MOST_FLAMES 4096u
#define MOST_VERTICES 65536u

enum team {
    HEROES = 1,
    ENEMIES = 2
};

typedef struct game {
    gw_level *level;
    gw_navmesh *navmesh;
    gw_world *world;
    gw_character_id hero, enemy;
    gw_target_id hero_target, enemy_target;
    float enemy_health;
    uint32_t burnt, swallowed;

    dWorldID physics;
    dSpaceID geoms;
    dJointGroupID contacts;
    gw_ode *ode;
} game;

static gw_error error;

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void make_world(game *g)
{
    /* Two floors with a gap of 5 m. */
    const gw_vec3 corners[] = {{0, 0, 0},  {0, 0, 16},  {16, 0, 16}, {16, 0, 0},
                               {21, 0, 0}, {21, 0, 16}, {29, 0, 16}, {29, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    check(gw_level_create(corners, 8, indices, 4, NULL, NULL, &g->level, &error));
    check(gw_navmesh_create(corners, 8, indices, 4, NULL, NULL, &g->navmesh, &error));
    check(gw_world_create(g->level, g->navmesh, NULL, NULL, &g->world, &error));

    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    check(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, &error));
    check(gw_world_set_rules(g->world, &rules, &error));
}

static gw_target_id add_character(game *g, gw_vec3 feet, uint32_t team, gw_character_id *id)
{
    gw_target_id target;
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    check(gw_character_add(gw_world_jump(g->world), NULL, feet, (gw_vec3){1, 0, 0}, id, &error));
    check(gw_world_character_target(g->world, *id, &target, &error));
    check(gw_target_get_params(gw_world_space(g->world), target, &params, &error));
    params.team = team;
    check(gw_target_set_params(gw_world_space(g->world), target, &params, &error));
    return target;
}

static void add_cast(game *g)
{
    g->hero_target = add_character(g, (gw_vec3){4, 0, 8}, HEROES, &g->hero);
    g->enemy_target = add_character(g, (gw_vec3){27, 0, 8}, ENEMIES, &g->enemy);
    g->enemy_health = 30;
    check(gw_character_go(gw_world_jump(g->world), g->enemy, NULL, (gw_vec3){5, 0, 8}, &error));
}

static void add_prop(game *g, dGeomID shape, gw_vec3 at, float fuel_seconds)
{
    dBodyID body = dBodyCreate(g->physics);
    dGeomSetBody(shape, body);
    dBodySetPosition(body, at.x, at.y, at.z);

    gw_thing prop = {GW_THING_BODY, 0};
    gw_fuel_params fuel = GW_FUEL_PARAMS_DEFAULT;
    fuel.duration = fuel_seconds;
    check(gw_ode_add_body(g->ode, body, 1, &prop.id, &error));
    check(gw_world_set_fuel(g->world, prop, &fuel, &error));
}

static void make_physics(game *g)
{
    g->physics = dWorldCreate();
    g->geoms = dHashSpaceCreate(NULL);
    g->contacts = dJointGroupCreate(0);
    dWorldSetGravity(g->physics, 0, -9.81f, 0);
    dCreatePlane(g->geoms, 0, 1, 0, 0);
    check(gw_ode_create(gw_world_hole(g->world), g->physics, NULL, &g->ode, &error));

    for (int i = 0; i < CRATES; i++) {
        add_prop(g, dCreateBox(g->geoms, 1, 1, 1), (gw_vec3){4, 0.5f + (float)i, 2}, 4);
    }
    add_prop(g, dCreateSphere(g->geoms, 0.4f), (gw_vec3){8, 0.4f, 14}, 0);
}

static void collide(void *data, dGeomID a, dGeomID b)
{
    game *g = data;
    dContactGeom found[4];
    int count = dCollide(a, b, 4, found, sizeof *found);
    for (int i = 0; i < count; i++) {
        if (gw_ode_drops_contact(g->ode, &found[i])) {
            continue;
        }
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = 0.7f}, .geom = found[i]};
        dJointID joint = dJointCreateContact(g->physics, g->contacts, &contact);
        dJointAttach(joint, dGeomGetBody(a), dGeomGetBody(b));
    }
}

static void throw_molotov(game *g)
{
    gw_fire_params molotov = GW_FIRE_PARAMS_DEFAULT;
    molotov.rings = 3;
    molotov.teams = ENEMIES;
    gw_vec3 hand = {4, 1.5f, 7.5f};
    gw_vec3 velocity = {0, 2, -7};
    check(gw_fire_throw(gw_world_fire(g->world), &molotov, hand, velocity, NULL, &error));
}

static void cast_lightning(game *g)
{
    gw_chain_params spell = GW_CHAIN_PARAMS_DEFAULT;
    spell.teams = ENEMIES;
    gw_bolt_end caster = {.target = g->hero_target};
    check(gw_lightning_chain(gw_world_lightning(g->world), &spell, NULL, &caster, 0, NULL, &error));
}

static void open_hole(game *g)
{
    gw_hole_id hole;
    check(gw_hole_add(gw_world_hole(g->world), NULL, (gw_vec3){8, 0, 14}, &hole, &error));
}

/* A real game reads its buttons here. */
static void apply_input(game *g, uint32_t tick)
{
    if (tick == 30) {
        throw_molotov(g);
    } else if (tick == 360) {
        cast_lightning(g);
    } else if (tick == 420) {
        open_hole(g);
    }
}

static void remove_prop(game *g, gw_body_id id)
{
    dBodyID body = gw_ode_get_body(g->ode, id);
    check(gw_ode_remove_body(g->ode, id, &error));
    dGeomDestroy(dBodyGetFirstGeom(body));
    dBodyDestroy(body);
}

static void read_events(game *g)
{
    uint32_t count;
    const gw_event *events = gw_world_events(g->world, &count);
    for (const gw_event *event = events; event < events + count; event++) {
        if (event->type == GW_EVENT_DAMAGE && event->subject == g->enemy_target) {
            g->enemy_health -= event->amount;
        } else if (event->type == GW_EVENT_BURNT_OUT && event->index == GW_THING_BODY) {
            remove_prop(g, event->subject);
            g->burnt++;
        } else if (event->type == GW_EVENT_SWALLOW) {
            g->swallowed++;
        }
    }
    if (g->enemy && g->enemy_health <= 0) {
        check(gw_character_remove(gw_world_jump(g->world), g->enemy, &error));
        g->enemy = 0;
    }
}

static void run_frame(game *g, double seconds)
{
    uint32_t ticks;
    check(gw_world_accumulate(g->world, seconds, &ticks, &error));
    for (uint32_t i = 0; i < ticks; i++) {
        apply_input(g, gw_world_tick(g->world));
        check(gw_world_step(g->world, &error));

        check(gw_ode_before_step(g->ode, TICK, &error));
        dSpaceCollide(g->geoms, g, collide);
        dWorldQuickStep(g->physics, TICK);
        dJointGroupEmpty(g->contacts);
        check(gw_ode_after_step(g->ode, &error));

        read_events(g);
    }
}

/* Fills the buffers that a renderer would upload, and returns how many items they hold. */
static uint32_t draw(game *g, gw_vec3 eye)
{
    static gw_flame flames[MOST_FLAMES];
    static gw_ribbon_vertex ribbon[MOST_VERTICES];
    float alpha = gw_world_alpha(g->world);
    uint32_t on_ground, on_things, vertices;
    check(gw_fire_draw_flames(gw_world_fire(g->world), alpha, flames, MOST_FLAMES, &on_ground,
                              &error));
    check(gw_world_draw_burning_flames(g->world, alpha, flames + on_ground, MOST_FLAMES - on_ground,
                                       &on_things, &error));
    check(gw_fire_sort_flames(flames, on_ground + on_things, eye, &error));
    check(gw_lightning_draw_mesh(gw_world_lightning(g->world), alpha, eye, ribbon, MOST_VERTICES,
                                 &vertices, &error));
    return on_ground + on_things + vertices;
}

static void close_game(game *g)
{
    gw_ode_destroy(g->ode);
    dJointGroupDestroy(g->contacts);
    dSpaceDestroy(g->geoms);
    dWorldDestroy(g->physics);
    gw_world_destroy(g->world);
    gw_navmesh_destroy(g->navmesh);
    gw_level_destroy(g->level);
}

int main(void)
{
    game g = {0};
    dInitODE2(0);
    make_world(&g);
    add_cast(&g);
    make_physics(&g);

    uint32_t drawn = 0;
    for (int frame = 0; frame < 500; frame++) {
        run_frame(&g, 1.0 / 50);
        drawn += draw(&g, (gw_vec3){8, 10, 24});
    }
    printf("%u crates burnt, %u ball swallowed, and the enemy is %s.\n", g.burnt, g.swallowed,
           g.enemy ? "alive" : "dead");
    close_game(&g);
    dCloseODE();
    return !(g.burnt == CRATES && g.swallowed == 1 && !g.enemy && drawn > 0);
}
