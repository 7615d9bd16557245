gw_add_test(version1 restore.c yard.c)

# Compiled so that it stays sound. It runs only when linked with 1.0.0.
add_library(version1_maker OBJECT make.c)
gw_language_settings(version1_maker)
target_link_libraries(version1_maker PRIVATE groundwork::groundwork)
