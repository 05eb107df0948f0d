#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/base/utf8.h"
#include "core/io/import/source_file.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/scene/rigs.h"

#include <QDir>
#include <QRegularExpression>

namespace lariat::cli {
namespace {

/// Of each object, by id.
std::vector<Box> boundsOfEach(const Scene& scene) {
    std::vector<Box> bounds(scene.idLimit());
    parallelFor(bounds.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (auto id = static_cast<NodeId>(begin); id < end; ++id) {
            if (scene.isObject(id)) {
                bounds[id] = scene.geometry(id).boundsUnder(scene.world(id));
            }
        }
    });
    return bounds;
}

void printMeasures(Printer& out, const Geometry& geometry, const Mat3& linear) {
    (out << R"(, "area": )").number(geometry.area(linear));
    const std::optional<double> volume = geometry.volume(linear);
    out << R"(, "volume": )";
    out.number(volume.value_or(infinity)); // which is printed as null
}

Printer& key(Printer& out, std::string_view name) {
    return out << ", \"" << name << "\": ";
}

std::string_view jsonOf(bool value) {
    return value ? "true" : "false";
}

template <int N, class T>
void printVector(Printer& out, const glm::vec<N, T>& vector) {
    const auto components = std::bit_cast<std::array<T, N>>(vector);
    out.list(components, [&](T component) { out.number(component); });
}

/// The value is looked at too, since it may come from a document that another program wrote.
bool isJsonScalar(const Property& property) {
    static const QRegularExpression scalar(R"(\A(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)\z)");
    return property.type >= Property::Scalar && scalar.match(toQString(property.value)).hasMatch();
}

void printProperties(Printer& out, Properties::View properties) {
    std::string_view separator;
    out << "{";
    for (const Property& property : properties) {
        (out << std::exchange(separator, ", ")).quoted(property.key) << ": ";
        if (property.isBlank()) {
            out << "null";
        } else if (isJsonScalar(property)) {
            out << property.value;
        } else {
            out.quoted(property.value);
        }
    }
    out << "}";
}

void printModel(Printer& out, const Model& model) {
    constexpr std::array states{"unknown", "current", "changed", "missing"};
    (out << "\n {\"label\": ").quoted(model.label);
    key(out, "file").quoted(QDir::toNativeSeparators(model.file.path).toStdString());
    key(out, "state").quoted(states.at(static_cast<std::size_t>(stateOf(model.file))));
    key(out, "unit").number(model.unit);
    key(out, "up").quoted(std::array{"x", "y", "z"}.at(static_cast<std::size_t>(model.up)));
    if (model.map) {
        key(out, "system").quoted(model.map->system);
        printVector(key(out, "origin"), model.map->toMap.translation);
    }
    out << "}";
}

void printMarker(Printer& out, const Scene& scene, NodeId id) {
    const Components& components = scene.components(id);
    key(out, "kind").quoted(components.light ? "light" : (components.camera ? "camera" : "empty"));
    printVector(key(out, "position"), scene.world(id).translation);
    printVector(key(out, "direction"), 0.0 - unitOr(scene.world(id).linear[2], Vec3(0.0)));
    if (const std::optional<Light>& light = components.light) {
        key(out, "type").quoted(lightKinds.at(light->kind));
        printVector(key(out, "color"), light->colour);
        key(out, "intensity").number(light->intensity);
    }
    if (const std::optional<SceneCamera>& camera = components.camera) {
        key(out, camera->orthographic ? "height" : "fov")
            .number(camera->orthographic ? 2 * camera->halfSize.y : glm::degrees(camera->fov));
    }
}

void printJson(Printer& out, const Scene& scene, const Contents& contents) {
    const std::vector<Box> bounds = boundsOfEach(scene);
    const std::vector<std::string_view> labels = modelLabels(scene);
    Progress unwatched;
    prepareSolids(scene, scene.objects(), unwatched);
    const auto open = [&](NodeId id) {
        (out << "\n {\"id\": ").number(id);
        key(out, "name").quoted(scene.name(id));
        key(out, "path").list(pathTo(scene, id), [&](NodeId step) { out.quoted(scene.name(step)); });
        key(out, "model").quoted(labels[id]);
    };
    const auto close = [&](NodeId id) {
        key(out, "hidden") << jsonOf(!scene.shown().contains(id));
        key(out, "locked") << jsonOf(scene.locked().contains(id));
        key(out, "selected") << jsonOf(contents.selection.contains(id));
        printProperties(key(out, "properties"), scene.properties(id));
        if (!scene.originalProperties(id).empty()) {
            printProperties(key(out, "changedFrom"), scene.originalProperties(id));
        }
        out << "}";
    };
    (out << R"({"objects": )").list(scene.objects(), [&](NodeId id) {
        open(id);
        key(out, "mesh").number(scene.meshId(id));
        key(out, "materials").list(scene.mesh(id).materials, [&](MaterialId material) { out.number(material); });
        key(out, "triangles").number(scene.geometry(id).triangleCount());
        printVector(key(out, "min"), bounds[id].min);
        printVector(key(out, "max"), bounds[id].max);
        printMeasures(out, scene.geometry(id), scene.world(id).linear);
        close(id);
    });
    key(out, "markers").list(scene.markers(), [&](NodeId id) {
        open(id);
        printMarker(out, scene, id);
        close(id);
    });
    key(out, "materials").list(scene.data().materials, [&](const Material& material) {
        (out << "\n {\"name\": ").quoted(material.name);
        printVector(key(out, "color"), glm::vec4(glm::vec3(material.colour),
                                                 material.transmission > 0 ? material.opacity() : material.colour.a));
        key(out, "textured") << jsonOf(material.textures[Material::BaseColour].image != nullptr) << "}";
    });
    key(out, "models").list(scene.data().models, [&](const Model& model) { printModel(out, model); });
    key(out, "sets").list(scene.data().sets, [&](const SelectionSet& set) { out.quoted(set.name); });
    key(out, "warnings").list(contents.warnings, [&](const QString& warning) { out.quoted(warning.toStdString()); });
    out << "}\n";
}

QString formatPoint(const Vec3& point) {
    return QString("(%1, %2, %3)").arg(point.x, 0, 'g', 7).arg(point.y, 0, 'g', 7).arg(point.z, 0, 'g', 7);
}

void printTree(Printer& out, const Scene& scene) {
    constexpr std::uint32_t deepestIndent = 40; // or one long chain would print gigabytes of spaces
    const std::vector<Box> bounds = boundsOfEach(scene);
    const QString objectForm = Text::tr("  %1, from %2 to %3");
    Box all;
    for (const NodeId id : scene.order()) {
        (out << std::string(2 * std::min(scene.depth(id), deepestIndent), ' ')).text(scene.name(id));
        QString facts = "/";
        if (scene.isObject(id)) {
            facts = objectForm.arg(formatTriangles(scene.geometry(id).triangleCount()), formatPoint(bounds[id].min),
                                   formatPoint(bounds[id].max));
            all.add(bounds[id]);
        } else if (const Components& marker = scene.components(id); marker.isMarker()) {
            const QString kind =
                marker.light ? Text::tr("light") : (marker.camera ? Text::tr("camera") : Text::tr("empty"));
            facts = Text::tr("  %1, at %2").arg(kind, formatPoint(scene.world(id).translation));
        }
        facts += (scene.flags(id) & hiddenFlag) != 0 ? Text::tr(" (hidden)") : QString();
        facts += (scene.flags(id) & lockedFlag) != 0 ? Text::tr(" (locked)") : QString();
        out << facts.toStdString() << "\n";
    }
    const Weight weight = weigh(scene, scene.nodes());
    QString summary = formatObjects(weight.objects) + ", " + formatTriangles(weight.triangles);
    summary += all.empty() ? QString() : ", " + formatSize(all);
    out << summary.toStdString() << "\n";
    if (const QStringList more = describeComponents(scene, scene.nodes()); !more.empty()) {
        out << Text::tr("With %1").arg(more.join(", ")).toStdString() << "\n";
    }
}

class InfoCommand : public Command {
public:
    void run(Arguments arguments) override {
        expectAtLeast(arguments, 1, Text::tr("info needs a file."));
        const Contents contents = read(arguments.files);
        const Scene scene(contents.scene);
        Printer out;
        if (json) {
            printJson(out, scene, contents);
        } else {
            printTree(out, scene);
        }
        out.flush();
    }

private:
    Options ownOptions() override { return {jsonOption()}; }
};

} // namespace

std::unique_ptr<Command> makeInfo() {
    return std::make_unique<InfoCommand>();
}

} // namespace lariat::cli
