#include "app/ui/key_map.h"

#include <QGuiApplication>
#include <QSet>
#include <QSettings>

namespace lariat {
namespace {

constexpr const char* keysGroup = "keys";

QList<QKeySequence> standardKeysOf(const QString& command) {
    static const QHash<QString, QKeySequence::StandardKey> standards{{"new", QKeySequence::New},
                                                                     {"open", QKeySequence::Open},
                                                                     {"save", QKeySequence::Save},
                                                                     {"save-as", QKeySequence::SaveAs},
                                                                     {"close-window", QKeySequence::Close},
                                                                     {"quit", QKeySequence::Quit},
                                                                     {"undo", QKeySequence::Undo},
                                                                     {"redo", QKeySequence::Redo},
                                                                     {"cut", QKeySequence::Cut},
                                                                     {"copy", QKeySequence::Copy},
                                                                     {"paste", QKeySequence::Paste},
                                                                     {"select-all", QKeySequence::SelectAll},
                                                                     {"search-outliner", QKeySequence::Find}};
    return QKeySequence::keyBindings(standards.value(command, QKeySequence::UnknownKey));
}

KeyMap chosenKeys() {
    QSettings settings;
    settings.beginGroup(keysGroup);
    KeyMap chosen;
    for (const QString& command : settings.childKeys()) {
        const QKeySequence keys(settings.value(command).toString(), QKeySequence::PortableText);
        chosen[command] = keys.isEmpty() ? QList<QKeySequence>() : QList{keys};
    }
    return chosen;
}

} // namespace

KeyMap keysInForce(const KeyMap& declared) {
    const KeyMap chosen = chosenKeys();
    KeyMap inForce;
    QSet<QKeySequence> taken;
    const auto give = [&](const auto& keysOf) {
        for (const QString& command : declared.keys()) {
            for (const QKeySequence& keys : keysOf(command)) {
                if (!taken.contains(keys)) {
                    taken << keys;
                    inForce[command] << keys;
                }
            }
        }
    };
    const QList<QKeySequence> noKeys;
    give([&](const QString& command) { return chosen.value(command); });
    give([&](const QString& command) { return chosen.contains(command) ? noKeys : declared[command]; });
    give([&](const QString& command) { return chosen.contains(command) ? noKeys : standardKeysOf(command); });

    // Menus show the first.
    for (const QString& command : inForce.keys()) {
        QList<QKeySequence>& keys = inForce[command];
        keys.move(std::max<qsizetype>(keys.indexOf(standardKeysOf(command).value(0)), 0), 0);
    }
    return inForce;
}

void chooseKeys(const QString& command, const QKeySequence& keys) {
    QSettings settings;
    settings.beginGroup(keysGroup);
    for (const QString& other : chosenKeys().keys({keys})) {
        settings.setValue(other, QString());
    }
    settings.setValue(command, keys.toString(QKeySequence::PortableText));
}

void resetKeys(const std::optional<QString>& command) {
    QSettings settings;
    settings.beginGroup(keysGroup);
    settings.remove(command.value_or(QString()));
}

Qt::Key keyByPlace(const QKeyEvent& event) {
    // The scan codes of a PC keyboard, to which X11 and Wayland add 8.
    static const QHash<quint32, Qt::Key> places{{2, Qt::Key_1},  {3, Qt::Key_2},  {4, Qt::Key_3},  {5, Qt::Key_4},
                                                {6, Qt::Key_5},  {7, Qt::Key_6},  {8, Qt::Key_7},  {9, Qt::Key_8},
                                                {10, Qt::Key_9}, {11, Qt::Key_0}, {16, Qt::Key_Q}, {17, Qt::Key_W},
                                                {18, Qt::Key_E}, {30, Qt::Key_A}, {31, Qt::Key_S}, {32, Qt::Key_D}};
    const quint32 offset = QGuiApplication::platformName() == "windows" ? 0 : 8;
    return places.value(event.nativeScanCode() - offset, static_cast<Qt::Key>(event.key()));
}

} // namespace lariat
