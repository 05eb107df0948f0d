#pragma once

#include "core/io/import/part21/file.h"
#include "core/io/import/step/kernel.h"
#include "core/io/import/step/schema.h"

#include <unordered_set>

// The entities that all of the reader needs. A damaged one throws `Error`, with a lower-case cause.

namespace lariat::step {

using part21::Entity;
using part21::File;
using part21::Value;

/// The attributes of `entity`, where those of its root `supertype` come first, even if it is of several types at once.
[[nodiscard]] inline Value attributesAs(const Entity& entity, std::string_view supertype) {
    return entity.type().empty() ? entity.part(supertype) : entity.attributes();
}

[[nodiscard]] inline bool isUsage(const Entity& entity) {
    return entity.is("NEXT_ASSEMBLY_USAGE_OCCURRENCE") || entity.part("NEXT_ASSEMBLY_USAGE_OCCURRENCE");
}

[[nodiscard]] inline QStringList stepExtensions() {
    return {"step", "stp", "stpz", "p21"};
}
[[nodiscard]] inline bool isStepName(const QString& file) {
    return stepExtensions().contains(file.section('.', -1).toLower());
}

/// Those of a representation's context. What it does not state is as in a default `Units`.
[[nodiscard]] Units unitsOf(const Entity& representation);

/// In kilograms a cubic metre, if the item is a measure.
[[nodiscard]] std::optional<double> densityOf(const Entity& item);

/// Describes the PROPERTY_DEFINITION of an `Attribute`, as the CAx Implementor Forum's practice has it.
inline constexpr std::string_view userAttribute = "user defined attribute";
/// Describes a usage that has a name of its own, among others that keep their product's.
inline constexpr std::string_view renamedUsage = "renamed occurrence";

/// From a PROPERTY_DEFINITION_REPRESENTATION. A measure is in SI units.
[[nodiscard]] Attribute attributeOf(const Entity& link);

/// A point or a direction, from the list of its coordinates.
[[nodiscard]] Vec3 tripleOf(const Value& list);

/// An axis placement or a transformation operator, whose lengths are in `unit` millimetres.
[[nodiscard]] Affine frameOf(const Entity& placement, double unit);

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
