#include "core/document/document.h"
#include "core/operations/colouring.h"
#include "core/operations/states.h"
#include "core/query/legend.h"
#include "tests/support/random.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"

#include <QTest>

#include <set>

namespace lariat::test {
namespace {

/// A box for each value of the key "K". Digits are numbers, and "-" is no value.
SceneData valued(const QStringList& values) {
    SceneData data;
    const MeshId mesh = data.add(Mesh{"Box", makeGeometry(boxMesh(Vec3(1))), {data.add(Material())}});
    for (const QString& value : values) {
        bool isNumber = false;
        static_cast<void>(value.toDouble(&isNumber));
        data.add(Node{
            "Box",
            none,
            {},
            mesh,
            0,
            value == "-" ? nullptr
                         : makeProperties({{"K", value.toStdString(), isNumber ? Property::Scalar : Property::Text}})});
    }
    return data;
}

Edit performed(const Operation& operation, const Document& document, const NodeSet& nodes) {
    Progress progress;
    return operation.run({document.index(), nodes, progress});
}

} // namespace

class ColouringTest : public QObject {
    Q_OBJECT

    Progress progress_;

private Q_SLOTS:
    void listsValuesInOrder_data() {
        QTest::addColumn<QString>("values");
        QTest::addColumn<QString>("rows");
        QTest::newRow("texts") << "b10 b2 - b2" << "b2:2, b10:1, No value:1";
        QTest::newRow("mixed") << "x 10 9" << "9:1, 10:1, x:1";
        QTest::newRow("nothing") << "" << "";
        QTest::newRow("one value outweighs many") << QString("0 ").repeated(100) + "1 2 3 4 5 6 7 8 9 10 11 12 13 14"
                                                  << "under 1:100, 1 to under 3:2, 3 to under 5:2, 5 to under 7:2, 7 "
                                                     "to under 9:2, 9 to under 11:2, 11 to under 13:2, 13 and over:2";
    }
    void listsValuesInOrder() {
        QFETCH(QString, values);
        QStringList rows;
        for (const LegendRow& row :
             legendOf(Scene(valued(values.split(' ', Qt::SkipEmptyParts))), QueryKey("K"), progress_)) {
            rows << row.label + ':' + QString::number(row.objects.size());
        }
        QTEST(rows.join(", "), "rows");
    }

    void everyObjectIsInTheRowThatItsQueryFinds() {
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const std::uint32_t kinds = 1 + random.below(120);
            const double scale = std::pow(10, random.between(-7, 9));
            const double offset = random.chance(0.5) ? -0.5 : 1000;
            QStringList values;
            for (int i = 0; i < 300; ++i) {
                const std::uint32_t kind = random.below(1 + random.below(kinds));
                const QString number = QString::number((offset + std::sin(kind)) * scale, 'g', 17);
                values << (random.chance(0.1)
                               ? "-"
                               : (random.chance(seed % 3 / 2.0) ? number : QString("a* \"%1\"").arg(kind)));
            }
            const SceneIndex index{Scene(valued(values))};
            NodeSet seen;
            std::set<std::tuple<int, int, int>> colours;
            for (const LegendRow& row : legendOf(index.scene(), QueryKey("K"), progress_)) {
                QVERIFY(!row.objects.empty() && (seen & row.objects).empty());
                QVERIFY(colours.emplace(row.colour.r, row.colour.g, row.colour.b).second);
                QVERIFY2(row.label.startsWith("Other values") || queryFindsJust(row, index, progress_),
                         qPrintable(row.query));
                seen |= row.objects;
            }
            QVERIFY(seen == index.scene().objects());
            QCOMPARE_LE(colours.size(), 50U);
        }
    }

    void theSelectionGetsTheColoursOfTheWholeLegend() {
        Document document{SceneIndex(Scene(valued({"a", "b", "b", "c"})))};
        const std::vector<LegendRow> legend = legendOf(document.scene(), QueryKey("K"), progress_);
        document.apply(performed(op::ColourBy{"K"}, document, {1, 2}));
        const Scene& scene = document.scene();
        QVERIFY(scene.meshId(0) == 0 && scene.meshId(3) == 0 && scene.meshId(1) == scene.meshId(2));
        const Material& material = scene.material(scene.mesh(1).materials.at(0));
        QCOMPARE(material.name, "b");
        QCOMPARE(std::lround(255 * linearToSrgb(material.colour.g)), legend.at(1).colour.g);
        QVERIFY(performed(op::ColourBy{"K"}, document, {1, 2}).patch.empty());
        QVERIFY(errorFrom([&] { return performed(op::ColourBy{"KK"}, document, {1}); }).contains("The nearest: K"));
    }

    void nothingOfTheOldLookRemains() {
        Document document{SceneIndex(Scene(showroom()))};
        document.apply(performed(op::UnlockAll(), document, {}));
        document.apply(performed(op::ColourAllBy{{"name"}}, document, {}));
        const Scene& scene = document.scene();
        for (const NodeId id : scene.objects()) {
            QVERIFY(scene.geometry(id).data().colours.empty());
            for (const MaterialId material : scene.mesh(id).materials) {
                QCOMPARE(scene.material(material).name, scene.name(id));
                QVERIFY(!scene.material(material).isGlass() && !scene.material(material).textures[0].exists());
            }
        }
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::ColouringTest)
#include "colouring_test.moc"
