#include "core/revisions/pairing.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <queue>
#include <vector>

namespace lariat {
namespace {

/// A k-d tree from which points can be taken, which a `Bvh` does not allow. The middle of each range splits it.
class FreePoints {
public:
    struct Found {
        double squared = infinity;
        std::size_t place = 0;

        auto operator<=>(const Found&) const = default;
    };

    explicit FreePoints(std::span<const Vec3> points) {
        entries_.reserve(points.size());
        for (std::uint32_t number = 0; number < points.size(); ++number) {
            entries_.push_back({points[number], number});
        }
        split(0, entries_.size());
    }

    [[nodiscard]] bool empty() const { return entries_.empty() || entries_[entries_.size() / 2].free == 0; }
    [[nodiscard]] bool isFree(const Found& found) const { return !entries_[found.place].taken; }
    [[nodiscard]] std::size_t numberOf(const Found& found) const { return entries_[found.place].number; }

    /// Of those that are farther than `passed`.
    [[nodiscard]] Found nearestTo(const Vec3& point, const Found& passed = {-1, 0}) const {
        Search state{point, passed};
        search(state, 0, entries_.size());
        return state.found;
    }

    void take(const Found& found) {
        entries_[found.place].taken = true;
        for (std::size_t begin = 0, end = entries_.size(); begin < end;) {
            const std::size_t middle = (begin + end) / 2;
            --entries_[middle].free;
            begin = found.place >= middle ? middle + 1 : begin;
            end = found.place <= middle ? middle : end;
        }
    }

private:
    struct Search {
        Vec3 point;
        Found passed;
        Found found{};
        int visitsLeft = 128;
    };

    struct Entry {
        Vec3 point;
        std::uint32_t number;
        std::uint32_t free = 0; ///< in the range that it splits
        std::uint8_t axis = 0;
        bool taken = false;
    };

    void split(std::size_t begin, std::size_t end) {
        if (begin == end) {
            return;
        }
        const auto range = std::span(entries_).subspan(begin, end - begin);
        Box box;
        for (const Entry& entry : range) {
            box.add(entry.point);
        }
        const Vec3 size = box.size();
        const std::uint8_t axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
        const std::size_t middle = (begin + end) / 2;
        std::ranges::nth_element(range, range.begin() + static_cast<std::ptrdiff_t>(middle - begin), {},
                                 [=](const Entry& entry) { return entry.point[axis]; });
        entries_[middle].axis = axis;
        entries_[middle].free = static_cast<std::uint32_t>(range.size());
        split(begin, middle);
        split(middle + 1, end);
    }

    void search(Search& state, std::size_t begin, std::size_t end) const {
        const std::size_t middle = (begin + end) / 2;
        if (begin == end || entries_[middle].free == 0 || (--state.visitsLeft < 0 && state.found.squared < infinity)) {
            return;
        }
        const Entry& entry = entries_[middle];
        const Vec3 offset = state.point - entry.point;
        if (const Found here{glm::dot(offset, offset), middle};
            !entry.taken && here < state.found && here > state.passed) {
            state.found = here;
        }
        const double beyond = offset[entry.axis];
        const std::array halves{std::pair(begin, middle), std::pair(middle + 1, end)};
        const auto [near, far] = beyond < 0 ? std::pair(halves[0], halves[1]) : std::pair(halves[1], halves[0]);
        search(state, near.first, near.second);
        if (beyond * beyond < state.found.squared) {
            search(state, far.first, far.second);
        }
    }

    std::vector<Entry> entries_;
};

} // namespace

void pairNearest(std::span<const Vec3> from, std::span<const Vec3> to,
                 const std::function<bool(std::size_t, std::size_t)>& offer, Progress& progress) {
    struct Wish {
        FreePoints::Found found;
        std::size_t number = 0;
        int turnsLeft = 8;

        auto operator<=>(const Wish&) const = default;
    };
    FreePoints points(to);
    std::vector<Wish> wishes(from.size());
    parallelFor(from.size(), 4096, [&](std::size_t begin, std::size_t end) {
        progress.report(progress.fraction());
        for (std::size_t number = begin; number < end; ++number) {
            wishes[number] = {points.nearestTo(from[number]), number};
        }
    });
    std::priority_queue<Wish, std::vector<Wish>, std::greater<>> queue({}, std::move(wishes));
    while (!queue.empty() && !points.empty()) {
        progress.report(progress.fraction());
        auto [found, number, turnsLeft] = queue.top();
        queue.pop();
        if (turnsLeft == 0) { // it waits no longer for those that are nearer
            found = points.nearestTo(from[number]);
        }
        if (found.squared < infinity && points.isFree(found) && offer(number, points.numberOf(found))) {
            points.take(found);
        } else if (found.squared < infinity && turnsLeft > 0) {
            queue.push({points.nearestTo(from[number], found), number, turnsLeft - 1});
        }
    }
}

} // namespace lariat
