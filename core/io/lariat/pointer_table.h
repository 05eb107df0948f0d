#pragma once

#include "core/scene/scene_data.h"

#include <unordered_map>

namespace lariat {

/// Numbers shared things in the order in which they are met, so that a file holds each once.
template <class T>
class PointerTable {
public:
    /// `none` for a null pointer.
    std::uint32_t numberOf(const T* item) {
        if (item == nullptr) {
            return none;
        }
        const auto [entry, added] = numbers_.try_emplace(item, static_cast<std::uint32_t>(items_.size()));
        if (added) {
            items_.push_back(item);
        }
        return entry->second;
    }
    [[nodiscard]] const std::vector<const T*>& items() const { return items_; }

private:
    std::unordered_map<const T*, std::uint32_t> numbers_;
    std::vector<const T*> items_;
};

} // namespace lariat
