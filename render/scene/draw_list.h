#pragma once

#include "render/frame.h"

#include <cstddef>
#include <optional>

namespace lariat {

/// How much this machine draws in the time that a frame may take. It learns from each drawing.
class DrawBudget {
public:
    static constexpr double frameMilliseconds = 22;
    static constexpr double atFirst = 150'000;

    explicit DrawBudget(double most = 1e8) : most_(most) {}

    [[nodiscard]] std::size_t triangles() const { return static_cast<std::size_t>(triangles_); }
    void record(std::size_t cost, double milliseconds);

private:
    double triangles_ = atFirst;
    double most_;
    std::optional<double> slowCost_; ///< of the last slow drawing, until one as large has been quick
};

/// What to draw, in an order that suits instancing. Costs are in triangles.
struct DrawList {
    /// A larger mesh is drawn in pieces, so that no single draw holds up input. It divides by 2 and 3.
    static constexpr std::uint32_t pieceIndices = 3 << 16;

    struct Item {
        MeshId mesh;
        std::uint32_t level; ///< 0 is the real mesh, and each further one has a quarter of the primitives
        std::uint32_t piece;
        NodeId object;

        [[nodiscard]] bool batchesWith(const Item& other) const {
            return mesh == other.mesh && level == other.level && piece == other.piece;
        }
        auto operator<=>(const Item&) const = default;
    };

    /// A dot that stands for an object and its small neighbours.
    struct Splat {
        NodeId object;
        float pixels;
    };

    std::vector<Item> items;
    std::vector<NodeId> boxes; ///< objects drawn as their boxes
    std::vector<Splat> splats;
    std::size_t cost = 0; ///< roughly
    bool exact = true;
};

/// The cost of a draw call, beyond that of its primitives.
inline constexpr std::size_t callCost = 150;
inline constexpr std::size_t boxCost = 20;
inline constexpr std::size_t splatCost = 3;

enum class Culling { ToView, None };

/// All of `objects` that may be in view, with their real meshes, if that costs at most `budget`. Otherwise the budget
/// is shared out by size on screen: real meshes, simpler ones, boxes, and one dot for each BVH subtree that is too
/// small to open.
[[nodiscard]] DrawList planWithin(std::size_t budget, const SceneIndex& index, const Look& look, const NodeSet& objects,
                                  Culling culling = Culling::ToView);

} // namespace lariat
