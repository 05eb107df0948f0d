#include "core/mesh/mesh_pair.h"

namespace lariat {
namespace {

Vec3 centreInWorld(const PlacedMesh& object) {
    return object.world * object.geometry->bounds().centre();
}

/// Three directions at right angles: those of the columns, as far as these allow.
glm::mat3 frameOf(const Mat3& linear) {
    const Vec3 x = unitOr(linear[0], {1, 0, 0});
    Vec3 z = unitCross(x, linear[1]);
    z = z == Vec3(0.0) ? perpendicularTo(x) : z;
    return {x, glm::cross(z, x), z};
}

/// The directions of both boxes, those across each two of them, and the way from one to the other.
AxisProjection axesFor(const PlacedMesh& first, const PlacedMesh& second) {
    const glm::mat3 a = frameOf(first.world.linear);
    const glm::mat3 b = frameOf(second.world.linear);
    const glm::vec3 way = unitOr(centreInWorld(second) - centreInWorld(first), a[0]);
    const auto cross = [&](int i, int j) { return glm::cross(a[i], b[j]); };
    const std::array<std::array<glm::vec3, 4>, 4> directions{{{a[0], a[1], a[2], way},
                                                              {b[0], b[1], b[2], cross(0, 0)},
                                                              {cross(0, 1), cross(0, 2), cross(1, 0), cross(1, 1)},
                                                              {cross(1, 2), cross(2, 0), cross(2, 1), cross(2, 2)}}};
    AxisProjection axes;
    for (int i = 0; i < 4; ++i) {
        const auto& [p, q, r, s] = directions[i];
        const std::array parts{Float4{p.x, q.x, r.x, s.x}, Float4{p.y, q.y, r.y, s.y}, Float4{p.z, q.z, r.z, s.z}};
        const Float4 squared = parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2];
        const Float4 length{std::sqrt(squared[0]), std::sqrt(squared[1]), std::sqrt(squared[2]), std::sqrt(squared[3])};
        const Float4 scale = 1 / max4(length, splat(1e-9F));
        for (int axis = 0; axis < 3; ++axis) { // where there is no direction across two, any other will do
            axes.columns[axis][i] = length > 1e-6F ? parts[axis] * scale : splat(way[axis]);
        }
    }
    return axes;
}

/// From the centre of the object's box to the centres of three sides.
Mat3 halfEdgesOf(const PlacedMesh& object) {
    const Vec3 half = object.geometry->bounds().size() * 0.5;
    const Mat3& linear = object.world.linear;
    return {linear[0] * half.x, linear[1] * half.y, linear[2] * half.z};
}

Vec3 longestColumn(const Mat3& m) {
    const Vec3 squares(glm::dot(m[0], m[0]), glm::dot(m[1], m[1]), glm::dot(m[2], m[2]));
    const int longer = squares.y > squares.x ? 1 : 0;
    return m[squares.z > squares[longer] ? 2 : longer];
}

Affine lessOrigin(const Affine& world, const Vec3& origin) {
    return {world.linear, world.translation - origin};
}

} // namespace

bool quicklySeparated(const PlacedMesh& a, const PlacedMesh& b, double reach) {
    const Vec3 way = centreInWorld(b) - centreInWorld(a);
    const Mat3 halvesA = halfEdgesOf(a);
    const Mat3 halvesB = halfEdgesOf(b);
    const auto parts = [&](const Vec3& axis) {
        const Vec3 spread = magnitudes(axis * halvesA) + magnitudes(axis * halvesB);
        const double gap = std::abs(glm::dot(axis, way)) - (spread.x + spread.y + spread.z);
        return gap > reach * glm::length(axis);
    };
    return parts(glm::cross(longestColumn(halvesA), longestColumn(halvesB))) || parts(way);
}

PairedMesh::PairedMesh(const Geometry& geometry, const Affine& place, const AxisProjection& axes)
    : geometry_(&geometry), place_(place), centre_(roundedToFloats(geometry.bounds().centre())),
      half_(geometry.bounds().size() * 0.5), offset_(axes.of(place * Vec3(centre_))) {
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 column = place.linear[axis];
        squaredScales_[axis] = glm::dot(column, column);
        projection_.columns[axis] = axes.of(column);
        std::ranges::transform(projection_.columns[axis], spread_.columns[axis].begin(), abs4);
    }
    projectBox(geometry.bounds().centre() - Vec3(centre_), half_, intervals_);
}

inline void PairedMesh::projectBox(const glm::vec3& middle, const glm::vec3& half, AxisIntervals& intervals) const {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
        intervals.middle[i] = projection_.of(middle, i) + offset_[i];
        intervals.half[i] = spread_.of(half, i);
    }
}

PairedMesh::Support PairedMesh::supportOf(const MeshBranch& branch, const Vec3& direction) const {
    const Vec3 inMesh = direction * place_.linear;
    const MeshData& mesh = geometry_->data();
    const bool onlyTriangles = !geometry_->hasLinesOrPoints();
    const auto heightOf = [&](std::uint32_t index) { return glm::dot(mesh.corner(index), inMesh); };
    Support support{-infinity, 0};
    for (const std::uint32_t item : std::span(branch.items, branch.count)) {
        const std::uint32_t last = onlyTriangles ? 2 : mesh.parts[mesh.partAt(item)].corners() - 1;
        const double height = std::max({heightOf(item), heightOf(item + last / 2), heightOf(item + last)});
        support.item = height > support.height ? item : support.item;
        support.height = std::max(support.height, height);
    }
    return {support.height + glm::dot(direction, place_.translation), support.item};
}

unsigned PairedMesh::open(const MeshBranch& branch, std::array<MeshBranch, 4>& children) const {
    if (branch.node == nullptr) { // a mesh's leaves hold four primitives at most
        for (unsigned i = 0; i < branch.count; ++i) {
            const Triangle own = geometry_->data().asTriangle(branch.items[i]);
            const auto corner = [&](int number) { return glm::vec3(own[number]) - centre_; };
            children[i] = {projection_.of(corner(0), corner(1), corner(2), offset_), nullptr, branch.items + i, 1, -1};
        }
        return branch.count;
    }
    const Bvh& tree = geometry_->tree();
    const Bvh::Node& node = *branch.node;
    const glm::vec3 shift = tree.centre() - Vec3(centre_);
    const auto& [low, high] = node.bounds;
    const std::array halves{(high[0] - low[0]) * 0.5F, (high[1] - low[1]) * 0.5F, (high[2] - low[2]) * 0.5F};
    const std::array middles{low[0] + halves[0] + shift.x, low[1] + halves[1] + shift.y, low[2] + halves[2] + shift.z};
    unsigned count = 0;
    for (unsigned lanes = node.usedLanes; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const glm::vec3 half(halves[0][lane], halves[1][lane], halves[2][lane]);
        const Bvh::Items items = tree.items(node, lane);
        MeshBranch& child = children[count++];
        projectBox({middles[0][lane], middles[1][lane], middles[2][lane]}, half, child.bounds);
        child.node = tree.child(node, lane);
        child.items = items.data();
        child.count = static_cast<std::uint32_t>(items.size());
        child.size = sizeOf(half);
    }
    return count;
}

MeshPair::MeshPair(const PlacedMesh& first, const PlacedMesh& second, const Progress& progress)
    : progress_(progress), origin_(centreInWorld(first)), axes_(axesFor(first, second)),
      a_(*first.geometry, lessOrigin(first.world, origin_), axes_),
      b_(*second.geometry, lessOrigin(second.world, origin_), axes_) {
    const auto extent = [](const AxisIntervals& intervals) { // on the first object's three directions
        const Float4 far = abs4(intervals.middle[0]) + intervals.half[0];
        return double{far[0]} + far[1] + far[2];
    };
    padding_ = 1e-6 * (extent(a_.intervals()) + extent(b_.intervals()));
}

} // namespace lariat
