#pragma once

#include <QStringList>

#include <glm/glm.hpp>

#include <optional>

namespace lariat {

// A step is written in words with spaces between. Double quotes hold spaces, and between them "" is a quote.

/// Removes the first word from `text`, with the spaces around it. Throws `Error` if a quote is left open.
[[nodiscard]] QString takeWord(QStringView& text);
[[nodiscard]] QStringList splitWords(QStringView text);

/// `word` as `takeWord` gives it back, but with a space for each line break.
[[nodiscard]] QString quoteWord(QString word);
[[nodiscard]] QString joinWords(const QStringList& words);

/// The shortest digits that give the number back.
[[nodiscard]] QString writeNumber(double number);
/// With its unit, and as exact.
[[nodiscard]] QString writeLength(double metres);

/// "#rrggbb", as a screen shows it, for a linear colour.
[[nodiscard]] std::optional<glm::vec3> parseColour(const QString& text);

} // namespace lariat
