#pragma once

#include "core/operations/markers.h"
#include "core/operations/transforms.h"

#include <QCoreApplication>

namespace lariat {

/// A key that each of some nodes has.
struct SharedProperty {
    std::string key;
    std::optional<std::string> value; ///< if they agree on it
    std::string unit{};
    bool isSettable = true;
    bool isChanged = false;                ///< on any of them, by the user
    std::optional<std::string> original{}; ///< what the file has then, if they agree on it; empty for nothing

    bool operator==(const SharedProperty&) const = default;
};

/// In the order of the first node. For one node, all that it has. Then those that the user has removed from all.
[[nodiscard]] std::vector<SharedProperty> sharedProperties(const Scene& scene, std::span<const NodeId> nodes);

/// The area and the volume of some objects in the world. What they have in common counts for each.
struct Bulk {
    Q_DECLARE_TR_FUNCTIONS(lariat::Bulk)

public:
    std::size_t objects = 0;
    std::size_t solids = 0;
    double area = 0;
    double volume = 0; ///< of the solids

    [[nodiscard]] static Bulk of(const Scene& scene, const NodeSet& objects, Progress& progress);

    [[nodiscard]] QString areaText() const;
    /// It says so if some objects have none.
    [[nodiscard]] QString volumeText() const;
};

/// What the inspector says of a selection. A value that the topmost nodes do not agree on is left empty.
struct Summary {
    Field::Axes axes = Field::YUp; ///< of the fields and the bounds
    std::size_t nodes = 0;         ///< topmost ones
    NodeId first = none;
    std::optional<std::string> name;
    std::array<std::array<std::optional<double>, 3>, Field::KindCount> fields; ///< by kind and axis
    bool sheared = false;
    Box bounds;
    std::size_t triangles = 0;
    IdSet materials;
    std::vector<SharedProperty> properties;
    bool hasObjects = false;
    QStringList components; ///< as `describeComponents` gives them
    /// The settings that any of the topmost nodes has as a light or a camera.
    std::map<op::SetMarker::Setting, std::optional<QString>> markerSettings;
    std::size_t faceObjects = 0; ///< if faces are selected, how many objects have any
    double faceArea = 0;
};

/// Along the axes of the scene's frame, or with `onMap` those of its map, if it has one.
[[nodiscard]] Summary summarize(const Scene& scene, const NodeSet& selection, bool onMap = false);
[[nodiscard]] Summary summarize(const Scene& scene, const FaceSet& faces);

} // namespace lariat
