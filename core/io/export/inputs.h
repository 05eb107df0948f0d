#pragma once

#include <QSet>
#include <QStringList>

namespace lariat {

/// The files that a scene was read from: its models, and their libraries, buffers and textures. No export replaces one.
class Inputs {
public:
    void add(const QStringList& paths);
    [[nodiscard]] QStringList paths() const { return paths_.values(); }

    /// Whether writing `path` would replace one of them, also through a link.
    [[nodiscard]] bool contains(const QString& path) const;
    /// Throws `Error` if so.
    void refuseToReplace(const QString& path) const;
    /// Whether it would, or could be taken for one by a reader that ignores case.
    [[nodiscard]] bool clashesWith(const QString& path) const;

private:
    QSet<QString> paths_;
    QSet<QString> foldedPaths_;
};

} // namespace lariat
