#include "core/spatial/section/caps.h"

#include "core/base/parallel.h"
#include "core/mesh/solid.h"

#include <mutex>

namespace lariat {
namespace {

/// Cuts one object by one side.
class Slicer {
public:
    Slicer(const Geometry& geometry, const Affine& world, const Plane& side)
        : geometry_(geometry), plane_(side.before(world)), centre_(geometry.bounds().centre()),
          across_(perpendicularTo(side.normal)), along_(glm::cross(side.normal, across_)), linear_(world.linear) {
        const Vec3 middle = world * centre_;
        origin_ = middle - side.normal * side(middle);
        // A hair within the section, so that rounding cannot put a face that lies in the side on both hands of it.
        plane_.offset -= 2 * PlacedMesh{&geometry, world}.roundingAlong(side.normal);
    }

    [[nodiscard]] bool crosses() const {
        return std::abs(plane_(centre_)) <= plane_.spread(geometry_.bounds().size() * 0.5);
    }

    [[nodiscard]] std::vector<CutEdge> edges(const SolidInfo& solid) const {
        std::vector<CutEdge> found;
        walkRegion(geometry_.tree(), std::array{plane_, -plane_}, [&](Bvh::Items items, Tests) {
            for (const std::uint32_t item : items) {
                if (solid.signs[item] != 0) {
                    cut(item, solid.signs[item] < 0, found);
                }
            }
            return false;
        });
        return found;
    }

    [[nodiscard]] Vec3 inWorld(const Vec2& point) const { return origin_ + across_ * point.x + along_ * point.y; }

private:
    void cut(std::uint32_t item, bool reversed, std::vector<CutEdge>& found) const {
        const MeshData& mesh = geometry_.data();
        std::optional<Vec2> entering;
        std::optional<Vec2> leaving;
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            const Vec3 from = mesh.corner(item + corner);
            const Vec3 to = mesh.corner(item + (corner + 1) % 3);
            if (plane_(from) < 0 && plane_(to) >= 0) {
                entering = crossing(from, to);
            } else if (plane_(from) >= 0 && plane_(to) < 0) {
                leaving = crossing(to, from);
            }
        }
        if (entering && leaving) {
            found.push_back({reversed ? *leaving : *entering, reversed ? *entering : *leaving,
                             static_cast<std::uint32_t>(mesh.partAt(item)), item});
        }
    }

    /// Always from the outer end, so that the two triangles of an edge get the very same point.
    [[nodiscard]] Vec2 crossing(const Vec3& outer, const Vec3& inner) const {
        const Vec3 point =
            linear_ * (outer - centre_ + (inner - outer) * (plane_(outer) / (plane_(outer) - plane_(inner))));
        return {glm::dot(point, across_), glm::dot(point, along_)};
    }

    const Geometry& geometry_;
    Plane plane_; ///< in the mesh's space
    Vec3 centre_;
    Vec3 across_;
    Vec3 along_;
    Mat3 linear_;
    Vec3 origin_;
};

/// The triangles of `face` in the world, as far as they lie within the section's other sides.
std::vector<Vec3> cornersWithin(const std::array<Plane, 6>& planes, int side, const Slicer& slicer,
                                const CutFace& face) {
    std::vector<Vec3> corners;
    for (std::size_t first = 0; first < face.corners.size(); first += 3) {
        ConvexPolygon piece;
        for (const Vec2& corner : std::span(face.corners).subspan(first, 3)) {
            piece.add(slicer.inWorld(corner));
        }
        bool left = true;
        for (int other = 0; other < 6 && left; ++other) {
            left = other / 2 == side / 2 || piece.clip(planes.at(other));
        }
        for (std::size_t i = 2; left && i < piece.corners().size(); ++i) {
            corners.insert(corners.end(), {piece.corners()[0], piece.corners()[i - 1], piece.corners()[i]});
        }
    }
    return corners;
}

std::vector<Cap> capsBy(const std::array<Plane, 6>& planes, SectionSides sides, const Scene& scene, NodeId object) {
    const Mesh& mesh = scene.mesh(object);
    const Affine& world = scene.world(object);
    std::vector<Cap> caps;
    for (int side = 0; side < 6; ++side) {
        if ((sides >> side & 1) == 0) {
            continue;
        }
        const Slicer slicer(*mesh.geometry, world, planes.at(side));
        if (!slicer.crosses() || !world.inverse()) {
            continue;
        }
        const SolidInfo& solid = mesh.geometry->solid();
        if (!solid.exists()) {
            break;
        }
        const auto volume = static_cast<float>(solid.volume * std::abs(glm::determinant(world.linear)));
        for (const CutFace& face : fillCut(slicer.edges(solid))) {
            const std::size_t part = mesh.geometry->data().partAt(face.item);
            const bool glass = scene.material(mesh.materials[part]).isGlass(mesh.geometry->hasVertexAlpha(part));
            if (std::vector<Vec3> corners = cornersWithin(planes, side, slicer, face); !corners.empty()) {
                caps.push_back({object, side, face.item, glass, volume, std::move(corners)});
            }
        }
    }
    return caps;
}

} // namespace

SectionSides sidesFacing(const View& view, const Section& section) {
    SectionSides facing = 0;
    SectionSides bit = 1;
    for (const Plane& side : section.sides()) {
        const double outside =
            view.camera().orthographic() ? -glm::dot(side.normal, view.axes()[2]) : -side(view.camera().eye);
        facing |= outside > 0 ? bit : 0;
        bit *= 2;
    }
    return facing;
}

std::vector<Cap> capsOf(const Scene& scene, NodeId object, const Section& section, SectionSides sides) {
    return capsBy(section.sides(), sides, scene, object);
}

std::vector<Cap> capsIn(const SceneIndex& index, const NodeSet& objects, const Volume& volume, const Section& section,
                        SectionSides sides, Progress& progress) {
    std::vector<NodeId> crossing;
    index.forEachInRegion(volume, objects, [&](NodeId id, Tests open) {
        if ((sidesAmong(open) & sides) != 0) {
            crossing.push_back(id);
        }
    });
    const std::array<Plane, 6> planes = section.sides();
    std::vector<Cap> caps;
    std::mutex capsLock;
    parallelFor(crossing.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (const NodeId object : std::span(crossing).subspan(begin, end - begin)) {
            progress.report(begin, crossing.size());
            std::vector<Cap> own = capsBy(planes, sides, index.scene(), object);
            const std::scoped_lock lock(capsLock);
            std::ranges::move(own, std::back_inserter(caps));
        }
    });
    std::ranges::sort(caps, &Cap::covers);
    return caps;
}

CapCaster::CapCaster(const SceneIndex& index, const NodeSet& objects, const View& view, const Rect& area,
                     const Section& section, Progress& progress)
    : caps_(capsIn(index, objects, Volume(view, area, section), section, sidesFacing(view, section), progress)) {
    for (std::uint32_t cap = 0; cap < caps_.size(); ++cap) {
        for (std::uint32_t first = 0; first < caps_[cap].corners.size(); first += 3) {
            pieces_.push_back({cap, first});
        }
    }
    tree_ = Bvh(pieces_.size(), [&](std::uint32_t piece) { return triangleOf(piece).bounds(); });
}

Triangle CapCaster::triangleOf(std::uint32_t piece) const {
    const Vec3* corners = &caps_[pieces_[piece].cap].corners[pieces_[piece].first];
    return {{corners[0], corners[1], corners[2]}};
}

CapCaster CapCaster::under(const SceneIndex& index, const NodeSet& objects, const PointQuery& query, double pixels) {
    if (!query.caps || !query.section) {
        return {};
    }
    Progress unwatched;
    return {index, objects, query.view, Rect::around(query.point, Vec2(pixels + 0.01)), *query.section, unwatched};
}

CapCaster CapCaster::within(const SceneIndex& index, const View& view, const Outline& outline,
                            const SelectOptions& options, Progress& progress) {
    if (!options.caps || !options.section) {
        return {};
    }
    return {index, index.scene().shown(), view, outline.bounds(), *options.section, progress};
}

template <class OnHit>
void CapCaster::forEachHit(const Ray& ray, const OnHit& onHit) const {
    lariat::forEachHit(
        tree_, ray, [&](std::uint32_t piece) { return triangleOf(piece); },
        [&](std::uint32_t piece, const TriangleHit& hit) {
            onHit(pieces_[piece].cap, RayHit{caps_[pieces_[piece].cap].object, hit.t});
        });
}

std::vector<RayHit> CapCaster::all(const Ray& ray) const {
    std::map<std::uint32_t, RayHit> byCap;
    forEachHit(ray, [&](std::uint32_t cap, const RayHit& hit) { byCap[cap] = hit; });
    std::vector<RayHit> hits;
    for (const auto& [cap, hit] : byCap) {
        if (std::ranges::find(hits, hit.object, &RayHit::object) == hits.end()) {
            hits.push_back(hit);
        }
    }
    return hits;
}

RayHit CapCaster::seen(const Ray& ray) const {
    RayHit best;
    std::uint32_t first = none;
    forEachHit(ray, [&](std::uint32_t cap, const RayHit& hit) {
        if (cap < first) {
            first = cap;
            best = hit;
        }
    });
    return best;
}

} // namespace lariat
