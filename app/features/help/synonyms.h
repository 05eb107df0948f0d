#pragma once

#include <QString>

namespace lariat {

/// `text`, followed by the other words that people know for those in it, to search in.
[[nodiscard]] QString withSynonyms(const QString& text);

} // namespace lariat
