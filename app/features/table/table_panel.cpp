#include "app/features/table/table_panel.h"

#include "app/editor/outputs.h"
#include "app/features/table/key_picker.h"
#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "app/ui/theme.h"
#include "core/query/scene_keys.h"
#include "core/scene/hierarchy.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>

namespace lariat {
namespace {

/// The last column lets the table come back from a spreadsheet.
TableLayout firstLayout(const QStringList& keys) {
    return {QueryKey::parseList(keys.contains("class")
                                    ? "name,class,box.width,box.depth,box.height,volume,IFC GUID"
                                    : "name,material,box.width,box.depth,box.height,triangles,path")};
}

/// "16 objects. Sums: area 24.1 m²; volume 1.2 m³ (without 1 object)".
QString totalsOf(const ObjectTable& table, std::size_t objects) {
    QStringList sums;
    for (qsizetype column = 0; column < table.headings().size(); ++column) {
        if (const ObjectTable::Total& total = table.total(column); total.sum && total.lacking < objects) {
            sums << QString("%1 %2 %3")
                        .arg(displayName(table.headings()[column].toStdString()), displayValue(*total.sum), total.unit)
                        .trimmed();
            sums.back() += total.lacking > 0 ? TablePanel::tr(" (without %1)").arg(formatObjects(total.lacking)) : "";
        }
    }
    return sums.empty() ? formatObjects(objects)
                        : TablePanel::tr("%1. Sums: %2").arg(formatObjects(objects), sums.join("; "));
}

} // namespace

TablePanel::TablePanel(Editor& editor, const Files& files)
    : Panel(editor, {"table", tr("Table"), Bottom}), files_(files), rows_(new TableModel(editor, this)),
      view_(new TableView(editor, *rows_)), scope_(new QComboBox), columns_(new QPushButton(tr("Columns…"))),
      grouping_(new QPushButton(tr("Group By…"))), copy_(new QPushButton(theme::icon("copy"), tr("Copy"))),
      export_(new QPushButton(theme::icon("export"), tr("Export CSV…"))), totals_(plainLabel()),
      empty_(placeholder({})) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(view_, 1, 0);
    layout->addWidget(empty_, 1, 0);
    buildBar(); // after the view, since Tab passes over what lies between a widget and its focus proxy
    setFocusProxy(view_);
    view_->horizontalHeader()->setSortIndicatorShown(true);

    connect(scope_, &QComboBox::activated, this, &TablePanel::relist);
    connect(columns_, &QPushButton::clicked, this, [this] { pickKeys(*columns_, &TableLayout::columns); });
    connect(grouping_, &QPushButton::clicked, this, [this] { pickKeys(*grouping_, &TableLayout::groupBy); });
    connect(copy_, &QPushButton::clicked, this, &TablePanel::copyRows);
    connect(export_, &QPushButton::clicked, this, &TablePanel::exportCsv);
    connect(view_->itemDelegate(), &QAbstractItemDelegate::closeEditor, this, [this] {
        if (isOutdated_) {
            rebuild();
        }
    });
    connect(view_, &TableView::copyAsked, this, &TablePanel::copyRows);
    connect(view_->horizontalHeader(), &QHeaderView::sectionClicked, this, &TablePanel::sortBy);
    connect(&task_, &LatestTask::failed, this, [this](const QString& message) {
        display(nullptr);
        totals_->setText(message);
    });
    display(nullptr);
}

void TablePanel::buildBar() {
    scope_->addItems({tr("The selection"), tr("All that is shown"), tr("The whole scene")});
    scope_->setCurrentIndex(static_cast<int>(Scope::Shown));
    scope_->setToolTip(tr("Which objects to list"));
    columns_->setToolTip(tr("Choose what to list of each object."));
    grouping_->setToolTip(tr("Make a row for each value of some keys, with a count and sums"));
    copy_->setToolTip(tr("Copy the selected rows, or else all, for a spreadsheet"));
    export_->setToolTip(tr("Write all the rows to a file for a spreadsheet"));
    totals_->setProperty("dim", true);
    totals_->setWordWrap(false);
    totals_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 4, 6, 4);
    bar->setSpacing(6);
    for (QWidget* part : std::initializer_list<QWidget*>{scope_, columns_, grouping_, totals_, copy_, export_}) {
        bar->addWidget(part, part == totals_ ? 1 : 0);
    }
    static_cast<QGridLayout*>(layout())->addLayout(bar, 0, 0);
}

void TablePanel::frontChanged() {
    relist();
}

void TablePanel::setScope(Scope scope) {
    scope_->setCurrentIndex(static_cast<int>(scope));
    relist();
}

void TablePanel::setTableLayout(const TableLayout& layout) {
    layout_ = layout;
    layoutChosen_ = true;
    rebuild();
}

Scope TablePanel::scope() const {
    return static_cast<Scope>(scope_->currentIndex());
}

void TablePanel::follow(const Changes& changes) {
    if (changes.everything || changes.renumbering) { // the rows' ids mean nothing now
        listed_ = changes.renumbering ? changes.renumbering->nodes(listed_) : NodeSet();
        selection_ = changes.renumbering ? changes.renumbering->nodes(selection_) : NodeSet();
        display(nullptr);
    }
    const bool edited = changes.tree || changes.picture;
    if (changes.everything ||
        (scope() == Scope::Selection ? changes.selection && !view_->isChoosing() && !changes.renumbering : edited)) {
        relist();
    } else if (edited) {
        rebuild();
    }
}

void TablePanel::relist() {
    const Scene& scene = editor_.scene();
    selection_ = editor_.selection();
    if (!inFront()) {
        listed_ = {};
    } else if (scope() == Scope::Selection) {
        listed_ = selection_ | (withDescendants(scene, selection_) & scene.locked() & scene.shown());
    } else {
        listed_ = scope() == Scope::Shown ? scene.shown() : scene.nodes();
    }
    rebuild();
}

void TablePanel::rebuild() {
    isOutdated_ = false;
    listed_ &= editor_.scene().objects();
    if (listed_.empty()) {
        task_.cancel();
        display(nullptr);
        return;
    }
    totals_->setText(tr("Listing %1…").arg(formatObjects(listed_.size())));
    task_.start([this, scene = editor_.scene(), objects = listed_,
                 chosen = layoutChosen_ ? std::optional(layout_) : std::nullopt](Progress& progress) {
        const QStringList keys = keyNames(scene, objects, progress);
        const TableLayout layout = chosen.value_or(firstLayout(keys));
        return [=, this, table = std::make_shared<const ObjectTable>(scene, objects, layout, progress)] {
            if (view_->isEditing()) { // a reset would drop what is being typed
                isOutdated_ = true;
                return;
            }
            keys_ = keys;
            layout_ = layout;
            display(table);
        };
    });
}

void TablePanel::display(std::shared_ptr<const ObjectTable> table) {
    const bool any = table != nullptr;
    const std::optional<std::size_t> sorted = any ? layout_.sortedColumn() : std::nullopt;
    totals_->setText(any ? totalsOf(*table, listed_.size()) : QString());
    totals_->setToolTip(totals_->text());
    rows_->setTable(std::move(table));
    view_->horizontalHeader()->setSortIndicator(sorted ? static_cast<int>(*sorted) : -1, sorted && layout_.descending
                                                                                             ? Qt::DescendingOrder
                                                                                             : Qt::AscendingOrder);
    empty_->setText(scope() == Scope::Selection ? tr("Nothing is selected.") : tr("There is nothing to list."));
    empty_->setVisible(listed_.empty());
    for (QPushButton* button : {columns_, grouping_}) {
        button->setEnabled(any);
    }
    for (QPushButton* button : {copy_, export_}) {
        button->setEnabled(rows_->columnCount() > 0);
    }
}

void TablePanel::pickKeys(QPushButton& button, std::vector<QueryKey> TableLayout::* keys) {
    QStringList names;
    for (const QueryKey& key : layout_.*keys) {
        names << key.name();
    }
    auto* picker = new KeyPicker(button, keys_, names);
    connect(picker, &KeyPicker::toggled, this, [this, keys](const QString& name, bool ticked) {
        TableLayout layout = layout_;
        std::erase(layout.*keys, QueryKey(name));
        if (std::vector<QueryKey>& list = layout.*keys;
            ticked) { // behind the long last column it would be out of sight
            const bool endsInIdentity = keys == &TableLayout::columns && !list.empty() &&
                                        (list.back() == QueryKey("path") || list.back() == QueryKey("IFC GUID"));
            list.emplace(endsInIdentity ? list.end() - 1 : list.end(), name);
        }
        setTableLayout(layout);
    });
}

void TablePanel::sortBy(int column) {
    const QString heading = rows_->table()->headings().at(column);
    setTableLayout({layout_.columns, layout_.groupBy, heading, layout_.sortedBy == heading && !layout_.descending});
}

void TablePanel::copyRows() {
    if (!rows_->table()) {
        return;
    }
    const bool some = rows_->firstRowWith(editor_.selection()) >= 0;
    editor_.jobs().run(tr("Copying rows"), [some, table = rows_->table(), only = editor_.selection()]() -> Jobs::Work {
        return [=](Progress& progress) {
            return [text = QString::fromStdString(table->csv(Csv::ForClipboard, progress, some ? &only : nullptr))] {
                QGuiApplication::clipboard()->setText(text);
            };
        };
    });
}

void TablePanel::exportCsv() {
    const QString path =
        FileChooser(*window(), "export", tr("Export the Table")).output(files_.title(), tr("CSV files"), {"csv"});
    if (path.isEmpty() || layout_.headings().empty()) {
        return;
    }
    // A recipe lists what is selected, so that has to be all the rows again.
    if (scope() == Scope::Selection && selection_ != editor_.selection()) {
        view_->choose(selection_ & editor_.scene().nodes(), Combine::Replace);
    }
    takeWritingStep(editor_, files_, TableStep{{path}, layout_, scope()});
}

void Features::table(Workspace& window) {
    Editor& editor = window.editor();
    TablePanel& panel = window.add(new TablePanel(editor, window.files()));
    window.menu("find")
        .add("table", tr("List in a Table"), "Ctrl+T",
             tr("List the selection, or else all that is shown, with its sizes and properties"))
        .when(anyObjects(editor))
        .does([&] {
            panel.setScope(editor.selection().empty() ? Scope::Shown : Scope::Selection);
            panel.present();
        });
}

} // namespace lariat
