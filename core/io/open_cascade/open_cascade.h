#pragma once

#include "core/io/import/step/kernel.h"

namespace lariat::step {

/// Make only one. It turns a crash within Open CASCADE into the loss of a face or a body, for the whole process.
class OpenCascade final : public Kernel {
public:
    OpenCascade();

    [[nodiscard]] FaceMesh mesh(const Brep& brep, const Fineness& fineness, const Report& report) const override;
    [[nodiscard]] Model readIges(const Source& source, SceneBuilder& scene) const override;

private:
    mutable std::mutex translating_; ///< its parser and its units are global
};

} // namespace lariat::step
