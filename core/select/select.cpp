#include "core/select/select.h"

#include "core/select/levels.h"
#include "core/select/visible.h"
#include "core/spatial/region/shape_overlap.h"

namespace lariat {
namespace {

/// Takes the selectable objects that lie deep in `volume`, and asks `decide(object, openTests)` about those near its
/// edge.
template <class Decide>
NodeSet collect(const SceneIndex& index, const Volume& volume, SceneIndex::Proxy proxy, const Decide& decide) {
    const Scene& scene = index.scene();
    auto [found, crossing] = index.contentsOf(volume, scene.selectable(), proxy);
    for (std::size_t i = 0; i < crossing.size(); ++i) {
        const NodeId later = crossing[std::min(i + 6, crossing.size() - 1)].id;
        __builtin_prefetch(&scene.world(later));
        __builtin_prefetch(&scene.world(later).linear[2]);
        __builtin_prefetch(&scene.world(later).translation.z);
        __builtin_prefetch(&scene.data().meshIds[later]);
        if (const auto [id, open] = crossing[i]; decide(id, open)) {
            found.insert(id);
        }
    }
    return std::move(found);
}

/// `volume` is in the space of the mesh, which `toMesh` takes the world to.
bool meetsCaps(const Volume& volume, std::span<const Cap> caps, const Affine& toMesh) {
    return std::ranges::any_of(caps, [&](const Cap& cap) {
        for (std::size_t first = 0; first < cap.corners.size(); first += 3) {
            ConvexPolygon triangle{toMesh * cap.corners[first], toMesh * cap.corners[first + 1],
                                   toMesh * cap.corners[first + 2]};
            if (volume.meets(triangle, volume.tests() & ~Volume::sectionTests)) {
                return true;
            }
        }
        return false;
    });
}

/// Whether a mesh reaches the inside of a plane in its own space, if its tip or its box tells. They do nine times in
/// ten.
std::optional<bool> plainlyReaches(const Geometry& geometry, const Plane& plane) {
    const Box& box = geometry.bounds();
    const bool reaches = plane(Vec3(geometry.tipToward(plane.normal))) >= 0;
    const bool fallsShort = plane(box.centre()) < -plane.spread(box.size()) * (0.5 + 1e-12);
    return reaches != fallsShort ? std::optional(reaches) : std::nullopt;
}

NodeSet selectInVolume(const SceneIndex& index, const Volume& volume, const SelectOptions& options) {
    const Scene& scene = index.scene();
    return collect(index, volume, SceneIndex::Proxy::OwnBox, [&](NodeId id, Tests open) {
        const Geometry& geometry = scene.geometry(id);
        if (options.rule == Rule::Touch && (open & (open - 1)) == 0 && (open & Volume::frustumTests) != 0) {
            const Plane side = volume.plane(std::countr_zero(open)).before(scene.world(id));
            if (const std::optional<bool> reaches = plainlyReaches(geometry, side)) {
                return *reaches;
            }
        }
        Volume local = volume.before(scene.world(id), open);
        if (!local.narrowTo(geometry.bounds())) {
            return false;
        }
        const SectionSides cut = options.caps ? sidesAmong(local.tests()) : 0;
        std::optional<std::vector<Cap>> caps;
        const auto meets = [&](const Volume& part) {
            if (options.test == TestShape::Box) {
                return meetsSolid(part, geometry.bounds());
            }
            if (const bool met = meetsPrimitives(part, geometry); met || cut == 0) {
                return met;
            }
            if (!caps) {
                caps = capsOf(scene, id, *options.section, cut);
            }
            return !caps->empty() && meetsCaps(part, *caps, *scene.world(id).inverse());
        };
        if (options.rule == Rule::Touch) {
            return meets(local);
        }
        return encloses(local, [&](Volume part) { return part.narrowTo(geometry.bounds()) && meets(part); });
    });
}

} // namespace

NodeSet selectInBox(const SceneIndex& index, const Section& box) {
    return selectInVolume(index, Volume(box), {});
}

NodeSet markersIn(const Scene& scene, const Volume& volume) {
    NodeSet found;
    for (const NodeId id : scene.markers() & scene.selectable()) {
        if (volume.contains(scene.world(id).translation)) {
            found.insert(id);
        }
    }
    return found;
}

NodeSet selectInFrustum(const SceneIndex& index, const View& view, const Outline& outline,
                        const SelectOptions& options) {
    const Volume volume(view, outline, options.section);
    if (options.test != TestShape::Sphere) {
        return selectInVolume(index, volume, options);
    }
    const Scene& scene = index.scene();
    return collect(index, volume, SceneIndex::Proxy::OwnSphere, [&](NodeId id, Tests) {
        const Sphere sphere = sphereAround(scene.geometry(id).bounds(), scene.world(id));
        if (options.section && options.section->distanceTo(sphere.centre) > sphere.radius) {
            return false;
        }
        const Overlap overlap = classify(sphere, view, outline);
        return options.rule == Rule::Touch ? overlap != Overlap::Outside : overlap == Overlap::Inside;
    });
}

NodeSet selectProjected(const SceneIndex& index, const View& view, const Outline& outline,
                        const SelectOptions& options) {
    const Scene& scene = index.scene();
    const Volume volume(view, outline, options.section);
    const bool byOrigin = options.anchor == Anchor::Origin;
    return collect(
        index, volume, byOrigin ? SceneIndex::Proxy::Origin : SceneIndex::Proxy::OwnBox, [&](NodeId id, Tests) {
            return volume.contains(scene.world(id) * (byOrigin ? Vec3(0.0) : scene.geometry(id).bounds().centre()));
        });
}

NodeSet selectInRegion(const SceneIndex& index, const RegionQuery& query) {
    Progress unwatched;
    return selectInRegion(index, query, unwatched);
}

NodeSet selectInRegion(const SceneIndex& index, const RegionQuery& query, Progress& progress) {
    const Outline outline(query.region, query.view.screen());
    if (outline.empty()) {
        return {};
    }
    SelectOptions options = query.options;
    NodeSet objects;
    switch (options.mode) {
    case Mode::Frustum:
        objects = selectInFrustum(index, query.view, outline, options);
        break;
    case Mode::Projected:
        options.rule = Rule::Touch;
        objects = selectProjected(index, query.view, outline, options);
        break;
    case Mode::Visible:
        options.test = TestShape::Triangles;
        objects = objectsInSight(index, query.view, outline, query.options, progress) & index.scene().selectable();
        if (options.rule == Rule::Enclose) {
            objects &= selectInFrustum(index, query.view, outline, options);
        }
        break;
    }
    if (options.markers && !index.scene().markers().empty()) {
        objects |= markersIn(index.scene(), Volume(query.view, outline, options.section));
    }
    return atLevel(index.scene(), std::move(objects), options);
}

} // namespace lariat
