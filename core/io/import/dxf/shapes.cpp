#include "core/io/import/dxf/shapes.h"

#include <numbers>

namespace lariat::dxf {
namespace {

constexpr int closedFlag = 1;

/// A corner of a flat outline. Its bulge is the tangent of a quarter of the arc from there to the next.
struct Bend {
    Vec2 point;
    double bulge = 0;
};

class ShapeReader {
public:
    ShapeReader(const Record& entity, const std::function<MaterialId(const Record&)>& materialOf, MeshBuilder& mesh)
        : entity_(entity), materialOf_(materialOf), mesh_(mesh), first_(mesh.vertexCount()) {}

    bool read(std::span<const Record> vertices) {
        const std::string_view type = entity_.type;
        if (type == "3DFACE") {
            addQuad({10, 11, 12, 13}, {});
        } else if (type == "SOLID" || type == "TRACE") {
            addQuad({10, 11, 13, 12}, entity_.fromOwnPlane());
        } else if (type == "LINE" || type == "3DLINE") {
            addLine({entity_.point(10), entity_.point(11)});
        } else if (type == "CIRCLE" || type == "ARC") {
            readArc();
        } else if (type == "LWPOLYLINE") {
            readLightPolyline();
        } else if (type == "POLYLINE") {
            readPolyline(vertices);
        } else if (type == "MESH") {
            readMesh();
        } else {
            return false;
        }
        return true;
    }

private:
    [[nodiscard]] bool hasFlag(int flag) const { return (entity_.integer(70) & flag) != 0; }
    /// The entity's own, from 0 on. `none` if it has no such vertex.
    [[nodiscard]] std::uint32_t vertex(std::int64_t number) const {
        return number >= 0 && number < mesh_.vertexCount() - first_ ? first_ + static_cast<std::uint32_t>(number)
                                                                    : none;
    }

    /// A triangle repeats its last corner.
    void addQuad(const std::array<int, 4>& codes, const Affine& place) {
        std::vector<Vec3> points(codes.size());
        std::ranges::transform(codes, points.begin(), [&](int code) {
            return entity_.point(code, code == 13 ? entity_.point(12) : Vec3(0.0));
        });
        points.erase(std::ranges::unique(points).begin(), points.end());
        if (points.size() == 4 && points.back() == points.front()) {
            points.pop_back();
        }
        mesh_.addFace(added(points, place), materialOf_(entity_));
        if (thickness() != Vec3(0.0)) {
            mesh_.addFace(added(points, Affine::translate(thickness()) * place), materialOf_(entity_));
            points.push_back(points.front());
            addLine(points, place);
        }
    }

    std::vector<std::uint32_t> added(std::span<const Vec3> points, const Affine& place) {
        std::vector<std::uint32_t> corners(points.size());
        std::ranges::transform(points, corners.begin(), [&](const Vec3& at) { return mesh_.addVertex(place * at); });
        return corners;
    }

    void addLine(const std::vector<Vec3>& points, const Affine& place = {}) {
        const MaterialId material = materialOf_(entity_);
        const std::vector<std::uint32_t> low = added(points, place);
        if (thickness() == Vec3(0.0)) {
            mesh_.addPolyline(low, material);
            return;
        }
        const std::vector<std::uint32_t> high = added(points, Affine::translate(thickness()) * place);
        for (std::size_t i = 1; i < points.size(); ++i) {
            mesh_.addFace(std::array{low[i - 1], low[i], high[i], high[i - 1]}, material);
        }
    }

    /// How far it is drawn out, as a line is to make a wall.
    [[nodiscard]] Vec3 thickness() const { return entity_.fromOwnPlane().linear[2] * entity_.number(39); }

    /// Anticlockwise if `angle` is positive, and without its first point.
    static void extendByArc(std::vector<Vec3>& points, const Vec2& centre, double angle) {
        constexpr double step = std::numbers::pi / 24;
        const Vec3 start = points.back();
        const Vec2 arm = Vec2(start) - centre;
        const int count = std::max(1, static_cast<int>(std::ceil(std::abs(angle) / step - 1e-9)));
        for (int i = 1; i <= count; ++i) {
            const double turn = angle * i / count;
            points.emplace_back(centre + arm * std::cos(turn) + Vec2(-arm.y, arm.x) * std::sin(turn), start.z);
        }
    }

    void readArc() {
        const double from = std::fmod(entity_.number(50), 360);
        const double sweep = std::fmod(std::fmod(entity_.number(51), 360) - from + 720, 360);
        const Vec3 centre = entity_.point(10);
        std::vector points{centre +
                           Vec3(std::cos(glm::radians(from)), std::sin(glm::radians(from)), 0) * entity_.number(40)};
        extendByArc(points, centre, glm::radians(sweep > 0 ? sweep : 360));
        addLine(points, entity_.fromOwnPlane());
    }

    void addOutline(std::vector<Bend> bends, double elevation) {
        if (hasFlag(closedFlag) && !bends.empty()) {
            bends.push_back({bends.front().point});
        }
        std::vector<Vec3> points;
        for (std::size_t i = 0; i < bends.size(); ++i) {
            if (const double bulge = i == 0 ? 0 : bends[i - 1].bulge; std::abs(bulge) > 1e-6) {
                const Vec2 chord = bends[i].point - bends[i - 1].point;
                extendByArc(points, bends[i].point - chord / 2.0 + Vec2(-chord.y, chord.x) * (1 / bulge - bulge) / 4.0,
                            4 * std::atan(bulge));
                points.pop_back();
            }
            points.emplace_back(bends[i].point, elevation);
        }
        addLine(points, entity_.fromOwnPlane());
    }

    void readLightPolyline() {
        std::vector<Bend> bends;
        for (const Group& group : entity_.groups) {
            if (group.code == 10) {
                bends.push_back({{numberIn(group), 0}});
            } else if (!bends.empty() && (group.code == 20 || group.code == 42)) {
                (group.code == 20 ? bends.back().point.y : bends.back().bulge) = numberIn(group);
            }
        }
        addOutline(std::move(bends), entity_.number(38));
    }

    void readPolyline(std::span<const Record> vertices) {
        constexpr int spatialFlag = 8;
        constexpr int gridFlag = 16;
        constexpr int polyfaceFlag = 64;
        if (hasFlag(polyfaceFlag)) {
            readPolyface(vertices);
            return;
        }
        std::vector<Vec3> points;
        std::vector<Bend> bends;
        for (const Record& each : vertices) {
            if (constexpr int controlFlag = 16; (each.integer(70) & controlFlag) == 0) { // those only shape a spline
                bends.push_back({points.emplace_back(each.point(10)), each.number(42)});
            }
        }
        if (hasFlag(gridFlag)) {
            addGrid(points);
        } else if (!hasFlag(spatialFlag)) {
            addOutline(std::move(bends), entity_.number(30));
        } else if (!points.empty()) {
            points.resize(points.size() + (hasFlag(closedFlag) ? 1 : 0), Vec3(points.front()));
            addLine(points);
        }
    }

    /// A face is a VERTEX that names others, from 1 on, and negative where its edge is not drawn.
    void readPolyface(std::span<const Record> vertices) {
        const auto isFace = [](const Record& each) { return each.integer(71) != 0 && (each.integer(70) & 64) == 0; };
        for (const Record& each : vertices) {
            if (!isFace(each)) {
                mesh_.addVertex(each.point(10));
            }
        }
        for (const Record& each : vertices) {
            std::vector<std::uint32_t> corners;
            for (int code = 71; isFace(each) && code <= 74 && each.integer(code) != 0; ++code) {
                corners.push_back(vertex(std::abs(each.integer(code)) - 1));
            }
            corners.erase(std::ranges::unique(corners).begin(), corners.end());
            if (!corners.empty()) {
                mesh_.addFace(corners, materialOf_(each.text(62).empty() && each.text(420).empty() ? entity_ : each));
            }
        }
    }

    void addGrid(std::span<const Vec3> points) {
        constexpr int closedAcrossFlag = 32;
        const bool isSmoothed = hasFlag(4);
        const std::int64_t rows = entity_.integer(isSmoothed ? 73 : 71);
        const std::int64_t columns = entity_.integer(isSmoothed ? 74 : 72);
        if (rows < 1 || columns < 1 || rows * columns != std::ssize(points)) {
            throw Error(Text::tr("A polygon mesh has another number of vertices than it states."));
        }
        const std::vector<std::uint32_t> corners = added(points, {});
        const MaterialId material = materialOf_(entity_);
        const auto at = [&](std::int64_t m, std::int64_t n) { return corners[m % rows * columns + n % columns]; };
        const std::int64_t across = hasFlag(closedAcrossFlag) ? columns : columns - 1;
        for (std::int64_t m = hasFlag(closedFlag) ? rows : rows - 1; m > 0; --m) {
            for (std::int64_t n = 0; n < across; ++n) {
                mesh_.addFace(std::array{at(m - 1, n), at(m - 1, n + 1), at(m, n + 1), at(m, n)}, material);
            }
        }
    }

    /// Its vertices follow a group 92. A group 93 starts its faces, each as a count and so many vertices.
    void readMesh() {
        const std::vector<Group>& groups = entity_.groups;
        const MaterialId material = materialOf_(entity_);
        auto next = std::ranges::find(groups, 92, &Group::code);
        for (; next != groups.end() && next->code != 93; ++next) {
            if (next->code == 10 && groups.end() - next > 2) {
                mesh_.addVertex({numberIn(next[0]), numberIn(next[1]), numberIn(next[2])});
            }
        }
        std::vector<std::uint32_t> corners;
        int left = 0;
        for (next = std::ranges::next(next, 1, groups.end()); next != groups.end() && next->code == 90; ++next) {
            if (left <= 0) {
                left = integerIn(*next);
                corners.clear();
                continue;
            }
            corners.push_back(vertex(integerIn(*next)));
            if (--left == 0) {
                mesh_.addFace(corners, material);
            }
        }
    }

    const Record& entity_;
    const std::function<MaterialId(const Record&)>& materialOf_;
    MeshBuilder& mesh_;
    std::uint32_t first_;
};

} // namespace

bool addShape(const Record& entity, std::span<const Record> vertices,
              const std::function<MaterialId(const Record&)>& materialOf, MeshBuilder& mesh) {
    return ShapeReader(entity, materialOf, mesh).read(vertices);
}

} // namespace lariat::dxf
