#include "core/io/export/gltf/meshes.h"

#include "core/base/parallel.h"
#include "core/mesh/solid.h"

#include <ranges>

namespace lariat::gltf_export {
namespace {

/// Whether a viewer that drops back faces would leave holes in it: it is no solid, or does not face out all over.
bool showsItsBack(const Geometry& geometry) {
    const MeshData& mesh = geometry.data();
    const std::optional<double> volume = volumeOf(mesh);
    if (!volume) {
        return geometry.triangleCount() > 0;
    }
    const Vec3 apex = geometry.bounds().centre();
    double enclosed = 0; // as the faces are wound
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        enclosed += glm::dot(mesh.corner(first) - apex, mesh.faceNormal(first)) / 6;
    });
    return std::abs(enclosed - *volume) > 1e-4 * *volume;
}

/// glTF demands unit length.
template <class Vector>
std::vector<Vector> normalised(std::vector<Vector> vectors) {
    for (Vector& vector : vectors) {
        if (const glm::vec3 along(vector); std::abs(glm::length(along) - 1) >= 1e-5F) {
            const glm::vec3 unit = unitOr(along, unitAxis(1));
            vector.x = unit.x;
            vector.y = unit.y;
            vector.z = unit.z;
        }
    }
    return vectors;
}

} // namespace

MeshWriter::MeshWriter(ExportTask& task, Parts& parts) : task_(task), parts_(parts), materials_(task.scene, parts) {
    std::vector<std::pair<const Geometry* const, bool>*> open;
    const auto isUnstated = [&](MaterialId id) { return task.scene.material(id).sides == Sides::Unstated; };
    for (const NodeId id : task.objects) {
        if (std::ranges::any_of(task.scene.mesh(id).materials, isUnstated)) {
            if (const auto [entry, isNew] = showsItsBack_.try_emplace(&task.scene.geometry(id)); isNew) {
                open.push_back(&*entry);
            }
        }
    }
    parallelEach(open.size(), [&](std::size_t i) {
        task.progress.report(0.0);
        open[i]->second = showsItsBack(*open[i]->first);
    });
}

const MeshWriter::Entry& MeshWriter::entryOf(MeshId id) {
    const auto [entry, isNew] = meshes_.try_emplace(id);
    if (!isNew) {
        return entry->second;
    }
    const Mesh& mesh = task_.scene.data().meshes[id];
    JsonWriter json;
    json.member("name", mesh.name, "").key("primitives").beginArray();
    for (std::size_t part = 0; part < mesh.materials.size(); ++part) {
        JsonWriter primitive =
            primitiveOf(task_.partOf(*mesh.geometry, part), mesh.materials[part], showsItsBack_[mesh.geometry.get()]);
        writeExtras(primitive, mesh.extras, std::to_string(part));
        json.beginObject().raw(primitive.text()).endObject();
    }
    json.endArray();
    if (task_.withProperties && mesh.extras.contains("mesh")) { // they are its objects' properties
        writeExtras(json, mesh.extras, "mesh");
        entry->second.extras = membersOf(mesh.extras.at("mesh"));
    }
    for (const AssetPtr& asset : mesh.assets) {
        if (std::ranges::none_of(assets_,
                                 [&](const Asset* known) { return known == asset.get() || *known == *asset; })) {
            assets_.push_back(asset.get());
        }
    }
    entry->second.index = parts_.meshes.add(json);
    return entry->second;
}

MeshWriter::Shape MeshWriter::shapeOf(const MeshData& part) {
    Buffer& buffer = parts_.buffer;
    Shape shape;
    constexpr std::array modes{0, 1, 4}; // of points, lines and triangles
    shape.members.member("mode", modes[part.parts.front().corners() - 1], modes.back());
    if (!std::ranges::equal(part.indices, std::views::iota(std::size_t{0}, part.positions.size()))) {
        const bool wide = part.positions.size() > 0xffff; // the index 0xffff itself is reserved
        const std::vector<std::uint16_t> narrow(part.indices.begin(), wide ? part.indices.begin() : part.indices.end());
        shape.members.member("indices", parts_.accessors.add(wide ? buffer.addIndices(std::span(part.indices))
                                                                  : buffer.addIndices(std::span(narrow))));
    }

    const auto add = [&](const char* name, const JsonWriter& accessor) {
        shape.attributes.member(name, parts_.accessors.add(accessor));
    };
    Box bounds;
    for (const glm::vec3& position : part.positions) {
        bounds.add(Vec3(position));
    }
    add("POSITION",
        buffer.addAttribute(part.positions).member("min", glm::vec3(bounds.min)).member("max", glm::vec3(bounds.max)));
    if (std::ranges::any_of(part.normals, [](const glm::vec3& normal) { return normal != glm::vec3(0); })) {
        add("NORMAL", buffer.addAttribute(normalised(part.normals)));
        // Where some vertices have no tangent, viewers are left to work them all out.
        const auto hasSign = [](const glm::vec4& tangent) { return std::abs(tangent.w) == 1; };
        if (!part.tangents.empty() && std::ranges::all_of(part.tangents, hasSign)) {
            add("TANGENT", buffer.addAttribute(normalised(part.tangents)));
        }
    }
    if (std::ranges::any_of(part.colours, [](const glm::u16vec4& colour) { return colour != glm::u16vec4(0xffff); })) {
        add("COLOR_0", buffer.addAttribute(part.colours));
    }
    return shape;
}

JsonWriter MeshWriter::primitiveOf(const MeshData& part, MaterialId id, bool isOpen) {
    const auto [entry, isNew] = shapes_.try_emplace(&part);
    Shape& shape = entry->second;
    if (isNew) {
        shape = shapeOf(part);
    }
    // glTF demands every UV set that a texture names, and those below it.
    const Material& material = task_.scene.material(id);
    std::size_t sets = part.uvs[1].empty() ? (part.uvs[0].empty() ? 0 : 1) : 2;
    forEachTexture(material, [&](const Texture& texture) {
        sets = std::max<std::size_t>(sets, texture.exists() ? texture.uvSet + 1 : 0);
    });
    for (; shape.uvSets < sets; ++shape.uvSets) {
        std::vector<glm::vec2> uvs = part.uvs[shape.uvSets];
        uvs.resize(part.positions.size(), glm::vec2(0));
        shape.attributes.member("TEXCOORD_" + std::to_string(shape.uvSets),
                                parts_.accessors.add(parts_.buffer.addAttribute(uvs)));
    }
    const bool twoSided = material.sides == Sides::Unstated ? isOpen : material.sides == Sides::Two;
    JsonWriter primitive = shape.members;
    primitive.object("attributes", shape.attributes).member("material", materials_.indexOf(id, twoSided));
    return primitive;
}

} // namespace lariat::gltf_export
