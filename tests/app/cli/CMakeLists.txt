add_compile_definitions(LARIAT_PROGRAM="$<TARGET_FILE:lariat-cli>"
                        LARIAT_MANUAL="${PROJECT_SOURCE_DIR}/docs/command-line.md"
                        LARIAT_MAN_PAGE="${PROJECT_SOURCE_DIR}/resources/desktop/lariat.1")
lariat_tests(. lariat_test_support lariat_cli)
add_dependencies(command_line_test lariat-cli)
add_dependencies(recipes_test lariat-cli)
