#pragma once

#include "core/operations/operation.h"
#include "core/select/combine.h"

namespace lariat {

namespace op {

/// Its report tells of the terms that match nothing.
struct Select {
    QString query = "all";

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct SelectAll {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectNone {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Pick {
    Combine how = Combine::Replace;
    QStringList addresses{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct SelectAlike {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectDuplicates {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectParents {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectChildren {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectInverse {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct KeepQuery {
    QString name;
    QString query = "all";

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
