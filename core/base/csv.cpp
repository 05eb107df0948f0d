#include "core/base/csv.h"

#include "core/base/error.h"
#include "core/base/escaping.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace lariat {
namespace {

bool isNegativeNumber(std::string_view text) {
    return text.size() > 1 && text[0] == '-' && text.find_first_not_of("0123456789.", 1) == std::string_view::npos &&
           std::ranges::count(text, '.') <= 1;
}

bool startsLikeFormula(std::string_view text) {
    // Some spreadsheets skip blanks first, and some take the full-width signs as well.
    constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    const std::string_view start = text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
    return std::ranges::any_of(signs, [&](std::string_view sign) { return start.starts_with(sign); }) &&
           !isNegativeNumber(text);
}

void appendCellText(std::string& out, std::string_view utf8, bool doublesQuotes = true) {
    appendEscaped(out, utf8, [&](std::string_view rest) {
        const bool stays = rest[0] == '\n' || rest[0] == '\t';
        if (stays || (rest[0] == '"' && doublesQuotes)) {
            out += rest[0];
        }
        return stays || rest.starts_with("\r\n");
    });
}

/// The one that the first lines have most of outside quotes. Decimal commas never outnumber the semicolons between
/// them.
char separatorOf(std::string_view text) {
    constexpr std::string_view separators = ";\t,";
    constexpr int enoughLines = 20;
    std::array<std::size_t, separators.size()> counts{};
    bool quoted = false;
    int lines = 0;
    for (std::size_t at = 0; at < text.size() && lines < enoughLines; ++at) {
        quoted ^= text[at] == '"';
        lines += !quoted && (text[at] == '\n' || text[at] == '\r') ? 1 : 0;
        if (const std::size_t kind = separators.find(text[at]); !quoted && kind != std::string_view::npos) {
            ++counts.at(kind);
        }
    }
    return separators[std::ranges::max_element(counts) - counts.begin()];
}

} // namespace

Csv::Csv(Style style) : style_(style), built_(style == ForFile ? "\xef\xbb\xbf" : "") {}

Csv& Csv::text(std::string_view utf8) {
    startCell();
    // A semicolon is quoted too, since that is what parts the cells in much of Europe.
    const bool quoted = utf8.find_first_of(style_ == ForClipboard ? "\"\t\n" : "\"\t\n,;") != std::string_view::npos;
    built_ += quoted ? "\"" : "";
    built_ += startsLikeFormula(utf8) ? "'" : "";
    appendCellText(built_, utf8);
    built_ += quoted ? "\"" : "";
    blank_ = blank_ && utf8.empty();
    return *this;
}

Csv& Csv::number(double value) {
    startCell();
    if (std::isfinite(value)) {
        built_ += plainNumber(value);
        blank_ = false;
    }
    return *this;
}

void Csv::endRow() {
    if (cells_ == 1 && blank_ && style_ != ForClipboard) {
        built_ += "\"\""; // readers skip an empty line
    }
    built_ += style_ == ForFile ? "\r\n" : "\n";
    cells_ = 0;
    blank_ = true;
}

std::string Csv::take() {
    return std::exchange(built_, {});
}

void Csv::startCell() {
    if (cells_++ > 0) {
        built_ += style_ == ForClipboard ? '\t' : ',';
    }
}

CsvReader::CsvReader(std::string_view utf8) : rest_(utf8), separator_(separatorOf(utf8)) {
    constexpr std::string_view hint = "sep="; // a first line that Excel understands, and does not show
    if (rest_.starts_with(hint) && rest_.size() > hint.size()) {
        separator_ = rest_[hint.size()];
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size() - 1) + 1);
    }
}

std::vector<std::string> CsvReader::nextRow() {
    while (!rest_.empty()) {
        ++rowNumber_;
        std::vector<std::string> cells{takeCell()};
        while (rest_.starts_with(separator_)) {
            rest_.remove_prefix(1);
            cells.push_back(takeCell());
        }
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
        if (std::ranges::any_of(cells,
                                [](const std::string& cell) { return cell.find_first_not_of(' ') != cell.npos; })) {
            return cells;
        }
    }
    return {};
}

std::string CsvReader::takeCell() {
    std::string cell;
    if (const std::size_t first = rest_.find_first_not_of(' ');
        first != std::string_view::npos && rest_[first] == '"') {
        rest_.remove_prefix(first);
    }
    for (bool first = true; rest_.starts_with('"'); first = false) { // a doubled quote starts a further stretch
        const std::size_t closing = rest_.find('"', 1);
        if (closing == std::string_view::npos) {
            throw Error(Text::tr("A quote in row %1 is not closed.").arg(rowNumber_));
        }
        cell.append(first ? "" : "\"").append(rest_.substr(1, closing - 1));
        rest_.remove_prefix(closing + 1);
    }
    const std::size_t end = std::min(rest_.find_first_of(std::string{separator_, '\r', '\n'}), rest_.size());
    cell += rest_.substr(0, end);
    rest_.remove_prefix(end);
    for (std::size_t at = 0; (at = cell.find("\r\n", at)) != std::string::npos;) {
        cell.erase(at, 1);
    }
    return cell.starts_with('\'') && startsLikeFormula(std::string_view(cell).substr(1)) ? cell.substr(1) : cell;
}

std::string asInCell(std::string_view utf8) {
    std::string cell;
    appendCellText(cell, utf8, false);
    return cell;
}

std::string plainNumber(double value) {
    if (value == 0) {
        return "0"; // never "-0"
    }
    const bool moderate = std::abs(value) >= 1e-12 && std::abs(value) < 1e18;
    std::array<char, 48> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                    moderate ? std::chars_format::fixed : std::chars_format::scientific)
                          .ptr;
    return {digits.data(), end};
}

} // namespace lariat
