lariat_headers(window_test_headers <QApplication> <QMainWindow> <QMessageBox> <QTest>)
target_link_libraries(window_test_headers PRIVATE Qt6::Test Qt6::Widgets)

add_library(lariat_window_driver STATIC driver.cpp)
target_precompile_headers(lariat_window_driver REUSE_FROM window_test_headers)
target_link_libraries(lariat_window_driver PUBLIC lariat_window lariat_test_support)

# Each suite gets a screen of its own where Xvfb is there, so that none takes the focus from another, or from the user.
find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
    set(CMAKE_CROSSCOMPILING_EMULATOR ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 2600x1600x24")
endif()
lariat_tests(. lariat_window_driver)
set_tests_properties(controls_test editing_test files_test monkey_test selecting_test PROPERTIES RESOURCE_LOCK screen)

foreach(ratio 1.5 2)
    add_test(NAME selecting_test_at_${ratio} COMMAND selecting_test)
    set_tests_properties(selecting_test_at_${ratio} PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=${ratio} RESOURCE_LOCK screen)
endforeach()
add_test(NAME window_without_opengl COMMAND files_test opensAndSaves)
set_tests_properties(window_without_opengl PROPERTIES RESOURCE_LOCK screen
    ENVIRONMENT "QT_XCB_GL_INTEGRATION=none;LARIAT_HELPER=$<TARGET_FILE:lariat-cli>")
