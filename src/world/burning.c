#include "world/world.h"

const gw_rule_type gw_burning_rule = {.needs = GW_SYSTEM_FIRE};
