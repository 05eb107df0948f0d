#pragma once

#include "core/io/export/gltf/json_writer.h"

#include <map>
#include <span>
#include <vector>

namespace lariat::gltf_export {

/// Gathers the binary data in few buffer views, which follow one another in the one buffer.
class Buffer {
public:
    /// Returns the members of an accessor that reads `values`, which are floats, or else unsigned integers.
    template <int N, class Number>
    JsonWriter addAttribute(const std::vector<glm::vec<N, Number>>& values) {
        return addRows(bytesOf(values), values.size(), N, sizeof(Number));
    }
    template <class Index>
    JsonWriter addIndices(std::span<const Index> indices) {
        return addRows(bytesOf(indices), indices.size(), 1, sizeof(Index));
    }
    /// Returns the index of a buffer view.
    std::size_t addFile(std::string_view bytes);

    [[nodiscard]] ObjectList views() const;
    /// The buffer, in pieces.
    [[nodiscard]] std::vector<std::string_view> pieces() const;

private:
    struct View {
        std::string bytes;
        std::size_t stride = 0; ///< only of attributes
        int target = 0;
    };

    template <class Values>
    static std::string_view bytesOf(const Values& values) {
        return {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()};
    }
    JsonWriter addRows(std::string_view bytes, std::size_t rows, int columns, std::size_t numberSize);

    std::vector<View> views_;
    std::map<std::size_t, std::size_t> viewsByRowSize_;
};

/// All that goes into a file, gathered before any of it is written.
struct Parts {
    ObjectList nodes;
    ObjectList meshes;
    ObjectList accessors;
    ObjectList materials;
    ObjectList textures;
    ObjectList samplers;
    ObjectList images;
    Buffer buffer;
    std::map<std::string, bool> extensions; ///< those in use, and whether each is required
};

} // namespace lariat::gltf_export
