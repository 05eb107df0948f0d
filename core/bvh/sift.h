#pragma once

#include "core/bvh/walk_region.h"

#include <memory>

namespace lariat {

/// A list that is written without a branch: each value is stored, and then counted or not.
template <class Value>
class Tray {
public:
    /// For four more offers.
    void makeRoom() {
        if (size_ + 4 > room_) {
            room_ = std::max<std::size_t>(256, 4 * room_);
            auto larger = std::make_unique_for_overwrite<Value[]>(room_); // NOLINT(*-avoid-c-arrays)
            std::copy_n(values_.get(), size_, larger.get());
            values_ = std::move(larger);
        }
    }
    void offer(const Value& value, unsigned isKept) {
        values_[size_] = value;
        size_ += isKept;
    }

    [[nodiscard]] std::span<const Value> kept() const { return {values_.get(), size_}; }

private:
    std::unique_ptr<Value[]> values_; // NOLINT(*-avoid-c-arrays)
    std::size_t size_ = 0;
    std::size_t room_ = 0;
};

/// What a region has of a tree with one item to a leaf, by their places in `Bvh::items`.
struct Sifted {
    struct Stretch {
        std::uint32_t begin;
        std::uint32_t end;
    };

    Tray<Stretch> inside;
    Tray<Undecided> crossing;
};

/// All that `walkRegion` would visit, and sooner: it goes level by level, so no node waits for the one before it.
template <class Classify>
[[nodiscard]] Sifted sift(const Sieve<Classify>& sieve) {
    constexpr std::size_t lookAhead = 4;
    const Bvh& tree = sieve.tree();
    Sifted found;
    Tray<Undecided> queue;
    queue.makeRoom();
    queue.offer({0, sieve.tests()}, tree.empty() ? 0 : 1);
    for (std::size_t next = 0; next < queue.kept().size(); ++next) {
        const Bvh::Node& node = tree.node(queue.kept()[next].id);
        const auto [lanes, open] = sieve.judge(node, queue.kept()[next].open);
        const unsigned inside = lanes & lanesWhere(open == 0);
        const unsigned inner = lanes & ~inside & ((1U << node.innerLanes) - 1);
        const unsigned crossing = lanes & ~inside & ~inner;
        queue.makeRoom();
        found.inside.makeRoom();
        found.crossing.makeRoom();
#pragma GCC unroll 4
        for (unsigned lane = 0; lane < 4; ++lane) {
            queue.offer({node.firstChild + lane, static_cast<Tests>(open[lane])}, inner >> lane & 1);
            found.inside.offer({node.offsets[lane], node.offsets[lane + 1]}, inside >> lane & 1);
            found.crossing.offer({node.offsets[lane], static_cast<Tests>(open[lane])}, crossing >> lane & 1);
        }
        const Bvh::Node& later = tree.node(queue.kept()[std::min(next + lookAhead, queue.kept().size() - 1)].id);
        __builtin_prefetch(&later);
        __builtin_prefetch(&later.offsets);
    }
    return found;
}

} // namespace lariat
