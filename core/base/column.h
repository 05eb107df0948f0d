#pragma once

#include <algorithm>
#include <atomic>
#include <span>
#include <utility>
#include <vector>

namespace lariat {

/// An array whose copies share their items until one is written to, so a copy for another thread is cheap.
/// Every call that is not const first makes the items this column's own, and changes nothing if that throws.
template <class T>
class Column {
public:
    using value_type = T;

    Column() = default;
    Column(std::vector<T> items) : block_(new Block{std::move(items)}), items_(block_->items) {}
    Column(const Column& other) noexcept : block_(other.block_), items_(other.items_) {
        if (block_ != nullptr) {
            block_->owners.fetch_add(1, std::memory_order_relaxed);
        }
    }
    Column(Column&& other) noexcept
        : block_(std::exchange(other.block_, nullptr)), items_(std::exchange(other.items_, {})) {}
    Column& operator=(Column other) noexcept {
        std::swap(block_, other.block_);
        std::swap(items_, other.items_);
        return *this;
    }
    ~Column() {
        if (block_ != nullptr && block_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            delete block_;
        }
    }

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] const T& operator[](std::size_t row) const { return items_[row]; }
    /// For reading a column that is not const, without copying it.
    [[nodiscard]] const T& at(std::size_t row) const { return items_[row]; }
    [[nodiscard]] const T* data() const { return items_.data(); }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + items_.size(); }
    bool operator==(const Column& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

    T& operator[](std::size_t row) { return writable()[row]; }
    std::span<T> writable() {
        reserve(size());
        return items_;
    }
    /// After this, nothing allocates until the column is copied, or grows past `count` rows.
    void reserve(std::size_t count) {
        if (isShared()) {
            std::vector<T> own;
            own.reserve(std::max(count, size()));
            own.assign(begin(), end());
            *this = Column(std::move(own));
        } else if (count > block_->items.capacity()) {
            block_->items.reserve(std::max(count, size() + size() / 2));
            items_ = block_->items;
        }
    }
    void resize(std::size_t count) {
        reserve(count);
        block_->items.resize(count);
        items_ = block_->items;
    }
    void append(T item) {
        reserve(size() + 1);
        block_->items.push_back(std::move(item));
        items_ = block_->items;
    }

private:
    struct Block {
        std::vector<T> items;
        std::atomic<std::size_t> owners = 1;
    };

    /// It acquires, so a write that follows comes after the reads of a thread that has just let go of its copy.
    [[nodiscard]] bool isShared() const {
        return block_ == nullptr || block_->owners.load(std::memory_order_acquire) > 1;
    }

    Block* block_ = nullptr;
    std::span<T> items_; ///< the block's, kept here to spare each read a step
};

/// A column of pointers that takes no memory for as long as all are null.
template <class T>
class SparseColumn {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// If not, all rows are null.
    [[nodiscard]] bool isFilled() const { return filled_; }
    [[nodiscard]] const T& operator[](std::size_t row) const {
        static const T null;
        return filled_ ? items_[row] : null;
    }

    T& operator[](std::size_t row) { return writable()[row]; }
    std::span<T> writable() {
        items_.resize(size_);
        filled_ = true;
        return items_.writable();
    }
    /// As `Column::reserve`, if it is filled.
    void reserve(std::size_t count) {
        if (filled_) {
            items_.reserve(count);
        }
    }
    void resize(std::size_t count) {
        if (filled_) {
            items_.resize(count);
        }
        size_ = count;
    }
    void append(T item) {
        if (filled_ || item) {
            writable();
            items_.append(std::move(item));
        }
        ++size_;
    }

private:
    Column<T> items_;
    std::size_t size_ = 0;
    bool filled_ = false;
};

} // namespace lariat
