#pragma once

#include "core/scene/properties.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace lariat {

/// Remembers what a test said of the properties that it saw lately. Since they are interned, a million objects need few
/// tests, and the rest of their properties are known by address, without being read.
template <class Test>
class PropertyMemo {
public:
    explicit PropertyMemo(Test test) : test_(std::move(test)) {}

    [[nodiscard]] bool holdsForAny(Properties::View properties) {
        return std::ranges::any_of(properties, [&](const Property& property) {
            Slot& slot = slots_[reinterpret_cast<std::uintptr_t>(&property) / sizeof(Property) % slotCount];
            if (slot.property != &property) {
                slot = {&property, test_(property)};
            }
            return slot.holds;
        });
    }

private:
    struct Slot {
        const Property* property = nullptr;
        bool holds = false;
    };
    static constexpr std::size_t slotCount = 2048;

    Test test_;
    std::vector<Slot> slots_ = std::vector<Slot>(slotCount);
};

} // namespace lariat
