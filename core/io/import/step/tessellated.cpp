#include "core/io/import/step/tessellated.h"

namespace lariat::step {
namespace {

using part21::placeOf;
using Corners = std::array<std::uint32_t, 3>;

std::vector<Vec3> triplesOf(const Value& list) {
    std::vector<Vec3> triples;
    for (const Value& triple : list) {
        triples.push_back(tripleOf(triple));
    }
    return triples;
}

std::vector<std::uint32_t> placesOf(const Value& list, std::size_t count) {
    std::vector<std::uint32_t> places;
    for (const Value& ordinal : list) {
        places.push_back(ordinal.place(count));
    }
    return places;
}

/// A plain triangle is a strip of three corners.
std::vector<Corners> trianglesOf(const Value& strips, const Value& fans, std::size_t count) {
    std::vector<Corners> triangles;
    for (const Value& list : strips) {
        const std::vector<std::uint32_t> strip = placesOf(list, count);
        for (std::size_t i = 2; i < strip.size(); ++i) {
            triangles.push_back({strip[i - 2 + i % 2], strip[i - 1 - i % 2], strip[i]});
        }
    }
    for (const Value& list : fans) {
        const std::vector<std::uint32_t> fan = placesOf(list, count);
        for (std::size_t i = 2; i < fan.size(); ++i) {
            triangles.push_back({fan[0], fan[i - 1], fan[i]});
        }
    }
    std::erase_if(triangles, [](const Corners& c) { return c[0] == c[1] || c[1] == c[2] || c[2] == c[0]; });
    return triangles;
}

/// Adds nothing if it throws.
void addTriangulated(const Entity& face, std::uint32_t tag, std::span<const Vec3> points, double unit,
                     FaceMesh& facets) {
    const std::size_t indexAt = face.type().ends_with("FACE") ? placeOf(schema::TriangulatedFace::Pnindex)
                                                              : placeOf(schema::TriangulatedSurfaceSet::Pnindex);
    const Value all = face.attributes(); // after the index come the triangles, or the strips and the fans
    const std::vector<std::uint32_t> index = placesOf(all[indexAt], points.size());
    const std::vector<Vec3> normals = triplesOf(face[schema::TriangulatedSurfaceSet::Normals]);
    const std::size_t count = index.empty() ? points.size() : index.size();
    const auto normalAt = [&](std::size_t corner) {
        return normals.size() == 1 ? normals[0] : normals.size() == count ? normals[corner] : Vec3(0.0);
    };

    std::unordered_map<std::uint32_t, std::uint32_t> vertices;
    std::vector<Vec3>& added = facets.shape.points;
    for (Corners corners : trianglesOf(all[indexAt + 1], all[indexAt + 2], count)) {
        const Vec3 outward = normalAt(corners[0]) + normalAt(corners[1]) + normalAt(corners[2]);
        for (std::uint32_t& corner : corners) {
            const auto [vertex, isNew] = vertices.try_emplace(corner, added.size());
            if (isNew) {
                added.push_back(points[index.empty() ? corner : index[corner]] * unit);
                facets.normals.emplace_back(unitOr(normalAt(corner), Vec3(0.0)));
            }
            corner = vertex->second;
        }
        const auto [a, b, c] = corners;
        const bool backward = glm::dot(glm::cross(added[b] - added[a], added[c] - added[a]), outward) < 0;
        facets.shape.triangles.push_back({backward ? Corners{a, c, b} : corners, tag});
    }
}

} // namespace

bool isTriangulated(const Entity& item) {
    return item.isAnyOf({"TRIANGULATED_FACE", "COMPLEX_TRIANGULATED_FACE", "TRIANGULATED_SURFACE_SET",
                         "COMPLEX_TRIANGULATED_SURFACE_SET"});
}

FaceMesh readTriangulated(std::span<const std::optional<Entity>> faces, double unit) {
    FaceMesh facets;
    std::unordered_map<std::uint32_t, std::vector<Vec3>> lists; // the faces of a solid mostly share one
    for (std::uint32_t tag = 0; tag < faces.size(); ++tag) {
        if (!faces[tag] || !isTriangulated(*faces[tag])) {
            ++facets.lostFaces;
            continue;
        }
        try {
            const Entity list = (*faces[tag])[schema::TriangulatedSurfaceSet::Coordinates];
            if (!lists.contains(list.index())) {
                lists.emplace(list.index(), triplesOf(list[schema::CoordinatesList::PositionCoords]));
            }
            addTriangulated(*faces[tag], tag, lists.at(list.index()), unit, facets);
        } catch (const Error&) {
            ++facets.lostFaces;
        }
    }
    return facets;
}

} // namespace lariat::step
