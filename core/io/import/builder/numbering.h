#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace lariat {

/// Numbers triples in the order in which they first come. It finds the vertices that faces share, for which
/// `std::unordered_map` is several times too slow.
class TripleNumbering {
public:
    using Triple = std::array<std::uint32_t, 3>;

    struct Entry {
        std::uint32_t number;
        bool fresh;
    };

    explicit TripleNumbering(std::size_t expected) : slots_(std::bit_ceil(2 * expected + 2), vacant) {
        triples_.reserve(expected);
    }

    Entry numberOf(const Triple& triple) {
        std::uint32_t& slot = slotFor(triple);
        if (slot != vacant) {
            return {slot, false};
        }
        const std::uint32_t number = slot = static_cast<std::uint32_t>(triples_.size());
        triples_.push_back(triple);
        if (2 * triples_.size() > slots_.size()) {
            grow();
        }
        return {number, true};
    }

    /// Starts to fetch the memory that `numberOf` will need, which a large table mostly waits for.
    /// GCC drops a call to it unless it is inlined first.
    [[gnu::always_inline]] void expect(const Triple& triple) const { __builtin_prefetch(&slots_[homeOf(triple)]); }

private:
    static constexpr std::uint32_t vacant = ~0U;

    [[nodiscard]] std::size_t homeOf(const Triple& triple) const {
        constexpr std::uint64_t golden = 0x9e37'79b9'7f4a'7c15; // 2^64 over the golden ratio
        std::uint64_t hash = 0;
        for (const std::uint32_t word : triple) {
            hash = (std::rotl(hash, 32) ^ word) * golden;
        }
        return hash >> (64 - std::countr_zero(slots_.size()));
    }

    /// The slot that holds the triple's number, or else the vacant one where it belongs.
    std::uint32_t& slotFor(const Triple& triple) {
        for (std::size_t place = homeOf(triple);; place = (place + 1) & (slots_.size() - 1)) {
            if (slots_[place] == vacant) {
                return slots_[place];
            }
            if (const Triple& held = triples_[slots_[place]];
                held[0] == triple[0] && held[1] == triple[1] && held[2] == triple[2]) {
                return slots_[place];
            }
        }
    }

    void grow() {
        slots_.assign(2 * slots_.size(), vacant);
        for (std::uint32_t number = 0; number < triples_.size(); ++number) {
            slotFor(triples_[number]) = number;
        }
    }

    std::vector<std::uint32_t> slots_; ///< a power of two, and at most half full
    std::vector<Triple> triples_;
};

} // namespace lariat
