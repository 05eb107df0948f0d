#pragma once

#include "core/base/progress.h"

#include <QStringList>

#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <thread>
#include <utility>

namespace lariat::cli {

/// Standard output, written in large pieces as it grows. A failed write throws `Error`.
class Printer {
public:
    /// Text of our own, as it is.
    Printer& operator<<(std::string_view text);
    /// The shortest digits that give the number back, or JSON's null if it is not finite.
    template <class Number>
    Printer& number(Number value) {
        std::array<char, 32> digits{};
        const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        return *this << (std::isfinite(value) ? std::string_view(digits.data(), end) : "null");
    }
    /// Text from a file, with the characters that could steer a terminal spelled out.
    Printer& text(std::string_view utf8);
    /// The same, as a JSON string.
    Printer& quoted(std::string_view utf8);
    /// A JSON array, with `print(item)` for each item.
    template <class Items, class Print>
    Printer& list(const Items& items, const Print& print) {
        *this << "[";
        std::string_view separator;
        for (const auto& item : items) {
            *this << std::exchange(separator, ", ");
            print(item);
        }
        return *this << "]";
    }

    void flush();

private:
    std::string pending_;
};

/// One line on standard error, made safe as `Printer::text` does.
void tell(const QString& message);
void warn(const QStringList& warnings);

/// While it lives, shows how far a slow job has got, if standard error is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(const QString& label);

    Progress progress;

private:
    std::jthread watcher_;
};

} // namespace lariat::cli
