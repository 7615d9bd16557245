gw_add_test(import_obj obj.c)
gw_add_test(import_nodes nodes.c)
