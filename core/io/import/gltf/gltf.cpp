#include "core/io/import/readers.h"

#include "core/base/limits.h"
#include "core/io/import/gltf/materials.h"
#include "core/io/import/gltf/nodes.h"
#include "core/io/lariat/format.h"
#include "core/scene/baseline.h"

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
                                   "KHR_node_visibility",     "KHR_texture_basisu",         "KHR_texture_transform",
                                   "KHR_materials_variants"};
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

Asset assetOf(const File& file, const Json& scene) {
    const Json& root = file.root;
    Asset asset{.copyright = std::string(root["asset"]["copyright"].text()),
                .sceneName = std::string(scene["name"].text()),
                .variants = variantNames(file)};
    keepExtras(root["asset"], "asset", asset.extras);
    if (const Json extras = root["asset"]["extras"]; extras[scalarsMark]) {
        asset.extras["asset"] = extras.writtenWithout(std::array{scalarsMark});
        std::erase_if(asset.extras, [](const auto& entry) { return entry.second == "{}"; });
    }
    keepExtras(scene, "scene", asset.extras);
    keepExtras(root, "file", asset.extras);
    for (std::size_t i = 0; i < asset.variants.size(); ++i) {
        keepExtras(file.variants[i], "variant/" + asset.variants[i], asset.extras);
    }
    return asset;
}

/// `asset` may be null.
void readScene(File& file, const Json& json, const ComponentReader& components, const AssetPtr& asset,
               SceneBuilder& scene) {
    scene.noteRoles(roleFlags);
    const Tree tree = readNodes(file, json, components, scene);
    readMeshes(file, tree.uses, tree.placed, asset, scene);
    if (tree.uses.empty() && asset) {
        for (const NodeId id : tree.placed) {
            if (Components marker = id == none ? Components() : scene.components(id); marker.isMarker()) {
                marker.asset = asset;
                scene.setComponents(id, std::move(marker));
            }
        }
    }
}

/// The nodes of `other` that are in the scene `chosen` too. Scenes share whole trees, or nothing.
NodeSet sharedWith(const File& file, const Json& chosen, const SceneData& other) {
    IdSet roots;
    for (const Json& root : chosen["nodes"].items()) {
        roots.insert(static_cast<std::uint32_t>(file.nodes.place(root)));
    }
    NodeSet shared;
    for (NodeId id = 0; id < other.size(); ++id) {
        if (roots.contains(other.models[0].baseline->records[id]) || shared.contains(other.parents[id])) {
            shared.insert(id);
        }
    }
    return shared;
}

/// Those that cannot be read are left out, with a warning.
void addOtherScenes(File& file, std::size_t chosen, const ComponentReader& components, Asset& asset) {
    std::size_t bytes = 0;
    for (std::size_t number = 0; number < file.scenes.size() && bytes <= limits::unpackedBytes; ++number) {
        if (number == chosen) {
            continue;
        }
        const Json& json = file.scenes[number];
        OtherScene other{std::string(json["name"].text())};
        keepExtras(json, "scene", other.extras);
        try {
            if (!json["nodes"].items().empty()) {
                SceneBuilder builder;
                readScene(file, json, components, nullptr, builder);
                const ImportOptions& options = file.source.options;
                Contents contents{std::move(builder).finish(other.name, {.unit = options.unit, .up = options.up},
                                                            file.source.warnings)};
                recordBaseline(contents.scene);
                contents.selection = sharedWith(file, file.scenes[chosen], contents.scene);
                other.document = encode(contents);
            }
            limits::requireUnpackedBytes(bytes += other.document.size());
            asset.otherScenes.push_back(std::move(other));
            asset.scenePlace += number < chosen ? 1 : 0;
        } catch (const Error& failure) {
            file.source.warnings.add(
                Text::tr("Its scene %1 was left out. %2").arg(QString::number(number + 1), messageOf(failure)));
        }
    }
    file.source.warnings.addCount(
        Text::tr("Only the default scene is shown. Other scenes, which go along to glTF as they are: %1."),
        asset.otherScenes.size());
}

void readFile(File& file, SceneBuilder& scene) {
    checkExtensions(file.root, file.source.warnings);
    const std::size_t number = file.scenes.size() > 0 && file.root["scene"] ? file.scenes.place(file.root["scene"]) : 0;
    const Json chosen = file.scenes.size() > 0 ? file.scenes[number] : Json();
    const ComponentReader components(file);
    Asset asset = assetOf(file, chosen);
    addOtherScenes(file, number, components, asset);
    readScene(file, chosen, components, asset == Asset() ? nullptr : std::make_shared<const Asset>(asset), scene);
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
