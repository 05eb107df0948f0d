#include "app/features/inspector/inspector.h"

#include "app/features/workspace.h"
#include "core/operations/properties.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <QScrollArea>

namespace lariat {
namespace {

bool quickToSummarize(const Scene& scene, const NodeSet& selection) {
    const NodeSet all = withDescendants(scene, selection);
    return all.size() < 5000 && countTriangles(scene, all) < 2'000'000;
}

void stack(QWidget& page, std::initializer_list<QWidget*> parts) {
    auto* layout = new QVBoxLayout(&page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : parts) {
        layout->addWidget(part);
    }
    layout->addStretch(1);
}

} // namespace

Inspector::Inspector(Editor& editor)
    : Panel(editor, {"inspector", tr("Inspector"), Right, "Alt+2"}), tabs_(new QTabBar), own_(new QWidget),
      empty_(placeholder(tr("Nothing is selected.\n\nClick an object, or drag across several."))),
      transform_(new TransformEditor(editor)), markers_(new MarkerEditor(editor)), faces_(new FacePanel),
      materials_(new MaterialEditor(editor)), facts_(new Facts), properties_(new PropertyList) {
    auto* page = new QWidget;
    stack(*own_, {empty_, transform_, markers_, faces_, facts_, materials_});
    stack(*page, {tabs_, own_, properties_});
    tabs_->setObjectName("inspectorTabs");
    tabs_->setToolTip(tr("Its place and material, or what the model says of it"));
    tabs_->addTab(tr("Place and Material"));
    tabs_->addTab(tr("Properties"));
    auto* area = new QScrollArea;
    area->setWidget(page);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    fillWith(area);
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        tabChosen_ = true;
        showPage();
    });
    connect(properties_, &PropertyList::edited, this, [this](const QString& key, const QString& value) {
        NodeSet shown;
        shown.insert(topmost(editor_.scene(), editor_.selection()));
        afterTyping(this, editor_.deferred([=, this] { editor_.perform(op::typedProperty(key, value), shown); }));
    });
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (auto* const field = qobject_cast<TextField*>(focusWidget()); field != nullptr && changes.selection) {
            field->dropTyping(); // it was meant for the last selection, which a job has replaced
        }
    });
    // An empty panel is better than one that shows another selection.
    connect(&summarizing_, &LatestTask::failed, this, [this] { display({}); });
    connect(&editor, &Editor::settingsChanged, this, [this] {
        if (std::exchange(onMap_, editor_.settings().mapCoordinates) != editor_.settings().mapCoordinates) {
            refresh();
        }
    });
    connect(&editor.viewState(), &ViewState::unitSuited, this, &Inspector::refresh);
    refresh();
}

void Inspector::follow(const Changes& changes) {
    refresh();
    if (changes.picture || changes.selection) {
        facts_->measure(editor_.scene(), editor_.selection());
    }
}

void Inspector::focusInEvent(QFocusEvent* /*event*/) {
    if (!transform_->isHidden()) {
        tabs_->setCurrentIndex(0);
        transform_->nameField().setFocus(Qt::ShortcutFocusReason);
    }
}

void Inspector::refresh() {
    summarizing_.cancel();
    if (editor_.faces().empty() && quickToSummarize(editor_.scene(), editor_.selection())) {
        display(summarize(editor_.scene(), editor_.selection(), onMap_));
        return;
    }
    summarizing_.start([this, scene = editor_.scene(), selection = editor_.selection(), faces = editor_.faces(),
                        onMap = onMap_](Progress&) {
        return [this, summary = faces.empty() ? summarize(scene, selection, onMap) : summarize(scene, faces)] {
            display(summary);
        };
    });
}

void Inspector::display(const Summary& summary) {
    empty_->setVisible(summary.nodes == 0 && summary.faceObjects == 0);
    faces_->display(summary);
    transform_->setVisible(summary.nodes > 0);
    transform_->display(summary);
    materials_->showMaterials(summary.materials);
    markers_->display(summary);
    facts_->setVisible(summary.hasObjects);
    facts_->display(summary, summary.axes == Field::Map ? units.front() : editor_.viewState().unit());
    properties_->display(summary.properties, summary.nodes);
    tabs_->setVisible(summary.nodes > 0);
    if (!tabChosen_ && summary.nodes > 0) { // of a wall, people want to know what it is, and not how it shines
        const QSignalBlocker blocker(tabs_);
        tabs_->setCurrentIndex(std::ranges::count(summary.properties, ifcClassKey, &SharedProperty::key) > 0 ? 1 : 0);
    }
    showPage();
}

void Inspector::showPage() {
    const bool properties = !tabs_->isHidden() && tabs_->currentIndex() == 1;
    own_->setVisible(!properties);
    properties_->setVisible(properties);
}

void Features::inspector(Workspace& window) {
    Inspector& panel = window.add(new Inspector(window.editor()));
    QObject::connect(&panel.properties(), &PropertyList::termChosen, &window, &Workspace::termChosen);
    QObject::connect(&window, &Workspace::commandsReady, &panel, [&] {
        const std::vector<std::pair<QString, QString>> faceButtons{{tr("Grow"), "grow-faces"},
                                                                   {tr("Shrink"), "shrink-faces"},
                                                                   {tr("To a Crease…"), "flood-to-crease"},
                                                                   {tr("Over a Plane…"), "flood-over-plane"},
                                                                   {tr("Delete"), "delete"},
                                                                   {tr("Crop"), "crop"},
                                                                   {tr("Separate"), "separate"},
                                                                   {tr("Flip"), "flip"}};
        panel.markers().addButton(window.commands()["look-through"]);
        for (const auto& [text, command] : faceButtons) {
            panel.faces().addButton(text, window.commands()[command]);
        }
    });
}

} // namespace lariat
