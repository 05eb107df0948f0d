#pragma once

#include "core/io/import/source.h"
#include "core/io/import/text.h"

namespace lariat::obj {

/// Calls `read(keyword, words)` for each statement of `text`, which returns false if that is malformed.
/// Throws `Error`, with the line, unless it is the last: then the file counts as cut short.
template <class Read>
void forEachStatement(std::string_view text, const Source& source, const Read& read) {
    const auto continues = [](std::string_view line) {
        const bool mayContinue = !line.empty() && (line.back() == '\\' || line.back() <= ' ');
        return mayContinue && trimmed(line).ends_with('\\') && line.find('#') == std::string_view::npos;
    };
    std::string joined;
    for (Lines lines(text); auto line = lines.next();) {
        if (lines.number() % 65536 == 0) {
            const double done = 1 - static_cast<double>(lines.rest().size()) / static_cast<double>(text.size());
            source.progress.report(std::max(source.progress.fraction(), 0.8 * done));
        }
        if (continues(*line)) {
            for (joined.clear(); continues(*line); line = lines.next().value_or("")) {
                joined.append(line->substr(0, line->rfind('\\'))).push_back(' ');
            }
            line = joined.append(*line);
        }
        Words words(*line);
        if (const std::string_view keyword = words.next(); read(keyword, words)) {
            continue;
        }
        if (!trimmed(lines.rest()).empty()) {
            throw lines.error(Text::tr("“%1” lacks a number, or has something else in its place.")
                                  .arg(toQString(trimmed(*line)).left(60)));
        }
        source.warnings.add(Text::tr("The last line is incomplete: the file seems to be cut short."));
    }
}

} // namespace lariat::obj
