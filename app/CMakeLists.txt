# This folder only passes work on to core, render and Qt, so it gains nothing from the time that -O2 takes.
add_compile_options($<$<CONFIG:Release>:-O1>)

lariat_library(lariat_cli cli lariat_steps)
target_compile_definitions(lariat_cli PRIVATE LARIAT_VERSION="${PROJECT_VERSION}"
    LARIAT_DESCRIPTION="${PROJECT_DESCRIPTION}")
add_executable(lariat-cli cli/main.cpp)
target_link_libraries(lariat-cli PRIVATE lariat_cli)

lariat_headers(widget_headers <QAction> <QApplication> <QDialog> <QFormLayout> <QKeyEvent> <QLabel> <QLineEdit> <QMenu>
    <QPainter> <QPushButton> <QTimer> <future>)
target_link_libraries(widget_headers PRIVATE Qt6::Widgets)

# A library with signals. AUTOMOC would compile what moc writes apart from the other sources, and have it read Qt's headers.
function(lariat_qt_library name folder)
    lariat_library(${name} ${folder} ${ARGN})
    get_target_property(headers ${name} SOURCES)
    list(FILTER headers INCLUDE REGEX "\\.h$")
    foreach(header ${headers})
        cmake_path(GET header STEM stem)
        set(moc ${CMAKE_CURRENT_BINARY_DIR}/moc/${name}_${stem}.moc)
        add_custom_command(OUTPUT ${moc} COMMAND Qt6::moc --no-notes ${header} -o ${moc} DEPENDS ${header})
        target_sources(${name} PRIVATE ${moc})
        string(APPEND includes "#include \"${moc}\"\n")
    endforeach()
    file(CONFIGURE OUTPUT moc/${name}.cpp CONTENT "#ifndef __clang_analyzer__\n${includes}#endif\n") # not ours to lint
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/moc/${name}.cpp)
endfunction()

lariat_qt_library(lariat_editor editor lariat_steps lariat_render)
target_link_libraries(lariat_editor PRIVATE Qt6::Widgets) # only for the precompiled headers
lariat_qt_library(lariat_ui ui lariat_editor Qt6::Widgets)
lariat_qt_library(lariat_view view lariat_ui Qt6::OpenGLWidgets)
lariat_qt_library(lariat_features features lariat_view)
lariat_qt_library(lariat_window window lariat_features lariat_resources)

add_library(lariat_main OBJECT main.cpp)
target_link_libraries(lariat_main PUBLIC lariat_cli lariat_window)
target_compile_definitions(lariat_main PRIVATE LARIAT_VERSION="${PROJECT_VERSION}")
target_precompile_headers(lariat_main REUSE_FROM widget_headers)
add_executable(lariat)
target_link_libraries(lariat PRIVATE lariat_main)
install(TARGETS lariat)
if(WIN32)
    # A program there either opens a console, or is not waited for by one. So lariat.exe is the editor, and lariat.com,
    # which a shell finds first, is the same program with a console.
    add_executable(lariat-console)
    set_target_properties(lariat-console PROPERTIES OUTPUT_NAME lariat SUFFIX .com)
    target_link_libraries(lariat-console PRIVATE lariat_main lariat_windows_resources)
    target_link_libraries(lariat PRIVATE lariat_windows_resources -mwindows)
endif()
if(TARGET lariat-step)
    add_dependencies(lariat lariat-step)
    add_dependencies(lariat-cli lariat-step)
endif()
