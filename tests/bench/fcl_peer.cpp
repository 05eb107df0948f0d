#include "tests/bench/peers.h"

#ifdef LARIAT_FCL
#include "tests/bench/report.h"

#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

#include <deque>

namespace lariat::bench {
namespace {

using Model = fcl::BVHModel<fcl::OBBRSSd>;

fcl::Vector3d toFcl(const Vec3& v) {
    return {v.x, v.y, v.z};
}

/// FCL takes a triangle without area to meet anything near it, so those are left out.
std::shared_ptr<Model> modelOf(const MeshData& mesh, const Mat3& linear) {
    auto model = std::make_shared<Model>();
    model->beginModel();
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        const auto corner = [&](std::uint32_t i) { return toFcl(linear * mesh.corner(first + i)); };
        if (glm::length(mesh.faceNormal(first)) > 1e-12) {
            model->addTriangle(corner(0), corner(1), corner(2));
        }
    });
    model->endModel();
    return model;
}

bool onlyTurns(const Mat3& linear) {
    const Mat3 off = glm::transpose(linear) * linear - Mat3(1.0);
    return glm::determinant(linear) > 0 && glm::length(off[0]) + glm::length(off[1]) + glm::length(off[2]) < 1e-6;
}

/// An object with a box of our choosing. FCL's own would be around a sphere, which makes it far slower.
class Boxed : public fcl::CollisionObjectd {
public:
    Boxed(NodeId object, const std::shared_ptr<Model>& model, const Affine& place, const Box& box)
        : fcl::CollisionObjectd(model, Eigen::Map<const fcl::Matrix3d>(&place.linear[0][0]), toFcl(place.translation)),
          id(object) {
        aabb = fcl::AABBd(toFcl(box.min), toFcl(box.max));
    }

    NodeId id;
};

struct PairSearch {
    double distance;
    PairGaps gaps;
};

bool measurePair(fcl::CollisionObjectd* a, fcl::CollisionObjectd* b, void* context) {
    PairSearch& search = *static_cast<PairSearch*>(context);
    fcl::CollisionResultd contacts;
    fcl::DistanceResultd nearest(search.distance + 1e-4); // it looks no further than it has got
    if (fcl::collide(a, b, fcl::CollisionRequestd(), contacts) > 0) {
        nearest.min_distance = 0;
    } else if (search.distance > 0) {
        fcl::distance(a, b, fcl::DistanceRequestd(), nearest);
    }
    if (nearest.min_distance <= search.distance) {
        search.gaps.emplace(std::minmax(static_cast<Boxed*>(a)->id, static_cast<Boxed*>(b)->id), nearest.min_distance);
    }
    return false;
}

} // namespace

std::optional<PairGaps> fclPairs(const Scene& scene, double distance, double& ms) {
    std::vector<std::shared_ptr<Model>> models(scene.data().meshes.size());
    std::deque<Boxed> objects;
    std::vector<fcl::CollisionObjectd*> pointers;
    for (const NodeId id : scene.objects()) {
        const MeshData& mesh = scene.geometry(id).data();
        const Affine& world = scene.world(id);
        const Box box = scene.looseBounds(id);
        const Box grown{box.min - distance / 2, box.max + distance / 2};
        if (scene.geometry(id).triangleCount() == 0) {
            continue;
        }
        if (onlyTurns(world.linear)) {
            std::shared_ptr<Model>& model = models[scene.meshId(id)];
            model = model ? model : modelOf(mesh, Mat3(1.0));
            objects.emplace_back(id, model, world, grown);
        } else {
            objects.emplace_back(id, modelOf(mesh, world.linear), Affine::translate(world.translation), grown);
        }
        pointers.push_back(&objects.back());
    }
    fcl::DynamicAABBTreeCollisionManagerd tree;
    tree.registerObjects(pointers);
    tree.setup();
    PairSearch search{distance, {}};
    ms = bestOf(2, [&] {
        search.gaps.clear();
        tree.collide(&search, measurePair);
    });
    return search.gaps;
}

} // namespace lariat::bench
#else
std::optional<lariat::bench::PairGaps> lariat::bench::fclPairs(const Scene&, double, double&) {
    return std::nullopt;
}
#endif
