// 3MF, by the 3MF Consortium's core specification.

#include "core/base/units.h"
#include "core/io/export/buffered_file.h"
#include "core/io/export/print_mesh.h"
#include "core/io/export/task.h"
#include "core/io/export/zip.h"
#include "core/scene/hierarchy.h"

#include <QRegularExpression>

namespace lariat {
namespace {

constexpr std::string_view contentTypes =
    R"(<?xml version="1.0" encoding="UTF-8"?><Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
    R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
    R"(<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>)";
constexpr std::string_view relationships =
    R"(<?xml version="1.0" encoding="UTF-8"?><Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
    R"(<Relationship Target="/3D/3dmodel.model" Id="rel0" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>)"
    R"(</Relationships>)";

std::string unitWord(const ExportTask& task) {
    static const std::map<std::string_view, std::string> words{
        {"um", "micron"}, {"mm", "millimeter"}, {"cm", "centimeter"}, {"in", "inch"}, {"ft", "foot"}, {"m", "meter"}};
    const std::optional<Unit> unit = unitOfLength(task.options.unit.value_or(1));
    if (!unit || !words.contains(unit->symbol)) {
        throwCannotWrite(task.path, Text::tr("3MF has no such unit"));
    }
    return words.at(unit->symbol);
}

std::string xmlAttribute(const std::string& name) {
    static const QRegularExpression forbidden(R"([\p{Cc}\x{fffe}\x{ffff}])");
    return QString::fromStdString(name).replace(forbidden, " ").toHtmlEscaped().toStdString();
}

class ThreeMfWriter {
public:
    /// The task's objects are only turned and moved.
    explicit ThreeMfWriter(ExportTask& task) : task_(task), scene_(task.scene), scale_(task.placement.largestScale()) {
        std::unordered_map<MeshId, std::string_view> names;
        for (const NodeId id : task.objects) {
            if (names.try_emplace(scene_.meshId(id), scene_.name(id)).first->second != scene_.name(id)) {
                ofManyNames_.insert(scene_.meshId(id));
            }
        }
    }

    std::string model() && {
        xml_ << R"(<?xml version="1.0" encoding="UTF-8"?>)" << "\n<model unit=\"" << unitWord(task_)
             << R"(" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">)"
             << "\n<metadata name=\"Application\">Lariat</metadata>\n<resources>\n";
        addMaterials();
        std::vector<Placed> parts;
        for (std::size_t i = 0; i < task_.objects.size(); ++i) {
            task_.progress.report(i, task_.objects.size());
            if (const std::uint32_t resource = resourceFor(task_.objects[i]); resource != none) {
                parts.push_back({task_.objects[i], resource});
            }
        }
        if (parts.empty()) {
            throwCannotWrite(task_.path, Text::tr("there are no triangles to export"));
        }
        const std::vector<Placed> items = joinedIntoPrints(parts);
        xml_ << "</resources>\n<build>\n";
        for (const auto& [object, resource] : items) {
            addPlaced("item", resource, object == none ? Affine::scale(Vec3(scale_)) : task_.toFile(object));
        }
        xml_ << "</build>\n</model>\n";
        if (!leaking_.empty()) {
            task_.note(
                Text::tr("Not watertight, so a slicer must repair them: %1.").arg(namesOfNodes(scene_, leaking_)));
        }
        return xml_.take();
    }

private:
    static constexpr std::uint32_t materialsId = 1;

    struct Placed {
        NodeId object; ///< `none` for a print of several, which stand where they are in it
        std::uint32_t resource;
    };

    void addMaterials() {
        xml_ << "<basematerials id=\"1\">\n";
        for (const MaterialId id : task_.materials()) {
            const Material& material = scene_.material(id);
            xml_ << "<base name=\"" << xmlAttribute(material.name) << "\" displaycolor=\""
                 << hexColour(material.colour).toUpper().toStdString()
                 << QString::asprintf("%02lX", std::lround(255 * material.opacity())).toStdString() << "\"/>\n";
            materials_.emplace(id, materials_.size());
            if (material.textures[Material::BaseColour].image) {
                task_.note(Text::tr("Textures were left out."));
            }
        }
        xml_ << "</basematerials>\n";
    }

    /// A mesh that goes by several names has none itself, and an object for each that holds it. `none` if it has no
    /// triangles.
    std::uint32_t resourceFor(NodeId object) {
        const auto [named, isNew] = named_.try_emplace({scene_.meshId(object), scene_.name(object)}, none);
        if (!isNew) {
            return named->second;
        }
        const bool isWrapped = ofManyNames_.contains(scene_.meshId(object));
        const auto [mesh, isFirst] = meshes_.try_emplace(scene_.meshId(object), none);
        if (isFirst) {
            named->second = mesh->second = addMesh(object, isWrapped ? std::string() : scene_.name(object));
        }
        if (isWrapped && mesh->second != none) {
            named->second = startObject(scene_.name(object));
            (xml_ << "><components><component objectid=\"").number(mesh->second) << "\"/></components></object>\n";
        }
        return named->second;
    }

    std::uint32_t startObject(const std::string& name) {
        (xml_ << "<object id=\"").number(++lastId_) << R"(" type="model")";
        if (!name.empty()) {
            xml_ << " name=\"" << xmlAttribute(name) << "\"";
        }
        return lastId_;
    }

    std::uint32_t addMesh(NodeId object, const std::string& name) {
        const Geometry& geometry = scene_.geometry(object);
        if (geometry.hasLinesOrPoints()) {
            task_.note(Text::tr("Lines and points were left out."));
        }
        if (!geometry.data().colours.empty()) {
            task_.note(Text::tr("The colours of vertices were left out."));
        }
        const PrintMesh mesh(geometry);
        if (mesh.facets.empty()) {
            return none;
        }
        if (!mesh.watertight) {
            leaking_.push_back(object);
        }
        const auto materialOf = [&](const PrintMesh::Facet& facet) {
            return materials_.at(scene_.mesh(object).materials[facet.part]);
        };
        const std::size_t usual = materialOf(mesh.facets.front());
        const std::uint32_t id = startObject(name);
        (xml_ << R"( pid="1" pindex=")").number(usual) << "\"><mesh><vertices>\n";
        for (const glm::vec3& vertex : mesh.vertices) {
            const glm::vec3 scaled = Vec3(vertex) * scale_ + 0.0;
            (((xml_ << "<vertex x=\"").number(scaled.x) << "\" y=\"").number(scaled.y) << "\" z=\"").number(scaled.z)
                << "\"/>\n";
        }
        xml_ << "</vertices><triangles>\n";
        for (const PrintMesh::Facet& facet : mesh.facets) {
            const auto [a, b, c] = facet.corners;
            (((xml_ << "<triangle v1=\"").number(a) << "\" v2=\"").number(b) << "\" v3=\"").number(c);
            if (materialOf(facet) != usual) {
                (xml_ << R"(" pid="1" p1=")").number(materialOf(facet));
            }
            xml_ << "\"/>\n";
        }
        xml_ << "</triangles></mesh></object>\n";
        return id;
    }

    /// The group that a 3MF has it in as one part of a print, or `none`.
    [[nodiscard]] NodeId printOf(NodeId object) const {
        const ModelId model = scene_.origin(object).model;
        if (model == none || !scene_.model(model).file.path.endsWith(".3mf", Qt::CaseInsensitive)) {
            return none;
        }
        for (const NodeId group : pathTo(scene_, scene_.parent(object))) {
            const Origin& origin = scene_.origin(group);
            if (origin.model == model && origin.entity != none && (scene_.flags(group) & wrapperFlag) == 0) {
                return group;
            }
        }
        return none;
    }

    /// A slicer arranges each item by itself, so the parts of one print become components of one object.
    std::vector<Placed> joinedIntoPrints(std::span<const Placed> parts) {
        std::vector<Placed> items;
        while (!parts.empty()) {
            const NodeId print = printOf(parts.front().object);
            const auto isOther = [&](const Placed& part) { return print == none || printOf(part.object) != print; };
            const auto count =
                static_cast<std::size_t>(std::find_if(parts.begin() + 1, parts.end(), isOther) - parts.begin());
            items.push_back(count == 1 ? parts.front() : Placed{none, startObject(scene_.name(print))});
            if (count > 1) {
                xml_ << "><components>\n";
                for (const auto& [object, resource] : parts.first(count)) {
                    addPlaced("component", resource, task_.toFile(object));
                }
                xml_ << "</components></object>\n";
            }
            parts = parts.subspan(count);
        }
        return items;
    }

    void addPlaced(const char* element, std::uint32_t resource, const Affine& place) {
        (xml_ << "<" << element << " objectid=\"").number(resource) << "\" transform=\"";
        const Mat3 turn = place.linear / scale_;
        xml_.number(turn[0].x + 0.0)
            .numbers(Vec2(turn[0].y, turn[0].z))
            .numbers(turn[1])
            .numbers(turn[2])
            .numbers(place.translation);
        xml_ << "\"/>\n";
    }

    ExportTask& task_;
    const Scene& scene_;
    double scale_;
    BufferedFile xml_;
    std::uint32_t lastId_ = materialsId;
    std::unordered_map<MaterialId, std::size_t> materials_;
    std::unordered_map<MeshId, std::uint32_t> meshes_;
    std::map<std::pair<MeshId, std::string_view>, std::uint32_t> named_;
    IdSet ofManyNames_;
    std::vector<NodeId> leaking_; ///< the first object of each such mesh
};

} // namespace

void writeThreeMf(ExportTask& task) {
    task.note(Text::tr("3MF holds named parts with their colours, but no groups or properties."));
    const std::string model = ThreeMfWriter(task).model();
    writeZip(task,
             std::to_array<ZipEntry>(
                 {{"[Content_Types].xml", contentTypes}, {"_rels/.rels", relationships}, {"3D/3dmodel.model", model}}));
}

} // namespace lariat
