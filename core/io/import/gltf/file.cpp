#include "core/io/import/gltf/file.h"

#include "core/base/limits.h"

#include <meshoptimizer.h>

namespace lariat::gltf {
namespace {

/// A view under EXT_meshopt_compression. Its size is added to `total`.
QByteArray unpackMeshopt(const Json& settings, std::string_view packed, std::size_t& total) {
    const auto check = [](bool sound) {
        if (!sound) {
            throw Error(Text::tr("Its meshopt-compressed data is damaged, or not as its JSON describes it."));
        }
    };
    const std::size_t count = settings["count"].index();
    const std::size_t stride = settings["byteStride"].index();
    const std::string_view mode = settings["mode"].text();
    const std::string_view filter = settings["filter"].text();
    // The decoders assert these conditions. None of them packs more than 64 bytes into one.
    check(count > 0 && count * stride <= 128 * packed.size());
    check(mode == "ATTRIBUTES" ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4);
    limits::requireUnpackedBytes(total += count * stride);
    QByteArray bytes(static_cast<qsizetype>(count * stride), 0);
    const auto* from = reinterpret_cast<const unsigned char*>(packed.data());
    if (mode == "ATTRIBUTES") {
        check(meshopt_decodeVertexBuffer(bytes.data(), count, stride, from, packed.size()) == 0);
    } else if (mode == "TRIANGLES") {
        check(count % 3 == 0 && meshopt_decodeIndexBuffer(bytes.data(), count, stride, from, packed.size()) == 0);
    } else {
        check(mode == "INDICES" && meshopt_decodeIndexSequence(bytes.data(), count, stride, from, packed.size()) == 0);
    }
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else {
        check(filter.empty() || filter == "NONE");
    }
    return bytes;
}

} // namespace

std::size_t List::place(const Json& reference) const {
    const std::size_t number = reference.index();
    if (number >= size()) {
        throw Error(Text::tr("Its JSON refers to number %1 of its “%2”, which does not exist.")
                        .arg(QString::number(number), toQString(key_)));
    }
    return number;
}

std::optional<QByteArray> dataOfUri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (!uri.starts_with("data:") || comma == std::string_view::npos) {
        return std::nullopt;
    }
    QByteArray data = QByteArray::fromRawData(uri.data() + comma + 1, static_cast<qsizetype>(uri.size() - comma - 1));
    if (data.contains('%') || !uri.substr(0, comma).ends_with(";base64")) {
        data = QByteArray::fromPercentEncoding(data);
    }
    return uri.substr(0, comma).ends_with(";base64") ? QByteArray::fromBase64(data) : data;
}

File::File(const Source& from, const Json& top, std::string_view binary) : source(from), root(top), binary_(binary) {}

std::string_view File::bytesOfBuffer(const Json& reference) {
    const std::size_t number = buffers.place(reference);
    const std::string_view uri = buffers[number]["uri"].text();
    if (uri.empty()) {
        if (binary_.empty()) {
            throw Error(Text::tr("Its buffer %1 has no file, and it holds no binary data itself.").arg(number));
        }
        return binary_;
    }
    if (!loadedBuffers_.contains(number)) {
        std::optional<QByteArray> bytes = dataOfUri(uri);
        if (!bytes) {
            const QString path = source.sidecars.find(toQString(uri), SidecarFiles::Kind::Data);
            if (path.isEmpty()) {
                throw source.sidecars.missingData(toQString(uri));
            }
            bytes = source.sidecars.read(path);
        }
        loadedBuffers_[number] = *bytes;
    }
    return viewOf(loadedBuffers_[number]);
}

/// A range may claim more than its buffer has, as the last strided view often does. Whoever reads it checks.
std::string_view File::bytesOfRange(const Json& range) {
    const std::string_view bytes = bytesOfBuffer(range["buffer"]);
    return bytes.substr(std::min(range["byteOffset"].index(0), bytes.size()), range["byteLength"].index());
}

std::string_view File::bytesOfView(const Json& reference) {
    const std::size_t number = views.place(reference);
    const Json packing = views[number]["extensions"]["EXT_meshopt_compression"];
    const std::scoped_lock lock(loading_);
    if (!packing) {
        return bytesOfRange(views[number]);
    }
    QByteArray& unpacked = unpackedViews_[number];
    if (unpacked.isEmpty()) {
        unpacked = unpackMeshopt(packing, bytesOfRange(packing), unpackedBytes_);
    }
    return viewOf(unpacked);
}

void File::countImpliedZeros(std::size_t count) {
    limits::require(impliedZeros_ += count, limits::impliedZeros, QT_TRANSLATE_NOOP("lariat::Text", "implied zeros"));
}

} // namespace lariat::gltf
