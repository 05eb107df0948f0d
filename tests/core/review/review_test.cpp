// Clashes from one week to the next: in a document, and by way of BCF.
#include "core/io/bcf/bcf.h"
#include "core/io/import/archive.h"
#include "core/io/lariat/format.h"
#include "core/review/clash_tests.h"
#include "core/review/runs.h"
#include "core/review/viewpoints.h"
#include "core/steps/federation.h"
#include "core/steps/runner.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/site.h"
#include "tests/support/steps.h"
#include "tests/support/zip.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr const char* walls = "A@0,0,0 B@3,0,0 C@6,0,0";
/// "p" is 200 mm in "A", and "q" 100 mm in "B".
constexpr const char* ducts = "p@0.8,0.3,0.4 q@3.9,0.3,0.4 r@9,0.3,0.4";

/// "walls.ifc" and "ducts.ifc" as one document. Its pictures are their numbers.
class Site : public Scratch {
public:
    explicit Site(const QByteArray& ductCubes = ducts) {
        context_.deliver = [this](const Output& output) { writeOutput(output, progress_); };
        context_.draw = [this](const SceneIndex&, const PictureSeries& series, Progress&, QStringList&) {
            std::vector<QByteArray> files;
            for (std::size_t i = 0; i < series.count; ++i) {
                requests.push_back(series.request(i));
                files.push_back("picture " + QByteArray::number(i));
            }
            return files;
        };
        open({put("walls.ifc", ifcCubes(walls).text()), put("ducts.ifc", ifcCubes(ductCubes).text())});
    }

    void open(const QStringList& paths) { open(together(loadEach(paths, {}, progress_))); }
    void open(const Contents& contents) { runner.emplace(contents, context_, Runner::Interactive); }
    /// Steps with "; " between. "ducts CUBES" or "walls CUBES" writes that file anew, and "reopen" goes by way of a
    /// saved document.
    void take(const QString& steps) {
        for (const QString& step : steps.split("; ", Qt::SkipEmptyParts)) {
            if (step.startsWith("ducts ") || step.startsWith("walls ")) {
                put(step.left(5) + ".ifc", ifcCubes(step.mid(6).toUtf8()).text());
            } else if (step == "reopen") {
                open(decode(encode(runner->contents())));
            } else {
                Recipe(step, path("steps")).run(*runner, "site", path("."));
            }
        }
    }

    [[nodiscard]] const Review& review() const { return runner->scene().data().review; }
    /// Such as "Ap:new Bq:active>Ann+2", with the assignee and the number of comments.
    [[nodiscard]] static QString listed(const ClashRun& run) {
        QStringList words;
        for (const Clash& clash : run.clashes) {
            const auto [first, second] = std::minmax(run.element(clash, 0).name, run.element(clash, 1).name);
            const ClashNotes& notes = clash.notes();
            words << first + second + ':' + wordOfStatus(clash.status()) +
                         (notes.assignee.isEmpty() ? "" : '>' + notes.assignee) +
                         (notes.comments.empty() ? "" : '+' + QString::number(notes.comments.size()));
        }
        words.sort();
        return words.join(' ');
    }
    [[nodiscard]] QString listed(const QString& test = {}) const {
        return listed(*combined(review(), testsCalled(review(), test)));
    }
    [[nodiscard]] QString since(const QString& file, const ClashRules& rules = {}) {
        ClashStep step;
        step.rules = rules;
        step.since = path(file);
        return listed(*step.search(*runner, ClashRound::Next).run);
    }
    [[nodiscard]] std::vector<FiledTopic> topicsIn(const QString& file) {
        QStringList warnings;
        return bcf::readFile(path(file), warnings, progress_);
    }
    /// Changes the markup of each topic as another program would, which may drop what only Lariat writes.
    void answer(const QString& file, const QByteArray& before, const QByteArray& after, bool keepsRecords) const {
        Archive archive(get(file));
        std::map<QByteArray, QByteArray> files;
        for (const QString& name : archive.names()) {
            if (keepsRecords || !name.endsWith(bcf::recordsFile)) {
                QByteArray& bytes = files[name.toUtf8()] = archive.read(name);
                bytes = name.endsWith("markup.bcf") ? QByteArray(bytes).replace(before, after) : bytes;
            }
        }
        put(file, zipOf(files));
    }

    std::optional<Runner> runner;
    std::vector<PictureRequest> requests;

private:
    Progress progress_;
    StepContext context_{progress_};
};

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void statusesFollowTheModels_data() {
        QTest::addColumn<QString>("listed");
        const auto row = [](const char* steps, const char* listed) { QTest::newRow(steps) << listed; };
        row("reopen", "Ap:new Bq:new");
        row("run-clash-tests", "Ap:active Bq:active");
        row("reload", "Ap:new Bq:new");
        row("ducts p@0.8,0.3,0.4 q@4.5,0.3,0.4 r@6.7,0.3,0.4; reload", "Ap:active Bq:resolved Cr:new");
        row("reopen; ducts r@6.7,0.3,0.4 p@0.8,0.3,0.4; reload; reopen", "Ap:active Bq:resolved Cr:new");
        row("ducts p@0.8,0.3,0.4 r@6.7,0.3,0.4; reload; run-clash-tests", "Ap:active Bq:resolved Cr:new");
        row("ducts p@0.8,0.3,0.4; reload; ducts p@0.7,0.3,0.4; reload", "Ap:active");
        row("triage --comment x; ducts p@0.8,0.3,0.4; reload; ducts p@0.7,0.3,0.4; reload",
            "Ap:active+1 Bq:resolved+1");
        row("ducts p@0.8,0.3,0.4; reload; ducts p@0.8,0.3,0.4 q@3.9,0.3,0.4; reload", "Ap:active Bq:new");
        row("ducts p@0.8,0.3,0.4 r@6.7,0.3,0.4; reload; reopen; walls A@0,0,0 B@3,0,0 C@6,0,0 D@20,0,0; reload; "
            "run-clash-tests",
            "Ap:active Bq:resolved Cr:new");
        row("ducts p@0.8,0.3,0.4 r@6.7,0.3,0.4; reload; run-clash-tests; walls A@0,0,0 C@6,0,0; reload",
            "Ap:active Cr:active");
        row("select name = q; move 0,9,0; run-clash-tests", "Ap:active Bq:resolved");
        row("select name = q; delete; reopen; run-clash-tests", "Ap:active Bq:resolved");
        // What was not looked for.
        row("select name = q; move 0,9,0; hide; run-clash-tests", "Ap:active Bq:untested");
        row("select name = q; hide; run-clash-tests; show-all; run-clash-tests", "Ap:active Bq:active");
        row("select model = ducts; delete; run-clash-tests", "Ap:untested Bq:untested");
        row("clash-test T --deeper-than 150mm", "Ap:active Bq:untested");
        row("clash-test T --ignore name=p", "Ap:untested Bq:active");
        row("clash-test T --between name=A --and all", "Ap:active Bq:untested");
        // What people have noted.
        row("triage --of name=p --approve --assign Ann; reopen; run-clash-tests", "Ap:approved>Ann Bq:active");
        row("triage --approve; triage --of name=q --reopen", "Ap:approved Bq:new");
        row("triage --approve; ducts q@3.9,0.3,0.4 p@0.8,0.31,0.4; reload", "Ap:active Bq:approved");
        row("triage --approve; select name = B; scale 1,1.01,1; run-clash-tests", "Ap:approved Bq:active");
        row("triage --approve; rename-model ducts air; run-clash-tests", "Ap:approved Bq:approved");
        row("triage --assign Ann; clash-test T --rename U", "Ap:new>Ann Bq:new>Ann");
        row("clash-test T --ignore name=p; clash-test T --rename U; run-clash-tests", "Ap:untested Bq:active");
    }
    void statusesFollowTheModels() {
        Site site;
        site.take(QString("clash-test T; ") + QTest::currentDataTag());
        QTEST(site.listed(), "listed");
    }

    void aReloadOfLastWeekBeginsNoRoundForThisOne() {
        Site site;
        site.take("clash-test T; walls A@0,0,0 B@3,0,0 C@6,0,0 D@20,0,0; reload");
        Contents contents = site.runner->contents();
        ClashRun run = *site.review().tests.front().run;
        run.begun -= qint64{7} * 24 * 60 * 60;
        contents.scene.review.tests.front().run = std::make_shared<const ClashRun>(run);
        site.open(contents);
        site.take("reopen; ducts p@0.8,0.3,0.4 r@6.7,0.3,0.4; reload; walls A@0,0,0 B@3,0,0 C@6,0,0; reload");
        QCOMPARE(site.listed(), "Ap:active Bq:resolved Cr:new");
    }

    void aTestBetweenModelsFollowsTheirLabels() {
        Site site;
        site.take("clash-tests-by-model; rename-model ducts air; run-clash-tests");
        QCOMPARE(site.listed(), "Ap:active Bq:active");
        site.take("clash-tests-by-model");
        QCOMPARE(site.review().tests.size(), 1U);
    }

    void testsShareWhatIsNotedOnAClash() {
        Site site;
        site.take("clash-tests-by-model; select name = p; clash-test Mine --between selected --and all; select-none; "
                  "triage --test Mine --approve; run-clash-tests");
        QCOMPARE(site.listed("walls × ducts"), "Ap:approved Bq:active");
        QCOMPARE(site.listed("mine"), "Ap:approved");
        QCOMPARE(site.listed(), "Ap:approved Bq:active");
        QVERIFY(errorFrom([&] { site.take("run-clash-tests Other"); }).contains("Mine"));
        QVERIFY(errorFrom([&] { site.take("clash-test Mine --rename \"walls × ducts\""); }).contains("taken"));
    }

    void rulesLeaveOutAnAssemblyOrASystem_data() {
        QTest::addColumn<QString>("listed");
        QTest::newRow("") << "ab:new bc:new cd:new";
        QTest::newRow("--ignore-assembly") << "bc:new cd:new";
        QTest::newRow("--ignore-system") << "ab:new bc:new";
        QTest::newRow("--ignore name=c") << "ab:new";
    }
    void rulesLeaveOutAnAssemblyOrASystem() {
        IfcText ifc;
        const auto part = [&](const char* name, const char* place) {
            return ifc.element("Member", name, IfcText::block("0,0,0", "1,1,1"), IfcText::placed(place));
        };
        const QByteArrayList parts{part("a", "0,0,0"), part("b", "0.9,0.2,0.2"), part("c", "1.8,0.4,0.4"),
                                   part("d", "2.7,0.6,0.6")};
        const QByteArray truss = ifc.element("ElementAssembly", "Truss", {});
        const QByteArray storey = ifc.rooted("BuildingStorey", "'First',$,$,$,$,$,$,$");
        ifc.relate("RelAggregates", ifc.project, '(' + storey + ')');
        ifc.relate("RelAggregates", truss, '(' + parts[0] + ',' + parts[1] + ')');
        ifc.relate("RelContainedInSpatialStructure", '(' + truss + ',' + parts[2] + ',' + parts[3] + ')', storey);
        ifc.relate("RelAssignsToGroup", '(' + parts[2] + ',' + parts[3] + "),$", ifc.rooted("System", "'Air',$,$"));
        Site site;
        site.open({site.put("truss.ifc", ifc.text())});
        site.take(QString("clash-test T ") + QTest::currentDataTag());
        QTEST(site.listed(), "listed");
    }

    void aBcfFileIsTheEarlierRun_data() {
        QTest::addColumn<QString>("grouping");
        for (const char* grouping : {"hand", "element", "storey", "system"}) {
            QTest::newRow(grouping) << grouping;
        }
    }
    void aBcfFileIsTheEarlierRun() {
        QFETCH(QString, grouping);
        Site first;
        first.take("clash-test T; triage --of name=p --approve; clashes a.bcf --test T --group-by " + grouping);
        Site next("p@0.8,0.3,0.4 q@4.5,0.3,0.4 r@6.7,0.3,0.4");
        next.put("a.bcf", first.get("a.bcf"));
        QCOMPARE(next.since("a.bcf"), "Ap:approved Bq:resolved Cr:new");
        QCOMPARE(next.since("a.bcf", {"name = r or name = C"}), "Ap:untested Bq:untested Cr:new");
        next.take("clash-test T; clashes b.bcf --test T --group-by " + grouping);
        const auto idsIn = [&](const QString& file) {
            QSet<QUuid> ids;
            std::ranges::for_each(next.topicsIn(file), [&](const FiledTopic& each) { ids << each.topic.id; });
            return ids;
        };
        QCOMPARE((idsIn("a.bcf") & idsIn("b.bcf")).size(), 1);

        next.take("select name = p; move 0,1mm,0");
        QCOMPARE(next.since("a.bcf"), "Ap:active Bq:resolved Cr:new");
        next.open({next.path("walls.ifc")});
        QCOMPARE(next.since("a.bcf"), "Ap:untested Bq:untested");
    }

    void aStatusThatSaysNothingNewKeepsTheApprovals() {
        Site site;
        site.take("clash-test T; triage --of name=p --approve; clashes a.bcf --test T --group-by storey");
        site.answer("a.bcf", "\"Open\"", "\"In Progress\"", true);
        QCOMPARE(site.since("a.bcf"), "Ap:approved Bq:active");
    }

    void anothersTopicOnTheSameElementsTakesNoneAway_data() {
        QTest::addColumn<QString>("other");
        QTest::newRow("on the same pair") << "p";
        QTest::newRow("on one of them") << "r";
    }
    void anothersTopicOnTheSameElementsTakesNoneAway() {
        QFETCH(QString, other);
        Site site;
        site.take("clash-test T; triage --approve; clashes a.bcf --test T");
        std::vector<FiledTopic> topics = site.topicsIn("a.bcf");
        const TopicView view{.selected = {QString("A").rightJustified(22, '1'), other.rightJustified(22, '1')}};
        topics.insert(topics.begin(), {{.id = QUuid(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), .views = {view}}});
        QStringList warnings;
        Progress progress;
        ClashSearcher searcher(site.runner->index(), {}, progress);
        const ClashRun earlier = runOfTopics(topics, site.runner->scene(), warnings);
        QCOMPARE(Site::listed(searcher.run(std::array{ClashRules()}, earlier, ClashRound::Next)).remove("Ar:resolved "),
                 "Ap:approved Bq:approved");
    }

    void objectsWithoutGuidsAreKnownByTheirAddresses() {
        const auto row = [](double last, const char* name = "row", double shift = 0) {
            SceneData scene;
            const NodeId top = scene.add(Node{name, none, Affine::translate({shift, 0, 0})});
            addObject(scene, "a", boxMesh(Vec3(1.0)), {}, top);
            addObject(scene, "b", boxMesh(Vec3(0.5)), Affine::translate({0.6, 0, 0}), top);
            addObject(scene, "c", boxMesh(Vec3(0.5)), Affine::translate({last, 0, 0}), top);
            return Contents{asModel(scene, name)};
        };
        Site site;
        site.open(row(-0.6));
        site.take("clashes a.bcf");
        site.open(row(-2));
        QCOMPARE(site.since("a.bcf"), "ab:active ac:resolved");

        site.open(row(-2, "unrelated", 50));
        QCOMPARE(site.since("a.bcf"), "ab:new ab:untested ac:untested");
    }

    void answersGoToTheirClashes_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("listed");
        const auto row = [](const char* name, const QByteArray& before, const QByteArray& after, const char* listed) {
            QTest::newRow(name) << before << after << listed;
        };
        row("none", "<Title>", "<Title>", "Ap:new Bq:new");
        row("approved", "\"Open\"", "\"Approved\"", "Ap:approved Bq:approved");
        row("closed", "\"Open\"", "\"Closed\"", "Ap:new+1 Bq:new+1");
        row("assigned", "<Description>", "<AssignedTo>Bo</AssignedTo><Description>", "Ap:new>Bo Bq:new>Bo");
        row("a comment", "</Topic>", "</Topic><Comment><Comment>Soon</Comment></Comment>", "Ap:new+1 Bq:new+1");
    }
    void answersGoToTheirClashes() {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        for (const auto& [grouping, keepsRecords] :
             {std::pair("hand", true), {"hand", false}, {"storey", true}, {"storey", false}}) {
            Site site;
            site.take(QString("clash-test T; clashes a.bcf --test T --group-by ") + grouping);
            site.answer("a.bcf", before, after, keepsRecords);
            site.take("read-bcf a.bcf; reopen; read-bcf a.bcf");
            QTEST(site.listed(), "listed");
            QVERIFY(site.review().topics.empty());
        }
    }

    void answersGoToClashesThatOnlyAnEditHasBrought() {
        Site site;
        site.take("clash-test T; select name = r; move -2.3,0,0; clashes a.bcf --test T");
        site.answer("a.bcf", "\"Open\"", "\"Approved\"", true);
        site.take("reopen; read-bcf a.bcf");
        QCOMPARE(site.listed(), "Ap:approved Bq:approved Cr:approved");
    }

    void aFileThatComesBackAsItWentChangesNothing() {
        for (const char* grouping : {"hand", "element", "storey"}) {
            Site site;
            site.take("clash-test T");
            TriageStep note{"T"};
            note.ids = {site.review().tests.at(0).run->clashes.at(0).id};
            note.assignee = "Bo";
            note.comment = "Soon";
            site.take(Step(note).text());
            const QString before = site.listed();
            site.take(QString("clashes a.bcf --test T --group-by %1; read-bcf a.bcf").arg(grouping));
            QCOMPARE(site.listed(), before);
            QCOMPARE(before.count(">Bo+1"), 1);
            site.answer("a.bcf", "<Title>", "<Title>", false);
            site.take("read-bcf a.bcf");
            QCOMPARE(site.listed(), before);
        }
    }

    void anApprovalOfWhatHasMovedSinceIsNotTaken() {
        Site site;
        site.take("clash-test T; clashes a.bcf --test T; ducts p@0.7,0.3,0.4 q@3.9,0.3,0.4; reload");
        site.answer("a.bcf", "\"Open\"", "\"Approved\"", true);
        site.take("read-bcf a.bcf");
        QCOMPARE(site.listed(), "Ap:active Bq:approved");
    }

    void otherTopicsStayInTheDocument() {
        Site site;
        site.take("clash-test T; triage --comment Hello --author Ann; clashes a.bcf --test T; remove-clash-test T; "
                  "read-bcf a.bcf; read-bcf a.bcf; reopen");
        QCOMPARE(site.review().topics.size(), 2U);
        const auto named = [](const auto& topic) { return topic->title; };
        const Topic& topic = **std::ranges::find(site.review().topics, "A × p", named);
        QCOMPARE(topic.comments.at(0).author + topic.comments.at(0).text, "AnnHello");
        QCOMPARE(topic.views.at(0).snapshot, "picture 0");
        const PlacedView placed = placeView(topic.views.at(0), site.runner->index());
        QCOMPARE(placed.selected.size(), 2U);
        QCOMPARE_LT(glm::distance(placed.camera->eye, site.requests.at(0).view.camera().eye), 1e-6);
    }

    /// The overlap of "A" and "p" is the box from 0.8,0.3,0.4 to 1,1,1.
    void aViewpointLooksAtItsClashInTheFirstModelsCoordinates() {
        Site site;
        site.open({site.put("a.ifc", onMap(ifcCubes("A@0,0,0"), "500000.,5000000.,100.,0.,1.,$")),
                   site.put("b.ifc", onMap(ifcCubes("p@800,-9700,400", true), "499990.,5000000.,100.,0.,1.,0.001"))});
        site.take("clashes a.bcf");
        const Camera camera = *site.topicsIn("a.bcf").at(0).topic.views.at(0).camera;
        const Vec3 toOverlap = Vec3(0.9, 0.65, 0.7) - camera.eye;
        QCOMPARE_LT(glm::length(glm::cross(toOverlap, camera.axes()[2])), 0.5);
        QCOMPARE_LT(glm::dot(toOverlap, camera.axes()[2]), -1);
        QCOMPARE_GT(camera.up.z, 0.5);
    }

    void usersTextStaysText() {
        Site site;
        site.take("select name = p; rename =<b>&%2; clash-test <i>%1; "
                  "triage --assign <u> --group @<s> --comment \"<script>\x01\" --author <a>; "
                  "clashes a.html --test <i>%1; clashes a.csv --test *; clashes a.bcf --test *");
        const QString page = site.get("a.html");
        for (const QString tag : {"<b>&%2", "<i>%1", "<u>", "<s>", "<script>", "<a>"}) {
            QVERIFY2(!page.contains(tag) && page.contains(tag.toHtmlEscaped()), qPrintable(tag));
        }
        QVERIFY(site.get("a.csv").contains(",'=<b>") && site.get("a.csv").contains(",'@<s>"));
        const Topic topic = site.topicsIn("a.bcf").at(0).topic;
        QCOMPARE(topic.title + topic.assignee + topic.comments.at(0).text, "@<s>: 2 clashes<u><script>");
    }

    void anExportedPartHasNoneOfTheReview() {
        Site site;
        site.take("clash-test T; triage --comment Secret; select name = A; export a.lariat; "
                  "export all.lariat --scope scene");
        QVERIFY(readDocument(site.path("a.lariat")).scene.review == Review());
        site.open({site.path("all.lariat")});
        QCOMPARE(site.listed(), "Ap:new+1 Bq:new+1");
    }
};

QTEST_GUILESS_MAIN(ReviewTest)
#include "review_test.moc"
