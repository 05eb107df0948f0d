lariat_library(lariat_cli cli lariat_edit lariat_import lariat_export)
target_compile_definitions(lariat_cli PRIVATE LARIAT_VERSION="${PROJECT_VERSION}")
add_executable(lariat-cli cli/main.cpp)
target_link_libraries(lariat-cli PRIVATE lariat_cli)

lariat_library(lariat_editor editor lariat_edit lariat_import lariat_export lariat_render)
target_link_libraries(lariat_editor PRIVATE Qt6::Widgets) # only for the precompiled header below
lariat_library(lariat_widgets widgets lariat_scene Qt6::Widgets Qt6::Svg)
foreach(part commands dialogs inspector outliner panels)
    lariat_library(lariat_${part} ${part} lariat_editor lariat_widgets)
endforeach()
lariat_library(lariat_viewport viewport lariat_editor lariat_widgets Qt6::OpenGLWidgets)
lariat_library(lariat_window window lariat_commands lariat_dialogs lariat_inspector lariat_outliner lariat_panels
    lariat_viewport lariat_resources)

# Parsing Qt's headers is half of the time that these take to compile.
target_precompile_headers(lariat_editor PRIVATE <QAction> <QApplication> <QDialog> <QFormLayout> <QKeyEvent> <QLabel>
    <QLineEdit> <QMenu> <QPainter> <QPushButton> <QTimer> <future> <glm/glm.hpp> <glm/gtc/type_precision.hpp>)
set_target_properties(lariat_editor lariat_widgets PROPERTIES AUTOMOC ON)
foreach(part commands dialogs inspector outliner panels viewport window)
    target_precompile_headers(lariat_${part} REUSE_FROM lariat_editor)
    set_target_properties(lariat_${part} PROPERTIES AUTOMOC ON)
endforeach()

add_executable(lariat main.cpp)
target_link_libraries(lariat PRIVATE lariat_cli lariat_window)
target_compile_definitions(lariat PRIVATE LARIAT_VERSION="${PROJECT_VERSION}")
install(TARGETS lariat)
