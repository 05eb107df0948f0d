#include "core/scene/identity.h"
#include "tests/support/handover.h"
#include "tests/support/rounds.h"
#include "tests/support/step_text.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// Parts in subassemblies that are shared, placed in each of the ways that programs have, some with a colour for one
/// occurrence, and all on one layer.
class Machine {
public:
    static constexpr int partCount = 5;

    explicit Machine(Random& random) : random_(random) {
        QStringList styles;
        for (int i = 0; i < partCount; ++i) {
            step.unit = random.chance(0.3) ? "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.CENTI.,.METRE.))" : StepText().unit;
            solids_ << step.wedge(100 + i);
            products_.push_back(step.product(QString("Part%1").arg(i), solids_.back()));
            styles << step.paint(solids_.back(), QString("0.%1,0.5,0.5").arg(i));
        }
        for (int level = 0; level < 3; ++level) {
            addAssembly(QString("Assembly%1").arg(level), level == 2);
        }
        step.add("<PRESENTATION_LAYER_ASSIGNMENT('All','',(" + solids_.join(',') + "))>");
        step.add("<MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(" + styles.join(',') + "),$)>");
    }

    StepText step;

private:
    QString somewhere() {
        const auto number = [&] { return QString::number(random_.below(900)) + '.'; };
        return StepText::frame(number() + ',' + number() + ',' + number(),
                               random_.chance(0.5) ? "0.,1.,0." : "0.,0.,1.");
    }

    void addAssembly(const QString& name, bool isTop) {
        step.unit = random_.chance(0.3) ? "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.CENTI.,.METRE.))" : StepText().unit;
        std::vector<std::size_t> members{products_.size() - 1, products_.size() - 1, random_.below(products_.size())};
        for (std::size_t part = 0; isTop && part < partCount; ++part) {
            members.push_back(part);
        }
        QStringList items{StepText::frame()};
        if (random_.chance(0.3)) {
            items << step.wedge(7);
        }
        const bool maps = random_.chance(0.3);
        for (const std::size_t member : maps ? members : std::vector<std::size_t>()) {
            items << step.add("<MAPPED_ITEM('',<REPRESENTATION_MAP(" + StepText::frame() + ',' +
                              products_[member].shape + ")>," + somewhere() + ")>");
        }
        const StepText::Product assembly = step.product(name, items.join(','));
        step.add("<PROPERTY_DEFINITION('geometric validation property','volume'," + assembly.definition + ")>");
        for (std::size_t i = 0; i < members.size(); ++i) {
            const QString context =
                maps ? items[items.size() - std::ssize(members) + static_cast<qsizetype>(i)]
                     : step.place(assembly, products_[members[i]], "", somewhere(), somewhere(), random_.chance(0.2))
                           .relationship;
            if (maps) {
                step.use(assembly, products_[members[i]], "");
            }
            if (members[i] < partCount && random_.chance(0.3)) {
                step.add("<CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',(<PRESENTATION_STYLE_ASSIGNMENT((" +
                         StepText::fill("1.,0.,0.") + "))>)," + solids_[static_cast<qsizetype>(members[i])] + ",$,(" +
                         context + "))>");
            }
        }
        products_.push_back(assembly);
    }

    Random& random_;
    std::vector<StepText::Product> products_;
    QStringList solids_;
};

QByteArray machine(int seed = 1) {
    Random random(seed);
    return Machine(random).step.text();
}

/// An assembly's own body becomes a part when it leaves without the rest, and then has a part's facts.
QStringList linesOf(const Scene& scene, const NodeSet& objects) {
    QStringList lines;
    for (const NodeId id : objects& scene.objects()) {
        const Vec3 size = scene.geometry(id).bounds().max - scene.geometry(id).bounds().min;
        const bool isOwnBody = size.x < size.y;
        const QString line = describe(scene, id, {"occurrence name"});
        lines << (isOwnBody ? line.mid(std::ssize(toQString(scene.name(id)))).section(' ', 1, 2) : line);
    }
    return lines;
}

/// Two boxes with a lid and two screws each, on a base.
QByteArray boxes() {
    StepText step;
    const StepText::Product screw = step.product("Screw", step.wedge(100));
    const StepText::Product lid = step.product("Lid", step.wedge(200));
    const StepText::Product box = step.product("Box");
    const StepText::Product top = step.product("Top");
    step.add("<PROPERTY_DEFINITION('geometric validation property','volume'," + box.definition + ")>");
    step.place(box, screw, "", StepText::frame("0.,0.,100."));
    step.place(box, screw, "", StepText::frame("0.,0.,200."));
    step.place(box, lid, "");
    step.place(top, box, "", StepText::frame("0.,0.,1000."));
    step.place(top, box, "", StepText::frame("0.,0.,2000."));
    step.place(top, step.product("Base", step.wedge(300)), "");
    return step.text();
}

QString productsIn(const QByteArray& text) {
    static const QRegularExpression product(R"(=PRODUCT\('([^']*)','([^']*)')");
    QStringList found;
    for (const QRegularExpressionMatch& match : product.globalMatch(text)) {
        found << match.captured(2) + (match.captured(1).endsWith("(2)") ? "(2)" : "");
    }
    found.sort();
    return found.join(' ');
}

} // namespace

class StepExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPartHasAllThatWasChosenAndNothingElse_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < rounds(200); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }
    void aPartHasAllThatWasChosenAndNothingElse() {
        QFETCH(int, seed);
        Random random(seed);
        Handover job("machine.step", Machine(random).step.text());
        const QStringList settings{"Supplier \"Müller & Co\"", "Length 24mm", "Bought true", "Count 7", "density 7850",
                                   "description Spare"};
        QStringList steps;
        for (int left = seed % 6; left > 0; --left) {
            steps << editAtRandom(job, random, settings);
        }
        if (random.chance(0.5)) {
            job.saveAndOpen();
        }
        const Scene scene = job.scene();
        const NodeSet chosen = random.chance(0.3)
                                   ? scene.objects()
                                   : objectsIn(scene, someOf(scene.nodes(), random.between(0, 0.2), random));
        job.select(chosen);
        job.run("export @part.step");

        const QByteArray text = job.get("part.step");
        QCOMPARE(flawOf(text), "");
        const Scene part = job.read("part.step");
        const QString wrong = differences(linesOf(scene, chosen), linesOf(part, part.objects()));
        QVERIFY2(wrong.isEmpty(), qPrintable(steps.join(" | ") + '\n' + wrong));
        for (int number = 0; number < Machine::partCount; ++number) {
            const QByteArray name = "No. Part" + QByteArray::number(number);
            const bool isChosen = std::ranges::any_of(
                chosen, [&](NodeId id) { return propertyOf(scene, id, "part number") == name.toStdString(); });
            QCOMPARE(text.count(name), isChosen ? 1 : 0);
            QCOMPARE(text.count('(' + QByteArray::number(100 + number) + ".125,"), isChosen ? 1 : 0);
        }
    }

    void writesTreesThatReadingHasTidied_data() {
        QTest::addColumn<QByteArray>("file");
        const auto row = [](const char* name, const std::function<void(StepText&)>& fill) {
            StepText step;
            fill(step);
            QTest::newRow(name) << step.text();
        };
        const auto two = [](StepText& step, const QString& top, const QString& first, const QString& second) {
            const StepText::Product assembly = step.product(top);
            step.place(assembly, step.product(first, step.wedge(100)), "", StepText::frame("0.,0.,100."));
            step.place(assembly, step.product(second, step.wedge(200)), "", StepText::frame("0.,0.,200."));
        };
        row("one part", [](StepText& step) { step.product("Pin", step.wedge(100)); });
        row("one without a name", [](StepText& step) { step.product("SOLID", step.wedge(100)); });
        row("no product", [](StepText& step) { step.representation(step.wedge(100)); });
        row("two roots", [](StepText& step) {
            step.product("Pin", step.wedge(100));
            step.product("Peg", step.wedge(200));
        });
        row("an assembly without a name", [&](StepText& step) { two(step, "SOLID", "Pin", "Peg"); });
        row("parts without names", [&](StepText& step) { two(step, "Top", "SOLID", "SOLID"); });
    }
    void writesTreesThatReadingHasTidied() {
        QFETCH(QByteArray, file);
        const QStringList edits{"select-all", "select-all; rotate 0,30,0", "select-all; duplicate; select-all",
                                "select size < 0.15",
                                "select size < 0.15; move 0.1,0,0; rename New; set-property Lot 7; select-all"};
        for (const QString& steps : edits) {
            Handover job("a.step", file);
            job.run(steps + "; export @out/a.step");
            QCOMPARE(flawOf(job.get("out/a.step")), "");
            const auto figuresOf = [](const Scene& scene, const NodeSet& objects) {
                QStringList lines;
                for (const NodeId id : objects& scene.objects()) {
                    lines << describe(scene, id).section(' ', 1, 2) + toQString(propertyOf(scene, id, "Lot")) +
                                 (scene.name(id) == "New" ? " New" : "");
                }
                return lines;
            };
            const Scene back = job.read("out/a.step");
            const QString wrong =
                differences(figuresOf(job.scene(), job.runner->selection()), figuresOf(back, back.objects()));
            QVERIFY2(wrong.isEmpty(), qPrintable(steps + '\n' + wrong));
        }
    }

    void theWholeIsTheSameModel() {
        Handover job("machine.stp", machine());
        job.run("export @same.step --scope shown");
        const QByteArray text = job.get("same.step");
        QCOMPARE(text.mid(text.indexOf("DATA;")), machine().mid(machine().indexOf("DATA;")));
    }

    void whatIsSharedStaysSo_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("products");
        QTest::addColumn<int>("usages");
        QTest::addColumn<bool>("validated");
        QTest::newRow("both boxes") << "select path = Box" << "Box Lid Screw Top" << 5 << true;
        QTest::newRow("the same of each") << "select name = Screw" << "Box Screw Top" << 4 << false;
        QTest::newRow("one whole, one not")
            << "select path = Box and not bottom > 2.15" << "Box Box(2) Lid Screw Top" << 7 << true;
        QTest::newRow("one moved") << "pick only /*/Box; move 1,0,0; select-all" << "Base Box Lid Screw Top" << 6
                                   << true;
        QTest::newRow("all renamed") << "select name = Screw; rename Bolt; select-all" << "Base Bolt Box Lid Top" << 6
                                     << true;
        QTest::newRow("one renamed") << "pick only /*/Box; rename Left; select-all" << "Base Box Lid Screw Top" << 6
                                     << true;
        QTest::newRow("a lone part") << "select name = Base" << "Base Top" << 1 << false;
    }
    void whatIsSharedStaysSo() {
        QFETCH(QString, steps);
        Handover job("boxes.step", boxes());
        job.run(steps + "; export @out.step");
        const QByteArray text = job.get("out.step");
        QTEST(productsIn(text), "products");
        QTEST(static_cast<int>(text.count("NEXT_ASSEMBLY_USAGE_OCCURRENCE")), "usages");
        QTEST(text.contains("validation"), "validated");
    }

    void anAssemblyIsNotTakenForAPartThatStaysBehind() {
        Handover job("boxes.step", boxes().replace("Top", "Base"));
        job.run("select name = Lid; export @out.step");
        QCOMPARE(productsIn(job.get("out.step")), "Base (assembly) Box Lid");
    }

    void writesEachPartOnce() {
        Handover job("boxes.step", boxes());
        job.run("select-all; export-each @parts --format step; export-each @all --format step --per object");
        QCOMPARE(job.entries("parts"), (QStringList{"Base.step", "Lid.step", "Screw.step"}));
        QCOMPARE(job.entries("all").size(), 7);
        QCOMPARE(productsIn(job.get("parts/Screw.step")), "Screw");
        const Scene screw = job.read("parts/Screw.step");
        QCOMPARE(screw.looseBounds(*screw.objects().begin()).min.y, 0.0);
    }

    void partsFromOtherFilesAreWrittenIn() {
        StepText step;
        const StepText::Product stub = step.product("Boxes");
        step.add("<APPLIED_DOCUMENT_REFERENCE(<DOCUMENT_FILE('boxes.step','','',$,'',$)>,'',(" + stub.definition +
                 "))>");
        const StepText::Product line = step.product("Line");
        step.place(line, stub, "", StepText::frame("0.,0.,0."));
        step.place(line, stub, "", StepText::frame("5000.,0.,0."));
        Handover job;
        job.put("boxes.step", boxes().replace("Top", "Boxes"));
        job.open("line.step", step.text());
        job.run("export @away/out.step --scope shown");
        QCOMPARE(flawOf(job.get("away/out.step")), "");
        const Scene back = job.read("away/out.step");
        QCOMPARE(differences(linesOf(job.scene(), job.scene().objects()), linesOf(back, back.objects())), "");

        job.put("boxes.step", boxes());
        QVERIFY(errorFrom([&] { job.run("export @again.step --scope shown"); }).contains("Reload"));
    }

    void whatCameHiddenGoesOutHidden() {
        StepText step;
        const QString solid = step.wedge(100);
        const StepText::Product top = step.product("Top");
        step.place(top, step.product("Ghost", solid), "");
        step.place(top, step.product("Lid", step.wedge(200)), "");
        step.place(top, step.product("Base", step.wedge(300)), "");
        step.add("<INVISIBILITY((" + solid + "))>");
        Handover job("top.step", step.text());
        job.run("select name = Lid; hide; export @out.step --scope shown");
        const Scene back = job.read("out.step");
        QCOMPARE(productsIn(job.get("out.step")), "Base Ghost Top");
        QCOMPARE((back.objects() - back.shown()).size(), 1U);
    }
};

QTEST_GUILESS_MAIN(StepExportTest)
#include "step_export_test.moc"
