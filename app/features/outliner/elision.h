#pragma once

#include <QStringList>

class QFontMetrics;

namespace lariat {

/// `name`, shortened to `width` pixels if need be. What it shares with the `neighbours` that are like it goes first, so
/// that what tells it from them stays.
[[nodiscard]] QString elidedAmong(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics,
                                  int width);

} // namespace lariat
