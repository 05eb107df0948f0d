#pragma once

#include "app/commands/commands.h"
#include "app/dialogs/file_dialogs.h"
#include "app/outliner/outliner.h"
#include "app/panels/find_panel.h"
#include "app/viewport/viewport.h"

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

    [[nodiscard]] Editor& editor() { return editor_; }
    [[nodiscard]] Files& files() { return files_; }
    [[nodiscard]] FileDialogs& fileDialogs() { return fileDialogs_; }
    [[nodiscard]] Commands& commands() { return commands_; }
    [[nodiscard]] Viewport& viewport() const { return *viewport_; }
    [[nodiscard]] Outliner& outliner() const { return *outliner_; }
    [[nodiscard]] FindPanel& findPanel() const { return *findPanel_; }

    /// Brings the panel of this name to the front, and gives it the keyboard.
    void showPanel(const QString& name);
    void resetLayout();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels();
    void addMenus();

    Editor editor_;
    Files files_{editor_};
    FileDialogs fileDialogs_{editor_, files_, *this};
    Commands commands_{editor_, *this};
    Viewport* viewport_;
    Outliner* outliner_;
    FindPanel* findPanel_;
    QByteArray firstLayout_;
    bool mayClose_ = false;
};

} // namespace lariat
