lariat_tests(. lariat_editor lariat_test_support Qt6::Widgets) # Widgets only for the precompiled headers
set_tests_properties(background_test editor_test jobs_test PROPERTIES LABELS threaded)
add_dependencies(threaded_tests background_test editor_test jobs_test)
