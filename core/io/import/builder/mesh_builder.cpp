#include "core/io/import/builder/mesh_builder.h"

#include "core/base/limits.h"
#include "core/io/import/surface.h"
#include "core/mesh/triangulate.h"
#include "core/mesh/vertices.h"

namespace lariat {
namespace {

template <int N>
bool isSound(const glm::vec<N, float>& v) {
    bool sound = true;
    for (int axis = 0; axis < N; ++axis) {
        sound &= double{std::abs(v[axis])} <= largestCoordinate;
    }
    return sound;
}

void dropBadPrimitives(MeshData& data, std::vector<MaterialId>& materials, MeshFaults& faults) {
    MeshData kept;
    std::vector<MaterialId> keptMaterials;
    for (std::size_t number = 0; number < data.parts.size(); ++number) {
        const Part& part = data.parts[number];
        for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
            const auto corners = std::span(data.indices).subspan(first, part.corners());
            if (std::ranges::max(corners) >= data.positions.size()) {
                ++faults.indices;
            } else if (!std::ranges::all_of(corners, [&](std::uint32_t v) { return isSound(data.positions[v]); })) {
                ++faults.coordinates;
            } else {
                kept.indices.insert(kept.indices.end(), corners.begin(), corners.end());
            }
        }
        if (kept.closePart(part.kind)) {
            keptMaterials.push_back(materials[number]);
        }
    }
    data.indices = std::move(kept.indices);
    data.parts = std::move(kept.parts);
    materials = std::move(keptMaterials);
}

/// Leaves unit normals, or none. One without a direction takes that of a triangle it is on.
void mendNormals(MeshData& mesh) {
    std::size_t lacking = 0;
    for (glm::vec3& normal : mesh.normals) {
        if (!(std::abs(glm::dot(normal, normal) - 1) < 1e-5F)) {
            normal = unitOr(normal, Vec3(0.0));
            lacking += normal == glm::vec3(0) ? 1 : 0;
        }
    }
    if (lacking == mesh.normals.size()) {
        mesh.normals = {};
        mesh.tangents = {};
    } else if (lacking > 0) {
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            for (std::uint32_t corner = first; corner < first + 3; ++corner) {
                glm::vec3& normal = mesh.normals[mesh.indices[corner]];
                normal = normal == glm::vec3(0) ? glm::vec3(unitOr(mesh.faceNormal(first), Vec3(0.0))) : normal;
            }
        });
        std::ranges::replace(mesh.normals, glm::vec3(0), glm::vec3(0, 1, 0));
    }
}

/// Whether a float's steps at a mesh's distance from its origin are a noticeable share of its size, or whether it
/// stands where only survey coordinates go.
bool losesDetail(const Box& bounds) {
    const double reach = bounds.magnitude();
    const double step = reach * std::numeric_limits<float>::epsilon();
    return (reach > 1e4 && step > 1e-4 * bounds.diagonal()) || (reach > 1e5 && reach > 10 * bounds.diagonal());
}

/// Up to here a float is right to a sixteen-thousandth of a unit, and vertices keep the file's numbers.
constexpr double nearOrigin = 2048;

bool isNear(const Vec3& position) {
    return maxComponent(magnitudes(position)) <= nearOrigin;
}

/// Whether a mesh is so wide that no origin lets floats keep its detail. A wide one in round numbers loses nothing.
bool isCoarsened(const Vec3& position) {
    return maxComponent(magnitudes(position)) > 1e6 &&
           maxComponent(magnitudes(position - roundedToFloats(position))) > 0.01;
}

std::uint16_t channelOf(float value) {
    return static_cast<std::uint16_t>(std::lround(0xffff * std::clamp(finiteOr(value, 1), 0.0F, 1.0F)));
}

} // namespace

BuiltMesh buildMesh(MeshData data, std::vector<MaterialId> materials, std::string name) {
    limits::requireMeshElements(std::max(data.positions.size(), data.indices.size() / 3));
    BuiltMesh built;
    if (data.indices.empty() || std::ranges::max(data.indices) >= data.positions.size() ||
        !std::ranges::all_of(data.positions, isSound<3>) || std::ranges::min(data.parts, {}, &Part::count).count == 0) {
        dropBadPrimitives(data, materials, built.faults);
    }
    if (data.indices.empty()) {
        return built;
    }
    dropUnusedVertices(data);
    mendNormals(data);
    for (std::vector<glm::vec2>& uvs : data.uvs) {
        std::ranges::replace_if(uvs, [](const glm::vec2& uv) { return !isSound(uv); }, glm::vec2(0));
    }
    for (CarriedAttribute& attribute : data.carried) {
        std::ranges::replace_if(attribute.values, [](const glm::vec4& value) { return !isSound(value); }, glm::vec4(0));
    }
    built.mesh.name = std::move(name);
    built.mesh.materials = std::move(materials);
    built.mesh.geometry = makeGeometry(std::move(data));
    built.faults.coarse = losesDetail(built.mesh.geometry->bounds()) ? 1 : 0;
    return built;
}

std::uint32_t MeshBuilder::addCopy(std::uint32_t vertex) {
    const std::uint32_t copy = addVertex(Vec3(positions_[vertex]));
    if (vertex < data_.normals.size()) {
        setNormal(glm::vec3(data_.normals[vertex]));
    }
    for (std::size_t set = 0; set < data_.uvs.size(); ++set) {
        if (vertex < data_.uvs[set].size()) {
            setUv(glm::vec2(data_.uvs[set][vertex]), set);
        }
    }
    if (vertex < data_.colours.size()) {
        setColour(glm::u16vec4(data_.colours[vertex]));
    }
    return copy;
}

void MeshBuilder::addFace(std::span<const std::uint32_t> corners, MaterialId material,
                          std::span<const std::uint32_t> loopEnds) {
    if (corners.size() <= 3) {
        addPrimitive(corners, material);
    } else if (admits(corners)) {
        polygon_.resize(corners.size());
        std::ranges::transform(corners, polygon_.begin(), [&](std::uint32_t vertex) { return positions_[vertex]; });
        triangles_.clear();
        triangulate(polygon_, loopEnds, triangles_);
        std::vector<std::uint32_t>& indices = indicesFor({material, Primitive::Triangles});
        for (const std::uint32_t place : triangles_) {
            indices.push_back(corners[place]);
        }
    }
}

void MeshBuilder::addPolyline(std::span<const std::uint32_t> corners, MaterialId material) {
    for (std::size_t first = 0; first + 1 < corners.size(); ++first) {
        addPrimitive(corners.subspan(first, 2), material);
    }
}

void MeshBuilder::addPrimitive(std::span<const std::uint32_t> corners, MaterialId material) {
    if (!corners.empty() && admits(corners)) {
        std::vector<std::uint32_t>& indices = indicesFor({material, static_cast<Primitive>(corners.size())});
        for (const std::uint32_t vertex : corners) {
            indices.push_back(vertex);
        }
    }
}

bool MeshBuilder::admits(std::span<const std::uint32_t> corners) {
    if (std::ranges::max(corners) >= positions_.size()) {
        ++faults_.indices;
        return false;
    }
    if (!allInRange_ && !std::ranges::all_of(corners, [&](std::uint32_t v) { return inRange(positions_[v]); })) {
        ++faults_.coordinates;
        return false;
    }
    return true;
}

std::vector<std::uint32_t>& MeshBuilder::indicesFor(const Key& key) {
    if (batches_.empty() || batches_[lastBatch_].key != key) {
        lastBatch_ = batchNumbers_.try_emplace(key, batches_.size()).first->second;
        if (lastBatch_ == batches_.size()) {
            batches_.push_back({key, {}});
            batches_.back().indices.reserve(std::exchange(expectedIndices_, 0));
        }
    }
    return batches_[lastBatch_].indices;
}

/// The middle of the vertices in use, in whole units, if floats would be coarse there.
Vec3 MeshBuilder::chooseOrigin() const {
    Box bounds;
    for (const std::uint32_t vertex : data_.indices) {
        bounds.add(positions_[vertex]);
    }
    const bool offCentre = bounds.magnitude() > std::max(nearOrigin, 2 * maxComponent(bounds.size()));
    return offCentre ? glm::round(bounds.centre()) : Vec3(0.0);
}

BuiltMesh MeshBuilder::build(std::string name, Vertices vertices) && {
    std::vector<MaterialId> materials;
    for (Batch& batch : batches_) {
        limits::requireMeshElements((data_.indices.size() + batch.indices.size()) / 3);
        if (data_.indices.empty()) {
            data_.indices = std::move(batch.indices);
        } else {
            data_.indices.insert(data_.indices.end(), batch.indices.begin(), batch.indices.end());
        }
        if (data_.closePart(batch.key.second)) {
            materials.push_back(batch.key.first);
        }
    }
    batches_ = {};

    const bool mayBeFar =
        precision_ == Precision::Double && !data_.indices.empty() && !std::ranges::all_of(positions_, isNear);
    const Vec3 origin = mayBeFar ? chooseOrigin() : Vec3(0.0);
    data_.positions.reserve(positions_.size());
    for (const Vec3& position : positions_) { // one that is out of range is on no primitive
        data_.positions.emplace_back(allInRange_ || inRange(position) ? position - origin : Vec3(0.0));
    }
    const bool coarsened = mayBeFar && std::ranges::any_of(data_.indices, [&](std::uint32_t v) {
                               return isCoarsened(positions_[v] - origin);
                           });
    positions_ = std::vector<Vec3>();
    const auto complete = [&](auto& attribute, const auto& otherwise) {
        attribute.resize(attribute.empty() ? 0 : data_.positions.size(), otherwise);
    };
    complete(data_.normals, noNormal);
    complete(data_.uvs[0], noUv);
    complete(data_.uvs[1], noUv);
    complete(data_.colours, noColour);
    if (vertices == Vertices::Weld && data_.indices.size() > 3) {
        weld(data_);
    }

    BuiltMesh built = buildMesh(std::move(data_), std::move(materials), std::move(name));
    built.origin = origin;
    built.faults += faults_;
    built.faults.coarse = coarsened ? 1 : built.faults.coarse;
    return built;
}

glm::u16vec4 linearColour(const glm::vec4& colour) {
    return {channelOf(colour.r), channelOf(colour.g), channelOf(colour.b), channelOf(colour.a)};
}

glm::u16vec4 displayColour(const glm::vec4& colour) {
    return linearColour({srgbToLinear(glm::vec3(colour)), colour.a});
}

glm::u16vec4 displayColour(const glm::u8vec4& colour) {
    static const std::array<std::uint16_t, 256> light = [] {
        std::array<std::uint16_t, 256> values{};
        for (std::size_t byte = 0; byte < values.size(); ++byte) {
            values[byte] = channelOf(srgbToLinear(static_cast<float>(byte) / 255));
        }
        return values;
    }();
    return {light[colour.r], light[colour.g], light[colour.b], colour.a * 0x101};
}

} // namespace lariat
