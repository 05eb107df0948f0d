#include "core/base/digest.h"

#include <array>
#include <xxhash.h>

namespace lariat {

Digest digestOf(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

Digest joined(Digest first, Digest second) {
    const std::array both{first, second};
    return digestOfItems(&both);
}

} // namespace lariat
