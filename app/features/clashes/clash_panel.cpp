#include "app/features/clashes/clash_panel.h"

#include "app/editor/looks.h"
#include "app/ui/fields.h"
#include "app/ui/form_dialog.h"
#include "core/review/clash_tests.h"
#include "core/review/clash_view.h"
#include "core/spatial/region/outline.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSettings>
#include <QToolButton>

namespace lariat {
namespace {

/// In the order of the choices.
std::vector<ClashStatus> statusesOfChoice(int choice) {
    using enum ClashStatus;
    return std::array<std::vector<ClashStatus>, 6>{
        {{New, Active, Untested}, {}, {New}, {Approved}, {Resolved}, {Untested}}}
        .at(choice);
}

Appearance appearanceOfClashes(const ClashView& view, const Scene& scene) {
    constexpr std::size_t mostRings = 200;
    const std::array paints{std::pair(clashColours[0], view.sides[0]), std::pair(clashColours[1], view.sides[1])};
    Appearance look{paintsOf(paints), (scene.objects() - view.sides[0] - view.sides[1]) | view.faint};
    look.marks = view.places;
    look.marks.resize(std::min(look.marks.size(), mostRings));
    return look;
}

/// Nothing if the user cancels.
std::optional<QString> askForName(QWidget& parent, const QString& title, const QString& label, const QString& first,
                                  const QString& whenEmpty) {
    FormDialog dialog(parent, title, title);
    const auto name = dialog.text(label, first, [](const QString&) { return true; }, {}, whenEmpty);
    return dialog.exec() == QDialog::Accepted ? std::optional(name().trimmed()) : std::nullopt;
}

} // namespace

ClashPanel::ClashPanel(Editor& editor, ReviewSession& session)
    : Panel(editor, {"clash-list", tr("Clashes"), Bottom}), session_(session), bar_(new QToolBar),
      statuses_(new QComboBox), grouping_(new QComboBox), pages_(new QStackedWidget), table_(new QTableView),
      rows_(new ClashRows(this)), summary_(plainLabel()) {
    layOut();
    connect(&session, &ReviewSession::changed, this, &ClashPanel::arrange);
    connect(&session, &ReviewSession::listWanted, this, [this](bool asMatrix) {
        matrix_->setChecked(asMatrix);
        present();
    });
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.everything) {
            arrangement_.picked.reset();
            picking_->setChecked(false);
            arrange();
        }
    });
    connect(&editor.highlights(), &Highlights::dotsPicked, this, &ClashPanel::pick);
    connect(statuses_, &QComboBox::currentIndexChanged, this, &ClashPanel::arrange);
    connect(grouping_, &QComboBox::currentIndexChanged, this, &ClashPanel::arrange);
    connect(table_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &ClashPanel::arrange);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!arranging_) {
            showSelected(true);
        }
    });
    connect(table_, &QTableView::doubleClicked, this, [this](const QModelIndex& cell) {
        const QString key = rows_->groupAt(cell.row());
        if (!key.isNull() && rows_->keyOf(cell.row()) == ClashRows::keyOfGroup(key)) {
            fold(arrangement_.unfolded.contains(key));
        } else {
            selectObjects();
        }
    });
    connect(&viewing_, &LatestTask::failed, &editor, &Editor::fail);
}

void ClashPanel::layOut() {
    statuses_->setObjectName("statuses");
    statuses_->addItems({tr("Open"), tr("All"), tr("New"), tr("Approved"), tr("Resolved"), tr("Untested")});
    statuses_->setToolTip(tr("Which to list. Open are the new, the active and the untested."));
    grouping_->setObjectName("grouping");
    grouping_->addItems({tr("My groups"), tr("By element"), tr("By storey"), tr("By system")});
    grouping_->setToolTip(tr("A group is one row, and one topic of a BCF file. Right and Left unfold and fold it."));
    matrix_ = bar_->addAction(tr("Matrix"));
    matrix_->setToolTip(tr("Count the open clashes of each pair of models that has a test"));
    matrix_->setCheckable(true);
    connect(matrix_, &QAction::toggled, pages_, [this](bool on) { pages_->setCurrentIndex(on ? 1 : 0); });
    bar_->addWidget(statuses_);
    bar_->addWidget(grouping_);
    picking_ = addKey(tr("Pick"), Qt::Key_P, tr("Show them as dots, and choose among them by click or marquee"),
                      [this] { showSelected(false); });
    picking_->setCheckable(true);
    bar_->addSeparator();
    onRows_ = {
        addKey(tr("Approve"), Qt::Key_A, tr("Accept them as they are, or take that back"), [this] { approve(); }),
        addKey(tr("Assign…"), Qt::Key_T, tr("Say who is to see to them"), [this] { assign(); }),
        addKey(tr("Comment…"), Qt::Key_C, tr("Add to their comments"), [this] { comment(); }),
        addKey(tr("Group…"), Qt::Key_G, tr("Make them one topic"), [this] { group(); }),
        addKey(tr("Close Up"), Qt::Key_Z, tr("Go closer to the ringed place"), [this] { closeUp(); }),
        addKey(tr("Select"), Qt::Key_Return, tr("Select their objects"), [this] { selectObjects(); })};
    keys_[Qt::Key_Enter] = onRows_.back();
    for (QAction* action : QList{matrix_, picking_} + onRows_) {
        bar_->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    }

    table_->setObjectName("clashRows");
    table_->setAccessibleName(tr("Clashes"));
    table_->setModel(rows_);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setTabKeyNavigation(false);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setTextElideMode(Qt::ElideMiddle);
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);
    table_->addActions(onRows_);
    table_->installEventFilter(this);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setMinimumSectionSize(1);
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    QHeaderView& header = *table_->horizontalHeader();
    header.setSelectionModel(new QItemSelectionModel(rows_, this)); // or it asks about each selected row as it paints
    header.setSortIndicatorShown(true);
    header.setSortIndicator(ClashRows::Depth, Qt::DescendingOrder);
    header.setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header.setStretchLastSection(true);
    header.disconnect(SIGNAL(sectionPressed(int))); // which would select a column
    header.disconnect(SIGNAL(sectionEntered(int)));
    for (int column = 0; const int letters : {24, 24, 10, 10, 14, 20, 15}) {
        header.resizeSection(column++, letters * fontMetrics().averageCharWidth());
    }
    pages_->addWidget(table_);
    pages_->addWidget(new ClashMatrix(editor_, session_));
    summary_->setObjectName("summary");
    summary_->setProperty("dim", true);
    summary_->setContentsMargins(8, 2, 8, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(pages_, 1);
    layout->addWidget(summary_);
    layout->insertWidget(0, bar_);
    setFocusProxy(table_);
}

QAction* ClashPanel::addKey(const QString& text, Qt::Key key, const QString& tip, const std::function<void()>& effect) {
    QAction* const action = keys_[key] = bar_->addAction(text, this, effect);
    action->setToolTip(tr("%1 (%2 in the list)").arg(tip, QKeySequence(key).toString(QKeySequence::NativeText)));
    return action;
}

void ClashPanel::addHandover(const QList<QAction*>& actions) {
    auto* button = new QToolButton;
    button->setText(tr("Hand On"));
    button->setProperty("choice", true);
    button->setToolTip(tr("Write what is listed, or read the answers"));
    button->setPopupMode(QToolButton::InstantPopup);
    button->addActions(actions);
    bar_->insertWidget(picking_, button);
}

ClashStep ClashPanel::listing() const {
    ClashStep step;
    step.test = session_.chosen();
    step.statuses = statusesOfChoice(statuses_->currentIndex());
    step.grouping = static_cast<Grouping>(grouping_->currentIndex());
    if (arrangement_.picked) {
        step.ids.assign(arrangement_.picked->begin(), arrangement_.picked->end());
    }
    return step;
}

void ClashPanel::frontChanged() {
    session_.watch(inFront());
    arrange();
}

bool ClashPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
        return false;
    }
    const bool taken = takeKey(*static_cast<QKeyEvent*>(event), event->type() == QEvent::KeyPress);
    if (taken) {
        event->accept();
    }
    return taken;
}

bool ClashPanel::takeKey(const QKeyEvent& event, bool acts) {
    const auto action = keys_.find(event.key());
    const bool folds = event.key() == Qt::Key_Left || event.key() == Qt::Key_Right;
    const bool takesAll = event.matches(QKeySequence::SelectAll);
    if (!takesAll && ((event.modifiers() & ~Qt::KeypadModifier) != 0 || (!folds && action == keys_.end()))) {
        return false;
    }
    if (acts && takesAll) {
        table_->selectAll();
    } else if (acts && folds) {
        fold(event.key() == Qt::Key_Left);
    } else if (acts && action->second->isEnabled()) {
        action->second->trigger();
    }
    return true;
}

bool ClashPanel::isEngaged() const {
    return inFront() && (table_->selectionModel()->hasSelection() || arrangement_.picked || picking_->isChecked());
}

void ClashPanel::disengage() {
    table_->clearSelection();
    arrangement_.picked.reset();
    picking_->setChecked(false);
    arrange();
}

void ClashPanel::arrange() {
    const int row = table_->selectionModel()->hasSelection() ? table_->currentIndex().row() : -1;
    const QUuid key = rows_->keyOf(row);
    const int scrolled = table_->verticalScrollBar()->value();
    const ClashStep listed = listing();
    arrangement_.statuses = listed.statuses;
    arrangement_.grouping = listed.grouping;
    arrangement_.sortedBy = static_cast<ClashRows::Column>(table_->horizontalHeader()->sortIndicatorSection());
    arrangement_.order = table_->horizontalHeader()->sortIndicatorOrder();
    {
        const QScopedValueRollback keepsCamera(arranging_, true);
        rows_->arrange(inFront() ? session_.run() : std::make_shared<const ClashRun>(), arrangement_);
        if (const int now = rows_->rowOf(key); now >= 0 && !table_->selectionModel()->hasSelection()) {
            table_->doItemsLayout();
            table_->verticalScrollBar()->setValue(scrolled);
            table_->selectRow(now);
        }
    }
    const QString counts = tr("Clashes: %1.").arg(ClashCounts(*session_.run()).text());
    if (session_.review().tests.empty()) {
        summary_->setText(tr("There is no clash test yet."));
    } else if (arrangement_.picked) {
        summary_->setText(tr("%1 Listed are the %2 picked in the view; Esc lists all.")
                              .arg(counts, formatCount(arrangement_.picked->size())));
    } else {
        summary_->setText(counts);
    }
    showSelected(false);
}

void ClashPanel::fold(bool folds) {
    const QString key = rows_->groupAt(table_->currentIndex().row());
    if (key.isNull()) {
        return;
    }
    if (folds) {
        table_->selectRow(rows_->rowOf(ClashRows::keyOfGroup(key)));
        arrangement_.unfolded.remove(key);
    } else {
        arrangement_.unfolded.insert(key);
    }
    arrange();
}

std::vector<std::uint32_t> ClashPanel::selected() const {
    return rows_->clashesIn(table_->selectionModel()->selection());
}

void ClashPanel::showSelected(bool frames) {
    const std::vector<std::uint32_t> clashes = selected();
    std::ranges::for_each(onRows_, [&](QAction* action) { action->setEnabled(!clashes.empty()); });
    std::shared_ptr<std::vector<Vec3>> dots;
    if (picking_->isChecked() && inFront()) {
        dots = std::make_shared<std::vector<Vec3>>();
        for (const std::uint32_t place : rows_->candidates()) {
            dots->push_back(rows_->run().clashes[place].at);
        }
    }
    if (clashes.empty()) {
        viewing_.cancel();
        if (dots) {
            override_.show({.ghosted = editor_.scene().objects(), .dots = dots});
        } else {
            override_.hide();
        }
        return;
    }
    framesNext_ = frames || (framesNext_ && viewing_.busy());
    viewing_.start([=, this, index = editor_.index(), run = session_.run()](Progress&) -> LatestTask::Finish {
        const ClashView view = viewOfClashes(index, *run, clashes);
        Appearance look = appearanceOfClashes(view, index.scene());
        look.dots = dots;
        return [this, look, seen = view.camera] {
            override_.show(look);
            if (Camera camera = seen; std::exchange(framesNext_, false)) {
                camera.fov = editor_.viewState().camera().fov;
                editor_.viewState().setCamera(withProjection(camera, editor_.viewState().camera().orthographic()));
            }
        };
    });
}

void ClashPanel::pick(const RegionQuery& query, Combine how) {
    const Outline outline(query.region, query.view.screen());
    const std::set<QUuid> before = arrangement_.picked.value_or(std::set<QUuid>());
    std::set<QUuid> picked;
    for (const std::uint32_t place : rows_->candidates()) {
        const Clash& clash = rows_->run().clashes[place];
        const bool hit = query.view.depth(clash.at) > 0 && outline.contains(query.view.project(clash.at));
        const bool was = before.contains(clash.id);
        if (how == Combine::Add ? hit || was
                                : (how == Combine::Remove ? was && !hit : hit && (was || how == Combine::Replace))) {
            picked.insert(clash.id);
        }
    }
    arrangement_.picked = picked.empty() ? std::nullopt : std::optional(std::move(picked));
    table_->clearSelection();
    arrange();
    if (const QScopedValueRollback keepsCamera(arranging_, true); arrangement_.picked) {
        table_->selectAll();
    }
    showSelected(false);
    table_->setFocus();
}

TriageStep ClashPanel::stepForSelected() const {
    TriageStep step{session_.chosen()};
    std::ranges::transform(selected(), std::back_inserter(step.ids),
                           [&](std::uint32_t place) { return rows_->run().clashes[place].id; });
    return step;
}

void ClashPanel::approve() {
    TriageStep step = stepForSelected();
    step.approved = std::ranges::any_of(
        selected(), [&](std::uint32_t place) { return !rows_->run().clashes[place].notes().approval; });
    editor_.take(step);
    int last = 0;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
        last = std::max(last, range.bottom());
    }
    table_->selectRow(last + 1); // at once, so that the next key is for the next clash
}

void ClashPanel::assign() {
    TriageStep step = stepForSelected();
    const QString& now = rows_->run().clashes[selected().front()].notes().assignee;
    step.assignee = askForName(*this, tr("Assign"), tr("To"), now.isEmpty() ? lastAssignee_ : now, tr("nobody"));
    if (step.assignee) {
        lastAssignee_ = *step.assignee;
        editor_.take(step);
    }
}

void ClashPanel::group() {
    TriageStep step = stepForSelected();
    step.group = askForName(*this, tr("Group"), tr("Name"), rows_->run().clashes[selected().front()].notes().group,
                            tr("no group"));
    if (step.group) {
        grouping_->setCurrentIndex(static_cast<int>(Grouping::Hand));
        editor_.take(step);
    }
}

void ClashPanel::comment() {
    TriageStep step = stepForSelected();
    FormDialog dialog(*this, tr("Comment on %1").arg(formatClashes(step.ids.size())), tr("Add"));
    const std::vector<Comment> earlier = commentsOf(rows_->run(), selected());
    for (const Comment& each : std::span(earlier).last(std::min<std::size_t>(earlier.size(), 5))) {
        dialog.note(QStringLiteral("%1, %2: %3")
                        .arg(each.author.left(80), each.date.date().toString(Qt::ISODate), each.text.left(400)));
    }
    const auto any = [](const QString& text) { return !text.trimmed().isEmpty(); };
    const auto text = dialog.text(tr("Comment"), {}, any, tr("Type a comment."));
    dialog.lastField()->setMinimumWidth(360);
    const auto author = dialog.text(tr("By"), QSettings().value("clashes/author").toString(), any, {}, "Lariat");
    if (dialog.exec() == QDialog::Accepted) {
        step.comment = text().trimmed();
        QSettings().setValue("clashes/author", step.author = author().trimmed());
        editor_.take(step);
    }
}

void ClashPanel::closeUp() {
    Camera camera = editor_.viewState().camera();
    const Vec3 place = rows_->run().clashes[selected().front()].at;
    camera.eye += place - camera.target;
    camera.target = place;
    editor_.viewState().setCamera(zoomed(camera, place, 0.5));
}

void ClashPanel::selectObjects() {
    NodeSet objects;
    const std::vector<std::uint32_t> clashes = selected();
    for (const std::uint32_t place : clashes) {
        for (const std::uint32_t element : rows_->run().clashes[place].elements) {
            if (const NodeId id = objectOf(rows_->run().elements[element], editor_.scene()); id != none) {
                objects.insert(id);
            }
        }
    }
    editor_.select(objects, Combine::Replace, tr("Select the objects of %1").arg(formatClashes(clashes.size())));
}

} // namespace lariat
