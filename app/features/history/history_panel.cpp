#include "app/features/history/history_panel.h"

#include "app/editor/looks.h"
#include "app/editor/outputs.h"
#include "app/features/workspace.h"
#include "app/ui/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QListView>

namespace lariat {
namespace {

/// Row n is the state after n steps.
class Steps : public QAbstractListModel {
public:
    Steps(const Editor& editor, QObject* parent) : QAbstractListModel(parent), history_(editor.history()) {
        const auto reset = [this] {
            beginResetModel();
            endResetModel();
        };
        connect(&editor, &Editor::changed, this, reset);
        connect(&editor, &Editor::outputNoted, this, reset);
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(history_.size()) + 1;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto steps = static_cast<std::size_t>(index.row());
        if (role == Qt::DisplayRole && steps <= history_.size()) {
            QString text = steps == 0 ? HistoryPanel::tr("Start") : history_[steps - 1].label;
            for (const StepPtr& output : steps == 0 ? history_.firstOutputs() : history_[steps - 1].outputs) {
                text += QStringLiteral(" → ") + output->text().section(' ', 0, 0);
            }
            return text;
        }
        return role == Qt::ForegroundRole && steps > history_.done() ? theme::dimText : QVariant();
    }

private:
    const History& history_;
};

void askAndSaveRecipe(Workspace& window) {
    const QString path = FileChooser(window, "recipe", Text::tr("Save the History as a Recipe"))
                             .target(window.files().title(), Text::tr("Recipes"), {"recipe", "txt"});
    if (!path.isEmpty()) {
        saveRecipe(window.editor(), window.files(), path);
    }
}

void askAndRunRecipe(Workspace& window) {
    const QStringList paths = FileChooser(window, "recipe", Text::tr("Run a Recipe"))
                                  .existing(Text::tr("Recipes (*.recipe *.txt);;All files (*)"));
    for (const QString& path : paths) {
        const Recipe recipe = Recipe::read(path);
        const QString folder = recipe.writes()
                                   ? FileChooser(window, "export", Text::tr("Write the Recipe's Files Into")).folder()
                                   : QString();
        if (recipe.writes() && folder.isEmpty()) {
            return;
        }
        takeWritingStep(window.editor(), window.files(), RecipeStep{recipe, window.files().title(), folder},
                        pictureTaker());
    }
}

} // namespace

HistoryPanel::HistoryPanel(Editor& editor)
    : Panel(editor, {"history", tr("History"), LowerLeft, "Alt+5"}), buttons_(new QHBoxLayout) {
    auto* list = new QListView;
    list->setModel(new Steps(editor, this));
    list->setUniformItemSizes(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setToolTip(tr("Click a step, or press Enter, to go back or forward to it"));
    const auto showPresent = [list, &editor] {
        list->setCurrentIndex(list->model()->index(static_cast<int>(editor.history().done()), 0));
    };
    connect(&editor, &Editor::changed, this, showPresent);
    connect(&editor, &Editor::outputNoted, this, showPresent);
    showPresent();
    const auto goTo = [&editor](const QModelIndex& index) { editor.goTo(index.row()); };
    connect(list, &QListView::clicked, this, goTo);
    connect(list, &QListView::activated, this, goTo);
    setFocusProxy(list);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(list);
    layout->addLayout(buttons_);
    buttons_->setContentsMargins(6, 4, 6, 4);
    buttons_->setSpacing(4);
}

void Features::history(Workspace& window) {
    Editor& editor = window.editor();
    const History& history = editor.history();
    HistoryPanel& panel = window.add(new HistoryPanel(editor));
    QObject::connect(&window, &Workspace::commandsReady, &panel, [&] {
        panel.addButton(tr("Save Recipe…"), window.commands()["save-recipe"]);
        panel.addButton(tr("Run…"), window.commands()["run-recipe"]);
    });

    Menu& undo = window.menu("undo");
    undo.add("undo", tr("&Undo"), "Ctrl+Z", tr("Take back the last step"))
        .naming([&] { return history.done() > 0 ? history[history.done() - 1].label : QString(); })
        .when([&] { return history.done() > 0; })
        .doesInTurn([&] { editor.undo(); });
    undo.add("redo", tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", tr("Do the step again"))
        .naming([&] { return history.done() < history.size() ? history[history.done()].label : QString(); })
        .when([&] { return history.done() < history.size(); })
        .doesInTurn([&] { editor.redo(); });
    undo.add("repeat", tr("Repe&at"), "Ctrl+Shift+D",
             tr("Do the last move again, or the last duplicate with the moves since"))
        .when([&] { return !editor.selection().empty() && !RepeatStep::after(history).operations.empty(); })
        .doesInTurn([&] { editor.take(RepeatStep::after(history)); });

    Menu& recipes = window.menu("recipes");
    recipes
        .add("run-recipe", tr("R&un a Recipe…"), "Ctrl+R", tr("Take the steps of a recipe on this scene, as one step"))
        .when(anyObjects(editor))
        .doesInTurn([&] { askAndRunRecipe(window); });
    recipes
        .add("save-recipe", tr("Save the &History as a Recipe…"), {},
             tr("Write down the steps so far, to take them again on other files"))
        .when([&] { return history.done() > 0 || !history.firstOutputs().empty(); })
        .doesInTurn([&] { askAndSaveRecipe(window); });
}

} // namespace lariat
