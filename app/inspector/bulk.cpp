#include "app/inspector/bulk.h"

#include "app/widgets/fields.h"
#include "core/base/units.h"
#include "core/mesh/solid.h"

#include <unordered_map>

namespace lariat {

Bulk Bulk::of(const Scene& scene, const NodeSet& objects, Progress& progress) {
    std::unordered_map<const Geometry*, Measures> known;
    const std::size_t count = objects.size();
    Bulk bulk;
    for (const NodeId id : objects) {
        progress.report(bulk.objects++, count);
        const Geometry& geometry = scene.geometry(id);
        const Measures& measures = known.try_emplace(&geometry, geometry.data()).first->second;
        bulk.area += measures.area(scene.world(id).linear);
        if (const std::optional<double> volume = measures.volume(scene.world(id).linear)) {
            bulk.volume += *volume;
            ++bulk.solids;
        }
    }
    return bulk;
}

QString Bulk::areaText() const {
    return area > 0 && area < 1e-2 ? *numberText(area * 1e6) + " mm²" : *numberText(area) + " m²";
}

QString Bulk::volumeText() const {
    if (solids == 0) {
        return tr("None: no closed solid");
    }
    const QString figure = volume < 1e-3 ? *numberText(volume * 1e9) + " mm³" : *numberText(volume) + " m³";
    return solids == objects
               ? figure
               : tr("%1 in the %2 of %3 that are solids").arg(figure, formatCount(solids), formatCount(objects));
}

} // namespace lariat
