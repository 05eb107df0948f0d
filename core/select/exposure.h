#pragma once

#include "core/base/progress.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// A number for each object, indexed by id.
using Scores = std::vector<double>;

/// The selectable objects whose score is under `limit`, or with `std::greater` over it.
template <class Beats = std::less<>>
[[nodiscard]] NodeSet selectByScore(const Scene& scene, const Scores& scores, double limit, Beats beats = {}) {
    NodeSet result = NodeSet::withRoom(scene.idLimit());
    for (const NodeId id : scene.objects() & scene.selectable()) {
        if (id < scores.size() && beats(scores[id], limit)) {
            result.insert(id);
        }
    }
    return result;
}

/// A share that is small but takes only seconds to tell: what is offered first.
inline constexpr double slightExposure = 0.001;

/// Each object's share, in percent, of all that is seen of the scene from all around. Glass is seen but hides
/// nothing, and hidden objects neither. It takes enough rays that some tens meet an object whose share is `limit`.
/// Throws `Error` if the objects fill so little of the scene's box that too few rays meet them.
[[nodiscard]] Scores exposure(const SceneIndex& index, double limit, Progress& progress);

} // namespace lariat
