#include "tests/bench/peers.h"

#ifdef LARIAT_OSG
#include "tests/bench/report.h"

#include <osg/Camera>
#include <osg/FrameBufferObject>
#include <osg/Geometry>
#include <osg/KdTree>
#include <osg/MatrixTransform>
#include <osgUtil/PolytopeIntersector>
#include <osgUtil/SceneView>

namespace lariat::bench {
namespace {

struct Placement : osg::MatrixTransform {
    NodeId id = none;
};

osg::Vec3d convert(const Vec3& v) {
    return {v.x, v.y, v.z};
}

osg::ref_ptr<osg::Geometry> convert(const MeshData& mesh) {
    const osg::ref_ptr<osg::Vec3Array> points = new osg::Vec3Array;
    for (const glm::vec3& position : mesh.positions) {
        points->push_back(convert(position));
    }
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(points);
    geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, mesh.indices.begin(), mesh.indices.end()));
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    return geometry;
}

osg::ref_ptr<osg::Group> convert(const Scene& scene) {
    std::vector<osg::ref_ptr<osg::Geometry>> geometries;
    for (const Mesh& mesh : scene.data().meshes) {
        geometries.push_back(convert(mesh.geometry->data()));
    }
    osg::ref_ptr<osg::Group> root = new osg::Group;
    std::vector<osg::Group*> groups(scene.idLimit());
    for (const NodeId id : scene.order()) {
        const osg::ref_ptr<Placement> node = new Placement;
        glm::dmat4 local(scene.local(id).linear);
        local[3] = {scene.local(id).translation, 1};
        node->id = id;
        node->setMatrix(osg::Matrixd(&local[0][0]));
        if (scene.isObject(id)) {
            node->addChild(geometries[scene.meshId(id)]);
        }
        groups[id] = node;
        (scene.parent(id) == none ? root.get() : groups[scene.parent(id)])->addChild(node);
    }
    return root;
}

void aim(osg::Camera& own, const View& view) {
    const Camera& camera = view.camera();
    own.setViewport(0, 0, view.size().x, view.size().y);
    own.setViewMatrixAsLookAt(convert(camera.eye), convert(camera.target), convert(camera.up));
    own.setProjectionMatrixAsPerspective(camera.fov, view.size().x / view.size().y, camera.nearDepth, camera.farDepth);
}

} // namespace

FramePeer openSceneGraphFrames(const Scene& scene) {
    const osg::ref_ptr<osgUtil::SceneView> viewer = new osgUtil::SceneView;
    viewer->setDefaults();
    viewer->getCamera()->setDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);
    viewer->getCamera()->setReadBuffer(GL_COLOR_ATTACHMENT0_EXT);
    viewer->setSceneData(convert(scene));
    viewer->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
    viewer->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    return [viewer](const View& view) {
        aim(*viewer->getCamera(), view);
        viewer->cull();
        viewer->draw();
    };
}

MarqueePeer openSceneGraph(const Scene& scene) {
    const osg::ref_ptr<osg::Camera> root = new osg::Camera;
    root->addChild(convert(scene));
    const osg::ref_ptr<osg::KdTreeBuilder> trees = new osg::KdTreeBuilder;
    root->accept(*trees);

    return [root](const View& view, const Rectangle& marquee, double& ms) {
        const Vec2 size = view.size();
        aim(*root, view);
        const osg::ref_ptr<osgUtil::PolytopeIntersector> picker = new osgUtil::PolytopeIntersector(
            osgUtil::Intersector::WINDOW, marquee.from.x, size.y - marquee.to.y, marquee.to.x, size.y - marquee.from.y);
        picker->setIntersectionLimit(osgUtil::Intersector::LIMIT_ONE_PER_DRAWABLE);
        osgUtil::IntersectionVisitor visitor(picker);
        ms = bestOf(1, [&] { root->accept(visitor); });
        NodeSet selected;
        for (const auto& hit : picker->getIntersections()) {
            selected.insert(static_cast<const Placement*>(hit.nodePath.end()[-2])->id);
        }
        return selected;
    };
}

} // namespace lariat::bench
#else
lariat::bench::MarqueePeer lariat::bench::openSceneGraph(const Scene& /*scene*/) {
    return {};
}

lariat::bench::FramePeer lariat::bench::openSceneGraphFrames(const Scene& /*scene*/) {
    return {};
}
#endif
