#pragma once

#include "core/select/faces/select_faces.h"

namespace lariat {

/// A way of looking at the scene that leaves it as it is. The default changes nothing.
struct Appearance {
    using Colour = glm::u8vec3; ///< sRGB

    /// Objects in one plain, opaque colour, whatever their materials.
    struct Paint {
        NodeSet objects;
        Colour colour;
    };

    /// Objects of another scene, as ghosts that nothing can point at.
    struct Phantoms {
        std::shared_ptr<const SceneIndex> index;
        NodeSet objects;
        Colour colour;
    };

    /// A copy of the scene after an edit, from which `objects` are drawn in place of those with the same ids.
    struct StandIn {
        std::shared_ptr<const SceneIndex> index;
        NodeSet objects;
    };

    std::vector<Paint> paints{}; ///< a later one covers an earlier one
    /// Faint, and grey unless they are painted. What lies behind stays clear, however many of them cover it.
    NodeSet ghosted{};
    std::vector<Phantoms> phantoms{};
    std::optional<StandIn> standIn{};
    std::vector<Vec3> marks{}; ///< places to look at. The viewport rings them, covered or not.
    /// Places that a click or a marquee takes, where it would take objects. The viewport shows them as dots.
    std::shared_ptr<const std::vector<Vec3>> dots{};
};

enum class Shading { Solid, XRay, Wireframe, BackFaces, HiddenLine };
enum class Backdrop { Dark, Light, None };

/// Whether solids are closed where the section cuts them.
[[nodiscard]] inline bool hasCaps(Shading shading) {
    return shading != Shading::Wireframe && shading != Shading::BackFaces;
}

/// What is made of a drawing afterwards.
struct Finish {
    Backdrop backdrop = Backdrop::Dark;
    bool edges = true;
    bool occlusion = true;

    bool operator==(const Finish&) const = default;
};

/// What is given up to need less of the graphics card.
struct QualityLimits {
    int pixelStep = 1; ///< each pixel that is drawn covers this many of the screen's, both ways
    int largestTexture = Image::largestSide;
    std::size_t memory = std::numeric_limits<std::size_t>::max(); ///< as if the card had no more bytes
    bool refines = true; ///< otherwise a large scene stays as coarse as it is first drawn
};

/// All but the scene that decides the kept picture. When any of it changes, the scene is drawn again.
struct Look {
    View view;
    double pixelRatio = 1;
    Shading shading = Shading::Solid;
    std::optional<Section> section{};
    bool faces = false; ///< the ids tell faces apart, and the picture shows the edges of large ones
    Finish finish{};
    std::optional<Rect> tile{}; ///< the part of the view that is drawn, if not all. It may reach past the edge

    [[nodiscard]] Rect area() const { return tile.value_or(view.screen()); }
    [[nodiscard]] glm::ivec2 deviceSize() const { return glm::max(glm::round(area().size() * pixelRatio), 1.0); }
    /// Takes world coordinates to the camera's. It is applied in doubles, so that floats hold only what is near.
    [[nodiscard]] Affine toView() const {
        return Affine{glm::transpose(view.axes())} * Affine::translate(-view.camera().eye);
    }
    /// From the camera's coordinates to clip space. Depth runs from 1 at the near plane to 0 at the far one, which
    /// suits floats. `zeroToOne` says that clip space does too.
    [[nodiscard]] glm::mat4 projection(bool zeroToOne) const;
    /// Whether the two put each thing in the same place on the screen, and cut it alike.
    [[nodiscard]] bool seesAs(const Look& other) const;
    bool operator==(const Look&) const = default;
};

/// How much of a drawing is as it really is.
struct Fidelity {
    std::size_t slots = 0;     ///< parts of objects that may be in view
    std::size_t realSlots = 0; ///< of those, drawn with their real meshes
    double error = 0;          ///< the most by which any of the others may be off, in pixels

    [[nodiscard]] bool exact() const { return realSlots == slots; }
    void add(const Fidelity& other) {
        slots += other.slots;
        realSlots += other.realSlots;
        error = std::max(error, other.error);
    }
};

/// Objects shown where a drag has them, before the scene itself is changed.
struct Motion {
    NodeSet objects;
    std::function<Affine(NodeId)> change; ///< in world coordinates
    NodeSet markers{};                    ///< that go along, for the overlay to paint
    bool asOne = false;                   ///< the change is the same for all
};

/// Lines, faces and points that explain rather than belong to the scene. They are dimmed where it covers them.
struct Guides {
    struct Vertex {
        Vec3 position;
        glm::u8vec4 colour;

        bool operator==(const Vertex&) const = default;
    };
    std::vector<Vertex> triangles{};
    std::vector<Vertex> lines{};
    std::vector<Vertex> points{};
    bool grid = true;
    bool zUp = false; ///< the grid's second axis is then called Y, and has its colour

    bool operator==(const Guides&) const = default;
};

struct HighlightStates {
    NodeSet selected;
    std::optional<NodeSet> preview; ///< what would be selected if the drag ended now
    NodeSet hovered;
    NodeSet struck;     ///< in red, whatever else they are
    bool tinted = true; ///< otherwise the selected objects are only edged

    FaceSet selectedFaces;
    FaceSet previewedFaces; ///< they go with `preview`
    std::optional<FaceHit> hoveredFace;

    [[nodiscard]] const NodeSet& next() const { return preview ? *preview : selected; }
    [[nodiscard]] const FaceSet& nextFaces() const { return preview ? previewedFaces : selectedFaces; }
    [[nodiscard]] bool anyFaces() const { return !selectedFaces.empty() || !nextFaces().empty() || hoveredFace; }
};

} // namespace lariat
