add_library(lariat_window_driver STATIC driver.cpp)
target_precompile_headers(lariat_window_driver REUSE_FROM ${precompiled})
target_link_libraries(lariat_window_driver PUBLIC lariat_window lariat_test_support)

lariat_tests(. lariat_window_driver)
add_dependencies(picture_command_test lariat)
target_compile_definitions(picture_command_test PRIVATE LARIAT_EDITOR="${drive}$<TARGET_FILE:lariat>")
get_directory_property(suites TESTS)
set_tests_properties(${suites} PROPERTIES RESOURCE_LOCK screen)

foreach(ratio 1.5 2)
    add_test(NAME selecting_test_at_${ratio} COMMAND selecting_test)
    set_tests_properties(selecting_test_at_${ratio} PROPERTIES RESOURCE_LOCK screen
        ENVIRONMENT ${passed_on}QT_SCALE_FACTOR=${ratio})
endforeach()
if(NOT WIN32)
    add_test(NAME window_without_opengl COMMAND files_test opensAndSaves)
    set_tests_properties(window_without_opengl PROPERTIES RESOURCE_LOCK screen
        ENVIRONMENT "QT_XCB_GL_INTEGRATION=none;LARIAT_HELPER=$<TARGET_FILE:lariat-cli>")
endif()
