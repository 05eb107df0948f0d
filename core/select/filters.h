#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

#include <QRegularExpression>

namespace lariat {

/// Text to look for anywhere in a name or, if it has `*` or `?`, a pattern for the whole name. Case is ignored.
class NamePattern {
public:
    explicit NamePattern(const QString& text);
    [[nodiscard]] bool matches(std::string_view name) const;

private:
    QString text_;
    std::optional<QRegularExpression> wildcard_;
};

/// The nodes, hidden and locked ones too, whose name matches, or a property's value, or its "key=value".
[[nodiscard]] NodeSet nodesNamed(const Scene& scene, const QString& pattern);

/// Those of the objects `among`, hidden or not, that `selectAlike` would take.
[[nodiscard]] NodeSet copiesAmong(const NodeSet& among, const Scene& scene, const NodeSet& examples,
                                  std::optional<double> tolerance, Progress& progress);

// The rest give selectable objects.

/// A matching group gives all that is in it.
[[nodiscard]] NodeSet selectByName(const Scene& scene, const QString& pattern);
[[nodiscard]] NodeSet selectByMaterial(const Scene& scene, const IdSet& materials);
[[nodiscard]] IdSet materialsNamed(const Scene& scene, const QString& pattern);

/// The copies of the objects in `examples`, and those themselves. Without a `tolerance`, in metres, it follows the
/// size of the coordinates.
[[nodiscard]] NodeSet selectAlike(const Scene& scene, const NodeSet& examples, std::optional<double> tolerance,
                                  Progress& progress);

/// A number for each object, indexed by id.
using Scores = std::vector<double>;

/// The longest side of each object's own box, in metres.
[[nodiscard]] Scores sizes(const Scene& scene);
[[nodiscard]] Scores triangleCounts(const Scene& scene);

[[nodiscard]] NodeSet selectBelow(const Scene& scene, const Scores& scores, double limit);
[[nodiscard]] NodeSet selectAbove(const Scene& scene, const Scores& scores, double limit);

} // namespace lariat
