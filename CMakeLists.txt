cmake_minimum_required(VERSION 3.25)
project(Lariat VERSION 2.0.0 LANGUAGES C CXX DESCRIPTION "3D scene editor with exact, fast selection")

option(LARIAT_TESTS "Build the tests" ON)
option(LARIAT_STEP "Build the helper for STEP and IGES, if Open CASCADE is there" ON)
option(LARIAT_UNITY "Compile several sources as one" ON)
option(LARIAT_BENCHMARKS "Build the benchmarks" OFF)
option(LARIAT_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
set(LARIAT_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)

find_program(CCACHE ccache)
if(CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

include(scripts/dependencies.cmake)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -fno-math-errno
    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
# GCC otherwise spends a tenth of its time on collecting its own garbage. This lets it have 600 MB first.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000>)
add_compile_definitions(QT_NO_KEYWORDS)
include_directories(${PROJECT_SOURCE_DIR})
if(WIN32)
    add_compile_definitions(_WIN32_WINNT=0x0A00) # Windows 10, as Qt needs
    add_compile_options(-Wa,-mbig-obj)
    add_link_options(LINKER:--stack,8388608) # as much as on Linux, for which the limits of depth are set
endif()
if(LARIAT_SANITIZERS)
    add_compile_options(-fsanitize=${LARIAT_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${LARIAT_SANITIZERS})
    add_compile_definitions(LARIAT_SANITIZED _GLIBCXX_ASSERTIONS)
endif()

# lariat_headers(NAME HEADER...) precompiles headers for the targets that follow, in this folder and those below it.
macro(lariat_headers name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE Qt6::Core glm::glm)
    if(WIN32)
        target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/core/base/os/without_windows_macros.h)
    endif()
    target_precompile_headers(${name} PRIVATE <QCoreApplication> <QFileInfo> <algorithm> <array> <deque> <functional>
        <glm/glm.hpp> <glm/gtc/type_precision.hpp> <map> <memory> <mutex> <optional> <ranges> <span> <thread>
        <unordered_map> <unordered_set> ${ARGN})
    set(precompiled ${name})
endmacro()

# lariat_library(NAME FOLDER LIBRARY...) makes one library of the sources in and below the folder.
# Headers take most of the time that a source takes to compile, so a few are compiled as one. Their private names must differ.
# A source whose name ends in _posix or _windows is for that system alone.
function(lariat_library name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
        file(GLOB_RECURSE native ${folder}/*_windows.cpp) # these need the whole of windows.h
        set_source_files_properties(${native} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
    else()
        list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
    endif()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${ARGN})
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REGEX REPLACE "/$" "" folder ${folder})
    string(JOIN " " layer ${name} ${folder} ${ARGN})
    file(APPEND ${PROJECT_BINARY_DIR}/layers.txt "${layer}\n")
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${LARIAT_UNITY} UNITY_BUILD_BATCH_SIZE 16)
    target_precompile_headers(${name} REUSE_FROM ${precompiled})
endfunction()

file(WRITE ${PROJECT_BINARY_DIR}/layers.txt "") # for scripts/layers
lariat_headers(core_headers)
add_subdirectory(core)
add_subdirectory(render)
add_subdirectory(resources)
add_subdirectory(app)
if(LARIAT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(scripts/packaging/debian.cmake)
