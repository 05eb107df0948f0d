#include "app/editor/editor.h"
#include "core/operations/naming.h"
#include "core/operations/structure.h"
#include "tests/app/editor/held_job.h"
#include "tests/support/patience.h"
#include "tests/support/shapes.h"

#include <QTest>

namespace lariat::test {
namespace {

/// The boxes "0", "1" and so on, all selected, with so small a budget that they are soon worth tidying.
Document boxes(int count) {
    SceneData scene;
    for (int i = 0; i < count; ++i) {
        addObject(scene, std::to_string(i), boxMesh(Vec3(1.0)));
    }
    const Scene all(scene);
    return Document(SceneIndex(all), all.nodes(), 160'000);
}

} // namespace

class EditorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void duplicatingAndUndoingKeepsNothingForGood_data() {
        QTest::addColumn<int>("largeStep");
        QTest::newRow("in place") << 1000;
        QTest::newRow("as jobs") << 0;
    }
    void duplicatingAndUndoingKeepsNothingForGood() {
        QFETCH(int, largeStep);
        Editor editor;
        editor.setLargeStep(largeStep);
        editor.replace(boxes(100));
        for (int round = 0; round < 10; ++round) {
            editor.perform(op::Duplicate());
            editor.undo();
            LARIAT_TRY_VERIFY(!editor.jobs().busy());
            QCOMPARE(editor.scene().objects().size(), 100U);
            QCOMPARE(editor.scene().idLimit(), 200U);
        }
    }

    void aRequestThatWaitsKeepsItsIds() {
        Editor editor;
        editor.replace(boxes(100));
        editor.perform(op::Duplicate());
        editor.undo();
        editor.perform(op::Duplicate());
        QVERIFY(editor.jobs().busy()); // it has begun to renumber
        editor.select({207}, Combine::Replace, {});
        LARIAT_TRY_COMPARE(editor.scene().idLimit(), 200U);
        QCOMPARE(editor.selection().toVector(), std::vector<NodeId>{107});
    }

    void aFieldActsOnWhatItShowed() {
        Editor editor;
        editor.replace(boxes(3));
        editor.select({0}, Combine::Replace, {});
        HeldJob held(editor.jobs());
        editor.select({1}, Combine::Replace, {});
        editor.performOnShown(op::Rename{"New"});
        held.finish();
        LARIAT_TRY_VERIFY(!editor.jobs().busy());
        QCOMPARE(editor.scene().name(0) + editor.scene().name(1), "New1");
    }

    void aPreviewEndsOnlyItself() {
        Highlights highlights;
        Preview search(highlights);
        search.show({1});
        {
            Preview marquee(highlights);
            marquee.hide();
            QVERIFY(highlights.preview() == NodeSet{1});
            marquee.show({2});
            QVERIFY(highlights.preview() == NodeSet{2});
        }
        QVERIFY(highlights.preview() == NodeSet{1});
        search.hide();
        QVERIFY(!highlights.preview());
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::EditorTest)
#include "editor_test.moc"
