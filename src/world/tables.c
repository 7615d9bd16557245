#include <groundwork/groundwork.h>

const gw_param_table *gw_param_table_at(uint32_t index)
{
    static const gw_param_table *(*const tables[])(void) = {gw_config_table,
                                                            gw_rule_params_table,
                                                            gw_target_params_table,
                                                            gw_fire_params_table,
                                                            gw_fire_system_params_table,
                                                            gw_bolt_params_table,
                                                            gw_chain_params_table,
                                                            gw_lightning_system_params_table,
                                                            gw_character_params_table,
                                                            gw_stage_params_table,
                                                            gw_hole_params_table,
                                                            gw_body_params_table,
                                                            gw_ring_params_table,
                                                            gw_grass_params_table,
                                                            gw_hull_params_table,
                                                            gw_material_params_table,
                                                            gw_pour_params_table,
                                                            gw_fuel_params_table,
                                                            gw_route_params_table};
    return index < sizeof tables / sizeof *tables ? tables[index]() : NULL;
}
