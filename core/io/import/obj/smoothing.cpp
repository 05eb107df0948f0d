#include "core/io/import/obj/smoothing.h"

#include "core/io/import/builder/numbering.h"

namespace lariat::obj {
namespace {

class Smoother {
public:
    explicit Smoother(ObjData& data) : data_(data) {}

    void supply(const Face& face) {
        const std::span<Corner> corners = data_.cornersOf(face);
        const auto at = [&](std::size_t corner) {
            return data_.positions[corners[corner % face.count][positionSlot] - 1];
        };
        Vec3 area(0.0);
        for (std::size_t corner = 2; corner < face.count; ++corner) {
            area += glm::cross(at(corner - 1) - at(0), at(corner) - at(0));
        }
        const glm::vec3 normal = unitOr(area, Vec3(0.0));
        for (std::size_t corner = 0; corner < face.count; ++corner) {
            if (face.smoothing == 0) { // keyed by direction, so that flat faces in one plane share their vertices
                corners[corner][normalSlot] = flat_.normalFor(std::bit_cast<Triple>(normal + 0.0F), data_);
                data_.normals[corners[corner][normalSlot] - 1] = normal;
                continue;
            }
            // Weighted by the corner's angle, so that it does not matter how a surface is cut into faces.
            const double cosine = glm::dot(unitOr(at(corner + 1) - at(corner), Vec3(0.0)),
                                           unitOr(at(corner + face.count - 1) - at(corner), Vec3(0.0)));
            corners[corner][normalSlot] = smooth_.normalFor({corners[corner][positionSlot], face.smoothing, 0}, data_);
            data_.normals[corners[corner][normalSlot] - 1] +=
                normal * static_cast<float>(std::acos(std::clamp(cosine, -1.0, 1.0)));
        }
    }

private:
    using Triple = TripleNumbering::Triple;

    /// One normal of the file for each key.
    struct Shared {
        std::uint32_t normalFor(const Triple& key, ObjData& data) {
            const auto [number, fresh] = keys.numberOf(key);
            if (fresh) {
                data.normals.emplace_back(0);
                normals.push_back(static_cast<std::uint32_t>(data.normals.size()));
            }
            return normals[number];
        }

        TripleNumbering keys{0};
        std::vector<std::uint32_t> normals;
    };

    ObjData& data_;
    Shared flat_;
    Shared smooth_;
};

} // namespace

void supplyNormals(ObjData& data, std::span<const std::span<const Face>> shapes) {
    const auto hasNormals = [&](const Face& face) { return data.corners[face.first][normalSlot] != 0; };
    Smoother smoother(data);
    for (const std::span<const Face> shape : shapes) {
        if (!data.statesSmoothing && std::ranges::none_of(shape, hasNormals)) {
            continue;
        }
        for (const Face& face : shape) {
            if (face.kind == Primitive::Triangles && !hasNormals(face)) {
                smoother.supply(face);
            }
        }
    }
}

} // namespace lariat::obj
