/* Bodies whose shape is a set of hulls, which the space borrows. */
#include "base/error.h"
#include "base/params.h"
#include "space/hulls.h"
#include "space/space.h"

gw_result gw_space_add_hulls_body(gw_space *space, const gw_hulls *hulls,
                                  const gw_body_params *params, const gw_pose *pose,
                                  gw_body_id *body, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(hulls);
    GW_REQUIRE(body);
    gw_body_params whole;
    gw_pose checked;
    GW_TRY(gw_params_read(gw_body_params_table(), params, &whole, error));
    GW_TRY(gw_pose_read(pose, &checked, "pose", error));
    GW_TRY(gw_space_reserve(space, GW_THING_BODY, error));
    GW_TRY(gw_pool_check_room(&space->pools[GW_THING_BODY], error));
    GW_TRY(gw_space_borrow_hulls(space, hulls, error));
    gw_vec3 size = v3_sub(hulls->bounds.max, hulls->bounds.min);
    whole.shape = GW_SHAPE_BOX;
    whole.extent = v3_min(v3_max(size, v3(0.001f, 0.001f, 0.001f)), v3(1000.0f, 1000.0f, 1000.0f));
    GW_TRY(gw_space_add_body(space, &whole, pose, body, error));
    return gw_space_give_hulls(space, *body, hulls, error);
}

gw_result gw_space_add_hulls(gw_space *space, const gw_hulls *hulls, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(hulls);
    return gw_space_borrow_hulls(space, hulls, error);
}

gw_result gw_space_release_hulls(gw_space *space, const gw_hulls *hulls, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(hulls);
    return gw_space_return_hulls(space, hulls, error);
}
