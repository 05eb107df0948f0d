#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/export/buffered_file.h"
#include "core/io/export/gltf/nodes.h"
#include "core/io/lariat/format.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"
#include "core/scene/rigs.h"

#include <deque>

namespace lariat {
namespace gltf_export {
namespace {

using Pieces = std::vector<std::string_view>;

std::size_t sizeOf(const Pieces& pieces) {
    std::size_t size = 0;
    for (const std::string_view piece : pieces) {
        size += piece.size();
    }
    return size;
}

void writePieces(BufferedFile& file, const Pieces& pieces, Progress& progress) {
    constexpr std::size_t block = 1 << 18;
    for (const std::string_view piece : pieces) {
        for (std::size_t at = 0; at < piece.size(); at += block) {
            progress.report(progress.fraction());
            file << piece.substr(at, block);
        }
    }
}

void writeBase64(BufferedFile& file, const Pieces& pieces, Progress& progress) {
    constexpr std::size_t block = 3 << 16;
    std::string waiting;
    const auto encode = [&](std::size_t count) {
        const QByteArray text = QByteArray::fromRawData(waiting.data(), static_cast<qsizetype>(count)).toBase64();
        file << std::string_view(text.data(), text.size());
        waiting.erase(0, count);
    };
    for (const std::string_view piece : pieces) {
        for (std::size_t at = 0; at < piece.size(); at += block) {
            progress.report(progress.fraction());
            waiting += piece.substr(at, block);
            encode(waiting.size() / 3 * 3);
        }
    }
    encode(waiting.size());
}

/// A whole glb.
void writeChunks(BufferedFile& file, const Pieces& json, const Pieces& buffer, Progress& progress) {
    const auto writeSize = [&](std::size_t size) { file.binary(static_cast<std::uint32_t>(size)); };
    constexpr std::size_t fileHeader = 12;
    constexpr std::size_t chunkHeader = 8;
    (file << "glTF").binary(std::uint32_t{2});
    writeSize(fileHeader + chunkHeader + sizeOf(json) + (buffer.empty() ? 0 : chunkHeader + sizeOf(buffer)));
    writeSize(sizeOf(json));
    writePieces(file << "JSON", json, progress);
    if (!buffer.empty()) {
        writeSize(sizeOf(buffer));
        writePieces(file << std::string_view("BIN\0", 4), buffer, progress);
    }
}

void forEachAssetOf(const Scene& scene, NodeId id, const std::function<void(const AssetPtr&)>& visit) {
    if (scene.isObject(id)) {
        std::ranges::for_each(scene.mesh(id).assets, visit);
    } else {
        visit(scene.components(id).asset);
    }
}

/// What the files that the task's nodes came from say of themselves, without repeats.
std::vector<const Asset*> assetsOf(const ExportTask& task) {
    std::vector<const Asset*> assets;
    std::unordered_set<const Asset*> seen{nullptr};
    const auto add = [&](const AssetPtr& asset) {
        if (seen.insert(asset.get()).second && *asset != Asset{.copyright = {}, .mechanical = asset->mechanical} &&
            std::ranges::none_of(assets, [&](const Asset* known) { return *known == *asset; })) {
            assets.push_back(asset.get());
        }
    };
    for (const NodeId id : task.nodes) {
        forEachAssetOf(task.scene, id, add);
    }
    return assets;
}

/// What the task has of the file that an asset came with.
struct Remains {
    IdSet records;
    bool areMost = true;
};

Remains remainsOf(const ExportTask& task, const Asset& asset) {
    NodeSet bearers;
    std::unordered_map<const Asset*, bool> isAlike{{nullptr, false}};
    for (const NodeId id : task.nodes) {
        forEachAssetOf(task.scene, id, [&](const AssetPtr& each) {
            const auto [entry, isNew] = isAlike.try_emplace(each.get());
            entry->second |= isNew && each->otherScenes == asset.otherScenes;
            if (entry->second) {
                bearers.insert(id);
            }
        });
    }
    Remains remains;
    const auto carriers = carriersOf(task.scene.data(), task.nodes);
    for (const ModelId model : modelsOf(task.scene, bearers)) {
        if (const std::shared_ptr<const Baseline>& baseline = task.scene.model(model).baseline) {
            const std::vector<Digest>& merged = task.scene.model(model).merged;
            const std::vector<Trace> traces = merged.empty() ? std::vector<Trace>() : baseline->traces();
            const auto isMerged = [&](const Trace& trace) { return std::ranges::binary_search(merged, trace.exact); };
            auto present = static_cast<std::size_t>(std::ranges::count_if(baseline->deleted, isMerged));
            for (std::uint32_t row = 0; row < baseline->size(); ++row) {
                if (baseline->records[row] != none &&
                    (carriers[model][row] != none || (!traces.empty() && isMerged(traces[row])))) {
                    remains.records.insert(baseline->records[row]);
                    ++present;
                }
            }
            remains.areMost &=
                !task.scene.model(model).isPickedFrom && 2 * present >= baseline->size() - 1 + baseline->deleted.size();
        }
    }
    return remains;
}

/// In the tree's order. A node that it shares with the edited scene goes only if that one goes.
std::vector<NodeId> nodesToWrite(const Scene& other, const NodeSet& shared, const Remains& remains) {
    NodeSet kept = other.nodes();
    for (const NodeId id : shared) {
        if (!remains.records.contains(other.model(0).baseline->records.at(id))) {
            kept.erase(id);
        }
    }
    std::vector<NodeId> nodes = withAncestors(other, withBones(other, kept)).toVector();
    std::ranges::sort(nodes, {}, [&](NodeId id) { return other.position(id); });
    return nodes;
}

/// Adds the nodes of a scene that was only carried along.
JsonWriter sceneOf(const OtherScene& other, const Remains& remains, ExportTask& task, Parts& parts,
                   AnimationWriter& animations, PropertyWriter& properties) {
    JsonWriter json;
    json.member("name", other.name, "");
    if (!other.document.isEmpty()) {
        const Contents contents = decode(other.document);
        const Scene asRead(contents.scene);
        const Scene scene = preparedScene(asRead, asRead.nodes(), task.options, task.notes, task.progress);
        ExportTask own(scene, nodesToWrite(scene, contents.selection, remains), task.path, task.options, task.progress);
        json.array("nodes", writeNodes(own, parts, animations, properties));
    }
    writeExtras(json, other.extras, "scene");
    return json;
}

/// Adds the nodes of all scenes, and returns the members that list those.
JsonWriter writeScenes(ExportTask& task, std::span<const Asset* const> assets, Parts& parts,
                       AnimationWriter& animations, PropertyWriter& properties) {
    JsonWriter own;
    own.member("name", assets.empty() ? "" : assets.front()->sceneName, "");
    writeJointExtras(own.array("nodes", writeNodes(task, parts, animations, properties)), assets, "scene");
    std::vector<JsonWriter> scenes;
    if (task.isAllOfModel) {
        for (const Asset* asset : assets) {
            const Remains remains = asset->otherScenes.empty() ? Remains() : remainsOf(task, *asset);
            if (!remains.areMost) {
                task.note(Text::tr("A part of a model has none of its further scenes."));
                continue;
            }
            for (const OtherScene& other : asset->otherScenes) {
                scenes.push_back(sceneOf(other, remains, task, parts, animations, properties));
            }
        }
    }
    const std::uint32_t place = std::min<std::uint32_t>(scenes.empty() ? 0 : assets.front()->scenePlace, scenes.size());
    if (!scenes.empty()) {
        task.note(Text::tr("Further scenes of its source, which Lariat does not show, went along as they came: %1.")
                      .arg(formatCount(scenes.size())));
    }
    scenes.insert(scenes.begin() + place, own);
    ObjectList list;
    for (const JsonWriter& scene : scenes) {
        list.add(scene);
    }
    return JsonWriter().member("scene", place).array("scenes", list.items());
}

JsonWriter variantsOf(const Parts& parts, std::span<const Asset* const> assets) {
    std::vector<JsonWriter> variants(parts.variants.size());
    for (const auto& [name, index] : parts.variants) {
        writeJointExtras(variants[index].member("name", name), assets, "variant/" + name);
    }
    ObjectList list;
    for (const JsonWriter& variant : variants) {
        list.add(variant);
    }
    return JsonWriter().array("variants", list.items());
}

/// The members that describe the file as a whole.
JsonWriter headOf(const Parts& parts, const JsonWriter& scenes, std::span<const Asset* const> assets,
                  const Members& marks) {
    QStringList copyrights;
    for (const Asset* asset : assets) {
        copyrights.append(QString::fromStdString(asset->copyright));
    }
    copyrights.removeAll(QString());
    copyrights.removeDuplicates();
    JsonWriter asset;
    asset.member("version", "2.0")
        .member("generator", "Lariat")
        .member("copyright", copyrights.join("; ").toStdString(), "");
    writeJointExtras(asset, assets, "asset", marks);
    JsonWriter used;
    JsonWriter required;
    for (const auto& [name, isRequired] : parts.extensions) {
        used.value(name);
        if (isRequired) {
            required.value(name);
        }
    }
    JsonWriter head;
    head.object("asset", asset).array("extensionsUsed", used).array("extensionsRequired", required);
    JsonWriter extensions;
    extensions.object(lightsExtension, JsonWriter().array("lights", parts.lights.items()))
        .object(variantsExtension, variantsOf(parts, assets));
    head.raw(scenes.text()).object("extensions", extensions);
    writeJointExtras(head, assets, "file");
    return head;
}

void writeFile(ExportTask& task, bool binary) {
    BufferedFile file(task.path, task.tally);
    Parts parts;
    std::vector<const Asset*> assets = assetsOf(task);
    std::deque<Asset> credits;
    if (!task.holders.empty()) {
        for (const Asset*& asset : assets) {
            asset = &credits.emplace_back(creditsOf(*asset));
        }
    }
    for (const Asset* asset : assets) {
        std::ranges::for_each(asset->variants, [&](const std::string& name) { parts.variantCalled(name); });
    }
    AnimationWriter channels;
    PropertyWriter properties;
    const JsonWriter scenes = writeScenes(task, assets, parts, channels, properties);
    const ObjectList animations = std::move(channels).write(parts, task.options.compression);
    parts.buffer.pack();
    const JsonWriter head = headOf(parts, scenes, assets, properties.marks());
    const ObjectList views = parts.buffer.views();
    const Pieces buffer = parts.buffer.pieces();
    const std::string bufferSize = std::to_string(sizeOf(buffer));

    // All of the JSON but its end, which in a .gltf file holds the buffer.
    Pieces json{"{", head.text()};
    for (const auto& [key, list] :
         std::initializer_list<std::pair<const char*, const ObjectList*>>{{"nodes", &parts.nodes},
                                                                          {"meshes", &parts.meshes},
                                                                          {"skins", &parts.skins},
                                                                          {"animations", &animations},
                                                                          {"cameras", &parts.cameras},
                                                                          {"materials", &parts.materials},
                                                                          {"textures", &parts.textures},
                                                                          {"samplers", &parts.samplers},
                                                                          {"images", &parts.images},
                                                                          {"accessors", &parts.accessors},
                                                                          {"bufferViews", &views}}) {
        if (list->size() > 0) {
            json.insert(json.end(), {",\"", key, "\":[", list->items().text(), "]"});
        }
    }
    if (!buffer.empty()) { // markers need none
        json.insert(json.end(), {R"(,"buffers":[{"byteLength":)", bufferSize});
    }
    constexpr std::size_t largestPart = (std::size_t{1} << 31) - 32; // so that a glb's length fits its header
    if (std::max(sizeOf(buffer), sizeOf(json)) > largestPart) {
        throwCannotWrite(task.path, Text::tr("the meshes and textures, or the properties, take more than 2 GiB"));
    }

    JsonWriter unpacked;
    unpacked.member("byteLength", parts.buffer.unpackedSize())
        .object("extensions", JsonWriter().object(meshoptExtension, JsonWriter().member("fallback", true)));
    const std::string moreBuffers = parts.buffer.unpackedSize() > 0 ? "},{" + unpacked.text() : "";
    const std::string ending = buffer.empty() ? "}" : moreBuffers + "}]}";
    if (binary) {
        json.emplace_back(ending);
        json.emplace_back("   ", (4 - sizeOf(json) % 4) % 4);
        writeChunks(file, json, buffer, task.progress);
    } else {
        writePieces(file, json, task.progress);
        if (!buffer.empty()) {
            writeBase64(file << R"(,"uri":"data:application/octet-stream;base64,)", buffer, task.progress);
            file << "\"";
        }
        file << ending << "\n";
    }
    task.progress.report(1.0);
    file.commit();
}

} // namespace
} // namespace gltf_export

void writeGlb(ExportTask& task) {
    gltf_export::writeFile(task, true);
}

void writeGltf(ExportTask& task) {
    gltf_export::writeFile(task, false);
}

} // namespace lariat
