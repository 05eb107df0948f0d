#include "app/cli/terminal.h"

#include "core/base/error.h"
#include "core/base/escaping.h"
#include "core/base/os/streams.h"

#include <cerrno>
#include <condition_variable>
#include <cstring>
#include <mutex>

namespace lariat::cli {
namespace {

void appendText(std::string& out, std::string_view utf8, bool inQuotes) {
    appendEscaped(out, utf8, [&](std::string_view rest) {
        if (inQuotes && (rest[0] == '"' || rest[0] == '\\')) {
            out += '\\';
        }
        return false;
    });
}

void showProgress(const std::stop_token& stop, const std::string& label, const Progress& progress) {
    std::mutex mutex;
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex);
    bool shown = false;
    while (!sleeper.wait_for(lock, stop, std::chrono::milliseconds(200), [&] { return stop.stop_requested(); })) {
        const QString percent = QString(" %1%").arg(static_cast<int>(progress.fraction() * 100), 3);
        os::print(stderr, '\r' + label + percent.toStdString());
        shown = true;
    }
    if (shown) {
        os::print(stderr, '\r' + std::string(label.size() + 5, ' ') + '\r');
    }
}

} // namespace

Printer& Printer::operator<<(std::string_view text) {
    pending_ += text;
    if (pending_.size() > 1 << 16) {
        flush();
    }
    return *this;
}

Printer& Printer::text(std::string_view utf8) {
    appendText(pending_, utf8, false);
    return *this;
}

Printer& Printer::quoted(std::string_view utf8) {
    pending_ += '"';
    appendText(pending_, utf8, true);
    return *this << "\"";
}

void Printer::flush() {
    if (!os::print(stdout, pending_)) {
        const QString cause = QString::fromLocal8Bit(std::strerror(errno));
        throw Error(Text::tr("Cannot write to standard output: %1").arg(cause));
    }
    pending_.clear();
}

void tell(const QString& message) {
    std::string line = "lariat: ";
    appendText(line, message.toStdString(), false);
    os::print(stderr, line + '\n');
}

void warn(const QStringList& warnings) {
    for (const QString& warning : warnings) {
        tell(Text::tr("warning: %1").arg(warning));
    }
}

ProgressLine::ProgressLine(const QString& label) {
    if (os::isTerminal(stderr)) {
        watcher_ = std::jthread(showProgress, label.toStdString(), std::cref(progress));
    }
}

} // namespace lariat::cli
