// Meshes with their geometries.
//
// MESH         list<geometry>, list<asset>, list<mesh>
// geometry     list<f32[3]> positions, list<f32[3]> normals, two list<f32[2]> UV sets, list<u16[4]> linear colours,
//              list<u32> indices, list<part>, list<f32[4]> tangents, faceting, list<attribute> by rising target and
//              name. It is posed, and then has its stored POSITION, NORMAL and TANGENT as attributes. It has no
//              tangents, or one for each vertex that it uses; a fourth value of 0 marks a vertex without one
// attribute    u32 morph target or 0xFFFFFFFF, text glTF's name, u8 columns, u8 storage (0 float, 1 and 2 signed and
//              unsigned byte, 3 and 4 short), bool normalised, f32 the target's weight, list<f32[4]> values
// faceting     f64 how far the facets may stray from exact faces or 0, f64[2] the exact area and volume over theirs
// part         u32 corners of a primitive (1, 2 or 3), u32 first index, u32 number of indices
// mesh         text name, id geometry, list<id> a material for each part, extras, list<id> assets, list<body>
// body         text name, u32 how many vertices it has after those of the bodies before it, faceting
// asset        text copyright, extras, bool it is a STEP, IGES, 3MF or AMF file, text the name of its scene, list<text>
//              variants, list<scene> other scenes, u32 how many of those come first
// scene        text name, extras, list<u8> a whole document, or nothing

#include "core/base/parallel.h"
#include "core/io/lariat/chunks.h"
#include "core/mesh/vertices.h"

namespace lariat {
namespace {

static_assert(sizeof(Part) == 12 && sizeof(glm::vec3) == 12 && sizeof(glm::u16vec4) == 8 && sizeof(Faceting) == 24);

/// Calls `visit` for each array of a geometry but its tangents, in the file's order.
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

Faceting readFaceting(ByteReader& in) {
    const auto faceting = in.value<Faceting>();
    const auto [deviation, areaRatio, volumeRatio] = faceting;
    require(deviation >= 0 && areaRatio > 0 && volumeRatio > 0 && std::isfinite(deviation + areaRatio + volumeRatio),
            badNumber);
    return faceting;
}

void writeCarried(ByteWriter& out, const MeshData& data) {
    out.count(data.carried.size());
    for (const auto& [layout, values] : data.carried) {
        out.value(std::int32_t{layout.target});
        out.text(layout.name);
        out.value(layout.columns);
        out.value(layout.storage);
        out.value(layout.normalised);
        out.value(layout.weight);
        out.array(values);
    }
}

void readCarried(ByteReader& in, MeshData& data) {
    for (std::uint32_t left = in.count(19); left > 0; --left) {
        CarriedAttribute attribute{{in.value<std::int32_t>(), in.text(), in.choice<std::uint8_t>(4),
                                    in.choice(CarriedAttribute::UnsignedShort), in.choice(true), readFloat(in)}};
        in.array(attribute.values);
        require(attribute.layout.columns > 0 && attribute.layout.target >= CarriedAttribute::noTarget &&
                    attribute.layout.target <= data.targetCount() && attribute.values.size() == data.positions.size() &&
                    (data.carried.empty() || data.carried.back().key() < attribute.key()),
                badMesh);
        require(std::ranges::all_of(attribute.values, finite<4>), badNumber);
        data.carried.push_back(std::move(attribute));
    }
}

void checkGeometry(const MeshData& data) {
    const std::size_t vertices = data.positions.size();
    forEachAttribute([&](const auto& values) { require(values.empty() || values.size() == vertices, badMesh); }, data);
    require(std::ranges::all_of(data.positions, [](const glm::vec3& position) { return inRange(position); }) &&
                std::ranges::all_of(data.normals, finite<3>) && std::ranges::all_of(data.uvs[0], finite<2>) &&
                std::ranges::all_of(data.uvs[1], finite<2>) && std::ranges::all_of(data.tangents, finite<4>),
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

void writeMeshes(ByteWriter& out, const Contents& contents) {
    PointerTable<Geometry> geometries;
    PointerTable<Asset> assets;
    for (const Mesh& mesh : contents.scene.meshes) {
        geometries.numberOf(mesh.geometry.get());
        for (const AssetPtr& asset : mesh.assets) {
            assets.numberOf(asset.get());
        }
    }
    out.count(geometries.items().size());
    for (const Geometry* geometry : geometries.items()) {
        const MeshData& data = geometry->data();
        forEachArray(data, [&](const auto& values) { out.array(values); });
        out.array(std::span(data.tangents).first(data.normals.empty() ? 0 : data.tangents.size()));
        out.value(data.faceting);
        writeCarried(out, data);
    }
    out.count(assets.items().size());
    for (const Asset* asset : assets.items()) {
        writeAsset(out, *asset);
    }
    out.count(contents.scene.meshes.size());
    for (const Mesh& mesh : contents.scene.meshes) {
        out.text(mesh.name);
        out.value(geometries.numberOf(mesh.geometry.get()));
        out.array(mesh.materials);
        writeExtras(out, mesh.extras);
        out.count(mesh.assets.size());
        for (const AssetPtr& asset : mesh.assets) {
            out.value(assets.numberOf(asset.get()));
        }
        out.count(mesh.bodies.size());
        for (const MeshBody& body : mesh.bodies) {
            out.text(body.name);
            out.value(body.vertices);
            out.value(body.faceting);
        }
    }
}

void readMeshes(ByteReader& in, Contents& contents) {
    const std::vector<GeometryPtr> geometries = readGeometries(in, true);
    std::vector<AssetPtr> assets(in.count(9));
    for (AssetPtr& asset : assets) {
        asset = readAsset(in);
    }
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        Mesh mesh = readMesh(in, geometries, contents.scene);
        readMeshDetails(in, assets, mesh);
        mesh.bodies.resize(in.count(8 + sizeof(Faceting)));
        for (MeshBody& body : mesh.bodies) {
            body = {in.text(), in.value<std::uint32_t>(), readFaceting(in)};
        }
        contents.scene.add(std::move(mesh));
    }
}

} // namespace

void writeAsset(ByteWriter& out, const Asset& asset) {
    out.text(asset.copyright);
    writeExtras(out, asset.extras);
    out.value(asset.mechanical);
    out.text(asset.sceneName);
    out.count(asset.variants.size());
    for (const std::string& name : asset.variants) {
        out.text(name);
    }
    out.count(asset.otherScenes.size());
    for (const OtherScene& scene : asset.otherScenes) {
        out.text(scene.name);
        writeExtras(out, scene.extras);
        out.array(scene.document);
    }
    out.value(asset.scenePlace);
}

AssetPtr readAsset(ByteReader& in) {
    Asset asset{in.text(), readExtras(in), in.choice(true), in.text()};
    asset.variants.resize(in.count(4));
    std::ranges::generate(asset.variants, [&] { return in.text(); });
    for (std::uint32_t left = in.count(12); left > 0; --left) {
        in.array(asset.otherScenes.emplace_back(OtherScene{in.text(), readExtras(in)}).document);
    }
    asset.scenePlace = in.value<std::uint32_t>();
    require(asset.scenePlace <= asset.otherScenes.size(), badNumber);
    return std::make_shared<const Asset>(std::move(asset));
}

std::vector<GeometryPtr> readGeometries(ByteReader& in, bool withDetails) {
    std::vector<MeshData> meshes(in.count(7 * sizeof(std::uint32_t)));
    for (MeshData& data : meshes) {
        forEachArray(data, [&](auto& values) { in.array(values); });
        if (withDetails) {
            in.array(data.tangents);
            require(data.tangents.empty() || !data.normals.empty(), badMesh);
            data.faceting = readFaceting(in);
            readCarried(in, data);
        }
    }
    std::vector<GeometryPtr> geometries(meshes.size());
    parallelEach(meshes.size(), [&](std::size_t i) {
        checkGeometry(meshes[i]);
        dropUnusedVertices(meshes[i]);
        geometries[i] = makeGeometry(std::move(meshes[i]));
    });
    return geometries;
}

Mesh readMesh(ByteReader& in, const std::vector<GeometryPtr>& geometries, const SceneData& scene) {
    Mesh mesh;
    mesh.name = in.text();
    const auto geometry = in.value<std::uint32_t>();
    require(geometry < geometries.size(), badMesh);
    mesh.geometry = geometries[geometry];
    in.array(mesh.materials);
    require(mesh.materials.size() == mesh.geometry->data().parts.size() &&
                std::ranges::max(mesh.materials) < scene.materials.size(),
            QT_TRANSLATE_NOOP("lariat::Text", "a mesh lacks a material"));
    return mesh;
}

void readMeshDetails(ByteReader& in, const std::vector<AssetPtr>& assets, Mesh& mesh) {
    mesh.extras = readExtras(in);
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        const auto asset = in.value<std::uint32_t>();
        require(asset < assets.size(), badMesh);
        mesh.assets.push_back(assets[asset]);
    }
}

const ChunkKind meshesChunk{"MESH", writeMeshes, readMeshes};

} // namespace lariat
