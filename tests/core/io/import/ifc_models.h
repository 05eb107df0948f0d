#pragma once

#include "core/io/import/readers.h"
#include "core/io/import/text.h"
#include "core/mesh/solid.h"
#include "core/scene/measure.h"
#include "tests/support/ifc_text.h"

namespace lariat::test {

namespace ifc_parts {

inline const QByteArray cube = IfcText::block("0,0,0", "1,1,1");

inline QByteArray listOf(const QByteArrayList& members) {
    return '(' + members.join(',') + ')';
}

inline QByteArray mapped(const QByteArray& map, const QByteArray& to = "0,0,0") {
    return "<MappedItem(" + map + ",<CartesianTransformationOperator3D($,$,[" + to + "],$,$)>)>";
}

inline bool near(double a, double b) {
    return std::abs(a - b) < 1e-5;
}

} // namespace ifc_parts

/// An IFC file as it is read, in metres, with its own axes.
struct Building {
    explicit Building(const QByteArray& bytes) : scene(read(bytes, warnings)) {}
    explicit Building(const IfcText& ifc) : Building(ifc.text()) {}

    /// The object of this name, or else the group. Throws if there is neither.
    [[nodiscard]] NodeId node(const std::string& name) const {
        std::optional<NodeId> found;
        for (const NodeId id : scene.order()) {
            found = scene.name(id) == name ? id : found;
        }
        return found.value();
    }
    [[nodiscard]] const MeshData& mesh(const std::string& name) const { return scene.geometry(node(name)).data(); }
    [[nodiscard]] Box bounds(const std::string& name) const {
        return scene.geometry(node(name)).boundsUnder(scene.world(node(name)));
    }
    /// Zero unless it is closed; negative if it faces inward.
    [[nodiscard]] double volume(const std::string& name) const {
        const MeshData& data = mesh(name);
        double sum = 0;
        forEachTriangle(data, [&](std::size_t, std::uint32_t first) {
            sum += glm::dot(data.corner(first), data.faceNormal(first)) / 6;
        });
        return scene.geometry(node(name)).solid().watertight
                   ? sum * std::abs(glm::determinant(scene.world(node(name)).linear))
                   : 0;
    }
    /// As `key=value`, with text in quotes, for the keys that start with `prefix`.
    [[nodiscard]] QString facts(const std::string& name, std::string_view prefix) const {
        QStringList facts;
        for (const Property& property : scene.properties(node(name))) {
            const QString form = property.type == Property::Text ? "%1='%2'" : "%1=%2";
            if (property.key.starts_with(prefix)) {
                facts.append(form.arg(toQString(property.key.substr(prefix.size())), toQString(property.value)));
            }
        }
        return facts.join(' ');
    }
    /// Each node with a dot for each level above it, a + if it is a group, and a - if it is hidden.
    [[nodiscard]] QString tree() const {
        QStringList rows;
        for (const NodeId id : scene.order()) {
            rows.append(QString(scene.depth(id), '.') + QString::fromStdString(scene.name(id)) +
                        (scene.isObject(id) ? "" : "+") + ((scene.data().flags[id] & hiddenFlag) != 0 ? "-" : ""));
        }
        return rows.join(' ');
    }

    QString warnings;
    Scene scene;

private:
    static SceneData read(const QByteArray& bytes, QString& said) {
        Warnings list;
        SidecarFiles sidecars({}, {}, list);
        Progress progress;
        try {
            SceneData data = readModel({bytes, "model.ifc", sidecars, list, progress, {{}, UpAxis::Y}});
            said = list.list().join('\n');
            return data;
        } catch (const Error& error) {
            throw Error(messageOf(error) + list.list().join(' '));
        }
    }
};

} // namespace lariat::test
