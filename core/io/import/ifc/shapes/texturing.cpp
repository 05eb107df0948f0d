#include "core/io/import/ifc/shapes/texturing.h"

#include "core/bvh/walk_nearest.h"
#include "core/io/import/ifc/styles.h"
#include "core/mesh/shells.h"
#include "core/mesh/vertices.h"

namespace lariat::ifc {
namespace {

/// The barycentric coordinates of a point of its plane, which may lie outside it.
Vec3 weightsIn(const Triangle& triangle, const Vec3& point) {
    const Vec3 normal = triangle.scaledNormal();
    const auto weight = [&](int i) {
        return glm::dot(glm::cross(triangle.edge((i + 1) % 3), point - triangle[(i + 1) % 3]), normal);
    };
    return Vec3(weight(0), weight(1), weight(2)) / glm::dot(normal, normal);
}

class Coordinates {
public:
    explicit Coordinates(const ShapeContext& shaping)
        : shaping_(shaping),
          tree_(shaping.mappedFaces.size(), [&](std::uint32_t i) { return shaping.mappedFaces[i].place.bounds(); }) {}

    [[nodiscard]] Triangle of(Triangle triangle) const {
        const Vec3 middle = triangle.centroid();
        double reach = shaping_.fromMetres(1e-4);
        const MappedFace* nearest = nullptr;
        walkNearest(tree_, {middle, middle}, reach, [&](std::uint32_t i) {
            const MappedFace& face = shaping_.mappedFaces[i];
            if (const double distance = std::sqrt(face.place.squaredDistance(middle));
                distance < reach && face.place.area() > 0) {
                reach = distance;
                nearest = &face;
            }
            return false;
        });
        const Vec3 facing = magnitudes(triangle.scaledNormal());
        for (Vec3& point : triangle.corners) {
            point = nearest != nullptr ? nearest->texture.at(weightsIn(nearest->place, point))
                                       : Vec3(facing.x > std::max(facing.y, facing.z) ? point.y : point.x,
                                              facing.z >= std::max(facing.x, facing.y) ? point.y : point.z, 0) /
                                             shaping_.fromMetres(1);
        }
        return triangle;
    }

private:
    const ShapeContext& shaping_;
    Bvh tree_;
};

} // namespace

void addTextureCoordinates(const Polyhedron& shape, const ShapeContext& shaping, MeshData& mesh) {
    const auto transformOf = [&](const TaggedTriangle& triangle) {
        return shaping.styles().textureTransformOf(styleOf(triangle));
    };
    if (std::ranges::none_of(
            mesh.parts, [&](const Part& part) { return transformOf(shape.triangles[part.first / 3]).has_value(); })) {
        return;
    }
    const Coordinates coordinates(shaping);
    MeshData split;
    std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> vertices;
    auto index = mesh.indices.begin();
    for (const TaggedTriangle& triangle : shape.triangles) {
        const std::optional<Affine> transform = transformOf(triangle);
        const Triangle inImage =
            transform ? *transform * coordinates.of(triangleOf(shape.points, triangle.corners)) : Triangle{};
        for (const Vec3& corner : inImage.corners) {
            const glm::vec2 uv(corner.x, 1 - corner.y);
            const auto [entry, isNew] = vertices.try_emplace({*index, uv.x, uv.y}, split.positions.size());
            if (isNew) {
                split.positions.push_back(mesh.positions[*index]);
                mesh.uvs[0].push_back(uv);
            }
            if (isNew && !mesh.normals.empty()) {
                split.normals.push_back(mesh.normals[*index]);
            }
            *index++ = entry->second;
        }
    }
    mesh.positions = std::move(split.positions);
    mesh.normals = std::move(split.normals);
}

} // namespace lariat::ifc
