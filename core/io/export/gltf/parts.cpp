#include "core/io/export/gltf/parts.h"

namespace lariat::gltf_export {
namespace {

/// What brings `size` to a multiple of four.
std::string_view paddingFor(std::size_t size) {
    return {"\0\0\0", (4 - size % 4) % 4};
}

} // namespace

JsonWriter Buffer::addRows(std::string_view bytes, std::size_t rows, int columns, std::size_t numberSize) {
    constexpr int vertexTarget = 34962;
    constexpr int indexTarget = 34963;
    constexpr int unsignedShort = 5123;
    constexpr int unsignedInt = 5125;
    constexpr int floating = 5126;
    const bool isIndex = columns == 1;
    const std::size_t rowSize = columns * numberSize; // an attribute's is never that of an index
    const auto [entry, isNew] = viewsByRowSize_.try_emplace(rowSize, views_.size());
    if (isNew) {
        views_.push_back(isIndex ? View{{}, 0, indexTarget} : View{{}, rowSize, vertexTarget});
    }
    std::string& view = views_[entry->second].bytes;
    JsonWriter accessor;
    accessor.member("bufferView", entry->second)
        .member("byteOffset", view.size(), 0)
        .member("componentType", numberSize == 2 ? unsignedShort : (isIndex ? unsignedInt : floating))
        .member("normalized", numberSize == 2 && !isIndex, false)
        .member("count", rows)
        .member("type", isIndex ? "SCALAR" : "VEC" + std::to_string(columns));
    view += bytes;
    return accessor;
}

std::size_t Buffer::addFile(std::string_view bytes) {
    views_.push_back({std::string(bytes)});
    return views_.size() - 1;
}

ObjectList Buffer::views() const {
    ObjectList list;
    std::size_t offset = 0;
    for (const View& view : views_) {
        list.add(JsonWriter()
                     .member("buffer", 0)
                     .member("byteOffset", offset, 0)
                     .member("byteLength", view.bytes.size())
                     .member("byteStride", view.stride, 0)
                     .member("target", view.target, 0));
        offset += view.bytes.size() + paddingFor(view.bytes.size()).size();
    }
    return list;
}

std::vector<std::string_view> Buffer::pieces() const {
    std::vector<std::string_view> pieces;
    for (const View& view : views_) {
        pieces.insert(pieces.end(), {view.bytes, paddingFor(view.bytes.size())});
    }
    return pieces;
}

} // namespace lariat::gltf_export
