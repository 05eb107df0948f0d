#include "core/select/faces/face_frustum.h"

#include "core/base/parallel.h"
#include "core/spatial/region/shape_overlap.h"

namespace lariat {
namespace {

/// Gathers the faces of one geometry from a walk over its tree.
class FaceHarvest {
public:
    explicit FaceHarvest(const Geometry& geometry)
        : geometry_(geometry), faces_(IdSet::withRoom(faceLimit(geometry.data()))) {}

    /// Takes the triangles among `items`: all if no test is `open`, or else those that `decide(first)` holds for.
    template <class Decide>
    bool take(Bvh::Items items, Tests open, const Decide& decide) {
        if (open == 0 && !geometry_.hasLinesOrPoints()) {
            for (const std::uint32_t first : items) {
                faces_.insert(faceAt(first));
            }
            return false;
        }
        for (const std::uint32_t first : items) {
            if (geometry_.kindOf(first) == Primitive::Triangles && (open == 0 || decide(first))) {
                faces_.insert(faceAt(first));
            }
        }
        return false;
    }

    MeshFaces finish() { return MeshFaces(std::move(faces_)); }

private:
    const Geometry& geometry_;
    IdSet faces_;
};

/// Takes all faces of the objects inside `region`, and `facesOf(object, openTests)` of those that cross it.
template <class Region, class FacesOf>
FaceSet collectFaces(const SceneIndex& index, const Region& region, const FacesOf& facesOf) {
    SceneIndex::RegionContents contents = index.contentsOf(region, index.scene().selectable());
    std::vector<Undecided>& crossing = contents.crossing;
    std::ranges::sort(crossing, {}, &Undecided::id);
    std::vector<FaceSet::Entry> partly(crossing.size());
    parallelFor(crossing.size(), 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            partly[i] = {crossing[i].id, facesOf(crossing[i].id, crossing[i].open)};
        }
    });
    const FaceSet wholly = FaceSet::allOf(index.scene(), contents.inside);
    std::vector<FaceSet::Entry> entries;
    entries.reserve(partly.size() + wholly.entries().size());
    std::ranges::merge(partly, wholly.entries(), std::back_inserter(entries), {}, &FaceSet::Entry::object,
                       &FaceSet::Entry::object);
    return FaceSet(std::move(entries));
}

/// Asks `decide(localVolume, openTests, mesh, first)` about the faces near the edge of `volume`.
template <class Decide>
FaceSet facesInVolume(const SceneIndex& index, const Volume& volume, const Decide& decide) {
    return collectFaces(index, volume, [&](NodeId id, Tests tests) {
        const Geometry& geometry = index.scene().geometry(id);
        const Volume local = volume.before(index.scene().world(id), tests);
        FaceHarvest harvest(geometry);
        local.walk(geometry.tree(), [&](Bvh::Items items, Tests open) {
            return harvest.take(items, open,
                                [&](std::uint32_t first) { return decide(local, open, geometry.data(), first); });
        });
        return harvest.finish();
    });
}

bool meetsFace(const Volume& volume, Tests open, const MeshData& mesh, std::uint32_t first) {
    ConvexPolygon triangle{mesh.corner(first), mesh.corner(first + 1), mesh.corner(first + 2)};
    return volume.meets(triangle, open);
}

FaceSet facesBySphere(const SceneIndex& index, const View& view, const Outline& outline, const SelectOptions& options) {
    const std::optional<Section>& section = options.section;
    const auto overlapOf = [&](const Sphere& sphere) {
        const bool cutAway = section && section->distanceTo(sphere.centre) > sphere.radius;
        return cutAway ? Overlap::Outside : classify(sphere, view, outline);
    };
    // The sphere of a face in a box has its centre in the box's own sphere, and is no larger.
    const auto regionUnder = [&](const Affine& world) {
        return BoxTestRegion{[&, world](const Box& box) {
            const Sphere own = sphereAround(box, world);
            const Overlap overlap = overlapOf({own.centre, 2 * own.radius});
            const bool uncut = !section || section->holds(own);
            return overlap == Overlap::Inside && !uncut ? Overlap::Crossing : overlap;
        }};
    };
    return collectFaces(index, regionUnder(Affine()), [&](NodeId id, Tests) {
        const Geometry& geometry = index.scene().geometry(id);
        const Affine& world = index.scene().world(id);
        const auto decide = [&](std::uint32_t first) {
            const Overlap overlap = overlapOf(sphereAround(geometry.data().triangle(first).bounds(), world));
            return options.rule == Rule::Touch ? overlap != Overlap::Outside : overlap == Overlap::Inside;
        };
        FaceHarvest harvest(geometry);
        walkRegion(regionUnder(world).sieveFor(geometry.tree()),
                   [&](Bvh::Items items, Tests open) { return harvest.take(items, open, decide); });
        return harvest.finish();
    });
}

} // namespace

FaceSet facesInBox(const SceneIndex& index, const Section& box) {
    return facesInVolume(index, Volume(box), meetsFace);
}

FaceSet facesInFrustum(const SceneIndex& index, const View& view, const Outline& outline,
                       const SelectOptions& options) {
    if (options.test == TestShape::Sphere) {
        return facesBySphere(index, view, outline, options);
    }
    const Volume volume(view, outline, options.section);
    if (options.test == TestShape::Triangles && options.rule == Rule::Touch) {
        return facesInVolume(index, volume, meetsFace);
    }
    return facesInVolume(
        index, volume, [&](const Volume& local, Tests open, const MeshData& mesh, std::uint32_t first) {
            const auto meets = [&](Volume part) {
                if (options.test == TestShape::Triangles) {
                    return meetsFace(part, part.tests(), mesh, first);
                }
                const Box box = mesh.triangle(first).bounds();
                return part.narrowTo(box) && (part.contains(mesh.corner(first)) || meetsSolid(part, box));
            };
            const Volume rest = local.before({}, open);
            return options.rule == Rule::Touch ? meets(rest) : encloses(rest, meets);
        });
}

FaceSet facesByCentre(const SceneIndex& index, const View& view, const Outline& outline,
                      const std::optional<Section>& section) {
    return facesInVolume(index, Volume(view, outline, section),
                         [](const Volume& local, Tests, const MeshData& mesh, std::uint32_t first) {
                             return local.contains(centreOfFace(mesh, first));
                         });
}

} // namespace lariat
