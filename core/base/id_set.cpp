#include "core/base/id_set.h"

#include <utility>

namespace lariat {
namespace {

/// With one end to test, unlike `std::ranges::transform`, the loop is vectorised.
template <class Combine>
void combineWords(std::span<std::uint64_t> own, std::span<const std::uint64_t> other, const Combine& combine) {
    own = own.first(std::min(own.size(), other.size()));
    std::transform(own.begin(), own.end(), other.begin(), own.begin(), combine);
}

} // namespace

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
    combineWords(words_, other.words_, std::bit_or());
    return *this;
}

IdSet& IdSet::operator&=(const IdSet& other) {
    words_.resize(std::min(words_.size(), other.words_.size()));
    combineWords(words_, other.words_, std::bit_and());
    return *this;
}

IdSet& IdSet::operator-=(const IdSet& other) {
    combineWords(words_, other.words_, [](auto a, auto b) { return a & ~b; });
    return *this;
}

IdSet& IdSet::operator^=(const IdSet& other) {
    words_.resize(std::max(words_.size(), other.words_.size()));
    combineWords(words_, other.words_, std::bit_xor());
    return *this;
}

PackedIds::PackedIds(std::span<const std::uint32_t> ids) : ids_(ids), firstWords_{0} {
    IdSet block = IdSet::withRoom(ids.empty() ? 0 : std::size_t{std::ranges::max(ids)} + 1);
    for (auto rest = ids; rest.size() >= blockSize; rest = rest.subspan(blockSize)) {
        insertEach(rest.first(blockSize), block);
        for (const std::uint32_t id : rest.first(blockSize)) {
            if (std::uint64_t& bits = block.words_[id / 64]; bits != 0) {
                words_.push_back({std::exchange(bits, 0), id / 64});
            }
        }
        firstWords_.push_back(static_cast<std::uint32_t>(words_.size()));
        if (words_.size() > ids.size() / 3) {
            words_.clear();
            break;
        }
    }
    words_.shrink_to_fit();
}

void PackedIds::insertBlocks(std::span<const std::uint32_t> stretch, IdSet& set) const {
    if (words_.empty()) {
        insertEach(stretch, set);
        return;
    }
    const auto begin = static_cast<std::size_t>(stretch.data() - ids_.data());
    const std::size_t firstBlock = (begin + blockSize - 1) / blockSize;
    const std::size_t endBlock = (begin + stretch.size()) / blockSize;
    insertEach(stretch.first(firstBlock * blockSize - begin), set);
    for (std::uint32_t word = firstWords_[firstBlock]; word < firstWords_[endBlock]; ++word) {
        set.words_[words_[word].place] |= words_[word].bits;
    }
    insertEach(stretch.subspan(endBlock * blockSize - begin), set);
}

} // namespace lariat
