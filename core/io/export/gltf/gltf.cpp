#include "core/base/error.h"
#include "core/io/export/baking.h"
#include "core/io/export/gltf/nodes.h"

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

/// The members that describe the file as a whole.
JsonWriter headOf(const Parts& parts, const JsonWriter& tops, std::span<const Asset* const> assets,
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
    JsonWriter scene;
    writeJointExtras(scene.array("nodes", tops), assets, "scene");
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
    head.member("scene", 0).key("scenes").beginArray().beginObject().raw(scene.text()).endObject().endArray();
    writeJointExtras(head, assets, "file");
    return head;
}

void writeFile(ExportTask& task, bool binary) {
    BufferedFile file(task.path, task.tally);
    Parts parts;
    MeshWriter meshes(task, parts);
    PropertyWriter properties;
    const JsonWriter tops = writeNodes(task, parts, meshes, properties);
    parts.buffer.pack();
    const JsonWriter head = headOf(parts, tops, meshes.assets(), properties.marks());
    const ObjectList views = parts.buffer.views();
    const Pieces buffer = parts.buffer.pieces();
    const std::string bufferSize = std::to_string(sizeOf(buffer));

    // All of the JSON but its end, which in a .gltf file holds the buffer.
    Pieces json{"{", head.text()};
    for (const auto& [key, list] :
         std::initializer_list<std::pair<const char*, const ObjectList*>>{{"nodes", &parts.nodes},
                                                                          {"meshes", &parts.meshes},
                                                                          {"materials", &parts.materials},
                                                                          {"textures", &parts.textures},
                                                                          {"samplers", &parts.samplers},
                                                                          {"images", &parts.images},
                                                                          {"accessors", &parts.accessors},
                                                                          {"bufferViews", &views}}) {
        if (list->size() > 0) {
            json.insert(json.end(), {",\"", key, "\":[", list->text(), "]"});
        }
    }
    json.insert(json.end(), {R"(,"buffers":[{"byteLength":)", bufferSize});
    constexpr std::size_t largestPart = (std::size_t{1} << 31) - 32; // so that a glb's length fits its header
    if (std::max(sizeOf(buffer), sizeOf(json)) > largestPart) {
        throwCannotWrite(task.path, Text::tr("the meshes and textures, or the properties, take more than 2 GiB"));
    }

    JsonWriter unpacked;
    unpacked.member("byteLength", parts.buffer.unpackedSize())
        .object("extensions", JsonWriter().object(meshoptExtension, JsonWriter().member("fallback", true)));
    const std::string ending = parts.buffer.unpackedSize() > 0 ? "},{" + unpacked.text() + "}]}" : "}]}";
    if (binary) {
        json.emplace_back(ending);
        json.emplace_back("   ", (4 - sizeOf(json) % 4) % 4);
        const auto writeSize = [&](std::size_t size) { file.binary(static_cast<std::uint32_t>(size)); };
        constexpr std::size_t headers = 12 + 8 + 8; // the file's, and the two chunks'
        (file << "glTF").binary(std::uint32_t{2});
        writeSize(headers + sizeOf(json) + sizeOf(buffer));
        writeSize(sizeOf(json));
        writePieces(file << "JSON", json, task.progress);
        writeSize(sizeOf(buffer));
        writePieces(file << std::string_view("BIN\0", 4), buffer, task.progress);
    } else {
        writePieces(file, json, task.progress);
        writeBase64(file << R"(,"uri":"data:application/octet-stream;base64,)", buffer, task.progress);
        file << "\"" << ending << "\n";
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
