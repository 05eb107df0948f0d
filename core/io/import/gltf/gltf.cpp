#include "core/io/import/readers.h"

#include "core/io/import/gltf/materials.h"
#include "core/io/import/gltf/nodes.h"

#include <QtEndian>

namespace lariat {
namespace gltf {
namespace {

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

Chunks splitGlb(std::string_view glb) {
    constexpr std::size_t fileHeader = 12;
    constexpr std::size_t chunkHeader = 8; // a length and a tag
    const auto chunkAt = [&](std::size_t at) {
        if (at + chunkHeader > glb.size() || qFromLittleEndian<quint32>(&glb[at]) > glb.size() - at - chunkHeader) {
            throw cutShort();
        }
        return glb.substr(at + chunkHeader, qFromLittleEndian<quint32>(&glb[at]));
    };
    Chunks chunks{chunkAt(fileHeader), {}};
    // A chunk should be padded to four bytes, with the padding in its length. Writers forget either.
    const std::size_t end = fileHeader + chunkHeader + chunks.json.size();
    for (const std::size_t at : {end, (end + 3) / 4 * 4}) {
        if (at + chunkHeader <= glb.size() && glb.substr(at + 4, 3) == "BIN") {
            chunks.binary = chunkAt(at);
            return chunks;
        }
    }
    if (qFromLittleEndian<quint32>(&glb[8]) > glb.size() + 3) {
        throw cutShort();
    }
    return chunks;
}

/// Refuses a file that cannot do without an extension that we lack, and warns of the others.
void checkExtensions(const Json& root, Warnings& warnings) {
    const auto isKnown = [](std::string_view name) {
        constexpr std::array known{"EXT_mesh_gpu_instancing", "EXT_meshopt_compression",    "EXT_texture_webp",
                                   "KHR_lights_punctual",     "KHR_draco_mesh_compression", "KHR_mesh_quantization",
                                   "KHR_node_visibility",     "KHR_texture_basisu",         "KHR_texture_transform"};
        return isMaterialExtension(name) || std::find(known.begin(), known.end(), name) != known.end();
    };
    for (const Json& name : root["extensionsRequired"].items()) {
        if (!isKnown(name.text())) {
            throw Error(Text::tr("It requires the glTF extension %1, which Lariat does not support. Export it again "
                                 "without that.")
                            .arg(toQString(name.text())));
        }
    }
    for (const Json& name : root["extensionsUsed"].items()) {
        if (!isKnown(name.text())) {
            warnings.add(Text::tr("What the glTF extension %1 adds was left out.").arg(toQString(name.text())));
        }
    }
}

/// Null if the file says nothing of itself.
AssetPtr assetOf(const Json& root, const Json& scene) {
    Asset asset{std::string(root["asset"]["copyright"].text())};
    keepExtras(root["asset"], "asset", asset.extras);
    if (const Json extras = root["asset"]["extras"]; extras[scalarsMark]) {
        asset.extras["asset"] = extras.writtenWithout(std::array{scalarsMark});
        std::erase_if(asset.extras, [](const auto& entry) { return entry.second == "{}"; });
    }
    keepExtras(scene, "scene", asset.extras);
    keepExtras(root, "file", asset.extras);
    return asset == Asset() ? nullptr : std::make_shared<const Asset>(std::move(asset));
}

void readFile(File& file, SceneBuilder& scene) {
    Warnings& warnings = file.source.warnings;
    checkExtensions(file.root, warnings);
    warnings.addDropped({.animations = file.root["animations"].items().size(),
                         .lights = file.root["extensions"]["KHR_lights_punctual"]["lights"].items().size(),
                         .cameras = file.root["cameras"].items().size()});
    Json chosen;
    if (file.scenes.size() > 0) {
        chosen = file.root["scene"] ? file.scenes[file.root["scene"]] : file.scenes[0];
        warnings.addCount(Text::tr("Only the default scene was read. Other scenes left out: %1."),
                          file.scenes.size() - 1);
    }
    const Tree tree = readNodes(file, chosen, scene);
    readMeshes(file, tree.uses, tree.placed, assetOf(file.root, chosen), scene);
}

} // namespace
} // namespace gltf

void readGltf(const Source& source, SceneBuilder& scene) {
    if (source.bytes.startsWith("glTF\x01")) {
        readWithAssimp(source, scene);
        return;
    }
    const std::string_view bytes = viewOf(source.bytes);
    const gltf::Chunks chunks = bytes.starts_with("glTF") ? gltf::splitGlb(bytes) : gltf::Chunks{bytes, {}};
    const QByteArrayView text(chunks.json);
    const gltf::JsonText json(source.decode(QByteArray::fromRawData(text.data(), text.size())));
    if (json.root()["meshes"].isObject()) { // version 1 has names where version 2 has numbers
        readWithAssimp(source, scene);
        return;
    }
    if (!json.root()["asset"] && !json.root()["meshes"]) {
        throw Error(Text::tr("It is not a glTF file."));
    }
    gltf::File file(source, json.root(), chunks.binary);
    gltf::readFile(file, scene);
}

} // namespace lariat
