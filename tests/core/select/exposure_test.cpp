#include "core/base/error.h"
#include "core/mesh/vertices.h"
#include "core/select/exposure.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

class ExposureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStrayObjectTakesNoShareFromTheOthers() {
        Progress progress;
        for (const double distance : {30.0, 1e6}) {
            SceneData data;
            addObject(data, "Case", boxMesh(Vec3(1.0)));
            addObject(data, "Content", boxMesh(Vec3(0.5)));
            addObject(data, "Knob", boxMesh(Vec3(0.05)), Affine::translate({0, 0.525, 0}));
            addObject(data, "Stray", boxMesh(Vec3(0.5)), Affine::translate({distance, 0, 0}));
            const SceneIndex index{Scene(data)};
            if (distance < 100) {
                QVERIFY(selectByScore(index.scene(), exposure(index, 1, progress), slightExposure) == NodeSet{1});
            } else {
                QVERIFY_THROWS_EXCEPTION(Error, std::ignore = exposure(index, 1, progress));
            }
        }
    }

    void anObjectWithSomeGlassCountsOnce() {
        SceneData data;
        addObject(data, "Plain", boxMesh(Vec3(1.0)), Affine::translate({-1, 0, 0}));
        MeshData glazed = boxMesh(Vec3(1.0));
        append(glazed, boxMesh(Vec3(0.1)));
        addObject(data, "Glazed", glazed, Affine::translate({1, 0, 0}));
        Material glass;
        glass.alphaMode = AlphaMode::Blend;
        glass.colour.a = 0.3F;
        data.meshes[1].materials = {0, data.add(glass)};
        Progress progress;
        QVERIFY(std::abs(exposure(SceneIndex(Scene(data)), 1, progress)[1] - 50) < 2);
    }

    void whatIsInsideHasNoShareUnlessItIsUnderGlass() {
        SceneData data;
        for (const double x : {-2.0, 0.0, 2.0}) {
            addObject(data, "Case", boxMesh(Vec3(1.0)), Affine::translate({x, 0, 0}));
            addObject(data, "Content", boxMesh(Vec3(0.5)), Affine::translate({x, 0, 0}));
        }
        data.materials[2].alphaMode = AlphaMode::Blend;
        data.materials[2].colour.a = 0.3F;
        data.flags[4] = hiddenFlag;
        const SceneIndex index{Scene(data)};
        Progress progress;
        const Scores scores = exposure(index, 1, progress);
        QVERIFY(selectByScore(index.scene(), scores, slightExposure) == NodeSet{1});
        QVERIFY(std::abs(scores[0] / scores[5] - 4) < 0.3); // a convex solid is seen in proportion to its surface
    }
};

QTEST_GUILESS_MAIN(ExposureTest)
#include "exposure_test.moc"
