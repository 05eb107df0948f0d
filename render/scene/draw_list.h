#pragma once

#include "render/frame.h"
#include "render/scene/gpu_scene.h"

namespace lariat {

/// What to draw of a `GpuScene`, until that changes. Costs are in triangles.
struct DrawList {
    /// Slots of one batch.
    struct Run {
        const Batch* batch;
        std::uint32_t level; ///< 0 is the real mesh
        SlotRange slots;
        /// A slot with a large mesh may come in pieces, of which this is one.
        std::optional<SlotRange> primitives{};
    };

    /// A way to draw slots, of any batches, as their boxes or as dots.
    struct Proxy {
        bool glass;
        std::uint32_t stride; ///< each dot stands for this many slots. 0 for boxes

        auto operator<=>(const Proxy&) const = default;
    };

    std::vector<Run> runs;                           ///< by batch, then by level
    std::map<Proxy, std::vector<SlotRange>> proxies; ///< the ranges count in boxes or dots
    std::size_t cost = 0;                            ///< roughly
    Fidelity fidelity;

    /// Those of `among` that it draws, with a dot's own object for the dot.
    [[nodiscard]] NodeSet objects(const GpuScene& scene, const NodeSet& among) const;
};

/// The cost of a draw call, beyond that of its primitives.
inline constexpr std::size_t callCost = 150;
inline constexpr std::size_t boxCost = 12;
inline constexpr std::size_t dotCost = 3;

enum class Culling { ToView, None };

/// All of `slots` that may be in view, with their real meshes, if that costs at most `budget`. Otherwise each cluster
/// gets the cheapest of its real mesh, its levels of detail, boxes and dots that gets no more than some pixels of an
/// object wrong, and those are the fewest that it allows. Meshes that the card lacks are asked for, and stood in for.
[[nodiscard]] DrawList planWithin(std::size_t budget, const GpuScene& scene, const SlotSet& slots, const Look& look,
                                  MeshCache& meshes, Culling culling = Culling::ToView);

/// All of them with their real meshes, whether or not the card has those, in runs that cost little beside `budget`.
[[nodiscard]] DrawList planInFull(std::size_t budget, const GpuScene& scene, const SlotSet& slots, const Look& look);

} // namespace lariat
