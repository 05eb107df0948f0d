#pragma once

#include "core/base/progress.h"
#include "core/revisions/survey.h"

namespace lariat {

/// Tells whether two objects differ in shape or place. It remembers what it learnt of the last two geometries, so
/// further instances of those cost next to nothing.
class ShapeJudge {
public:
    struct Body {
        Figure figure;
        Affine world;
    };

    enum Finding { Same, Moved, Reshaped };

    struct Verdict {
        Finding finding;
        double distance = 0; ///< of a move, between the centres
    };

    explicit ShapeJudge(const Progress& progress) : progress_(progress) {}

    [[nodiscard]] Verdict judge(const Body& before, const Body& after);

private:
    struct Precedent {
        const Geometry* before;
        const Geometry* after;
        Affine between; ///< from the first mesh's space to the second's
        double scale;   ///< at which they were examined
        bool fits;      ///< whether it lays one on the other. If not, nothing did
    };

    [[nodiscard]] std::optional<Verdict> byPrecedent(const Body& before, const Body& after) const;

    const Progress& progress_;
    std::optional<Precedent> last_;
};

} // namespace lariat
