#pragma once

#include "app/ui/command.h"

#include <QCoreApplication>

namespace lariat {

class MainWindow;

/// The tables of commands. Each has a source file of its own.
struct Menus {
    Q_DECLARE_TR_FUNCTIONS(lariat::Menus)

public:
    [[nodiscard]] static Menu file(MainWindow& window);
    [[nodiscard]] static Menu edit(MainWindow& window);
    [[nodiscard]] static Menu select(MainWindow& window);
    [[nodiscard]] static Menu object(MainWindow& window);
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
    static void addPlacing(Menu& menu, MainWindow& window);
    static void addPointTool(MainWindow& window, PointTool tool, Command& command);
    static void addSections(Menu& menu, MainWindow& window);
    static void addTools(Menu& menu, Editor& editor);
    static void addSelectionOptions(Menu& menu, Editor& editor);
};

} // namespace lariat
