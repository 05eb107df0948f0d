#pragma once

#include "core/scene/scene.h"
#include <QSet>

namespace lariat {

// Questions about the models of a scene.

/// By id, the label of each live node's model. A node that has none goes by its group, and at the top by its own name.
/// The texts are the scene's.
[[nodiscard]] std::vector<std::string_view> modelLabels(const Scene& scene);

/// The distinct labels of the objects among `nodes`, in the order of the tree.
[[nodiscard]] QStringList modelLabelsOf(const Scene& scene, const NodeSet& nodes);

/// The live model with this label, or else the first whose label differs only in case, or `none`.
[[nodiscard]] ModelId modelLabelled(const Scene& scene, const QString& label);

/// Names that differ in more than case.
class TakenNames {
public:
    TakenNames() = default;
    /// Those of some things that have a `name`.
    template <class Named>
    explicit TakenNames(const std::vector<Named>& all) {
        for (const Named& each : all) {
            add(each.name);
        }
    }

    void add(const std::string& name) { folded_.insert(QString::fromStdString(name).toCaseFolded()); }
    /// Takes `wanted`, or else "wanted (2)" and so on.
    [[nodiscard]] std::string claim(const std::string& wanted);

private:
    QSet<QString> folded_;
};

/// The formats of which Lariat writes a source's own statements.
enum class SourceFormat { Other, Ifc, Step };

/// By the extension of its file, if Lariat's own reader read that. `model` may be `none`.
[[nodiscard]] SourceFormat sourceFormatOf(const Scene& scene, ModelId model);

/// Whether its file has it hidden, as IFC has its rooms.
[[nodiscard]] bool cameHidden(const Scene& scene, NodeId id);

/// The objects that are out of sight, though their files have them shown.
[[nodiscard]] NodeSet hiddenByUser(const Scene& scene);

/// Whether it has the name that it had when its file was read.
[[nodiscard]] bool keepsItsName(const Scene& scene, NodeId id);

/// The files of all its models.
[[nodiscard]] QStringList sourcePaths(const SceneData& scene);

/// Takes the axes and the unit that are usual in a node's space, its file's, to metres with Y up. `id` may be `none`.
[[nodiscard]] Mat3 nativeAxes(const Scene& scene, NodeId id);

/// Takes the world to the first model's own coordinates, wherever that has been put since. They are in metres with Y
/// up.
[[nodiscard]] Affine toFirstModel(const Scene& scene);
/// The same, along the axes of its file.
[[nodiscard]] Affine toAxesOfFirstModel(const Scene& scene);

/// Where a model belongs, so that it agrees with `reference` on the map.
struct MapPlacing {
    ModelId reference;
    Affine placing;
};

/// By the first of the models `among` with which a model that has the conversion `map` can be aligned.
[[nodiscard]] std::optional<MapPlacing> placingOnMap(const Scene& scene, const IdSet& among,
                                                     const std::optional<MapConversion>& map);

/// The conversion of the world itself, by the first live model that has one.
[[nodiscard]] std::optional<MapConversion> mapOf(const Scene& scene);

} // namespace lariat
