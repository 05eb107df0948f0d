#include "core/io/export/gltf/shape.h"

#include "core/io/export/task.h"
#include "core/mesh/solid.h"
#include "core/mesh/vertices.h"

#include <cstring>
#include <meshoptimizer.h>

namespace lariat::gltf_export {
namespace {

constexpr double stepsAcrossAMesh = 8192; ///< at the least, along its longest side
constexpr double stepsAcrossATexture = 16384;
constexpr int directionBits = 8;

/// glTF demands unit length.
template <class Vector>
void normalise(std::vector<Vector>& vectors) {
    for (Vector& vector : vectors) {
        if (const glm::vec3 along(vector); std::abs(glm::length(along) - 1) >= 1e-5F) {
            const glm::vec3 unit = unitOr(along, unitAxis(1));
            vector.x = unit.x;
            vector.y = unit.y;
            vector.z = unit.z;
        }
    }
}

/// Puts the vertices back to where they were before a skin or morph targets posed them.
void unpose(MeshData& mesh) {
    const auto restore = [&]<class Vector>(std::vector<Vector>& values, std::string_view name) {
        if (const CarriedAttribute* const stored = mesh.carriedAs(name)) {
            values.assign(stored->values.begin(), stored->values.end());
            mesh.carried.erase(mesh.carried.begin() + (stored - mesh.carried.data()));
        }
    };
    if (mesh.carriedAs("POSITION") != nullptr) {
        mesh.normals.clear();
        mesh.tangents.clear();
    }
    restore(mesh.positions, "POSITION");
    restore(mesh.normals, "NORMAL");
    restore(mesh.tangents, "TANGENT");
}

void keepUsefulAttributes(MeshData& mesh, std::size_t uvSets) {
    if (std::ranges::all_of(mesh.normals, [](const glm::vec3& normal) { return normal == glm::vec3(0); })) {
        mesh.normals.clear();
    }
    // Where some vertices have no tangent, viewers are left to work them all out.
    if (mesh.normals.empty() ||
        std::ranges::any_of(mesh.tangents, [](const glm::vec4& tangent) { return std::abs(tangent.w) != 1; })) {
        mesh.tangents.clear();
    }
    normalise(mesh.normals);
    normalise(mesh.tangents);
    // glTF allows no gap among the sets of an attribute, and no target for one that is not there.
    const auto carries = [&](std::string_view name) {
        return std::ranges::any_of(mesh.carried,
                                   [&](const CarriedAttribute& each) { return each.layout.name == name; });
    };
    if (carries("COLOR_0") || carries("COLOR_1")) {
        mesh.colours.resize(mesh.positions.size(), glm::u16vec4(0xffff));
    } else if (std::ranges::all_of(mesh.colours,
                                   [](const glm::u16vec4& colour) { return colour == glm::u16vec4(0xffff); })) {
        mesh.colours.clear();
    }
    for (std::size_t set = 0; set < (mesh.uvs[1].empty() && !carries("TEXCOORD_2") ? uvSets : 2); ++set) {
        mesh.uvs[set].resize(mesh.positions.size(), glm::vec2(0));
    }
    std::erase_if(mesh.carried, [&](const CarriedAttribute& each) {
        return (each.layout.name == "NORMAL" && mesh.normals.empty()) ||
               (each.layout.name == "TANGENT" && mesh.tangents.empty());
    });
}

template <int N>
Extent<N> extentOf(const std::vector<glm::vec<N, float>>& values) {
    Extent<N> extent;
    for (const glm::vec<N, double> value : values) {
        extent.add(value);
    }
    return extent;
}

/// A small island, as in an atlas or under a texture's transform, gets finer steps.
std::optional<Grid> gridForUvs(const std::vector<glm::vec2>& uvs) {
    const Rect extent = extentOf(uvs);
    const double step = std::min(1 / stepsAcrossATexture, extent.diagonal() / stepsAcrossAMesh);
    return uvs.empty() ? std::nullopt : Grid::within(step, maxComponent(Vec3(glm::max(-extent.min, extent.max), 0)));
}

template <class Vector>
void roundTo(const std::optional<Grid>& grid, std::vector<Vector>& values) {
    if (grid) {
        const float step = std::ldexp(1.0F, grid->exponent);
        std::ranges::for_each(values, [&](Vector& value) { value = glm::round(value / step) * step; });
    }
}

/// Rounding can flatten a foil, and open the cracks at T-junctions.
bool keepsSolid(const Grid& grid, const Geometry& geometry) {
    const SolidInfo& before = geometry.solid();
    if (!before.exists()) {
        return true;
    }
    MeshData mesh;
    mesh.positions = geometry.data().positions;
    mesh.indices = geometry.data().indices;
    mesh.parts = geometry.data().parts;
    roundTo(grid, mesh.positions);
    const SolidInfo after = findSolid(Geometry(std::move(mesh)));
    return after.watertight >= before.watertight && after.shells.size() == before.shells.size() &&
           std::abs(after.volume - before.volume) < before.volume / 100;
}

/// Drops the triangles with two corners in one place, as Draco does by itself, unless there are no others.
void dropCollapsedTriangles(MeshData& mesh) {
    std::vector<std::uint32_t> kept;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        const std::array corners{mesh.corner(first), mesh.corner(first + 1), mesh.corner(first + 2)};
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
            std::copy_n(mesh.indices.begin() + first, 3, std::back_inserter(kept));
        }
    });
    if (!kept.empty()) {
        mesh.indices = std::move(kept);
        mesh.parts.front().count = static_cast<std::uint32_t>(mesh.indices.size());
    }
}

/// Puts neighbouring triangles, and their vertices, one after another. meshopt stores the differences.
void sortForPacking(MeshData& mesh) {
    meshopt_optimizeVertexCacheStrip(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                     mesh.positions.size());
    std::vector<std::uint32_t> places(mesh.positions.size());
    meshopt_optimizeVertexFetchRemap(places.data(), mesh.indices.data(), mesh.indices.size(), places.size());
    meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), places.data());
    forEachAttribute(
        [&]<class Value>(std::vector<Value>& values) {
            if (!values.empty()) {
                meshopt_remapVertexBuffer(values.data(), values.data(), values.size(), sizeof(Value), places.data());
            }
        },
        mesh);
}

/// Writes one shape's attributes and indices. Each function gives the members of an accessor.
class RowWriter {
public:
    RowWriter(const Shape& shape, Parts& parts) : shape_(shape), parts_(parts) {}

    template <class Row>
    JsonWriter asTheyAre(const std::vector<Row>& rows, RowType type, Packing packing = Packing::Attributes) {
        const bool ofIndices = packing == Packing::Triangles || packing == Packing::Indices;
        return add(Buffer::bytesOf(rows),
                   {sizeof(Row), ofIndices ? Buffer::Role::Indices : Buffer::Role::Vertices, packing}, type);
    }

    JsonWriter carried(const CarriedAttribute& attribute) {
        const StoredRows rows(attribute);
        JsonWriter accessor = add(rows.bytes, {rows.rowSize, Buffer::Role::Vertices, Packing::Attributes}, rows.type);
        if (attribute.layout.name == "POSITION") {
            const Box bounds = extentOf(std::vector<glm::vec3>(attribute.values.begin(), attribute.values.end()));
            accessor.member("min", glm::vec3(bounds.min)).member("max", glm::vec3(bounds.max));
        }
        return accessor;
    }

    /// For meshopt, each is a signed count of steps in 24 bits, under the grid's exponent in 8.
    template <int N>
    JsonWriter onGrid(const std::vector<glm::vec<N, float>>& values, const std::optional<Grid>& grid) {
        if (!packs() || !grid) {
            return asTheyAre(values, {RowType::Float, N});
        }
        const float step = std::ldexp(1.0F, grid->exponent);
        std::vector<glm::vec<N, std::uint32_t>> rows(values.size());
        std::ranges::transform(values, rows.begin(), [&](const glm::vec<N, float>& value) {
            const glm::vec<N, std::uint32_t> steps(glm::vec<N, int>(value / step));
            return (steps & 0xffffffU) | static_cast<std::uint32_t>(grid->exponent) << 24;
        });
        return asTheyAre(rows, {RowType::Float, N}, Packing::Exponential);
    }

    template <int N>
    JsonWriter directions(const std::vector<glm::vec<N, float>>& values) {
        if (!packs()) {
            return asTheyAre(values, {RowType::Float, N});
        }
        parts_.extensions["KHR_mesh_quantization"] = true;
        std::vector<glm::vec4> wide(values.size(), glm::vec4(0));
        for (std::size_t i = 0; i < values.size(); ++i) {
            std::copy_n(&values[i].x, N, &wide[i].x);
        }
        std::vector<glm::i8vec4> rows(values.size());
        meshopt_encodeFilterOct(rows.data(), rows.size(), sizeof(glm::i8vec4), directionBits, &wide.front().x);
        return asTheyAre(rows, {RowType::Byte, N, true}, Packing::Octahedral);
    }

    JsonWriter indices() {
        const MeshData& mesh = shape_.mesh;
        const std::size_t vertices = shape_.draco ? shape_.draco->vertices : mesh.positions.size();
        const bool wide = vertices > 0xffff; // the index 0xffff itself is reserved
        const RowType type{wide ? RowType::UnsignedInt : RowType::UnsignedShort, 1};
        if (shape_.draco) {
            return type.accessor(shape_.draco->triangles * 3);
        }
        const Packing packing = mesh.parts.front().kind == Primitive::Triangles ? Packing::Triangles : Packing::Indices;
        return wide ? asTheyAre(mesh.indices, type, packing)
                    : asTheyAre(std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end()), type, packing);
    }

private:
    [[nodiscard]] bool packs() const { return shape_.compression == Compression::Meshopt; }

    JsonWriter add(std::string_view bytes, Buffer::Layout layout, RowType type) {
        layout.packing = packs() ? layout.packing : Packing::None;
        return shape_.draco ? type.accessor(shape_.draco->vertices) : parts_.buffer.add(bytes, layout, type);
    }

    const Shape& shape_;
    Parts& parts_;
};

} // namespace

StoredRows::StoredRows(const CarriedAttribute& attribute) {
    const CarriedAttribute::Layout& layout = attribute.layout;
    const auto store = [&]<class Number>(RowType::Component component, Number) {
        type = {component, layout.columns, layout.normalised && component != RowType::Float};
        rowSize = (layout.columns * sizeof(Number) + 3) / 4 * 4;
        bytes.resize(rowSize * attribute.values.size());
        for (std::size_t row = 0; row < attribute.values.size(); ++row) {
            glm::vec4 value = attribute.values[row];
            if constexpr (std::is_integral_v<Number>) {
                constexpr float most = std::numeric_limits<Number>::max();
                constexpr float least = std::numeric_limits<Number>::min();
                value = glm::clamp(glm::round(value * (layout.normalised ? most : 1)), least, most);
            }
            const glm::vec<4, Number> stored(value);
            std::memcpy(&bytes[row * rowSize], &stored, layout.columns * sizeof(Number));
        }
    };
    switch (layout.storage) {
    case CarriedAttribute::Float:
        store(RowType::Float, float{});
        break;
    case CarriedAttribute::Byte:
        store(RowType::Byte, std::int8_t{});
        break;
    case CarriedAttribute::UnsignedByte:
        store(RowType::UnsignedByte, std::uint8_t{});
        break;
    case CarriedAttribute::Short:
        store(RowType::Short, std::int16_t{});
        break;
    case CarriedAttribute::UnsignedShort:
        store(RowType::UnsignedShort, std::uint16_t{});
        break;
    }
}

std::optional<Grid> Grid::within(double step, double reach) {
    constexpr double finestStep = 0x1p-100; // meshopt's limit
    constexpr double mostSteps = 0x1p23 - 1;
    if (!(step >= finestStep)) {
        return std::nullopt;
    }
    const Grid grid{std::ilogb(step)};
    return std::ldexp(reach, -grid.exponent) < mostSteps ? std::optional(grid) : std::nullopt;
}

std::optional<Grid> Grid::forPositions(const Geometry& geometry, double scale) {
    if (geometry.data().deforms()) { // its pose says nothing of how large an error would grow
        return std::nullopt;
    }
    const Box& bounds = geometry.bounds();
    const double widest = std::min(maxComponent(bounds.size()) / stepsAcrossAMesh, allowedRounding / scale);
    std::optional<Grid> grid = within(widest, bounds.magnitude());
    while (grid && !keepsSolid(*grid, geometry)) {
        grid = within(std::ldexp(1.0, grid->exponent - 3), bounds.magnitude());
    }
    return grid;
}

Shape::Shape(MeshData part, std::size_t uvSets, Compression how, std::optional<Grid> grid)
    : mesh(std::move(part)), compression(how), positionGrid(grid) {
    unpose(mesh);
    keepUsefulAttributes(mesh, uvSets);
    const bool ofTriangles = mesh.parts.front().kind == Primitive::Triangles;
    if (compression == Compression::None ||
        (compression == Compression::Draco && (!ofTriangles || mesh.targetCount() > 0))) {
        return;
    }
    roundTo(positionGrid, mesh.positions);
    for (std::size_t set = 0; set < uvGrids.size(); ++set) {
        uvGrids[set] = gridForUvs(mesh.uvs[set]);
        roundTo(uvGrids[set], mesh.uvs[set]);
    }
    if (!mesh.deforms()) {
        dropCollapsedTriangles(mesh);
    }
    weld(mesh);
    if (compression == Compression::Draco) {
        draco = encodeDraco(*this);
    } else if (ofTriangles) {
        sortForPacking(mesh);
    }
}

Shape::Written Shape::addTo(Parts& parts) const {
    RowWriter rows(*this, parts);
    JsonWriter members;
    constexpr std::array modes{0, 1, 4}; // of points, lines and triangles
    members.member("mode", modes[mesh.parts.front().corners() - 1], modes.back());
    if (draco || !std::ranges::equal(mesh.indices, std::views::iota(std::size_t{0}, mesh.positions.size()))) {
        members.member("indices", parts.accessors.add(rows.indices()));
    }

    JsonWriter attributes;
    JsonWriter dracoIds;
    int count = 0;
    const auto add = [&](const std::string& name, const JsonWriter& accessor) {
        attributes.member(name, parts.accessors.add(accessor));
        dracoIds.member(name, count++);
    };
    const Box bounds = extentOf(mesh.positions);
    add("POSITION", rows.onGrid(mesh.positions, positionGrid)
                        .member("min", glm::vec3(bounds.min))
                        .member("max", glm::vec3(bounds.max)));
    if (!mesh.normals.empty()) {
        add("NORMAL", rows.directions(mesh.normals));
    }
    for (std::size_t set = 0; set < mesh.uvs.size() && !mesh.uvs[set].empty(); ++set) {
        add("TEXCOORD_" + std::to_string(set), rows.onGrid(mesh.uvs[set], uvGrids[set]));
    }
    if (!mesh.colours.empty()) {
        add("COLOR_0", rows.asTheyAre(mesh.colours, {RowType::UnsignedShort, 4, true}));
    }
    if (!mesh.tangents.empty()) {
        add("TANGENT", rows.directions(mesh.tangents));
    }
    std::vector<JsonWriter> targets(mesh.targetCount());
    for (const CarriedAttribute& attribute : mesh.carried) {
        if (const int target = attribute.layout.target; target == CarriedAttribute::noTarget) {
            add(attribute.layout.name, rows.carried(attribute));
        } else {
            targets[target].member(attribute.layout.name, parts.accessors.add(rows.carried(attribute)));
        }
    }
    JsonWriter targetList;
    for (const JsonWriter& target : targets) {
        targetList.beginObject().raw(target.text()).endObject();
    }
    members.object("attributes", attributes).array("targets", targetList);

    JsonWriter extensions;
    if (draco) {
        constexpr const char* name = "KHR_draco_mesh_compression";
        parts.extensions[name] = true;
        JsonWriter extension;
        extension.member("bufferView", parts.buffer.addFile(draco->bytes)).object("attributes", dracoIds);
        extensions.object(name, extension);
    } else if (compression == Compression::Meshopt) {
        parts.extensions[meshoptExtension] = true;
    }
    return {members, extensions};
}

} // namespace lariat::gltf_export
