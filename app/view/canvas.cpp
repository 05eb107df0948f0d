#include "app/view/canvas.h"

#include "app/editor/looks.h"
#include "app/view/guides.h"

#include <QGuiApplication>
#include <QOpenGLContext>
#include <QScreen>
#include <QSettings>
#include <QUrl>

namespace lariat {
namespace {

constexpr int restMilliseconds = 90;
constexpr int pollMilliseconds = 5;
/// A context that is lost again sooner was lost by what was drawn.
constexpr int calmMilliseconds = 60'000;

/// By the number of failures.
constexpr std::array economies{
    QualityLimits{}, QualityLimits{.pixelStep = 2, .largestTexture = 1024, .memory = 1 << 30},
    QualityLimits{.pixelStep = 2, .largestTexture = 64, .memory = 1 << 28, .refines = false}};

} // namespace

QSurfaceFormat Canvas::surfaceFormat() {
    return contextFormat();
}

QString Canvas::needs() {
    return needsOpenGl();
}

bool Canvas::available() {
    QOpenGLContext probe;
    probe.setFormat(surfaceFormat());
    return QGuiApplication::platformName() != "offscreen" && probe.create() && !probe.isOpenGLES() &&
           probe.format().version() >= qMakePair(3, 3);
}

Canvas::Canvas(Editor& editor, QWidget* parent) : QOpenGLWidget(parent), editor_(editor) {
    setFormat(surfaceFormat());
    setUpdateBehavior(PartialUpdate); // every pixel is drawn, so clearing first would be waste
    setAttribute(Qt::WA_TransparentForMouseEvents);
    idle_.setSingleShot(true);
    connect(&idle_, &QTimer::timeout, this, &Canvas::workWhileIdle);

    const Highlights* highlights = &editor.highlights();
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.everything && failures_ > 0) {
            restart();
        }
        if (changes.picture) {
            sceneChanged(changes.everything || changes.renumbering ? Renderer::Change::Other : Renderer::Change::Edit);
        }
        if (editor_.settings().ghostsOthers && ghostsOf(editor_) != ghosts_) {
            appearanceChanged();
        }
        tell([&](Renderer& renderer) { renderer.setSelection(editor_.selection(), editor_.faces()); });
        const Settings& settings = editor_.settings();
        guidesStale_ |= changes.everything || settings.boxes || settings.spheres || settings.anchors;
    });
    connect(&editor, &Editor::settingsChanged, this, [this] {
        if (std::exchange(shading_, editor_.settings().shading) != editor_.settings().shading) {
            setSeen({});
        }
        if (ghostsOf(editor_) != ghosts_) {
            appearanceChanged();
        }
        guidesChanged();
    });
    connect(&editor.viewState(), &ViewState::viewChanged, this, &Canvas::lookChanged);
    connect(&editor.viewState(), &ViewState::standInChanged, this, [this] {
        sceneChanged(Renderer::Change::Other);
        lookChanged();
    });
    connect(highlights, &Highlights::lastMarqueeChanged, this, &Canvas::guidesChanged);
    connect(highlights, &Highlights::previewChanged, this, [=, this] {
        tell([=](Renderer& renderer) { renderer.setPreview(highlights->preview(), highlights->previewedFaces()); });
    });
    connect(highlights, &Highlights::appearanceChanged, this, &Canvas::appearanceChanged);
    connect(highlights, &Highlights::marksChanged, this, [=, this] {
        tell([=](Renderer& renderer) {
            renderer.setHovered(highlights->hovered(), highlights->hoveredFace());
            renderer.setStruck(highlights->struck());
            renderer.setTinted(highlights->tinted());
        });
    });
    connect(highlights, &Highlights::motionChanged, this,
            [=, this] { tell([=](Renderer& renderer) { renderer.setMotion(highlights->motion()); }); });
}

Canvas::~Canvas() {
    if (context() != nullptr) {
        context()->disconnect(this);
    }
    release();
}

void Canvas::release() {
    if (renderer_ && !speedKey_.isEmpty() && failures_ == 0) {
        QSettings().setValue(speedKey_, renderer_->speed());
    }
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

void Canvas::sceneChanged(Renderer::Change change) {
    tell([&](Renderer& renderer) { renderer.setScene(editor_.viewState().index(), change); });
    setSeen({});
}

void Canvas::appearanceChanged() {
    ghosts_ = ghostsOf(editor_);
    tell([this](Renderer& renderer) { renderer.setAppearance(appearanceOf(editor_)); });
    setSeen({});
}

void Canvas::lookChanged() {
    moving_ = true;
    setSeen({});
    guidesChanged();
}

void Canvas::guidesChanged() {
    tell([this](Renderer&) { guidesStale_ = true; });
}

void Canvas::setDragging(bool dragging) {
    tell([](Renderer&) {});
    dragging_ = dragging;
}

void Canvas::syncLook() {
    renderer_->setLook(lookOf(editor_, devicePixelRatioF()));
}

void Canvas::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::release);
}

void Canvas::startRenderer() {
    renderer_ = std::make_unique<Renderer>(editor_.viewState().index(), economies.at(failures_), resolve_);
    const QString card = renderer_->card();
    speedKey_ = card.isEmpty() ? QString() : "speeds/" + QUrl::toPercentEncoding(card);
    refreshRate_ = screen()->refreshRate();
    const double speed = card.isEmpty() ? 0 : QSettings().value(speedKey_).toDouble();
    renderer_->setPace(refreshRate_, speed > 0 ? std::optional(speed) : std::nullopt);
    const Highlights& highlights = editor_.highlights();
    renderer_->setSelection(editor_.selection(), editor_.faces());
    renderer_->setPreview(highlights.preview(), highlights.previewedFaces());
    renderer_->setAppearance(appearanceOf(editor_));
    renderer_->setHovered(highlights.hovered(), highlights.hoveredFace());
    renderer_->setStruck(highlights.struck());
    renderer_->setTinted(highlights.tinted());
    renderer_->setMotion(highlights.motion());
    guidesStale_ = true;
}

void Canvas::restart() {
    release();
    failures_ = 0;
    lookChanged();
    Q_EMIT restarted();
}

void Canvas::setResolver(Gl::Resolver resolve) {
    resolve_ = std::move(resolve);
    restart();
}

void Canvas::followDisplay() {
    if (std::exchange(refreshRate_, screen()->refreshRate()) != screen()->refreshRate()) {
        renderer_->setPace(refreshRate_);
    }
}

void Canvas::setSeen(std::optional<NodeSet> seen) {
    if (seen || seen_) {
        seen_ = std::move(seen);
        Q_EMIT seenChanged();
    }
}

void Canvas::paintGL() {
    guarded([this] {
        followDisplay();
        syncLook();
        if (std::exchange(guidesStale_, false)) {
            renderer_->setGuides(guidesFor(editor_));
        }
        renderer_->paint(defaultFramebufferObject(), dragging_ || moving_);
        idle_.start(dragging_ || moving_ ? restMilliseconds : 0);
    });
}

// Qt does not call `paintGL` once it has found the context lost.
void Canvas::paintEvent(QPaintEvent* event) {
    QOpenGLWidget::paintEvent(event);
    if (context() != nullptr && !context()->isValid() && failures_ < economies.size()) {
        replaceContext();
    }
}

void Canvas::workWhileIdle() {
    makeCurrent();
    if (context() != nullptr && !context()->isValid()) {
        update();
        return;
    }
    guarded([this] {
        const bool wantsSeen = renderer_->complete() && !dragging_ && !seen_ && economies.at(failures_).refines &&
                               !editor_.selection().empty();
        if (wantsSeen && renderer_->idsAreReady()) {
            setSeen(renderer_->ids().objectsSeen());
        }
        if (!renderer_->finished()) {
            follow(renderer_->refine());
        } else if (std::exchange(moving_, false)) {
            update();
        } else if (wantsSeen && !seen_) {
            follow(Renderer::Refinement::Waiting);
        } else if (!dragging_) {
            const std::optional<Renderer::Refinement> outcome = renderer_->prepareAhead();
            settled_ = outcome != Renderer::Refinement::ReadyToPaint;
            if (outcome) {
                follow(*outcome);
            }
        }
    });
}

void Canvas::follow(Renderer::Refinement outcome) {
    if (outcome == Renderer::Refinement::ReadyToPaint) {
        moving_ = false;
        update();
    } else {
        idle_.start(outcome == Renderer::Refinement::Working ? 0 : (settled_ ? 4 : 1) * pollMilliseconds);
    }
}

void Canvas::guarded(const std::function<void()>& drawing) {
    if (failures_ == economies.size() || contextLost_ || !isValid()) {
        return;
    }
    try {
        if (!renderer_) {
            startRenderer();
        }
        drawing();
        if (const QStringList warnings = renderer_->takeWarnings(); !warnings.isEmpty()) {
            tellLater({Message::Warning, tr("Not everything could be drawn"), warnings});
        }
    } catch (const ContextLost&) {
        replaceContext();
    } catch (const std::exception& failure) { // the document is still whole, and can be saved
        fallBack(messageOf(failure));
    }
}

void Canvas::replaceContext() {
    if (std::exchange(contextLost_, true)) {
        return;
    }
    renderer_.reset();
    settled_ = false;
    if (sinceLoss_.isValid() && !sinceLoss_.hasExpired(calmMilliseconds) && failures_ < economies.size()) {
        fallBack(tr("The graphics driver was reset again."));
    }
    sinceLoss_.start();
    const auto replace = [this] { // the widget makes a new context when it comes into another window
        QWidget* const parent = parentWidget();
        const QRect place = geometry();
        setParent(nullptr);
        setParent(parent);
        setGeometry(place);
        lower();
        contextLost_ = false;
        show();
        lookChanged();
    };
    QMetaObject::invokeMethod(this, replace, Qt::QueuedConnection);
}

void Canvas::fallBack(const QString& reason) {
    renderer_.reset();
    settled_ = false;
    if (++failures_ == economies.size()) {
        QMetaObject::invokeMethod(this, [this, reason] { Q_EMIT failed(reason); }, Qt::QueuedConnection);
        return;
    }
    const QString loss = economies.at(failures_).refines
                             ? tr("The 3D view now has half the resolution, and smaller textures.")
                             : tr("The 3D view now shows a large scene coarsely. Selection is still exact.");
    tellLater(
        {Message::Warning, reason + ' ' + loss, {}, tr("Try Again"), tr("Draw in full again"), [this] { restart(); }});
    QMetaObject::invokeMethod(this, &Canvas::lookChanged, Qt::QueuedConnection);
}

// Widgets must not be shown while one is being painted.
void Canvas::tellLater(const Message& message) {
    QMetaObject::invokeMethod(this, [this, message] { Q_EMIT editor_.message(message); }, Qt::QueuedConnection);
}

} // namespace lariat
