add_library(lariat_plant STATIC plant.cpp report.cpp)
target_link_libraries(lariat_plant PUBLIC lariat_test_support)

add_executable(core_bench main.cpp awkward_rows.cpp edit_rows.cpp face_rows.cpp file_rows.cpp ifc_rows.cpp marquee_rows.cpp
    pair_rows.cpp query_rows.cpp ray_rows.cpp revision_rows.cpp embree_peer.cpp fcl_peer.cpp osg_peer.cpp)
target_link_libraries(core_bench PRIVATE lariat_plant lariat_core_support lariat_query lariat_import lariat_export
    lariat_revisions)

find_path(EMBREE_INCLUDE_DIR embree3/rtcore.h)
find_library(EMBREE_LIBRARY embree3)
if(EMBREE_INCLUDE_DIR AND EMBREE_LIBRARY)
    set_source_files_properties(embree_peer.cpp PROPERTIES COMPILE_DEFINITIONS LARIAT_EMBREE)
    target_include_directories(core_bench SYSTEM PRIVATE ${EMBREE_INCLUDE_DIR})
    target_link_libraries(core_bench PRIVATE ${EMBREE_LIBRARY})
endif()
find_package(fcl QUIET)
if(TARGET fcl)
    set_source_files_properties(fcl_peer.cpp PROPERTIES COMPILE_DEFINITIONS LARIAT_FCL)
    target_link_libraries(core_bench PRIVATE fcl)
endif()
find_package(OpenSceneGraph QUIET COMPONENTS osgUtil)
if(OPENSCENEGRAPH_FOUND)
    set_source_files_properties(osg_peer.cpp PROPERTIES COMPILE_DEFINITIONS LARIAT_OSG)
    target_include_directories(core_bench SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
    target_link_libraries(core_bench PRIVATE ${OPENSCENEGRAPH_LIBRARIES})
endif()

if(TARGET lariat-step)
    add_executable(step_bench step_peer.cpp)
    target_link_libraries(step_bench PRIVATE lariat_plant lariat_import lariat::open_cascade)
    add_dependencies(step_bench lariat-step)
endif()

add_subdirectory(window)
