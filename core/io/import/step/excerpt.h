#pragma once

#include "core/io/import/step/entities.h"

#include <unordered_set>

namespace lariat::step {

/// Writes a STEP file of some faces of another, and all that they refer to. Given only these, Open CASCADE never
/// meets an assembly, which takes it quadratic time, or a missing entity, or a name in an encoding that it fails on.
class Excerpt {
public:
    explicit Excerpt(const File& file);

    /// Returns the face's id in the new file, or 0 if it needs an entity that is missing.
    int add(const Entity& face);
    [[nodiscard]] std::string finish() &&;

private:
    /// Whether an edge keeps its curves on the surfaces of its two faces, beside its curve in space.
    enum class Curves { All, InSpace };

    bool tryAdding(const Entity& face, Curves curves);
    /// Appends what it refers to, if that is new, to `queue`. False if a reference dangles.
    bool write(Entity entity, Curves curves, std::vector<Entity>& queue);

    const File& file_;
    std::string text_;
    std::unordered_set<std::uint32_t> written_;
};

} // namespace lariat::step
