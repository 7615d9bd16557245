/* Things that are convex: the host's rigid bodies, and the capsules of characters. */
#include "base/params.h"
#include "space/internal.h"

gw_result gw_space_add_body(gw_space *space, const gw_body_params *params, const gw_pose *pose,
                            gw_body_id *body, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(body);
    gw_body_params whole;
    gw_pose checked;
    GW_TRY(gw_params_read(gw_body_params_table(), params, &whole, error));
    GW_TRY(gw_pose_read(pose, &checked, "pose", error));
    gw_shape shape = gw_primitive(whole.shape, whole.extent);
    return gw_thing_add(space, GW_THING_BODY, &whole, &shape, &checked, body, error);
}

gw_result gw_space_remove_body(gw_space *space, gw_body_id body, gw_error *error)
{
    return gw_thing_remove(space, thing_of(GW_THING_BODY, body), "body", error);
}

gw_result gw_space_set_body_pose(gw_space *space, gw_body_id body, const gw_pose *pose,
                                 gw_error *error)
{
    return gw_thing_set_pose(space, thing_of(GW_THING_BODY, body), pose, "body", error);
}

void gw_space_drop_body(gw_space *space, gw_body_id body)
{
    gw_thing_drop(space, thing_of(GW_THING_BODY, body));
}

gw_result gw_space_give_hulls(gw_space *space, gw_body_id body, const struct gw_hulls *hulls,
                              gw_error *error)
{
    if (hulls) {
        GW_TRY(gw_space_borrow_hulls(space, hulls, error));
    }
    gw_thing thing = thing_of(GW_THING_BODY, body);
    gw_shape shape = space_proxy(space, thing)->shape;
    shape.hulls = hulls;
    gw_log_vacancy(space, thing);
    gw_log_change(space, thing);
    gw_thing_set_shape(space, thing, &shape);
    return GW_OK;
}

/* The limits are those of gw_body_params, by which a snapshot is checked. */
static gw_body_params character_params(float radius, float height)
{
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    float width = clamp_f(2 * radius, 0.001f, 1000);
    params.shape = GW_SHAPE_CAPSULE;
    params.extent = v3(width, clamp_f(height, width, 1000), width);
    return params;
}

static gw_pose character_pose(gw_vec3 feet, const gw_body_params *params)
{
    return (gw_pose){v3_raised(feet, params->extent.y / 2), {0, 0, 0, 1}};
}

gw_result gw_space_add_character(gw_space *space, gw_vec3 feet, float radius, float height,
                                 uint32_t *character, gw_error *error)
{
    gw_body_params params = character_params(radius, height);
    gw_shape shape = gw_primitive(params.shape, params.extent);
    gw_pose pose = character_pose(feet, &params);
    return gw_thing_add(space, GW_THING_CHARACTER, &params, &shape, &pose, character, error);
}

static bool is_same_place(gw_vec3 a, gw_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

void gw_space_move_character(gw_space *space, uint32_t character, const gw_vec3 *before,
                             const gw_vec3 *feet, float radius, float height)
{
    gw_thing thing = thing_of(GW_THING_CHARACTER, character);
    gw_body_params params = character_params(radius, height);
    gw_placement *at = edit_placement(space, thing);
    gw_proxy *proxy = space_proxy(space, thing);
    gw_pose from = character_pose(*before, &params);
    gw_pose to = character_pose(*feet, &params);
    bool is_resized = !is_same_place(proxy->shape.half, v3_scale(params.extent, 0.5f)) ||
                      proxy->shape.primitive != params.shape;
    bool has_moved = !is_same_place(at->pose.position, to.position) ||
                     !is_same_place(at->before.position, from.position);
    at->before = from;
    at->pose = to;
    if (is_resized) {
        *(gw_body_params *)pool_params_at(&space->pools[thing.kind], slot_of(character)) = params;
        gw_shape shape = gw_primitive(params.shape, params.extent);
        gw_thing_set_shape(space, thing, &shape);
    } else if (has_moved) {
        proxy->bounds = upright_bounds(to.position, proxy->shape.half);
        proxy->swept = box_union(proxy->bounds, upright_bounds(from.position, proxy->shape.half));
        broad_phase_follow(&space->indices[thing.kind].tree, slot_of(character), proxy->swept,
                           v3_sub(*feet, *before));
        gw_riders_follow(space, thing);
    }
}

void gw_space_remove_character(gw_space *space, uint32_t character)
{
    gw_thing_drop(space, thing_of(GW_THING_CHARACTER, character));
}

static void drop_all(gw_space *space, uint32_t kind)
{
    for (uint32_t slot = 0; slot < space->pools[kind].extent; slot++) {
        if (pool_id_at(&space->pools[kind], slot)) {
            gw_thing_drop(space, thing_at(space, kind, slot));
        }
    }
}

void gw_space_remove_characters(gw_space *space)
{
    drop_all(space, GW_THING_CHARACTER);
}

void gw_space_adopt_handles(gw_space *space, uint32_t kind, const gw_pool *pool)
{
    space->restores += kind == GW_THING_BODY;
    drop_all(space, kind);
    gw_pool_copy_handles(&space->pools[kind], pool);
    for (uint32_t slot = 0; slot < pool->extent; slot++) {
        space->indices[kind].proxies[slot] = (gw_proxy){0};
    }
}

void gw_space_adopt_body(gw_space *space, gw_body_id body, const gw_body_params *params,
                         const gw_pose *pose)
{
    gw_thing thing = thing_of(GW_THING_BODY, body);
    *(gw_body_params *)pool_params_at(&space->pools[thing.kind], slot_of(body)) = *params;
    *edit_placement(space, thing) = (gw_placement){.pose = *pose, .before = *pose};
    gw_shape shape = gw_primitive(params->shape, params->extent);
    gw_thing_set_shape(space, thing, &shape);
}
