#pragma once

#include "app/view/gizmo.h"

namespace lariat {

/// A knob in the middle of each side of the section box, and one on an edge for each axis to turn about.
[[nodiscard]] std::vector<Handle> sectionHandles(const Section& section, const View& view, const SceneFrame& frame);

/// Slides one side of the section box, or turns the box.
class SectionDrag : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(lariat::SectionDrag)

public:
    SectionDrag(Editor& editor, Handle handle, const Vec2& start)
        : editor_(editor), before_(*editor.viewState().section()), now_(before_), handle_(std::move(handle)),
          start_(start) {}

    void update(const Pointer& pointer) override;
    State release() override;
    void cancel() override { editor_.viewState().trySection({}); }
    void paint(QPainter& painter) const override;
    [[nodiscard]] QString label() const override { return label_; }
    [[nodiscard]] QString hint() const override;

private:
    void slide(const Pointer& pointer);
    void turn(const Pointer& pointer);

    Editor& editor_;
    Section before_;
    Section now_;
    Handle handle_;
    Vec2 start_;
    QString label_;
};

} // namespace lariat
