lariat_tests(. lariat_render lariat_test_support Qt6::Widgets) # Widgets only for the precompiled headers
set_tests_properties(render_test picture_test PROPERTIES RESOURCE_LOCK screen)
