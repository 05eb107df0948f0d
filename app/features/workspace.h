#pragma once

#include "app/ui/commands.h"
#include "app/ui/file_dialogs.h"
#include "app/ui/panel.h"
#include "app/view/viewport.h"

#include <QMainWindow>

namespace lariat {

class ViewBar;

/// One editor's window, as a feature sees it: what it adds its panel and its commands to.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    /// What Esc ends first comes first.
    enum class Escapable { RowDrag, Tool, Bar, Highlight };

    Workspace();
    ~Workspace() override;

    [[nodiscard]] Editor& editor() { return editor_; }
    [[nodiscard]] Files& files() { return files_; }
    [[nodiscard]] Imports& imports() { return imports_; }
    [[nodiscard]] FileDialogs& fileDialogs() { return fileDialogs_; }
    [[nodiscard]] Commands& commands() { return commands_; }
    [[nodiscard]] Viewport& viewport() const { return *viewport_; }
    [[nodiscard]] const QList<Panel*>& panels() const { return panels_; }

    /// A part of some menu, which `MainWindow` places by this name. Features add to it in their order.
    [[nodiscard]] Menu& menu(const QString& part) { return commands_.part(part); }

    template <std::derived_from<Panel> Kind>
    Kind& add(Kind* panel) {
        addPanel(panel);
        return *panel;
    }

    /// Esc dismisses it.
    void addBar(ViewBar* bar);
    /// While `going` holds, Esc calls `end` and is no shortcut.
    void onEscape(Escapable order, std::function<bool()> going, std::function<void()> end);

Q_SIGNALS:
    /// All commands have their actions now.
    void commandsReady();
    // What one feature asks of another.
    void termChosen(const QString& term, lariat::Combine how);
    void keepAsked(const QString& query);
    /// With an earlier state of the same scene.
    void comparisonAsked(const QString& name, const lariat::Scene& earlier);

protected:
    bool event(QEvent* event) override;

private:
    void addPanel(Panel* panel);

    Editor editor_;
    Files files_{editor_};
    Imports imports_{editor_, files_};
    FileDialogs fileDialogs_{editor_, files_, imports_, *this};
    Commands commands_{editor_, *this};
    Viewport* viewport_;
    QList<Panel*> panels_;
    std::multimap<Escapable, std::pair<std::function<bool()>, std::function<void()>>> escapes_;
};

/// Each function is in the folder of its name.
struct Features {
    Q_DECLARE_TR_FUNCTIONS(lariat::Features)

public:
    using Add = void(Workspace& window);

    static Add files, models, exporting, pictures, outliner, inspector, find, sets, history, messages, select, viewing,
        colours, compare, measure, clashes, explode, views, table, arrange, properties, placing, building, states,
        meshes, faces, section, help;

    /// In the order of their panels, and of their commands within a part of a menu.
    static constexpr std::array all{files,   models,   exporting, pictures, outliner, inspector, find,
                                    sets,    history,  messages,  select,   viewing,  colours,   compare,
                                    measure, clashes,  explode,   views,    table,    arrange,   properties,
                                    placing, building, states,    meshes,   faces,    section,   help};
};

} // namespace lariat
