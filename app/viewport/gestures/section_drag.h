#pragma once

#include "app/editor/stage.h"
#include "app/viewport/handle.h"

namespace lariat {

/// A knob in the middle of each side of the section box.
[[nodiscard]] std::vector<Handle> sectionHandles(const Box& section, const View& view);

/// Slides one side of the section box.
class SectionDrag : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(lariat::SectionDrag)

public:
    SectionDrag(Stage& stage, int side, const Vec2& start)
        : stage_(stage), before_(*stage.section()), side_(side), start_(start) {}

    void update(const Pointer& pointer) override;
    State release() override { return State::Done; }
    void cancel() override { stage_.setSection(before_); }
    void paint(QPainter& painter) const override;
    [[nodiscard]] QString label() const override { return label_; }
    [[nodiscard]] QString hint() const override {
        return tr("Drag: move this side of the section box   Esc: roll back");
    }

private:
    Stage& stage_;
    Box before_;
    int side_;
    Vec2 start_;
    QString label_;
};

} // namespace lariat
