gw_add_test(import_obj obj.c)
gw_add_test(import_nodes nodes.c)

# bindings/web/tests/levels.corpus.test.mjs compares the playground's loader with this.
add_executable(import_dump dump.c)
gw_source_settings(import_dump)
target_link_libraries(import_dump PRIVATE groundwork::assimp)
