#pragma once

#include <QHash>
#include <QString>
#include <QStringList>

#include <unordered_map>

namespace lariat {

/// The files that a scene was read from: its models, and their libraries, buffers and textures. No export replaces one.
class Inputs {
public:
    void add(const QStringList& paths);
    [[nodiscard]] QStringList paths() const { return paths_.values(); }

    /// Whether writing `path` would replace one of them, also through a link, or in another case on a disk that
    /// ignores it.
    [[nodiscard]] bool contains(const QString& path) const;
    /// Throws `Error` if so.
    void refuseToReplace(const QString& path) const;
    /// Whether it would, or could be taken for one by a reader that ignores case.
    [[nodiscard]] bool clashesWith(const QString& path) const;

private:
    QMultiHash<QString, QString> paths_; ///< by their folded case
};

// A file's name may take 255 bytes. An object's leaves room for a number, and a stem for what follows it.
inline constexpr qsizetype longestObjectName = 200;
inline constexpr qsizetype longestStem = 220;

/// A name that every common file system takes, and that can lead out of no folder. A safe name stays as it is.
[[nodiscard]] QString safeFileName(const QString& name, qsizetype mostBytes);

/// A name that can end a line of OBJ or MTL without starting a comment or another statement.
[[nodiscard]] QString safeStatementName(const QString& name);

/// Hands out names that differ by more than case: "Bolt", "Bolt (2)" and so on.
class UniqueNames {
public:
    QString claim(const QString& wanted);

private:
    std::unordered_map<QString, int> lastNumbers_; ///< not a QHash, which aborts when it cannot grow
};

} // namespace lariat
