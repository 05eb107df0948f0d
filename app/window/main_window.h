#pragma once

#include "app/features/workspace.h"

namespace lariat {

/// Puts the features' panels and commands into one window, with its bars. It does nothing to the scene itself.
class MainWindow : public Workspace {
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

    /// Whether `widget` is in a panel behind another's tab, which still counts as visible to Qt.
    [[nodiscard]] bool isBehindTab(const QWidget* widget) const;

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addWindowCommands();
    void addMenus();
    void addWelcome();
    void remember();

    QToolBar* toolBar_ = nullptr;
    QByteArray firstLayout_;
    std::optional<Document::Version> mayCloseAt_; ///< what the user has saved, or agreed to lose
};

} // namespace lariat
