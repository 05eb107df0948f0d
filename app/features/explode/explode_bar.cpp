#include "app/features/explode/explode_bar.h"

#include "app/features/workspace.h"
#include "core/scene/hierarchy.h"

namespace lariat {
namespace {

constexpr int stepsPerAmount = 50;

} // namespace

ExplodeBar::ExplodeBar(Editor& editor, QWidget* view)
    : ViewBar(view), editor_(editor), amount_(new QSlider(Qt::Horizontal)), levels_(new QComboBox) {
    setObjectName("explode");
    amount_->setRange(0, 3 * stepsPerAmount);
    amount_->setValue(stepsPerAmount);
    amount_->setToolTip(tr("How far apart (arrow keys)"));
    levels_->setToolTip(tr("How deep into the assembly it comes apart"));
    levels_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    button().setText(tr("Apply"));
    button().setToolTip(tr("Move the parts to where they are shown (Enter)"));
    fill({new QLabel(tr("Explode")), amount_, levels_}, tr("Put it back together (Esc)"));

    connect(amount_, &QSlider::valueChanged, this, &ExplodeBar::preview);
    connect(levels_, &QComboBox::activated, this, &ExplodeBar::preview);
    connect(&button(), &QPushButton::clicked, this, [this] {
        dismiss();
        editor_.perform(operation(), assembly_);
    });
    connect(this, &ViewBar::dismissed, this, [this] {
        exploding_.cancel();
        editor_.viewState().setStandIn({});
    });
    connect(&exploding_, &LatestTask::failed, &editor, &Editor::fail);
    connect(&editor, &Editor::changed, this, &ExplodeBar::follow);
    connect(&editor, &Editor::settingsChanged, this, [this] {
        if (editor_.settings().hasGizmo() || editor_.settings().places()) {
            dismiss(); // they place things where those really are
        }
    });
}

void ExplodeBar::open() {
    const Scene& scene = editor_.scene();
    editor_.set(&Settings::tool, ToolKind::Select);
    assembly_ = objectsIn(scene, editor_.selection()).size() > 1 ? editor_.selection() : scene.nodes();
    constexpr int mostListed = 12;
    levels_->clear();
    const int levels = levelsOfAssembly(scene, assembly_);
    for (int level = 1; level < std::min(levels, mostListed); ++level) {
        levels_->addItem(level == 1 ? tr("1 level") : tr("%1 levels").arg(level), level);
    }
    levels_->addItem(tr("All levels"), op::Explode::allLevels);
    levels_->setVisible(levels > 1);
    takeOver();
    amount_->setFocus();
    preview();
}

op::Explode ExplodeBar::operation() const {
    return {static_cast<double>(amount_->value()) / stepsPerAmount, levels_->currentData().toInt()};
}

void ExplodeBar::follow(const Changes& changes) {
    if (changes.everything) {
        dismiss();
    } else if (changes.picture || changes.measurements) {
        assembly_ = changes.renumbering ? changes.renumbering->nodes(assembly_) : assembly_;
        exploding_.cancel();
        preview();
    }
}

void ExplodeBar::preview() {
    if (isHidden()) {
        return;
    }
    const auto work = [this, index = editor_.index(), nodes = assembly_,
                       explode = Operation(operation())](Progress& progress) {
        Edit edit = explode.run({index, nodes, progress});
        const auto apart = std::make_shared<SceneIndex>(index);
        apart->swap(edit.patch);
        return [this, apart] { editor_.viewState().setStandIn(apart); };
    };
    exploding_.follow(work);
}

void Features::explode(Workspace& window) {
    Editor& editor = window.editor();
    auto* bar = new ExplodeBar(editor, &window.viewport());
    window.addBar(bar);
    window.menu("explore")
        .add("explode", tr("&Explode…"), "Ctrl+Shift+E",
             tr("Look at the selected assembly, or the whole scene, taken apart"))
        .when(anyObjects(editor))
        .does([bar] { bar->open(); });
}

} // namespace lariat
