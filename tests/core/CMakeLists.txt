lariat_library(lariat_core_support support lariat_test_support)
foreach(layer base geometry mesh scene select edit)
    lariat_tests(${layer} lariat_core_support lariat_document)
endforeach()
lariat_tests(io/document lariat_core_support lariat_document)
target_compile_definitions(document_format_test PRIVATE LARIAT_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
lariat_tests(io/import lariat_test_support lariat_import)
lariat_tests(io/export lariat_test_support lariat_export lariat_import)

# The suites that ThreadSanitizer runs.
set(threaded threads_test geometry_test mesh_test)
set_tests_properties(${threaded} PROPERTIES LABELS threaded)
add_custom_target(threaded_tests DEPENDS ${threaded})
