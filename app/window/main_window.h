#pragma once

#include "app/ui/commands.h"
#include "app/ui/file_dialogs.h"
#include "app/view/viewport.h"
#include "app/window/docks.h"

#include <QMainWindow>

namespace lariat {

/// Puts one editor's panels, menus and bars together. It does nothing to the scene itself.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Shows a new window that deletes itself when it is closed.
    static MainWindow& launch();
    /// Another one, with this one's tools and layout, a little aside.
    MainWindow& launchBeside();
    /// What the program does first: offers back the work that a crash left, and opens `paths` or else the sample.
    void start(const QStringList& paths);

    [[nodiscard]] Editor& editor() { return editor_; }
    [[nodiscard]] Files& files() { return files_; }
    [[nodiscard]] Imports& imports() { return imports_; }
    [[nodiscard]] FileDialogs& fileDialogs() { return fileDialogs_; }
    [[nodiscard]] Commands& commands() { return commands_; }
    [[nodiscard]] Viewport& viewport() const { return *viewport_; }
    [[nodiscard]] const Docks& docks() const { return docks_; }

    void resetLayout();

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void addWelcome();
    void remember();
    /// What Esc does now. If that is nothing, it is free to be a shortcut.
    [[nodiscard]] std::function<void()> escapeAction();

    Editor editor_;
    Files files_{editor_};
    Imports imports_{editor_, files_};
    FileDialogs fileDialogs_{editor_, files_, imports_, *this};
    Commands commands_{editor_, *this};
    Viewport* viewport_;
    Docks docks_{editor_, files_, *this};
    QByteArray firstLayout_;
    std::optional<Document::Version> mayCloseAt_; ///< what the user has saved, or agreed to lose
};

} // namespace lariat
