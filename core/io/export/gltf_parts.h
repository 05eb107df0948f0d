#pragma once

// The pieces from which gltf.cpp builds a file.
#include "core/io/export/task.h"

#include <tiny_gltf.h>

#include <map>

namespace lariat::gltf {

/// The double with the fewest digits that is read as the same float. It halves the size of the JSON.
[[nodiscard]] double shortened(float value);

template <int N>
[[nodiscard]] std::vector<double> shortened(const glm::vec<N, float>& values) {
    std::vector<double> result(N);
    for (int i = 0; i < N; ++i) {
        result[i] = shortened(values[i]);
    }
    return result;
}

/// Appends `item` and returns its index.
template <class T>
int add(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size() - 1);
}

/// Gathers the binary data in few buffer views, and joins them into the one buffer at the end.
class Buffer {
public:
    explicit Buffer(tinygltf::Model& model) : model_(model) {}

    /// Each returns the index of an accessor.
    int addAttribute(std::span<const glm::vec2> values);
    int addAttribute(std::span<const glm::vec3> values);
    int addAttribute(std::span<const glm::u16vec4> values);
    int addIndices(std::span<const std::uint32_t> indices, std::size_t vertexCount);
    /// Returns the index of a buffer view.
    int addFile(const QByteArray& bytes);

    [[nodiscard]] std::size_t size() const;
    void finish();

private:
    template <class T>
    int addAccessor(std::span<const T> values, int componentType, int type);
    int addView(std::size_t stride, int target);

    tinygltf::Model& model_;
    std::vector<std::vector<unsigned char>> views_;
    std::map<std::size_t, int> viewsByItemSize_;
};

/// Adds each material, image and texture once, on first use.
class Materials {
public:
    Materials(const Scene& scene, tinygltf::Model& model, Buffer& buffer)
        : scene_(scene), model_(model), buffer_(buffer) {}

    int indexOf(MaterialId id);

private:
    template <class Info>
    void describe(const Texture& texture, Info& info);
    int imageIndex(const Image& image);
    int samplerIndex(const Texture& texture);
    void use(const std::string& extension);

    const Scene& scene_;
    tinygltf::Model& model_;
    Buffer& buffer_;
    std::unordered_map<MaterialId, int> materials_;
    std::unordered_map<const Image*, int> images_;
    std::map<std::pair<int, int>, int> textures_;
};

/// Adds each mesh once, on first use. Meshes with one geometry share their accessors.
class Meshes {
public:
    Meshes(ExportTask& task, tinygltf::Model& model, Buffer& buffer)
        : task_(task), model_(model), buffer_(buffer), materials_(task.scene, model, buffer) {}

    int indexOf(MeshId id);

private:
    tinygltf::Primitive describe(const MeshData& part);
    tinygltf::Primitive primitiveOf(const MeshData& part, MaterialId material);

    ExportTask& task_;
    tinygltf::Model& model_;
    Buffer& buffer_;
    Materials materials_;
    std::unordered_map<MeshId, int> meshes_;
    std::unordered_map<const MeshData*, tinygltf::Primitive> primitives_;
};

/// Properties as a node's `extras`.
[[nodiscard]] tinygltf::Value extrasOf(Properties::View properties);

/// Marks, in `extras`, a node that only carries part of its child's transform. The importer folds it away.
inline constexpr const char* helperKey = "lariat:helper";

} // namespace lariat::gltf
