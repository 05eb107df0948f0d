#pragma once

#include "core/geometry/camera.h"
#include "core/select/faces/pick_faces.h"

namespace lariat {

enum class Shading { Solid, XRay, Wireframe, BackFaces };

/// What is given up to need less of the graphics card.
struct Economy {
    int pixelStep = 1; ///< each pixel that is drawn covers this many of the screen's, both ways
    int largestTexture = Image::largestSide;
    bool refines = true; ///< otherwise a large scene stays as coarse as it is first drawn
};

/// All but the scene that decides the kept picture. When any of it changes, the scene is drawn again.
struct Look {
    View view;
    double pixelRatio = 1;
    Shading shading = Shading::Solid;
    std::optional<Section> section{};
    bool faces = false; ///< the ids tell faces apart, and the picture shows the edges of large ones

    [[nodiscard]] glm::ivec2 deviceSize() const { return glm::max(glm::round(view.size() * pixelRatio), 1.0); }
    /// Takes world coordinates to the camera's. It is applied in doubles, so that floats hold only what is near.
    [[nodiscard]] Affine toView() const {
        return Affine{glm::transpose(view.axes())} * Affine::translate(-view.camera().eye);
    }
    /// From the camera's coordinates to clip space. Depth runs from 1 at the near plane to 0 at the far one, which
    /// suits floats. `zeroToOne` says that clip space does too.
    [[nodiscard]] glm::mat4 projection(bool zeroToOne) const;
    bool operator==(const Look&) const = default;
};

/// Objects shown where a drag has them, before the scene itself is changed.
struct Motion {
    NodeSet objects;
    std::function<Affine(NodeId)> change; ///< in world coordinates
};

/// Lines, faces and points that explain rather than belong to the scene. They are dimmed where it covers them.
struct Guides {
    struct Vertex {
        Vec3 position;
        glm::u8vec4 colour;
    };
    std::vector<Vertex> triangles{};
    std::vector<Vertex> lines{};
    std::vector<Vertex> points{};
    bool grid = true;
};

struct Highlights {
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
