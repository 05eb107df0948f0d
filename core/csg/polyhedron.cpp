#include "core/csg/polyhedron.h"

#include "core/mesh/point_pool.h"
#include "core/mesh/shells.h"

#include <algorithm>

namespace lariat {
namespace {

Shells shellsOf(const Polyhedron& shape) {
    PointPool pool(0, shape.points.size());
    const std::vector<std::uint32_t> numbers = pool.addAll(shape.points);
    std::vector<Corners> triangles;
    triangles.reserve(shape.triangles.size());
    for (const TaggedTriangle& triangle : shape.triangles) {
        const auto [a, b, c] = triangle.corners;
        triangles.push_back({numbers[a], numbers[b], numbers[c]});
    }
    return findShells(pool.points(), std::move(triangles),
                      boundsOf(shape).magnitude() * std::numeric_limits<double>::epsilon(), Gaps::Leave);
}

void turnOver(TaggedTriangle& triangle) {
    std::swap(triangle.corners[1], triangle.corners[2]);
}

} // namespace

Box boundsOf(const Polyhedron& shape) {
    Box box;
    for (const Vec3& point : shape.points) {
        box.add(point);
    }
    return box;
}

double signedVolume(const Polyhedron& shape) {
    double volume = 0;
    for (const TaggedTriangle& triangle : shape.triangles) {
        const auto corner = [&](int i) { return shape.points[triangle.corners[i]] - shape.points[0]; };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
    }
    return volume / 6;
}

Polyhedron boxPolyhedron(const Box& box, std::uint32_t tag) {
    constexpr std::array<std::array<std::uint32_t, 4>, 6> sides{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    Polyhedron shape;
    for (int corner = 0; corner < 8; ++corner) {
        shape.points.push_back(box.corner(corner));
    }
    for (const auto& [a, b, c, d] : sides) {
        shape.triangles.insert(shape.triangles.end(), {{{a, b, c}, tag}, {{a, c, d}, tag}});
    }
    return shape;
}

void append(Polyhedron& shape, const Polyhedron& other) {
    const auto first = static_cast<std::uint32_t>(shape.points.size());
    shape.points.insert(shape.points.end(), other.points.begin(), other.points.end());
    for (const auto& [corners, tag] : other.triangles) {
        shape.triangles.push_back({{first + corners[0], first + corners[1], first + corners[2]}, tag});
    }
}

void transform(Polyhedron& shape, const Affine& by) {
    for (Vec3& point : shape.points) {
        point = by * point;
    }
    if (by.mirrors()) {
        reverse(shape);
    }
}

void reverse(Polyhedron& shape) {
    std::ranges::for_each(shape.triangles, turnOver);
}

void weld(Polyhedron& shape, double tolerance) {
    constexpr std::uint32_t unused = ~0U;
    PointPool pool(tolerance, shape.points.size());
    std::vector<std::uint32_t> numbers(shape.points.size(), unused);
    for (TaggedTriangle& triangle : shape.triangles) {
        for (std::uint32_t& corner : triangle.corners) {
            numbers[corner] = numbers[corner] == unused ? pool.add(shape.points[corner]) : numbers[corner];
            corner = numbers[corner];
        }
    }
    shape.points = pool.points();
    const auto collapsed = [](const TaggedTriangle& triangle) {
        const auto [a, b, c] = triangle.corners;
        return a == b || b == c || c == a;
    };
    if (std::erase_if(shape.triangles, collapsed) > 0) {
        weld(shape, 0); // drops the points that only they used
    }
}

bool isClosed(const Polyhedron& shape) {
    return shellsOf(shape).watertight;
}

bool orientOutward(Polyhedron& shape) {
    const Shells shells = shellsOf(shape);
    for (std::size_t triangle = 0; triangle < shape.triangles.size(); ++triangle) {
        if (shells.reversed[triangle]) {
            turnOver(shape.triangles[triangle]);
        }
    }
    return shells.watertight;
}

} // namespace lariat
