#pragma once

#include "core/math/camera.h"
#include "core/math/section.h"
#include "core/steps/options.h"

namespace lariat {

/// What a step says of the camera and the section. The rest follows from the saved view, or from the scene.
struct Viewpoint {
    std::optional<int> side{}; ///< one of `standardViews`, from which to frame the scene
    std::optional<Vec2> viewport{};
    std::optional<Vec3> eye{};
    std::optional<Vec3> target{};
    std::optional<Vec3> up{};
    std::optional<double> fov{};
    std::optional<double> height{};
    std::optional<double> nearDepth{};
    std::optional<double> farDepth{};

    std::optional<Box> sectionBox{};
    std::optional<Vec3> sectionTurn{};
    bool uncut = false; ///< the saved view's section is left out

    /// One that leaves nothing open.
    [[nodiscard]] static Viewpoint of(const std::optional<View>& view, const std::optional<Section>& section);

    [[nodiscard]] Vec2 size() const { return viewport.value_or(Vec2(1920, 1080)); }
    [[nodiscard]] std::optional<Section> section() const;

    [[nodiscard]] Options options();
    /// Throws `UsageError` for options that do not go together.
    static void check(const Arguments& arguments);
};

} // namespace lariat
