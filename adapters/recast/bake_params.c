#include "base/error.h"
#include "base/params.h"
#include "base/vec.h"

#include <groundwork/recast.h>

GW_DEFINE_PARAMS(gw_bake_params, GW_BAKE_PARAMS)

gw_result gw_bake_params_fit(const gw_character_params *body, gw_bake_params *params,
                             gw_error *error)
{
    GW_REQUIRE(params);
    gw_character_params whole;
    gw_bake_params fitted;
    GW_TRY(gw_params_read(gw_character_params_table(), body, &whole, error));
    GW_TRY(gw_params_read(gw_bake_params_table(), params, &fitted, error));
    float before = fitted.cell_size > 0 ? fitted.cell_size : max_f(fitted.agent_radius / 3, 0.05f);
    fitted.agent_radius = min_f(whole.radius, whole.height / 2);
    fitted.agent_height = max_f(whole.height, 0.1f);
    fitted.step_height = whole.step_height;
    fitted.cell_size = max_f(fitted.agent_radius / 4, 0.025f);
    /* With a whole number of cells to a metre, tiles have the cells that the whole level has. */
    fitted.cell_size =
        fitted.cell_size < 0.25f ? 1 / floorf(1.00001f / fitted.cell_size) : fitted.cell_size;
    fitted.fits_body = 1;
    float finer = max_f(before / fitted.cell_size, 1);
    fitted.max_tiles = (uint32_t)min_f((float)fitted.max_tiles * finer * finer, 1048576.0f);
    return gw_params_write(gw_bake_params_table(), &fitted, params, error);
}
