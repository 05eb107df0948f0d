#pragma once

#include "core/io/import/ifc/faults.h"
#include "core/io/import/part21/file.h"

#include <set>

namespace lariat::ifc {

/// The presentation layers of a file.
class Layers {
public:
    Layers(const part21::File& file, Faults& faults);

    /// The names of those that hold any of a product's representations, their items, or what these map.
    [[nodiscard]] std::vector<std::string> of(const part21::Entity& product);

private:
    using Numbers = std::set<std::uint32_t>;

    void addOwn(const part21::Entity& member, Numbers& layers) const;
    void addAllOf(const part21::Entity& representation, int levelsLeft, Numbers& layers);

    std::vector<std::string> names_;
    std::unordered_multimap<std::uint32_t, std::uint32_t> byMember_;
    std::unordered_map<std::uint32_t, Numbers> byMap_;
};

} // namespace lariat::ifc
