find_package(Threads REQUIRED)
gw_add_test(level level.c)
gw_add_test(level_oracles oracles.c)
gw_add_test(level_threads threads.c LIBRARIES Threads::Threads)
