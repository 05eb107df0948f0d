find_package(Qt6 REQUIRED COMPONENTS Test)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# lariat_tests(FOLDER LIBRARY...) makes a Qt Test suite of each *_test.cpp in the folder.
function(lariat_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_link_libraries(${name} PRIVATE Qt6::Test ${ARGN})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT LARIAT_HELPER=$<TARGET_FILE:lariat-cli>)
    endforeach()
endfunction()

lariat_library(lariat_test_support support lariat_edit Qt6::Test)
add_subdirectory(core)
