#pragma once

#include "core/math/triangle.h"

#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

namespace lariat {

/// Each value is the primitive's number of corners.
enum class Primitive : std::uint32_t { Points = 1, Lines = 2, Triangles = 3 };

/// A run of indices with one kind of primitive and one material.
struct Part {
    Primitive kind = Primitive::Triangles;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] std::uint32_t corners() const { return static_cast<std::uint32_t>(kind); }
    [[nodiscard]] std::uint32_t end() const { return first + count; }
    bool operator==(const Part&) const = default;
};

/// How a mesh that was made from exact surfaces, as those of IFC and STEP are, falls short of them.
struct Faceting {
    /// How far the facets of its curved faces may stray, in its own space. 0 for a mesh that is just what it is.
    double deviation = 0;
    double areaRatio = 1; ///< of the exact shape to the mesh, where that is known
    double volumeRatio = 1;

    bool operator==(const Faceting&) const = default;
};

/// A solid, or a set of surfaces, of a CAD part that has several. The bodies' vertices follow one another.
struct MeshBody {
    std::string name;
    std::uint32_t vertices = 0;
    Faceting faceting{};
};

/// A vertex attribute that Lariat does not draw, and carries along for glTF: JOINTS_0, COLOR_1, or the POSITION of a
/// morph target. The mesh's own POSITION, NORMAL and TANGENT are here as they were before a skin or a target posed
/// them.
struct CarriedAttribute {
    enum Storage : std::uint8_t { Float, Byte, UnsignedByte, Short, UnsignedShort };
    static constexpr int noTarget = -1;

    struct Layout {
        int target = noTarget;
        std::string name;
        std::uint8_t columns = 4;
        Storage storage = Float; ///< in a file
        bool normalised = false;
        float weight = 0; ///< of its target, in the mesh's pose

        bool operator==(const Layout&) const = default;
    };

    Layout layout;
    std::vector<glm::vec4> values{};

    [[nodiscard]] std::pair<int, std::string_view> key() const { return {layout.target, layout.name}; }
    bool operator==(const CarriedAttribute&) const = default;
};

/// Vertices and the primitives over them. An attribute is either empty or as long as `positions`.
/// The parts follow one another and cover all of `indices`.
struct MeshData {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;            ///< without them, a mesh is smoothed by angle where it is drawn
    std::array<std::vector<glm::vec2>, 2> uvs; ///< (0, 0) is an image's top left
    std::vector<glm::u16vec4> colours;         ///< linear RGBA
    /// Only beside normals. w is the sign of the bitangent, as in glTF, or 0 at a vertex that has no tangent.
    std::vector<glm::vec4> tangents;
    std::vector<std::uint32_t> indices;
    std::vector<Part> parts;
    Faceting faceting{};
    std::vector<CarriedAttribute> carried{}; ///< by rising key

    /// Null if there is none.
    [[nodiscard]] const CarriedAttribute* carriedAs(std::string_view name) const {
        const auto found =
            std::ranges::find(carried, std::pair(CarriedAttribute::noTarget, name), &CarriedAttribute::key);
        return found == carried.end() ? nullptr : &*found;
    }
    [[nodiscard]] int targetCount() const { return carried.empty() ? 0 : carried.back().layout.target + 1; }
    /// Whether bones or morph targets move its vertices.
    [[nodiscard]] bool deforms() const { return targetCount() > 0 || carriedAs("JOINTS_0") != nullptr; }
    /// Gives it the carried attributes of `other`, without their values.
    void carryAs(const MeshData& other) {
        carried.clear();
        for (const CarriedAttribute& attribute : other.carried) {
            carried.push_back({attribute.layout});
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> indicesOf(const Part& part) const {
        return std::span(indices).subspan(part.first, part.count);
    }
    /// The number of the part that holds `indices[index]`.
    [[nodiscard]] std::size_t partAt(std::uint32_t index) const {
        return parts.size() == 1 ? 0 : std::ranges::upper_bound(parts, index, {}, &Part::first) - parts.begin() - 1;
    }
    /// The first index of the primitive that `indices[index]` belongs to.
    [[nodiscard]] std::uint32_t primitiveAt(std::uint32_t index) const {
        const Part& part = parts[partAt(index)];
        return index - (index - part.first) % part.corners();
    }

    [[nodiscard]] Primitive kindAt(std::uint32_t index) const { return parts[partAt(index)].kind; }

    /// The first index of each primitive.
    [[nodiscard]] std::vector<std::uint32_t> primitives() const {
        std::vector<std::uint32_t> firsts;
        firsts.reserve(indices.size() / 3);
        for (const Part& part : parts) {
            for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
                firsts.push_back(first);
            }
        }
        return firsts;
    }
    /// The position of the vertex that `indices[index]` names.
    [[nodiscard]] Vec3 corner(std::size_t index) const { return positions[indices[index]]; }
    /// The triangle that starts at `indices[first]`.
    [[nodiscard]] Triangle triangle(std::size_t first) const {
        return {{corner(first), corner(first + 1), corner(first + 2)}};
    }

    /// The same for any primitive. A line or a point repeats its first corner.
    [[nodiscard]] Triangle asTriangle(std::uint32_t first) const {
        const std::uint32_t last = parts[partAt(first)].corners() - 1;
        return {{corner(first), corner(first + last / 2), corner(first + last)}};
    }

    /// Its length is twice the triangle's area.
    [[nodiscard]] Vec3 faceNormal(std::size_t first) const { return triangle(first).scaledNormal(); }

    /// Makes a part of the indices that were added since the last one. Does nothing, and returns false, if none were.
    bool closePart(Primitive kind) {
        const std::uint32_t first = parts.empty() ? 0 : parts.back().end();
        if (indices.size() == first) {
            return false;
        }
        parts.push_back({kind, first, static_cast<std::uint32_t>(indices.size()) - first});
        return true;
    }

    bool operator==(const MeshData&) const = default;
};

/// Calls `visit` for each attribute that is not a carried one, with that attribute of every mesh given.
template <class Visit, class... Meshes>
void forEachDrawnAttribute(const Visit& visit, Meshes&... meshes) {
    visit(meshes.positions...);
    visit(meshes.normals...);
    visit(meshes.uvs[0]...);
    visit(meshes.uvs[1]...);
    visit(meshes.colours...);
    visit(meshes.tangents...);
}

/// The same for all attributes. The meshes must carry the same ones.
template <class Visit, class... Meshes>
void forEachAttribute(const Visit& visit, Meshes&... meshes) {
    forEachDrawnAttribute(visit, meshes...);
    for (std::size_t i = 0; i < std::min({meshes.carried.size()...}); ++i) {
        visit(meshes.carried[i].values...);
    }
}

/// Calls `visit(partNumber, firstIndex)` for each triangle.
template <class Visit>
void forEachTriangle(const MeshData& mesh, const Visit& visit) {
    for (std::size_t number = 0; number < mesh.parts.size(); ++number) {
        const Part& part = mesh.parts[number];
        for (std::uint32_t first = part.first; part.kind == Primitive::Triangles && first < part.end(); first += 3) {
            visit(number, first);
        }
    }
}

} // namespace lariat
