#include "app/panels/find_panel.h"

#include "app/widgets/swatch.h"
#include "core/base/units.h"
#include "core/select/exposure.h"

#include <QComboBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QStackedWidget>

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

} // namespace

FindPanel::FindPanel(Editor& editor, QWidget* parent)
    : QWidget(parent), editor_(editor), criteria_(new QComboBox), pages_(new QStackedWidget), name_(new QLineEdit),
      materials_(new QComboBox), size_(new Threshold(tr("Smaller than"), tr("Larger than"), "m")),
      triangles_(new Threshold(tr("Fewer than"), tr("More than"), {})),
      exposure_(new Threshold(tr("Seen less than"), tr("Seen more than"), "%")), tolerance_(new QLineEdit),
      combine_(new QComboBox), select_(new QPushButton) {
    criteria_->addItems({tr("Name or property"), tr("Material"), tr("Size"), tr("Triangle count"),
                         tr("Exposure (buried parts)"), tr("Shape of the selection")});
    criteria_->setToolTip(tr("What to find objects by"));
    name_->setToolTip(tr("What to look for. Enter selects."));
    name_->setPlaceholderText(tr("bolt, or *floor*"));
    materials_->setToolTip(tr("The material to look for"));
    materials_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    tolerance_->setPlaceholderText(tr("Tolerance: automatic"));
    tolerance_->setToolTip(tr("How far a vertex of a copy may be off, such as 0.1 mm"));
    pages_->addWidget(
        pageOf(name_, tr("Text, a pattern with * and ?, or key=value. A matching group gives all that is in it.")));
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

    QFormLayout* form = makeForm(this);
    form->addRow(tr("Find by"), criteria_);
    form->addRow(pages_);
    form->addRow(tr("Result"), combine_);
    form->addRow(select_);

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
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        preview_.hide();
        if (changes.renumbering) {
            prepared_ = {};
            renumberItems(*materials_, [&](MaterialId id) { return changes.renumbering->material(id); });
        }
        if (changes.everything) {
            criteria_->setCurrentIndex(Name);
        }
        updateButton();
    });
    updateButton();
}

void FindPanel::start(Criterion criterion) {
    setInFront(true);
    criteria_->setCurrentIndex(criterion);
    pages_->currentWidget()->setFocus();
    prepare();
}

void FindPanel::focusInEvent(QFocusEvent* /*event*/) {
    pages_->currentWidget()->setFocus();
}

void FindPanel::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? select_->click() : QWidget::keyPressEvent(event);
}

void FindPanel::setInFront(bool inFront) {
    if (std::exchange(inFront_, inFront) && !inFront) {
        preview_.hide();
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
    if (prepared_.at(criterion()) != editor_.document().revision()) {
        if (criterion() == Exposure) {
            measureExposure();
            return;
        }
        prepared_.at(criterion()) = editor_.document().revision();
        if (criterion() == Size) {
            size_->setScores(sizes(scene));
        } else if (criterion() == Triangles) {
            triangles_->setScores(triangleCounts(scene));
        } else if (criterion() == ByMaterial) {
            const QVariant before = materials_->currentData();
            materials_->clear();
            for (const MaterialId id : materialsNamed(scene, {})) {
                materials_->addItem(swatchOf(scene.material(id)), displayName(scene.material(id).name), id);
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
            return [this, scores = exposure(index, progress)] {
                exposure_->setScores(scores, buriedBelow(editor_.scene()));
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
        return name_->text().isEmpty() ? NodeSet() : selectByName(scene, name_->text());
    case ByMaterial:
        return selectByMaterial(scene, {materials_->currentData().toUInt()});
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

void FindPanel::preview() {
    updateButton();
    if (criterion() == Shape || !inFront_ || (criterion() == Name && name_->text().isEmpty())) {
        preview_.hide();
        return;
    }
    const NodeSet objects = found();
    preview_.show(combine(editor_.scene(), editor_.selection(), objects, how()));
    select_->setText(
        (how() == Combine::Remove ? tr("Deselect %1") : tr("Select %1")).arg(formatObjects(objects.size())));
}

void FindPanel::updateButton() {
    const bool tolerable = tolerance_->text().isEmpty() || parseLength(tolerance_->text()).value_or(0) > 0;
    const bool unmeasured = criterion() == Exposure && prepared_[Exposure] != editor_.document().revision();
    select_->setText(unmeasured ? tr("Measure") : tr("Select"));
    select_->setEnabled(criterion() == Shape
                            ? tolerable && !editor_.selection().empty()
                            : !editor_.scene().objects().empty() && (criterion() != Name || !name_->text().isEmpty()));
}

void FindPanel::select() {
    const QString label = tr("Find by %1").arg(criteria_->currentText().toLower());
    if (criterion() == Shape) {
        editor_.selectLong(label, how(),
                           [tolerance = parseLength(tolerance_->text())](const SceneIndex& index,
                                                                         const NodeSet& examples, Progress& progress) {
                               return selectAlike(index.scene(), examples, tolerance, progress);
                           });
        return;
    }
    prepare();
    if (prepared_.at(criterion()) == editor_.document().revision()) {
        preview_.hide();
        editor_.select(found(), how(), label);
    }
}

} // namespace lariat
