#pragma once

#include "core/io/lariat/output_file.h"

#include <charconv>
#include <glm/glm.hpp>

namespace lariat {

/// An `OutputFile` for many small writes.
class BufferedFile {
public:
    /// With a `tally`, it makes no file, and only adds the bytes to that.
    BufferedFile(const QString& path, std::size_t* tally) : tally_(tally) {
        if (tally == nullptr) {
            file_.emplace(path);
        }
    }

    /// One that keeps all in memory, for `take`.
    BufferedFile() = default;
    [[nodiscard]] std::string take() { return std::move(pending_); }

    BufferedFile& operator<<(std::string_view text) {
        pending_ += text;
        if (pending_.size() >= 1 << 18 && (file_ || tally_ != nullptr)) {
            flush();
        }
        return *this;
    }
    /// The value's own bytes.
    template <class T>
    void binary(const T& value) {
        static_assert(std::is_trivially_copyable_v<T> && std::endian::native == std::endian::little);
        *this << std::string_view(reinterpret_cast<const char*>(&value), sizeof value);
    }
    /// The shortest digits that give the number back, in any locale.
    template <class Number>
    BufferedFile& number(Number value) {
        std::array<char, 32> digits;
        return *this << std::string_view(digits.data(),
                                         std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
    }
    /// Each component, after a space.
    template <int N, class T>
    BufferedFile& numbers(const glm::vec<N, T>& values) {
        for (int i = 0; i < N; ++i) {
            (*this << " ").number(values[i] + T{0}); // never -0
        }
        return *this;
    }

    void flush() {
        if (file_) {
            file_->write(pending_);
        } else {
            *tally_ += pending_.size();
        }
        pending_.clear();
    }
    void sync() {
        flush();
        if (file_) {
            file_->sync();
        }
    }
    void commit() {
        flush();
        if (file_) {
            file_->commit();
        }
    }

private:
    std::size_t* tally_ = nullptr;
    std::optional<OutputFile> file_;
    std::string pending_;
};

} // namespace lariat
