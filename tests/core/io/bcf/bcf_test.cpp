// BCF as other programs write it.
#include "core/io/bcf/bcf.h"
#include "core/io/import/load.h"
#include "core/review/viewpoints.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"
#include "tests/support/zip.h"

#include <QStringEncoder>
#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// With each "$X" as the GUID of the cube X, and each "(1 2 3)" as a vector.
QByteArray xml(const QString& text) {
    return QString(text)
        .replace(QRegularExpression("\\$(\\w)"), "IfcGuid='" + QString(21, '1') + "\\1'")
        .replace(QRegularExpression(R"(\((\S+) (\S+) (\S+)\))"), R"(<X>\1</X><Y>\2</Y><Z>\3</Z>)")
        .toUtf8();
}

constexpr const char* plainMarkup = "<Markup><Topic><Title>T</Title></Topic></Markup>";

std::vector<FiledTopic> topicsOf(const std::map<QByteArray, QByteArray>& files, QStringList& warnings) {
    Progress progress;
    return bcf::read(zipOf(files), warnings, progress);
}

} // namespace

class BcfTest : public QObject {
    Q_OBJECT

    std::optional<SceneIndex> index_;

    [[nodiscard]] PlacedView placed(const QString& viewpoint) const {
        QStringList warnings;
        const auto topics =
            topicsOf({{"a/markup.bcf", plainMarkup},
                      {"a/viewpoint.bcfv", xml("<VisualizationInfo>" + viewpoint + "</VisualizationInfo>")}},
                     warnings);
        return placeView(topics.at(0).topic.views.at(0), *index_);
    }
    [[nodiscard]] QString names(const NodeSet& objects) const {
        QString text;
        std::ranges::for_each(objects, [&](NodeId id) { text += QString::fromStdString(index_->scene().name(id)); });
        return text;
    }

private Q_SLOTS:
    void initTestCase() {
        const Scratch folder;
        Progress progress;
        const QString path = folder.put("a.ifc", ifcCubes("A@0,0,0 B@3000,0,0 C@6000,0,4000", true).text());
        index_.emplace(Scene(load(path, {}, progress).scene));
    }

    void eachVersionGivesItsTopic_data() {
        QTest::addColumn<QString>("markup");
        const QString comment = "<Comment><VerbalStatus>Open</VerbalStatus><Date>2020-01-02T04:04:05+01:00</Date>"
                                "<Author>Åsa</Author><Comment>a &lt; b</Comment></Comment>";
        const QString view = "<Viewpoint>View.bcfv</Viewpoint><Snapshot>s.jpg</Snapshot>";
        QTest::newRow("2.0") << "<Topic><Title>T</Title></Topic>" + comment + "<Viewpoints>" + view + "</Viewpoints>";
        QTest::newRow("2.1") << "<Topic TopicStatus='Open'><Title>\n T </Title></Topic>" + comment + "<Viewpoints>" +
                                    view + "</Viewpoints>";
        QTest::newRow("3.0") << "<Topic TopicStatus='Open'><Title>T</Title><Comments>" + comment +
                                    "</Comments><Viewpoints><ViewPoint>" + view + "</ViewPoint></Viewpoints></Topic>";
    }
    void eachVersionGivesItsTopic() {
        QFETCH(QString, markup);
        const QString text = "<Markup>" + markup + "</Markup>";
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
            QStringList warnings;
            const auto topics =
                topicsOf({{"a\\markup.bcf", QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text)},
                          {"a\\view.bcfv", "<VisualizationInfo/>"},
                          {"a\\s.jpg", "photo"},
                          {"__MACOSX/a/markup.bcf", "?"}},
                         warnings);
            QCOMPARE(warnings, QStringList());
            QCOMPARE(topics.size(), 1U);
            const Topic& topic = topics[0].topic;
            QCOMPARE(topic.title + topic.status + topic.views.at(0).snapshot, "TOpenphoto");
            QVERIFY(topic.comments == (std::vector<Comment>{{{{2020, 1, 2}, {3, 4, 5}, Qt::UTC}, "Åsa", "a < b"}}));
        }
    }

    void componentsAreSelectedHiddenAndPainted_data() {
        QTest::addColumn<QString>("components");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("2.0, plain") << "<Component $A/><Component $C/>" << "AC||";
        QTest::newRow("2.0, flags") << "<Component $A Selected='true'/><Component $B Visible='false'/>"
                                       "<Component $C Color='80FF0000'/>"
                                    << "A|B|C";
        QTest::newRow("2.0, only some") << "<Component $A Selected='false' Visible='true'/>" << "|BC|";
        QTest::newRow("2.1")
            << "<Selection><Component $B/></Selection><Visibility DefaultVisibility='true'><Exceptions>"
               "<Component $A/></Exceptions></Visibility><Coloring><Color Color='FF0000'>"
               "<Component $C/></Color></Coloring>"
            << "B|A|C";
        QTest::newRow("3.0") << "<Visibility><Exceptions><Component $A/></Exceptions></Visibility><Coloring>"
                                "<Color Color='FF0000'><Components><Component $C/></Components></Color></Coloring>"
                             << "|B|C";
    }
    void componentsAreSelectedHiddenAndPainted() {
        QFETCH(QString, components);
        const PlacedView view = placed("<Components>" + components + "</Components>");
        QVERIFY(view.paints.empty() || view.paints[0].first == 0xff0000);
        QTEST(names(view.selected) + '|' + names(view.hidden) + '|' +
                  (view.paints.empty() ? "" : names(view.paints[0].second)),
              "outcome");
    }

    void camerasAndPlanesAreInMetresWithZUp() {
        const PlacedView view =
            placed("<Components><Selection><Component $B/><Component $X/></Selection></Components><OrthogonalCamera>"
                   "<CameraViewPoint>(3.5 -10 0.5)</CameraViewPoint><CameraDirection>(0 2 0)</CameraDirection>"
                   "<CameraUpVector>(0 0 1)</CameraUpVector><ViewToWorldScale>4</ViewToWorldScale></OrthogonalCamera>"
                   "<ClippingPlanes><ClippingPlane><Location>(0 0 2)</Location><Direction>(0 0 1)</Direction>"
                   "</ClippingPlane></ClippingPlanes>");
        QCOMPARE_LT(glm::distance(view.camera->eye, Vec3(3.5, 0.5, 10)), 1e-9);
        QCOMPARE_LT(glm::distance(view.camera->target, Vec3(3.5, 0.5, 0)), 1e-6);
        QCOMPARE(view.camera->height, 4);
        const auto stays = [&](double height) {
            return std::ranges::all_of(view.section->sides(),
                                       [&](const Plane& side) { return side({3.5, height, -0.5}) > 0; });
        };
        QVERIFY(stays(0.1) && stays(1.99) && !stays(2.01));
        QVERIFY(view.remarks.join(' ').contains("1 of 2"));
    }

    void aCameraThatMakesNoSenseIsLeftOut() {
        for (const QString direction : {"0 0 0", "nan 1 0", "1e300 0 0", "1,5 0 0"}) {
            QVERIFY(!placed("<PerspectiveCamera><CameraViewPoint>(0 0 0)</CameraViewPoint><CameraDirection>(" +
                            direction +
                            ")</CameraDirection><CameraUpVector>(0 0 1)</CameraUpVector></PerspectiveCamera>")
                         .camera);
        }
    }

    void damageCostsOnlyWhatItTouches() {
        const Scratch folder;
        const QByteArray outside = folder.put("private.png", "private").toUtf8();
        QStringList warnings;
        const auto topics =
            topicsOf({{"a/markup.bcf", "<Markup><Topic>"},
                      {"b/markup.bcf", "<!DOCTYPE a [<!ENTITY e SYSTEM 'file://" + outside +
                                           "'>]><Markup><Topic><Title>&e;</Title></Topic><Viewpoints><Viewpoint>gone"
                                           "</Viewpoint><Snapshot>../../../.." +
                                           outside + "</Snapshot></Viewpoints></Markup>"}},
                     warnings);
        QCOMPARE(topics.size(), 1U);
        QCOMPARE(topics[0].topic.title, "&e;");
        QVERIFY(topics[0].topic.views.empty());
        QCOMPARE(warnings.size(), 2);
    }

    void whatIsNoBcfIsRefusedWithItsCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("XML alone") << QByteArray(plainMarkup) << "ZIP";
        QTest::newRow("another archive") << zipOf({{"a.txt", "a"}}) << "no BCF topics";
        QTest::newRow("cut short") << zipOf({{"a/markup.bcf", plainMarkup}}).chopped(30) << "ZIP";
        QByteArray vast = zipOf({{"a/markup.bcf", plainMarkup}});
        vast[vast.indexOf("PK\1\2") + 27] = 0x20; // the top byte of its size
        QTest::newRow("vast") << vast << "250,000,000";
    }
    void whatIsNoBcfIsRefusedWithItsCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        QStringList warnings;
        Progress progress;
        const QString error = errorFrom([&] { return bcf::read(bytes, warnings, progress); });
        QVERIFY2(error.contains(cause), qPrintable(error));
    }
};

QTEST_GUILESS_MAIN(BcfTest)
#include "bcf_test.moc"
