#pragma once

#include <QApplication>

namespace lariat {

/// The program as Qt sees it. An exception that leaves an event's handler, as a lack of memory can anywhere, becomes a
/// message in the window that is in use.
class Application : public QApplication {
public:
    /// Also chooses the OpenGL format, which some platforms take only before the application exists.
    [[nodiscard]] static std::unique_ptr<Application> make(int& argc, char** argv);

    bool notify(QObject* receiver, QEvent* event) override;

private:
    Application(int& argc, char** argv) : QApplication(argc, argv) {}
};

} // namespace lariat
