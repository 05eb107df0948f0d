// Materials with their images, and meshes with their geometries.
#include "core/base/parallel.h"
#include "core/io/document/chunks.h"
#include "core/io/document/pointer_table.h"
#include "core/mesh/vertices.h"

namespace lariat {
namespace {

static_assert(sizeof(Part) == 12 && sizeof(glm::vec3) == 12 && sizeof(glm::u16vec4) == 8);

constexpr const char* badNumber = QT_TRANSLATE_NOOP("lariat::Text", "a number is out of range");
constexpr const char* badMesh = QT_TRANSLATE_NOOP("lariat::Text", "a mesh is inconsistent");

template <int N>
bool finite(const glm::vec<N, float>& v) {
    return glm::all(glm::lessThanEqual(glm::abs(v), glm::vec<N, float>(std::numeric_limits<float>::max())));
}

template <int N>
glm::vec<N, float> readFinite(ByteReader& in) {
    const auto v = in.value<glm::vec<N, float>>();
    require(finite(v), badNumber);
    return v;
}

float readFloat(ByteReader& in) {
    return readFinite<1>(in).x;
}

void writeTexture(ByteWriter& out, const Texture& texture, PointerTable<Image>& images) {
    out.value(images.numberOf(texture.image.get()));
    out.value(texture.uvSet);
    out.value(texture.wrap);
    out.value(texture.pixelated);
    out.value(texture.offset);
    out.value(texture.scale);
    out.value(texture.rotation);
    out.value(texture.strength);
}

Texture readTexture(ByteReader& in, const std::vector<ImagePtr>& images) {
    Texture texture;
    if (const auto image = in.value<std::uint32_t>(); image != none) {
        require(image < images.size(), QT_TRANSLATE_NOOP("lariat::Text", "a texture has no image"));
        texture.image = images[image];
    }
    texture.uvSet = in.choice<std::uint8_t>(1);
    texture.wrap = {in.choice(Wrap::Mirror), in.choice(Wrap::Mirror)};
    texture.pixelated = in.choice(true);
    texture.offset = readFinite<2>(in);
    texture.scale = readFinite<2>(in);
    texture.rotation = readFloat(in);
    texture.strength = readFloat(in);
    return texture;
}

void writeMaterials(ByteWriter& out, const Contents& contents) {
    PointerTable<Image> images;
    for (const Material& material : contents.scene.materials) {
        for (const Texture& texture : material.textures) {
            images.numberOf(texture.image.get());
        }
    }
    out.count(images.items().size());
    for (const Image* image : images.items()) {
        out.text(image->name());
        out.array(image->bytes());
    }
    out.count(contents.scene.materials.size());
    for (const Material& material : contents.scene.materials) {
        out.text(material.name);
        out.value(material.colour);
        out.value(material.emissive);
        out.value(material.metallic);
        out.value(material.roughness);
        out.value(material.alphaCutoff);
        out.value(material.alphaMode);
        out.value(material.doubleSided);
        for (const Texture& texture : material.textures) {
            writeTexture(out, texture, images);
        }
    }
}

std::vector<ImagePtr> readImages(ByteReader& in) {
    std::vector<std::pair<std::string, QByteArray>> files(in.count(8));
    for (auto& [name, bytes] : files) {
        name = in.text();
        in.array(bytes);
    }
    std::vector<ImagePtr> images(files.size());
    parallelEach(files.size(), [&](std::size_t i) {
        try {
            images[i] = std::make_shared<const Image>(files[i].first, files[i].second);
        } catch (const Error&) {
            throwDamaged(QT_TRANSLATE_NOOP("lariat::Text", "an image cannot be decoded"));
        }
    });
    return images;
}

void readMaterials(ByteReader& in, Contents& contents) {
    const std::vector<ImagePtr> images = readImages(in);
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        Material material;
        material.name = in.text();
        material.colour = readFinite<4>(in);
        material.emissive = readFinite<3>(in);
        material.metallic = readFloat(in);
        material.roughness = readFloat(in);
        material.alphaCutoff = readFloat(in);
        material.alphaMode = in.choice(AlphaMode::Blend);
        material.doubleSided = in.choice(true);
        for (Texture& texture : material.textures) {
            texture = readTexture(in, images);
        }
        contents.scene.add(std::move(material));
    }
}

void writeMeshes(ByteWriter& out, const Contents& contents) {
    PointerTable<Geometry> geometries;
    for (const Mesh& mesh : contents.scene.meshes) {
        geometries.numberOf(mesh.geometry.get());
    }
    out.count(geometries.items().size());
    for (const Geometry* geometry : geometries.items()) {
        forEachAttribute([&](const auto& attribute) { out.array(attribute); }, geometry->data());
        out.array(geometry->data().indices);
        out.array(geometry->data().parts);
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
        forEachAttribute([&](auto& attribute) { in.array(attribute); }, data);
        in.array(data.indices);
        in.array(data.parts);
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

} // namespace

const ChunkKind materialsChunk{"MATL", writeMaterials, readMaterials};
const ChunkKind meshesChunk{"MESH", writeMeshes, readMeshes};

} // namespace lariat
