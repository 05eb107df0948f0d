// What moves and shines in a glTF file leaves as it came, but for the edits. A player of its own judges that.
#include "core/io/lariat/format.h"
#include "core/operations/insertion.h"
#include "core/operations/structure.h"
#include "core/scene/measure.h"
#include "core/select/combine.h"
#include "tests/support/gltf_player.h"
#include "tests/support/random.h"
#include "tests/support/rounds.h"
#include "tests/support/stage.h"
#include "tests/support/workbench.h"

#include <QJsonDocument>
#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

const QString stageTree = "Rig(Hinge(Door(Lamp)) Flag) Hero(Hips(Arm(Sword)) Body) Eye Spawn Crate Packed(?)";
const QString heroNodes = "Hero Hips Arm Sword Body";

/// The stage in a folder, and steps on it.
class Studio : public Workbench {
public:
    explicit Studio(const QByteArray& file = stageGltf()) : source(file) {
        runner.emplace(read(put("stage.gltf", file)), context);
    }

    [[nodiscard]] Contents read(const QString& file) { return load(file, {}, progress); }
    /// By way of a document, and of a file with those options.
    [[nodiscard]] GltfPlayer exported(const QString& options = {}) {
        run("export @all.lariat --scope scene --overwrite");
        Runner(read(path("all.lariat")), context)
            .run(Step::parse("export " + path("out.gltf") + " --scope scene --overwrite " + options));
        if (options.contains("compress")) {
            Runner(read(path("out.gltf")), context).run(Step::parse("export " + path("plain.gltf") + " --scope scene"));
        }
        return GltfPlayer(get(options.contains("compress") ? "plain.gltf" : "out.gltf"));
    }
    [[nodiscard]] QString told() const { return (context.texts(true) + context.texts(false) + notes).join('\n'); }

    GltfPlayer source;
};

bool isNear(const Box& a, const Box& b) {
    return glm::distance(a.min, b.min) + glm::distance(a.max, b.max) < 2e-3;
}

/// `change` must take boxes to boxes.
struct Expectation {
    QString changed{}; ///< names, with spaces between
    Affine change{};
    QString gone{};
    bool copied = false; ///< those that changed are also there as they were
};

/// The first thing that is not where it should be, at rest or at some time of some clip.
QString misplaced(const GltfPlayer& source, const GltfPlayer& output, const Expectation& expected = {}) {
    for (int clip = -1; clip < source.list("animations").size(); ++clip) {
        for (const double seconds : {0.2, 0.7, 1.6}) {
            GltfPlayer::Pose wanted;
            for (const auto& [name, box] : source.pose(clip, seconds)) {
                const bool changed = expected.changed.split(' ').contains(name);
                if (changed) {
                    wanted.emplace(name, transformed(box, expected.change));
                }
                if ((!changed || expected.copied) && !expected.gone.split(' ').contains(name)) {
                    wanted.emplace(name, box);
                }
            }
            GltfPlayer::Pose found = output.pose(clip, seconds);
            for (const auto& [name, box] : wanted) {
                const auto [first, last] = found.equal_range(name);
                const auto twin =
                    std::find_if(first, last, [&box = box](const auto& each) { return isNear(each.second, box); });
                if (twin == last) {
                    return QString("%1 in clip %2 at %3 s").arg(name).arg(clip).arg(seconds);
                }
                found.erase(twin);
            }
            if (!found.empty()) {
                return found.begin()->first + " is too many";
            }
        }
    }
    return {};
}

QJsonObject firstPrimitiveOf(const GltfPlayer& file, const QString& mesh) {
    return file.named("meshes", mesh).value("primitives")[0].toObject();
}

} // namespace

class WholeSceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothingIsLost_data() {
        QTest::addColumn<QString>("options");
        for (const char* options : {"", "--compress", "--compress draco", "--gpu-instances"}) {
            QTest::addRow("with \"%s\"", options) << options;
        }
    }
    void nothingIsLost() {
        QFETCH(QString, options);
        Studio studio;
        const GltfPlayer& in = studio.source;
        const GltfPlayer out = studio.exported(options);
        QCOMPARE(out.tree(), stageTree);
        QCOMPARE(out.tree(0), "Prop");
        QCOMPARE(misplaced(in, out), "");
        QCOMPARE(out.json()["extensions"], in.json()["extensions"]);
        QCOMPARE(out.json()["cameras"], in.json()["cameras"]);
        QCOMPARE(out.json()["scenes"][0]["name"], "Backstage");
        QCOMPARE(out.json()["scenes"][1]["name"], "Stage");
        QCOMPARE(out.named("nodes", "Spawn")["extras"], in.named("nodes", "Spawn")["extras"]);
        QCOMPARE(out.named("meshes", "Cloth")["extras"], in.named("meshes", "Cloth")["extras"]);
        QCOMPARE(out.list("nodes").at(out.named("skins", "Bones")["skeleton"].toInt())["name"], "Hips");
        const QByteArray text = QJsonDocument(out.json()).toJson(QJsonDocument::Compact);
        for (const char* owner : {"scene", "other scene", "skin", "animation", "sampler", "channel", "target"}) {
            QVERIFY2(text.contains(QByteArray(R"("extras":{"of":"%"})").replace('%', owner)), owner);
        }

        const QJsonObject leaf = firstPrimitiveOf(out, "Leaf");
        QStringList looks;
        for (const QJsonValue mapping : leaf["extensions"]["KHR_materials_variants"]["mappings"].toArray()) {
            looks << out.list("materials").at(mapping["material"].toInt())["name"].toString() +
                         QString::number(mapping["variants"][0].toInt());
        }
        QCOMPARE(looks.join(' '), "Oak0 Steel1");
        const std::vector<double> positions = out.numbers(leaf["attributes"]["POSITION"]);
        const std::vector<double> heat = out.numbers(leaf["attributes"]["_HEAT"]);
        const std::vector<double> third = out.numbers(leaf["attributes"]["TEXCOORD_2"]);
        const std::size_t top = (std::ranges::find(positions, 2) - positions.begin()) / 3;
        QCOMPARE(heat.at(top), 12);
        QCOMPARE(third.at(2 * top), 3);
    }

    void editsKeepWhatMoves_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<Expectation>("expected");
        const Affine quarter{Mat3(0, 0, -1, 0, 1, 0, 1, 0, 0)};
        const Affine up = Affine::translate({0, 5, 0});
        const auto row = [](const char* steps, const Expectation& expected) {
            QTest::newRow(steps) << steps << expected;
        };
        row("select name = Crate; move 0,5,0", {"Crate", up});
        row("select name = Crate; rotate 0,90,0 0,0,0", {"Crate", quarter});
        row("select name = Crate; scale 2,2,2 0,0,0", {"Crate", Affine::scale(Vec3(2.0))});
        row("select name = Crate; scale 1,3,-1 0,0,0", {"Crate", Affine::scale({1, 3, -1})});
        row("select name = Crate; move 500000,0,0", {"Crate", Affine::translate({5e5, 0, 0})});
        row("select name = Packed; rotate 0,90,0 0,0,0", {"Packed", quarter});
        row("select name = Door or name = Flag; move 0,5,0", {"Rig Hinge Door Lamp Flag", up});
        row("select name = Door; move 0,5,0", {"Hinge Door Lamp", up});
        row("select name = Body or name = Sword; rotate 0,90,0 0,0,0", {heroNodes, quarter});
        row("pick only /*/Hero/Hips /*/Hero/Body; move-into /*; move 0,5,0", {"Hips Arm Sword Body", up});
        row("select name = Body or name = Sword; duplicate; move 0,5,0", {heroNodes, up, {}, true});
        row("pick only /*/Hero/Hips /*/Hero/Body; move-into /*; duplicate; move 0,5,0",
            {"Hips Arm Sword Body", up, {}, true});
        row("insert /*/Hero --at -4,5,0", {heroNodes, up, {}, true});
        row("select name = Crate; delete", {.gone = "Crate"});
        row("select name = Lamp or team = red; delete", {.gone = "Lamp Spawn"});
        row("select name = Body or name = Sword; delete", {.gone = heroNodes});
        row("pick only /*/Hero/Hips; delete", {.gone = "Sword"});
        row("select name = Body or name = Crate; keep", {.gone = "Rig Hinge Door Lamp Flag Sword Eye Spawn Packed"});
        row("select-all; move 0,5,0", {"Rig Hinge Door Lamp Flag Eye Spawn Crate Packed " + heroNodes, up});
        for (const char* harmless :
             {"simplify 100%", "clean", "recompute-normals 10", "share-meshes", "split loose",
              "select not name = Door; pivot centre", "pick only /*/Rig/Hinge /*/Hero/Hips; ungroup",
              "select name = Flag or name = Body; flip",
              "select name = Crate or name = Sword or name = Flag; merge all"}) {
            row(harmless, {});
        }
    }
    void editsKeepWhatMoves() {
        QFETCH(QString, steps);
        QFETCH(Expectation, expected);
        Studio studio;
        studio.run(steps);
        const GltfPlayer out = studio.exported();
        QCOMPARE(misplaced(studio.source, out, expected), "");
        QCOMPARE(out.duration(0), 2);
        QCOMPARE(out.tree().section(' ', 0, 0).startsWith("stage"), false);
    }

    void bakingLeavesEachMeshOnItsPath_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("options");
        QTest::newRow("apply") << "apply-transform all" << "";
        QTest::newRow("export") << "" << "--bake-scale";
    }
    void bakingLeavesEachMeshOnItsPath() {
        QFETCH(QString, steps);
        QFETCH(QString, options);
        Studio studio;
        studio.run(steps);
        const GltfPlayer out = studio.exported(options);
        for (const int clip : {-1, 0, 1}) {
            for (const char* name : {"Door", "Lamp", "Flag", "Sword", "Body", "Eye", "Crate", "Packed"}) {
                QVERIFY2(
                    isNear(out.pose(clip, 0.7).find(name)->second, studio.source.pose(clip, 0.7).find(name)->second),
                    name);
            }
        }
        QVERIFY2(studio.told().contains(steps.isEmpty() ? "keeps its scale" : "Left alone"), qPrintable(studio.told()));
    }

    void facesCarryTheirWeightsAndTargets() {
        Studio studio;
        studio.run("select --level face --section -100,-100,-2.8,100,100,100 --name Flag; separate");
        studio.run("select --level face --section -3.5,-100,-100,100,0.5,100 --name Body; separate");
        const GltfPlayer out = studio.exported();
        for (const auto& [name, clip] : {std::pair("Flag", 0), {"Body", 1}}) {
            const GltfPlayer::Pose pose = out.pose(clip, 0.7);
            QVERIFY2(pose.contains(QString(name) + " part"), qPrintable(out.tree()));
            Box both = pose.find(name)->second;
            both.add(pose.find(QString(name) + " part")->second);
            QVERIFY2(isNear(both, studio.source.pose(clip, 0.7).find(name)->second), name);
        }
    }

    void theClipboardTakesBonesAlong() {
        Studio studio;
        studio.run("select name = Body");
        const SceneData copy = decode(encode(copyOf(studio.runner->scene(), studio.runner->selection()))).scene;
        studio.runner->apply(insertScene(studio.runner->scene(), copy, "Paste"));
        studio.run("move 0,5,0");
        QCOMPARE(misplaced(studio.source, studio.exported(), {"Hips Arm Body", Affine::translate({0, 5, 0}), {}, true}),
                 "");
    }

    void aPartHasItsBonesAndNothingOfTheRest() {
        Studio studio;
        studio.run("select name = Body; export @part.gltf; select name = Body or name = Crate; export-each @each "
                   "--format gltf");
        for (const char* file : {"part.gltf", "each/Body.gltf"}) {
            const GltfPlayer out(studio.get(file));
            QCOMPARE(out.tree(), "Hero(Hips(Arm) Body)");
            QVERIFY(isNear(out.pose(0, 0.7).find("Body")->second, studio.source.pose(1, 0.7).find("Body")->second));
            for (const char* word : {"Backstage", "Stage", "Open", "steel", "Bulb", "Wide"}) {
                QVERIFY2(!studio.get(file).contains('"' + QByteArray(word) + '"'), word);
            }
        }
    }

    /// Whatever is done to bones and meshes apart, a viewer shows at rest what Lariat shows.
    void atRestItIsWhatIsShown() {
        for (int seed = 0; seed < rounds(25); ++seed) {
            Random random(seed);
            Studio studio;
            for (int edit = 0; edit < 6; ++edit) {
                const Scene& scene = studio.runner->scene();
                const std::array steps{"move 1,2,3",  "rotate 20,30,40 own", "scale 1,2,0.5", "duplicate",
                                       "group",       "move-into /*",        "delete",        "ungroup",
                                       "pivot bottom"};
                const NodeId id = scene.order()[1 + random.below(scene.order().size() - 1)];
                studio.runner->apply(selectionEdit(scene, {id}, "Select"));
                studio.run(steps.at(random.below(steps.size())));
            }
            const GltfPlayer::Pose pose = studio.exported().pose();
            const Scene& scene = studio.runner->scene();
            for (const NodeId id : scene.objects()) {
                const auto [first, last] = pose.equal_range(QString::fromStdString(scene.name(id)));
                QVERIFY2(std::any_of(first, last,
                                     [&](const auto& each) { return isNear(each.second, boundsOfNode(scene, id)); }),
                         qPrintable(QString("seed %1: %2").arg(seed).arg(scene.name(id).c_str())));
            }
        }
    }

    void reloadTakesNewKeysAndKeepsEditedMarkers() {
        Studio studio;
        studio.run("select name = Lamp; set-marker intensity 5; select path = Hero; duplicate; move 0,5,0");
        const QByteArray next =
            stageGltf()
                .replace(R"("node": 7, "path")", R"("node": 6, "path")")
                .replace("0.625", "0.75")
                .replace(R"("nodes": [0, 5, 10, 11, 12, 13])", R"("nodes": [5, 0, 10, 11, 12, 13])");
        studio.put("stage.gltf", next);
        studio.run("reload");
        const GltfPlayer out = studio.exported();
        QCOMPARE(misplaced(GltfPlayer(next), out, {heroNodes, Affine::translate({0, 5, 0}), {}, true}), "");
        QCOMPARE(out.json()["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"], 5);
        QCOMPARE(out.json()["cameras"][0]["perspective"]["yfov"], 0.75);
    }

    void otherFormatsTellWhatTheyLeaveOut() {
        for (const char* format : {"obj", "stl", "ply", "3mf"}) {
            Studio studio;
            studio.run(QString("export @out.") + format);
            QVERIFY2(studio.told().contains(
                         "2 animations, the skin of 1 object, the morph targets of 1 object, 1 light, 1 camera, "
                         "1 empty, 2 variants of the materials, 2 further vertex attributes, 1 further scene"),
                     qPrintable(studio.told()));
            const Scene back(studio.read(studio.path(QString("out.") + format)).scene);
            QVERIFY2(isNear(tightBounds(back, back.objects()), bulkBounds(studio.runner->scene())), format);
        }
    }

    void markersAloneAreAScene() {
        Studio studio;
        studio.run("select-markers; export @markers.glb; export @markers.gltf");
        QCOMPARE(GltfPlayer(studio.get("markers.gltf")).tree(), "Rig(Hinge(Door(Lamp))) Eye Spawn");
        QVERIFY(!studio.get("markers.gltf").contains("\"meshes\""));
        for (const char* file : {"markers.glb", "markers.gltf"}) {
            const Scene back(studio.read(studio.path(file)).scene);
            QCOMPARE(back.markers().size(), 3);
            QVERIFY(back.objects().empty());
        }
        QVERIFY(errorFrom([&] { studio.run("export @markers.stl"); }).contains("no objects"));
    }

    void aBadAnimationCostsOnlyItself() {
        Scratch scratch;
        Progress progress;
        const Contents read =
            load(scratch.put("bad.gltf",
                             stageGltf()
                                 .replace(R"("node": 12, "path": "translation")", R"("node": 12, "path": "rotation")")
                                 .replace(R"("node": 13, "path": "scale")", R"("node": 99, "path": "scale")")),
                 {}, progress);
        QVERIFY(read.warnings.join('\n').contains("keys make no sense were left out: 1"));
        QVERIFY(read.warnings.join('\n').contains("“Wave” was left out"));
        QCOMPARE(Scene(read.scene).objects().size(), 6);
    }

    void plainScenesPayNothing() {
        Studio studio;
        studio.run("insert /*/Hero/Hips/Arm/Sword; export @plain.gltf");
        Studio plain(studio.get("plain.gltf"));
        plain.run("duplicate; move 1,0,0; group");
        QVERIFY(!plain.runner->scene().data().components.isFilled());
        QVERIFY(!encode(plain.runner->contents()).contains("comp"));
    }
};

QTEST_GUILESS_MAIN(WholeSceneTest)
#include "whole_scene_test.moc"
