#pragma once

// JSON text that a scene carries. It may come from any document, so it is checked before it goes into a file.
#include "core/io/export/gltf/json_writer.h"
#include "core/scene/carried.h"
#include "core/scene/properties.h"

#include <set>

namespace lariat::gltf_export {

/// The keys of an object, each with its value as JSON.
using Members = std::vector<std::pair<std::string, std::string>>;

/// None if `json` is not an object.
[[nodiscard]] Members membersOf(std::string_view json);

/// Writes the member `extras`, if `extras` has something for `place`.
void writeExtras(JsonWriter& out, const Extras& extras, const std::string& place);

/// Writes the member `extras` of what several files said of `place`, and of `own`. A key that they disagree on gets a
/// number.
void writeJointExtras(JsonWriter& out, std::span<const Asset* const> assets, const std::string& place,
                      const Members& own = {});

/// Writes nodes' properties as their `extras`.
class PropertyWriter {
public:
    /// Leaves out those that are `ofMesh`: an import gives them to the node again.
    void write(JsonWriter& out, Properties::View properties, const Members& ofMesh);
    /// For the asset's `extras`: what tells an import which properties were numbers and booleans.
    [[nodiscard]] Members marks() const;

private:
    std::set<std::string, std::less<>> scalarKeys_;
};

} // namespace lariat::gltf_export
