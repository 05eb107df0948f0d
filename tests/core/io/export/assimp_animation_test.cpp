// FBX and Collada move in an exported glTF as Assimp says that they should.
#include "core/io/import/load.h"
#include "core/scene/rigs.h"
#include "tests/support/exporting.h"
#include "tests/support/gltf_player.h"
#include "tests/support/loading.h"
#include "tests/support/scratch.h"

#include <QTest>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>

using namespace lariat;
using namespace lariat::test;

namespace {

template <class Key, class Mix>
auto valueAt(const Key* keys, unsigned count, double tick, const Mix& mix) {
    const Key* const next = std::find_if(keys, keys + count, [&](const Key& key) { return key.mTime > tick; });
    if (next == keys || next == keys + count) {
        return (next == keys ? next : next - 1)->mValue;
    }
    return mix(next[-1].mValue, next->mValue,
               static_cast<float>((tick - next[-1].mTime) / (next->mTime - next[-1].mTime)));
}

aiMatrix4x4 worldAt(const aiNode* node, const aiAnimation& animation, double tick) {
    if (node == nullptr) {
        return {};
    }
    aiMatrix4x4 local = node->mTransformation;
    for (const aiNodeAnim* track : std::span(animation.mChannels, animation.mNumChannels)) {
        if (track->mNodeName == node->mName) {
            const auto evenly = [](const aiVector3D& a, const aiVector3D& b, float t) { return a + (b - a) * t; };
            const auto turning = [](const aiQuaternion& a, const aiQuaternion& b, float t) {
                aiQuaternion turn;
                aiQuaternion::Interpolate(turn, a, b, t);
                return turn.Normalize();
            };
            local = {valueAt(track->mScalingKeys, track->mNumScalingKeys, tick, evenly),
                     valueAt(track->mRotationKeys, track->mNumRotationKeys, tick, turning),
                     valueAt(track->mPositionKeys, track->mNumPositionKeys, tick, evenly)};
        }
    }
    return worldAt(node->mParent, animation, tick) * local;
}

/// Adds the vertices of the meshes in and below `node`.
void addVertices(Box& box, const aiScene& scene, const aiNode& node, const aiAnimation& animation, double tick) {
    const aiMatrix4x4 world = worldAt(&node, animation, tick);
    for (const unsigned number : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& mesh = *scene.mMeshes[number];
        std::vector<aiVector3D> sums(mesh.mNumVertices);
        std::vector<float> totals(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const aiMatrix4x4 pose =
                worldAt(scene.mRootNode->FindNode(bone->mName), animation, tick) * bone->mOffsetMatrix;
            for (const aiVertexWeight& share : std::span(bone->mWeights, bone->mNumWeights)) {
                sums[share.mVertexId] += pose * mesh.mVertices[share.mVertexId] * share.mWeight;
                totals[share.mVertexId] += share.mWeight;
            }
        }
        for (std::size_t v = 0; v < sums.size(); ++v) {
            const aiVector3D point = totals[v] > 0 ? sums[v] / totals[v] : world * mesh.mVertices[v];
            box.add(Vec3(point.x, point.y, point.z));
        }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addVertices(box, scene, *child, animation, tick);
    }
}

GltfPlayer exported(const Scene& scene) {
    const Scratch scratch;
    Progress progress;
    exportNodes(scene, scene.nodes(), scratch.path("out.gltf"), {}, progress);
    return GltfPlayer(scratch.get("out.gltf"));
}

} // namespace

class AssimpAnimationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void movesAsAssimpSays_data() {
        QTest::addColumn<QString>("file");
        for (const char* file :
             {"FBX/animation_with_skeleton.fbx", "FBX/huesitos.fbx", "Collada/box_nested_animation.dae",
              "Collada/anims_with_full_rotations_between_keys.DAE"}) {
            QTest::newRow(file) << file;
        }
    }
    void movesAsAssimpSays() {
        QFETCH(QString, file);
        Assimp::Importer importer;
        importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
        const aiScene* const theirs = importer.ReadFile(assimpModels().filePath(file).toStdString(), 0);
        QVERIFY2(theirs != nullptr && theirs->HasAnimations(), "Install the package assimp-testmodels.");
        // Assimp leaves the unit and the axes of FBX as they are.
        const Scene scene =
            loadedScene(assimpModels().filePath(file),
                        file.endsWith("fbx") ? ImportOptions{.unit = 1, .up = UpAxis::Y} : ImportOptions());
        const GltfPlayer ours = exported(scene);
        QCOMPARE(ours.list("animations").size(), theirs->mNumAnimations);

        QStringList objects;
        for (const NodeId id : scene.objects()) {
            objects << QString::fromStdString(scene.name(id));
        }
        std::vector<Box> seen;
        for (unsigned clip = 0; clip < theirs->mNumAnimations; ++clip) {
            const aiAnimation& animation = *theirs->mAnimations[clip];
            for (const double share : {0.1, 0.37, 0.8}) {
                const double seconds = share * ours.duration(static_cast<int>(clip));
                Box& wanted = seen.emplace_back();
                addVertices(wanted, *theirs, *theirs->mRootNode, animation, seconds * animation.mTicksPerSecond);
                Box found;
                for (const auto& [name, box] : ours.pose(static_cast<int>(clip), seconds)) {
                    found.add(objects.contains(name) ? box : Box());
                }
                QCOMPARE_LT(glm::distance(found.min, wanted.min) + glm::distance(found.max, wanted.max),
                            wanted.diagonal() / 1000);
            }
        }
        QVERIFY2(std::ranges::any_of(
                     seen, [&](const Box& box) { return box.min != seen.front().min || box.max != seen.front().max; }),
                 "nothing moves");
    }

    void lightsAndCamerasBecomeMarkers_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("lights") << "Collada/lights.dae";
        QTest::newRow("cameras") << "Collada/cameras.dae";
        QTest::newRow("both") << "FBX/huesitos.fbx";
    }
    void lightsAndCamerasBecomeMarkers() {
        QFETCH(QString, file);
        Assimp::Importer importer;
        importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
        importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
        QVERIFY2(importer.ReadFile(assimpModels().filePath(file).toStdString(), 0),
                 "Install the package assimp-testmodels.");
        const aiScene& theirs = *importer.GetScene();
        const Scene scene =
            loadedScene(assimpModels().filePath(file),
                        file.endsWith("fbx") ? ImportOptions{.unit = 1, .up = UpAxis::Y} : ImportOptions());
        std::size_t checked = 0;
        const auto looksAlong = [&](const aiString& name, const aiVector3D& direction) {
            const aiVector3D along =
                (aiMatrix3x3(worldAt(theirs.mRootNode->FindNode(name), {}, 0)) * direction).Normalize();
            ++checked;
            return std::ranges::any_of(scene.markers(), [&](NodeId id) {
                return scene.name(id) == name.C_Str() &&
                       glm::dot(-glm::normalize(scene.world(id).linear[2]), Vec3(along.x, along.y, along.z)) > 0.9999;
            });
        };
        for (const aiCamera* camera : std::span(theirs.mCameras, theirs.mNumCameras)) {
            QVERIFY2(looksAlong(camera->mName, camera->mLookAt), camera->mName.C_Str());
        }
        for (const aiLight* light : std::span(theirs.mLights, theirs.mNumLights)) {
            const bool isAimed = light->mType == aiLightSource_SPOT || light->mType == aiLightSource_DIRECTIONAL;
            QVERIFY2(!isAimed || looksAlong(light->mName, light->mDirection), light->mName.C_Str());
        }
        QVERIFY(checked > 0);
        QCOMPARE(exported(scene).list("cameras").size(), theirs.mNumCameras);
    }
};

QTEST_GUILESS_MAIN(AssimpAnimationTest)
#include "assimp_animation_test.moc"
