#include "base/params.h"

#include <groundwork/recast.h>

GW_DEFINE_PARAMS(gw_bake_params, GW_BAKE_PARAMS)
