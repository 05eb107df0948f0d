#include "core/io/import/load.h"

#include "core/base/parallel.h"
#include "core/io/import/messages.h"
#include "core/io/lariat/format.h"
#include "core/scene/baseline.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include <QScopeGuard>
#include <QSemaphore>
#include <chrono>

namespace lariat {
namespace {

/// How long the helper may be silent before it counts as hung. Many of Assimp's readers report no progress, and
/// Open CASCADE reports none within a face, which a small file can make slow.
std::chrono::seconds patienceFor(const QString& path) {
    const int chosen = qEnvironmentVariableIntValue("LARIAT_IMPORT_SECONDS");
    return std::chrono::seconds(chosen > 0 ? chosen
                                           : (isCadPath(path) ? 180 : 20) + 3 * QFileInfo(path).size() / 1'000'000);
}

/// Where lariat-step is missing, the ordinary helper says what to install.
QString helperFor(const QString& path) {
    const QString ordinary = qEnvironmentVariable("LARIAT_HELPER", QCoreApplication::applicationFilePath());
    const QString folder = QFileInfo(ordinary).absolutePath();
    const QString special = isCadPath(path)
                                ? QStandardPaths::findExecutable("lariat-step", {folder, folder + "/../libexec/lariat"})
                                : QString();
    return special.isEmpty() ? ordinary : special;
}

/// Throws `Cancelled` if the work should stop.
using ReportFraction = std::function<void(double)>;

/// One run of the import helper. It is ended with this object.
class Helper {
public:
    Helper(const QString& path, const ImportOptions& options, ReportFraction report)
        : report_(std::move(report)), patience_(patienceFor(path)) {
        const QString program = helperFor(path);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        if (!environment.contains("GLIBC_TUNABLES")) { // without huge pages, a third of an import goes on page faults
            environment.insert("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        }
        process_.setProcessEnvironment(environment);
        process_.setStandardErrorFile(QProcess::nullDevice());
        process_.start(program, {importHelperCommand, path, toHelperArgument(options)});
        if (!process_.waitForStarted()) {
            throw Error(Text::tr("The importer, %1, cannot be started: %2.").arg(program, process_.errorString()));
        }
    }
    Helper(const Helper&) = delete;
    ~Helper() {
        process_.kill();
        process_.waitForFinished();
    }

    Contents result(ImportQuestions& questions) {
        while (true) {
            MessageHeader header;
            receive(&header, sizeof header);
            if (header.kind == MessageHeader::Progress && header.size == sizeof fraction_) {
                receive(&fraction_, sizeof fraction_);
                continue;
            }
            if (header.kind < MessageHeader::Failure || header.kind > MessageHeader::BadText) {
                throw Error(Text::tr("The importer gave an answer that makes no sense."));
            }
            QByteArray body(static_cast<qsizetype>(header.size), Qt::Uninitialized);
            receive(body.data(), body.size());
            if (header.kind == MessageHeader::Failure) {
                throw Error(QString::fromUtf8(body));
            }
            if (header.kind == MessageHeader::Result) {
                return decode(body);
            }
            if (header.kind == MessageHeader::BadText) {
                questions.encoding = true;
            } else if (!questions.folders.contains(QString::fromUtf8(body))) {
                questions.folders.append(QString::fromUtf8(body));
            }
        }
    }

private:
    void receive(void* to, qsizetype size) {
        // Counting waits, not the clock, keeps a laptop's sleep from looking like a hang.
        constexpr std::chrono::milliseconds step(10);
        std::chrono::milliseconds silence(0);
        for (qsizetype got = 0; got < size;) {
            report_(fraction_);
            if (process_.bytesAvailable() > 0) {
                got += process_.read(static_cast<char*>(to) + got, size - got);
                silence = {};
            } else if (process_.state() == QProcess::NotRunning) {
                throw Error(Text::tr("The importer crashed, from a lack of memory or on something in the file that it "
                                     "did not expect. Export the model again, as glTF if you can."));
            } else if (silence <= patience_) {
                silence +=
                    process_.waitForReadyRead(static_cast<int>(step.count())) ? std::chrono::milliseconds(0) : step;
            } else {
                throw Error(Text::tr("The importer made no progress for %1 seconds, and was stopped. To wait longer, "
                                     "set LARIAT_IMPORT_SECONDS.")
                                .arg(patience_.count()));
            }
        }
    }

    QProcess process_;
    ReportFraction report_;
    std::chrono::seconds patience_;
    double fraction_ = 0;
};

Contents loadFile(const ImportRequest& request, const ReportFraction& report, ImportQuestions& questions) {
    const auto& [path, options] = request;
    if (isDocumentPath(path)) {
        return readDocument(path);
    }
    try {
        Contents contents = Helper(path, options, report).result(questions);
        if (contents.scene.models.size() != 1) {
            throw Error(Text::tr("The importer gave an answer that makes no sense."));
        }
        contents.scene.models[0].options = options;
        contents.scene.models[0].file.awaitsConsent = false;
        recordBaseline(contents.scene);
        return contents;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& failure) {
        throw Error(Text::tr("Cannot import “%1”. %2").arg(QDir::toNativeSeparators(path), messageOf(failure)));
    }
}

} // namespace

Contents load(const QString& path, const ImportOptions& options, Progress& progress, ImportQuestions* questions) {
    return std::move(loadEach(QStringList{path}, options, progress, questions).front());
}

std::vector<Contents> loadEach(const QStringList& paths, const ImportOptions& options, Progress& progress,
                               ImportQuestions* questions) {
    std::vector<ImportRequest> requests;
    for (const QString& path : paths) {
        requests.push_back({path, options});
    }
    return loadEach(requests, progress, questions);
}

std::vector<Contents> loadEach(std::span<const ImportRequest> requests, Progress& progress,
                               ImportQuestions* questions) {
    std::vector<Contents> all(requests.size());
    std::vector<ImportQuestions> asked(requests.size());
    const auto gatherQuestions = qScopeGuard([&] {
        if (questions != nullptr) {
            for (const ImportQuestions& each : asked) {
                questions->folders += each.folders;
                questions->folders.removeDuplicates();
                questions->encoding = questions->encoding || each.encoding;
            }
        }
    });
    std::atomic<double> done = 0;
    QSemaphore helpers(4); // each uses all cores for much of its time, and may need a lot of memory
    parallelEach(requests.size(), [&](std::size_t i) {
        helpers.acquire();
        const QSemaphoreReleaser releaser(helpers);
        double own = 0;
        const auto report = [&](double fraction) {
            progress.report((done += fraction - std::exchange(own, fraction)) / static_cast<double>(requests.size()));
        };
        all[i] = loadFile(requests[i], report, asked[i]);
        report(1);
        for (QString& warning : all[i].warnings) {
            warning.prepend(requests.size() > 1 ? QFileInfo(requests[i].path).fileName() + ": " : QString());
        }
    });
    return all;
}

} // namespace lariat
