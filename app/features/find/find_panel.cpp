#include "app/features/find/find_panel.h"

#include "app/features/workspace.h"
#include "app/ui/key_map.h"
#include "core/operations/materials.h"
#include "core/operations/selection.h"
#include "core/operations/words.h"

#include <QKeyEvent>

namespace lariat {
namespace {

QWidget* pageOf(QWidget* control, const QString& explanation) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    QLabel* label = plainLabel(explanation);
    label->setProperty("dim", true);
    layout->setContentsMargins({});
    layout->addWidget(control);
    layout->addWidget(label);
    layout->addStretch();
    page->setFocusProxy(control);
    return page;
}

QWidget* withNote(QueryField& field) {
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->addWidget(&field);
    layout->addWidget(field.makeNote());
    both->setFocusProxy(&field);
    field.offerBelow(*both);
    return both;
}

Scores scoresOf(const Scene& scene, const QString& measure) {
    Progress unwatched;
    const KeyValues values(scene, QueryKey(measure), scene.objects(), unwatched);
    Scores scores(scene.idLimit());
    for (const NodeId id : scene.objects()) {
        const KeyValue value = values.of(id);
        scores[id] = std::holds_alternative<double>(value) ? std::get<double>(value) : 0;
    }
    return scores;
}

/// `text` as the first part of a query that goes on with `and`. Text that is no query stands for the selection.
QString beforeAnd(const QString& text) {
    try {
        return Query::parse(text).root().kind == QueryTerm::Or ? '(' + text + ')' : text;
    } catch (const QueryError&) {
        return "selected";
    }
}

} // namespace

FindPanel::FindPanel(Editor& editor)
    : Panel(editor, {"find", tr("Find"), Right, "Alt+3"}), criteria_(new QComboBox), pages_(new QStackedWidget),
      name_(new QueryField(editor)), materials_(new QComboBox),
      size_(new Threshold(tr("Smaller than"), tr("Larger than"), "m")),
      triangles_(new Threshold(tr("Fewer than"), tr("More than"), {})),
      exposure_(new Threshold(tr("Seen less than"), tr("Seen more than"), "%")), tolerance_(new QLineEdit),
      combine_(new QComboBox), select_(new QPushButton), keep_(new QPushButton(tr("Keep as a Set…"))) {
    criteria_->addItems({tr("Name or query"), tr("Material"), tr("Size"), tr("Triangle count"),
                         tr("Exposure (buried parts)"), tr("Shape of the selection")});
    criteria_->setToolTip(tr("What to find objects by"));
    name_->setToolTip(tr("What to look for. The down arrow lists the words that fit, and Enter selects."));
    name_->setPlaceholderText(tr("bolt, or size < 50mm"));
    materials_->setToolTip(tr("The material to look for"));
    materials_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    tolerance_->setPlaceholderText(tr("Tolerance: automatic"));
    tolerance_->setToolTip(tr("How far a vertex of a copy may be off, such as 0.1 mm"));
    pages_->addWidget(pageOf(withNote(*name_), tr("Text, a pattern with * and ?, or a query:\n"
                                                  "class = IfcDoor or name = Gate*\n"
                                                  "size < 50mm and not material = Steel\n"
                                                  "within 2m of selected")));
    pages_->addWidget(pageOf(materials_, tr("Objects that have this material on any part.")));
    pages_->addWidget(pageOf(size_, tr("The longest side of each object's own box.")));
    pages_->addWidget(pageOf(triangles_, tr("The triangles in each object.")));
    pages_->addWidget(
        pageOf(exposure_, tr("Each object's share of what is seen from all around. Glass hides nothing.")));
    pages_->addWidget(
        pageOf(tolerance_,
               tr("All copies of the selected objects, however they are turned, even if each has a mesh of its own.")));
    pages_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    combine_->addItems({tr("Replaces the selection"), tr("Adds to it"), tr("Is removed from it"), tr("Narrows it")});
    combine_->setToolTip(tr("How the result combines with the selection"));
    select_->setToolTip(tr("Take what is lit up (Enter)"));
    select_->setProperty("primary", true);
    keep_->setToolTip(tr("Keep the query under a name. The set stays true as the scene changes."));
    keep_->hide();

    QFormLayout* form = makeForm(this);
    form->addRow(tr("Find by"), criteria_);
    form->addRow(pages_);
    form->addRow(tr("Result"), combine_);
    form->addRow(select_);
    form->addRow(keep_);

    connect(criteria_, &QComboBox::currentIndexChanged, pages_, &QStackedWidget::setCurrentIndex);
    for (const QComboBox* box : {criteria_, materials_, combine_}) {
        connect(box, &QComboBox::activated, this, &FindPanel::prepare);
    }
    for (const Threshold* threshold : {size_, triangles_, exposure_}) {
        connect(threshold, &Threshold::changed, this, &FindPanel::prepare);
    }
    connect(name_, &QLineEdit::textChanged, this, &FindPanel::prepare);
    connect(tolerance_, &QLineEdit::textChanged, this, &FindPanel::updateButton);
    connect(select_, &QPushButton::clicked, this, &FindPanel::select);
    connect(keep_, &QPushButton::clicked, this, [this] { Q_EMIT keepAsked(name_->text().trimmed()); });
    connect(&search_, &LiveSearch::changed, this, &FindPanel::showSearch);
    updateButton();
}

void FindPanel::follow(const Changes& changes) {
    preview_.hide();
    search_.ask({});
    if (changes.renumbering) {
        prepared_ = {};
        renumberItems(*materials_, [&](MaterialId id) { return changes.renumbering->material(id); });
    }
    if (changes.everything) {
        criteria_->setCurrentIndex(Name);
    }
    updateButton();
}

void FindPanel::start(Criterion criterion) {
    present();
    criteria_->setCurrentIndex(criterion);
    pages_->currentWidget()->setFocus();
    prepare();
}

void FindPanel::selectWithTerm(const QString& term, Combine how) {
    const QString present = name_->text().trimmed();
    const QString first = beforeAnd(present);
    const QString query = how == Combine::Replace ? term
                          : how == Combine::Add   ? (first == "selected" ? first : present) + " or " + term
                                                  : first + (how == Combine::Remove ? " and not " : " and ") + term;
    criteria_->setCurrentIndex(Name);
    isQuery_ = true;
    name_->setText(query);
    editor_.perform(op::Select{query});
    editor_.inTurn([this, query] {
        if (const std::size_t count = editor_.selection().size(); count > 0) {
            Q_EMIT editor_.message({Message::Note, tr("%1 for the query in the Find panel: %2")
                                                       .arg(formatObjects(count), displayName(query.toStdString()))});
        }
    });
}

void FindPanel::focusInEvent(QFocusEvent* /*event*/) {
    pages_->currentWidget()->setFocus();
}

void FindPanel::keyPressEvent(QKeyEvent* event) {
    if (isEnter(event->key())) {
        select_->click();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void FindPanel::frontChanged() {
    if (!inFront()) {
        preview_.hide();
        search_.ask({});
    }
}

FindPanel::Criterion FindPanel::criterion() const {
    return static_cast<Criterion>(criteria_->currentIndex());
}

Combine FindPanel::how() const {
    return std::array{Combine::Replace, Combine::Add, Combine::Remove, Combine::Intersect}.at(combine_->currentIndex());
}

void FindPanel::prepare() {
    const Scene& scene = editor_.scene();
    search_.ask(criterion() == Name && inFront() ? name_->text() : QString());
    if (prepared_.at(criterion()) != editor_.document().revision()) {
        if (criterion() == Exposure) {
            measureExposure();
            return;
        }
        prepared_.at(criterion()) = editor_.document().revision();
        if (criterion() == Size) {
            size_->setScores(scoresOf(scene, "size"));
        } else if (criterion() == Triangles) {
            triangles_->setScores(scoresOf(scene, "triangles"));
        } else if (criterion() == ByMaterial) {
            const QVariant before = materials_->currentData();
            materials_->clear();
            for (MaterialId id = 0; id < scene.data().materials.size(); ++id) {
                if (!scene.material(id).removed) {
                    materials_->addItem(swatchOf(scene.material(id)), displayName(scene.material(id).name), id);
                }
            }
            materials_->setCurrentIndex(std::max(0, materials_->findData(before)));
        }
    }
    preview();
}

void FindPanel::measureExposure() {
    preview_.hide();
    updateButton();
    if (editor_.jobs().busy()) { // most likely with this very job, while the slider is dragged
        return;
    }
    editor_.jobs().run(tr("Measuring exposure"), [this]() -> Jobs::Work {
        return [this, index = editor_.index()](Progress& progress) -> Jobs::Finish {
            return [this, scores = exposure(index, slightExposure, progress)] {
                exposure_->setScores(scores, slightExposure);
                prepared_[Exposure] = editor_.document().revision();
                preview();
            };
        };
    });
}

NodeSet FindPanel::found() const {
    const Scene& scene = editor_.scene();
    switch (criterion()) {
    case Name:
        return search_.objects();
    case ByMaterial:
        return usersOf(scene, scene.selectable(), {materials_->currentData().toUInt()});
    case Size:
        return size_->objects(scene);
    case Triangles:
        return triangles_->objects(scene);
    case Exposure:
        return exposure_->objects(scene);
    case Shape:
        break;
    }
    return {};
}

std::optional<Step> FindPanel::step() const {
    if (criterion() == Size) {
        return SelectStep::where((size_->takesBelow() ? "size < " : "size > ") + writeLength(size_->limit()), how());
    }
    if (criterion() == Triangles) {
        return SelectStep::where(
            (triangles_->takesBelow() ? "triangles < " : "triangles > ") + writeNumber(triangles_->limit()), how());
    }
    if (criterion() == ByMaterial && materials_->currentIndex() >= 0) {
        const std::string& name = editor_.scene().material(materials_->currentData().toUInt()).name;
        if (std::ranges::count(editor_.scene().data().materials, name, &Material::name) == 1) {
            return SelectStep::where(queryForValue(QueryKey("material"), name), how());
        }
    }
    return {};
}

void FindPanel::showSearch() {
    name_->showOutcome(search_);
    isQuery_ = search_.text().isEmpty() ? isQuery_ : search_.result().query.has_value();
    if (criterion() != Name) {
        return;
    }
    if (!search_.text().isEmpty() && !search_.pending() && !search_.result().mistake && search_.misses().isEmpty()) {
        name_->showRemark(tr("It finds %1.").arg(formatObjects(search_.objects().size())), false);
    }
    preview();
}

void FindPanel::preview() {
    updateButton();
    if (criterion() == Name && search_.pending()) {
        return;
    }
    if (criterion() == Shape || !inFront() ||
        (criterion() == Name && (search_.text().isEmpty() || search_.result().mistake))) {
        preview_.hide();
        return;
    }
    const NodeSet objects = found();
    preview_.show(combine(editor_.scene(), editor_.selection(), objects, how()));
    select_->setText(
        (how() == Combine::Remove ? tr("Deselect %1") : tr("Select %1")).arg(formatObjects(objects.size())));
}

void FindPanel::updateButton() {
    const bool tolerable =
        tolerance_->text().isEmpty() || parseSizeIn(editor_.viewState().unit(), tolerance_->text()).value_or(0) > 0;
    const bool unmeasured = criterion() == Exposure && prepared_[Exposure] != editor_.document().revision();
    const bool readable = !name_->text().isEmpty() && (search_.pending() || !search_.result().mistake);
    keep_->setVisible(criterion() == Name && readable && isQuery_);
    select_->setText(unmeasured ? tr("Measure") : tr("Select"));
    select_->setEnabled(criterion() == Shape ? tolerable && !editor_.selection().empty()
                                             : !editor_.scene().objects().empty() && (criterion() != Name || readable));
}

void FindPanel::select() {
    const QString label = tr("Find by %1").arg(criteria_->currentText().toLower());
    if (criterion() == Shape) {
        const std::optional<double> tolerance = parseSizeIn(editor_.viewState().unit(), tolerance_->text());
        const QString within = tolerance ? " within " + writeLength(*tolerance) : "";
        editor_.take(SelectStep::where("like selected" + within, how()), label);
        return;
    }
    if (criterion() == Name) {
        if (search_.text() != name_->text()) {
            search_.ask(name_->text());
        }
        search_.select(how(), label);
        search_.ask({});
        return;
    }
    prepare();
    if (prepared_.at(criterion()) == editor_.document().revision()) {
        preview_.hide();
        editor_.select(found(), how(), label, step());
    }
}

void Features::find(Workspace& window) {
    Editor& editor = window.editor();
    FindPanel& panel = window.add(new FindPanel(editor));
    QObject::connect(&window, &Workspace::termChosen, &panel, &FindPanel::selectWithTerm);
    QObject::connect(&panel, &FindPanel::keepAsked, &window, &Workspace::keepAsked);

    Menu& menu = window.menu("find");
    const auto findBy = [&](FindPanel::Criterion criterion, Command& command) {
        command.when(anyObjects(editor)).does([&panel, criterion] { panel.start(criterion); });
    };
    findBy(FindPanel::Name, menu.add("find-query", tr("By &Query…"), "Ctrl+Alt+F",
                                     tr("Select by name, or by a query such as class = IfcDoor")));
    findBy(FindPanel::ByMaterial, menu.add("find-material", tr("By Mat&erial…"), "Ctrl+Shift+F",
                                           tr("Select the objects that have a material")));
    findBy(FindPanel::Size, menu.add("find-size", tr("By Si&ze…"), {}, tr("Select small or large objects")));
    findBy(FindPanel::Triangles,
           menu.add("find-triangles", tr("By Trian&gle Count…"), {}, tr("Select light or heavy objects")));
    findBy(FindPanel::Exposure,
           menu.add("find-buried", tr("&Buried Parts…"), {}, tr("Select what can hardly be seen from outside")));
}

} // namespace lariat
