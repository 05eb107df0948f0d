#include "core/scene/measure.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/units.h"

#include <QLocale>

#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"

namespace lariat {
namespace {

/// One in the thick of them: of a sample, the nearest to all the others, and of two the larger.
NodeId medoidOf(const Scene& scene, std::span<const NodeId> objects) {
    std::vector<NodeId> sample;
    for (std::size_t i = 0; i < objects.size(); i += 1 + objects.size() / 32) {
        sample.push_back(objects[i]);
    }
    return std::ranges::min(sample, {}, [&](NodeId id) {
        double sum = -scene.looseBounds(id).diagonal();
        for (const NodeId other : sample) {
            sum += glm::distance(scene.looseBounds(id).centre(), scene.looseBounds(other).centre());
        }
        return sum;
    });
}

/// Reads the object's vertices only if they could widen `box`.
void widen(Box& box, const Scene& scene, NodeId object) {
    if (const Box loose = scene.looseBounds(object); !box.contains(loose.min) || !box.contains(loose.max)) {
        const bool unturned = scene.world(object).linear == Mat3(1.0);
        box.add(unturned ? loose : scene.geometry(object).boundsUnder(scene.world(object)));
    }
}

} // namespace

NodeSet outliers(const Scene& scene, const NodeSet& nodes) {
    const auto reachOf = [](const Box& box) { return Box::around(box.centre(), Vec3(100 * box.diagonal())); };
    constexpr int mostPasses = 16;
    std::vector<NodeId> rest = (nodes & scene.objects()).toVector();
    const std::size_t count = rest.size();
    if (count < 2) {
        return {};
    }
    Box bulk = scene.looseBounds(medoidOf(scene, rest));
    Box reach = reachOf(bulk);
    const auto joins = [&](NodeId id) {
        const Box box = scene.looseBounds(id);
        const bool near = reach.meets(box);
        if (near && !(bulk.contains(box.min) && bulk.contains(box.max))) {
            bulk.add(box);
            reach = reachOf(bulk);
        }
        return near;
    };
    for (int pass = 0; std::erase_if(rest, joins) > 0; ++pass) {
        if (pass == mostPasses) {
            return {};
        }
    }
    const auto isSlight = [&](NodeId id) { return scene.looseBounds(id).diagonal() < bulk.diagonal() / 2; };
    NodeSet far;
    if (2 * rest.size() < count || (2 * rest.size() == count && std::ranges::all_of(rest, isSlight))) {
        far.insert(rest);
    }
    return far;
}

Box bulkBounds(const Scene& scene) {
    const Box box = tightBounds(scene, scene.shown() - outliers(scene, scene.shown()));
    return box.empty() ? markerBounds(scene, scene.shown()) : box;
}

QString describeOutliers(const Scene& scene) {
    const NodeSet far = outliers(scene, scene.shown());
    if (far.empty()) {
        return {};
    }
    const NodeId first = *far.begin();
    const QString name = QString::fromStdString(scene.name(first)).left(60).simplified();
    const QString distance = formatLength(glm::distance(scene.looseBounds(first).centre(), bulkBounds(scene).centre()));
    return far.size() == 1 ? Text::tr("“%1” lies %2 from the rest, outside the view.").arg(name, distance)
                           : Text::tr("%1 objects lie far from the rest, outside the view: “%2” is %3 away.")
                                 .arg(formatCount(far.size()), name, distance);
}

Box markerBounds(const Scene& scene, const NodeSet& nodes) {
    Box box;
    for (const NodeId id : scene.markers() & nodes) {
        if (inRange(scene.world(id).translation)) {
            box.add(scene.world(id).translation);
        }
    }
    return box;
}

Box boundsOrPivots(const Scene& scene, const NodeSet& nodes) {
    Box box = tightBounds(scene, objectsIn(scene, nodes));
    if (box.empty()) {
        for (const NodeId id : topmost(scene, nodes)) {
            box.add(scene.world(id).translation);
        }
    }
    return box;
}

Box boundsOfNode(const Scene& scene, NodeId id) {
    Box box;
    for (const NodeId part : scene.subtree(id)) {
        if (scene.isObject(part)) {
            widen(box, scene, part);
        }
    }
    return box;
}

Box boundsUnder(const Scene& scene, const NodeSet& nodes, const Affine& into) {
    Box box;
    for (const NodeId id : nodes& scene.objects()) {
        const Affine place = into * scene.world(id);
        if (const Box loose = transformed(scene.geometry(id).bounds(), place);
            !box.contains(loose.min) || !box.contains(loose.max)) {
            box.add(scene.geometry(id).boundsUnder(place));
        }
    }
    return box;
}

Box tightBounds(const Scene& scene, const NodeSet& nodes) {
    const NodeSet objects = nodes & scene.objects();
    Box box;
    for (const NodeId id : objects) { // one vertex of each comes close, so that few need a full look
        box.add(scene.world(id) * Vec3(scene.geometry(id).data().positions.front()));
    }
    for (const NodeId id : objects) {
        widen(box, scene, id);
    }
    return box;
}

void prepareSolids(const Scene& scene, const NodeSet& objects, Progress& progress) {
    const std::vector<MeshId> meshes = meshesOf(scene, objects).toVector();
    parallelEach(meshes.size(), [&](std::size_t i) {
        progress.report(i, meshes.size());
        std::ignore = scene.data().meshes[meshes[i]].geometry->volume();
    });
}

double coordinateMagnitude(const Scene& scene, NodeId object) {
    return std::max(scene.looseBounds(object).magnitude(),
                    scene.geometry(object).bounds().magnitude() * scene.world(object).largestScale());
}

std::size_t countTriangles(const Scene& scene, const NodeSet& nodes) {
    std::size_t count = 0;
    for (const NodeId id : nodes& scene.objects()) {
        count += scene.geometry(id).triangleCount();
    }
    return count;
}

QString describeContent(const Scene& scene, const NodeSet& nodes) {
    const std::size_t objects = (nodes & scene.objects()).size();
    const std::size_t markers = (scene.markers() & nodes).size();
    if (markers == 0) {
        return formatObjects(objects);
    }
    const QString counted = markers == 1 ? Text::tr("1 marker") : Text::tr("%1 markers").arg(formatCount(markers));
    return objects == 0 ? counted : Text::tr("%1 and %2").arg(formatObjects(objects), counted);
}

QString formatSize(const Box& box) {
    const Vec3 size = box.empty() ? Vec3(0.0) : box.size();
    const auto side = [&](int axis) { return formatLength(size[axis], std::min(maxComponent(size), 1.0)); };
    return QStringLiteral("%1 × %2 × %3").arg(side(0), side(1), side(2));
}

Weight weigh(const Scene& scene, const NodeSet& nodes) {
    Weight weight;
    std::unordered_set<const Geometry*> seen;
    for (const NodeId id : nodes& scene.objects()) {
        const Geometry& geometry = scene.geometry(id);
        ++weight.objects;
        weight.triangles += geometry.triangleCount();
        weight.drawCalls += geometry.data().parts.size();
        weight.bytes += seen.insert(&geometry).second ? geometry.bytes() : 0;
    }
    weight.meshes = seen.size();
    return weight;
}

QString describeChange(const Weight& before, const Weight& after) {
    const auto change = [&](std::size_t Weight::* figure, const auto& format) {
        const QString was = format(before.*figure);
        return before.*figure == after.*figure ? was : was + QStringLiteral(" → ") + format(after.*figure);
    };
    const auto formatBytes = [](std::size_t bytes) {
        return QLocale().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeSIFormat);
    };
    return Text::tr("objects %1, meshes %2, triangles %3, draw calls %4, memory %5")
        .arg(change(&Weight::objects, formatCount), change(&Weight::meshes, formatCount),
             change(&Weight::triangles, formatCount), change(&Weight::drawCalls, formatCount),
             change(&Weight::bytes, formatBytes));
}

} // namespace lariat
