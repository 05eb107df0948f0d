#include "core/document/document.h"
#include "core/io/lariat/format.h"
#include "core/operations/naming.h"
#include "core/operations/selection.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/structure.h"
#include "core/operations/words.h"
#include "core/query/evaluate.h"
#include "core/query/search.h"
#include "core/query/table.h"
#include "core/query/text_match.h"
#include "tests/core/query/stock.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTest>

#include <map>

namespace lariat::test {
namespace {

/// Two doors, two walls and a hidden room on one floor, and on another a locked window and a safe with a coin in it.
SceneData house() {
    SceneData scene;
    const NodeId model = scene.add(Node{"House"});
    const NodeId ground = scene.add(Node{"0. Erdgeschoss", model});
    const NodeId attic = scene.add(Node{"Attic", model, Affine::translate({0, 3, 0})});
    const auto add = [&](const char* name, const char* kind, const Vec3& size, double x, NodeId floor,
                         std::vector<Property> stated = {}) {
        const NodeId id = addObject(scene, name, boxMesh(size), Affine::translate({x, size.y / 2, 0}), floor);
        stated.push_back({"IFC class", kind});
        scene.properties[id] = makeProperties(stated);
        return id;
    };
    add("Tür 10", "IfcDoor", {1, 2, 0.05}, 0, ground, {{"Base.Width", "1", Property::Scalar}, {"Room", "1.10"}});
    add("Tür 2", "IfcDoor", {0.9, 2, 0.05}, 2, ground, {{"Base.Width", "0.9", Property::Scalar}, {"Room", "1.1"}});
    add("Wall 3\" (*)", "IfcWall", {4, 3, 0.25}, 6, ground, {{"Pset_Wall.IsExternal", "true", Property::Scalar}});
    add("=Wall", "IfcWallStandardCase", {4, 3, 0.25}, 11, ground, {{"name", "two\nlines"}});
    scene.flags[add("Room", "IfcSpace", {2, 2, 2}, 20, ground)] = hiddenFlag;
    scene.flags[add("Window", "IfcWindow", {1, 1, 0.05}, 0, attic)] = lockedFlag;
    add("Safe", "IfcFurniture", {2, 2, 2}, 4, attic);
    scene.locals[add("Coin", "IfcFurniture", {0.2, 0.2, 0.2}, 4, attic)] = Affine::translate({4, 1, 0});
    return scene;
}

QString namesOf(const Scene& scene, const NodeSet& nodes) {
    QStringList names;
    for (const NodeId id : nodes) {
        names << QString::fromStdString(scene.name(id));
    }
    return names.join(", ");
}

} // namespace

class QueryTest : public QObject {
    Q_OBJECT

    const SceneIndex index_{Scene(house())};
    const Scene& scene_ = index_.scene();
    Progress progress_;

    NodeSet found(const QString& text) { return evaluate(Query::parse(text), index_, {}, progress_); }
    void perform(Document& document, const Operation& operation) {
        document.apply(operation.run({document.index(), document.selection(), progress_}));
    }

private Q_SLOTS:
    void agreesWithAnIndependentEvaluator() {
        std::size_t telling = 0;
        for (int seed = 0; seed < 8; ++seed) {
            Random random(seed);
            const Stock stock(random, 150);
            const SceneIndex index{Scene(stock.scene)};
            for (int round = 0; round < 250; ++round) {
                const Question question = randomQuestion(random, 3);
                NodeSet expected;
                for (const Article& article : stock.articles) {
                    if (article.reachable && question.holds(article)) {
                        expected.insert(article.id);
                    }
                }
                const Query query = Query::parse(question.text);
                QVERIFY2(evaluate(query, index, stock.selection, progress_) == expected, qPrintable(question.text));
                QVERIFY2(!expected.empty() || !describeMisses(query, {}, index, stock.selection, progress_).isEmpty(),
                         qPrintable(question.text));
                telling += expected.empty() ? 0 : 1;
            }
        }
        QVERIFY(telling > 1000);
    }

    void finds_data() {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("names");
        const auto row = [](const char* query, const char* names) { QTest::newRow(query) << query << names; };
        row("name=TÜR*", "Tür 10, Tür 2");
        row("name = 'tür ?'", "Tür 2");
        row("name = “Tür 2”", "Tür 2");
        row("name = \"Tür \"1*", "Tür 10");
        row("name == \"tür 2\"", "");
        row("name > \"Tür 3\" and class = IfcDoor", "Tür 10");
        row("Room = 1.1", "Tür 2");
        row("Width = 90 cm", "Tür 2");
        row("width != 0.9", "Tür 10");
        row("volume = 90l", "Tür 2");
        row("area < 2500cm2", "Coin");
        row("top = 2 and bottom = 0", "Tür 10, Tür 2");
        row("has .name", "=Wall");
        row("not(class=IfcDoor)and(IsExternal=TRUE)", "Wall 3\" (*)");
        row("like name = Room", "Safe");
        row("like (like name = Safe and class = IfcSpace)", "Safe");
        row("buried", "Coin");
        row("inside name = Safe", "Coin");
    }
    void finds() {
        QFETCH(QString, query);
        QTEST(namesOf(scene_, found(query)), "names");
    }

    void pointsAtAMistake_data() {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& query, const char* message) {
            QTest::newRow(qPrintable(query.left(40))) << query << message;
        };
        row("", "Column 1: Expected a condition");
        row("name =", "Column 7: Expected a value");
        row("name = 😀 b", "Column 10: Expected \"and\" or \"or\"");
        row("IFC class = x", "Column 5: Expected =");
        row("name = \"a", "Column 8: This quote is not closed");
        row("(all", "Column 5: Expected a closing bracket");
        row("all)", "Column 4: This bracket was never opened");
        row("volume > 2m", "Column 10: Expected a volume");
        row("Width > 2yd", "Column 9: This unit is unknown");
        row("within -1 of all", "Column 8: A distance cannot be negative");
        row("within 1 of (1, 2)", "Column 18: Expected a comma");
        row("not all and IsExtrenal = true",
            "Column 13: No object has the key IsExtrenal. The nearest: Pset_Wall.IsExternal.");
        row("vloume > 1", "Column 1: No object has the key vloume. The nearest: volume.");
        row("set Doors", "Column 5: There is no selection set");
        row(QString(10'000, '('), "Column 65: A query can be nested at most 64 deep");
        row(QString("not ").repeated(10'000), "Column 257: A query can be nested");
        row(QString(100'001, 'a'), "Column 100001: A query can have at most");
    }
    void pointsAtAMistake() {
        QFETCH(QString, query);
        QFETCH(QString, message);
        QCOMPARE(errorFrom([&] { return found(query); }).left(message.size()), message);
    }

    void tellsWhatItMissed_data() {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("told");
        const auto row = [](const char* query, const char* told) { QTest::newRow(query) << query << told; };
        row("class = IfcDoor and not size > 9", "");
        row("path = Erdgeschoss and class = IfcDoor",
            "Nothing matches “path = Erdgeschoss”. The nearest values: \"0. Erdgeschoss\".");
        row("not (class = IfcFurnishing*)",
            "Nothing matches “class = IfcFurnishing*”. The nearest values: IfcFurniture.");
        row("class != IfcDor", "“class != IfcDor” leaves nothing out. The nearest values: IfcDoor.");
        row("Width = 95cm", "Nothing matches “Width = 95cm”. The nearest values: 0.9, 1.");
        row("class = IfcDoor and path = Attic",
            "The terms before “path = Attic” leave 2 objects, of which it matches none.");
        row("class = IfcSpace", "All that matches is hidden or locked: 1 object.");
    }
    void tellsWhatItMissed() {
        QFETCH(QString, query);
        QTEST(describeMisses(Query::parse(query), found(query), index_, {}, progress_), "told");
    }

    void everyValueCanBeAskedForAndQuotesAsAStepDoes() {
        for (const NodeId id : scene_.objects() & scene_.selectable()) {
            QVERIFY(found(queryForValue(QueryKey("name"), scene_.name(id))) == NodeSet{id});
            const QString name = QString::fromStdString(scene_.name(id));
            QCOMPARE(splitWords(queryWord(name)), QStringList{name});
            for (const Property& property : scene_.properties(id)) {
                QVERIFY(found(queryForValue(QueryKey::ofProperty(property.key), property.value)).contains(id));
            }
        }
    }

    void completes_data() {
        QTest::addColumn<QString>("text"); // | is the cursor
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, const char* words) { QTest::newRow(text) << text << words; };
        row("cl|", "class;clashing with");
        row("all and isex|", "Pset_Wall.IsExternal");
        row("class |", "=;!=;<;<=;>;>=");
        row("class = ifcwa|ll or all", "IfcWall;IfcWallStandardCase");
        row("name = \"tü|", "\"Tür 2\";\"Tür 10\"");
        row("path = gesch|", "\"0. Erdgeschoss\"");
        row("name = not |", "and;or");
        row("some bolt |", "");
    }
    void completes() {
        QFETCH(QString, text);
        const qsizetype cursor = text.indexOf('|');
        QTEST(completeQuery(text.remove('|'), cursor, scene_, progress_).words.join(';'), "words");
    }

    void wildcardsMatchAsARegularExpressionDoes() {
        QRandomGenerator random(1);
        const auto made = [&](const QString& letters, int longest) {
            QString text;
            for (int left = random.bounded(longest + 1); left > 0; --left) {
                text += letters[random.bounded(letters.size())];
            }
            return text;
        };
        const QString letters = "aAk\u212AäÄ@`"; // the Kelvin sign is a k, and the last two differ as cases do
        for (int round = 0; round < 20'000; ++round) {
            const QString pattern = made(letters + "***?", 5);
            const QString text = made(letters, 6);
            const QRegularExpression reference('^' + QString(pattern).replace('?', '.').replace('*', ".*") + '$',
                                               QRegularExpression::CaseInsensitiveOption);
            QVERIFY2(TextPattern(pattern.toStdString()).matches(text.toStdString()) == reference.match(text).hasMatch(),
                     qPrintable(pattern + ' ' + text));
        }
    }

    void plainTextIsSearchedAsEver() {
        for (const char* text : {"all", "tür 1", "*(*)", "class=IfcWall", "3\"", "Attic", "=Wall", "nothing here"}) {
            const SearchResult result = searchScene(text, index_, {}, progress_);
            QVERIFY2(!result.query && !result.mistake && result.nodes == nodesMatching(scene_, text, progress_), text);
        }
        QCOMPARE(namesOf(scene_, searchScene("class = IfcSpace", index_, {}, progress_).nodes), "Room");
        QCOMPARE(namesOf(scene_, searchScene("size<0.5", index_, {}, progress_).nodes), "Coin");
        QVERIFY(searchScene("class = IfcDoor or", index_, {}, progress_).mistake);
    }

    void aSetThatIsAQueryStaysTrue() {
        Document document(index_);
        perform(document, op::KeepQuery{"Narrow", "Width < 1 or name = Gate"});
        perform(document, op::KeepQuery{"Others", "class = IfcDoor and not set narrow"});
        perform(document, op::Select{"name = Coin"});
        perform(document, op::Rename{"Gate"});
        document = Document(SceneIndex(Scene(decode(encode(contentsOf(document.scene(), {}, {}))).scene)));
        perform(document, op::Select{"set Narrow"});
        QCOMPARE(namesOf(document.scene(), document.selection()), "Tür 2, Gate");
        QVERIFY(
            errorFrom([&] { perform(document, op::KeepQuery{"Narrow", "set Others"}); }).contains("depends on itself"));
        QVERIFY(!errorFrom([&] { perform(document, op::KeepQuery{"Mine", "not selected"}); }).isEmpty());

        perform(document, op::Select{"has Width"});
        perform(document, op::Delete());
        perform(document, op::Select{"set Narrow"});
        QCOMPARE(namesOf(document.scene(), document.selection()), "Gate");
        perform(document, op::KeepSet{"Narrow"});
        QVERIFY(document.scene().data().sets.front().query.empty());
    }

    void aChainOfSetsHasALimit() {
        SceneData data = house();
        for (int link = 0; link < 40; ++link) {
            const std::string thrice = QString("set s%1 and set s%1 and set s%1").arg(link - 1).toStdString();
            data.sets.push_back({"s" + std::to_string(link), {}, link == 0 ? "all" : thrice});
        }
        const SceneIndex index{Scene(data)};
        QVERIFY(evaluate(Query::parse("set s15"), index, {}, progress_) == found("all"));
        QVERIFY(errorFrom([&] {
                    checkQuery(Query::parse("set s15 or set s16"), index.scene(), progress_);
                }).contains("At most 16"));
    }

    void groupsHaveTheCountsAndSumsOfTheirObjects() {
        Random random(1);
        const Stock stock(random, 500);
        const Scene scene(stock.scene);
        std::map<std::string, std::array<double, 3>> expected;
        for (const Article& article : stock.articles) {
            auto& [count, volume, weight] = expected[article.stated.value("Pset.Kind").toString().toStdString()];
            ++count;
            volume += article.measures["volume"];
            weight += article.stated.value("Pset.Weight").toDouble();
        }
        const ObjectTable table(scene, scene.nodes(),
                                {QueryKey::parseList("volume, kind, sum(Weight)"), {QueryKey("Kind")}, "Volume", true},
                                progress_);
        QCOMPARE(table.headings().first(4), (QStringList{"Kind", "count", "volume", "sum(Weight)"}));
        QCOMPARE(table.rowCount(), expected.size());
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            for (std::size_t i = 0; i < 3; ++i) {
                QVERIFY(
                    std::abs(std::get<double>(table.cell(row, i + 1)) / expected.at(textOf(table.cell(row, 0))).at(i) -
                             1) < 1e-6);
            }
            QVERIFY(row == 0 || table.cell(row, 2) <= table.cell(row - 1, 2));
        }
    }

    void groupsAreSortedByHowManyLackAValue() {
        const ObjectTable table(scene_, scene_.objects(),
                                {QueryKey::parseList("sum(Width)"), {QueryKey("class")}, "without sum(Width)"},
                                progress_);
        QCOMPARE(table.headings().back(), "without sum(Width)");
        QCOMPARE(textOf(table.cell(0, 0)), "IfcDoor");
        QCOMPARE(textOf(table.cell(table.rowCount() - 1, 0)), "IfcFurniture");
    }

    void aTableIsSortedAndSafeInASpreadsheet() {
        const ObjectTable table(scene_, found("path = 0*"), {QueryKey::parseList("name,Width,.name,path"), {}, "name"},
                                progress_);
        QCOMPARE(QString::fromStdString(table.csv(Csv::ForStream, progress_)),
                 "name,Width,.name,path\n"
                 "'=Wall,,\"two\nlines\",House/0. Erdgeschoss\n"
                 "Tür 2,0.9,,House/0. Erdgeschoss\n"
                 "Tür 10,1,,House/0. Erdgeschoss\n"
                 "\"Wall 3\"\" (*)\",,,House/0. Erdgeschoss\n");
        Csv csv(Csv::ForFile);
        csv.text("+1")
            .text("-2+3")
            .text("@x")
            .text(" \t=1")
            .text("-1.5")
            .number(-1e-7)
            .text("a;b")
            .text("\x1b[0m")
            .endRow();
        QCOMPARE(csv.take(),
                 std::string("\xef\xbb\xbf'+1,'-2+3,'@x,\"' \t=1\",-1.5,-0.0000001,\"a;b\",\\u001b[0m\r\n"));
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::QueryTest)
#include "query_test.moc"
