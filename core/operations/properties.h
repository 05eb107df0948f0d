#pragma once

#include "core/operations/operation.h"

namespace lariat::op {

// A key is as in a query. The first two act on the objects among the nodes, and on a group that is there without its
// parent and its children.

struct SetProperty {
    QString key;
    QString value;

    [[nodiscard]] Parameters parameters() {
        return {parameter::text(key, Text::tr("Property"), "KEY"), parameter::text(value, Text::tr("Value"), "VALUE")};
    }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

struct RemoveProperty {
    QString key;

    [[nodiscard]] Parameters parameters() { return {parameter::text(key, Text::tr("Property"), "KEY")}; }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

/// What the user means by typing `value` for a key: an empty one removes it.
[[nodiscard]] inline Operation typedProperty(const QString& key, const QString& value) {
    return value.isEmpty() ? Operation(RemoveProperty{key}) : Operation(SetProperty{key, value});
}

/// Takes what a table says that differs from the scene. Rows and cells that it cannot take become warnings.
struct PropertiesFrom {
    QString file;
    QString encoding{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
