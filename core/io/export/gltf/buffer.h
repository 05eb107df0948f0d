#pragma once

#include "core/base/digest.h"
#include "core/io/export/gltf/json_writer.h"

#include <map>
#include <span>
#include <vector>

namespace lariat::gltf_export {

inline constexpr const char* meshoptExtension = "EXT_meshopt_compression";
inline constexpr const char* lightsExtension = "KHR_lights_punctual";
inline constexpr const char* variantsExtension = "KHR_materials_variants";

/// What an accessor reads.
struct RowType {
    enum Component { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

    Component component;
    int columns; ///< 16 for a matrix
    bool normalised = false;

    /// The members of an accessor, less the place of its data.
    [[nodiscard]] JsonWriter accessor(std::size_t rows) const;
};

/// How meshopt packs a view, and what its reader does to the unpacked rows.
enum class Packing { None, Triangles, Indices, Attributes, Octahedral, Exponential };

/// Gathers the binary data in few buffer views, which follow one another in the one buffer. Equal data is there once.
class Buffer {
public:
    enum class Role { Vertices, Indices, Other };

    /// All rows of one layout share a view.
    struct Layout {
        std::size_t rowSize = 0; ///< 0 for a file
        Role role = Role::Other;
        Packing packing = Packing::None;

        auto operator<=>(const Layout&) const = default;
    };

    template <class Row>
    static std::string_view bytesOf(const std::vector<Row>& rows) {
        return {reinterpret_cast<const char*>(rows.data()), std::span(rows).size_bytes()};
    }

    /// Returns the members of an accessor that reads them.
    JsonWriter add(std::string_view bytes, const Layout& layout, RowType type);
    /// The same, for floats that are not of vertices.
    JsonWriter addFloats(std::string_view bytes, int columns, Packing packing = Packing::None) {
        return add(bytes, {columns * sizeof(float), Role::Other, packing}, {RowType::Float, columns});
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
    struct View : Layout {
        std::string bytes{};
        std::size_t rows = 0;
        std::unordered_map<Digest, std::size_t> offsets{}; ///< of the runs of rows that were added
    };

    [[nodiscard]] static std::string packed(const View& view);

    std::vector<View> views_;
    std::map<Layout, std::size_t> viewsByLayout_;
    std::unordered_map<Digest, std::size_t> files_;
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
    ObjectList skins;
    ObjectList cameras;
    ObjectList lights;
    Buffer buffer;
    std::map<std::string, bool> extensions;      ///< those in use, and whether each is required
    std::map<std::string, std::size_t> variants; ///< their indices, by name

    std::size_t variantCalled(const std::string& name) {
        extensions[variantsExtension] = false;
        return variants.try_emplace(name, variants.size()).first->second;
    }
};

} // namespace lariat::gltf_export
