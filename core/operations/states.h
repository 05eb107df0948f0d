#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// Sets `hiddenFlag` or `lockedFlag` on the topmost of `nodes`.
[[nodiscard]] Edit setFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag);
/// Clears it on each of `nodes`.
[[nodiscard]] Edit clearFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag);
/// The flags of a node that takes on those of a group as its own.
[[nodiscard]] NodeFlags withStatesOf(NodeFlags group, NodeFlags own);

/// Shows what `Isolate` has hidden, and leaves hidden what was so before or has been hidden since.
[[nodiscard]] Edit endIsolation(const Scene& scene);
[[nodiscard]] bool isIsolating(const Scene& scene);

/// The objects that are the spaces of a building. They arrive hidden, since they fill its rooms.
[[nodiscard]] NodeSet roomsOf(const Scene& scene);

/// Keeps `set`, in place of any of its name.
[[nodiscard]] Edit storeSet(const Scene& scene, const SelectionSet& set);
[[nodiscard]] Edit removeSet(const Scene& scene, const std::string& name);

/// Keeps the camera, the section and what is hidden now, in place of any view of that name.
[[nodiscard]] Edit storeView(const Scene& scene, const std::string& name, const Camera& camera,
                             const std::optional<Section>& section);
[[nodiscard]] Edit showView(const Scene& scene, const NamedView& view);
[[nodiscard]] Edit removeView(const Scene& scene, const std::string& name);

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

struct KeepSet {
    QString name; ///< "Set 1" or the next such that is free, if empty

    [[nodiscard]] Parameters parameters() { return {parameter::text(name, Text::tr("Name")).orLeftOut()}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct RemoveSet {
    QString name;

    [[nodiscard]] Parameters parameters() { return {parameter::text(name, Text::tr("Name"))}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct KeepView {
    QString name;
    Camera camera{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct ShowView {
    QString name;

    [[nodiscard]] Parameters parameters() { return {parameter::text(name, Text::tr("Name"))}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct RemoveView {
    QString name;

    [[nodiscard]] Parameters parameters() { return {parameter::text(name, Text::tr("Name"))}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
