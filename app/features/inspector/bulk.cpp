#include "app/features/inspector/bulk.h"

#include "app/ui/fields.h"
#include "core/base/units.h"

namespace lariat {
namespace {

/// `value` is in metres to that power, which is left for the caller to write.
QString inSuitableUnit(double value, int power) {
    const double side = std::pow(value, 1.0 / power);
    if (value == 0 || side >= 0.1) {
        return *numberText(value) + " m";
    }
    return side >= 0.01 ? *numberText(value * std::pow(100, power)) + " cm"
                        : *numberText(value * std::pow(1000, power)) + " mm";
}

} // namespace

Bulk Bulk::of(const Scene& scene, const NodeSet& objects, Progress& progress) {
    const std::size_t count = objects.size();
    Bulk bulk;
    for (const NodeId id : objects) {
        progress.report(bulk.objects++, count);
        const Geometry& geometry = scene.geometry(id);
        bulk.area += geometry.area(scene.world(id).linear);
        if (const std::optional<double> volume = geometry.volume(scene.world(id).linear)) {
            bulk.volume += *volume;
            ++bulk.solids;
        }
    }
    return bulk;
}

QString Bulk::areaText() const {
    return inSuitableUnit(area, 2) + u'²';
}

QString Bulk::volumeText() const {
    if (solids == 0) {
        return tr("None: no closed solid");
    }
    const QString figure = inSuitableUnit(volume, 3) + u'³';
    return solids == objects ? figure
                             : tr("%1\nSolids only: %2 of %3").arg(figure, formatCount(solids), formatCount(objects));
}

} // namespace lariat
