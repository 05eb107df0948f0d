#include "core/io/import/archive.h"
#include "tests/support/scratch.h"
#include "tests/support/zip.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

class ArchiveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsFilesByName() {
        const QByteArray large = QByteArray("0123456789").repeated(20'000);
        for (const bool zip64 : {false, true}) {
            Archive archive(zipOf({{"3D/", ""}, {"3D/Tür.model", large}, {"empty", ""}}, zip64));
            QCOMPARE(archive.names(), (QStringList{"3D/Tür.model", "empty"}));
            QCOMPARE(archive.read("3d/tür.MODEL"), large);
            QCOMPARE(archive.read("empty"), QByteArray());
            QVERIFY(archive.contains("EMPTY") && !archive.contains("other"));
            QVERIFY(errorFrom([&] { return archive.read("other"); }).contains("lacks the file other"));
        }
    }

    void noticesDamage() {
        const QByteArray whole = zipOf({{"a", "contents"}});
        const auto refusalOf = [](const QByteArray& bytes) {
            return errorFrom([&] { return Archive(bytes).read("a"); });
        };
        QVERIFY(refusalOf(QByteArray(whole).replace("contents", "Contents")).contains("damaged"));
        for (qsizetype length = 1; length < whole.size(); ++length) {
            QVERIFY(refusalOf(whole.first(length)).contains("cut short"));
        }
    }
};

QTEST_GUILESS_MAIN(ArchiveTest)
#include "archive_test.moc"
