#pragma once

#include "core/mesh/solid.h"
#include "tests/core/io/import/samples.h"
#include "tests/support/step_text.h"

#include <numbers>
#include <set>

namespace lariat::test {

using std::numbers::pi;

inline Imported loadBytes(const QByteArray& bytes, const ImportOptions& options = {},
                          const QString& extension = "step") {
    return loadFile(Scratch().put("model." + extension, bytes), options);
}

inline NodeId objectAt(const Imported& model, std::size_t place) {
    return model.scene.objects().toVector().at(place);
}

/// In cubic millimetres; -1 for what is not watertight.
inline double volumeIn(const Imported& model, std::size_t object = 0) {
    const NodeId id = objectAt(model, object);
    const Geometry& geometry = model.scene.geometry(id);
    return geometry.solid().watertight ? geometry.volume(model.scene.world(id).linear).value() * 1e9 : -1;
}

inline bool isNear(double value, double expected, double share = 0.015) {
    return std::abs(value - expected) <= share * expected;
}

/// Each object's path, and the names of its materials.
inline QString listOf(const Imported& model, bool withMaterials = false) {
    QStringList rows;
    for (const NodeId id : model.scene.objects()) {
        QString row;
        for (NodeId node = id; node != none; node = model.scene.parent(node)) {
            row = QString::fromStdString(model.scene.name(node)) + (node == id ? "" : "/") + row;
        }
        std::set<std::string> names;
        for (const MaterialId material : model.scene.mesh(id).materials) {
            names.insert(model.scene.material(material).name);
        }
        for (const std::string& name : withMaterials ? names : std::set<std::string>()) {
            row += ' ' + QString::fromStdString(name);
        }
        rows.append(row + ((model.scene.flags(id) & hiddenFlag) != 0 ? " hidden" : ""));
    }
    return rows.join('|');
}

/// From the origin, 1 m along X, 2 m along Y and 3 m along Z.
inline QString
tetrahedron(StepText& step,
            const QString& face = "TRIANGULATED_FACE('',%1,4,(),$,(),((1,3,2),(1,2,4),(2,3,4),(1,4,3)))") {
    return step.add("<TESSELLATED_SOLID('',(<" +
                    face.arg("<COORDINATES_LIST('',4,((0.,0.,0.),(1000.,0.,0.),(0.,2000.,0.),(0.,0.,3000.)))>") +
                    ">),$)>");
}

inline QByteArray pin() {
    StepText step;
    step.product("Pin", step.cylinder("2.", "10."));
    return step.text();
}

} // namespace lariat::test
