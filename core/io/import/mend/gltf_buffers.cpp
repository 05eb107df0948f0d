#include "core/io/import/mend/gltf_buffers.h"

#include "core/io/import/limits.h"
#include "core/io/import/text.h"

#include <QtEndian>

#include <meshoptimizer.h>

namespace lariat {
namespace {

using Json = nlohmann::json;

enum ComponentType { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

void require(bool sound) {
    if (!sound) {
        throw Error(Text::tr("Its binary data is damaged, cut short, or not as its JSON describes it."));
    }
}

/// A count, an offset or an index. It is small enough for the product of two not to overflow.
std::size_t sizeAt(const Json& object, const char* key) {
    const Json& value = member(object, key);
    return value.is_null() ? 0 : indexIn(value);
}

int typeOf(const Json& object) {
    return static_cast<int>(sizeAt(object, "componentType") & 0xffff);
}

std::size_t sizeOf(int type) {
    require(type >= Byte && type <= Float && type != UnsignedInt - 1);
    return type >= UnsignedInt ? 4 : 1 + (type - Byte) / 2;
}

double valueAt(const char* at, int type) {
    switch (type) {
    case Byte:
        return qFromLittleEndian<qint8>(at);
    case UnsignedByte:
        return qFromLittleEndian<quint8>(at);
    case Short:
        return qFromLittleEndian<qint16>(at);
    case UnsignedShort:
        return qFromLittleEndian<quint16>(at);
    case UnsignedInt:
        return qFromLittleEndian<quint32>(at);
    default:
        return qFromLittleEndian<float>(at);
    }
}

QByteArray decodeMeshopt(const Json& settings, std::string_view packed) {
    const std::size_t count = sizeAt(settings, "count");
    const std::size_t stride = sizeAt(settings, "byteStride");
    const Json& mode = member(settings, "mode");
    const Json& filter = member(settings, "filter");
    // The decoders assert these conditions. None of them packs more than 64 bytes into one.
    require(count > 0 && count * stride <= 128 * packed.size());
    require(mode == "ATTRIBUTES" ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4);
    limits::requireBytes(count * stride);
    QByteArray bytes(static_cast<qsizetype>(count * stride), 0);
    const auto* from = reinterpret_cast<const unsigned char*>(packed.data());
    if (mode == "ATTRIBUTES") {
        require(meshopt_decodeVertexBuffer(bytes.data(), count, stride, from, packed.size()) == 0);
    } else if (mode == "TRIANGLES") {
        require(count % 3 == 0 && meshopt_decodeIndexBuffer(bytes.data(), count, stride, from, packed.size()) == 0);
    } else {
        require(mode == "INDICES" &&
                meshopt_decodeIndexSequence(bytes.data(), count, stride, from, packed.size()) == 0);
    }
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else {
        require(filter.is_null() || filter == "NONE");
    }
    return bytes;
}

} // namespace

const Json& member(const Json& object, const char* key) {
    static const Json missing;
    const auto found = object.find(key);
    return found == object.end() ? missing : *found;
}

std::size_t indexIn(const Json& value) {
    const auto number = value.get<double>();
    if (!(number >= 0 && number < none)) {
        throw Error(Text::tr("Its JSON has %1 for an index, a count or an offset.").arg(number));
    }
    return static_cast<std::size_t>(number);
}

GltfBuffers::GltfBuffers(Json& document, const QByteArray& binary, Mended& mended, Companions& companions)
    : document_(document), mended_(mended), companions_(companions) {
    if (!binary.isEmpty() && !member(document, "buffers").empty() && !document["buffers"].at(0).contains("uri")) {
        document["buffers"][0]["uri"] = "lariat.bin";
        mended.files["lariat.bin"] = binary;
    }
}

/// The bytes that a buffer view, or anything laid out like one, names.
std::string_view GltfBuffers::bytesOf(const Json& range) {
    Json& uri = document_.at("buffers").at(sizeAt(range, "buffer")).at("uri");
    if (!mended_.files.contains(uri.get_ref<const std::string&>())) {
        const std::string reference = uri;
        const bool embedded = reference.starts_with("data:");
        const QString path =
            embedded ? QString() : companions_.find(toQString(reference), Companions::Reach::ModelFolder);
        if (!embedded && path.isEmpty()) {
            throw missingData(toQString(reference));
        }
        uri = "lariat" + std::to_string(mended_.files.size()) + ".bin";
        mended_.files[uri] =
            embedded ? QByteArray::fromBase64(QByteArray::fromStdString(reference.substr(reference.find(',') + 1)))
                     : readRegularFile(path);
    }
    const std::string_view bytes = viewOf(mended_.files.at(uri));
    require(sizeAt(range, "byteOffset") + sizeAt(range, "byteLength") <= bytes.size());
    return bytes.substr(sizeAt(range, "byteOffset"), sizeAt(range, "byteLength"));
}

/// Returns a view of all of the new buffer.
Json GltfBuffers::addBuffer(const QByteArray& bytes) {
    const std::string name = "lariat" + std::to_string(mended_.files.size()) + ".bin";
    mended_.files[name] = bytes;
    document_["buffers"].push_back({{"uri", name}, {"byteLength", bytes.size()}});
    return {{"buffer", document_["buffers"].size() - 1}, {"byteLength", bytes.size()}};
}

std::size_t GltfBuffers::addView(const QByteArray& bytes) {
    document_["bufferViews"].push_back(addBuffer(bytes));
    return document_["bufferViews"].size() - 1;
}

void GltfBuffers::decompress() {
    for (Json& view : document_["bufferViews"]) {
        const Json& settings = member(member(view, "extensions"), "EXT_meshopt_compression");
        if (!settings.is_null()) {
            view.update(addBuffer(decodeMeshopt(settings, bytesOf(settings))));
            view.erase("byteOffset");
            view.erase("extensions");
        }
    }
}

std::vector<double> GltfBuffers::readValues(const Json& place, int type, std::size_t count, std::size_t width) {
    const Json& view = document_.at("bufferViews").at(sizeAt(place, "bufferView"));
    const std::string_view bytes = bytesOf(view);
    const std::size_t size = sizeOf(type);
    const std::size_t stride = std::max(sizeAt(view, "byteStride"), size * width);
    const std::size_t offset = sizeAt(place, "byteOffset");
    require(count == 0 || offset + (count - 1) * stride + size * width <= bytes.size());
    std::vector<double> values(count * width);
    for (std::size_t item = 0; item < count; ++item) {
        for (std::size_t i = 0; i < width; ++i) {
            values[item * width + i] = valueAt(bytes.data() + offset + item * stride + i * size, type);
        }
    }
    return values;
}

std::vector<double> GltfBuffers::read(std::size_t accessor) {
    static const std::map<std::string, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const Json& info = document_.at("accessors").at(accessor);
    require(widths.contains(info.at("type")));
    const std::size_t width = widths.at(info.at("type"));
    const std::size_t count = sizeAt(info, "count");
    const int type = typeOf(info);
    std::vector<double> values;
    if (info.contains("bufferView")) {
        values = readValues(info, type, count, width);
    } else { // zeros take no room in the file, so nothing else bounds their number
        limits::require(zeros_ += count * width, limits::impliedZeros,
                        QT_TRANSLATE_NOOP("lariat::Text", "implied zeros"));
        values.resize(count * width);
    }
    if (const Json& sparse = member(info, "sparse"); !sparse.is_null()) {
        const std::vector<double> places =
            readValues(sparse.at("indices"), typeOf(sparse.at("indices")), sizeAt(sparse, "count"), 1);
        const std::vector<double> changes = readValues(sparse.at("values"), type, places.size(), width);
        for (std::size_t i = 0; i < places.size(); ++i) {
            require(places[i] >= 0 && places[i] < static_cast<double>(count));
            std::copy_n(&changes[i * width], width, &values[static_cast<std::size_t>(places[i]) * width]);
        }
    }
    if (member(info, "normalized") == true && sizeOf(type) < 4) {
        const double full = std::array{127, 255, 32767, 65535}[type - Byte];
        for (double& value : values) {
            value = std::max(value / full, -1.0);
        }
    }
    return values;
}

void GltfBuffers::makePlain(std::size_t accessor, bool floats) {
    Json& info = document_.at("accessors").at(accessor);
    if (info.contains("bufferView") && !info.contains("sparse") && (!floats || typeOf(info) == Float)) {
        return;
    }
    const std::vector<double> values = read(accessor);
    QByteArray bytes(std::ssize(values) * 4, Qt::Uninitialized);
    char* out = bytes.data();
    for (const double value : values) {
        if (floats) {
            qToLittleEndian(toFloat(value), out);
        } else {
            qToLittleEndian(value >= 0 && value < none ? static_cast<quint32>(value) : none, out);
        }
        out += 4;
    }
    info = {{"bufferView", addView(bytes)},
            {"componentType", floats ? Float : UnsignedInt},
            {"count", info["count"]},
            {"type", info["type"]}};
}

std::size_t GltfBuffers::addIdentities(std::size_t count) {
    QByteArray identity(64, 0);
    for (int i = 0; i < 4; ++i) {
        qToLittleEndian(1.0F, identity.data() + i * 20);
    }
    const std::size_t view = addView(identity.repeated(static_cast<qsizetype>(count)));
    document_["accessors"].push_back(
        {{"bufferView", view}, {"componentType", Float}, {"count", count}, {"type", "MAT4"}});
    return document_["accessors"].size() - 1;
}

} // namespace lariat
