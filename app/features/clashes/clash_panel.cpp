#include "app/features/clashes/clash_panel.h"

#include "app/editor/outputs.h"
#include "app/features/clashes/live_clashes.h"
#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "core/steps/runner.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyle>

namespace lariat {
namespace {

/// Unfolding more rows than this would hold up the window.
constexpr std::size_t mostPairsUnfolded = 5000;

std::optional<Query> queryIn(const QLineEdit& field) {
    return field.text().trimmed().isEmpty() ? std::nullopt : std::optional(Query::parse(field.text()));
}

} // namespace

ClashPanel::ClashPanel(Editor& editor, const Files& files)
    : Panel(editor, {"clashes", tr("Clashes"), Right}), files_(files), first_(new QLineEdit), second_(new QLineEdit),
      test_(new QComboBox), length_(new QLineEdit), find_(new QPushButton), status_(plainLabel()),
      list_(new ClashList(editor.scene(), this)), rows_(new QTreeView), closeUp_(new QPushButton(tr("Close Up"))),
      select_(new QPushButton(tr("Select"))), save_(new QPushButton(tr("CSV…"))) {
    layOut();
    poll_.setInterval(std::chrono::milliseconds(150)); // a search quicker than this is never shown
    connect(&poll_, &QTimer::timeout, this, [this] {
        say(tr("Searching… %1%").arg(static_cast<int>(search_.fraction() * 100)));
        updateButtons();
    });
    connect(find_, &QPushButton::clicked, this, [this] {
        if (searching()) {
            dropQuestion(tr("The search was stopped."));
        } else {
            ask();
        }
    });
    connect(closeUp_, &QPushButton::clicked, this,
            [this] { editor_.viewState().frameBox(boxOfPlaces(focus(), editor_.scene())); });
    connect(select_, &QPushButton::clicked, this, &ClashPanel::selectRow);
    connect(save_, &QPushButton::clicked, this, &ClashPanel::saveCsv);
    connect(rows_, &QTreeView::doubleClicked, this, &ClashPanel::selectRow);
    connect(rows_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { showRow(!listing_); });
    connect(&search_, &LatestTask::failed, this, &ClashPanel::fail);
    follow(Changes::all());
}

void ClashPanel::layOut() {
    first_->setObjectName("between");
    first_->setPlaceholderText(tr("all objects"));
    first_->setToolTip(tr("A query, such as class = IfcDuct*. Hidden objects are left out."));
    second_->setObjectName("and");
    second_->setPlaceholderText(tr("each other"));
    second_->setToolTip(tr("A second query, or nothing for the pairs within the first"));
    test_->addItems({tr("Overlap deeper than"), tr("Gap of at most")});
    test_->setToolTip(tr("List clashes, or objects that are too near each other"));
    length_->setObjectName("length");
    length_->setPlaceholderText(tr("the usual"));
    length_->setToolTip(tr("A length. The usual is 1 mm, and for an overlap of STEP or IGES parts 0.05 mm."));
    find_->setObjectName("find");
    find_->setToolTip(tr("Start or stop the search (Enter)"));
    find_->setProperty("primary", true);
    closeUp_->setObjectName("closeUp");
    closeUp_->setToolTip(tr("Go close to the ringed place"));
    select_->setToolTip(tr("Select the row's objects (Enter, or a double click)"));
    save_->setObjectName("save");
    save_->setToolTip(tr("Write all the pairs to a file for a spreadsheet"));
    rows_->setModel(list_);
    rows_->setAccessibleName(tr("Clashes"));
    rows_->setHeaderHidden(true);
    rows_->setUniformRowHeights(true);
    rows_->setExpandsOnDoubleClick(false);
    rows_->setTextElideMode(Qt::ElideMiddle);
    rows_->setIndentation(14);
    rows_->header()->setStretchLastSection(false);
    rows_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    rows_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    auto* top = new QWidget;
    auto* test = new QHBoxLayout;
    test->addWidget(test_);
    test->addWidget(length_, 1);
    QFormLayout* form = makeForm(top);
    form->addRow(tr("Between"), first_);
    form->addRow(tr("And"), second_);
    form->addRow(test);
    form->addRow(find_);
    form->addRow(status_);
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(10, 0, 10, 6);
    buttons->addWidget(closeUp_);
    buttons->addWidget(select_);
    buttons->addWidget(save_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(top);
    layout->addWidget(rows_, 1);
    layout->addLayout(buttons);
    setFocusProxy(first_);
}

void ClashPanel::frontChanged() {
    showRow(false);
    if (inFront() && outdated_ && !searching()) {
        search();
    }
}

void ClashPanel::showAll() {
    rows_->clearSelection();
}

void ClashPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (rows_->hasFocus()) {
            select_->click();
        } else {
            ask();
        }
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ClashPanel::ask() {
    const std::optional<double> length = parseSize(length_->text());
    if (!length && !length_->text().trimmed().isEmpty()) {
        dropQuestion(tr("Type a length, such as 1 mm."));
        return;
    }
    try {
        ClashTest test{queryIn(*first_), queryIn(*second_)};
        if (test.against && !test.between) {
            test.between.emplace();
        }
        if (test_->currentIndex() == 1) {
            test.gap = length.value_or(touchingGap);
        } else {
            test.depth = length;
        }
        question_ = {test, editor_.selection()};
    } catch (const QueryError& mistake) {
        dropQuestion(messageOf(mistake));
        return;
    }
    rows_->clearSelection();
    search();
}

void ClashPanel::search() {
    poll_.start();
    search_.start([this, index = editor_.index(), asked = *question_](Progress& progress) -> LatestTask::Finish {
        StepContext context{progress};
        Runner runner(Document(index, asked.selection), {}, Runner::Interactive, context);
        ClashTest::Result result;
        try {
            result = asked.test.run(runner);
        } catch (const QueryError& mistake) {
            throw Error(tr("“%1”: %2").arg(mistake.text().left(80), messageOf(mistake)));
        }
        const QString misses = context.texts(true).join(' ');
        if (result.first.empty() || result.second.empty()) {
            const Query empty = (result.first.empty() ? asked.test.between : asked.test.against).value_or(Query());
            throw Error(tr("“%1”: No object that is shown matches this.").arg(empty.text().left(80)) + ' ' + misses);
        }
        const auto found = std::make_shared<const PairGroups>(PairGroups::of(std::move(result.pairs), result.first));
        return [this, found, misses] {
            list(found);
            if (!misses.isEmpty()) {
                say(status_->text() + '\n' + misses, true);
            }
        };
    });
}

void ClashPanel::dropQuestion(const QString& why) {
    question_.reset();
    fail(why);
}

void ClashPanel::fail(const QString& why) {
    search_.cancel();
    poll_.stop();
    outdated_ = false;
    list_->clear();
    say(why, true);
    showRow(false);
}

void ClashPanel::list(const std::shared_ptr<const PairGroups>& found) {
    const QModelIndex before = rows_->selectionModel()->selectedRows().value(0);
    const ClashList::Focus shown = list_->focusOf(before);
    const NodeId other = before.parent().isValid() ? *shown.others.begin() : none;
    const QScopedValueRollback keepsCamera(listing_, true);
    poll_.stop();
    outdated_ = false;
    list_->setPairs(found, question_->test.gap.has_value());
    if (found->pairs.size() <= mostPairsUnfolded) {
        rows_->expandAll();
    }
    if (shown.object != none) {
        rows_->setCurrentIndex(list_->rowOf(shown.object, other));
    }
    const std::size_t count = found->pairs.size();
    const std::array clashes{tr("No clashes"), tr("1 clash"), tr("%1 clashes").arg(formatCount(count))};
    const std::array pairs{tr("No pairs"), tr("1 pair"), tr("%1 pairs").arg(formatCount(count))};
    say((question_->test.gap ? pairs : clashes).at(std::min<std::size_t>(count, 2)) +
        (count > 0 ? tr(". Click a row; Esc shows all again.") : QString()));
    showRow(false);
}

void ClashPanel::follow(const Changes& changes) {
    if (changes.everything) {
        dropQuestion({});
        say(tr("Objects that only rest on or fit in each other do not clash."));
    } else if (question_ && (changes.picture || changes.tree || changes.sets)) {
        if (changes.renumbering) {
            question_->selection = changes.renumbering->nodes(question_->selection);
            list_->clear();
        }
        outdated_ = true;
        search_.cancel();
        poll_.stop();
        showRow(false);
        if (inFront()) {
            search();
        }
    }
}

void ClashPanel::say(const QString& text, bool isComplaint) {
    status_->setText(text);
    status_->setObjectName(isComplaint ? "complaint" : "status");
    status_->setProperty("dim", !isComplaint);
    style()->polish(status_);
}

void ClashPanel::updateButtons() {
    find_->setText(searching() ? tr("Stop") : tr("Find Clashes"));
    closeUp_->setEnabled(focus().object != none);
    select_->setEnabled(closeUp_->isEnabled());
    save_->setEnabled(!list_->found()->pairs.empty() && !outdated_);
}

ClashList::Focus ClashPanel::focus() const {
    ClashList::Focus row = list_->focusOf(rows_->selectionModel()->selectedRows().value(0));
    row.others &= editor_.scene().objects();
    return editor_.scene().objects().contains(row.object) && !row.others.empty() ? row : ClashList::Focus();
}

void ClashPanel::showRow(bool frame) {
    updateButtons();
    const ClashList::Focus shown = focus();
    if (!inFront() || shown.object == none) {
        override_.hide();
        return;
    }
    override_.show(appearanceOf(shown, editor_.scene()));
    if (frame) {
        editor_.viewState().frameBox(boxToFrame(shown, editor_.scene()));
    }
}

void ClashPanel::selectRow() {
    const ClashList::Focus shown = focus();
    if (shown.object != none) {
        editor_.select(shown.others | NodeSet{shown.object}, Combine::Replace,
                       tr("Select a clash of %1").arg(editor_.nameOf(shown.object)));
    }
}

void ClashPanel::saveCsv() {
    const Question asked = *question_; // it may be dropped while the dialog is open
    const QString path = FileChooser(*window(), "clashes", tr("Save the Clashes"))
                             .output(tr("%1 clashes").arg(files_.title()), tr("Table"), {"csv"});
    if (path.isEmpty()) {
        return;
    }
    if (asked.test.readsSelection()) {
        editor_.select(asked.selection, Combine::Replace, tr("Select what was tested"));
    }
    takeWritingStep(editor_, files_, ClashStep{{path}, asked.test});
}

void Features::clashes(Workspace& window) {
    Editor& editor = window.editor();
    ClashPanel& panel = window.add(new ClashPanel(editor, window.files()));
    window.onEscape(Workspace::Escapable::Highlight, [&] { return panel.showsRow(); }, [&] { panel.showAll(); });
    new LiveClashes(editor, &window.viewport());

    Menu& menu = window.menu("clashes");
    menu.add("find-clashes", tr("&Clashes…"), "Shift+K", tr("List the objects that run into each other")).does([&] {
        panel.present();
    });
    menu.add("live-clashes", tr("Clashes &While Dragging"), "Shift+X",
             tr("Light up what the selection runs into as it is moved"))
        .toggles(&Settings::liveClashes);
}

} // namespace lariat
