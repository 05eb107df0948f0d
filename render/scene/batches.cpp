#include "render/scene/batches.h"

#include "core/base/parallel.h"

#include <map>
#include <unordered_map>

namespace lariat {
namespace {

constexpr std::size_t mostMergedPrimitives = 1 << 16;
constexpr std::size_t mostPrimitivesToMerge = 1 << 14;
/// To spare a draw, copies of a part may take this many more primitives than its instances would.
constexpr std::size_t mostRepeatedPrimitives = 1024;
constexpr std::size_t smallestStoredCluster = 16;

/// The sides of an object's own box.
Vec3 sidesOf(const Scene& scene, NodeId object) {
    const Mat3& m = scene.world(object).linear;
    return scene.geometry(object).bounds().size() * Vec3(glm::length(m[0]), glm::length(m[1]), glm::length(m[2]));
}

/// Objects of one class differ in size by less than three times. Larger ones come first, since they cover more.
int sizeClassOf(const Scene& scene, NodeId object) {
    const Vec3 sides = sidesOf(scene, object);
    return (1000 - std::ilogb(std::clamp(glm::dot(sides, sides), 1e-60, 1e90))) / 3;
}

struct PlacedSlot {
    glm::vec3 centre;
    NodeId object;
    std::uint32_t part;
};

void sortIntoClusters(std::span<PlacedSlot> slots) {
    if (slots.size() <= 2) {
        return;
    }
    Box box;
    for (std::size_t i = 0; i < slots.size(); i += slots.size() / 64 + 1) {
        box.add(Vec3(slots[i].centre));
    }
    const Vec3 size = box.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    std::ranges::nth_element(slots, slots.begin() + std::ssize(slots) / 2, {},
                             [axis](const PlacedSlot& slot) { return slot.centre[axis]; });
    sortIntoClusters(slots.first(slots.size() / 2));
    sortIntoClusters(slots.subspan(slots.size() / 2));
}

/// Slots that could be one batch.
struct SlotGroup {
    Style style;
    int sizeClass;
    bool instanced = false;
    std::vector<PlacedSlot> slots{};
};

/// A group for the copies of each part.
std::vector<SlotGroup> groupCopies(const Scene& scene, const NodeSet& objects) {
    std::vector<SlotGroup> groups;
    std::map<std::tuple<const Geometry*, std::uint32_t, int, Style>, std::size_t> numbers;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> numbersOfMesh;
    const Vec3 origin = scene.world(*objects.begin()).translation;
    for (const NodeId id : objects) {
        const Mesh& mesh = scene.mesh(id);
        const int sizeClass = sizeClassOf(scene, id);
        std::vector<std::size_t>& own = numbersOfMesh[std::uint64_t{scene.meshId(id)} << 32 | sizeClass];
        const glm::vec3 centre = scene.world(id) * mesh.geometry->bounds().centre() - origin;
        for (std::uint32_t part = 0; part < mesh.materials.size(); ++part) {
            if (part == own.size()) {
                const Style style = Style::of(scene, mesh, part);
                own.push_back(
                    numbers.try_emplace({mesh.geometry.get(), part, sizeClass, style}, groups.size()).first->second);
                groups.resize(numbers.size(), {style, sizeClass});
            }
            groups[own[part]].slots.push_back({centre, id, part});
        }
    }
    return groups;
}

/// Tells which parts have under a third of the area of their geometry's largest, by a sample of their triangles.
class MinorParts {
public:
    bool contains(const Geometry& geometry, std::uint32_t part) {
        const MeshData& data = geometry.data();
        if (data.parts.size() == 1) {
            return false;
        }
        auto& [areas, largest] = known_[&geometry];
        for (const Part& each : std::span(data.parts).subspan(areas.size())) {
            const std::uint32_t step = each.count / 96 + 1;
            areas.push_back(0);
            for (std::uint32_t first = each.first; each.kind == Primitive::Triangles && first < each.end();
                 first += 3 * step) {
                areas.back() += glm::length(data.faceNormal(first)) * step;
            }
            largest = std::max(largest, areas.back());
        }
        return 3 * areas[part] < largest;
    }

private:
    std::unordered_map<const Geometry*, std::pair<std::vector<double>, double>> known_;
};

std::uint32_t primitivesOf(const Scene& scene, const PlacedSlot& slot) {
    const Part& part = scene.geometry(slot.object).data().parts[slot.part];
    return part.count / part.corners();
}

std::vector<SlotGroup> mergeRareCopies(const Scene& scene, std::vector<SlotGroup> copies) {
    std::vector<SlotGroup> groups;
    std::map<std::pair<Style, int>, std::size_t> merged;
    for (SlotGroup& group : copies) {
        const std::size_t primitives = primitivesOf(scene, group.slots.front());
        group.instanced =
            primitives > mostPrimitivesToMerge || (group.slots.size() - 1) * primitives > mostRepeatedPrimitives;
        const std::size_t number =
            group.instanced ? groups.size()
                            : merged.try_emplace({group.style, group.sizeClass}, groups.size()).first->second;
        if (number == groups.size()) {
            groups.push_back(std::move(group));
        } else {
            std::ranges::copy(group.slots, std::back_inserter(groups[number].slots));
        }
    }
    std::ranges::stable_sort(groups, {},
                             [](const SlotGroup& group) { return std::pair(group.style, group.sizeClass); });
    return groups;
}

/// Adds one batch, or several if that would be too large.
void addBatches(std::vector<Batch>& batches, const Scene& scene, MinorParts& minorParts, const SlotGroup& group,
                std::span<const PlacedSlot> slots) {
    BatchShape shape{{}, {0}, group.style.material != none};
    for (const PlacedSlot& slot : slots.first(group.instanced ? 1 : slots.size())) {
        const GeometryPtr& geometry = scene.mesh(slot.object).geometry;
        shape.pieces.push_back({geometry, slot.part, minorParts.contains(*geometry, slot.part)});
        shape.starts.push_back(shape.starts.back() + primitivesOf(scene, slot));
        if (!group.instanced && shape.starts.back() > mostMergedPrimitives) {
            addBatches(batches, scene, minorParts, group, slots.first(slots.size() / 2));
            addBatches(batches, scene, minorParts, group, slots.subspan(slots.size() / 2));
            return;
        }
    }
    std::vector<NodeId> objects(slots.size());
    std::ranges::transform(slots, objects.begin(), &PlacedSlot::object);
    const std::size_t nodes = std::bit_floor(std::max<std::size_t>(slots.size() / smallestStoredCluster, 1)) * 2 - 1;
    batches.push_back({group.style, std::make_shared<BatchShape>(std::move(shape)), std::move(objects),
                       std::vector<ClusterBounds>(nodes)});
}

} // namespace

Style Style::of(const Scene& scene, const Mesh& mesh, std::size_t part) {
    const Material& material = scene.material(mesh.materials[part]);
    const MeshData& data = mesh.geometry->data();
    const bool vertexAlpha = mesh.geometry->hasVertexAlpha(part) && material.alphaMode != AlphaMode::Opaque;
    const bool special =
        std::ranges::any_of(material.textures, [](const Texture& map) { return map.image != nullptr; }) ||
        material.emission() != glm::vec3(0) || material.hasCutOuts(vertexAlpha) ||
        (material.alphaMode == AlphaMode::Blend && !data.colours.empty());
    return {special ? mesh.materials[part] : none,
            data.parts[part].kind,
            material.isGlass(vertexAlpha),
            vertexAlpha,
            material.unlit,
            material.metallic == 0 && material.roughness >= 0.5F &&
                !material.textures[Material::MetallicRoughness].image};
}

Digest BatchShape::digest() const {
    Digest all = mapped ? 1 : 0;
    for (const Piece& piece : pieces) {
        all = joined(joined(all, reinterpret_cast<std::uintptr_t>(piece.geometry.get())), piece.part);
    }
    return all;
}

ClusterBounds Batch::boundsOf(const Scene& scene, const Cluster& cluster) const {
    if (cluster.number < tree.size()) {
        return tree[cluster.number];
    }
    ClusterBounds bounds;
    for (const NodeId id : std::span(objects).subspan(cluster.slots.begin, cluster.slots.size())) {
        if (id != none) {
            const Vec3 sides = sidesOf(scene, id);
            const double middle = std::max(std::min(sides.x, sides.y), std::min(std::max(sides.x, sides.y), sides.z));
            bounds.add({scene.looseBounds(id), static_cast<float>(glm::length(sides)), static_cast<float>(middle)});
        }
    }
    return bounds;
}

void Batch::refit(const Scene& scene, std::span<const std::uint32_t> slots) {
    refit(scene, slots, root());
}

void Batch::refit(const Scene& scene, std::span<const std::uint32_t> slots, const Cluster& cluster) {
    if (slots.empty() || cluster.number >= tree.size()) {
        return;
    }
    const auto [low, high] = cluster.halves();
    const std::size_t below = std::ranges::lower_bound(slots, high.slots.begin) - slots.begin();
    refit(scene, slots.first(below), low);
    refit(scene, slots.subspan(below), high);
    tree[cluster.number] = boundsOf(scene, low);
    tree[cluster.number].add(boundsOf(scene, high));
}

Affine fromUnitCube(const Geometry& geometry) {
    const Box& box = geometry.bounds();
    return {Affine::scale(glm::max(box.size(), std::max(box.diagonal() * 1e-4, 1e-20))).linear, box.centre()};
}

std::vector<Batch> batchesOf(const Scene& scene, const NodeSet& objects) {
    std::vector<Batch> batches;
    if (objects.empty()) {
        return batches;
    }
    std::vector<SlotGroup> groups = mergeRareCopies(scene, groupCopies(scene, objects));
    parallelEach(groups.size(), [&](std::size_t number) { sortIntoClusters(groups[number].slots); });
    MinorParts minorParts;
    for (const SlotGroup& group : groups) {
        addBatches(batches, scene, minorParts, group, group.slots);
    }
    return batches;
}

} // namespace lariat
