#pragma once

#include "render/gl/gl.h"

#include <algorithm>

namespace lariat {

/// An array in video memory that shaders read by index. The context must be current, also when it is destroyed.
class BufferTexture {
public:
    BufferTexture(Gl& gl, GLenum format, std::size_t texelBytes);

    /// Keeps what it holds. Throws `Error` if the driver has no room.
    void reserve(std::size_t bytes);
    template <class T>
    void write(std::size_t first, std::span<const T> items) {
        writeBytes(first * sizeof(T), std::as_bytes(items));
    }
    void bind(Program& program, Program::Uniform sampler, int unit) const;

private:
    void writeBytes(std::size_t offset, std::span<const std::byte> bytes);

    Gl& gl_;
    GLenum format_;
    std::size_t mostBytes_;
    GlTexture texture_;
    std::unique_ptr<GlBuffer> buffer_;
    std::size_t capacity_ = 0;
};

/// A `BufferTexture` that remembers its items, and so uploads only those that change.
template <class T>
class Table {
public:
    Table(Gl& gl, GLenum format, std::size_t texelBytes = sizeof(T)) : texture_(gl, format, texelBytes) {}

    void set(std::vector<T> items) {
        constexpr std::size_t page = std::max<std::size_t>(256 / sizeof(T), 1);
        texture_.reserve(items.size() * sizeof(T));
        const auto isKnown = [&](std::size_t first) {
            const std::size_t end = std::min(first + page, items.size());
            return end <= items_.size() && std::equal(items.data() + first, items.data() + end, items_.data() + first);
        };
        for (std::size_t first = 0; first < items.size(); first += page) {
            const std::size_t begin = first;
            while (first < items.size() && !isKnown(first)) {
                first += page;
            }
            texture_.write<T>(begin, std::span(items).first(std::min(first, items.size())).subspan(begin));
        }
        items_ = std::move(items);
    }

    [[nodiscard]] const std::vector<T>& items() const { return items_; }
    [[nodiscard]] const BufferTexture& texture() const { return texture_; }

private:
    BufferTexture texture_;
    std::vector<T> items_;
};

} // namespace lariat
