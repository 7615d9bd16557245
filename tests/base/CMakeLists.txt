gw_add_test(base base.c)
gw_add_test(state state.c)
