// Models in the window: their rows, Reload, and the scene's frame.
#include "core/operations/naming.h"
#include "core/operations/states.h"
#include "core/operations/transforms.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

#include <QLineEdit>

namespace lariat::test {
namespace {

/// Each row of the outliner, with its mark.
QString rowsOf(Driver& d) {
    const auto& model = *static_cast<const OutlinerModel*>(d.panel<Outliner>().view().model());
    QStringList rows;
    for (int row = 0; row < model.rowCount({}); ++row) {
        const OutlinerModel::Caption caption = model.captionOf(model.nodeAt(row));
        rows << caption.text + std::array{"", "", ":changed", ":missing"}.at(static_cast<std::size_t>(caption.state));
    }
    return rows.join(' ');
}

QString fieldsOf(Driver& d, Field::Kind kind) {
    QStringList texts;
    for (int axis = 0; axis < 3; ++axis) {
        texts << d.window.findChild<QLineEdit*>(QString("field-%1-%2").arg(kind).arg(axis))->text();
    }
    return texts.join(' ');
}

/// A window with two models, in millimetres and on the map.
class Site : public Scratch, public Driver {
public:
    Site() {
        window.imports().open({write("house.ifc", "A@0,0,0 B@2000,3000,4000"), write("ducts.ifc", "D@5000,0,0")});
        finishJobs();
    }

    QString write(const QString& name, const QByteArray& cubes) const {
        return put(name, onMap(ifcCubes(cubes, true), "500000.,5000000.,100.,$,$,$"));
    }
    [[nodiscard]] Vec3 placeOf(const std::string& name) const {
        return glm::round(editor.scene().world(id(name)).translation * 1e6) / 1e6;
    }
};

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void aChangedFileIsMarkedAndReloadedInOneStep() {
        Site d;
        QCOMPARE(rowsOf(d), "house.ifc ducts.ifc");
        d.editor.perform(op::Move{{0, 1, 0}}, NodeSet{d.id("A")});
        d.editor.perform(op::Rename{"Mine"}, NodeSet{d.id("A")});
        d.editor.perform(op::Hide(), NodeSet{d.id("B")});
        d.write("house.ifc", "A@0,0,0 B@2000,3000,5000 C@9000,0,0");
        d.editor.sourceWatch().look();
        LARIAT_TRY_VERIFY(rowsOf(d).contains("house.ifc:changed"));
        QVERIFY2(d.told().contains("Changed on disk: house.ifc"), qPrintable(d.told()));

        const std::size_t steps = d.editor.history().done();
        d.key(Qt::Key_F5);
        d.finishJobs();
        QCOMPARE(d.editor.history().done(), steps + 1);
        QCOMPARE(d.names(d.editor.scene().shown()), "C D Mine");
        QVERIFY(d.placeOf("Mine") == Vec3(0, 1, 0) && d.placeOf("B") == Vec3(2, 5, -3));
        LARIAT_TRY_VERIFY(!rowsOf(d).contains("changed"));
        QVERIFY2(d.recipe().endsWith("\nreload\n"), qPrintable(d.recipe()));
        d.run("undo");
        QCOMPARE(d.names(d.editor.scene().shown()), "D Mine");
        LARIAT_TRY_VERIFY(rowsOf(d).contains("house.ifc:changed"));
    }

    void aNewDateAloneIsNoChange() {
        Site d;
        d.age("house.ifc");
        d.write("ducts.ifc", "D@6000,0,0");
        d.age("ducts.ifc");
        d.editor.sourceWatch().look();
        LARIAT_TRY_COMPARE(rowsOf(d), "house.ifc ducts.ifc:changed");
        d.write("house.ifc", "A@0,0,0 B@2000,3000,5000");
        d.editor.sourceWatch().look();
        LARIAT_TRY_COMPARE(rowsOf(d), "house.ifc:changed ducts.ifc:changed");
    }

    void aMissingFileCanBeRelinked() {
        Site d;
        QVERIFY(QFile::rename(d.path("ducts.ifc"), d.path("moved.ifc")));
        d.editor.sourceWatch().look();
        LARIAT_TRY_COMPARE(rowsOf(d), "house.ifc ducts.ifc:missing");
        d.click(d.cell("Project") + QPoint(0, d.panel<Outliner>().view().rowHeight(0)), {}, d.rows());
        QCOMPARE(d.selected(), "D");
        d.answerWith(d.path("moved.ifc"));
        d.run("relink");
        LARIAT_TRY_COMPARE(rowsOf(d), "house.ifc ducts");
        QVERIFY2(d.told().contains("has not changed"), qPrintable(d.told()));
    }

    void coordinatesAreTheModelsOwn() {
        Site d;
        d.click(d.cell("Project"), {}, d.rows());
        QCOMPARE(fieldsOf(d, Field::Rotation) + ", " + fieldsOf(d, Field::Scale), "0 0 0, 1 1 1");
        d.editor.select({d.id("B")}, Combine::Replace, "Select");
        QCOMPARE(fieldsOf(d, Field::WorldPosition), "2000 3000 4000");
        QCOMPARE(fieldsOf(d, Field::Position), "2000 3000 4000");
        d.type("field-3-1", "3500");
        d.type("field-0-2", "4500");
        QVERIFY(d.placeOf("B") == Vec3(2, 4.5, -3.5));
        d.answerWith([](QDialog& dialog) { dialog.findChildren<QLineEdit*>().at(1)->setText("500"); });
        d.run("move-by");
        QVERIFY(d.placeOf("B") == Vec3(2, 4.5, -4));
        QVERIFY2(d.recipe().endsWith("move 0,0,-0.5\n"), qPrintable(d.recipe()));

        d.run("map-coordinates");
        QCOMPARE(fieldsOf(d, Field::WorldPosition), "500002 5000004 104.5");
        d.type("field-3-0", "500007");
        d.run("map-coordinates");
        d.run("y-up");
        d.run("unit-m");
        QCOMPARE(fieldsOf(d, Field::WorldPosition), "7 4.5 -4");
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::ModelsTest)
#include "models_test.moc"
