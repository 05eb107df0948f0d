#include "core/bvh/bvh.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <numeric>
#include <thread>

namespace lariat {
namespace {

constexpr std::size_t sliceSize = 16384;
constexpr std::size_t sampleSize = 128;

/// A box in the first three lanes.
struct FloatBox {
    Float4 low = splat(std::numeric_limits<float>::max());
    Float4 high = splat(std::numeric_limits<float>::lowest());

    void add(const FloatBox& other) {
        low = min4(low, other.low);
        high = max4(high, other.high);
    }
    [[nodiscard]] float area() const {
        const Float4 size = high - low;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }
};

struct Entry {
    std::array<float, 3> low;
    std::uint32_t item;
    Float4 high;

    [[nodiscard]] FloatBox box() const { return {Float4{low[0], low[1], low[2], 0}, high}; }
    [[nodiscard]] float position(int axis) const { return low[axis] + high[axis]; }
};

/// `std::swap` moves the members one by one, and a later load of the whole has to wait for those stores.
void swapWhole(Entry& a, Entry& b) {
    const auto first = std::bit_cast<std::array<Float4, 2>>(a);
    const auto second = std::bit_cast<std::array<Float4, 2>>(b);
    std::memcpy(&a, &second, sizeof a);
    std::memcpy(&b, &first, sizeof b);
}

/// A run of entries that will become one lane.
struct Run {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    FloatBox box;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
};

/// A node that is yet to be filled in.
struct Task {
    std::uint32_t node;
    Run run;
    std::size_t depth;
};

/// Splits entries top down by the surface area heuristic, in bins along the longest axis (Wald, 2007).
class Builder {
public:
    Builder(std::span<Entry> entries, std::uint32_t leafSize, float padding)
        : entries_(entries), leafSize_(leafSize), padding_(padding) {}

    [[nodiscard]] Run measure(std::uint32_t begin, std::uint32_t end) const {
        Run run{begin, end, {}};
        for (std::uint32_t i = begin; i < end; ++i) {
            run.box.add(entries_[i].box());
        }
        return run;
    }

    /// Builds the subtree of `root` in `nodes`. Returns the tasks of at most `leaveUpTo` entries, which it leaves
    /// undone.
    std::vector<Task> build(std::vector<Bvh::Node>& nodes, const Task& root, std::size_t leaveUpTo) const {
        std::vector<Task> left;
        std::vector<Task> tasks{root};
        while (!tasks.empty()) {
            const Task task = tasks.back();
            tasks.pop_back();
            if (task.run.size() <= leaveUpTo) {
                left.push_back(task);
                continue;
            }
            Bvh::Node node{};
            node.firstChild = static_cast<std::uint32_t>(nodes.size());
            const std::array<Run, 4> lanes = quarter(task);
            for (unsigned lane = 0; lane < 4; ++lane) {
                store(lanes[lane], node, lane);
                if (lanes[lane].size() > leafSize_) {
                    tasks.push_back({node.firstChild + node.innerLanes++, lanes[lane], task.depth + 1});
                }
            }
            nodes.resize(nodes.size() + node.innerLanes);
            nodes[task.node] = node;
        }
        return left;
    }

private:
    void store(const Run& run, Bvh::Node& node, unsigned lane) const {
        node.offsets[lane] = run.begin;
        node.offsets[lane + 1] = run.end;
        if (run.size() > 0) {
            node.usedLanes |= 1U << lane;
            for (int axis = 0; axis < 3; ++axis) {
                node.bounds[0][axis][lane] = run.box.low[axis] - padding_;
                node.bounds[1][axis][lane] = run.box.high[axis] + padding_;
            }
        }
    }

    /// Up to four adjacent runs, those too long for a leaf first.
    [[nodiscard]] std::array<Run, 4> quarter(const Task& task) const {
        // Sixteen levels of even splits bring any count down to one.
        const bool even = task.depth + 17 >= Bvh::maxDepth;
        const Run none{task.run.end, task.run.end, {}};
        std::array lanes{task.run, none, none, none};
        for (std::ptrdiff_t used = 1; used < 4; ++used) {
            const auto widest = std::ranges::max_element(lanes, {}, [&](const Run& run) {
                return run.size() <= leafSize_ ? -1 : (even ? static_cast<float>(run.size()) : run.box.area());
            });
            if (widest->size() <= leafSize_) {
                break;
            }
            std::shift_right(widest, lanes.end(), 1);
            std::tie(widest[0], widest[1]) = split(widest[1], even);
        }
        for (int pass = 0; pass < 3; ++pass) {
            for (int lane = 0; lane < 3; ++lane) {
                if (lanes[lane].size() <= leafSize_ && lanes[lane + 1].size() > leafSize_) {
                    exchange(lanes[lane], lanes[lane + 1]);
                }
            }
        }
        return lanes;
    }

    /// Lets a short run and the longer one after it change places. The order within a run is free.
    void exchange(Run& shorter, Run& longer) const {
        const std::uint32_t count = shorter.size();
        std::ranges::swap_ranges(entries_.subspan(shorter.begin, count), entries_.subspan(longer.end - count, count));
        std::swap(shorter.box, longer.box);
        shorter.end = longer.begin = longer.end - count;
    }

    [[nodiscard]] std::pair<Run, Run> split(const Run& run, bool even) const {
        const Float4 size = run.box.high - run.box.low;
        const int axis = size[0] >= size[1] && size[0] >= size[2] ? 0 : (size[1] >= size[2] ? 1 : 2);
        if (!even && run.size() > 2) {
            for (int turn = 0; turn < 3; ++turn) {
                if (const auto halves = splitByArea(run, (axis + turn) % 3)) {
                    return *halves;
                }
            }
        }
        const auto entries = entries_.subspan(run.begin, run.size());
        std::ranges::nth_element(entries, entries.begin() + run.size() / 2, {},
                                 [&](const Entry& entry) { return entry.position(axis); });
        const std::uint32_t middle = run.begin + run.size() / 2;
        return {measure(run.begin, middle), measure(middle, run.end)};
    }

    /// Fails if all the entries that it looks at fall in one bin.
    [[nodiscard]] std::optional<std::pair<Run, Run>> splitByArea(const Run& run, int axis) const {
        constexpr int binCount = 8;
        const float start = 2 * run.box.low[axis];
        const float scale = binCount / std::max(2 * run.box.high[axis] - start, 1e-30F);
        const auto binOf = [=](const Entry& entry) {
            return std::min(static_cast<int>((entry.position(axis) - start) * scale), binCount - 1);
        };
        const auto entries = entries_.subspan(run.begin, run.size());
        std::array<FloatBox, binCount> boxes;
        std::array<std::uint32_t, binCount> counts{};
        // A sample places the split of a long run nearly as well. An odd step does not fall in with a mesh's rhythm.
        const std::size_t step = entries.size() / sampleSize | 1;
        for (std::size_t i = 0; i < entries.size(); i += step) {
            const int bin = binOf(entries[i]);
            boxes[bin].add(entries[i].box());
            ++counts[bin];
        }
        const std::uint32_t sampleEnd = run.begin + std::accumulate(counts.begin(), counts.end(), 0U);

        std::array<FloatBox, binCount> fromBin = boxes;
        for (int bin = binCount - 2; bin > 0; --bin) {
            fromBin[bin].add(fromBin[bin + 1]);
        }
        std::optional<std::pair<Run, Run>> best;
        double bestCost = infinity;
        int bestBin = 0;
        Run below{run.begin, run.begin, {}};
        for (int bin = 1; bin < binCount; ++bin) {
            below.box.add(boxes[bin - 1]);
            below.end += counts[bin - 1];
            const Run above{below.end, sampleEnd, fromBin[bin]};
            const double cost = double{below.box.area()} * below.size() + double{above.box.area()} * above.size();
            if (below.size() > 0 && above.size() > 0 && cost < bestCost) {
                best = {below, above};
                bestCost = cost;
                bestBin = bin;
            }
        }
        if (!best) {
            return std::nullopt;
        }
        std::uint32_t lower = 0;
        for (Entry& entry : entries) { // a partition without a branch, which would be guessed wrong half the time
            const bool goesBelow = binOf(entry) < bestBin;
            swapWhole(entry, entries[lower]);
            lower += goesBelow ? 1 : 0;
        }
        return step == 1 ? *best
                         : std::pair(measure(run.begin, run.begin + lower), measure(run.begin + lower, run.end));
    }

    std::span<Entry> entries_;
    std::uint32_t leafSize_;
    float padding_;
};

/// Builds the top of the tree, then the subtrees below it on all cores.
std::vector<Bvh::Node> buildNodes(const Builder& builder, const Run& all) {
    std::vector<Bvh::Node> nodes(1);
    const std::size_t pieces = std::clamp(2 * std::thread::hardware_concurrency(), 4U, 12U);
    const std::size_t subtreeSize = all.size() > sliceSize ? all.size() / pieces : 0;
    std::vector<Task> tasks = builder.build(nodes, {0, all, 0}, subtreeSize);
    std::ranges::stable_sort(tasks, std::greater(),
                             [](const Task& task) { return task.run.size(); }); // so that cores end together
    std::vector<std::vector<Bvh::Node>> subtrees(tasks.size(), std::vector<Bvh::Node>(1));
    parallelEach(tasks.size(), [&](std::size_t i) {
        subtrees[i].reserve(tasks[i].run.size() / 4);
        builder.build(subtrees[i], {0, tasks[i].run, tasks[i].depth}, 0);
    });

    std::size_t total = nodes.size();
    for (const auto& subtree : subtrees) {
        total += subtree.size() - 1;
    }
    nodes.reserve(total);
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        std::vector<Bvh::Node> subtree = std::move(subtrees[i]);
        for (Bvh::Node& node : subtree) {
            node.firstChild += static_cast<std::uint32_t>(nodes.size() - 1);
        }
        nodes[tasks[i].node] = subtree.front();
        nodes.insert(nodes.end(), subtree.begin() + 1, subtree.end());
    }
    nodes.shrink_to_fit();
    return nodes;
}

std::vector<std::uint32_t> numbersBelow(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

} // namespace

Bvh::Bvh(std::size_t count, const std::function<Box(std::uint32_t)>& boxOf, std::uint32_t leafSize)
    : Bvh(numbersBelow(count), boxOf, leafSize) {}

Bvh::Bvh(std::vector<std::uint32_t> items, const std::function<Box(std::uint32_t)>& boxOf, std::uint32_t leafSize)
    : items_(std::move(items)) {
    if (items_.empty()) {
        return;
    }
    std::mutex boundsLock;
    parallelFor(items_.size(), sliceSize, [&](std::size_t begin, std::size_t end) {
        Box slice;
        for (std::size_t i = begin; i < end; ++i) {
            slice.add(boxOf(items_[i]));
        }
        const std::scoped_lock lock(boundsLock);
        bounds_.add(slice);
    });
    centre_ = bounds_.centre();

    // Left unset, so that its pages are first touched on all cores.
    const auto room = std::make_unique_for_overwrite<Entry[]>(items_.size()); // NOLINT(*-avoid-c-arrays)
    const std::span entries(room.get(), items_.size());
    parallelFor(items_.size(), sliceSize, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Box box = boxOf(items_[i]);
            const glm::vec3 low(box.min - centre_);
            const glm::vec3 high(box.max - centre_);
            entries[i] = {{low.x, low.y, low.z}, items_[i], Float4{high.x, high.y, high.z, 0}};
        }
    });

    // Sixteen float steps of the largest coordinate, and the rounding of the doubles that they came from.
    const double padding = 1e-6 * maxComponent(bounds_.size()) + 1e-14 * maxComponent(glm::abs(centre_)) + 1e-20;
    const Builder builder(entries, leafSize, static_cast<float>(padding));
    nodes_ = buildNodes(builder, builder.measure(0, static_cast<std::uint32_t>(entries.size())));
    std::ranges::transform(entries, items_.begin(), &Entry::item);
}

} // namespace lariat
