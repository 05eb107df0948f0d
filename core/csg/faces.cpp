#include "core/csg/faces.h"

namespace lariat::csg {
namespace {

constexpr std::uint32_t noTriangle = ~0U;

/// The triangles that keep three corners in the pool.
std::vector<TaggedTriangle> pooledTriangles(const Polyhedron& shape, PointPool& pool) {
    const std::vector<std::uint32_t> numbers = pool.addAll(shape.points);
    std::vector<TaggedTriangle> triangles;
    triangles.reserve(shape.triangles.size());
    for (const auto& [corners, tag] : shape.triangles) {
        const Corners pooled{numbers[corners[0]], numbers[corners[1]], numbers[corners[2]]};
        if (pooled[0] != pooled[1] && pooled[1] != pooled[2] && pooled[2] != pooled[0]) {
            triangles.push_back({pooled, tag});
        }
    }
    return triangles;
}

/// For each triangle, those that alone share an edge with it.
std::vector<Corners> neighboursOf(std::span<const TaggedTriangle> triangles) {
    EdgeUses uses;
    uses.reserve(3 * triangles.size());
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        uses.addTriangle(triangles[i].corners, i);
    }
    std::vector<Corners> neighbours(triangles.size(), {noTriangle, noTriangle, noTriangle});
    uses.forEachEdge([&](std::span<const EdgeUse> edge) {
        if (edge.size() == 2 && netWeight(edge) == 0) {
            *std::ranges::find(neighbours[edge[0].owner], noTriangle) = edge[1].owner;
            *std::ranges::find(neighbours[edge[1].owner], noTriangle) = edge[0].owner;
        }
    });
    return neighbours;
}

/// Grows faces from the largest triangles, whose planes are surest. Slivers then join a neighbour.
void addFaces(Faces& all, const Polyhedron& shape, std::uint32_t operand) {
    const std::vector<TaggedTriangle> triangles = pooledTriangles(shape, all.points);
    const std::vector<Corners> neighbours = neighboursOf(triangles);
    const auto corner = [&](std::uint32_t triangle, int i) { return all.points[triangles[triangle].corners[i]]; };
    std::vector<Vec3> normals;
    normals.reserve(triangles.size());
    for (const TaggedTriangle& triangle : triangles) {
        normals.push_back(triangleOf(all.points.points(), triangle.corners).scaledNormal());
    }
    std::vector<std::uint32_t> seeds(triangles.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::sort(seeds, {}, [&](std::uint32_t i) { return std::pair(-glm::dot(normals[i], normals[i]), i); });

    std::vector<bool> taken(triangles.size());
    std::vector<std::uint32_t> members;
    for (const std::uint32_t seed : seeds) {
        if (taken[seed]) {
            continue;
        }
        const Vec3 normal = unitOr(normals[seed], perpendicularTo(corner(seed, 1) - corner(seed, 0)));
        const auto first = static_cast<std::uint32_t>(all.triangles.size());
        Face face{Plane::through(corner(seed, 0), normal), {}, triangles[seed].tag, operand, first, first};
        const auto fits = [&](std::uint32_t i) {
            const Vec3 heights(face.plane(corner(i, 0)), face.plane(corner(i, 1)), face.plane(corner(i, 2)));
            const double noArea = all.tolerance * glm::distance(corner(i, 0), corner(i, 1));
            return triangles[i].tag == face.tag && maxComponent(magnitudes(heights)) <= all.tolerance / 2 &&
                   glm::dot(normals[i], normal) >= -noArea;
        };
        taken[seed] = true;
        members.assign(1, seed);
        for (std::size_t next = 0; next < members.size(); ++next, ++face.end) {
            const std::uint32_t member = members[next];
            all.triangles.push_back(triangles[member].corners);
            all.faceOf.push_back(static_cast<std::uint32_t>(all.faces.size()));
            face.box.add(all.boxOf(face.end));
            for (const std::uint32_t neighbour : neighbours[member]) {
                if (neighbour != noTriangle && !taken[neighbour] && fits(neighbour)) {
                    taken[neighbour] = true;
                    members.push_back(neighbour);
                }
            }
        }
        all.faces.push_back(face);
    }
}

/// For each point, itself, or the neighbour that it joins because it lies on a straight line that nothing else meets.
std::vector<std::uint32_t> straighten(const Faces& all, EdgeUses& outlines) {
    struct Junction {
        std::uint32_t count = 0;
        std::array<std::uint32_t, 2> neighbours{};
    };
    std::vector<Junction> junctions(all.points.points().size());
    outlines.forEachEdge([&](std::span<const EdgeUse> edge) {
        bool used = false;
        forEachOwner(edge, [&](std::uint32_t, int weight, bool) { used = used || weight != 0; });
        if (used) {
            Junction& low = junctions[edge[0].low];
            Junction& high = junctions[edge[0].high];
            low.neighbours[low.count++ % 2] = edge[0].high;
            high.neighbours[high.count++ % 2] = edge[0].low;
        }
    });
    std::vector<std::uint32_t> joins(junctions.size());
    std::iota(joins.begin(), joins.end(), 0);
    std::vector<std::uint32_t> dropped;
    for (std::uint32_t point = 0; point < junctions.size(); ++point) {
        const auto [a, b] = junctions[point].neighbours;
        if (junctions[point].count == 2 && a != b &&
            distanceToSegment(all.points[a], all.points[b], all.points[point]) <= all.tolerance) {
            std::ranges::replace(junctions[a].neighbours, point, b);
            std::ranges::replace(junctions[b].neighbours, point, a);
            joins[point] = a;
            dropped.push_back(point);
        }
    }
    for (const std::uint32_t point : std::views::reverse(dropped)) {
        joins[point] = joins[joins[point]];
    }
    return joins;
}

void addTriangles(std::span<const PlaneTriangle> triangles, std::uint32_t tag, Polyhedron& shape) {
    for (const PlaneTriangle& piece : triangles) {
        const auto [a, b, c] = piece.corners;
        shape.triangles.insert(shape.triangles.end(), std::abs(piece.winding),
                               {piece.winding > 0 ? Corners{a, b, c} : Corners{a, c, b}, tag});
    }
}

} // namespace

Faces::Faces(std::span<const Polyhedron> operands, double within)
    : tolerance(within), points(within, operands[0].points.size() + 24 * operands.size()) {
    for (std::uint32_t operand = 0; operand < operands.size(); ++operand) {
        addFaces(*this, operands[operand], operand);
        hostPoints = operand == 0 ? points.points().size() : hostPoints;
    }
    std::array<std::vector<std::uint32_t>, 2> items;
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        items[faces[faceOf[triangle]].ofHost() ? 0 : 1].push_back(triangle);
    }
    const auto box = [this](std::uint32_t triangle) { return boxOf(triangle); };
    hostTree = Bvh(std::move(items[0]), box, 4);
    cutterTree = Bvh(std::move(items[1]), box, 4);
}

FaceLines::FaceLines(const Faces& all, EdgeUses& lines)
    : all_(all), byFace_(gather(lines), all.faces.size()), places_(all.points.points().size()) {}

std::vector<std::uint32_t> FaceLines::gather(EdgeUses& lines) {
    std::vector<std::uint32_t> owners;
    owners.reserve(lines.all().size());
    lines_.reserve(lines.all().size());
    lines.forEachEdge([&](std::span<const EdgeUse> edge) {
        forEachOwner(edge, [&](std::uint32_t face, int weight, bool seam) {
            if (weight != 0 || seam) {
                lines_.push_back({edge[0].low, edge[0].high, weight});
                owners.push_back(face);
            }
        });
    });
    return owners;
}

std::optional<Triangulation> FaceLines::triangulated(std::uint32_t face) {
    const Flattener flat(all_.corner(all_.faces[face].first, 0), all_.faces[face].plane.normal);
    const auto placeOf = [&](std::uint32_t point) {
        if (places_[point] >= numbers_.size() || numbers_[places_[point]] != point) {
            places_[point] = static_cast<std::uint32_t>(numbers_.size());
            numbers_.push_back(point);
            flattened_.push_back(flat(all_.points[point]));
        }
        return places_[point];
    };
    numbers_.clear();
    flattened_.clear();
    borders_.clear();
    for (const ConstrainedEdge& line : of(face)) {
        borders_.push_back({placeOf(line.from), placeOf(line.to), line.weight});
    }
    std::optional<Triangulation> triangulation =
        borders_.empty() ? Triangulation() : triangulateConstrained(flattened_, borders_);
    if (triangulation) {
        for (std::vector<PlaneTriangle>* triangles : {&triangulation->triangles, &triangulation->detours}) {
            for (PlaneTriangle& piece : *triangles) {
                piece.corners = {numbers_[piece.corners[0]], numbers_[piece.corners[1]], numbers_[piece.corners[2]]};
            }
        }
    }
    return triangulation;
}

std::optional<Polyhedron> fillOutlines(const Faces& all, EdgeUses& outlines, std::vector<bool> changed) {
    const std::vector<std::uint32_t> joins = straighten(all, outlines);
    EdgeUses straight;
    straight.reserve(outlines.all().size());
    for (const EdgeUse& use : outlines.all()) {
        straight.add(joins[use.low], joins[use.high], use.owner, use.weight);
        changed[use.owner] = changed[use.owner] || joins[use.low] != use.low || joins[use.high] != use.high;
    }
    FaceLines lines(all, straight);
    Polyhedron shape{all.points.points(), {}};
    for (std::uint32_t number = 0; number < all.faces.size(); ++number) {
        const Face& face = all.faces[number];
        if (lines.of(number).empty()) {
            continue;
        }
        for (const ConstrainedEdge& line : lines.of(number)) { // a nearly flush cutter must not dent the host
            for (const std::uint32_t point : {line.from, line.to}) {
                if (face.ofHost() && point >= all.hostPoints) {
                    shape.points[point] -= face.plane.normal * face.plane(shape.points[point]);
                }
            }
        }
        if (!changed[number]) {
            for (const std::uint32_t triangle : face.triangles()) {
                shape.triangles.push_back({all.triangles[triangle], face.tag});
            }
        } else if (const std::optional<Triangulation> triangulation = lines.triangulated(number)) {
            addTriangles(triangulation->triangles, face.tag, shape);
            addTriangles(triangulation->detours, face.tag, shape);
        } else {
            return std::nullopt;
        }
    }
    weld(shape, 0);
    return shape;
}

} // namespace lariat::csg
