#pragma once

#include "core/operations/operation.h"
#include "core/operations/pieces.h"

namespace lariat {

/// The view through a marker that is a camera. Its target is `distance` ahead.
[[nodiscard]] Camera cameraOf(const Scene& scene, NodeId marker, double distance);

namespace op {

/// A marker or a box, which becomes the selection.
struct Add {
    enum Kind { Empty, PointLight, SpotLight, Sun, Viewer, Cube };

    Kind kind = Empty;
    Vec3 at{0.0};
    Vec3 degrees{0.0}; ///< unturned, a light shines down and a camera looks along -Z
    QString name{};    ///< if empty, that of its kind, with a number if that is taken

    /// Unturned, at the origin.
    [[nodiscard]] BuildingPiece piece(const Scene& scene) const;
    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

/// Changes each of the lights or cameras among the nodes that has such a setting.
struct SetMarker {
    enum Setting {
        LightKind,
        Colour,
        Intensity,
        Range,
        InnerAngle,
        OuterAngle,
        Lens,
        Fov,
        Height,
        Near,
        Far,
        SettingCount
    };

    Setting setting = Intensity;
    QString value{};

    /// As `value` would give it. Nothing if they have no such setting.
    [[nodiscard]] static std::optional<QString> valueIn(const Components& components, Setting setting);
    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

struct SelectMarkers {
    enum Kind { All, Lights, Cameras, Empties };

    Kind kind = All;

    [[nodiscard]] Parameters parameters() {
        return {parameter::choice(kind, {}, "all|lights|cameras|empties").orLeftOut()};
    }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
