#pragma once

#include "core/operations/operation.h"

namespace lariat {

namespace op {

/// Gives each object a plain material in the colour of its row in the scene's legend for the key.
struct ColourBy {
    QString key = "material";

    [[nodiscard]] Parameters parameters() { return {parameter::text(key, Text::tr("Key"), "KEY")}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

/// The same for every object of the scene, hidden ones too.
struct ColourAllBy {
    ColourBy colouring;

    [[nodiscard]] Parameters parameters() { return colouring.parameters(); }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
