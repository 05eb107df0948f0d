#include "app/features/workspace.h"
#include "app/ui/form_dialog.h"
#include "app/ui/import_dialog.h"
#include "app/ui/theme.h"
#include "core/operations/properties.h"
#include "core/operations/property_table.h"

#include <QHeaderView>
#include <QListWidget>
#include <QTreeWidget>

namespace lariat {
namespace {

/// Shows what taking a table would change, and what it would not take.
class TablePreview : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(lariat::TablePreview)

public:
    TablePreview(QWidget& window, const Scene& scene, const QString& path)
        : FormDialog(window, tr("Take Properties from a Table"), tr("Take")), path_(path),
          encoding_(ImportDialog::addEncoding(*this)), cells_(new QTreeWidget), problems_(new QListWidget),
          forecast_(*this, 2, [this, scene] { return prepare(scene); }) {
        cells_->setObjectName("changedCells");
        cells_->setHeaderLabels({tr("Row"), tr("Object"), tr("Property"), tr("Now"), tr("Becomes")});
        cells_->setRootIsDecorated(false);
        cells_->setUniformRowHeights(true);
        cells_->setSelectionMode(QAbstractItemView::NoSelection);
        cells_->setTextElideMode(Qt::ElideMiddle);
        cells_->header()->setSectionResizeMode(QHeaderView::Stretch);
        cells_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        cells_->header()->setSectionResizeMode(2, QHeaderView::ResizeToContents);
        cells_->setFixedSize(820, 260);
        problems_->setObjectName("problems");
        problems_->setAccessibleName(tr("What is not taken"));
        problems_->setFixedHeight(110);
        problems_->hide();
        add(cells_);
        add(problems_);
    }

    [[nodiscard]] op::PropertiesFrom operation() const {
        return {path_, encoding_() == "UTF-8" ? QString() : encoding_()};
    }

private:
    Forecast::Work prepare(const Scene& scene) {
        cells_->clear();
        problems_->clear();
        return [this, scene, asked = operation()](Progress& progress) {
            const auto changes =
                std::make_shared<TableChanges>(readPropertyTable(scene, asked.file, asked.encoding, progress));
            return Forecast::Outcome{changes->edit.report, [=, this] { list(scene, *changes); }};
        };
    }

    void list(const Scene& scene, const TableChanges& changes) {
        const auto shown = [](const std::string& value) { return value.empty() ? tr("(none)") : displayName(value); };
        for (const auto& [row, node, key, before, after] : changes.cells) {
            auto* const item =
                new QTreeWidgetItem(cells_, {QString::number(row), displayName(scene.name(node)),
                                             displayName(key.toStdString()), shown(before), shown(after)});
            for (int column = 0; column < item->columnCount(); ++column) {
                item->setToolTip(column, item->text(column));
            }
        }
        if (changes.cellCount > changes.cells.size()) {
            (new QTreeWidgetItem(cells_,
                                 {tr("And %1 more").arg(formatCount(changes.cellCount - changes.cells.size()))}))
                ->setFirstColumnSpanned(true);
        }
        for (const QString& problem : changes.problems) {
            (new QListWidgetItem(problem.simplified(), problems_))->setForeground(theme::selected);
        }
        problems_->setVisible(!changes.problems.empty());
    }

    QString path_;
    std::function<QString()> encoding_;
    QTreeWidget* cells_;
    QListWidget* problems_;
    Forecast forecast_;
};

void askForTable(Workspace& window) {
    const QString path = FileChooser(window, "export", Text::tr("Take Properties from a Table"))
                             .existing(Text::tr("Tables (*.csv *.tsv *.txt)"), FileChooser::One)
                             .value(0);
    if (path.isEmpty()) {
        return;
    }
    TablePreview preview(window, window.editor().scene(), path);
    if (preview.exec() == QDialog::Accepted) {
        window.editor().perform(preview.operation());
    }
}

} // namespace

void Features::properties(Workspace& window) {
    Menu& menu = window.menu("properties");
    menu.addAsking(op::SetProperty());
    menu.addAsking(op::RemoveProperty());
    menu.add(op::PropertiesFrom()).when(anyObjects(window.editor())).doesInTurn([&] { askForTable(window); });
}

} // namespace lariat
