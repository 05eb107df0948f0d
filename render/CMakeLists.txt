lariat_library(lariat_render . lariat_select Qt6::Gui $<IF:$<PLATFORM_ID:Windows>,opengl32,OpenGL::EGL>)
target_compile_definitions(lariat_render PUBLIC GL_GLEXT_PROTOTYPES) # only for their types
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
qt_add_resources(lariat_render shaders PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${shaders})
