add_executable(make-sample sample/main.cpp sample/workshop.cpp)
target_link_libraries(make-sample PRIVATE lariat_document)
set(sample ${PROJECT_BINARY_DIR}/sample.lariat)
add_custom_command(OUTPUT ${sample} COMMAND make-sample ${sample} DEPENDS make-sample)
set_source_files_properties(${sample} PROPERTIES QT_RESOURCE_ALIAS sample.lariat)

file(GLOB icons CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} icons/*.svg)
add_library(lariat_resources STATIC)
target_link_libraries(lariat_resources PRIVATE Qt6::Core)
qt_add_resources(lariat_resources resources PREFIX / FILES ${icons} style.qss ${sample})
# A static library needs a source of its own; the resources themselves are linked as objects.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
target_sources(lariat_resources PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)

install(FILES ${sample} DESTINATION ${CMAKE_INSTALL_DATADIR}/lariat)
install(FILES desktop/lariat.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/lariat.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
configure_file(desktop/lariat.1 lariat.1 COPYONLY)
file(ARCHIVE_CREATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/lariat.1.gz PATHS ${CMAKE_CURRENT_BINARY_DIR}/lariat.1
    FORMAT raw COMPRESSION GZip)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lariat.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES icons/lariat.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lariat RENAME copyright)
