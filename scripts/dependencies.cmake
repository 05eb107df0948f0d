# Finds the libraries, and names all that are missing in one message.

set(missing "")

# lariat_package(NAME DEBIAN_PACKAGES ARGUMENT...) is find_package.
macro(lariat_package name debian)
    find_package(${name} ${ARGN} QUIET)
    if(NOT ${name}_FOUND)
        string(JOIN " " wanted ${name} ${ARGN})
        string(APPEND missing "\n  ${wanted} (Debian: ${debian})")
    endif()
endmacro()

# lariat_plain_library(NAME DEBIAN_PACKAGE HEADER [SOURCE]) makes the target lariat::NAME of a library that has no
# CMake package on most systems. Where one comes as headers alone, `SOURCE` compiles it.
function(lariat_plain_library name debian header)
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
    find_library(${name}_LIBRARY ${name})
    if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
        add_library(${name} INTERFACE)
        target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
    elseif(${name}_INCLUDE_DIR AND ARGC GREATER 3)
        file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${ARGV3}")
        add_library(${name} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
        target_include_directories(${name} SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
    else()
        set(missing "${missing}\n  ${name} (Debian: ${debian})" PARENT_SCOPE)
        return()
    endif()
    target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
    add_library(lariat::${name} ALIAS ${name})
endfunction()

lariat_package(Qt6 "qt6-base-dev libqt6opengl6-dev libgl-dev"
    6.4 COMPONENTS Core Widgets OpenGL OpenGLWidgets Test)
lariat_package(assimp libassimp-dev) # without a version, since its package accepts one major version only
if(assimp_FOUND AND assimp_VERSION VERSION_LESS 5.2)
    string(APPEND missing "\n  assimp 5.2 or later, in place of ${assimp_VERSION}")
endif()
lariat_package(draco libdraco-dev)
lariat_package(FastFloat libfast-float-dev)
lariat_package(glm libglm-dev)
lariat_package(meshoptimizer libmeshoptimizer-dev)
if(NOT WIN32)
    lariat_package(OpenGL libegl-dev COMPONENTS EGL)
endif()
lariat_package(pugixml libpugixml-dev)
lariat_package(simdjson libsimdjson-dev)
lariat_package(Threads libc6-dev)
lariat_package(ZLIB zlib1g-dev)
lariat_plain_library(polyclipping libpolyclipping-dev clipper.hpp)
lariat_plain_library(webp libwebp-dev webp/decode.h)
lariat_plain_library(xxhash libxxhash-dev xxhash.h)
lariat_plain_library(zip libzip-dev zip.h)
lariat_plain_library(stb libstb-dev stb_image.h [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>
]])

# Open CASCADE is optional. Its own CMake package takes no range of versions, and needs TBB's headers besides.
find_path(open_cascade_INCLUDE_DIR Poly_ArrayOfNodes.hxx PATH_SUFFIXES opencascade) # new in 7.6
find_library(open_cascade_LIBRARY NAMES TKDESTEP TKSTEP NAMES_PER_DIR) # renamed in 7.8
if(LARIAT_STEP AND open_cascade_INCLUDE_DIR AND open_cascade_LIBRARY)
    cmake_path(GET open_cascade_LIBRARY PARENT_PATH open_cascade_folder)
    if(open_cascade_LIBRARY MATCHES TKDESTEP)
        set(toolkits TKDESTEP TKDEIGES)
    else()
        set(toolkits TKSTEP TKSTEPAttr TKSTEP209 TKSTEPBase TKIGES)
    endif()
    add_library(lariat::open_cascade INTERFACE IMPORTED)
    target_include_directories(lariat::open_cascade INTERFACE ${open_cascade_INCLUDE_DIR})
    target_link_directories(lariat::open_cascade INTERFACE ${open_cascade_folder})
    target_compile_definitions(lariat::open_cascade INTERFACE OCC_CONVERT_SIGNALS
        $<$<PLATFORM_ID:Windows>:OCCT_STATIC_BUILD>)
    target_link_libraries(lariat::open_cascade INTERFACE ${toolkits} TKXSBase TKMesh TKBool TKBO TKShHealing TKPrim
        TKTopAlgo TKGeomAlgo TKBRep TKGeomBase TKG3d TKG2d TKMath TKernel "$<$<PLATFORM_ID:Windows>:psapi;wsock32>")
elseif(LARIAT_STEP AND DEFINED ENV{CI} AND NOT CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Open CASCADE was not found, so its tests would be skipped.")
elseif(LARIAT_STEP)
    message(WARNING "Without Open CASCADE 7.6 or later (Debian: libocct-data-exchange-dev), Lariat will not read STEP "
        "or IGES.")
endif()

find_program(RSVG_CONVERT rsvg-convert)
if(NOT RSVG_CONVERT)
    string(APPEND missing "\n  the program rsvg-convert (Debian: librsvg2-bin)")
endif()

if(missing)
    message(FATAL_ERROR "Lariat needs these libraries, with their headers. Install them, or add their folder to "
        "CMAKE_PREFIX_PATH:${missing}")
endif()
