#pragma once

#include "core/io/lariat/format.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace lariat::test {

struct Outcome {
    int status; ///< -1 for a crash or a hang
    QString out;
    QString errors;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

/// The real program, run without a display in a folder of its own.
class Program : public Scratch {
public:
    void save(const QString& name, const Contents& contents) const { writeDocument(path(name), contents); }
    [[nodiscard]] Contents open(const QString& name) const { return readDocument(path(name)); }

    /// `line` is split as a shell would, with double quotes.
    void start(QProcess& process, const QString& line) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
        environment.insert("LC_ALL", "C.UTF-8");
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(path("."));
        process.start(LARIAT_PROGRAM, QProcess::splitCommand(line));
    }
    [[nodiscard]] Outcome run(const QString& line, const QByteArray& input = {}) const {
        QProcess process;
        return run(process, line, input);
    }

#ifdef Q_OS_LINUX
    /// With no more than `megabytes` for its data.
    [[nodiscard]] Outcome runWithin(rlim_t megabytes, const QString& line) const {
        QProcess process;
        process.setChildProcessModifier(
            [limit = rlimit{megabytes << 20, megabytes << 20}] { setrlimit(RLIMIT_DATA, &limit); });
        return run(process, line, {});
    }
#endif

    [[nodiscard]] Outcome run(QProcess& process, const QString& line, const QByteArray& input) const {
        start(process, line);
        process.write(input);
        process.closeWriteChannel();
        const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
    }
    /// What `info --json` lists.
    [[nodiscard]] QJsonArray objectsOf(const QString& file) const {
        return run("info --json " + file).json()["objects"].toArray();
    }
};

/// The "name" of each member, joined by spaces.
inline QString namesIn(const QJsonValue& list) {
    QStringList names;
    for (const QJsonValue item : list.toArray()) {
        names.append(item["name"].toString());
    }
    return names.join(' ');
}

} // namespace lariat::test

/// Runs a command line that must succeed.
#define LARIAT_RUNS(program, line)                                                                                     \
    do {                                                                                                               \
        const lariat::test::Outcome ran = (program).run(line);                                                         \
        QVERIFY2(ran.status == 0, qPrintable(ran.errors));                                                             \
    } while (false)
