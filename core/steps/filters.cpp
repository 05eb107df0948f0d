#include "core/steps/filters.h"

#include "core/operations/words.h"
#include "core/query/evaluate.h"
#include "core/query/misses.h"
#include "core/scene/hierarchy.h"
#include "core/select/exposure.h"
#include "core/select/filters.h"
#include "core/spatial/visibility/buried.h"
#include "core/steps/runner.h"

namespace lariat {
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

Parameter checkedText(std::optional<QString>& value, const QString& form, bool (*suits)(const QString&)) {
    const auto parse = [suits](const QString& text) {
        return suits(text) ? std::optional(text.isNull() ? QString("") : text) : std::nullopt;
    };
    return parameter::ifGiven(value, form, parse, std::identity());
}

} // namespace

Parameter queryParameter(std::optional<Query>& query) {
    return parameter::ifGiven(query, "QUERY", Query::parse, [](const Query& given) { return given.text(); });
}

OptionGroup Filters::options() {
    using namespace parameter;
    const auto isSize = [](const QString& text) { return parseTriangles(text) || parseSize(text); };
    const auto isShare = [](const QString& text) { return text.isEmpty() || parsePercentage(text); };
    return {
        Text::tr("Filters, which narrow the region and each other"),
        {{"where", queryParameter(where), Text::tr("By a query, such as 'class = IfcDoor and size > 2m'")},
         {"name", textIfGiven(name, "PATTERN"),
          Text::tr("By name, property value, or key=value. A matching group gives all that is in it")},
         {"material", textIfGiven(material, "PATTERN"), Text::tr("By the name of a material")},
         {"smaller-than", checkedText(smallerThan, "SIZE", isSize),
          Text::tr("By the longest side of the object's own box (5mm), or by triangles (100tris)")},
         {"larger-than", checkedText(largerThan, "SIZE", isSize), Text::tr("The same, the other way")},
         {"buried", checkedText(buried, "PERCENT", isShare).orLeftOut(),
          Text::tr("With no spot in plain sight, or with less than this share of all that is seen from all around")},
         {"like", textIfGiven(like, "NAME"),
          Text::tr("All copies of the shape of the objects with exactly that name, or else of those that match it")},
         {"shape-tolerance", lengthIfGiven(shapeTolerance),
          Text::tr("How far those copies may differ; what rounding explains if not given")},
         {"set", textIfGiven(set, "NAME"), Text::tr("A selection set of the document")}}};
}

std::optional<NodeSet> Filters::apply(Runner& runner) const {
    const SceneIndex& index = runner.index();
    const Scene& scene = index.scene();
    Progress& progress = runner.progress();
    std::optional<NodeSet> passed;
    const auto narrow = [&](const NodeSet& objects) { passed = passed ? *passed & objects : objects; };
    if (where) {
        narrow(evaluate(*where, index, runner.selection(), progress));
        runner.warn(describeMisses(*where, *passed, index, runner.selection(), progress));
    }
    if (name) {
        narrow(selectByName(scene, *name));
    }
    if (material) {
        narrow(selectByMaterial(scene, materialsNamed(scene, *material)));
    }
    if (set) {
        narrow(setNamed(index, *set, progress));
    }
    for (const auto& [size, select] : {std::pair(smallerThan, &selectBelow), std::pair(largerThan, &selectAbove)}) {
        if (size) {
            narrow(size->endsWith("tris") ? select(scene, triangleCounts(scene), *parseTriangles(*size))
                                          : select(scene, sizes(scene), *parseSize(*size)));
        }
    }
    if (like) {
        narrow(selectAlike(scene, examplesNamed(scene, *like), shapeTolerance, progress));
    }
    if (buried) {
        const std::optional<double> limit = parsePercentage(*buried);
        narrow(limit ? selectBelow(scene, exposure(index, *limit, progress), *limit)
                     : buriedAmong(scene.selectable(), index, progress));
    }
    return passed;
}

} // namespace lariat
