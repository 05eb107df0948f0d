#include "core/operations/addresses.h"
#include "core/operations/words.h"
#include "core/steps/step.h"
#include "tests/support/random.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

QString awkwardText(Random& random) {
    const QString signs = QStringLiteral("ab \"'/[]2*%#-\\ä");
    QString text;
    for (auto length = random.below(5); length > 0; --length) {
        text += signs[random.below(signs.size())];
    }
    return text;
}

} // namespace

class RecipeWordsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wordsComeBackAsTheyWere() {
        Random random(1);
        for (int round = 0; round < 500; ++round) {
            const QStringList words{awkwardText(random), awkwardText(random), awkwardText(random)};
            QCOMPARE(splitWords(joinWords(words)), words);
        }
    }

    void everyNodeIsFoundByItsAddress() {
        Random random(2);
        Scene scene;
        Edit edit(scene, {});
        for (NodeId id = 0; id < 400; ++id) {
            edit.add(Node{.name = awkwardText(random).left(2).toStdString(),
                          .parent = id < 3 ? none : random.below(id / 3)});
        }
        scene.swap(edit.patch);
        for (const NodeId id : scene.nodes()) {
            const QStringList words = splitWords(joinWords(Addresses(scene).of(std::span(&id, 1))));
            QCOMPARE(Addresses(scene).find(words).nodes, NodeSet{id});
        }
    }

    void aStepIsWrittenAsItIsRead_data() {
        QTest::addColumn<QString>("line");
        for (const char* line :
             {"move 0.1,-2,1e-07",
              "move 1,2,3 own",
              "rotate 0,90,0 1,2,3 0,45,0",
              "scale 2,-1,1 own",
              "rename \"a \"\"b\"\"\"",
              "simplify 25%",
              "simplify 20000",
              "place rotation y 12.5",
              "edit-material Steel[2] opacity 0.5",
              "pick add /*/a \"/*/b c\"",
              "rooms hide",
              "merge material",
              "keep",
              "hide --on /*/a \"/*/b c\"",
              "select name = \"a b\"",
              "select --add --where \"size > 1\"",
              "select --toggle --point 1,2 --tolerance 4 --level face --view top",
              "select --polygon 1,2,3,4,5,6 --rule enclose --caps --section 0,0,0,1,1,1 --section-turn 0,45,0",
              "select --point 1,2 --eye 1,2,3 --up 0,0,1",
              "select --stroke 3,1,2 --name=--x --buried --invert",
              "export \"a b.glb\" --scope scene --overwrite --compress draco",
              "export a.stl --export-unit m --export-up y",
              "export a.stl --move=1,0,0 \"--rename=a b\" \"--rotate=0,90,0 own\" --clean",
              "reload",
              "replace \"a b\" next.ifc",
              "export-each parts --per group --format obj --texture-size 64",
              "table a.csv name,size --by class --scope shown",
              "picture a.png --style x-ray --transparent --no-edges --ghost --viewport 64,48 --height 3",
              "clashes a.csv --between all --and \"size < 1\" --within 5mm",
              "clashes a.bcf --test * --since old.bcf --status new,active --group-by storey --fail-on-new",
              "clash-test \"a b\" --between all --deeper-than 5mm --ignore-system --rename c",
              "clash-tests-by-model --ignore-assembly",
              "triage --ids 11111111-2222-3333-4444-555555555555 --approve --assign \"\" --comment \"a b\"",
              "read-bcf \"a b.bcf\"",
              "compare a.csv old.glb --shape-tolerance 1mm"}) {
            QTest::newRow(line) << line;
        }
    }
    void aStepIsWrittenAsItIsRead() {
        QFETCH(QString, line);
        QCOMPARE(Step::parse(line).text(), line);
    }
};

QTEST_GUILESS_MAIN(RecipeWordsTest)
#include "recipe_words_test.moc"
