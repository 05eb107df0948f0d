#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// For an edit that gives nodes other spaces and moves nothing that is seen: lets their origins say so, or Reload would
/// take that for a move. `baked` are those whose axes and unit have become the world's.
void noteRebasing(Edit& edit, const Scene& scene, const NodeSet& baked = {});

/// For an edit that merges `objects`: lets their models remember them, and gives the origin of what they become.
[[nodiscard]] Origin noteMerging(Edit& edit, const Scene& scene, const NodeSet& objects);

/// The model with this label. What stands under a top of that name, and came from no file that is known, becomes one by
/// `edit`. Throws `Error` if there is none, or several.
[[nodiscard]] std::pair<ModelId, Model> requireModel(Edit& edit, const Scene& scene, const QString& label);

namespace op {

struct RenameModel {
    QString model;
    QString label;

    [[nodiscard]] Parameters parameters() {
        return {parameter::text(model, {}, "MODEL"), parameter::text(label, Text::tr("Label"), "LABEL")};
    }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

/// This and `SetFrameUnit` change the scene's frame, and so only how the window shows coordinates.
struct SetFrameUp {
    bool zUp = true;

    [[nodiscard]] Parameters parameters() { return {parameter::choice(zUp, {}, "y|z")}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct SetFrameUnit {
    std::optional<Unit> unit;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
