#include "tests/core/io/import/cad_models.h"

using namespace lariat;
using namespace lariat::test;

namespace {

/// A red cube of one inch, as six loose faces, in the subfigure Die. That stands at the origin, and doubled at X = 5.
QByteArray igesDice() {
    struct Entry {
        QString parameters;
        QString status = "00010000";
        int colour = 0;
    };
    std::vector<Entry> entries;
    for (int side = 0; side < 6; ++side) {
        QString face = "128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.";
        for (int corner = 0; corner < 4; ++corner) {
            const std::array along{side / 3, corner % 2, corner / 2};
            for (int axis = 0; axis < 3; ++axis) {
                face += QString(",%1.").arg(along.at((axis + side) % 3));
            }
        }
        entries.push_back({face + ",0.,1.,0.,1.;", "00010000", 2});
    }
    entries.push_back({"308,0,3HDie,6,1,3,5,7,9,11;", "00000200"});
    entries.push_back({"408,13,0.,0.,0.,1.;", "00000000"});
    entries.push_back({"408,13,5.,0.,0.,2.;", "00000000"});

    std::map<char, QStringList> sections;
    const auto put = [&](char section, const QString& text) {
        sections[section].append(text.leftJustified(72) + section +
                                 QString("%1\n").arg(sections[section].size() + 1, 7));
    };
    put('S', "");
    put('G', "1H,,1H;,1Ha,1Ha,1Ha,1Ha,32,38,6,308,15,1Ha,1.,1,4HINCH,1,1.,");
    put('G', "15H20240101.000000,0.00001,10.,1Ha,1Ha,11,0;");
    for (const auto& [parameters, status, colour] : entries) {
        const qsizetype first = sections['P'].size() + 1;
        for (QString rest = parameters; !rest.isEmpty();) {
            const qsizetype length = rest.size() <= 64 ? rest.size() : rest.lastIndexOf(',', 63) + 1;
            put('P', rest.left(length).leftJustified(64) + QString("%1").arg(sections['D'].size() + 1, 8));
            rest.remove(0, length);
        }
        const QString type = parameters.left(3);
        put('D', QString("%1%2").arg(type, 8).arg(first, 8) + QString("       0").repeated(6) + status);
        put('D',
            QString("%1       0%2%3       0").arg(type, 8).arg(colour, 8).arg(sections['P'].size() + 1 - first, 8));
    }
    put('T', QString("S      1G      2D%1P%2").arg(sections['D'].size(), 7).arg(sections['P'].size(), 7));
    return (sections['S'] + sections['G'] + sections['D'] + sections['P'] + sections['T']).join("").toLatin1();
}

} // namespace

class IgesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsIges() {
        LARIAT_NEEDS_OPEN_CASCADE();
        const Imported model = loadBytes(igesDice(), {}, "igs");
        QCOMPARE(listOf(model, true) + model.warnings, "model/Die #FF0000|model/Die #FF0000");
        QCOMPARE(model.scene.data().meshes.size(), 1);
        QCOMPARE(model.bounds(), "0 0 -0.0508 to 0.1778 0.0508 0");
        QVERIFY(isNear(volumeIn(model, 1), std::pow(50.8, 3), 1e-5));
        forEachTriangle(model.mesh(), [&](std::size_t, std::uint32_t first) {
            QVERIFY(glm::dot(model.mesh().faceNormal(first), model.mesh().corner(first) - Vec3(0.5)) > 0);
        });
        QVERIFY(errorFrom([] { return loadBytes(igesDice().chopped(200), {}, "iges"); }).contains("cut short"));
        QVERIFY(errorFrom([] { return loadBytes(pin(), {}, "iges"); }).contains("does not begin"));
    }

    void namesThePackageThatTheHelperNeeds() {
        QVERIFY(errorFrom([] { return importBytes("igs", igesDice()); }).contains("libocct-data-exchange-dev"));
    }
};

QTEST_GUILESS_MAIN(IgesTest)
#include "iges_test.moc"
