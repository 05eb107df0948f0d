#include "app/view/canvas.h"

#include "app/editor/looks.h"
#include "core/spatial/region/volume.h"

#include <QGuiApplication>
#include <QOpenGLContext>
#include <QScreen>
#include <QSettings>
#include <QUrl>

#include <numbers>

namespace lariat {
namespace {

// More would only hide the scene, so the shapes go to the objects that are largest on screen.
constexpr std::size_t mostShapes = 600;
constexpr std::size_t mostAnchors = 30'000;

void addLine(Guides& guides, const Vec3& from, const Vec3& to, const glm::u8vec4& colour) {
    guides.lines.insert(guides.lines.end(), {{from, colour}, {to, colour}});
}

void addBox(Guides& guides, const Box& box, const Affine& place, const glm::u8vec4& colour) {
    for (int corner = 0; corner < 8; ++corner) {
        for (const int step : {1, 2, 4}) {
            if ((corner & step) == 0) {
                addLine(guides, place * box.corner(corner), place * box.corner(corner | step), colour);
            }
        }
    }
}

/// As its outline from the eye, which is what a marquee has to reach.
void addSphere(Guides& guides, const Sphere& sphere, const View& view, const glm::u8vec4& colour) {
    constexpr int steps = 40;
    const Vec3 toEye = view.camera().eye - sphere.centre;
    const double lean = view.camera().orthographic() ? 0 : sphere.radius / glm::length(toEye);
    if (!(lean < 1)) {
        return;
    }
    const Vec3 normal = view.camera().orthographic() ? view.axes()[2] : glm::normalize(toEye);
    const Vec3 u = perpendicularTo(normal) * std::sqrt(1 - lean * lean);
    const auto at = [&](int step) {
        const double angle = 2 * std::numbers::pi * step / steps;
        return sphere.centre +
               (normal * lean + u * std::cos(angle) + glm::cross(normal, u) * std::sin(angle)) * sphere.radius;
    };
    for (int step = 0; step < steps; ++step) {
        addLine(guides, at(step), at(step + 1), colour);
    }
}

void addVolume(Guides& guides, const RegionQuery& marquee) {
    const glm::u8vec4 wall(64, 217, 255, 44);
    const glm::u8vec4 edge(64, 217, 255, 230);
    const Outline outline(marquee.region, marquee.view.screen());
    for (const auto& [from, to] : outline.edges()) {
        const Ray a = marquee.view.ray(from);
        const Ray b = marquee.view.ray(to);
        for (const Vec3& corner :
             {a.at(a.start), a.at(a.end), b.at(b.end), a.at(a.start), b.at(b.end), b.at(b.start)}) {
            guides.triangles.push_back({corner, wall});
        }
        addLine(guides, a.at(a.start), b.at(b.start), edge);
        addLine(guides, a.at(a.end), b.at(b.end), edge);
        if (outline.edges().size() <= 16) {
            addLine(guides, a.at(a.start), a.at(a.end), edge);
        }
    }
}

/// Up to `limit` of the selectable objects in view, largest on screen first.
std::vector<NodeId> largestInView(Editor& editor, const View& view, std::size_t limit) {
    const Scene& scene = editor.viewState().scene();
    std::vector<std::pair<double, NodeId>> sized;
    const Volume volume(view, view.screen(), editor.viewState().section());
    editor.viewState().index().forEachInRegion(volume, scene.selectable(), [&](NodeId id, Tests) {
        const Box box = scene.looseBounds(id);
        sized.emplace_back(view.pixelSize(std::abs(view.depth(box.centre()))) / (box.diagonal() + 1e-30), id);
    });
    std::vector<NodeId> largest(std::min(limit, sized.size()));
    std::ranges::partial_sort(sized, sized.begin() + std::ssize(largest));
    std::ranges::transform(std::span(sized).first(largest.size()), largest.begin(),
                           [](const auto& entry) { return entry.second; });
    return largest;
}

void addObjectShapes(Guides& guides, Editor& editor) {
    const Settings& settings = editor.settings();
    const Scene& scene = editor.viewState().scene();
    const View view = editor.viewState().view();
    std::size_t count = 0;
    for (const NodeId id : largestInView(editor, view, settings.anchors ? mostAnchors : mostShapes)) {
        const Box& bounds = scene.geometry(id).bounds();
        const bool selected = editor.selection().contains(id);
        const auto ink = [&](const glm::u8vec4& plain) { return selected ? glm::u8vec4(255, 190, 90, 255) : plain; };
        if (settings.boxes && count < mostShapes) {
            addBox(guides, bounds, scene.world(id), ink({150, 235, 170, 150}));
        }
        if (settings.spheres && count < mostShapes) {
            addSphere(guides, sphereAround(bounds, scene.world(id)), view, ink({200, 170, 255, 170}));
        }
        if (settings.anchors) {
            guides.points.push_back(
                {scene.world(id) * (settings.anchor == Anchor::Centre ? bounds.centre() : Vec3(0.0)),
                 ink(settings.backdrop == Backdrop::Dark ? glm::u8vec4(255) : glm::u8vec4(30, 34, 44, 255))});
        }
        ++count;
    }
}

/// The grid, the section box, the last marquee's volume, and the shapes that objects are tested by, as the settings
/// ask.
Guides guidesFor(Editor& editor) {
    const Settings& settings = editor.settings();
    const ViewState& viewState = editor.viewState();
    Guides guides;
    guides.grid = settings.grid;
    guides.zUp = viewState.sceneFrame().zUp;
    if (viewState.section()) {
        const bool dark = settings.backdrop == Backdrop::Dark;
        addBox(guides, viewState.section()->box, viewState.section()->place(),
               dark ? glm::u8vec4(235, 238, 245, 220) : glm::u8vec4(60, 66, 80, 220));
    }
    if (settings.volume && editor.highlights().lastMarquee()) {
        addVolume(guides, *editor.highlights().lastMarquee());
    }
    if (settings.boxes || settings.spheres || settings.anchors) {
        addObjectShapes(guides, editor);
    }
    return guides;
}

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
