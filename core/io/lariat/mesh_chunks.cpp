// Meshes with their geometries.
#include "core/base/parallel.h"
#include "core/io/lariat/chunks.h"
#include "core/mesh/vertices.h"

namespace lariat {
namespace {

static_assert(sizeof(Part) == 12 && sizeof(glm::vec3) == 12 && sizeof(glm::u16vec4) == 8);

constexpr const char* badMesh = QT_TRANSLATE_NOOP("lariat::Text", "a mesh is inconsistent");

/// Calls `visit` for each array of a geometry in the required chunk, in the file's order.
template <class Data, class Visit>
void forEachArray(Data& data, const Visit& visit) {
    visit(data.positions);
    visit(data.normals);
    visit(data.uvs[0]);
    visit(data.uvs[1]);
    visit(data.colours);
    visit(data.indices);
    visit(data.parts);
}

PointerTable<Geometry> geometriesOf(const SceneData& scene) {
    PointerTable<Geometry> geometries;
    for (const Mesh& mesh : scene.meshes) {
        geometries.numberOf(mesh.geometry.get());
    }
    return geometries;
}

void writeMeshes(ByteWriter& out, const Contents& contents) {
    PointerTable<Geometry> geometries = geometriesOf(contents.scene);
    out.count(geometries.items().size());
    for (const Geometry* geometry : geometries.items()) {
        forEachArray(geometry->data(), [&](const auto& values) { out.array(values); });
    }
    out.count(contents.scene.meshes.size());
    for (const Mesh& mesh : contents.scene.meshes) {
        out.text(mesh.name);
        out.value(geometries.numberOf(mesh.geometry.get()));
        out.array(mesh.materials);
    }
}

void checkGeometry(const MeshData& data) {
    const std::size_t vertices = data.positions.size();
    forEachAttribute([&](const auto& values) { require(values.empty() || values.size() == vertices, badMesh); }, data);
    require(std::ranges::all_of(data.positions, [](const glm::vec3& position) { return inRange(position); }) &&
                std::ranges::all_of(data.normals, finite<3>) && std::ranges::all_of(data.uvs[0], finite<2>) &&
                std::ranges::all_of(data.uvs[1], finite<2>),
            badNumber);
    require(!data.indices.empty() && std::ranges::max(data.indices) < vertices, badMesh);
    std::uint64_t covered = 0;
    for (const Part& part : data.parts) {
        require(part.corners() >= 1 && part.corners() <= 3 && part.first == covered && part.count > 0 &&
                    part.count % part.corners() == 0,
                badMesh);
        covered += part.count;
    }
    require(covered == data.indices.size(), badMesh);
}

std::vector<GeometryPtr> readGeometries(ByteReader& in) {
    std::vector<MeshData> meshes(in.count(7 * sizeof(std::uint32_t)));
    for (MeshData& data : meshes) {
        forEachArray(data, [&](auto& values) { in.array(values); });
    }
    std::vector<GeometryPtr> geometries(meshes.size());
    parallelEach(meshes.size(), [&](std::size_t i) {
        checkGeometry(meshes[i]);
        dropUnusedVertices(meshes[i]);
        geometries[i] = makeGeometry(std::move(meshes[i]));
    });
    return geometries;
}

void readMeshes(ByteReader& in, Contents& contents) {
    const std::vector<GeometryPtr> geometries = readGeometries(in);
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        Mesh mesh;
        mesh.name = in.text();
        const auto geometry = in.value<std::uint32_t>();
        require(geometry < geometries.size(), badMesh);
        mesh.geometry = geometries[geometry];
        in.array(mesh.materials);
        require(mesh.materials.size() == mesh.geometry->data().parts.size() &&
                    std::ranges::max(mesh.materials) < contents.scene.materials.size(),
                QT_TRANSLATE_NOOP("lariat::Text", "a mesh lacks a material"));
        contents.scene.add(std::move(mesh));
    }
}

void writeTangents(ByteWriter& out, const SceneData& scene) {
    const PointerTable<Geometry> geometries = geometriesOf(scene);
    for (const Geometry* geometry : geometries.items()) {
        const MeshData& data = geometry->data();
        MeshData used = data.tangents.empty() || data.normals.empty() ? MeshData() : data;
        dropUnusedVertices(used); // as a reader has by then
        out.array(used.tangents);
    }
}

/// A geometry never changes, so one with tangents is made again.
void readTangents(ByteReader& in, SceneData& scene) {
    std::unordered_map<GeometryPtr, GeometryPtr> completed;
    for (Mesh& mesh : scene.meshes.writable()) {
        const auto [entry, isNew] = completed.try_emplace(mesh.geometry, mesh.geometry);
        std::vector<glm::vec4> tangents;
        if (isNew) {
            in.array(tangents);
        }
        if (!tangents.empty()) {
            MeshData data = mesh.geometry->data();
            require(tangents.size() == data.normals.size(), badMesh);
            require(std::ranges::all_of(tangents, finite<4>), badNumber);
            data.tangents = std::move(tangents);
            entry->second = makeGeometry(std::move(data));
        }
        mesh.geometry = entry->second;
    }
}

PointerTable<Asset> assetsOf(const SceneData& scene) {
    PointerTable<Asset> assets;
    for (const Mesh& mesh : scene.meshes) {
        for (const AssetPtr& asset : mesh.assets) {
            assets.numberOf(asset.get());
        }
    }
    return assets;
}

void writeMeshDetails(ByteWriter& out, const Contents& contents) {
    writeTangents(out, contents.scene);
    PointerTable<Asset> assets = assetsOf(contents.scene);
    out.count(assets.items().size());
    for (const Asset* asset : assets.items()) {
        out.text(asset->copyright);
        writeExtras(out, asset->extras);
    }
    for (const Mesh& mesh : contents.scene.meshes) {
        writeExtras(out, mesh.extras);
        out.count(mesh.assets.size());
        for (const AssetPtr& asset : mesh.assets) {
            out.value(assets.numberOf(asset.get()));
        }
    }
}

void readMeshDetails(ByteReader& in, Contents& contents) {
    readTangents(in, contents.scene);
    std::vector<AssetPtr> assets(in.count(8));
    for (AssetPtr& asset : assets) {
        asset = std::make_shared<const Asset>(Asset{in.text(), readExtras(in)});
    }
    for (Mesh& mesh : contents.scene.meshes.writable()) {
        mesh.extras = readExtras(in);
        for (std::uint32_t left = in.count(4); left > 0; --left) {
            const auto asset = in.value<std::uint32_t>();
            require(asset < assets.size(), badMesh);
            mesh.assets.push_back(assets[asset]);
        }
    }
}

void writeMechanical(ByteWriter& out, const Contents& contents) {
    const PointerTable<Asset> assets = assetsOf(contents.scene);
    for (const Asset* asset : assets.items()) {
        out.value(asset->mechanical);
    }
}

/// An asset never changes, so each is made again.
void readMechanical(ByteReader& in, Contents& contents) {
    std::unordered_map<AssetPtr, AssetPtr> completed;
    for (Mesh& mesh : contents.scene.meshes.writable()) {
        for (AssetPtr& asset : mesh.assets) {
            AssetPtr& known = completed[asset];
            if (!known) {
                known = std::make_shared<const Asset>(Asset{asset->copyright, asset->extras, in.choice(true)});
            }
            asset = known;
        }
    }
}

} // namespace

const ChunkKind meshesChunk{"MESH", writeMeshes, readMeshes};
const ChunkKind meshDetailsChunk{"mshx", writeMeshDetails, readMeshDetails};
const ChunkKind mechanicalChunk{"mech", writeMechanical, readMechanical};

} // namespace lariat
