#include "core/base/limits.h"
#include "core/base/os/process.h"
#include "core/io/lariat/format.h"
#include "tests/core/io/import/samples.h"

#include <QProcess>
#include <QScopeGuard>

#include <csignal>
#include <thread>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

using namespace lariat;
using namespace lariat::test;

namespace {

/// Sets an environment variable while the result lives.
[[nodiscard]] auto withVariable(const char* name, const QString& value) {
    const QByteArray before = qgetenv(name);
    qputenv(name, value.toLocal8Bit());
    return qScopeGuard([=] { before.isNull() ? qunsetenv(name) : qputenv(name, before); });
}

const QByteArray awaitInput = onWindows ? "set /p line=" : "read line";

QString script(const Scratch& folder, const QByteArray& body) {
    QString path = onWindows ? folder.put("helper.bat", "@echo off\n" + body + '\n')
                             : folder.put("helper", "#!/bin/sh\n" + body + '\n');
    QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner);
    return path;
}

/// Groups that each hold the next one `times` times, down to the quad.
QByteArray chain(std::size_t length, int times = 1) {
    Gltf gltf{.nodes = ""};
    for (std::size_t next = 1; next < length; ++next) {
        gltf.nodes += R"({"children":[)" + QByteArrayList(times, QByteArray::number(next)).join(',') + "]},";
    }
    gltf.nodes += R"({"mesh": 0})";
    return gltf.glb();
}

/// A gzip file of zeros, a little more than may be unpacked. Its end states their number wrongly, as past 4 GB it must.
QByteArray vastGzip() {
    QByteArray zeros(10'000'000, 0);
    QByteArray block(zeros.size() / 100, 0);
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE);
    stream.next_in = reinterpret_cast<Bytef*>(zeros.data());
    stream.avail_in = static_cast<uInt>(zeros.size());
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    deflate(&stream, Z_FULL_FLUSH);
    block.chop(stream.avail_out);
    deflateEnd(&stream);
    return QByteArray("\x1f\x8b\x08").leftJustified(10, 0) + block.repeated(limits::unpackedBytes / zeros.size() + 1) +
           QByteArray("\x03").leftJustified(10, 0);
}

/// A ZIP archive whose one file is said to be larger than may be unpacked.
QByteArray vastZip(const QByteArray& name) {
    return zipOf({{name, QByteArray(77, 'x')}})
        .replace(packed<quint32>({77, 77}), packed<quint32>({77, limits::unpackedBytes + 1}));
}

} // namespace

class LoadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void loadsModelsAndDocuments();
    void refusesWithTheCause_data();
    void refusesWithTheCause();
    void refusesWhatIsNotAFile();
    void statesRepairs_data();
    void statesRepairs();
    void noticesFilesCutShort_data();
    void noticesFilesCutShort();
    void survivesTheHelper_data();
    void survivesTheHelper();
    void survivesLackOfMemory();
    void meetsALimitBeforeUnpacking_data();
    void meetsALimitBeforeUnpacking();
    void refusesADocumentThatCannotFit();
    void needsLittleMemoryForManyMaterials();
    void cancelEndsTheHelper();
    void helperEndsWithItsInput();
    void readsALongChain();
    void ignoresTheLocale();
};

void LoadTest::loadsModelsAndDocuments() {
    const Scratch folder;
    const Imported model = loadFile(folder.put("-my modèl.obj", "mtllib gone.mtl\n" + quadObj), {0.01, UpAxis::Z});
    QCOMPARE(model.bounds(), "0 0 -0.025 to 0.015 0 0");
    QVERIFY(model.warnings.contains("gone.mtl"));
    writeDocument(folder.path("saved.lariat"), {model.scene.data()});
    QCOMPARE(loadFile(folder.path("saved.lariat")).bounds(), model.bounds());
    const QString far = folder.put("far.obj", "v 5e6 0 0\nv 5e6 1 0\nv 5e6 0 1\nf 1 2 3\n"); // Assimp has only floats
    QCOMPARE(loadFile(far).warnings, "");
    QVERIFY(loadFile(far, {.reader = ReaderChoice::Assimp}).warnings.contains("floats"));
    QVERIFY(importPatterns().contains("*.glb") && importPatterns().contains("*.ifc") &&
            !importPatterns().contains("*.xml"));
}

void LoadTest::refusesWithTheCause_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("cause");
    const auto row = [](const char* name, const QByteArray& bytes, const QString& cause) {
        QTest::newRow(name) << bytes << cause;
    };
    row("empty.glb", "", "empty");
    row("notes.txt", "hello", "extension");
    row("prose.obj", "Nothing to see here.\n", "no geometry");
    row("prose.gltf", "Nothing to see here.\n", "not a glTF");
    row("prose.amf", "Nothing to see here.\n", "AMF");
    row("prose.fbx", "Nothing to see here.\n", "not begin as an FBX");
    row("old.fbx", fbx("1", false).replace("7400", "6100"), "FBX 6.1, and Lariat reads");
    row("old binary.fbx", binaryFbx().replace(23, 4, packed<quint32>({6100})), "FBX 6.1, and Lariat reads");
    row("prose.3ds", "Nothing to see here.\n", "Assimp cannot read it");
    row("pointer.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS");
    row("typo.obj", "v 0 0 0\nv 1 O 0\n" + quadObj, "Line 2");
    row("typo.ply", QByteArray(quadPly).replace("1.5 0", "1.5 O"), "Line 11");
    row("long line.ply", QByteArray(quadPly).replace("1.5 0 0", "1.5 0 0 1"), "Line 12: the lines before");
    row("short line.ply", QByteArray(quadPly).replace("1.5 0 0", "1.5 0"), "Line 13: the lines before");
    row("faceless.ply", QByteArray(quadPly).replace("vertex_indices", "corners"), "vertex_indices");
    row("all nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not a number");
    row("all astray.obj", quadVertices + "f 1 2 9\n", "out of range");
    row("boastful.ply", QByteArray(quadPly).replace("vertex 4", "vertex 40000000"), "cut short");
    row("no nodes.glb", Gltf{.scenes = R"({"nodes": []})"}.glb(), "no geometry");
    row("no buffer.gltf", Gltf().json("gone.bin"), "gone.bin");
    row("extension.glb", Gltf{.top = R"("extensionsRequired": ["EXT_unheard_of"],)"}.glb(), "EXT_unheard_of");
    const auto withChild = [](const QByteArray& index) {
        return Gltf{.nodes = R"({"children": [1, )" + index + R"(]}, {"mesh": 0}, {"mesh": 0})"}.glb();
    };
    row("quoted child.glb", withChild(R"("2")"), "must be number");
    row("null child.glb", withChild("null"), "must be number");
    row("negative child.glb", withChild("-2"), "-2 for an index");
    row("quoted top node.glb", Gltf{.scenes = R"({"nodes": ["0"]})"}.glb(), "must be number");
    row("cycle.glb", Gltf{.nodes = R"({"children": [1]}, {"mesh": 0, "children": [0]})"}.glb(), "ancestor");
    row("doubling.glb", chain(40, 2), "limit");
    row("deep.glb", chain(limits::depth + 2), "limit");
    row("nested.gltf", "{\"a\":" + QByteArray(100000, '['), "limit");
    row("vast.glb",
        Gltf{.nodes = R"({"scale": [1e9, 1, 1], "children": [1]}, {"scale": [1e9, 1, 1], "mesh": 0})"}.glb(), "limit");
    row("cycle.3mf", threeMf("meter", R"(<object id="1"><components><component objectid="1"/></components></object>)"),
        "itself");
}

void LoadTest::refusesWithTheCause() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, cause);
    const Scratch folder;
    const QString path = QDir::toNativeSeparators(folder.put(QTest::currentDataTag(), bytes));
    QString message = errorFrom([&] { return loadFile(path); });
    QVERIFY2(message.contains(path) && message.remove(path).contains(cause), qPrintable(message));
}

void LoadTest::refusesWhatIsNotAFile() {
    const Scratch folder;
    QVERIFY(errorFrom([&] { return loadFile(folder.path("gone.obj")); }).contains("no such file"));
#ifdef Q_OS_UNIX
    QCOMPARE(mkfifo(qPrintable(folder.path("pipe.obj")), 0600), 0); // opening it would block
    QVERIFY(errorFrom([&] { return loadFile(folder.path("pipe.obj")); }).contains("not a regular file"));
    QVERIFY(loadFile(folder.put("m.obj", "mtllib pipe.obj\n" + quadObj)).warnings.contains("pipe.obj"));
#endif
}

void LoadTest::statesRepairs_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("warning");
    const auto row = [](const char* name, const QByteArray& bytes, const QString& text) {
        QTest::newRow(name) << bytes << text;
    };
    row("nan.obj", quadObj + "v 1.#QNAN 0 0\nv -inf 1e300 0\nf 1 2 3 5\nf 1 2 6\n", "too large, were left out: 2");
    row("nan.stl", quadStl + QByteArray(quadStl).replace("1.5 2.5", "nan 2.5"), "were left out: 2");
    row("index.obj", quadObj + "f 1 2 3 9\nf 0 1 2\nf -9 1 2\n", "out of range were left out: 3");
    row("normal.obj", quadVertices + "f 1//7 2//7 3//7 4//7\n", "normals");
    row("index.ply", QByteArray(quadPly).replace("face 1", "face 2") + "3 0 1 -1\n", "out of range were left out: 1");
    row("spare line.ply", quadPly + "\n3 0 1 2\n", "more values");
    row("spare value.ply", quadPly.trimmed() + " 255\n", "more values");
    row("index.gltf",
        Gltf{.accessors = R"(, {"bufferView": 2, "componentType": 5121, "count": 9, "type": "SCALAR"})",
             .data = packed<quint8>({0, 1, 2, 0, 2, 3, 0, 1, 9})}
            .text()
            .replace(R"("indices": 1)", R"("indices": 2)"),
        "range");
    row("transform.glb", Gltf{.nodes = R"({"mesh": 0, "scale": [1e300, 1, 1]})"}.glb(), "reset: 1");
    row("material.obj", "usemtl Brass\n" + quadObj, "Brass");
    row("vast.obj", quadVertices + "v 512345.678 5412345.678 0\nf 1 2 3\nf 2 3 5\n", "floats");
    row("survey.off", "OFF\n4 1 0\n5000000 0 0\n5000001 0 0\n5000000 1 0\n5000001 1 0\n4 0 1 3 2\n", "floats");
    row("survey.ply", binaryPly().replace(quadFloats(), packed<float>({5e6, 0, 0, 5e6, 1, 0, 5e6, 1, 1, 5e6, 0, 1})),
        "floats");
}

void LoadTest::statesRepairs() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, warning);
    const Imported model = loadFile(Scratch().put(QTest::currentDataTag(), bytes));
    QCOMPARE(countTriangles(model.scene, model.scene.objects()), 2U);
    QVERIFY2(model.warnings.contains(warning), qPrintable(model.warnings));
}

void LoadTest::noticesFilesCutShort_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::newRow("m.obj") << quadVertices + "f 1 2 3\n" + quadVertices + "f 5 7 8\n";
    QTest::newRow("text.stl") << quadStl;
    QTest::newRow("binary.stl") << binaryStl();
    QTest::newRow("text.ply") << quadPly;
    QTest::newRow("binary.ply") << binaryPly();
    QTest::newRow("m.gltf") << Gltf().text();
    QTest::newRow("m.glb") << Gltf().glb();
    QTest::newRow("m.dae") << collada("1", "Y_UP");
    QTest::newRow("text.fbx") << fbx("1", false);
    QTest::newRow("binary.fbx") << binaryFbx();
    QTest::newRow("m.3mf") << threeMf("meter");
    QTest::newRow("m.ifc") << basinIfc;
}

/// In this process, so that a crash or a hang fails the test instead of becoming a message.
void LoadTest::noticesFilesCutShort() {
    QFETCH(QByteArray, bytes);
    const Scratch folder;
    const QString name = QTest::currentDataTag();
    const Imported whole = importFile(folder.put(name, bytes));
    for (qsizetype length = 0; length < bytes.size(); length += 1 + length / 25) {
        std::optional<Imported> cut;
        if (errorFrom([&] { cut = importFile(folder.put(name, bytes.left(length))); }).isEmpty()) {
            const bool unharmed = cut->tree() == whole.tree() && cut->bounds() == whole.bounds();
            const bool wholeInItself = name == "m.obj" && bytes.left(length).trimmed().endsWith("f 1 2 3");
            QVERIFY2(unharmed || wholeInItself || cut->warnings != whole.warnings, qPrintable(QString::number(length)));
        }
    }
}

void LoadTest::survivesTheHelper_data() {
    QTest::addColumn<QByteArray>("body");
    QTest::addColumn<QString>("cause");
    QTest::newRow("crash") << QByteArray(onWindows ? "exit 9" : "kill -KILL $$") << "crashed";
    QTest::newRow("hang") << awaitInput << "no progress";
    QTest::newRow("babble") << QByteArray("echo this is not the importer") << "no sense";
}

void LoadTest::survivesTheHelper() {
    QFETCH(QByteArray, body);
    QFETCH(QString, cause);
    const Scratch folder;
    const auto helper = withVariable("LARIAT_HELPER", script(folder, body));
    const auto patience = withVariable("LARIAT_IMPORT_SECONDS", body == awaitInput ? "1" : "300");
    const QString message = errorFrom([&] { return loadFile(folder.put("m.obj", quadObj)); });
    QVERIFY2(message.contains("m.obj") && message.contains(cause), qPrintable(message));
}

void LoadTest::survivesLackOfMemory() {
#if defined(LARIAT_SANITIZED) || !defined(Q_OS_LINUX)
    QSKIP("Sanitizers need the limit off, and Wine does not keep it.");
#endif
    const Scratch folder;
    const QString path = folder.put("big.stl", binaryStl());
    QVERIFY(QFile::resize(path, 500'000'000));
    const auto limit = withVariable("LARIAT_IMPORT_MEGABYTES", "200");
    const QString message = errorFrom([&] { return loadFile(path); });
    QVERIFY2(message.contains("big.stl") && message.contains("not enough memory"), qPrintable(message));
}

void LoadTest::meetsALimitBeforeUnpacking_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::newRow("gzip.stpz") << vastGzip();
    QTest::newRow("gzip.blend") << vastGzip();
    QTest::newRow("zip.stpz") << vastZip("a.stp");
    QTest::newRow("m.ifczip") << vastZip("a.ifc");
    QTest::newRow("m.3mf") << vastZip("3D/3dmodel.model");
    QTest::newRow("m.amf") << vastZip("a.amf");
    QTest::newRow("m.zae") << vastZip("a.dae");
    const auto draco = [](const char* name, const QByteArray& start) { // 2^27 is 80 80 80 40
        QTest::newRow(name) << Gltf{.primitive = R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 2}})",
                                    .data = "DRACO" + QByteArray::fromHex(start) + QByteArray(64, 0)}
                                   .glb();
    };
    draco("Draco, edgebreaker.glb", "0202 01 01 0000 00 80808040 80808040");
    draco("Draco, sequential.glb", "0202 01 00 0000 80808040 04");
    draco("Draco, points.glb", "0203 00 00 0000 00000008 01");
    QTest::newRow("meshopt.gltf") << Gltf{.data = QByteArray(16'000'000, 0)}.text().replace(
        R"({"buffer": 0, "byteLength": 48})",
        R"({"buffer": 0, "byteLength": 48, "extensions": {"EXT_meshopt_compression":
        {"buffer": 0, "byteLength": 16000000, "mode": "ATTRIBUTES", "byteStride": 256, "count": 7900000}}})");
}

void LoadTest::meetsALimitBeforeUnpacking() {
    QFETCH(QByteArray, bytes);
    const auto limit = withVariable("LARIAT_IMPORT_MEGABYTES", "1000");
    const QString message = errorFrom([&] { return loadFile(Scratch().put(QTest::currentDataTag(), bytes)); });
    QVERIFY2(message.contains("past the limit of"), qPrintable(message));
}

void LoadTest::refusesADocumentThatCannotFit() {
#ifndef Q_OS_LINUX
    QSKIP("It needs sparse files.");
#endif
    const Scratch folder;
    const QString path = folder.put("vast.lariat", {});
    QVERIFY(QFile::resize(path, static_cast<qint64>(os::machineBytes() * 2)));
    const QString message = errorFrom([&] { return loadFile(path); });
    QVERIFY2(message.contains("past the limit of"), qPrintable(message));
}

void LoadTest::needsLittleMemoryForManyMaterials() {
    QByteArray library;
    QByteArray faces;
    for (int i = 0; i < 20'000; ++i) {
        library += "newmtl m" + QByteArray::number(i) + "\nKd 0.5\n";
        faces += "usemtl m" + QByteArray::number(i) + "\nf 1 2 3\n";
    }
    const Scratch folder;
    folder.put("m.mtl", library);
    const auto limit = withVariable("LARIAT_IMPORT_MEGABYTES", "400");
    const Imported model = loadFile(folder.put("m.obj", "mtllib m.mtl\n" + quadVertices + faces + faces));
    QCOMPARE(model.mesh().positions.size(), 3U);
    QCOMPARE(model.mesh().parts.size(), 20'000U);
    QCOMPARE(model.mesh().parts.back().count, 6U);
    QCOMPARE(model.scene.material(model.scene.mesh(0).materials.back()).name, "m19999");
}

void LoadTest::cancelEndsTheHelper() {
    const Scratch folder;
    const auto helper = withVariable("LARIAT_HELPER",
                                     script(folder, (onWindows ? "echo 0 > %2\n" : "echo $$ > \"$2\"\n") + awaitInput));
    Progress progress;
    const std::jthread user([&](const std::stop_token& stop) {
        while (!stop.stop_requested() && !folder.get("pid.obj").endsWith('\n')) {
            std::this_thread::yield();
        }
        progress.cancel();
    });
    QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(load(folder.path("pid.obj"), {}, progress)));
#ifdef Q_OS_UNIX
    QCOMPARE(kill(folder.get("pid.obj").trimmed().toInt(), 0), -1);
#endif
}

void LoadTest::helperEndsWithItsInput() {
    const Scratch folder;
    QProcess nobody; // its answer is never taken, so it cannot finish by itself
    QProcess helper;
    helper.setStandardOutputProcess(&nobody);
    helper.start(qEnvironmentVariable("LARIAT_HELPER"),
                 {importHelperCommand, folder.put("m.glb", chain(100'000)), "{}"});
    helper.closeWriteChannel();
    QVERIFY(helper.waitForFinished());
    QCOMPARE(helper.exitCode(), 1);
}

void LoadTest::readsALongChain() {
    const Imported model = loadFile(Scratch().put("m.glb", chain(100'000)));
    QCOMPARE(model.scene.depth(*model.scene.objects().begin()), 99'999U);
}

void LoadTest::ignoresTheLocale() {
    if (onWindows) {
        QSKIP("It needs localedef.");
    }
    const Scratch folder;
    QVERIFY2(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", folder.path("de_DE.UTF-8")}) == 0,
             "the package locales must be installed");
    const auto path = withVariable("LOCPATH", folder.path(""));
    const auto locale = withVariable("LC_ALL", "de_DE.UTF-8");
    QCOMPARE(loadFile(folder.put("tür.3mf", threeMf("meter"))).bounds(), "0.5 0 -2.5 to 2 0 0");
    QCOMPARE(loadFile(folder.put("tür.obj", quadObj)).bounds(), quadBounds);
}

QTEST_GUILESS_MAIN(LoadTest)
#include "load_test.moc"
