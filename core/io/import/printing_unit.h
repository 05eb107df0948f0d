#pragma once

#include "core/base/error.h"

#include <map>

namespace lariat {

/// In metres, for the words that 3MF and AMF use. No word means millimetres.
[[nodiscard]] inline double printingUnit(const QString& word) {
    static const std::map<QString, double> metres{
        {"", 0.001},      {"micron", 1e-6}, {"millimeter", 0.001}, {"centimeter", 0.01},
        {"inch", 0.0254}, {"foot", 0.3048}, {"feet", 0.3048},      {"meter", 1},
    };
    const auto found = metres.find(word.toLower());
    if (found == metres.end()) {
        throw Error(Text::tr("Its unit, “%1”, is unknown.").arg(word));
    }
    return found->second;
}

} // namespace lariat
