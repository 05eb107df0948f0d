#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace lariat {

/// Numbers sorted into buckets, in one allocation.
class Buckets {
public:
    /// Puts each number i into bucket `keys[i]`, which is below `bucketCount`.
    Buckets(std::span<const std::uint32_t> keys, std::size_t bucketCount)
        : starts_(bucketCount + 2), members_(keys.size()) {
        for (const std::uint32_t key : keys) {
            ++starts_[key + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t i = 0; i < keys.size(); ++i) {
            members_[starts_[keys[i] + 1]++] = i;
        }
    }

    std::span<const std::uint32_t> operator[](std::size_t bucket) const {
        return std::span(members_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> members_;
};

} // namespace lariat
