#pragma once

#include "core/operations/naming.h"
#include "core/operations/operation.h"

namespace lariat::op {

struct Delete {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Keep {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Duplicate {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Group {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Ungroup {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Rename {
    QString name;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct RenameEach {
    RenamePattern pattern;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct MoveInto {
    QString group; ///< its address; empty for the top of the tree
    int place = 0; ///< that the first is to have there, from 1 on. With 0 they go last

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Hide {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Show {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct ShowAll {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Isolate {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct EndIsolation {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Rooms {
    bool shown = true;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Lock {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Unlock {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct UnlockAll {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct KeepSet {
    QString name; ///< "Set 1" or the next such that is free, if empty

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct RemoveSet {
    QString name;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
