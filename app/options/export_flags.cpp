#include "app/options/export_flags.h"

#include "core/base/units.h"

namespace lariat::cli {

ExportOptions exportOptionsOf(const Arguments& arguments) {
    ExportOptions options;
    options.unit = arguments.read("export-unit", parseUnit).value_or(1);
    options.zUp = arguments.choice("export-up") == 1;
    options.atOrigin = arguments.has("at-origin");
    options.properties = !arguments.has("no-properties");
    return options;
}

QString flagsOf(const ExportOptions& options) {
    const auto unit = std::ranges::find(units, options.unit, &Unit::metres) - units.begin();
    return choiceFlag("export-unit", unit) + choiceFlag("export-up", options.zUp) +
           (options.atOrigin ? " --at-origin" : "") + (options.properties ? "" : " --no-properties");
}

} // namespace lariat::cli
