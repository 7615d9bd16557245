/* A field from the caller's own positions. */
#include "base/error.h"
#include "base/memory.h"
#include "grass/field.h"
#include "grass/look.h"

static gw_result check_roots(const gw_vec3 *roots, uint32_t root_count, gw_error *error)
{
    if (root_count == 0 || root_count > GW_MAX_TUFTS) {
        return gw_fail(error, root_count ? GW_ERROR_LIMIT : GW_ERROR_INVALID, "root_count",
                       "is %u; a field holds from 1 to %u tufts", root_count, GW_MAX_TUFTS);
    }
    GW_REQUIRE(roots);
    for (uint32_t i = 0; i < root_count; i++) {
        if (!v3_within(roots[i], GW_MAX_COORDINATE)) {
            return gw_fail(error, GW_ERROR_INVALID, "roots",
                           "has NaN or a coordinate beyond %g at index %u",
                           (double)GW_MAX_COORDINATE, i);
        }
    }
    return GW_OK;
}

gw_result gw_grass_plant(gw_grass_system *system, const gw_grass_params *params,
                         const gw_vec3 *roots, uint32_t root_count, gw_field_id *field,
                         gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(field);
    gw_grass_params whole;
    uint32_t seed;
    GW_TRY(gw_field_prepare(system, params, &whole, &seed, error));
    GW_TRY(check_roots(roots, root_count, error));
    rooted_tuft *tufts = gw_allocate(&system->space->allocator, root_count, sizeof *tufts);
    if (!tufts) {
        return gw_fail_memory(error);
    }
    for (uint32_t i = 0; i < root_count; i++) {
        uint32_t look = gw_tuft_look(&whole, seed, i, roots[i], v3(0, 1, 0), GW_MAX_COORDINATE);
        tufts[i] = (rooted_tuft){roots[i], look};
    }
    layout_source source = {.allocator = &system->space->allocator,
                            .params = &whole,
                            .kind = LAYOUT_PLANTED,
                            .tufts = tufts,
                            .count = root_count};
    gw_grass_layout *layout = NULL;
    gw_result result = gw_layout_build(&source, &layout, error);
    gw_release(&system->space->allocator, tufts);
    return result == GW_OK ? gw_field_add_owned(system, layout, field, error) : result;
}
