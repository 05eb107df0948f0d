#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// The nodes that have one of the flags of hiding or locking as their own.
[[nodiscard]] NodeSet flagged(const Scene& scene, NodeFlags flag);

/// Sets `hiddenFlag` or `lockedFlag` on the topmost of `nodes`.
[[nodiscard]] Edit setFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag);
/// Clears it on each of `nodes`.
[[nodiscard]] Edit clearFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag);
/// Leaves `hiddenFlag` on `nodes` and on no others.
[[nodiscard]] Edit hideExactly(const Scene& scene, const NodeSet& nodes, const QString& label);
/// The flags of a node that takes on those of a group as its own.
[[nodiscard]] NodeFlags withStatesOf(NodeFlags group, NodeFlags own);

/// Shows what `Isolate` has hidden, and leaves hidden what was so before or has been hidden since.
[[nodiscard]] Edit endIsolation(const Scene& scene);
[[nodiscard]] bool isIsolating(const Scene& scene);

/// The objects that are the spaces of a building. They arrive hidden, since they fill its rooms.
[[nodiscard]] NodeSet roomsOf(const Scene& scene);

namespace op {

struct Hide {
    [[nodiscard]] static Edit run(const Subject& on) { return setFlag(on.scene(), on.nodes, hiddenFlag); }
};

struct Show {
    [[nodiscard]] static Edit run(const Subject& on) { return clearFlag(on.scene(), on.nodes, hiddenFlag); }
};

/// But for the bodies that their parts fill, which would be there twice.
struct ShowAll {
    [[nodiscard]] static Edit run(const Subject& on);
};

/// Hides everything but `nodes` and the groups that they are in.
struct Isolate {
    [[nodiscard]] static Edit run(const Scene& scene, const NodeSet& nodes);
};

struct EndIsolation {
    [[nodiscard]] static Edit run(const Subject& on) { return endIsolation(on.scene()); }
};

struct Rooms {
    bool shown = true;

    [[nodiscard]] Parameters parameters() { return {parameter::choice(shown, {}, "hide|show")}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Lock {
    [[nodiscard]] static Edit run(const Subject& on) { return setFlag(on.scene(), on.nodes, lockedFlag); }
};

struct Unlock {
    [[nodiscard]] static Edit run(const Subject& on) { return clearFlag(on.scene(), on.nodes, lockedFlag); }
};

struct UnlockAll {
    [[nodiscard]] static Edit run(const Subject& on) { return clearFlag(on.scene(), on.scene().nodes(), lockedFlag); }
};

} // namespace op

} // namespace lariat
