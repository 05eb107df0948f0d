lariat_tests(. lariat_editor lariat_test_support Qt6::Widgets) # Widgets only for the precompiled headers
set_tests_properties(jobs_test editor_test PROPERTIES LABELS threaded)
add_dependencies(threaded_tests jobs_test editor_test)
