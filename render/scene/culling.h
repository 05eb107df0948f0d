#pragma once

#include "render/frame.h"
#include "render/scene/gpu_scene.h"

namespace lariat {

/// A cluster that may be in view, and is drawn as one.
struct SeenCluster {
    const Batch* batch;
    SlotRange slots;
    std::uint32_t members; ///< the slots that are wanted. The others cost as much, and show nothing
    float size;            ///< those of its `ClusterBounds`, in pixels, where it is nearest
    float girth;

    [[nodiscard]] std::size_t primitives() const { return slots.primitives(batch->shape->starts); }
};

/// How finely clusters are cut.
struct CullingEffort {
    std::size_t grain;        ///< no cut is made that could save fewer primitives
    double finestShare;       ///< one that is smaller than this share of the view is not cut at the view's edge
    std::size_t mostClusters; ///< beyond one for each batch. Those with most to gain are cut first
    bool byDepth;             ///< until what is in one is about equally far away
    bool toView = true;       ///< otherwise none is left out for where it is
};

/// By batch, then by slot.
[[nodiscard]] std::vector<SeenCluster> clustersInView(const GpuScene& scene, const SlotSet& slots, const Look& look,
                                                      const CullingEffort& effort);

} // namespace lariat
