#include "core/io/export/gltf/buffer.h"

#include "core/base/parallel.h"

#include <meshoptimizer.h>

#include <cstring>
#include <mutex>

namespace lariat::gltf_export {
namespace {

/// What brings `size` to a multiple of four.
std::string_view paddingFor(std::size_t size) {
    return {"\0\0\0", (4 - size % 4) % 4};
}

std::size_t padded(std::size_t size) {
    return size + paddingFor(size).size();
}

const char* modeOf(Packing packing) {
    return packing == Packing::Triangles ? "TRIANGLES" : (packing == Packing::Indices ? "INDICES" : "ATTRIBUTES");
}

std::string_view filterOf(Packing packing) {
    return packing == Packing::Octahedral ? "OCTAHEDRAL" : (packing == Packing::Exponential ? "EXPONENTIAL" : "");
}

} // namespace

JsonWriter RowType::accessor(std::size_t rows) const {
    JsonWriter members;
    members.member("componentType", int{component})
        .member("normalized", normalised, false)
        .member("count", rows)
        .member("type", columns == 1 ? "SCALAR" : (columns == 16 ? "MAT4" : "VEC" + std::to_string(columns)));
    return members;
}

JsonWriter Buffer::add(std::string_view bytes, const Layout& layout, RowType type) {
    const auto [entry, isNew] = viewsByLayout_.try_emplace(layout, views_.size());
    if (isNew) {
        views_.push_back({layout});
    }
    View& view = views_[entry->second];
    std::size_t& offset = view.offsets.try_emplace(digestOf(bytes), view.bytes.size()).first->second;
    if (view.bytes.compare(offset, bytes.size(), bytes) != 0) {
        offset = view.bytes.size();
        view.bytes += bytes;
        view.rows += bytes.size() / layout.rowSize;
    }
    JsonWriter accessor;
    accessor.member("bufferView", entry->second)
        .member("byteOffset", offset, 0)
        .raw(type.accessor(bytes.size() / layout.rowSize).text());
    return accessor;
}

std::size_t Buffer::addFile(std::string_view bytes) {
    std::size_t& index = files_.try_emplace(digestOf(bytes), views_.size()).first->second;
    if (index == views_.size() || views_[index].bytes != bytes) {
        index = views_.size();
        views_.push_back({{}, std::string(bytes)});
    }
    return index;
}

std::string Buffer::packed(const View& view) {
    std::string result;
    const auto encode = [&](std::size_t room, auto encoder, auto... input) {
        result.resize(room);
        result.resize(encoder(reinterpret_cast<unsigned char*>(result.data()), room, input...));
    };
    if (view.role != Role::Indices) {
        encode(meshopt_encodeVertexBufferBound(view.rows, view.rowSize), meshopt_encodeVertexBuffer, view.bytes.data(),
               view.rows, view.rowSize);
        return result;
    }
    std::vector<unsigned> indices(view.rows);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        std::memcpy(&indices[i], view.bytes.data() + i * view.rowSize, view.rowSize); // little-endian, as the file is
    }
    using Encoder = std::size_t (*)(unsigned char*, std::size_t, const unsigned*, std::size_t);
    const std::size_t vertices = std::size_t{std::ranges::max(indices)} + 1;
    if (view.packing == Packing::Triangles) {
        encode(meshopt_encodeIndexBufferBound(view.rows, vertices), Encoder{meshopt_encodeIndexBuffer}, indices.data(),
               view.rows);
    } else {
        encode(meshopt_encodeIndexSequenceBound(view.rows, vertices), Encoder{meshopt_encodeIndexSequence},
               indices.data(), view.rows);
    }
    return result;
}

void Buffer::pack() {
    static std::once_flag versionsSet;
    std::call_once(versionsSet, [] { // those that the extension names, whatever the library's default
        meshopt_encodeVertexVersion(0);
        meshopt_encodeIndexVersion(1);
    });
    if (unpackedSize() > 0) {
        parallelEach(views_.size(), [&](std::size_t i) {
            if (views_[i].packing != Packing::None) {
                views_[i].bytes = packed(views_[i]);
            }
        });
    }
}

ObjectList Buffer::views() const {
    constexpr int vertexTarget = 34962;
    constexpr int indexTarget = 34963;
    ObjectList list;
    std::size_t offset = 0;
    std::size_t unpackedOffset = 0;
    for (const View& view : views_) {
        JsonWriter stored;
        stored.member("buffer", 0).member("byteOffset", offset, 0).member("byteLength", view.bytes.size());
        offset += padded(view.bytes.size());
        JsonWriter json;
        if (view.packing == Packing::None) {
            json = stored;
        } else {
            stored.member("byteStride", view.rowSize)
                .member("count", view.rows)
                .member("mode", modeOf(view.packing))
                .member("filter", filterOf(view.packing), "");
            json.member("buffer", 1)
                .member("byteOffset", unpackedOffset, 0)
                .member("byteLength", view.rows * view.rowSize)
                .object("extensions", JsonWriter().object(meshoptExtension, stored));
            unpackedOffset += padded(view.rows * view.rowSize);
        }
        if (view.role == Role::Indices) {
            json.member("target", indexTarget);
        } else if (view.role == Role::Vertices) {
            json.member("byteStride", view.rowSize).member("target", vertexTarget);
        }
        list.add(json);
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

std::size_t Buffer::unpackedSize() const {
    std::size_t size = 0;
    for (const View& view : views_) {
        size += view.packing == Packing::None ? 0 : padded(view.rows * view.rowSize);
    }
    return size;
}

} // namespace lariat::gltf_export
