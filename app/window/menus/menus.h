#pragma once

#include "app/commands/command.h"

#include <QCoreApplication>

namespace lariat {

class MainWindow;

/// A gizmo and the measuring tool each put the other away. With neither, clicks and drags select.
inline void takeTool(Editor& editor, GizmoTool gizmo, std::optional<Measurement::Kind> measure = {}) {
    editor.set(&Settings::gizmo, gizmo);
    editor.set(&Settings::measure, measure);
}

/// The tables of commands. Each has a source file of its own.
struct Menus {
    Q_DECLARE_TR_FUNCTIONS(lariat::Menus)

public:
    [[nodiscard]] static Menu file(MainWindow& window);
    [[nodiscard]] static Menu edit(MainWindow& window);
    [[nodiscard]] static Menu select(MainWindow& window);
    [[nodiscard]] static Menu object(Editor& editor, QWidget& window);
    [[nodiscard]] static Menu mesh(Editor& editor, QWidget& window);
    [[nodiscard]] static Menu faces(Editor& editor, QWidget& window);
    [[nodiscard]] static Menu measure(MainWindow& window);
    [[nodiscard]] static Menu view(MainWindow& window);
    [[nodiscard]] static Menu panels(MainWindow& window);
    [[nodiscard]] static Menu help(MainWindow& window);

private:
    static void addRevisions(Menu& menu, MainWindow& window);
    static void addSelectingByKin(Menu& menu, Editor& editor);
    static void addFinding(Menu& menu, MainWindow& window);
    static void addSelectingByPlace(Menu& menu, MainWindow& window);
    static void addSections(Menu& menu, MainWindow& window);
    static void addTools(Menu& menu, Editor& editor);
    static void addSelectionOptions(Menu& menu, Editor& editor);
};

} // namespace lariat
