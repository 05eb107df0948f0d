#include "core/base/id_set.h"

namespace lariat {

IdSet::IdSet(std::initializer_list<std::uint32_t> ids) {
    insert(std::span(ids));
}

IdSet IdSet::withRoom(std::size_t limit) {
    IdSet set;
    set.words_.resize((limit + 63) / 64);
    return set;
}

std::size_t IdSet::size() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words_) {
        count += std::popcount(word);
    }
    return count;
}

IdSet& IdSet::operator|=(const IdSet& other) {
    words_.resize(std::max(words_.size(), other.words_.size()));
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or());
    return *this;
}

IdSet& IdSet::operator&=(const IdSet& other) {
    words_.resize(std::min(words_.size(), other.words_.size()));
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_and());
    return *this;
}

IdSet& IdSet::operator-=(const IdSet& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), [](auto a, auto b) { return a & ~b; });
    return *this;
}

IdSet& IdSet::operator^=(const IdSet& other) {
    words_.resize(std::max(words_.size(), other.words_.size()));
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_xor());
    return *this;
}

} // namespace lariat
