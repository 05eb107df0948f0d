add_compile_definitions(LARIAT_PROGRAM="$<TARGET_FILE:lariat-cli>"
                        LARIAT_RELEASES="${PROJECT_SOURCE_DIR}/tests/fixtures/releases"
                        LARIAT_MANUAL="${PROJECT_SOURCE_DIR}/docs/command-line.md"
                        LARIAT_MAN_PAGE="${PROJECT_SOURCE_DIR}/resources/desktop/lariat.1")
lariat_tests(. lariat_test_support lariat_cli)
get_directory_property(suites TESTS)
foreach(suite ${suites})
    add_dependencies(${suite} lariat-cli)
endforeach()
