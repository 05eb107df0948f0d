#include "app/features/clashes/tests_panel.h"

#include "app/ui/fields.h"
#include "app/ui/key_map.h"
#include "app/ui/theme.h"
#include "core/operations/sets_and_views.h"
#include "core/query/evaluate.h"
#include "core/query/scene_keys.h"
#include "core/review/clash_tests.h"
#include "core/scene/models.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>

namespace lariat {
namespace {

constexpr std::size_t mostInMenu = 200;

void addTerm(QLineEdit& field, const QString& term) {
    field.setText(field.text().trimmed().isEmpty() ? term : field.text().trimmed() + " or " + term);
}

void addChoice(QMenu& menu, std::string_view name, QLineEdit* field, const QString& term) {
    menu.addAction(displayName(name).replace('&', "&&"), field, [=] { addTerm(*field, term); });
}

} // namespace

ClashTestsPanel::ClashTestsPanel(Editor& editor, ReviewSession& session)
    : Panel(editor, {"clashes", tr("Clash Tests"), Right}), session_(session), name_(new QLineEdit),
      first_(new QueryField(editor)), second_(new QueryField(editor)), kind_(new QComboBox), length_(new QLineEdit),
      assembly_(new QCheckBox(tr("Pairs within an assembly"))), system_(new QCheckBox(tr("Pairs within a system"))),
      ignored_(new QueryField(editor)), complaint_(plainLabel()), tests_(new QTreeWidget),
      runAll_(new QPushButton(tr("Run All"))), remove_(new QPushButton(tr("Remove"))) {
    layOut();
    connect(&session, &ReviewSession::changed, this, &ClashTestsPanel::showTests);
    connect(tests_, &QTreeWidget::currentItemChanged, this,
            [this](const QTreeWidgetItem* item) { session_.choose(item->data(0, Qt::UserRole).toString()); });
    connect(tests_, &QTreeWidget::itemClicked, this, [this] { Q_EMIT session_.listWanted(false); });
    connect(runAll_, &QPushButton::clicked, this, [this] { session_.take({ReviewStep::Run}, session_.chosen()); });
    connect(remove_, &QPushButton::clicked, this,
            [this] { editor_.take(ReviewStep{ReviewStep::Remove, session_.chosen()}); });
    showTests();
}

void ClashTestsPanel::layOut() {
    const auto describe = [](QLineEdit* field, const char* name, const QString& whenEmpty, const QString& tip) {
        field->setObjectName(name);
        field->setPlaceholderText(whenEmpty);
        field->setToolTip(tip);
    };
    describe(name_, "testName", tr("a new test"), tr("The test is saved with the document under this name"));
    describe(first_, "between", tr("all objects"),
             tr("A query, such as class = IfcDuct*. Hidden objects are left out."));
    describe(second_, "and", tr("each other"), tr("A second query, or nothing for the pairs within the first"));
    describe(length_, "length", tr("the usual"),
             tr("A length. The usual is 1 mm, and for an overlap of STEP or IGES parts 0.05 mm."));
    describe(ignored_, "ignore", tr("no objects"), tr("A query for the objects whose clashes do not matter"));
    kind_->addItems({tr("Overlap deeper than"), tr("Gap of at most")});
    kind_->setToolTip(tr("List clashes, or objects that are too near each other"));
    assembly_->setToolTip(tr("Such as two parts of one stair, truss or pump"));
    system_->setToolTip(tr("Such as a duct and its fitting, if the model names its systems"));
    complaint_->setObjectName("complaint");
    complaint_->hide();
    auto* find = new QPushButton(tr("Find Clashes"));
    find->setObjectName("find");
    find->setToolTip(tr("Keep this test, and run it (Enter)"));
    find->setProperty("primary", true);
    auto* byModel = new QPushButton(tr("Each Pair of Models"));
    byModel->setObjectName("byModel");
    byModel->setToolTip(tr("Make a test for each pair of models, with this depth and what is to be left out"));
    auto* another = new QPushButton(tr("New"));
    another->setToolTip(tr("Empty the fields for another test"));
    runAll_->setObjectName("runAll");
    runAll_->setToolTip(tr("Find what is new and what is resolved since the last run. A reload does that by itself."));
    remove_->setToolTip(tr("Remove the chosen test, with all that is noted on its clashes"));
    tests_->setObjectName("tests");
    tests_->setAccessibleName(tr("Clash tests"));
    tests_->setHeaderLabels({tr("Test"), tr("New"), tr("Open")});
    tests_->setRootIsDecorated(false);
    tests_->setUniformRowHeights(true);
    tests_->setTextElideMode(Qt::ElideMiddle);
    tests_->header()->setStretchLastSection(false);
    tests_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tests_->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    const auto row = [](std::initializer_list<QWidget*> widgets) {
        auto* layout = new QHBoxLayout;
        std::ranges::for_each(widgets, [&](QWidget* widget) { layout->addWidget(widget); });
        return layout;
    };
    auto* top = new QWidget;
    QFormLayout* form = makeForm(top);
    form->addRow(tr("Name"), name_);
    form->addRow(tr("Between"), withMenu(first_));
    form->addRow(tr("And"), withMenu(second_));
    form->addRow(row({kind_, length_}));
    form->addRow(tr("Leave out"), withMenu(ignored_));
    form->addRow(QString(), assembly_);
    form->addRow(QString(), system_);
    form->addRow(row({find, byModel}));
    form->addRow(complaint_);
    QHBoxLayout* buttons = row({another, runAll_, remove_});
    buttons->setContentsMargins(10, 0, 10, 6);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(top);
    layout->addWidget(tests_, 1);
    layout->addLayout(buttons);
    setFocusProxy(name_);

    connect(find, &QPushButton::clicked, this, &ClashTestsPanel::find);
    connect(byModel, &QPushButton::clicked, this, &ClashTestsPanel::findByModel);
    connect(another, &QPushButton::clicked, this, [this] {
        session_.choose("*");
        showRules();
        name_->setFocus();
    });
}

QLayout* ClashTestsPanel::withMenu(QueryField* field) {
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    button->setObjectName(field->objectName() + "Menu");
    button->setProperty("choice", true);
    button->setToolTip(tr("Add a model, a set, a class or the selection"));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [=, this] { fillMenu(*menu, field); });
    auto* layout = new QHBoxLayout;
    layout->setSpacing(2);
    layout->addWidget(field, 1);
    layout->addWidget(button);
    return layout;
}

void ClashTestsPanel::fillMenu(QMenu& menu, QueryField* field) {
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>());
    menu.addAction(tr("The Selection, as a New Set"), field,
                   [this, field] {
                       const QString name = QString::fromStdString(
                           TakenNames(editor_.scene().data().sets).claim(tr("Clash set").toStdString()));
                       editor_.performOnShown(op::KeepSet{name});
                       addTerm(*field, queryForSet(name.toStdString()));
                   })
        ->setEnabled(!editor_.selection().empty());
    const std::array<QPointer<QMenu>, 2> lists{menu.addMenu(tr("Model")), menu.addMenu(tr("Class"))};
    QMenu* const sets = menu.addMenu(tr("Set"));
    for (const SelectionSet& set : editor_.scene().data().sets) {
        addChoice(*sets, set.name, field, queryForSet(set.name));
    }
    sets->setEnabled(!sets->isEmpty());
    listing_.ask([=, scene = editor_.scene()](Progress& progress) -> LatestTask::Finish {
        const std::array keys{QueryKey("model"), QueryKey("class")};
        const auto textsOf = [&](const QueryKey& key) {
            return textsOfKey(key, TextPattern("*"), mostInMenu, scene, progress);
        };
        return [=, owner = scene, texts = std::array{textsOf(keys[0]), textsOf(keys[1])}] {
            for (std::size_t i = 0; i < lists.size() && lists.at(i); ++i) {
                for (const std::string_view text : texts.at(i)) {
                    addChoice(*lists.at(i), text, field, queryForValue(keys.at(i), text));
                }
                lists.at(i)->setEnabled(!lists.at(i)->isEmpty());
            }
        };
    });
}

void ClashTestsPanel::follow(const Changes& changes) {
    if (changes.everything) {
        showRules();
    }
}

void ClashTestsPanel::showTests() {
    const QSignalBlocker quiet(tests_);
    const Review& review = session_.review();
    const int rows = review.tests.empty() ? 0 : static_cast<int>(review.tests.size()) + 1;
    while (tests_->topLevelItemCount() > rows) {
        delete tests_->topLevelItem(rows);
    }
    for (int row = 0; row < rows; ++row) {
        QTreeWidgetItem* const item =
            row < tests_->topLevelItemCount() ? tests_->topLevelItem(row) : new QTreeWidgetItem(tests_);
        const ClashTest* const test = row == 0 ? nullptr : &review.tests[row - 1];
        item->setData(0, Qt::UserRole, test == nullptr ? "*" : QString::fromStdString(test->name));
        item->setText(0, test == nullptr ? tr("All tests") : displayName(test->name));
        if (test != nullptr) {
            const ClashCounts counts(*test->run);
            item->setToolTip(0, item->text(0) + ": " + counts.text());
            for (const auto& [column, count] : {std::pair(1, counts[ClashStatus::New]), {2, counts.open()}}) {
                item->setText(column, count > 0 ? formatCount(count) : QString());
                item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            }
            item->setForeground(1, theme::leaving);
        }
        if (test == session_.chosenTest()) {
            tests_->setCurrentItem(item);
        }
    }
    const ClashTest* const chosen = session_.chosenTest();
    runAll_->setEnabled(rows > 0);
    remove_->setEnabled(chosen != nullptr);
    if (shown_ != (chosen != nullptr ? std::optional(std::pair(chosen->name, chosen->rules)) : std::nullopt)) {
        showRules();
    }
}

void ClashTestsPanel::showRules() {
    const ClashTest* const chosen = session_.chosenTest();
    shown_ = chosen != nullptr ? std::optional(std::pair(chosen->name, chosen->rules)) : std::nullopt;
    const auto [name, rules] = shown_.value_or(std::pair<std::string, ClashRules>());
    const std::optional<double> length = rules.limit.gap ? rules.limit.gap : rules.limit.depth;
    name_->setText(QString::fromStdString(name));
    first_->setText(rules.between);
    second_->setText(rules.against);
    kind_->setCurrentIndex(rules.limit.gap ? 1 : 0);
    length_->setText(length ? QString::number(*length * 1000, 'g', 12) + " mm" : QString());
    assembly_->setChecked(rules.ignoresAssembly);
    system_->setChecked(rules.ignoresSystem);
    ignored_->setText(rules.ignored);
    complain({});
}

std::optional<ClashRules> ClashTestsPanel::typedRules() {
    const std::optional<double> length = parseSizeIn(editor_.viewState().unit(), length_->text());
    if (!length && !length_->text().trimmed().isEmpty()) {
        complain(tr("Type a length, such as 1 mm."));
        return std::nullopt;
    }
    ClashRules rules{first_->text().trimmed(),
                     second_->text().trimmed(),
                     kind_->currentIndex() == 1 ? ClashLimit{.gap = length.value_or(touchingGap)} : ClashLimit{length},
                     assembly_->isChecked(),
                     system_->isChecked(),
                     ignored_->text().trimmed()};
    if (rules.between.isEmpty() && !rules.against.isEmpty()) {
        rules.between = Query().text();
    }
    for (const QString& text : {rules.between, rules.against, rules.ignored}) {
        if (const std::optional<QueryError> mistake = text.isEmpty() ? std::nullopt : mistakeIn(text)) {
            complain(tr("“%1”: %2").arg(text.left(80), messageOf(*mistake)));
            return std::nullopt;
        }
    }
    complain({});
    return rules;
}

void ClashTestsPanel::find() {
    const std::optional<ClashRules> rules = typedRules();
    if (!rules) {
        return;
    }
    const QString typed = name_->text().trimmed();
    if (session_.chosenTest() == nullptr) {
        const QString wanted = typed.isEmpty() || typed == "*" ? tr("Test") : typed;
        const QString name = QString::fromStdString(TakenNames(session_.review().tests).claim(wanted.toStdString()));
        session_.take({ReviewStep::Define, name, *rules}, name);
    } else if (const QString name = session_.chosen(); typed.isEmpty() || typed == name) {
        session_.take({ReviewStep::Define, name, *rules}, name);
    } else {
        const bool isCleared =
            *rules == ClashRules() && *rules != session_.chosenTest()->rules; // blank ones would keep it
        session_.take({ReviewStep::Define, name, isCleared ? ClashRules{Query().text()} : *rules, typed}, typed);
    }
}

void ClashTestsPanel::findByModel() {
    if (std::optional<ClashRules> rules = typedRules()) {
        rules->between = rules->against = {};
        session_.take({ReviewStep::ByModel, {}, *rules}, "*");
    }
}

void ClashTestsPanel::complain(const QString& text) {
    complaint_->setText(text);
    complaint_->setVisible(!text.isEmpty());
}

void ClashTestsPanel::keyPressEvent(QKeyEvent* event) {
    if (!isEnter(event->key())) {
        QWidget::keyPressEvent(event);
    } else if (tests_->hasFocus()) {
        Q_EMIT session_.listWanted(false);
    } else {
        find();
    }
}

} // namespace lariat
