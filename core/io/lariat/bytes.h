#pragma once

#include "core/base/column.h"
#include "core/base/error.h"

#include <bit>
#include <cstring>
#include <span>
#include <string_view>

namespace lariat {

static_assert(std::endian::native == std::endian::little, "documents are little-endian and are copied as they are");

/// A value whose bytes in memory are its bytes in a file.
template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

/// Appends the building blocks of a document.
class ByteWriter {
public:
    void raw(const void* data, std::size_t size) {
        bytes_.append(static_cast<const char*>(data), static_cast<qsizetype>(size));
    }
    template <Plain T>
    void value(const T& item) {
        raw(&item, sizeof item);
    }
    void count(std::size_t number);
    /// Bytes that are not UTF-8 become U+FFFD, so that what is written can always be read.
    void text(std::string_view utf8);
    /// A count, then the items.
    template <class Container>
    void array(const Container& items) {
        static_assert(Plain<typename Container::value_type>);
        count(items.size());
        raw(items.data(), items.size() * sizeof(typename Container::value_type));
    }
    /// Fills in a number whose place was kept earlier.
    void patch(std::size_t offset, std::uint64_t number) {
        std::memcpy(bytes_.data() + offset, &number, sizeof number);
    }

    void truncate(std::size_t size) { bytes_.truncate(static_cast<qsizetype>(size)); }

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    [[nodiscard]] const QByteArray& bytes() const { return bytes_; }

private:
    QByteArray bytes_;
};

/// Throws the `Error` for a document whose `what` makes no sense.
[[noreturn]] void throwDamaged(const char* what);

inline void require(bool holds, const char* what) {
    if (!holds) {
        throwDamaged(what);
    }
}

/// Reads what `ByteWriter` writes. It never reads past the end, or allocates for items that cannot be there.
class ByteReader {
public:
    explicit ByteReader(QByteArrayView bytes) : rest_(bytes) {}

    QByteArrayView raw(std::uint64_t size) {
        require(size <= left(), QT_TRANSLATE_NOOP("lariat::Text", "a length reaches past its chunk"));
        const QByteArrayView taken = rest_.first(static_cast<qsizetype>(size));
        rest_ = rest_.sliced(taken.size());
        return taken;
    }
    template <Plain T>
    T value() {
        T item;
        std::memcpy(&item, raw(sizeof item).data(), sizeof item);
        return item;
    }
    /// One byte, from 0 to `last`.
    template <class T>
    T choice(T last) {
        const auto number = value<std::uint8_t>();
        require(number <= static_cast<unsigned>(last), QT_TRANSLATE_NOOP("lariat::Text", "a setting is unknown"));
        return static_cast<T>(number);
    }
    /// The number of items that follow, each at least `itemSize` bytes long.
    std::uint32_t count(std::size_t itemSize) {
        const auto number = value<std::uint32_t>();
        require(number <= left() / itemSize, QT_TRANSLATE_NOOP("lariat::Text", "a count reaches past its chunk"));
        return number;
    }
    std::string text();
    template <class Container>
    void array(Container& items) {
        using Item = typename Container::value_type;
        static_assert(Plain<Item>);
        items.resize(count(sizeof(Item)));
        if (const QByteArrayView bytes = raw(items.size() * sizeof(Item)); !bytes.empty()) {
            std::memcpy(items.data(), bytes.data(), bytes.size());
        }
    }

    template <class T>
    void array(Column<T>& column) {
        std::vector<T> items;
        array(items);
        column = std::move(items);
    }

    [[nodiscard]] std::size_t left() const { return rest_.size(); }

private:
    QByteArrayView rest_;
};

} // namespace lariat
