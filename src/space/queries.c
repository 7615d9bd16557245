/* The public queries of a space, which check their input. */
#include "level/query_checks.h"
#include "space/query.h"

gw_result gw_space_raycast(const gw_space *space, gw_vec3 from, gw_vec3 to, gw_hit *hit,
                           gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(check_ray(from, to, hit, error));
    gw_query_ray(&(gw_query){.space = space}, from, to, hit, NULL);
    return GW_OK;
}

gw_result gw_space_sweep(const gw_space *space, const gw_capsule *shape, gw_vec3 motion,
                         gw_hit *hit, gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(check_sweep(shape, motion, hit, error));
    gw_query_sweep(&(gw_query){.space = space}, shape, motion, hit, NULL);
    return GW_OK;
}

gw_result gw_space_nearest(const gw_space *space, gw_vec3 point, float max_distance, gw_hit *hit,
                           gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(check_nearest(point, max_distance, hit, error));
    gw_query_nearest(&(gw_query){.space = space}, point, finite_reach(max_distance), hit, NULL);
    return GW_OK;
}

gw_result gw_space_cast(const gw_space *space, const gw_capsule *shape, gw_vec3 motion,
                        uint32_t stops, gw_thing ignore, gw_hit *hit, gw_thing *thing,
                        gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(shape);
    GW_REQUIRE(thing);
    /* Only this call takes a point, which has no radius. */
    gw_capsule checked = {shape->a, shape->b, capsule_is_point(shape) ? 1.0f : shape->radius};
    GW_TRY(check_sweep(&checked, motion, hit, error));
    if (stops == 0 || stops > GW_STOPS_ALL) {
        return gw_fail(error, GW_ERROR_INVALID, "stops",
                       "is %u; it must be a mask of gw_stops, not 0", stops);
    }
    gw_query query = {.space = space, .stops = stops, .ignore = {ignore}};
    if (capsule_is_point(shape)) {
        gw_query_ray(&query, shape->a, v3_add(shape->a, motion), hit, thing);
    } else {
        gw_query_sweep(&query, shape, motion, hit, thing);
    }
    return GW_OK;
}

static bool comes_before(gw_thing a, gw_thing b)
{
    return a.kind != b.kind ? a.kind < b.kind : slot_of(a.id) < slot_of(b.id);
}

/* Shell sort: it needs no memory, and the list is nearly always short. */
static void sort_things(gw_thing *things, uint32_t count)
{
    for (uint32_t gap = count / 2; gap; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (uint32_t i = gap; i < count; i++) {
            gw_thing moved = things[i];
            uint32_t at = i;
            for (; at >= gap && comes_before(moved, things[at - gap]); at -= gap) {
                things[at] = things[at - gap];
            }
            things[at] = moved;
        }
    }
}

gw_result gw_space_find_things(const gw_space *space, const gw_box *box, gw_thing *things,
                               uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(gw_check_box(box, "box", error));
    gw_query query = {.space = space, .kinds = SOLID_KINDS | KIND_BIT(GW_THING_TARGET)};
    gw_thing_walk walk;
    gw_thing thing;
    uint32_t found = 0;
    for (gw_query_things(&query, *box, &walk); gw_things_next(&walk, &thing); found++) {
        if (things && found < capacity) {
            things[found] = thing;
        }
    }
    GW_TRY(gw_check_buffer(things, capacity, found, count, error));
    if (things) {
        sort_things(things, found);
    }
    return GW_OK;
}
