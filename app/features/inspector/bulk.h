#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

#include <QCoreApplication>

namespace lariat {

/// The area and the volume of some objects in the world. What they have in common counts for each.
struct Bulk {
    Q_DECLARE_TR_FUNCTIONS(lariat::Bulk)

public:
    std::size_t objects = 0;
    std::size_t solids = 0;
    double area = 0;
    double volume = 0; ///< of the solids

    [[nodiscard]] static Bulk of(const Scene& scene, const NodeSet& objects, Progress& progress);

    [[nodiscard]] QString areaText() const;
    /// It says so if some objects have none.
    [[nodiscard]] QString volumeText() const;
};

} // namespace lariat
