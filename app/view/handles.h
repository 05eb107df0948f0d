#pragma once

#include "app/editor/editor.h"
#include "app/view/gizmo.h"

namespace lariat {

/// All that can be grabbed in the viewport: the gizmo and the section box's knobs.
class Handles : public QObject {
public:
    explicit Handles(Editor& editor);

    [[nodiscard]] const SelectedPivots& pivots();
    [[nodiscard]] std::vector<Handle> all();
    [[nodiscard]] std::optional<Handle> at(const Vec2& pixel);
    /// Null for the gizmo while a job runs, since the scene is about to change.
    [[nodiscard]] std::unique_ptr<Gesture> drag(const Handle& handle, const Vec2& start);

private:
    Editor& editor_;
    std::optional<SelectedPivots> pivots_; ///< worked out when they are needed
};

} // namespace lariat
