#include "app/features/compare/compare_panel.h"

#include "app/editor/looks.h"
#include "app/editor/outputs.h"
#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "app/ui/legend_list.h"
#include "app/ui/theme.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGuiApplication>
#include <QHeaderView>

namespace lariat {
namespace {

QString titleOf(Fate fate) {
    const QString word = Text::tr(wordFor(fate));
    return word.left(1).toUpper() + word.mid(1);
}

QTableView* makeDifferenceList(DifferenceModel* model) {
    auto* list = new QTableView;
    list->setModel(model);
    list->setObjectName("differences");
    list->setAccessibleName(ComparePanel::tr("Differences"));
    list->setToolTip(ComparePanel::tr("Click to select. A double click, or Enter, also goes there."));
    list->setSelectionBehavior(QAbstractItemView::SelectRows);
    list->setSelectionMode(QAbstractItemView::SingleSelection);
    list->setShowGrid(false);
    list->setWordWrap(false);
    list->setTabKeyNavigation(false);
    list->horizontalHeader()->hide();
    list->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    list->verticalHeader()->hide();
    list->verticalHeader()->setDefaultSectionSize(list->fontMetrics().height() + 6);
    return list;
}

} // namespace

ComparePanel::ComparePanel(Editor& editor, const Files& files)
    : Panel(editor, {"revisions", tr("Changes"), Right}), files_(files), title_(plainLabel()), age_(new QComboBox),
      legend_(new LegendList(LegendList::WithTicks)), summary_(plainLabel()), fade_(new QCheckBox(tr("Fade the rest"))),
      model_(new DifferenceModel(this)), list_(makeDifferenceList(model_)), details_(new QPlainTextEdit),
      export_(new QPushButton(theme::icon("export"), tr("Export CSV…"))) {
    export_->setToolTip(tr("Write all the changes to a file for a spreadsheet"));
    age_->addItems({tr("The scene is the newer one"), tr("The scene is the older one")});
    age_->setToolTip(tr("Which way the changes are told"));
    age_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    summary_->setProperty("dim", true);
    fade_->setChecked(true);
    fade_->setToolTip(tr("What is unchanged, or not ticked above. Otherwise that keeps its materials."));
    details_->setReadOnly(true);
    details_->setTabChangesFocus(true);
    details_->setAccessibleName(tr("How the object differs"));
    details_->setToolTip(details_->accessibleName());
    details_->setFixedHeight(6 * fontMetrics().lineSpacing() + 10);
    details_->setPlaceholderText(tr("Click an object to see how it differs."));
    details_->setObjectName("differenceDetails");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 6);
    for (QWidget* part :
         std::initializer_list<QWidget*>{title_, age_, legend_, summary_, fade_, list_, details_, export_}) {
        layout->addWidget(part, part == list_ ? 1 : 0);
    }
    setFocusProxy(legend_);

    connect(&comparer_, &Comparer::changed, this, &ComparePanel::display);
    connect(age_, &QComboBox::currentIndexChanged, this, [this](int index) { comparer_.setOtherIsNewer(index == 1); });
    connect(export_, &QPushButton::clicked, this, &ComparePanel::exportCsv);
    connect(fade_, &QCheckBox::toggled, this, &ComparePanel::displayCurrent);
    connect(legend_, &LegendList::ticksChanged, this, &ComparePanel::displayCurrent);
    connect(legend_, &LegendList::chosen, this, [this](std::size_t entry) {
        const Fate fate = fates.at(entry);
        list_->setCurrentIndex({});
        list_->scrollTo(model_->index(model_->firstRowOf(fate), 0), QAbstractItemView::PositionAtTop);
        pick(fate, comparer_.findings()->objects.at(entry), tr("Select what was %1").arg(Text::tr(wordFor(fate))));
    });
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ComparePanel::displayCurrent);
    connect(list_, &QTableView::clicked, this, [this](const QModelIndex& index) { pickRow(index.row()); });
    connect(list_, &QTableView::activated, this, [this](const QModelIndex& index) {
        pickRow(index.row());
        frameRow(index.row());
    });
    connect(&editor, &Editor::revealed, this,
            [this](NodeId id) { list_->setCurrentIndex(model_->index(model_->rowOf(id), 0)); });
    display();
}

void ComparePanel::follow(const Changes& changes) {
    if (changes.selection && !editor_.selection().empty() && !std::exchange(pickedGhosts_, {}).empty()) {
        displayCurrent();
    }
}

void ComparePanel::frontChanged() {
    if (inFront() && comparer_.findings()) { // its colours then cover those of any other panel
        override_.show(appearance());
    }
}

void ComparePanel::hideEvent(QHideEvent* /*event*/) {
    QTimer::singleShot(0, this, [this] { // a panel that is being dragged elsewhere is hidden for a moment
        if (!isVisible() && !comparer_.name().isEmpty()) {
            comparer_.stop();
        }
    });
}

void ComparePanel::display() {
    const std::shared_ptr<const Comparer::Findings> findings = comparer_.findings();
    const int scrolled = list_->rowAt(0);
    pickedGhosts_ = {};
    model_->display(findings);
    list_->scrollTo(model_->index(scrolled, 0), QAbstractItemView::PositionAtTop);
    const bool comparing = !comparer_.name().isEmpty();
    title_->setText(comparing ? tr("Compared with %1").arg(comparer_.name())
                              : tr("To see what has changed, use File ▸ Compare with a File."));
    age_->setVisible(comparing);
    summary_->setVisible(comparing);
    age_->setCurrentIndex(comparer_.otherIsNewer() ? 1 : 0);
    std::vector<LegendList::Entry> entries;
    if (findings) {
        for (const Fate fate : fates) {
            entries.push_back({titleOf(fate), colourOf(fate), findings->comparison[fate].size()});
        }
        const QString unchanged = formatObjects(findings->comparison.unchanged);
        summary_->setText((model_->rowCount() == 0 ? tr("No differences in %1.") : tr("%1 unchanged.")).arg(unchanged) +
                          (findings->howPlaced.isEmpty()
                               ? QString()
                               : tr(" The other was %1, to stand where this one does.").arg(findings->howPlaced)));
    } else {
        summary_->setText(comparer_.failure().isEmpty() ? tr("Comparing…") : comparer_.failure());
        override_.hide();
    }
    legend_->display(entries);
    legend_->setFixedHeight(legend_->heightOfRows());
    fade_->setVisible(model_->rowCount() > 0);
    details_->setVisible(model_->rowCount() > 0);
    export_->setVisible(model_->rowCount() > 0);
    displayCurrent();
    if (!comparing && dock() != nullptr) {
        dismiss();
    }
}

void ComparePanel::displayCurrent() {
    const QModelIndex current = list_->currentIndex();
    details_->setPlainText(current.isValid() ? model_->detailsOf(current.row()) : QString());
    if (comparer_.findings()) {
        override_.update(appearance());
    }
}

Appearance ComparePanel::appearance() const {
    const Comparer::Findings& findings = *comparer_.findings();
    Appearance look;
    if (fade_->isChecked() && model_->rowCount() > 0) {
        look.ghosted = findings.scene.objects();
    }
    for (const Fate fate : fates) {
        const NodeSet& objects = findings.objects.at(static_cast<std::size_t>(fate));
        if (!legend_->isTicked(static_cast<std::size_t>(fate))) {
            continue;
        }
        if (fate == findings.absent()) {
            look.phantoms.push_back(
                {findings.other, (objects & findings.other->scene().shown()) - pickedGhosts_, toPaint(colourOf(fate))});
        } else {
            look.paints.push_back({objects, toPaint(colourOf(fate))});
            if (fate == Fate::Removed) {
                look.ghosted |= objects;
            } else {
                look.ghosted -= objects;
            }
        }
    }
    look.phantoms.push_back({findings.other, pickedGhosts_, toPaint(theme::selected)});
    if (list_->currentIndex().isValid()) {
        const auto [fate, difference] = model_->entryAt(list_->currentIndex().row());
        if (fate == Fate::Moved || fate == Fate::Reshaped) {
            look.phantoms.push_back({findings.other, {findings.inOther(difference)}, toPaint(colourOf(fate))});
        }
    }
    return look;
}

void ComparePanel::pick(Fate fate, const NodeSet& objects, const QString& label) {
    const Combine how = combineFor(QGuiApplication::keyboardModifiers(), false);
    const bool ghosts = fate == comparer_.findings()->absent();
    pickedGhosts_ = ghosts ? objects : NodeSet();
    displayCurrent();
    editor_.select(ghosts ? NodeSet() : objects, how, ghosts ? tr("Select none") : label);
}

void ComparePanel::pickRow(int row) {
    const auto [fate, difference] = model_->entryAt(row);
    pick(fate, {comparer_.findings()->idOf(difference)}, tr("Select %1").arg(model_->index(row, 0).data().toString()));
}

void ComparePanel::frameRow(int row) {
    const Comparer::Findings& findings = *comparer_.findings();
    const Difference difference = model_->entryAt(row).difference;
    Box box;
    for (const auto& [scene, id] :
         {std::pair(&findings.before(), difference.before), std::pair(&findings.after(), difference.after)}) {
        box.add(id != none ? tightBounds(*scene, {id}) : Box());
    }
    editor_.viewState().frameBox(box);
}

void ComparePanel::exportCsv() {
    const QString path = FileChooser(*window(), "export", tr("Export the Changes"))
                             .output(tr("%1 changes").arg(files_.title()), tr("CSV files"), {"csv"});
    if (const auto findings = comparer_.findings(); findings && !path.isEmpty()) {
        const CompareStep::Found found{findings->comparison, findings->before(), findings->after()};
        takeWritingStep(editor_, files_,
                        CompareStep{{path},
                                    findings->otherIsNewer ? QString() : otherPath_,
                                    {},
                                    std::make_shared<const CompareStep::Found>(found)});
    }
}

void Features::compare(Workspace& window) {
    ComparePanel& panel = window.add(new ComparePanel(window.editor(), window.files()));
    Comparer& comparer = panel.comparer();
    QObject::connect(&comparer, &Comparer::started, &panel, &Panel::present);
    QObject::connect(&window, &Workspace::comparisonAsked, &panel, [&](const QString& name, const Scene& earlier) {
        panel.setOtherPath({});
        comparer.start(name, [earlier](Progress&) { return earlier; }, true);
    });

    const auto compareWith = [&](const QString& path) {
        window.imports().read(
            tr("Reading %1").arg(namesOf({path})), {{path}, optionsToCompare(window.editor().scene(), path)},
            [&panel, &comparer, path](const auto&, const std::shared_ptr<std::vector<Contents>>& read) {
                panel.setOtherPath(path);
                comparer.start(namesOf({path}), [read](Progress&) { return Scene(std::move(read->front().scene)); });
            });
    };
    window.menu("revisions")
        .add("compare", tr("Co&mpare with a File…"), {},
             tr("Colour and list what differs between the scene and another revision"))
        .when(anyObjects(window.editor()))
        .doesInTurn([&window, compareWith] {
            std::ranges::for_each(window.fileDialogs().askForModels(tr("Compare With"), FileChooser::One), compareWith);
        });
}

} // namespace lariat
