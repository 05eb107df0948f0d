#pragma once

#include "core/io/export/gltf/json_writer.h"

#include <map>
#include <span>
#include <vector>

namespace lariat::gltf_export {

inline constexpr const char* meshoptExtension = "EXT_meshopt_compression";

/// What an accessor reads.
struct RowType {
    enum Component { Byte = 5120, UnsignedShort = 5123, UnsignedInt = 5125, Float = 5126 };

    Component component;
    int columns; ///< one for indices, and more for any attribute

    /// The members of an accessor, less the place of its data.
    [[nodiscard]] JsonWriter accessor(std::size_t rows) const;
};

/// How meshopt packs a view, and what its reader does to the unpacked rows.
enum class Packing { None, Triangles, Indices, Attributes, Octahedral, Exponential };

/// Gathers the binary data in few buffer views, which follow one another in the one buffer.
class Buffer {
public:
    /// Returns the members of an accessor that reads them.
    template <class Row>
    JsonWriter addRows(const std::vector<Row>& rows, RowType type, Packing packing = Packing::None) {
        return add(bytesOf(rows), {sizeof(Row), type.columns == 1 ? Role::Indices : Role::Vertices, packing}, type);
    }
    /// The same, for what is not of vertices but of instances.
    template <int N>
    JsonWriter addInstances(const std::vector<glm::vec<N, float>>& rows) {
        return add(bytesOf(rows), {sizeof rows[0], Role::Other, Packing::None}, {RowType::Float, N});
    }
    /// Returns the index of a buffer view.
    std::size_t addFile(std::string_view bytes);

    /// Call it once, after the last addition and before the rest.
    void pack();
    [[nodiscard]] ObjectList views() const;
    /// The buffer, in pieces.
    [[nodiscard]] std::vector<std::string_view> pieces() const;
    /// The length of a second buffer, which has no data and stands for the packed views unpacked. 0 if there are none.
    [[nodiscard]] std::size_t unpackedSize() const;

private:
    enum class Role { Vertices, Indices, Other };

    /// All rows of one layout share a view.
    struct Layout {
        std::size_t rowSize = 0; ///< 0 for a file
        Role role = Role::Other;
        Packing packing = Packing::None;

        auto operator<=>(const Layout&) const = default;
    };

    struct View : Layout {
        std::string bytes{};
        std::size_t rows = 0;
    };

    template <class Row>
    static std::string_view bytesOf(const std::vector<Row>& rows) {
        return {reinterpret_cast<const char*>(rows.data()), std::span(rows).size_bytes()};
    }
    JsonWriter add(std::string_view bytes, const Layout& layout, RowType type);
    [[nodiscard]] static std::string packed(const View& view);

    std::vector<View> views_;
    std::map<Layout, std::size_t> viewsByLayout_;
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
