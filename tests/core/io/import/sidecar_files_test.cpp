#include "tests/core/io/import/samples.h"

using namespace lariat;
using namespace lariat::test;

namespace {

/// A model's folder, `project/model`, among others.
struct Disk : Scratch {
    [[nodiscard]] QString real(const QString& name) const { return QFileInfo(path(name)).canonicalFilePath(); }

    /// Writes `project/model/m.EXTENSION`, whose quad wears the image at `reference`.
    [[nodiscard]] QString modelWith(const QString& extension, const QByteArray& reference) const {
        const QString model = "project/model/m." + extension;
        if (extension == "obj") {
            put("project/model/m.mtl", "newmtl m\nmap_Kd " + reference + '\n');
            return put(model, "mtllib m.mtl\nusemtl m\n" + quadObj);
        }
        if (extension == "ply") {
            const QByteArray header = "comment TextureFile " + reference + "\nproperty list uchar float texcoord\n";
            return put(model, QByteArray(quadPly).replace("end_header", header + "end_header") + "8 0 0 1 0 1 1 0 1\n");
        }
        return put(model, Gltf{.top = R"("materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
                                         "textures": [{"source": 0}], "images": [{"uri": ")" +
                                      reference + R"("}],)",
                               .primitive = R"(, "material": 0)"}
                              .text());
    }
};

QByteArray imageOf(const Imported& model) {
    const ImagePtr image = model.scene.material(0).textures[Material::BaseColour].image;
    return image ? image->bytes() : QByteArray();
}

/// Through the helper process.
Imported loadAsking(const QString& path, const ImportOptions& options, ImportQuestions& questions) {
    Progress progress;
    questions = {};
    return Imported(load(path, options, progress, &questions));
}

} // namespace

class SidecarFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsATexture_data() {
        QTest::addColumn<QByteArray>("reference");
        QTest::addColumn<QString>("place");
        QTest::addColumn<bool>("found");
        const auto row = [](const char* reference, const char* place, bool found = true) {
            QTest::addRow("%s at %s", reference, place) << QByteArray(reference) << QString(place) << found;
        };
        for (const char* reference :
             {"tex/my wood é.png", R"(.\tex\my wood é.png)", "TEX/MY WOOD É.PNG", "\"tex/my wood é.png\"",
              "tex/my%20wood%20%C3%A9.png", R"(C:\Users\me\tex\my wood é.png)", "/elsewhere/tex/my wood e\u0301.png",
              "file:///D:/tex/my%20wood%20é.png", "../model/tex/my wood é.png"}) {
            row(reference, "model/tex/my wood é.png");
        }
        row("../textures/oak/a.png", "textures/oak/a.png");
        row("../Textures/a.png", "Textures/a.png");
        for (const char* place : {"model/a.png", "model/textures/a.png", "model/Textures/a.png", "textures/a.png",
                                  "model/m.fbm/a.png", "model/oak/a.png", "model/maps/oak/a.png"}) {
            row("C:/work/maps/oak/a.png", place);
        }
        row("C:/work/textures/oak/a.png", "textures/oak/a.png");
        for (const char* place : {"model/holiday/a.png", "model/other.fbm/a.png", "model/maps/a.png", "a.png",
                                  "model/textures/old/a.png", "model/old/oak/a.png", "oak/a.png"}) {
            row("C:/work/maps/oak/a.png", place, false);
        }
        row("a.png", "model/holiday/a.png", false);
        row("tex", "model/tex/a.png", false);
        row("m.mtl", "model/a.png", false);
    }
    void findsATexture() {
        QFETCH(QByteArray, reference);
        QFETCH(QString, place);
        QFETCH(bool, found);
        const Disk disk;
        disk.put("project/" + place, png());
        const Imported model = importFile(disk.modelWith("obj", reference));
        QCOMPARE(imageOf(model), found ? png() : QByteArray());
        QVERIFY2(found ? model.warnings.isEmpty() : model.warnings.contains(reference), qPrintable(model.warnings));
    }

    void readsImagesElsewhereOnlyIfAllowed_data() {
        QTest::addColumn<QString>("extension");
        QTest::addColumn<bool>("assimp");
        QTest::addColumn<QString>("reference");
        for (const char* reference :
             {"../../private/a.png", "ROOT/private/a.png", "file://ROOT/private/a.png", "file:ROOT/private/a.png",
              "..%2F..%2Fprivate%2Fa.png", "link.png", "linked/a.png", "../textures/a.png", "C:/gone/link.png"}) {
            if (!onWindows || QByteArray(reference).contains("private")) { // the others lead through links
                QTest::addRow("obj, %s", reference) << "obj" << false << reference;
            }
        }
        for (const char* extension : {"obj", "gltf", "ply"}) {
            QTest::addRow("%s", extension) << extension << false << "ROOT/private/a.png";
        }
        QTest::newRow("obj through Assimp") << "obj" << true << "ROOT/private/a.png";
        QTest::newRow("gltf through Assimp") << "gltf" << true << "ROOT/private/a.png";
    }
    void readsImagesElsewhereOnlyIfAllowed() {
        QFETCH(QString, extension);
        QFETCH(bool, assimp);
        QFETCH(QString, reference);
        const Disk disk;
        const QString secret = disk.put("private/a.png", png());
        disk.put("priv/b.png", png());
        disk.put("project/model/a.png", png({1, 2, 3, 255}));
        const QString path = disk.modelWith(extension, reference.replace("ROOT", disk.real(".")).toUtf8());
        QVERIFY(QFile::link(secret, disk.path("project/model/link.png")) &&
                QFile::link(disk.path("private"), disk.path("project/model/linked")) &&
                QFile::link(disk.path("private"), disk.path("project/textures")));

        ImportOptions options{.reader = assimp ? ReaderChoice::Assimp : ReaderChoice::Own,
                              .allowedFolders = {disk.path("priv"), disk.path("gone"), ""}};
        ImportQuestions questions;
        const Imported without = loadAsking(path, options, questions);
        QCOMPARE(imageOf(without), QByteArray());
        QCOMPARE(questions.folders, QStringList(disk.real("private")));
        QVERIFY2(without.warnings.contains("--allow-folder") &&
                     without.warnings.contains(QDir::toNativeSeparators(disk.real("private"))) &&
                     !without.warnings.contains("not found"),
                 qPrintable(without.warnings));

        options.allowedFolders = questions.folders;
        QCOMPARE(imageOf(loadAsking(path, options, questions)), png());
        QVERIFY(questions.folders.isEmpty());
    }

    void readsOtherFilesElsewhereOnlyIfAllowed_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("assimp");
        for (const char* name : {"m.gltf", "m.obj"}) {
            QTest::addRow("%s", name) << name << false;
            QTest::addRow("%s through Assimp", name) << name << true;
        }
    }
    void readsOtherFilesElsewhereOnlyIfAllowed() {
        QFETCH(QString, name);
        QFETCH(bool, assimp);
        const Disk disk; // only images may come from `textures`
        disk.put("project/textures/data.bin", Gltf().binary());
        disk.put("project/textures/paint.mtl", "newmtl m\nKd 0.25 0.5 0.5\n");
        disk.put("project/model/m.gltf", Gltf().json("../textures/data.bin"));
        disk.put("project/model/m.obj", "mtllib ../textures/paint.mtl\nusemtl m\n" + quadObj);
        ImportOptions options{.reader = assimp ? ReaderChoice::Assimp : ReaderChoice::Own};
        ImportQuestions questions;
        QString told;
        bool reached = false;
        const auto attempt = [&] {
            const Imported model = loadAsking(disk.path("project/model/" + name), options, questions);
            told = model.warnings;
            reached = name == "m.gltf" || model.scene.material(0).colour.r == 0.25F;
        };
        const QString failure = errorFrom(attempt);
        QVERIFY(!reached);
        QVERIFY2((failure + told).contains("--allow-folder"), qPrintable(failure + told));
        QCOMPARE(questions.folders, QStringList(disk.real("project/textures")));

        options.allowedFolders = QStringList(disk.path("project"));
        QCOMPARE(errorFrom(attempt), "");
        QVERIFY(reached);
    }
};

QTEST_GUILESS_MAIN(SidecarFilesTest)
#include "sidecar_files_test.moc"
