#include "app/inspector/inspector.h"

#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <QBoxLayout>

namespace lariat {
namespace {

bool quickToSummarize(const Scene& scene, const NodeSet& selection) {
    const NodeSet all = withDescendants(scene, selection);
    return all.size() < 5000 && countTriangles(scene, all) < 2'000'000;
}

} // namespace

Inspector::Inspector(Editor& editor, QWidget* parent)
    : QScrollArea(parent), editor_(editor),
      empty_(placeholder(tr("Nothing is selected.\n\nClick an object, or drag across several."))),
      transform_(new TransformEditor(editor)), faces_(new FacePanel), materials_(new MaterialEditor(editor)),
      facts_(new Facts), properties_(new PropertyList) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : std::initializer_list<QWidget*>{empty_, transform_, faces_, materials_, facts_, properties_}) {
        layout->addWidget(part);
    }
    layout->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    pool_.setMaxThreadCount(1);
    connect(&editor, &Editor::changed, this, &Inspector::refresh);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.picture || changes.selection) {
            facts_->measure(editor_.scene(), editor_.selection());
        }
    });
    const auto followUnit = [this] {
        if (std::exchange(unit_, editor_.stage().unit().metres) != editor_.stage().unit().metres) {
            refresh();
        }
    };
    connect(&editor, &Editor::settingsChanged, this, followUnit);
    connect(&editor.stage(), &Stage::unitSuited, this, followUnit);
    refresh();
}

Inspector::~Inspector() {
    pool_.clear();
    pool_.waitForDone();
}

void Inspector::focusInEvent(QFocusEvent* /*event*/) {
    if (transform_->isVisible()) {
        transform_->nameField().setFocus(Qt::ShortcutFocusReason);
    }
}

void Inspector::refresh() {
    ++request_;
    pool_.clear();
    if (editor_.faces().empty() && quickToSummarize(editor_.scene(), editor_.selection())) {
        display(summarize(editor_.scene(), editor_.selection()));
        return;
    }
    pool_.start(
        [this, request = request_, scene = editor_.scene(), selection = editor_.selection(), faces = editor_.faces()] {
            Summary summary;
            try {
                summary = faces.empty() ? summarize(scene, selection) : summarize(scene, faces);
            } catch (const std::bad_alloc&) { // an empty panel is better than one that shows another selection
                summary = {};
            }
            QMetaObject::invokeMethod(this, [this, request, summary] {
                if (request == request_) {
                    display(summary);
                }
            });
        });
}

void Inspector::display(const Summary& summary) {
    empty_->setVisible(summary.nodes == 0 && summary.faceObjects == 0);
    faces_->display(summary);
    transform_->setVisible(summary.nodes > 0);
    transform_->display(summary);
    materials_->showMaterials(summary.materials);
    facts_->setVisible(summary.nodes > 0);
    facts_->display(summary, editor_.stage().unit());
    properties_->display(summary.properties, summary.nodes);
}

} // namespace lariat
