#pragma once

#include <QHash>
#include <QKeyEvent>
#include <QKeySequence>

#include <optional>

namespace lariat {

/// The keys of each command, by its id.
using KeyMap = QHash<QString, QList<QKeySequence>>;

/// What the user has chosen, or else the platform's standard keys and those `declared`. No key stands twice.
[[nodiscard]] KeyMap keysInForce(const KeyMap& declared);

/// Remembers that the command has this one key, or none if it is empty. Whichever command had the key loses it.
void chooseKeys(const QString& command, const QKeySequence& keys);
/// Forgets the user's choice for the command, or for all.
void resetKeys(const std::optional<QString>& command);

/// The key that an American keyboard has in its place, for the digits and the block of W, A, S and D. Others, and
/// those of events that no keyboard sent, are as they are.
[[nodiscard]] Qt::Key keyByPlace(const QKeyEvent& event);

/// The main one, or the keypad's.
[[nodiscard]] inline bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

} // namespace lariat
