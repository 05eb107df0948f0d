add_compile_definitions(LARIAT_PROGRAM="${drive}$<TARGET_FILE:lariat-cli>"
                        LARIAT_RELEASES="${drive}${PROJECT_SOURCE_DIR}/tests/fixtures/releases"
                        LARIAT_REFERENCE="${drive}${PROJECT_SOURCE_DIR}/docs/reference/options.md")
lariat_tests(. lariat_test_support lariat_cli)
get_directory_property(suites TESTS)
foreach(suite ${suites})
    add_dependencies(${suite} lariat-cli)
endforeach()
