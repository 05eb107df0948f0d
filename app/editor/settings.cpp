#include "app/editor/settings.h"

#include "core/base/units.h"

#include <QSettings>

namespace lariat {
namespace {

/// Calls `visit(key, field, highestValue)` for each setting that outlasts the program.
template <class S, class Visit>
void forEachKept(S& settings, const Visit& visit) {
    visit("tools/region", settings.region, RegionTool::Brush);
    visit("tools/mode", settings.mode, Mode::Visible);
    visit("tools/rule", settings.rule, RuleChoice::ByDirection);
    visit("tools/test", settings.test, TestShape::Sphere);
    visit("tools/anchor", settings.anchor, Anchor::Origin);
    visit("tools/level", settings.level, Level::Assembly);
    visit("tools/brushRadius", settings.brushRadius, Settings::largestBrush);
    visit("tools/localAxes", settings.localAxes, true);
    visit("tools/ownOrigins", settings.ownOrigins, true);
    visit("tools/snap", settings.snap, true);
    visit("tools/liveClashes", settings.liveClashes, true);
    visit("tools/linkedScale", settings.linkedScale, true);
    visit("view/mapCoordinates", settings.mapCoordinates, true);
    visit("view/backdrop", settings.backdrop, Backdrop::Light);
    visit("view/edges", settings.edges, true);
    visit("view/edgesOnArt", settings.edgesOnArt, true);
    visit("view/occlusion", settings.occlusion, true);
    visit("view/grid", settings.grid, true);
    visit("view/markers", settings.markers, true);
}

} // namespace

Settings Settings::recall() {
    const QSettings stored;
    Settings settings;
    forEachKept(settings, [&]<class T>(const char* key, T& field, T highest) {
        field = static_cast<T>(
            std::clamp(stored.value(key, static_cast<int>(field)).toInt(), 0, static_cast<int>(highest)));
    });
    settings.brushRadius = std::max(settings.brushRadius, smallestBrush);
    if (const double step = stored.value("tools/gridStep").toDouble(); step > 0 && step < largestCoordinate) {
        settings.gridStep = step;
    }
    return settings;
}

void Settings::remember() const {
    QSettings stored;
    forEachKept(*this, [&](const char* key, auto field, auto) { stored.setValue(key, static_cast<int>(field)); });
    stored.setValue("tools/gridStep", gridStep);
}

} // namespace lariat
