set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

if(WIN32 AND CMAKE_CROSSCOMPILING)
    set(drive Z:) # where Wine has the paths of this system
    set(passed_on WINE) # it takes Qt's variables only with this before them
endif()

if(NOT TARGET lariat-step)
    add_compile_definitions(LARIAT_WITHOUT_OPEN_CASCADE)
endif()

# Qt Test would define the paths of each folder, which one set of precompiled headers cannot serve.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
lariat_headers(test_headers <QDir> <QTest>)
target_link_libraries(test_headers PRIVATE Qt6::Test)

# lariat_tests(FOLDER LIBRARY...) makes a Qt Test suite of each *_test.cpp in the folder.
function(lariat_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_link_libraries(${name} PRIVATE Qt6::Test ${ARGN})
        target_precompile_headers(${name} REUSE_FROM ${precompiled})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT LARIAT_HELPER=${drive}$<TARGET_FILE:lariat-cli>)
    endforeach()
endfunction()

lariat_library(lariat_test_support support lariat_operations Qt6::Test)
add_subdirectory(core)
add_subdirectory(app/cli)
add_subdirectory(fuzz)

lariat_headers(window_test_headers <QApplication> <QMainWindow> <QMessageBox> <QTest>)
target_link_libraries(window_test_headers PRIVATE Qt6::Test Qt6::Widgets)
add_subdirectory(app/editor)

# Each suite gets a screen of its own where Xvfb is there, so that none takes the focus from another, or from the user.
find_program(XVFB_RUN xvfb-run)
if(NOT XVFB_RUN AND DEFINED ENV{CI} AND NOT WIN32)
    message(FATAL_ERROR "xvfb-run was not found, so the tests of real input would be skipped.")
endif()
if(XVFB_RUN AND NOT WIN32)
    set(CMAKE_CROSSCOMPILING_EMULATOR ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 2600x1600x24")
endif()
add_subdirectory(render)
add_subdirectory(app/window)
if(LARIAT_BENCHMARKS)
    add_subdirectory(bench)
endif()
