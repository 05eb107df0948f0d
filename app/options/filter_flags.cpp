#include "app/options/filter_flags.h"

#include "core/query/evaluate.h"
#include "core/query/misses.h"
#include "core/scene/hierarchy.h"
#include "core/select/exposure.h"
#include "core/sight/buried.h"

namespace lariat::cli {
namespace {

/// The objects of exactly that name, or else those that it matches as a pattern.
NodeSet examplesNamed(const Scene& scene, const QString& name) {
    const std::string exact = name.toStdString();
    NodeSet examples;
    for (const NodeId id : scene.objects()) {
        if (scene.name(id) == exact) {
            examples.insert(id);
        }
    }
    if (examples.empty()) {
        examples = objectsIn(scene, nodesNamed(scene, name));
    }
    if (examples.empty()) {
        throw Error(Text::tr("No object is called \"%1\".").arg(name));
    }
    return examples;
}

NodeSet setNamed(const SceneIndex& index, const QString& name, Progress& progress) {
    try {
        return evaluate(Query::parse(queryForSet(name.toStdString())), index, {}, progress);
    } catch (const QueryError& mistake) { // its column would be in a query that the user has not seen
        throw Error(mistake.reason());
    }
}

} // namespace

FilterFlags::FilterFlags(const Arguments& arguments) {
    if (arguments.has("where")) {
        where_ = Query::parse(arguments.value("where"));
    }
    if (arguments.has("name")) {
        filters_.emplace_back([pattern = arguments.value("name")](const SceneIndex& index, Progress&) {
            return selectByName(index.scene(), pattern);
        });
    }
    if (arguments.has("material")) {
        filters_.emplace_back([pattern = arguments.value("material")](const SceneIndex& index, Progress&) {
            return selectByMaterial(index.scene(), materialsNamed(index.scene(), pattern));
        });
    }
    if (arguments.has("set")) {
        filters_.emplace_back([name = arguments.value("set")](const SceneIndex& index, Progress& progress) {
            return setNamed(index, name, progress);
        });
    }
    for (const auto& [option, select] :
         {std::pair("smaller-than", &selectBelow), std::pair("larger-than", &selectAbove)}) {
        const bool byTriangles = arguments.value(option).endsWith("tris");
        if (const auto limit =
                byTriangles ? arguments.read(option, parseTriangles) : arguments.read(option, parseSize)) {
            filters_.emplace_back([=, keep = select](const SceneIndex& index, Progress&) {
                return keep(index.scene(), byTriangles ? triangleCounts(index.scene()) : sizes(index.scene()), *limit);
            });
        }
    }
    if (arguments.has("like")) {
        const auto tolerance = arguments.read("shape-tolerance", parseSize);
        filters_.emplace_back([tolerance, name = arguments.value("like")](const SceneIndex& index, Progress& progress) {
            return selectAlike(index.scene(), examplesNamed(index.scene(), name), tolerance, progress);
        });
    }
    if (arguments.has("buried")) {
        const auto limit =
            arguments.value("buried").isEmpty() ? std::nullopt : arguments.read("buried", parsePercentage);
        filters_.emplace_back([limit](const SceneIndex& index, Progress& progress) {
            return limit ? selectBelow(index.scene(), exposure(index, *limit, progress), *limit)
                         : buriedAmong(index.scene().selectable(), index, progress);
        });
    }
}

std::optional<NodeSet> FilterFlags::apply(const SceneIndex& index, const NodeSet& selection, Progress& progress,
                                          QStringList& warnings) const {
    std::optional<NodeSet> passed;
    if (where_) {
        passed = evaluate(*where_, index, selection, progress);
        if (const QString misses = describeMisses(*where_, *passed, index, selection, progress); !misses.isEmpty()) {
            warnings << misses;
        }
    }
    for (const auto& filter : filters_) {
        const NodeSet objects = filter(index, progress);
        passed = passed ? *passed & objects : objects;
    }
    return passed;
}

} // namespace lariat::cli
