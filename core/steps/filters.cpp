#include "core/steps/filters.h"

#include "core/base/units.h"
#include "core/operations/words.h"
#include "core/query/evaluate.h"
#include "core/query/misses.h"
#include "core/query/text_match.h"
#include "core/steps/runner.h"

namespace lariat {
namespace {

/// For the objects of exactly that name, or else for those that it matches.
QString queryForExamples(const QString& name, const Runner& runner) {
    for (const QString& query : {"name == " + queryWord(name), "matching " + queryWord(name)}) {
        if (!evaluateAmong(runner.scene().objects(), Query::parse(query), runner.index(), {}, runner.progress())
                 .empty()) {
            return query;
        }
    }
    throw Error(Text::tr("No object is called \"%1\".").arg(name));
}

QString queryForSize(const QString& order, const QString& size) {
    return size.endsWith("tris") ? "triangles" + order + writeNumber(*parseTriangles(size))
                                 : "size" + order + writeNumber(*parseSize(size));
}

/// What the filters other than `where` are short for.
QStringList queriesFor(const Filters& filters, const Runner& runner) {
    const auto& [where, name, material, smallerThan, largerThan, buried, like, tolerance, set] = filters;
    QStringList queries;
    if (name) {
        queries << "matching " + queryWord(*name);
    }
    if (material) {
        queries << "material = " + queryWord(asPattern(*material));
    }
    if (set) {
        queries << queryForSet(set->toStdString());
    }
    if (smallerThan) {
        queries << queryForSize(" < ", *smallerThan);
    }
    if (largerThan) {
        queries << queryForSize(" > ", *largerThan);
    }
    if (like) {
        queries << "like " + queryForExamples(*like, runner) + (tolerance ? " within " + writeNumber(*tolerance) : "");
    }
    if (buried) {
        queries << (buried->isEmpty() ? "buried" : "buried below " + queryWord(*buried));
    }
    return queries;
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
    std::optional<NodeSet> passed;
    if (where) {
        passed = evaluate(*where, index, runner.selection(), runner.progress());
        runner.warn(describeMisses(*where, *passed, index, runner.selection(), runner.progress()));
    }
    if (const QStringList queries = queriesFor(*this, runner); !queries.empty()) {
        try {
            const Query all = Query::parse(queries.join(" and "));
            passed = evaluateAmong(passed.value_or(runner.scene().selectable()), all, index, {}, runner.progress());
        } catch (const QueryError& mistake) { // its column would be in a query that the user has not seen
            throw Error(mistake.reason());
        }
    }
    return passed;
}

} // namespace lariat
