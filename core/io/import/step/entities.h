#pragma once

#include "core/io/import/part21/file.h"
#include "core/io/import/step/kernel.h"
#include "core/io/import/step/schema.h"

// The entities that all of the reader needs. A damaged one throws `Error`, with a lower-case cause.
namespace lariat::step {

using part21::Entity;
using part21::File;
using part21::Value;

/// The attributes of `entity`, where those of its root `supertype` come first, even if it is of several types at once.
[[nodiscard]] inline Value attributesAs(const Entity& entity, std::string_view supertype) {
    return entity.type().empty() ? entity.part(supertype) : entity.attributes();
}

[[nodiscard]] inline QStringList stepExtensions() {
    return {"step", "stp", "stpz", "p21"};
}
[[nodiscard]] inline bool isStepName(const QString& file) {
    return stepExtensions().contains(file.section('.', -1).toLower());
}

/// Those of a representation's context. What it does not state is as in a default `Units`.
[[nodiscard]] Units unitsOf(const Entity& representation);

/// A point or a direction, from the list of its coordinates.
[[nodiscard]] Vec3 tripleOf(const Value& list);

/// An axis placement or a transformation operator, whose lengths are in `unit` millimetres.
[[nodiscard]] Affine frameOf(const Entity& placement, double unit);

} // namespace lariat::step
