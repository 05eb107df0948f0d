lariat_library(lariat_cli cli lariat_edit lariat_import lariat_export)
target_compile_definitions(lariat_cli PRIVATE LARIAT_VERSION="${PROJECT_VERSION}")
add_executable(lariat-cli cli/main.cpp)
target_link_libraries(lariat-cli PRIVATE lariat_cli)

lariat_library(lariat_style style Qt6::Widgets Qt6::Svg)
lariat_library(lariat_editor editor lariat_edit lariat_import lariat_export lariat_render)
target_link_libraries(lariat_editor PRIVATE Qt6::Widgets) # only for the precompiled header below
lariat_library(lariat_viewport viewport lariat_editor lariat_style Qt6::OpenGLWidgets)
lariat_library(lariat_outliner outliner lariat_editor lariat_style)
lariat_library(lariat_inspector inspector lariat_editor lariat_style)
lariat_library(lariat_panels panels lariat_inspector)
lariat_library(lariat_window window lariat_viewport lariat_outliner lariat_panels lariat_resources)

# Parsing Qt's headers is half of the time that these take to compile.
target_precompile_headers(lariat_editor PRIVATE <QAction> <QApplication> <QDialog> <QFormLayout> <QKeyEvent> <QLabel>
    <QLineEdit> <QMenu> <QPainter> <QPushButton> <QTimer> <future> <glm/glm.hpp> <glm/gtc/type_precision.hpp>)
set_target_properties(lariat_editor PROPERTIES AUTOMOC ON)
foreach(part viewport outliner inspector panels window)
    target_precompile_headers(lariat_${part} REUSE_FROM lariat_editor)
    set_target_properties(lariat_${part} PROPERTIES AUTOMOC ON)
endforeach()

add_executable(lariat main.cpp)
target_link_libraries(lariat PRIVATE lariat_cli lariat_window)
target_compile_definitions(lariat PRIVATE LARIAT_VERSION="${PROJECT_VERSION}")
install(TARGETS lariat)
