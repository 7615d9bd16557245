// The three adapters, from C++: imports the level named, bakes it, and ties holes to an ODE world.
#include <cstdio>
#include <groundwork/groundwork.h>
#include <groundwork/import.h>
#include <groundwork/ode.h>
#include <groundwork/recast.h>

int main(int, char **argv)
{
    dInitODE();
    dWorldID bodies = dWorldCreate();
    gw_bake_params bake = GW_BAKE_PARAMS_DEFAULT;
    gw_error error = {};
    gw_model *model = nullptr;
    gw_level *level = nullptr;
    gw_navmesh *navmesh = nullptr;
    gw_world *world = nullptr;
    gw_ode *ode = nullptr;
    gw_navmesh_info info = {};
    bool failed =
        gw_model_import(argv[1], nullptr, &model, &error) ||
        gw_level_create(model->positions, model->vertex_count, model->indices,
                        model->triangle_count, model->materials, nullptr, &level, &error) ||
        gw_navmesh_bake(level, &bake, nullptr, nullptr, &navmesh, &error) ||
        gw_navmesh_get_info(navmesh, &info, &error) ||
        gw_world_create(level, navmesh, nullptr, nullptr, &world, &error) ||
        gw_ode_create(gw_world_hole(world), bodies, nullptr, &ode, &error);
    std::printf("%.0f square metres to walk on. %s\n", info.walkable_area, error.message);
    gw_ode_destroy(ode);
    gw_world_destroy(world);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
    gw_model_destroy(model);
    dWorldDestroy(bodies);
    dCloseODE();
    return failed || info.walkable_area < 100;
}
