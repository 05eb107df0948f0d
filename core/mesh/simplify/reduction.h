#pragma once

#include "core/mesh/reshape.h"

#include <functional>
#include <limits>

namespace lariat {

/// Errors are rungs of one ladder of round lengths, from 1 and 1.2 to 8 and 9 times each power of ten metres.
using Rung = int;

[[nodiscard]] double lengthOfRung(Rung rung);
/// The highest one that is no longer than `metres`.
[[nodiscard]] Rung rungWithin(double metres);

/// The steps by which a mesh loses its triangles, the least harmful first. They do not depend on where they are to
/// stop, so a looser goal only takes more of them.
class Reduction {
public:
    struct Step {
        std::uint32_t spot;
        std::uint32_t target;
        std::uint32_t trianglesLeft;
        /// Every point of the surface is now within this of the first surface, and every point of that within this of
        /// it.
        Rung error;
    };

    /// Either one is enough.
    struct Stop {
        Rung error = std::numeric_limits<Rung>::max();
        std::size_t triangles = 0;
    };

    Reduction() = default;
    /// `mesh` must be `cleaned`, and its unit be at most `scale` metres. Errors end at a tenth of its size, so that it
    /// keeps its shape. `tell` is called often with how many more triangles have gone, and may throw.
    Reduction(const MeshData& mesh, double scale, const Stop& stop, const std::function<void(std::size_t)>& tell);

    [[nodiscard]] std::span<const Step> steps() const { return steps_; }
    /// Whether it has all the steps that it would have with that stop.
    [[nodiscard]] bool reaches(const Stop& stop) const;
    [[nodiscard]] std::size_t trianglesAfter(std::size_t count) const {
        return count == 0 ? triangles_ : steps_[count - 1].trianglesLeft;
    }
    [[nodiscard]] std::size_t stepsWithin(Rung error) const;
    /// The same mesh after `count` steps.
    [[nodiscard]] PaintedMesh apply(const PaintedMesh& mesh, std::size_t count) const;

private:
    std::vector<Step> steps_;
    std::size_t triangles_ = std::numeric_limits<std::size_t>::max();
    Rung finished_ = std::numeric_limits<Rung>::min(); ///< no step up to this one is missing
};

} // namespace lariat
