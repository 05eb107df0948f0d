#include "app/viewport/canvas.h"

#include "app/viewport/guides.h"
#include "core/base/error.h"

#include <QGuiApplication>
#include <QOpenGLContext>

namespace lariat {
namespace {

constexpr int restMilliseconds = 90;

QSurfaceFormat coreFormat() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

} // namespace

bool Canvas::available() {
    QOpenGLContext probe;
    probe.setFormat(coreFormat());
    return QGuiApplication::platformName() != "offscreen" && probe.create() && !probe.isOpenGLES() &&
           probe.format().version() >= qMakePair(3, 3);
}

Canvas::Canvas(Editor& editor, QWidget* parent) : QOpenGLWidget(parent), editor_(editor) {
    setFormat(coreFormat());
    setUpdateBehavior(PartialUpdate); // every pixel is drawn, so clearing first would be waste
    setAttribute(Qt::WA_TransparentForMouseEvents);
    idle_.setSingleShot(true);
    connect(&idle_, &QTimer::timeout, this, &Canvas::workWhileIdle);

    const Stage* stage = &editor.stage();
    connect(&editor.document(), &Document::changed, this, [this](const Changes& changes) {
        if (changes.picture) {
            tell(&Renderer::sceneChanged);
            editor_.stage().setSeen({});
        }
        tell([&](Renderer& renderer) { renderer.setSelection(editor_.selection()); });
        const Settings& settings = editor_.settings();
        guidesStale_ |= changes.everything || settings.boxes || settings.spheres || settings.anchors;
    });
    connect(&editor, &Editor::settingsChanged, this, [this] {
        if (std::exchange(shading_, editor_.settings().shading) != editor_.settings().shading) {
            lookChanged();
        }
        guidesChanged();
    });
    connect(stage, &Stage::viewChanged, this, &Canvas::lookChanged);
    connect(stage, &Stage::lastMarqueeChanged, this, &Canvas::guidesChanged);
    connect(stage, &Stage::previewChanged, this,
            [=, this] { tell([=](Renderer& renderer) { renderer.setPreview(stage->preview()); }); });
    connect(stage, &Stage::hoveredChanged, this,
            [=, this] { tell([=](Renderer& renderer) { renderer.setHovered(stage->hovered()); }); });
    connect(stage, &Stage::tintedChanged, this,
            [=, this] { tell([=](Renderer& renderer) { renderer.setTinted(stage->tinted()); }); });
    connect(stage, &Stage::motionChanged, this,
            [=, this] { tell([=](Renderer& renderer) { renderer.setMotion(stage->motion()); }); });
}

Canvas::~Canvas() {
    if (context() != nullptr) {
        context()->disconnect(this);
    }
    release();
}

void Canvas::release() {
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void Canvas::tell(const std::function<void(Renderer&)>& change) {
    if (renderer_) {
        change(*renderer_);
    }
    settled_ = false;
    idle_.stop();
    update();
}

void Canvas::lookChanged() {
    moving_ = true;
    editor_.stage().setSeen({});
    guidesChanged();
}

void Canvas::guidesChanged() {
    tell([this](Renderer&) { guidesStale_ = true; });
}

void Canvas::setDragging(bool dragging) {
    tell([](Renderer&) {});
    dragging_ = dragging;
}

void Canvas::capture(std::function<void(const QImage&)> take) {
    if (!renderer_) {
        Q_EMIT editor_.message({Message::Failure, tr("There is no 3D view to take a picture of.")});
        return;
    }
    captures_.push_back(std::move(take));
    tell([](Renderer&) {});
}

void Canvas::syncLook() {
    renderer_->setLook(
        {editor_.stage().view(), devicePixelRatioF(), editor_.settings().shading, editor_.stage().section()});
}

NodeSet Canvas::objectsIn(const Outline& outline) {
    NodeSet objects;
    makeCurrent();
    guarded([&] {
        syncLook();
        objects = renderer_->ids().objectsIn(outline);
    });
    return objects;
}

void Canvas::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::release);
    try {
        renderer_ = std::make_unique<Renderer>(editor_.index());
        renderer_->setSelection(editor_.selection());
        guidesStale_ = true;
    } catch (const Error& failure) {
        Q_EMIT failed(messageOf(failure));
    }
}

void Canvas::paintGL() {
    guarded([this] {
        syncLook();
        if (std::exchange(guidesStale_, false)) {
            renderer_->setGuides(guidesFor(editor_));
        }
        renderer_->paint(defaultFramebufferObject(), dragging_ || moving_);
        idle_.start(dragging_ || moving_ ? restMilliseconds : 0);
    });
}

void Canvas::workWhileIdle() {
    makeCurrent();
    guarded([this] {
        if (!renderer_->finished()) {
            const Renderer::Refinement outcome = renderer_->refine();
            if (outcome == Renderer::Refinement::ReadyToPaint) {
                moving_ = false;
                update();
            } else {
                idle_.start(outcome == Renderer::Refinement::Waiting ? 15 : 0);
            }
        } else if (std::exchange(moving_, false)) {
            update();
        } else if (!dragging_) {
            if (!editor_.stage().seen() && !editor_.selection().empty()) {
                editor_.stage().setSeen(renderer_->ids().objectsSeen());
            }
            settled_ = true;
        }
    });
    if (settled_) {
        for (const auto& take : std::exchange(captures_, {})) {
            take(grabFramebuffer());
        }
    }
}

void Canvas::guarded(const std::function<void()>& drawing) {
    try {
        if (renderer_) {
            drawing();
        }
    } catch (const std::exception& failure) { // the document is still whole, and can be saved
        renderer_.reset();
        Q_EMIT failed(messageOf(failure));
    }
}

} // namespace lariat
