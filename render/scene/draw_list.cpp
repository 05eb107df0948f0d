#include "render/scene/draw_list.h"

#include "core/base/buckets.h"
#include "core/spatial/region/volume.h"

#include <queue>

namespace lariat {
namespace {

constexpr std::size_t fewestPrimitives = 24; ///< in a simplified mesh

Volume volumeOf(const Look& look, Culling culling) {
    const Volume volume(look.view, look.area(), look.section);
    return culling == Culling::ToView ? volume : volume.before({}, 0);
}

/// Calls `visit(object)` for those that may be in `volume`, until it returns true.
template <class Visit>
bool anyInView(const SceneIndex& index, const Volume& volume, const NodeSet& objects, const Visit& visit) {
    return std::ranges::any_of(index.clustersOf(objects), [&](const SceneIndex::Clusters& tree) {
        return volume.walk(*tree.bvh, [&](Bvh::Items items, Tests) {
            return std::ranges::any_of(items, [&](NodeId id) { return tree.objects.contains(id) && visit(id); });
        });
    });
}

DrawList listOf(const Scene& scene, std::span<const NodeId> objects) {
    std::vector<MeshId> meshes(objects.size());
    std::ranges::transform(objects, meshes.begin(), [&](NodeId id) { return scene.meshId(id); });
    const Buckets byMesh(meshes, scene.data().meshes.size());
    DrawList list;
    list.items.reserve(objects.size());
    for (const MeshId mesh : scene.usedMeshes()) {
        const std::size_t indexCount = scene.data().meshes[mesh].geometry->data().indices.size();
        for (std::uint32_t piece = 0; std::size_t{piece} * DrawList::pieceIndices < indexCount; ++piece) {
            for (const std::uint32_t place : byMesh[mesh]) {
                list.items.push_back({mesh, 0, piece, objects[place]});
            }
        }
    }
    return list;
}

/// One lane of a BVH node, and its size on screen.
struct Cell {
    float pixels;
    std::uint32_t node;
    std::uint16_t tree;
    std::uint8_t lane;
    Tests tests;

    bool operator<(const Cell& other) const { return pixels < other.pixels; }
};

class CoarsePlanner {
public:
    CoarsePlanner(const SceneIndex& index, const Look& look, const NodeSet& objects, const Volume& volume)
        : index_(index), view_(look.view), volume_(volume), trees_(index.clustersOf(objects)) {
        for (const SceneIndex::Clusters& tree : trees_) {
            takesAll_.push_back(tree.objects.size() == tree.bvh->items().size());
            open(static_cast<std::uint16_t>(takesAll_.size() - 1), 0, volume.tests());
        }
    }

    DrawList plan(std::size_t budget) {
        // Largest first, until the cells have taken half of the budget.
        while (!cells_.empty() && cells_.front().pixels > 1.5F &&
               cells_.size() * splatCost + singles_.size() * boxCost < budget / 2) {
            std::pop_heap(cells_.begin(), cells_.end());
            const Cell cell = cells_.back();
            cells_.pop_back();
            if (const Bvh::Node& node = bvh(cell).node(cell.node); cell.lane < node.innerLanes) {
                open(cell.tree, node.firstChild + cell.lane, cell.tests);
            } else {
                singles_.push_back(cell);
            }
        }
        list_.exact = false;
        for (const Cell& cell : cells_) {
            addSplat(cell);
        }
        shareAmongSingles(static_cast<double>(budget) - static_cast<double>(cells_.size() * splatCost));
        std::ranges::sort(list_.items);
        return std::move(list_);
    }

private:
    [[nodiscard]] const Bvh& bvh(const Cell& cell) const { return *trees_[cell.tree].bvh; }
    [[nodiscard]] Bvh::Items itemsOf(const Cell& cell) const {
        return bvh(cell).items(bvh(cell).node(cell.node), cell.lane);
    }
    [[nodiscard]] double pixelSizeAt(double depth) const {
        return view_.pixelSize(std::max(depth, view_.camera().nearDepth));
    }

    void open(std::uint16_t tree, std::uint32_t number, Tests tests) {
        const Bvh& boxes = *trees_[tree].bvh;
        const Bvh::Node& node = boxes.node(number);
        for (std::uint8_t lane = 0; (node.usedLanes >> lane & 1) != 0; ++lane) {
            const Box box = boxes.box(node, lane);
            Volume open = volume_.before({}, tests);
            if (open.narrowTo(box) && (takesAll_[tree] || std::ranges::any_of(boxes.items(node, lane), [&](NodeId id) {
                                           return trees_[tree].objects.contains(id);
                                       }))) {
                const double size = box.diagonal();
                const double pixels =
                    size / pixelSizeAt(std::max(std::abs(view_.depth(box.centre())) - size / 4, size / 4));
                cells_.push_back({static_cast<float>(pixels), number, tree, lane, open.tests()});
                std::push_heap(cells_.begin(), cells_.end());
            }
        }
    }

    /// A dot about as large as all that is in the cell would be together.
    void addSplat(const Cell& cell) {
        const Bvh::Items items = itemsOf(cell);
        const auto wanted = [&](NodeId id) { return trees_[cell.tree].objects.contains(id); };
        const NodeId id = *std::ranges::find_if(items, wanted);
        const auto count =
            static_cast<double>(takesAll_[cell.tree] ? std::ssize(items) : std::ranges::count_if(items, wanted));
        const Affine& world = index_.scene().world(id);
        const Vec3 size = index_.scene().geometry(id).bounds().size() * world.largestScale();
        const double area = (size.x * size.y + size.y * size.z + size.z * size.x) / 4;
        const double pixels =
            std::sqrt(count * area) / pixelSizeAt(view_.depth(world * index_.scene().geometry(id).bounds().centre()));
        list_.splats.push_back({id, std::max(1.0F, std::min(static_cast<float>(pixels), cell.pixels / 2))});
    }

    /// Smallest first, so that what each leaves over goes to the larger ones.
    void shareAmongSingles(double budget) {
        const auto weightOf = [](const Cell& cell) { return double{std::min(cell.pixels, 1000.0F)}; };
        double weights = 0;
        for (const Cell& cell : singles_) {
            weights += weightOf(cell);
        }
        std::unordered_set<std::uint64_t> batches;
        for (const Cell& cell : std::views::reverse(singles_)) {
            const NodeId id = itemsOf(cell).front();
            const MeshId mesh = index_.scene().meshId(id);
            const Geometry& geometry = index_.scene().geometry(id);
            const double share = budget * weightOf(cell) / std::max(weights, weightOf(cell));
            weights -= weightOf(cell);
            const auto batch = [&](std::uint32_t level) { return std::uint64_t{mesh} << 8 | level; };
            // A new batch pays only part of its call, or meshes with many small users would never get one.
            const auto cost = [&](std::uint32_t level, std::size_t call) {
                return static_cast<double>((geometry.primitiveCount() >> (2 * level)) +
                                           (batches.contains(batch(level)) ? 0 : call));
            };
            std::uint32_t level = 0;
            while (cost(level, callCost / 8) > share &&
                   (geometry.primitiveCount() >> (2 * level + 2)) >= fewestPrimitives) {
                ++level;
            }
            if (cost(level, callCost / 8) > share) {
                list_.boxes.push_back(id);
                budget -= boxCost;
                continue;
            }
            budget -= cost(level, callCost);
            batches.insert(batch(level));
            const std::size_t indexCount = level == 0 ? geometry.data().indices.size() : 1;
            for (std::uint32_t piece = 0; std::size_t{piece} * DrawList::pieceIndices < indexCount; ++piece) {
                list_.items.push_back({mesh, level, piece, id});
            }
        }
    }

    const SceneIndex& index_;
    const View& view_;
    const Volume& volume_;
    std::vector<SceneIndex::Clusters> trees_;
    std::vector<bool> takesAll_;
    std::vector<Cell> cells_;   ///< a heap
    std::vector<Cell> singles_; ///< of one object each, largest first
    DrawList list_;
};

} // namespace

void DrawBudget::record(std::size_t cost, double milliseconds) {
    constexpr double least = 50'000;
    const auto spent = static_cast<double>(cost);
    const bool slow = milliseconds > frameMilliseconds;
    const bool slowAgain = slow && slowCost_;
    if (slow) {
        slowCost_ = spent;
    } else if (spent >= slowCost_.value_or(0) * 0.7) {
        slowCost_.reset();
    }
    if (!slow && spent <= triangles_ / 3) { // it was all overhead, and says nothing of a large one
        return;
    }
    // In small steps, so that one stall, such as a shader being compiled, does not spoil the next picture. When it
    // happens again, the step down is from what was drawn, which may be far less than was allowed.
    const double lowest = 0.85 * (slowAgain ? std::min(spent, triangles_) : triangles_);
    const double fitting = spent * frameMilliseconds / std::max(milliseconds, 0.1);
    triangles_ = std::clamp(std::clamp(fitting, lowest, 1.3 * triangles_), least, most_);
}

DrawList planWithin(std::size_t budget, const SceneIndex& index, const Look& look, const NodeSet& objects,
                    Culling culling) {
    const Scene& scene = index.scene();
    const Volume volume = volumeOf(look, culling);
    std::vector<NodeId> inView;
    IdSet meshes;
    std::size_t cost = 0;
    const bool tooMuch = anyInView(index, volume, objects, [&](NodeId id) {
        cost += scene.geometry(id).primitiveCount() + (meshes.contains(scene.meshId(id)) ? 0 : callCost);
        meshes.insert(scene.meshId(id));
        inView.push_back(id);
        return cost > budget;
    });
    DrawList list = tooMuch ? CoarsePlanner(index, look, objects, volume).plan(budget) : listOf(scene, inView);
    list.cost = std::min(cost, budget);
    return list;
}

} // namespace lariat
