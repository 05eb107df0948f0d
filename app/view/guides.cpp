#include "app/view/guides.h"

#include "app/editor/looks.h"
#include "core/spatial/region/volume.h"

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

} // namespace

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

} // namespace lariat
