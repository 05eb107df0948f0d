#include "app/options/export_flags.h"

#include "core/base/units.h"

namespace lariat::cli {

namespace {

std::optional<int> parseTextureSize(const QString& text) {
    const std::optional<double> pixels = parseCount(text);
    return pixels >= 1 && pixels <= Image::largestSide ? std::optional(static_cast<int>(*pixels)) : std::nullopt;
}

} // namespace

ExportOptions exportOptionsOf(const Arguments& arguments) {
    const std::optional<int> preset = arguments.choice("preset");
    ExportOptions options = preset ? optionsFor(static_cast<ExportPreset>(*preset)) : ExportOptions();
    options.unit = arguments.read("export-unit", parseUnit).value_or(1);
    options.zUp = arguments.choice("export-up") == 1;
    options.atOrigin = arguments.has("at-origin");
    options.properties = !arguments.has("no-properties");
    if (arguments.has("compress")) {
        const bool draco = !arguments.value("compress").isEmpty() && arguments.choice("compress") == 1;
        options.compression = draco ? Compression::Draco : Compression::Meshopt;
    }
    options.gpuInstances = options.gpuInstances || arguments.has("gpu-instances");
    options.bakeScale = options.bakeScale || arguments.has("bake-scale");
    options.textureSize = arguments.read("texture-size", parseTextureSize).value_or(options.textureSize);
    return options;
}

QString flagsOf(const ExportOptions& options) {
    const auto unit = std::ranges::find(units, options.unit, &Unit::metres) - units.begin();
    constexpr std::array compressions{"", " --compress", " --compress draco"};
    return choiceFlag("export-unit", unit) + choiceFlag("export-up", options.zUp) +
           (options.atOrigin ? " --at-origin" : "") + (options.properties ? "" : " --no-properties") +
           compressions.at(static_cast<std::size_t>(options.compression)) +
           (options.gpuInstances ? " --gpu-instances" : "") + (options.bakeScale ? " --bake-scale" : "") +
           (options.textureSize > 0 ? QString(" --texture-size %1").arg(options.textureSize) : "");
}

} // namespace lariat::cli
