#include "core/base/heap.h"
#include "core/base/limits.h"
#include "core/io/import/messages.h"
#include "core/io/import/readers.h"
#include "core/io/lariat/format.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QThread>

#include <clocale>
#include <cstdio>
#include <thread>

#include <fcntl.h>
#ifdef Q_OS_WIN
#include <io.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace lariat {
namespace {

/// Assimp recurses over the hierarchy. Only the pages that it reaches take memory.
constexpr unsigned stackBytes = sizeof(void*) == 8 ? 1U << 30 : 1U << 27;

/// Makes an import that would exhaust the machine fail instead, and leave no core file.
void limitResources() {
#if defined(Q_OS_UNIX) && !defined(LARIAT_SANITIZED) // sanitizers reserve terabytes
    const auto lower = [](auto resource, rlim_t most) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
            limit.rlim_cur = most;
            setrlimit(resource, &limit);
        }
    };
    const int megabytes = qEnvironmentVariableIntValue("LARIAT_IMPORT_MEGABYTES");
    lower(RLIMIT_DATA,
          stackBytes + (megabytes > 0 ? static_cast<rlim_t>(megabytes) << 20 : limits::machineBytes() / 5 * 4));
    lower(RLIMIT_CORE, 0);
#endif
}

/// Takes standard output for the messages, and sends whatever a library prints there to standard error.
std::FILE* takeOutput() {
    const int descriptor = dup(1);
    dup2(2, 1);
#ifdef Q_OS_WIN
    _setmode(descriptor, _O_BINARY);
#elif defined(F_SETPIPE_SZ)
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
    return fdopen(descriptor, "wb");
}

void send(std::FILE* out, MessageHeader::Kind kind, QByteArrayView body) {
    const MessageHeader header{kind, static_cast<quint64>(body.size())};
    if (out == nullptr || std::fwrite(&header, sizeof header, 1, out) != 1 ||
        std::fwrite(body.data(), 1, header.size, out) != header.size || std::fflush(out) != 0) {
        std::_Exit(1);
    }
}

} // namespace

QString toHelperArgument(const ImportOptions& options) {
    const auto ifSet = [](const std::optional<double>& number) { return number ? QJsonValue(*number) : QJsonValue(); };
    const QJsonObject json{{"unit", ifSet(options.unit)},
                           {"up", options.up ? QJsonValue(static_cast<int>(*options.up)) : QJsonValue()},
                           {"reader", static_cast<int>(options.reader)},
                           {"quality", static_cast<int>(options.quality.level)},
                           {"deviation", ifSet(options.quality.deviation)},
                           {"encoding", options.encoding},
                           {"folders", QJsonArray::fromStringList(options.allowedFolders)}};
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

ImportOptions fromHelperArgument(const QString& argument) {
    const QJsonDocument json = QJsonDocument::fromJson(argument.toUtf8());
    const auto ifSet = [&](const char* key) {
        return json[key].isDouble() ? std::optional(json[key].toDouble()) : std::nullopt;
    };
    return {ifSet("unit"),
            ifSet("up") ? std::optional(static_cast<UpAxis>(json["up"].toInt())) : std::nullopt,
            static_cast<ReaderChoice>(json["reader"].toInt()),
            {static_cast<Quality::Level>(json["quality"].toInt(static_cast<int>(Quality().level))), ifSet("deviation")},
            json["encoding"].toString(),
            json["folders"].toVariant().toStringList()};
}

int runImportHelper(const QStringList& arguments, const step::Kernel* kernel) {
    if (arguments.size() != 2) {
        return 2;
    }
    const ImportOptions options = fromHelperArgument(arguments[1]);
    std::setlocale(LC_NUMERIC, "C"); // some of Assimp's readers follow it
    limitResources();
    growHeapsInStrides(); // an import makes millions of small blocks
    std::FILE* const out = takeOutput();

    // However the editor ends, its end of standard input closes.
    std::thread([] {
        for (char byte = 0; read(0, &byte, 1) > 0;) {
        }
        std::_Exit(1);
    }).detach();

    Progress progress;
    Warnings warnings;
    Contents contents; // outlives the work, so that it is never freed
    QByteArray answer;
    auto kind = MessageHeader::Result;
    const std::unique_ptr<QThread> worker(QThread::create([&] {
        try {
            contents = importModel(arguments[0], options, progress, warnings, Cleanup::LeaveToExit, kernel);
            answer = encode(contents);
        } catch (const std::exception& failure) {
            kind = MessageHeader::Failure;
            answer = messageOf(failure).toUtf8();
        }
    }));
    worker->setStackSize(stackBytes);
    worker->start();
    if (!worker->isRunning() && !worker->isFinished()) { // the system refused so large a stack
        worker->setStackSize(0);
        worker->start();
    }
    for (double told = 0; !worker->wait(50);) {
        if (const double fraction = progress.fraction(); fraction != told) {
            send(out, MessageHeader::Progress, {reinterpret_cast<const char*>(&fraction), sizeof fraction});
            told = fraction;
        }
    }
    for (const QString& folder : warnings.questions().folders) {
        send(out, MessageHeader::WithheldFolder, folder.toUtf8());
    }
    if (warnings.questions().encoding) {
        send(out, MessageHeader::BadText, "");
    }
    send(out, kind, answer);
    std::_Exit(0);
}

} // namespace lariat
