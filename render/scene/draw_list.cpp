#include "render/scene/draw_list.h"

#include "render/scene/culling.h"

#include <numeric>

namespace lariat {
namespace {

/// A way to draw a cluster.
struct Choice {
    enum Form : std::uint8_t { Mesh, Boxes, Dots };

    Form form;
    std::uint32_t step; ///< the level of a mesh, or the stride of dots
    std::size_t cost;
    float error;       ///< how far it may be off, in pixels
    float wrongPixels; ///< about how many that makes for one object, which is what the eye goes by
};

/// An error of less than a pixel cannot be seen, however long the outline is along which it runs.
float wrongPixels(float error, float length) {
    return error < 1 ? error : error * std::max(length, 1.0F);
}

Choice realMesh(const SeenCluster& cluster) {
    return {Choice::Mesh, 0, cluster.primitives(), 0, 0};
}

Choice level(const SeenCluster& cluster, std::uint32_t number) {
    const GpuMesh& mesh = cluster.batch->meshes->levels()[number - 1];
    const float error = mesh.error * cluster.size;
    return {Choice::Mesh, number, cluster.slots.primitives(mesh.starts), error, wrongPixels(error, cluster.size)};
}

Choice boxes(const SeenCluster& cluster) {
    return {Choice::Boxes, 0, boxCost * cluster.slots.size(), cluster.girth / 2,
            wrongPixels(cluster.girth / 2, cluster.size / 4)};
}

/// A dot is as large as all that it stands for would be together, and no smaller than a pixel. The more that is, the
/// further the others' pixels are from where they belong.
Choice dots(const SeenCluster& cluster, float tolerance) {
    const float width = std::max({cluster.girth, cluster.size / 6, 0.5F}); // a dot is least like what is long
    const float area = std::max(cluster.size * width, 1e-3F);
    const float ratio = tolerance / area;
    const float most = std::clamp<float>(std::sqrt(ratio * std::sqrt(ratio)), 1, cluster.members);
    const std::uint32_t stride = std::bit_floor(static_cast<std::uint32_t>(most));
    const auto count = static_cast<float>(stride);
    // A frame of dots gains little from more of them, so it is charged double, and is quick.
    return {Choice::Dots, stride, 2 * dotCost * cluster.slots.size() / stride + 1,
            std::max(cluster.size * std::sqrt(count), 1.0F),
            std::max(area * count * std::sqrt(std::sqrt(count)), 1.0F)};
}

/// The ways to draw a cluster.
class Choices {
public:
    /// A real mesh that alone would break the budget is none of them, for as long as its levels are being made.
    Choices(const SeenCluster& cluster, std::size_t budget) : cluster_(&cluster) {
        const BatchMeshes& meshes = *cluster.batch->meshes;
        const bool tooLarge = cluster.primitives() > budget && !meshes.stocks[BatchMeshes::Levels].meshes;
        fixed_[count_++] = tooLarge ? boxes(cluster) : realMesh(cluster);
        for (std::uint32_t number = 1; number <= meshes.levels().size(); ++number) {
            fixed_.at(count_++) = level(cluster, number);
        }
        fixed_.at(count_++) = boxes(cluster);
    }

    /// The cheapest with at most so many wrong pixels, or else the first.
    [[nodiscard]] Choice within(float tolerance) const {
        Choice best = fixed_.front();
        const auto consider = [&](const Choice& other) {
            if (other.wrongPixels <= tolerance && other.cost < best.cost) {
                best = other;
            }
        };
        std::ranges::for_each(std::span(fixed_).first(count_), consider);
        consider(dots(*cluster_, tolerance));
        return best;
    }

private:
    const SeenCluster* cluster_;
    std::array<Choice, mostLevels + 2> fixed_;
    std::size_t count_ = 0;
};

/// Bisects the tolerance, and gives what is left of the budget to clusters that a finer one would improve.
std::vector<Choice> chooseWithin(std::size_t budget, std::span<const SeenCluster> clusters) {
    std::vector<Choices> all;
    all.reserve(clusters.size());
    for (const SeenCluster& cluster : clusters) {
        all.emplace_back(cluster, budget);
    }
    const auto costAt = [&](float tolerance) {
        return std::transform_reduce(all.begin(), all.end(), std::size_t{0}, std::plus(),
                                     [&](const Choices& choices) { return choices.within(tolerance).cost; });
    };
    float tooFine = 1.0F / 16;
    float fitting = 1 << 26;
    for (int step = 0; step < 8; ++step) {
        const float between = std::sqrt(tooFine * fitting);
        if (costAt(between) <= budget) {
            fitting = between;
        } else {
            tooFine = between;
        }
    }
    std::vector<Choice> chosen;
    std::size_t cost = costAt(fitting);
    for (const Choices& choices : all) {
        chosen.push_back(choices.within(fitting));
        if (const Choice finer = choices.within(tooFine); cost + finer.cost <= budget + chosen.back().cost) {
            cost += finer.cost - chosen.back().cost;
            chosen.back() = finer;
        }
    }
    return chosen;
}

/// `wanted`, or the next best while the card lacks its mesh.
Choice available(const Choice& wanted, const SeenCluster& cluster, MeshCache& meshes) {
    BatchMeshes& entry = *cluster.batch->meshes;
    if (wanted.form != Choice::Mesh || wanted.step > 0 || meshes.request(entry, BatchMeshes::Real)) {
        return wanted;
    }
    const bool hasLevels = !entry.levels().empty() && meshes.request(entry, BatchMeshes::Levels);
    return hasLevels ? level(cluster, 1) : boxes(cluster);
}

void addRange(std::vector<SlotRange>& ranges, const SlotRange& range) {
    if (!ranges.empty() && ranges.back().end == range.begin) {
        ranges.back().end = range.end;
    } else if (range.size() > 0) {
        ranges.push_back(range);
    }
}

void add(DrawList& list, const SeenCluster& cluster, const Choice& choice) {
    const Batch& batch = *cluster.batch;
    if (choice.form == Choice::Mesh) {
        list.runs.push_back({&batch, choice.step, cluster.slots});
    } else {
        const std::uint32_t each = std::max(choice.step, 1U);
        const auto numberOf = [&](std::uint32_t slot) { return (batch.firstSlot + slot + each - 1) / each; };
        addRange(list.proxies[{batch.style.glass, choice.step}],
                 {numberOf(cluster.slots.begin), numberOf(cluster.slots.end)});
    }
    const bool real = choice.form == Choice::Mesh && choice.step == 0;
    list.cost += choice.cost;
    list.fidelity.add({cluster.members, real ? cluster.members : 0, choice.error});
}

void joinRuns(DrawList& list) {
    std::ranges::stable_sort(list.runs, {}, [](const DrawList::Run& run) { return std::pair(run.batch, run.level); });
    std::vector<DrawList::Run> joined;
    for (const DrawList::Run& run : list.runs) {
        if (!joined.empty() && joined.back().batch == run.batch && joined.back().level == run.level &&
            joined.back().slots.end == run.slots.begin) {
            joined.back().slots.end = run.slots.end;
        } else {
            joined.push_back(run);
        }
    }
    list.runs = std::move(joined);
}

void addInPieces(std::vector<DrawList::Run>& runs, const DrawList::Run& run, std::size_t most) {
    const std::size_t primitives = run.slots.primitives(run.batch->shape->starts);
    if (primitives <= most) {
        runs.push_back(run);
    } else if (run.slots.size() > 1) {
        for (const Cluster& half : Cluster{run.slots}.halves()) {
            addInPieces(runs, {run.batch, 0, half.slots}, most);
        }
    } else {
        for (std::size_t first = 0; first < primitives; first += most) {
            const auto end = static_cast<std::uint32_t>(std::min(first + most, primitives));
            runs.push_back({run.batch, 0, run.slots, SlotRange{static_cast<std::uint32_t>(first), end}});
        }
    }
}

std::size_t grainFor(std::size_t budget) {
    return std::max(2 * callCost, budget / 2048);
}

} // namespace

NodeSet DrawList::objects(const GpuScene& scene, const NodeSet& among) const {
    IdSet slots;
    for (const Run& run : runs) {
        for (std::uint32_t slot = run.slots.begin; slot < run.slots.end; ++slot) {
            slots.insert(run.batch->firstSlot + slot);
        }
    }
    for (const auto& [kind, ranges] : proxies) {
        for (const SlotRange& range : ranges) {
            for (std::uint32_t number = range.begin; number < range.end; ++number) {
                slots.insert(number * std::max(kind.stride, 1U));
            }
        }
    }
    NodeSet drawn;
    auto batch = scene.batches().begin();
    for (const std::uint32_t slot : slots) {
        while (slot >= batch->firstSlot + batch->objects.size()) {
            ++batch;
        }
        if (const NodeId id = batch->objects[slot - batch->firstSlot]; among.contains(id)) {
            drawn.insert(id);
        }
    }
    return drawn;
}

DrawList planWithin(std::size_t budget, const GpuScene& scene, const SlotSet& slots, const Look& look,
                    MeshCache& meshes, Culling culling) {
    const CullingEffort effort{grainFor(budget), 1.0 / 16, 3000, scene.primitives() > budget,
                               culling == Culling::ToView};
    const std::vector<SeenCluster> clusters = clustersInView(scene, slots, look, effort);
    std::size_t realCost = 0;
    for (const SeenCluster& cluster : clusters) {
        realCost += cluster.primitives();
    }
    std::vector<Choice> choices;
    if (realCost <= budget) {
        std::ranges::transform(clusters, std::back_inserter(choices), realMesh);
    } else {
        choices = chooseWithin(budget, clusters);
        for (std::size_t i = 0; i < clusters.size(); ++i) {
            if (choices[i].form != Choice::Dots) {
                meshes.request(*clusters[i].batch->meshes, BatchMeshes::Levels);
            }
        }
    }
    DrawList list;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        add(list, clusters[i], available(choices[i], clusters[i], meshes));
    }
    joinRuns(list);
    return list;
}

DrawList planInFull(std::size_t budget, const GpuScene& scene, const SlotSet& slots, const Look& look) {
    DrawList list;
    for (const SeenCluster& cluster : clustersInView(scene, slots, look, {grainFor(budget), 1.0 / 64, 50'000, false})) {
        add(list, cluster, realMesh(cluster));
    }
    joinRuns(list);
    for (const DrawList::Run& run : std::exchange(list.runs, {})) {
        addInPieces(list.runs, run, std::max<std::size_t>(budget / 8, 1 << 14));
    }
    return list;
}

} // namespace lariat
