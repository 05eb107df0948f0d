lariat_tests(. lariat_render lariat_test_support Qt6::OpenGL Qt6::Widgets) # Widgets only for the precompiled headers
get_directory_property(suites TESTS)
set_tests_properties(${suites} PROPERTIES RESOURCE_LOCK screen)
