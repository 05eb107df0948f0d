// What a release offered still works. Each folder in fixtures/releases has documents that this release saved, and the
// transcript of a session with it: "$ " starts a command, "< " its input, "? " its exit status, and the rest is output.
#include "tests/app/cli/program.h"

#include <QTest>

using namespace lariat::test;

namespace {

struct Exchange {
    QString line;
    QByteArray input{};
    int status = 0;
    QStringList out{};
};

std::vector<Exchange> exchangesIn(const QString& transcript) {
    std::vector<Exchange> exchanges;
    for (const QString& line : transcript.split('\n', Qt::SkipEmptyParts)) {
        if (line.startsWith("$ ")) {
            exchanges.push_back({line.mid(2)});
        } else if (line.startsWith("< ")) {
            exchanges.back().input += line.mid(2).toUtf8() + '\n';
        } else if (line.startsWith("? ")) {
            exchanges.back().status = line.mid(2).toInt();
        } else {
            exchanges.back().out << line;
        }
    }
    return exchanges;
}

/// Objects may have gained keys, and numbers may be rounded otherwise.
bool stillHolds(const QJsonValue& old, const QJsonValue& now) {
    if (old.isObject()) {
        return std::ranges::all_of(old.toObject().keys(), [&](const QString& key) {
            return key == "ms" ? now[key].isDouble() : stillHolds(old[key], now[key]);
        });
    }
    if (old.isArray()) {
        const QJsonArray before = old.toArray();
        const QJsonArray after = now.toArray();
        return now.isArray() && std::equal(before.begin(), before.end(), after.begin(), after.end(), stillHolds);
    }
    return old.isDouble() && now.isDouble()
               ? std::abs(old.toDouble() - now.toDouble()) <= 1e-5 * (1 + std::abs(old.toDouble()))
               : old == now;
}

bool saysTheSame(const QString& old, const QString& now) {
    const auto json = [](const QString& text) { return QJsonDocument::fromJson(text.toUtf8()).object(); };
    return old == now || (!json(old).empty() && stillHolds(json(old), json(now)));
}

/// A list of clashes may have gained columns at its end.
bool listsTheSame(const QString& old, const QString& now) {
    return now.startsWith(old + ',') || saysTheSame(old, now);
}

} // namespace

class ReleasedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aScriptGetsTheSameAnswers_data() {
        QTest::addColumn<QString>("folder");
        for (const QFileInfo& release : QDir(LARIAT_RELEASES).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QTest::newRow(qPrintable(release.fileName())) << release.filePath();
        }
    }
    void aScriptGetsTheSameAnswers() {
        QFETCH(QString, folder);
        const Program program;
        for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files)) {
            program.put(file.fileName(), program.get(file.filePath()));
        }
        const std::vector<Exchange> exchanges = exchangesIn(program.get("transcript.txt"));
        QVERIFY(!exchanges.empty());
        for (const auto& [line, input, status, out] : exchanges) {
            const Outcome outcome = program.run(line, input);
            QVERIFY2(outcome.status == status, qPrintable(line + '\n' + outcome.errors));
            QVERIFY2(saysTheSame(out.join('\n'), outcome.out) ||
                         std::ranges::equal(out, outcome.out.split('\n', Qt::SkipEmptyParts),
                                            line.startsWith("clashes ") ? listsTheSame : saysTheSame),
                     qPrintable(line + '\n' + outcome.out));
        }
    }
};

QTEST_GUILESS_MAIN(ReleasedTest)
#include "released_test.moc"
