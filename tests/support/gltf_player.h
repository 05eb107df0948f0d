#pragma once

#include "core/math/box.h"

#include <QJsonArray>
#include <QJsonObject>

#include <map>

namespace lariat::test {

/// Plays a .gltf file as its specification says, without any of Lariat's readers. It knows no compression.
class GltfPlayer {
public:
    explicit GltfPlayer(const QByteArray& text);

    /// By name, for each node of the default scene that has one. Around the vertices of its mesh, or without a mesh
    /// around its origin and a point along its -Z. Unnamed nodes count toward the one above.
    using Pose = std::multimap<QString, Box>;
    /// With no `clip`, at rest.
    [[nodiscard]] Pose pose(int clip = -1, double seconds = 0) const;
    [[nodiscard]] double duration(int clip) const;

    [[nodiscard]] const QJsonObject& json() const { return json_; }
    [[nodiscard]] QJsonArray list(const char* key) const { return json_[key].toArray(); }
    /// The first of that name in a list.
    [[nodiscard]] QJsonObject named(const char* key, const QString& name) const;
    /// The names of a scene's nodes, as in "Rig(Hinge(Door) Flag) Eye". One without a name is "?".
    [[nodiscard]] QString tree(int scene = -1) const;
    [[nodiscard]] std::vector<double> numbers(const QJsonValue& accessor) const;

private:
    using Values = std::map<std::pair<int, QString>, std::vector<double>>; ///< by node and path

    [[nodiscard]] QJsonArray roots(int scene) const;
    [[nodiscard]] QString treeOf(const QJsonArray& nodes) const;
    [[nodiscard]] std::vector<double> sample(const QJsonObject& sampler, bool isRotation, double seconds) const;
    [[nodiscard]] Box boundsOfMesh(int node, const Values& values, const std::map<int, glm::dmat4>& worlds) const;

    QJsonObject json_;
    QByteArray buffer_;
};

} // namespace lariat::test
