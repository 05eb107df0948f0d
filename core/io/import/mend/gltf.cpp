#include "core/io/import/mend/gltf_nodes.h"
#include "core/io/import/mend/gltf_scan.h"
#include "core/io/import/text.h"

#include <QtEndian>

#include <set>
#include <sstream>

namespace lariat {
namespace {

using Json = nlohmann::json;

constexpr const char* draco = "KHR_draco_mesh_compression";

struct Chunks {
    QByteArray json;
    QByteArray binary;
};

/// The chunks point into `glb`.
Chunks splitGlb(const QByteArray& glb) {
    const auto numberAt = [&](qsizetype at) -> qsizetype {
        if (at + 4 > glb.size()) {
            throw cutShort();
        }
        return qFromLittleEndian<quint32>(glb.constData() + at);
    };
    const auto chunkAt = [&](qsizetype at) {
        if (at + 8 + numberAt(at) > glb.size()) {
            throw cutShort();
        }
        return QByteArray::fromRawData(glb.constData() + at + 8, numberAt(at));
    };
    Chunks chunks{chunkAt(12), {}};
    if (const qsizetype second = 20 + (chunks.json.size() + 3) / 4 * 4; second < numberAt(8)) {
        chunks.binary = chunkAt(second);
    }
    return chunks;
}

/// Refuses what cannot be done without, warns of the rest, and leaves Assimp only the extensions that it handles.
void checkExtensions(Json& document, Warnings& warnings) {
    static const std::set<std::string> assimps{draco, "KHR_texture_transform", "KHR_materials_pbrSpecularGlossiness",
                                               "KHR_materials_transmission"};
    static const std::set<std::string> ours{"KHR_mesh_quantization", "EXT_meshopt_compression",
                                            "EXT_mesh_gpu_instancing", "KHR_node_visibility", "KHR_lights_punctual"};
    Json kept = Json::array();
    for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
        for (const Json& entry : member(document, list)) {
            const std::string name = entry;
            if (assimps.contains(name)) {
                kept.push_back(name);
            } else if (!ours.contains(name) && std::string_view(list) == "extensionsRequired") {
                throw Error(
                    Text::tr("It requires the glTF extension %1, which Lariat does not support.").arg(toQString(name)));
            } else if (!ours.contains(name)) {
                warnings.add(Text::tr("What the glTF extension %1 adds was left out.").arg(toQString(name)));
            }
        }
    }
    const Json& required = member(document, "extensionsRequired");
    const bool needsDraco = std::find(required.begin(), required.end(), draco) != required.end();
    document["extensionsRequired"] = needsDraco ? Json::array({draco}) : Json::array(); // an Assimp without it says so
    document["extensionsUsed"] = kept;
}

void dropUnread(Json& document, Warnings& warnings) {
    warnings.addDropped(
        {.animations = member(document, "animations").size(),
         .lights = member(member(member(document, "extensions"), "KHR_lights_punctual"), "lights").size(),
         .cameras = member(document, "cameras").size()});
    for (const char* key : {"animations", "cameras", "extensions", "extras"}) {
        document.erase(key);
    }
}

void mendPrimitive(Json& primitive, Json& document, GltfBuffers& buffers, Warnings& warnings) {
    const Json& packed = member(member(member(primitive, "extensions"), draco), "attributes");
    const auto mendAttributes = [&](Json& attributes, const Json& compressed) {
        Json kept = Json::object();
        for (auto item = attributes.begin(); item != attributes.end(); ++item) {
            static const std::set<std::string> wanted{"POSITION", "NORMAL", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"};
            const std::string& name = item.key();
            const bool floats = wanted.contains(name) || name.starts_with("WEIGHTS_");
            if (name == "TEXCOORD_2") {
                warnings.addSpareUvSets();
            }
            if (floats && compressed.contains(name)) { // Draco decodes to whatever type the accessor asks for
                document.at("accessors").at(indexIn(*item))["componentType"] = GltfBuffers::floatType;
            } else if (floats) {
                buffers.makePlain(indexIn(*item), true);
            }
            if (floats || name.starts_with("JOINTS_") || compressed.contains(name)) {
                kept[name] = *item;
            }
        }
        attributes = kept;
    };
    mendAttributes(primitive.at("attributes"), packed);
    if (primitive.contains("targets")) {
        for (Json& target : primitive["targets"]) {
            mendAttributes(target, Json());
        }
    }
    if (primitive.contains("indices") && packed.is_null()) {
        buffers.makePlain(indexIn(primitive["indices"]), false);
    }
}

/// Recursion is safe: the scan has bounded the depth.
void writeIntegersPlainly(Json& value) {
    if (value.is_structured()) {
        for (Json& item : value) {
            writeIntegersPlainly(item);
        }
    } else if (value.is_number_float()) {
        if (const auto number = value.get<double>(); std::abs(number) < none && number == std::floor(number)) {
            value = static_cast<std::int64_t>(number);
        }
    }
}

QByteArray mendDocument(const Chunks& chunks, const Source& source, Mended& mended) {
    Json document;
    // Reading from a stream stops at the end of the value, whatever padding follows.
    std::istringstream(toUtf8(viewOf(chunks.json))) >> document;
    checkExtensions(document, source.warnings);
    dropUnread(document, source.warnings);
    chooseGltfScene(document, source.warnings);
    GltfBuffers buffers(document, chunks.binary, mended, source.companions);
    buffers.decompress();
    noteGltfNodes(document, buffers, mended);
    for (Json& mesh : document["meshes"]) {
        for (Json& primitive : mesh.at("primitives")) {
            mendPrimitive(primitive, document, buffers, source.warnings);
        }
    }
    for (Json& skin : document["skins"]) {
        if (!skin.contains("inverseBindMatrices")) {
            skin["inverseBindMatrices"] = buffers.addIdentities(skin.at("joints").size());
        }
    }
    for (const char* key : {"bufferViews", "meshes", "skins"}) {
        if (document[key].is_null()) {
            document.erase(key);
        }
    }
    writeIntegersPlainly(document);
    return QByteArray::fromStdString(document.dump());
}

} // namespace

Mended mendGltf(const Source& source) {
    const bool binary = source.bytes.startsWith("glTF");
    Mended mended{.format = Format::Gltf,
                  .extension = binary ? "glb" : "gltf",
                  .bytes = binary ? source.bytes : decodeText(source.bytes)};
    const bool version1 = source.bytes.startsWith("glTF\x01");
    const Chunks chunks = binary && !version1 ? splitGlb(source.bytes) : Chunks{mended.bytes, {}};
    const GltfKind kind = version1 ? GltfKind::Version1 : scanGltf(viewOf(chunks.json));
    if (kind == GltfKind::Version1) {
        mended.format = Format::Other;
    }
    if (kind == GltfKind::NeedsMending) {
        try {
            mended.bytes = mendDocument(chunks, source, mended);
            mended.extension = "gltf";
        } catch (const Json::exception& error) {
            throw Error(
                Text::tr("Its JSON is not valid glTF: %1.").arg(QString(error.what()).section("] ", 1).left(200)));
        }
    }
    return mended;
}

} // namespace lariat
