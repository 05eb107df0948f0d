#pragma once

#include <cstdint>
#include <string_view>

namespace lariat {

/// A hash of 64 bits, which stands for what it was made from. It is XXH3, so it is the same everywhere, and may be
/// saved.
using Digest = std::uint64_t;

[[nodiscard]] Digest digestOf(std::string_view bytes);

/// For items without padding.
template <class T>
[[nodiscard]] Digest digestOfItems(const T* items, std::size_t count = 1) {
    return digestOf({reinterpret_cast<const char*>(items), count * sizeof(T)});
}

/// The order matters.
[[nodiscard]] Digest joined(Digest first, Digest second);

} // namespace lariat
