#pragma once

#include "core/math/decompose.h"
#include "core/scene/carried.h"
#include "core/scene/model.h"

#include <array>
#include <functional>
#include <numbers>

// What a node can be beside a group or a mesh, with glTF's meanings. Lights and cameras look along their node's -Z.

namespace lariat {

using NodeId = std::uint32_t;

struct Light {
    enum Kind : std::uint8_t { Point, Spot, Directional };

    Kind kind = Point;
    std::string name{};
    Vec3 colour{1.0};     ///< linear
    double intensity = 1; ///< in candela, or if it is directional in lux
    double range = 0;     ///< in metres; 0 for no end
    double innerCone = 0; ///< in radians from its axis, as is the outer one
    double outerCone = std::numbers::pi / 4;
    Extras extras{}; ///< of the "light", and its "spot"
};

struct SceneCamera {
    std::string name{};
    bool orthographic = false;
    double fov = 0.7;       ///< vertical, in radians
    double aspect = 0;      ///< 0 for that of the viewer's window
    Vec2 halfSize{1.0};     ///< of an orthographic view
    double nearDepth = 0.1; ///< in metres
    double farDepth = 0;    ///< 0 for no end
    Extras extras{};        ///< of the "camera", and its "projection"
};

/// One animation of a file. On export, the channels of all clips that agree in `name` and `namesakes` are one.
struct Clip {
    std::string name;
    std::uint32_t namesakes = 0; ///< how many of that name come before it in its file
    std::uint32_t place = 0;     ///< in its file
    float duration = 0;          ///< in seconds. It stays so when the longest channel is deleted
    Extras extras{};             ///< of the "animation"

    bool operator==(const Clip&) const = default;
};

using Keys = std::shared_ptr<const std::vector<float>>;

/// How one clip moves one node, or its morph targets.
struct Channel {
    enum Path : std::uint8_t { Translation, Rotation, Scale, Weights };
    enum Interpolation : std::uint8_t { Linear, Step, CubicSpline };

    std::shared_ptr<const Clip> clip;
    Path path = Translation;
    Interpolation interpolation = Linear;
    Keys times{};
    Keys values{};   ///< for a spline, each stands between its two tangents
    Extras extras{}; ///< of the "channel", its "target" and its "sampler"

    /// How many numbers make one value.
    [[nodiscard]] std::size_t width() const {
        return values->size() / times->size() / (interpolation == CubicSpline ? 3 : 1);
    }
    /// Whether it has keys at rising times, and a finite value of the right width for each.
    [[nodiscard]] bool isSound() const;
};

// glTF's words for those.
inline constexpr std::array<std::string_view, 3> lightKinds{"point", "spot", "directional"};
inline constexpr std::array<std::string_view, 4> channelPaths{"translation", "rotation", "scale", "weights"};
inline constexpr std::array<std::string_view, 3> interpolations{"LINEAR", "STEP", "CUBICSPLINE"};

/// What the copies of a skinned object share. It has a matrix of each kind for each joint.
struct SkinBinding {
    std::string name;
    Extras extras{}; ///< of the "skin"
    std::vector<Affine> inverseBinds{};
    std::vector<Affine> poses{}; ///< take stored vertices to where the object's mesh has them
};

struct Skin {
    std::shared_ptr<const SkinBinding> binding;
    std::vector<NodeId> joints{}; ///< `none` for one that is not in the scene
    NodeId skeleton = none;
};

/// `place` takes the joint's space to that of the skinned object. Without one, the joint leaves its vertices alone.
void addJoint(Skin& skin, SkinBinding& binding, NodeId joint, const Affine& inverseBind,
              const std::optional<Affine>& place);

/// Each node has its own share of the animations, so that deleting, copying and undoing need know nothing of them.
struct Components {
    std::optional<Light> light{};
    std::optional<SceneCamera> camera{};
    bool isEmpty = false; ///< an author made it for its place alone, as a spawn point is
    bool isBone = false;
    bool isEdited = false; ///< the user has changed its light or its camera, so Reload leaves those
    std::vector<Channel> channels{};
    /// What the channels of its transform take the place of. The node's own transform is `offset * rest * inner`, and
    /// whatever has been done to it since it was read is in that offset.
    Trs rest{};
    Affine inner{}; ///< places an object's mesh within what is animated
    std::optional<Skin> skin{};
    AssetPtr asset{}; ///< only if its file has no mesh to hold that

    [[nodiscard]] bool isMarker() const { return light || camera || isEmpty; }
    /// Whether some clip changes its transform.
    [[nodiscard]] bool moves() const;
    [[nodiscard]] bool isBlank() const { return !isMarker() && !isBone && channels.empty() && !skin; }
};

/// Null for a plain group or object.
using ComponentsPtr = std::shared_ptr<const Components>;

[[nodiscard]] ComponentsPtr makeComponents(Components components);

/// With `newId(joint)` for each node that its skin names.
[[nodiscard]] ComponentsPtr withJoints(const ComponentsPtr& components, const std::function<NodeId(NodeId)>& newId);

/// For a node that becomes a group around its mesh: what stays with the group, and what goes with the mesh.
[[nodiscard]] std::pair<ComponentsPtr, ComponentsPtr> splitOffMesh(const ComponentsPtr& components);

} // namespace lariat
