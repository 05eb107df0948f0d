#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace lariat {

/// A set of small integers, one bit each. It grows as needed, and iterates in rising order.
class IdSet {
public:
    class Iterator {
    public:
        using value_type = std::uint32_t;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::forward_iterator_tag;
        using pointer = void;
        using reference = value_type;

        Iterator() = default;
        Iterator(std::span<const std::uint64_t> words, std::size_t word)
            : words_(words), word_(word), bits_(word < words.size() ? words[word] : 0) {
            skipEmptyWords();
        }
        value_type operator*() const { return static_cast<value_type>(word_ * 64 + std::countr_zero(bits_)); }
        Iterator& operator++() {
            bits_ &= bits_ - 1;
            skipEmptyWords();
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return word_ == other.word_ && bits_ == other.bits_; }

    private:
        void skipEmptyWords() {
            while (bits_ == 0 && word_ < words_.size()) {
                ++word_;
                bits_ = word_ < words_.size() ? words_[word_] : 0;
            }
        }

        std::span<const std::uint64_t> words_;
        std::size_t word_ = 0;
        std::uint64_t bits_ = 0;
    };

    IdSet() = default;
    IdSet(std::initializer_list<std::uint32_t> ids);
    /// An empty set with room for the ids below `limit`.
    static IdSet withRoom(std::size_t limit);

    [[nodiscard]] bool contains(std::uint32_t id) const {
        return id / 64 < words_.size() && (words_[id / 64] & bit(id)) != 0;
    }
    void insert(std::uint32_t id) {
        if (id / 64 >= words_.size()) {
            words_.resize(id / 64 + 1);
        }
        words_[id / 64] |= bit(id);
    }
    void insert(std::span<const std::uint32_t> ids) {
        for (const std::uint32_t id : ids) {
            insert(id);
        }
    }
    void erase(std::uint32_t id) {
        if (id / 64 < words_.size()) {
            words_[id / 64] &= ~bit(id);
        }
    }

    [[nodiscard]] bool empty() const { return begin() == end(); }
    /// Counts the members, in time proportional to the largest.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::size_t bytes() const { return words_.size() * sizeof(std::uint64_t); }
    [[nodiscard]] Iterator begin() const { return {words_, 0}; }
    [[nodiscard]] Iterator end() const { return {words_, words_.size()}; }
    [[nodiscard]] std::vector<std::uint32_t> toVector() const { return {begin(), end()}; }

    IdSet& operator|=(const IdSet& other);
    IdSet& operator&=(const IdSet& other);
    IdSet& operator-=(const IdSet& other);
    IdSet& operator^=(const IdSet& other);
    friend IdSet operator|(IdSet a, const IdSet& b) { return std::move(a |= b); }
    friend IdSet operator&(IdSet a, const IdSet& b) { return std::move(a &= b); }
    friend IdSet operator-(IdSet a, const IdSet& b) { return std::move(a -= b); }
    friend IdSet operator^(IdSet a, const IdSet& b) { return std::move(a ^= b); }
    bool operator==(const IdSet& other) const { return (*this ^ other).empty(); }

private:
    friend class PackedIds;

    static std::uint64_t bit(std::uint32_t id) { return std::uint64_t{1} << (id % 64); }

    std::vector<std::uint64_t> words_;
};

/// Puts long stretches of one list of ids into a set quickly. Things that stand together mostly have ids that are close
/// together too, so a block of the list is kept as the few words of a set that it makes up.
class PackedIds {
public:
    PackedIds() = default;
    /// `ids` must outlive it.
    explicit PackedIds(std::span<const std::uint32_t> ids);

    /// `stretch` must be a part of that list, and `set` must have room for all of it.
    void insert(std::span<const std::uint32_t> stretch, IdSet& set) const {
        if (stretch.size() < blockSize) {
            insertEach(stretch, set);
        } else {
            insertBlocks(stretch, set);
        }
    }

private:
    static constexpr std::size_t blockSize = 32;

    struct Word {
        std::uint64_t bits;
        std::uint32_t place;
    };

    static void insertEach(std::span<const std::uint32_t> ids, IdSet& set) {
        for (const std::uint32_t id : ids) {
            set.words_[id / 64] |= IdSet::bit(id);
        }
    }
    void insertBlocks(std::span<const std::uint32_t> stretch, IdSet& set) const;

    std::span<const std::uint32_t> ids_;
    std::vector<Word> words_;               ///< empty if the ids are too scattered to gain by it
    std::vector<std::uint32_t> firstWords_; ///< of each whole block, and past the last
};

} // namespace lariat
