#include "core/steps/select_step.h"

#include "core/base/units.h"
#include "core/operations/addresses.h"
#include "core/operations/words.h"
#include "core/query/evaluate.h"
#include "core/select/faces/select_faces.h"
#include "core/select/levels.h"
#include "core/steps/runner.h"
#include "core/steps/selector.h"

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

constexpr double farthestPixel = 1e9;

std::vector<Vec2> pixelsIn(std::span<const double> numbers) {
    std::vector<Vec2> pixels;
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
        pixels.emplace_back(numbers[i], numbers[i + 1]);
    }
    return pixels;
}

QString writePixels(const std::vector<Vec2>& pixels) {
    QStringList pairs;
    for (const Vec2& pixel : pixels) {
        pairs << writeNumbers({pixel.x, pixel.y});
    }
    return pairs.join(',');
}

using Numbers = std::vector<double>;
using ToRegion = std::optional<Region> (*)(const Numbers&);

std::optional<Region> toRectangle(const Numbers& at) {
    return at.size() == 4 ? std::optional<Region>(Rectangle{{at[0], at[1]}, {at[2], at[3]}}) : std::nullopt;
}

std::optional<Region> toPolygon(const Numbers& at) {
    return at.size() >= 6 && at.size() % 2 == 0 ? std::optional<Region>(Polygon{pixelsIn(at)}) : std::nullopt;
}

std::optional<Region> toStroke(const Numbers& at) {
    const bool suits = at.size() >= 3 && at.size() % 2 == 1 && at[0] > 0;
    return suits ? std::optional<Region>(Stroke{pixelsIn(std::span(at).subspan(1)), at[0]}) : std::nullopt;
}

std::optional<Region> toCircle(const Numbers& at) {
    return at.size() == 3 ? toStroke({at[2], at[0], at[1]}) : std::nullopt;
}

QString writeShape(const Rectangle& rectangle) {
    return writePixels({rectangle.from, rectangle.to});
}

QString writeShape(Polygon polygon) {
    polygon.points.resize(std::max<std::size_t>(polygon.points.size(), 3), polygon.points.back());
    return writePixels(polygon.points);
}

QString writeShape(const Stroke& stroke) {
    return writeNumber(stroke.radius) + ',' + writePixels(stroke.path);
}

/// It is written only while the region is a `Shape`.
template <class Shape>
Parameter regionParameter(std::optional<Region>& region, const QString& form, ToRegion make, const QString& expected) {
    const auto parse = [make](const QString& text) { return make(parseNumbers(text, -farthestPixel, farthestPixel)); };
    const auto print = [make](const Region& given) {
        return std::holds_alternative<Shape>(given) && make != toCircle ? writeShape(std::get<Shape>(given))
                                                                        : QString();
    };
    return parameter::ifGiven(region, form, parse, print, expected);
}

std::optional<Vec2> parsePixel(const QString& text) {
    const Numbers at = parseNumbers(text, -farthestPixel, farthestPixel);
    return at.size() == 2 ? std::optional(Vec2(at[0], at[1])) : std::nullopt;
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

SelectStep SelectStep::of(const RegionQuery& query, Combine how, const Scene& scene) {
    const bool isInside = query.options.level == Level::Assembly && scene.nodes().contains(query.options.inside);
    return {.region = query.region,
            .rules = query.options,
            .viewpoint = Viewpoint::of(query.view, query.options.section),
            .how = how,
            .inside = isInside ? std::optional(Addresses(scene).of(query.options.inside)) : std::nullopt};
}

SelectOptions SelectStep::rulesIn(const Scene& scene) const {
    SelectOptions options = rules;
    options.inside = inside ? Addresses(scene).find(*inside) : none;
    if (inside && options.inside == none) {
        throw Error(Text::tr("%1 is not in this model.").arg(*inside));
    }
    return options;
}

SelectStep SelectStep::ofFaceAt(const PointQuery& query, Combine how) {
    return {.point = query.point,
            .tolerance = query.tolerance,
            .rules = {.level = Level::Face, .caps = query.caps},
            .viewpoint = Viewpoint::of(query.view, query.section),
            .how = how};
}

SelectStep SelectStep::of(const Filters& filters, Combine how) {
    return {.filters = filters, .how = how};
}

bool SelectStep::isQuick() const {
    constexpr std::size_t mostPoints = 1000;
    const auto* const polygon = region ? std::get_if<Polygon>(&*region) : nullptr;
    const auto* const stroke = region ? std::get_if<Stroke>(&*region) : nullptr;
    const bool intricate = (polygon != nullptr && polygon->points.size() > mostPoints) ||
                           (stroke != nullptr && stroke->path.size() > mostPoints);
    return (region || point) && !intricate && rules.mode != Mode::Visible && !rules.caps;
}

Options SelectStep::placeOptions() {
    using namespace parameter;
    const auto printPixel = [](const Vec2& pixel) { return writePixels({pixel}); };
    const OptionGroup regions{
        Text::tr("Regions, in pixels from the top left"),
        {{"rect", regionParameter<Rectangle>(region, "X0,Y0,X1,Y1", toRectangle, Text::tr("Type 4 numbers.")),
          Text::tr("A rectangle, with its corners in any order")},
         {"polygon",
          regionParameter<Polygon>(region, "X,Y,X,Y,X,Y,...", toPolygon, Text::tr("Type three or more points.")),
          Text::tr("A polygon or lasso")},
         {"circle", regionParameter<Stroke>(region, "X,Y,RADIUS", toCircle, Text::tr("The radius must be above 0.")),
          Text::tr("A circle")},
         {"stroke",
          regionParameter<Stroke>(region, "RADIUS,X,Y,X,Y,...", toStroke, Text::tr("The radius must be above 0.")),
          Text::tr("All that a brush sweeps along a path")},
         {"point", ifGiven(point, "X,Y", parsePixel, printPixel, Text::tr("Type 2 numbers.")),
          Text::tr("A click: the nearest object that passes the filters")},
         {"tolerance", number(tolerance, {}, "PIXELS", 0, 16384),
          Text::tr("How near a click must come; 0 if not given")},
         {"mode", choice(rules.mode, {}, "frustum|projected|visible"),
          Text::tr("By shape, by anchor, or by what is in sight")},
         {"rule", choice(rules.rule, {}, "touch|enclose"), Text::tr("Any part of an object, or all of it")},
         {"test", choice(rules.test, {}, "triangles|box|sphere"), Text::tr("The shape that frustum mode tests")},
         {"anchor", choice(rules.anchor, {}, "center|origin"), Text::tr("The point that projected mode tests")},
         {"level", choice(rules.level, {}, "object|model|face|assembly"),
          Text::tr("Single objects, whole models, triangles, or whole assemblies")},
         {"inside", textIfGiven(inside, "ADDRESS"), Text::tr("Steps into this assembly, so that its own are taken")},
         {"no-markers", flag(rules.markers, false), Text::tr("Passes over lights, cameras and empties")},
         {"caps", flag(rules.caps), Text::tr("Lets the caps that a section leaves on solids be hit")}}};
    return Options{regions} + viewpoint.options();
}

Options SelectStep::filterOptions() {
    OptionGroup group = filters.options();
    group.options.push_back({"invert", parameter::flag(invert), Text::tr("All that the other options do not select")});
    return {group};
}

Options SelectStep::options() {
    using parameter::flag;
    const OptionGroup combining{
        Text::tr("Combining"),
        {{"add", flag(how, Combine::Add), Text::tr("Adds to the selection")},
         {"remove", flag(how, Combine::Remove), Text::tr("Takes from it")},
         {"intersect", flag(how, Combine::Intersect), Text::tr("Narrows it")},
         {"toggle", flag(how, Combine::Toggle), Text::tr("Adds or takes, as Ctrl+click does")}}};
    return Options{combining} + placeOptions() + filterOptions();
}

void SelectStep::checkPlace(const Arguments& arguments) {
    arguments.allowOneOf({"rect", "polygon", "circle", "stroke", "point"});
    Viewpoint::check(arguments);
}

void SelectStep::check(const Arguments& arguments) {
    arguments.allowFiles(0);
    arguments.allowOneOf({"add", "remove", "intersect", "toggle"});
    checkPlace(arguments);
    if (!hasPlace() && !arguments.hasAny(filterOptions())) {
        throw UsageError(Text::tr("select needs a query, a region such as --rect, or a filter such as --name."));
    }
}

Answer SelectStep::answer(Runner& runner, const SceneIndex& index) const {
    const Selector selector(index, runner.view(), filters.apply(runner));
    if (const QString remark = region || point ? selector.unframed(viewpoint) : QString(); !remark.isEmpty()) {
        runner.warn(remark);
    }
    return selector.answer(*this, runner.progress());
}

Edit SelectStep::take(const Runner& runner, const Answer& answer) const {
    const Scene& scene = runner.scene();
    const QString label = Text::tr("Select");
    if (answer.faces) {
        return faceSelectionEdit(scene, combineFaces(scene, runner.selection(), runner.faces(), *answer.faces, how),
                                 label);
    }
    const NodeSet found = withWholes(scene, answer.objects | answer.markers, rulesIn(scene));
    return selectionEdit(scene, combine(scene, runner.selection(), found, how), label);
}

Edit SelectStep::run(Runner& runner) const {
    const Answer found = answer(runner, runner.index());
    if (found.objects.empty() && found.markers.empty()) {
        runner.warn(Text::tr("It finds nothing."));
    }
    return take(runner, found);
}

} // namespace lariat
