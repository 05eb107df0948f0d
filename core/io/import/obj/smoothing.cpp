#include "core/io/import/obj/smoothing.h"

#include "core/io/import/builder/numbering.h"

namespace lariat::obj {
namespace {

class Smoother {
public:
    explicit Smoother(Vertices& vertices) : vertices_(vertices) {}

    void supply(std::span<Corner> corners, std::uint32_t group) {
        if (std::ranges::max(corners)[positionSlot] > vertices_.positions.size()) {
            return;
        }
        const std::size_t count = corners.size();
        const auto at = [&](std::size_t corner) {
            return vertices_.positions[corners[corner % count][positionSlot] - 1];
        };
        Vec3 area(0.0);
        for (std::size_t corner = 2; corner < count; ++corner) {
            area += glm::cross(at(corner - 1) - at(0), at(corner) - at(0));
        }
        const glm::vec3 normal = unitOr(area, Vec3(0.0));
        for (std::size_t corner = 0; corner < count; ++corner) {
            std::uint32_t& number = corners[corner][normalSlot];
            if (group == 0) { // by direction, so that flat faces in one plane share their vertices
                number = numberIn(flat_, std::bit_cast<Triple>(normal + 0.0F));
                vertices_.normals[number - 1] = normal;
            } else { // weighted by the corner's angle, so that it does not matter how a surface is cut into faces
                const double cosine = glm::dot(unitOr(at(corner + 1) - at(corner), Vec3(0.0)),
                                               unitOr(at(corner + count - 1) - at(corner), Vec3(0.0)));
                number = numberIn(smooth_, {corners[corner][positionSlot], group, 0});
                vertices_.normals[number - 1] += normal * static_cast<float>(std::acos(std::clamp(cosine, -1.0, 1.0)));
            }
        }
    }

private:
    using Triple = TripleNumbering::Triple;

    /// One new normal for each key.
    struct Shared {
        TripleNumbering keys{0};
        std::vector<std::uint32_t> numbers;
    };

    std::uint32_t numberIn(Shared& shared, const Triple& key) {
        const auto [place, fresh] = shared.keys.numberOf(key);
        if (fresh) {
            vertices_.normals.emplace_back(0);
            shared.numbers.push_back(static_cast<std::uint32_t>(vertices_.normals.size()));
        }
        return shared.numbers[place];
    }

    Vertices& vertices_;
    Shared flat_;
    Shared smooth_;
};

} // namespace

void supplyNormals(std::span<const std::span<const Run>> shapes, Faces& faces, Vertices& vertices) {
    if (!faces.statesSmoothing && vertices.normals.empty()) {
        return;
    }
    const auto hasNormal = [](const Corner& corner) { return corner[normalSlot] != 0; };
    const auto hasNormals = [&](const Run& run) {
        return std::ranges::any_of(std::span(faces.corners).subspan(run.first, run.end - run.first), hasNormal);
    };
    Smoother smoother(vertices);
    for (const std::span<const Run> shape : shapes) {
        if (!faces.statesSmoothing && std::ranges::none_of(shape, hasNormals)) {
            continue;
        }
        for (const Run& run : shape) {
            faces.forEachIn(run, [&](std::span<Corner> corners) {
                if (run.kind == Primitive::Triangles && !hasNormal(corners[0])) {
                    smoother.supply(corners, run.state.smoothing);
                }
            });
        }
    }
}

} // namespace lariat::obj
