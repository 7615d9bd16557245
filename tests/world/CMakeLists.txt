gw_add_test(world_rules rules.c)
gw_add_test(world_rewind rewind.c LIBRARIES golden_scenario)
