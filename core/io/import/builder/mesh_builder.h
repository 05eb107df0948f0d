#pragma once

#include "core/scene/scene_data.h"

#include <map>

namespace lariat {

/// What was wrong with some geometry, counted for the warnings.
struct MeshFaults {
    std::size_t indices = 0;     ///< faces left out for an index out of range
    std::size_t coordinates = 0; ///< faces and points left out for a coordinate that is NaN or past the limit
    std::size_t coarse = 0;      ///< meshes that reach too far from their origin for floats to keep their detail

    MeshFaults& operator+=(const MeshFaults& other) {
        indices += other.indices;
        coordinates += other.coordinates;
        coarse += other.coarse;
        return *this;
    }
};

/// A mesh that is sound, and ready for `SceneBuilder::addMesh`.
struct BuiltMesh {
    Mesh mesh;        ///< without geometry if no primitive is left
    Vec3 origin{0.0}; ///< what was taken off each of the file's positions
    MeshFaults faults{};
};

/// Makes a mesh of arrays as a file holds them, on any thread. Each part has an entry in `materials`, which may be
/// `none`, and whole primitives; each attribute is empty or as long as the positions. Indices and values may be
/// anything: bad primitives and unused vertices are left out, and normals are mended.
[[nodiscard]] BuiltMesh buildMesh(MeshData data, std::vector<MaterialId> materials, std::string name = {});

/// Gathers one mesh, on any thread: vertices, and primitives over those added so far, in any order of kinds and
/// materials. A primitive with a bad index or coordinate is left out and counted. A material may be `none`.
class MeshBuilder {
public:
    /// How the file holds its positions. Doubles far from the origin are recentred, so that floats keep their detail;
    /// floats out there have lost it already, which earns a warning.
    enum class Precision { Double, Float };

    explicit MeshBuilder(Precision precision = Precision::Double) : precision_(precision) {}

    /// The room for indices goes to the next material and kind of primitive that comes.
    void reserve(std::size_t vertices, std::size_t indices = 0) {
        positions_.reserve(vertices);
        expectedIndices_ = indices;
    }
    [[nodiscard]] std::uint32_t vertexCount() const { return static_cast<std::uint32_t>(positions_.size()); }
    [[nodiscard]] const Vec3& position(std::uint32_t vertex) const { return positions_[vertex]; }

    /// Returns its index.
    std::uint32_t addVertex(const Vec3& position) {
        allInRange_ = allInRange_ && inRange(position);
        positions_.push_back(position);
        return vertexCount() - 1;
    }
    /// Adds a vertex like an earlier one, for a face that gives it attributes of its own.
    std::uint32_t addCopy(std::uint32_t vertex);
    // Attributes of the vertex last added. Where only some vertices have one, the others are white, at (0, 0) of the
    // image, and take their normal from their faces.
    void setNormal(const glm::vec3& normal) { setLast(data_.normals, normal, noNormal); }
    /// (0, 0) is an image's top left.
    void setUv(const glm::vec2& uv, std::size_t set = 0) { setLast(data_.uvs[set], uv, noUv); }
    /// As `linearColour` or `displayColour` gives it.
    void setColour(const glm::u16vec4& colour) { setLast(data_.colours, colour, noColour); }

    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c, MaterialId material = none) {
        addPrimitive(std::array{a, b, c}, material);
    }
    /// One corner is a point and two are a line. More are a polygon, which may be concave, and has holes if `loopEnds`
    /// says where in `corners` the outline and then each hole ends.
    void addFace(std::span<const std::uint32_t> corners, MaterialId material = none,
                 std::span<const std::uint32_t> loopEnds = {});
    /// A line from each corner to the next.
    void addPolyline(std::span<const std::uint32_t> corners, MaterialId material = none);
    void addPoint(std::uint32_t vertex, MaterialId material = none) { addPrimitive(std::array{vertex}, material); }

    /// With a value for each vertex. No vertex may be added afterwards.
    void setCarried(std::vector<CarriedAttribute> carried) { data_.carried = std::move(carried); }
    void setFaceting(const Faceting& faceting) { data_.faceting = faceting; }

    /// `Weld` joins the vertices that are equal in all attributes, for files that give each face its own.
    enum class Vertices { Keep, Weld };
    /// Makes one part of each material and kind of primitive, in the order in which they first came.
    [[nodiscard]] BuiltMesh build(std::string name = {}, Vertices vertices = Vertices::Keep) &&;

private:
    using Key = std::pair<MaterialId, Primitive>;
    struct Batch {
        Key key;
        std::vector<std::uint32_t> indices;
    };

    static constexpr glm::vec3 noNormal{0};
    static constexpr glm::vec2 noUv{0};
    static constexpr glm::u16vec4 noColour{0xffff};

    template <class T>
    void setLast(std::vector<T>& attribute, const T& value, const T& otherwise) {
        if (attribute.size() + 1 != positions_.size() || attribute.empty()) {
            attribute.reserve(attribute.empty() ? positions_.capacity() : 0);
            attribute.resize(positions_.size() - 1, otherwise);
        }
        attribute.push_back(value);
    }
    void addPrimitive(std::span<const std::uint32_t> corners, MaterialId material);
    [[nodiscard]] bool admits(std::span<const std::uint32_t> corners);
    [[nodiscard]] std::vector<std::uint32_t>& indicesFor(const Key& key);
    [[nodiscard]] Vec3 chooseOrigin() const;

    Precision precision_;
    std::vector<Vec3> positions_;
    bool allInRange_ = true;
    MeshData data_;
    std::vector<Batch> batches_;
    std::map<Key, std::size_t> batchNumbers_;
    std::size_t lastBatch_ = 0;
    std::size_t expectedIndices_ = 0;
    MeshFaults faults_;
    std::vector<Vec3> polygon_; // kept between faces, with `triangles_`, to spare allocations
    std::vector<std::uint32_t> triangles_;
};

/// A vertex colour from RGBA between 0 and 1, as light.
[[nodiscard]] glm::u16vec4 linearColour(const glm::vec4& colour);
/// A vertex colour from RGBA between 0 and 1, as a screen shows it (sRGB).
[[nodiscard]] glm::u16vec4 displayColour(const glm::vec4& colour);
/// The same from bytes, and far quicker.
[[nodiscard]] glm::u16vec4 displayColour(const glm::u8vec4& colour);

} // namespace lariat
