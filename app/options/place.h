#pragma once

#include "app/options/arguments.h"
#include "core/geometry/navigation.h"
#include "core/select/query.h"

namespace lariat::cli {

/// What a query says of the camera. The rest follows from the document or the scene.
struct CameraKeys {
    std::optional<Vec3> eye;
    std::optional<Vec3> target;
    std::optional<Vec3> up;
    std::optional<double> fov;
    std::optional<double> height;
    std::optional<double> nearDepth;
    std::optional<double> farDepth;
};

/// One line of `--queries`, or the flags that say the same.
struct PlaceQuery {
    CameraKeys camera;
    const StandardView* side = nullptr; ///< from which to frame the scene
    Vec2 viewport{1920, 1080};
    std::optional<Region> region;
    std::optional<Vec2> point;
    double tolerance = 0;
    SelectOptions options;
    bool statesSection = false; ///< if only as null, which turns a saved one off

    [[nodiscard]] bool hasPlace() const { return region || point || options.section; }
};

/// `defaults` with the keys of a JSON object laid over them. Throws `Error`, naming the key or value at fault.
[[nodiscard]] PlaceQuery parseQuery(std::string_view line, PlaceQuery defaults = {});

/// Throws `UsageError`.
[[nodiscard]] PlaceQuery queryFromFlags(const Arguments& arguments);

} // namespace lariat::cli
