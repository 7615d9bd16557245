/* A hole in an ordinary ODE world: it slides under a sleeping stack and a tree, and all fall. */
#include <groundwork/ode.h>
#include <stdio.h>

#define CRATES 3
#define TICK (1.0f / 60)

typedef struct game {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dBodyID crates[CRATES];
    dBodyID tree;
    gw_hulls *tree_hulls;
    gw_ode *ode;
} game;

static void near_callback(void *data, dGeomID a, dGeomID b)
{
    game *g = data;
    dContactGeom found[4];
    int count = dCollide(a, b, 4, found, sizeof *found);
    for (int i = 0; i < count; i++) {
        if (gw_ode_drops_contact(g->ode, &found[i])) {
            continue;
        }
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = 0.7f}, .geom = found[i]};
        dJointID joint = dJointCreateContact(g->world, g->contacts, &contact);
        dJointAttach(joint, dGeomGetBody(a), dGeomGetBody(b));
    }
}

static void plant_tree(game *g)
{
    dGeomID trunk = dCreateBox(g->space, 0.3f, 2, 0.3f);
    dGeomID crown = dCreateSphere(g->space, 0.9f);
    g->tree = dBodyCreate(g->world);
    dGeomSetBody(trunk, g->tree);
    dGeomSetBody(crown, g->tree);
    dGeomSetOffsetPosition(trunk, 0, -1, 0);
    dGeomSetOffsetPosition(crown, 0, 0.8f, 0);
    dBodySetPosition(g->tree, 3, 2, 0);
    dBodyDisable(g->tree);
}

static void build_world(game *g)
{
    g->world = dWorldCreate();
    g->space = dHashSpaceCreate(NULL);
    g->contacts = dJointGroupCreate(0);
    dWorldSetGravity(g->world, 0, -9.81f, 0);
    dWorldSetAutoDisableFlag(g->world, 1);
    dCreatePlane(g->space, 0, 1, 0, 0);
    for (int i = 0; i < CRATES; i++) {
        dMass mass;
        dMassSetBoxTotal(&mass, 1, 0.6f, 0.6f, 0.6f);
        g->crates[i] = dBodyCreate(g->world);
        dBodySetMass(g->crates[i], &mass);
        dBodySetPosition(g->crates[i], 0, 0.3f + 0.6f * (float)i, 0);
        dGeomSetBody(dCreateBox(g->space, 0.6f, 0.6f, 0.6f), g->crates[i]);
        dBodyDisable(g->crates[i]);
    }
    plant_tree(g);
}

/* Returns how many things the hole swallowed. */
static uint32_t play(game *g, gw_hole_system *holes)
{
    gw_hole_id hole = 0;
    gw_hole_add(holes, NULL, (gw_vec3){-3, 0, 0}, &hole, NULL);
    gw_hole_set_velocity(holes, hole, (gw_vec3){1, 0, 0}, NULL);
    gw_ode_create(holes, g->world, NULL, &g->ode, NULL);
    gw_body_id id;
    for (int i = 0; i < CRATES; i++) {
        gw_ode_add_body(g->ode, g->crates[i], 1, &id, NULL);
    }
    gw_ode_create_hulls(g->tree, NULL, &g->tree_hulls, NULL);
    gw_ode_add_hulls_body(g->ode, g->tree, g->tree_hulls, (gw_vec3){0, 0, 0}, 1, &id, NULL);

    for (int tick = 0; tick < 600; tick++) {
        gw_hole_step(holes, NULL);
        gw_ode_before_step(g->ode, TICK, NULL);
        dSpaceCollide(g->space, g, near_callback);
        dWorldQuickStep(g->world, TICK);
        dJointGroupEmpty(g->contacts);
        gw_ode_after_step(g->ode, NULL);
    }

    gw_hole_state state = {0};
    gw_hole_get_state(holes, hole, &state, NULL);
    printf("The hole swallowed %u things and grew to %.2f m.\n", state.swallowed, state.radius);
    return state.swallowed;
}

int main(void)
{
    static const gw_vec3 ground[] = {{-20, 0, -20}, {-20, 0, 40}, {40, 0, -20}};
    gw_level *level = NULL;
    gw_space *space = NULL;
    gw_hole_system *holes = NULL;
    gw_level_create(ground, 3, NULL, 1, NULL, NULL, &level, NULL);
    gw_space_create(level, NULL, NULL, &space, NULL);
    gw_hole_system_create(space, &holes, NULL);
    game g = {0};
    dInitODE2(0);
    build_world(&g);

    uint32_t swallowed = play(&g, holes);

    gw_ode_destroy(g.ode);
    dJointGroupDestroy(g.contacts);
    dSpaceDestroy(g.space);
    dWorldDestroy(g.world);
    dCloseODE();
    gw_hole_system_destroy(holes);
    gw_space_destroy(space);
    gw_hulls_destroy(g.tree_hulls);
    gw_level_destroy(level);
    return swallowed == CRATES + 1 ? 0 : 1;
}
