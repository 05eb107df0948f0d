#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// Keeps `set`, in place of any of its name.
[[nodiscard]] Edit storeSet(const Scene& scene, const SelectionSet& set);
[[nodiscard]] Edit removeSet(const Scene& scene, const std::string& name);

/// Keeps the camera, the section and what is hidden now, in place of any view of that name.
[[nodiscard]] Edit storeView(const Scene& scene, const std::string& name, const Camera& camera,
                             const std::optional<Section>& section);
[[nodiscard]] Edit showView(const Scene& scene, const NamedView& view);

namespace op {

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
    QString name; ///< "View 1" or the next such that is free, if empty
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
