#include "core/base/os/process.h"
#include "core/base/os/streams.h"
#include "core/io/import/messages.h"
#include "core/io/import/readers.h"
#include "core/io/lariat/format.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <clocale>
#include <future>
#include <thread>

namespace lariat {
namespace {

/// An import that would exhaust the machine fails instead.
std::size_t mostBytes() {
    const int megabytes = qEnvironmentVariableIntValue("LARIAT_IMPORT_MEGABYTES");
    return megabytes > 0 ? static_cast<std::size_t>(megabytes) << 20 : os::machineBytes() / 5 * 4;
}

void send(std::FILE* out, MessageHeader::Kind kind, QByteArrayView body) {
    const MessageHeader header{kind, static_cast<quint64>(body.size())};
    if (out == nullptr || std::fwrite(&header, sizeof header, 1, out) != 1 ||
        std::fwrite(body.data(), 1, header.size, out) != header.size || std::fflush(out) != 0) {
        os::exitAtOnce(1);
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
    os::confineProcess(mostBytes());
    os::growHeapsInStrides(); // an import makes millions of small blocks
    std::FILE* const out = os::takeStandardOutput();

    // However the editor ends, its end of standard input closes.
    std::thread([] {
        os::awaitEndOfInput();
        os::exitAtOnce(1);
    }).detach();

    Progress progress;
    Warnings warnings;
    Contents contents; // outlives the work, so that it is never freed
    QByteArray answer;
    auto kind = MessageHeader::Result;
    const auto work = [&] {
        try {
            contents = importModel(arguments[0], options, progress, warnings, Cleanup::LeaveToExit, kernel);
            answer = encode(contents);
        } catch (const std::exception& failure) {
            kind = MessageHeader::Failure;
            answer = messageOf(failure).toUtf8();
        }
    };
    const std::future<void> done = std::async(std::launch::async, os::runOnDeepStack, work); // Assimp recurses
    for (double told = 0; done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready;) {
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
    os::exitAtOnce(0);
}

} // namespace lariat
