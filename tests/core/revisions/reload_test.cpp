// Reload takes what the file has changed, and keeps what the user has.
#include "core/io/lariat/format.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/revisions/reload.h"
#include "core/scene/measure.h"
#include "tests/core/operations/taking.h"
#include "tests/core/revisions/designs.h"
#include "tests/support/rounds.h"
#include "tests/support/steps.h"

#include <QTest>

namespace lariat::test {
namespace {

Reloaded reload(Document& document, const SceneData& file) {
    Progress progress;
    Reloaded done = reloadModel(document.scene(), 0, Scene(asModel(file)), progress);
    document.apply(done.edit);
    return done;
}

Document opened(const SceneData& data) {
    return Document(SceneIndex(Scene(data)));
}

Document reopened(const Document& document) {
    return opened(decode(encode(contentsOf(document.scene(), {}, {}))).scene);
}

NodeSet named(const Scene& scene, const QString& names) {
    NodeSet nodes;
    for (const NodeId id : scene.nodes()) {
        if (names.split(',').contains(QString::fromStdString(scene.name(id)))) {
            nodes.insert(id);
        }
    }
    return nodes;
}

/// The objects in the notation of `boxes`, with all groups below the top, and with a "!" if they are hidden.
QString written(const Scene& scene) {
    QStringList words;
    for (const NodeId id : scene.order()) {
        if (scene.isObject(id)) {
            QStringList path;
            for (const NodeId step : pathTo(scene, id)) {
                path << QString::fromStdString(scene.name(step));
            }
            const double x = std::round(tightBounds(scene, {id}).centre().x * 1000) / 1000 + 0.0;
            words << QString("%1%2@%3%4")
                         .arg(path.size() == 2 ? "/" : "", path.mid(1).join('/'), QString::number(x),
                              scene.shown().contains(id) ? "" : "!");
        }
    }
    return words.join(' ');
}

/// What the user has done to one piece of a design.
struct Work {
    bool deleted = false;
    bool hidden = false;
    bool locked = false;
    bool renamed = false;
    bool painted = false;
    bool regrouped = false;
    bool inSet = false;
    bool copied = false;
    bool pivoted = false;
    Vec3 shift{0.0};

    /// Whether there is something to tell if the file no longer has the piece.
    [[nodiscard]] bool wouldBeLost() const {
        return !deleted && !locked && (hidden || renamed || painted || regrouped || inSet || shift != Vec3(0.0));
    }
};

/// A model with edits of every kind, and a record of them that is kept apart from the scene.
class Project {
public:
    Project(const Design& design, const SceneData& file, const Affine& placing)
        : document(opened(asModel(file))), design_(design), placing_(placing) {
        document.apply(transformNodes(document.scene(), document.scene().nodes(), [&](NodeId) { return placing; }, {}));
    }

    /// The objects that bear a serial number, copies last.
    [[nodiscard]] std::vector<NodeId> objectsOf(int serial) const {
        std::vector<NodeId> ids;
        for (const NodeId id : document.scene().objects()) {
            if (std::ranges::count(document.scene().data().properties[id]->view(),
                                   Property{"serial", std::to_string(serial)}) > 0) {
                ids.push_back(id);
            }
        }
        return ids;
    }

    void edit(int serial, Random& random, bool mayDelete) {
        Work& done = work[serial];
        const NodeSet node{objectsOf(serial).at(0)};
        const auto perhaps = [&](const QString& step) {
            const bool taken = random.chance(0.12);
            if (taken) {
                take(document, step, node);
            }
            return taken;
        };
        if (done.deleted = mayDelete && perhaps("delete"); done.deleted) {
            return;
        }
        done.pivoted = perhaps("pivot bottom");
        done.shift = perhaps("move 0.5,3,-1") ? Vec3(0.5, 3, -1) : Vec3(0.0);
        done.renamed = perhaps(QString("rename Mine%1").arg(serial));
        done.painted = perhaps(QString("new-material Paint%1").arg(serial));
        done.regrouped = perhaps("group");
        if (done.copied = perhaps("duplicate"); done.copied) {
            take(document, "move 0,20,0", document.selection());
        }
        done.inSet = perhaps(QString("keep-set Set%1").arg(serial));
        done.hidden = perhaps("hide");
        done.locked = perhaps("lock");
    }

    /// What is wrong with a piece after a reload of `revised`, or nothing.
    [[nodiscard]] QString faultOf(int serial, const Design& revised, const QStringList& conflicts) {
        const Work& done = work[serial];
        const std::vector<NodeId> ids = objectsOf(serial);
        if (done.deleted) {
            return ids.empty() || isTold(design_.at(serial).name, conflicts) ? "" : "has come back";
        }
        if (!revised.contains(serial)) {
            if (ids.size() != (done.locked ? 1U : 0U)) {
                return "is not as the file and its lock say";
            }
            return !done.wouldBeLost() || isTold(nameOf(serial, design_), conflicts) ? "" : "went without a word";
        }
        if (ids.empty()) {
            return !design_.contains(serial) && isTold(revised.at(serial).name, conflicts) ? "" : "is missing";
        }
        if (ids.size() != (done.copied ? 2U : 1U) ||
            (done.copied && !standsAt(ids[1], revised.at(serial), done.shift + Vec3(0, 20, 0)))) {
            return "has lost its copy, or that has not followed";
        }
        return faultOfKept(serial, ids[0], revised);
    }

    Document document;
    std::map<int, Work> work;

private:
    static bool isTold(const std::string& name, const QStringList& conflicts) {
        return !conflicts.filter(QString("“%1”").arg(QString::fromStdString(name))).empty();
    }

    [[nodiscard]] std::string nameOf(int serial, const Design& in) {
        return work[serial].renamed ? "Mine" + std::to_string(serial) : in.at(serial).name;
    }

    [[nodiscard]] bool standsAt(NodeId id, const Piece& piece, const Vec3& shift) const {
        Box wanted;
        for (const std::uint32_t index : piece.shape->data().indices) {
            wanted.add(placing_ * (piece.world * Vec3(piece.shape->data().positions[index])) + shift);
        }
        const Box found = tightBounds(document.scene(), {id});
        return glm::distance(found.min, wanted.min) + glm::distance(found.max, wanted.max) < 1e-4;
    }

    [[nodiscard]] QString faultOfKept(int serial, NodeId id, const Design& revised) {
        const Scene& scene = document.scene();
        const Work& done = work[serial];
        const Piece& piece = revised.at(serial);
        const std::string group = "Group " + std::to_string(piece.group);
        const auto holdsIt = [&](const SelectionSet& set) { return set.nodes.contains(id); };
        const std::initializer_list<std::pair<const char*, bool>> checks{
            {"place", standsAt(id, piece, done.shift)},
            {"name", scene.name(id) == nameOf(serial, revised)},
            {"material", scene.material(scene.mesh(id).materials[0]).name ==
                             (done.painted ? "Paint" + std::to_string(serial) : piece.material)},
            {"properties",
             std::ranges::count(scene.data().properties[id]->view(), Property{"grade", piece.grade}) == 1},
            {"group", (scene.name(scene.parent(id)) == group) != done.regrouped},
            {"set", std::ranges::any_of(scene.data().sets, holdsIt) == done.inSet},
            {"visibility", scene.shown().contains(id) != done.hidden},
            {"lock", scene.locked().contains(id) == done.locked}};
        for (const auto& [what, isRight] : checks) {
            if (!isRight) {
                return QString("has the wrong ") + what;
            }
        }
        return {};
    }

    Design design_;
    Affine placing_;
};

SceneData withSerials(Drawing drawing) {
    for (const auto& [id, serial] : drawing.serials) {
        const std::string number = std::to_string(serial);
        std::vector<Property> properties{{"serial", number}};
        std::ranges::copy(drawing.data.properties[id]->view(), std::back_inserter(properties));
        drawing.data.properties[id] = makeProperties(properties);
    }
    return drawing.data;
}

} // namespace

class ReloadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachEditIsKeptOrReported_data() {
        QTest::addColumn<bool>("guids");
        QTest::addColumn<double>("baked");
        QTest::addColumn<double>("far");
        QTest::addColumn<bool>("saved");
        for (const bool saved : {false, true}) {
            const char* const how = saved ? ", saved between" : "";
            QTest::addRow("by GUID%s", how) << true << 0.0 << 0.0 << saved;
            QTest::addRow("by GUID, written in another way%s", how) << true << 0.5 << 0.0 << saved;
            QTest::addRow("by GUID, on a survey site%s", how) << true << 0.0 << 5e6 << saved;
            QTest::addRow("by path and geometry%s", how) << false << 0.0 << 0.0 << saved;
        }
    }
    void eachEditIsKeptOrReported() {
        QFETCH(bool, guids);
        QFETCH(double, baked);
        QFETCH(double, far);
        QFETCH(bool, saved);
        const Vec3 site(far, 0, -far);
        for (int seed = 0; seed < rounds(12); ++seed) {
            Random random(seed);
            const Design design = randomDesign(random, 60, guids, site);
            Design revised = design;
            const Record record = revise(revised, random);
            const auto fileOf = [&](const Design& each) {
                Random sameGroups(seed);
                return withSerials(draw(each, baked > 0 ? random : sameGroups, baked, site));
            };
            const Affine placing = seed % 2 == 0 ? Affine() : Affine{random.rotation(), random.point(50)};
            Project project(design, fileOf(design), placing);
            for (const auto& [serial, piece] : design) {
                // Nothing tells a nameless bolt that has both been deleted and moved from its neighbours.
                project.edit(serial, random, guids || piece.name != "Bolt" || !record.fates.contains(serial));
            }
            project.document = saved ? reopened(project.document) : project.document;
            const Document before = project.document;

            const SceneData file = fileOf(revised);
            const QStringList conflicts = reload(project.document, file).conflicts;
            for (int serial = 0; serial < 120; ++serial) {
                const QString fault = project.faultOf(serial, revised, conflicts);
                QVERIFY2(fault.isEmpty(), qPrintable(QString("seed %1: %2 %3").arg(seed).arg(serial).arg(fault)));
            }

            Document again = project.document;
            const Reloaded second = reload(again, file);
            QCOMPARE(second.conflicts, QStringList());
            QCOMPARE(written(again.scene()), written(project.document.scene()));

            QCOMPARE(project.document.history().done(), before.history().done() + 1);
            undo(project.document);
            QCOMPARE(written(project.document.scene()), written(before.scene()));
        }
    }

    void mergesBothSides_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("steps"); // each "NAMES: STEP"
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("result");
        QTest::addColumn<QString>("told");
        const auto row = [](const char* name, const char* before, const char* steps, const char* after,
                            const char* result, const char* told = "") {
            QTest::newRow(name) << before << steps << after << result << told;
        };
        const char* const four = "/A@0 /B@1 /C@2 /D@3";
        row("a corrected origin holds", four, "", "/A@10 /B@11 /C@12 /D@13", "/A@10 /B@11 /C@12 /D@13");
        row("the model was moved", four, "Model: move 10,0,0", "/A@0 /B@5 /E@7", "/A@10 /B@15 /E@17");
        row("all its objects were moved", four, "A,B,C,D: move 10,0,0", "/A@0 /B@1 /C@2 /D@3 /E@7",
            "/A@10 /B@11 /C@12 /D@13 /E@17");
        row("a group was moved", "G/A@0 H/B@1", "G: move 10,0,0", "G/A@0 G/C@2 H/B@1 H/D@3",
            "G/A@10 G/C@12 H/B@1 H/D@3");
        row("both moved it", four, "B: move 10,0,0", "/A@0 /B@5 /C@2 /D@3", "/A@0 /B@15 /C@2 /D@3",
            "“B” has moved in the file too");
        row("renamed, without a GUID", "/A@0 /B@1", "A: rename Mine", "/A@4 /B@1", "/Mine@4 /B@1");
        row("the file renamed it", "/A@0 /B@1", "A: hide", "/Z@0 /B@1", "/Z@0! /B@1");
        row("the file regrouped it", "G/A@0#a H/B@1#b", "A: hide", "H/A@0#a H/B@1#b", "H/A@0! H/B@1");
        row("it left a hidden group", "G/A@0#a G/C@2#c H/B@1#b", "G: hide", "G/C@2#c H/A@0#a H/B@1#b",
            "G/C@2! H/A@0! H/B@1");
        row("a group was dissolved", "G/A@0 /B@1", "G: ungroup", "G/A@0 G/C@2 /B@1", "/A@0 /C@2 /B@1");
        row("deleted", four, "B: delete", four, "/A@0 /C@2 /D@3");
        row("deleted, and moved in the file", "/A@0#a /B@1#b", "B: delete", "/A@0#a /B@6#b", "/A@0");
        row("the same without a GUID", "/A@0 /B@1", "B: delete", "/A@0 /B@6", "/A@0", "“B” is left out");
        row("the file has more of that name", "/A@0 /B@1", "B: delete", "/A@0 /B@6 /B@7", "/A@0 /B@6 /B@7",
            "“B” is added, though");
        row("edited and gone", "/A@0 /B@1", "B: rename Mine; Mine: hide", "/A@0", "/A@0",
            "“Mine” is no longer in the file. Gone with it: your name, state.");
        row("copies of the model follow", "/A@0 /B@1", "Model: copies-in-row 3 10,0,0", "/A@2 /C@3",
            "/A@2 /C@3 /A@12 /C@13 /A@22 /C@23");
        row("merged, and changed in the file", four, "A,B: merge all; Merged: rename M", "/A@0 /B@1.2 /C@2 /D@3",
            "/C@2 /D@3 /M@0.5", "merged have changed");
    }
    void mergesBothSides() {
        QFETCH(QString, before);
        QFETCH(QString, steps);
        QFETCH(QString, after);
        QFETCH(QString, told);
        Document edited = opened(asModel(boxes(before)));
        for (const QString& step : steps.split("; ", Qt::SkipEmptyParts)) {
            take(edited, step.section(": ", 1), named(edited.scene(), step.section(": ", 0, 0)));
        }
        for (Document document : {edited, reopened(edited)}) {
            const QString conflicts = reload(document, boxes(after)).conflicts.join('\n');
            QTEST(written(document.scene()), "result");
            QVERIFY2(told.isEmpty() ? conflicts.isEmpty() : conflicts.contains(told), qPrintable(conflicts));
        }
    }

    void aChangeToAMeshStaysUntilTheFileChangesThatMesh() {
        const auto fileWith = [](double height, double x) {
            SceneData data = boxes("/A@0");
            addObject(data, "Sheet", sheetMesh(height, 8, 8), Affine::translate({x, 0, 0}), 0);
            return data;
        };
        Document document = opened(asModel(fileWith(1, 0)));
        take(document, "simplify 10%", {2});
        const std::size_t few = countTriangles(document.scene(), {2});
        QCOMPARE_LT(few, 20U);
        QCOMPARE(reload(document, fileWith(1, 5)).conflicts, QStringList());
        QCOMPARE(countTriangles(document.scene(), {2}), few);
        QCOMPARE(document.scene().world(2).translation.x, 5);
        QVERIFY(reload(document, fileWith(2, 5)).conflicts.value(0).startsWith("“Sheet” has another shape"));
        QCOMPARE(countTriangles(document.scene(), {2}), 128U);
    }

    void aPartDoesNotGrowBackIntoTheWhole() {
        const Scene whole(asModel(boxes("/A@0 /B@1")));
        Document part = opened(decode(encode(partOf(whole, {1}, contentsOf(whole, {}, {})))).scene);
        QCOMPARE(reload(part, boxes("/A@4 /B@1 /C@2")).conflicts, QStringList());
        QCOMPARE(written(part.scene()), "/A@4");
    }

    void aDensityStaysWhenTheFileChangesOtherProperties() {
        Document document = opened(asModel(boxes("/A@0#a")));
        take(document, "set-density 500", {1});
        SceneData file = boxes("/A@0#a");
        file.properties[1] = makeProperties({{"IFC GUID", "a"}, {"Fire", "R90"}});
        reload(document, file);
        QVERIFY(std::ranges::equal(
            document.scene().properties(1),
            std::vector<Property>{{"IFC GUID", "a"}, {"Fire", "R90"}, {"density", "500", Property::Scalar, "kg/m³"}}));
    }

    void measurementsFollow() {
        Document document = opened(asModel(boxes("/A@0 /B@2")));
        take(document, "measure-gap /*/A /*/B");
        reload(document, boxes("/A@0 /B@5"));
        QCOMPARE_LT(std::abs(document.scene().data().measurements.at(0).value() - 4.5), 1e-6);
    }

    void objectsThatStayKeepTheirMeshes() {
        Document document = opened(asModel(boxes("/A@0 /B@1")));
        const Geometry* const geometry = &document.scene().geometry(1);
        QCOMPARE(reload(document, boxes("/A@0 /B@3 /C@4")).summary, "1 added, 1 updated, 1 unchanged");
        QCOMPARE(&document.scene().geometry(1), geometry);
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::ReloadTest)
#include "reload_test.moc"
