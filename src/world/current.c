#include "world/world.h"

const gw_rule_type gw_current_rule = {.needs = GW_SYSTEM_LIGHTNING};
