#pragma once

#include "core/io/import/source.h"
#include "core/io/import/step/model.h"

#include <functional>

namespace lariat::step {

/// What the numbers of a representation mean.
struct Units {
    double length = 1;       ///< in millimetres
    double angle = 1;        ///< in radians
    double tolerance = 1e-4; ///< in millimetres
};

/// The exact faces of one body, as a STEP file of their own.
struct Brep {
    struct Face {
        int id = 0; ///< in `text`, of a face or a bounded surface; 0 if it is damaged
        bool reversed = false;
    };

    std::string text;
    std::vector<std::vector<Face>> shells; ///< faces are numbered through all of them
    bool solid = false;                    ///< then shells after the first are voids
    Units units;
};

/// How closely triangles follow the surfaces of a body.
struct Fineness {
    /// For a model whose stated unit is so many millimetres.
    Fineness(const ImportOptions& options, double statedUnit);

    /// The least deviation, as a share of a body's diagonal.
    static constexpr double leastShare = 2e-5;

    double share = 0;                ///< the deviation, as a share of the body's diagonal
    std::optional<double> deviation; ///< in millimetres, in the place of `share`
    double angle = 0;                ///< the most that a surface turns along an edge of a triangle, in radians
};

/// Takes how much of one task is done, from 0 to 1.
using Report = std::function<void(double)>;

/// Calls `work` for each task on all cores, the heaviest first, and moves `progress` from `from` to near its end.
void shareOut(std::span<const std::size_t> weights, Progress& progress, double from,
              const std::function<void(std::size_t, const Report&)>& work);

/// What needs Open CASCADE, which only the program lariat-step links.
class Kernel {
public:
    virtual ~Kernel() = default;

    /// Any thread may call it. A face that fails is counted, and the others are kept.
    [[nodiscard]] virtual FaceMesh mesh(const Brep& brep, const Fineness& fineness, const Report& report) const = 0;
    /// `scene` takes the materials.
    [[nodiscard]] virtual Model readIges(const Source& source, SceneBuilder& scene) const = 0;
};

} // namespace lariat::step
