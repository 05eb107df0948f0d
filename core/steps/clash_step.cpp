#include "core/steps/clash_step.h"

#include "core/base/units.h"
#include "core/io/bcf/bcf.h"
#include "core/review/clash_tests.h"
#include "core/review/report.h"
#include "core/steps/runner.h"

#include <set>

namespace lariat {
namespace {

Parameter queryText(QString& text) {
    const auto read = [&text](const QString& given) { return !(text = Query::parse(given).text()).isNull(); };
    return {{}, "QUERY", {}, read, [&text] { return text.isEmpty() ? QString() : text; }};
}

Parameter statusList(std::vector<ClashStatus>& statuses) {
    using enum ClashStatus;
    const auto read = [&statuses](const QString& text) {
        statuses.clear();
        return std::ranges::all_of(text.toLower().split(','), [&](const QString& word) {
            const std::size_t before = statuses.size();
            std::ranges::copy_if(
                std::array{New, Active, Approved, Resolved, Untested}, std::back_inserter(statuses),
                [&](ClashStatus each) { return word == wordOfStatus(each) || (word == "open" && isOpen(each)); });
            return statuses.size() > before;
        });
    };
    const auto write = [&statuses] {
        QStringList words;
        std::ranges::transform(statuses, std::back_inserter(words), wordOfStatus);
        return words.empty() ? QString() : words.join(',');
    };
    return {{}, "STATUS,...", Text::tr("Type new, active, approved, resolved, untested or open."), read, write};
}

PictureRequest pictureOf(const ClashView& view) {
    constexpr std::size_t mostRings = 300;
    PictureRequest request{View(view.camera, {640, 480}), {}, {.occlusion = false}, view.nearby | view.faint};
    request.objects = view.nearby | view.sides[0] | view.sides[1];
    request.paints = {{clashColours[0], view.sides[0]}, {clashColours[1], view.sides[1]}};
    request.ringed = view.places;
    request.ringed.resize(std::min(view.places.size(), mostRings));
    return request;
}

/// What a BCF file and a report are made from.
struct Handout {
    SceneIndex index;
    std::shared_ptr<const ClashRun> run;
    QString test;
    std::vector<ClashGroup> groups;
    DrawPictures draw;

    [[nodiscard]] std::vector<QByteArray> pictures(const std::function<void(const ClashGroup&, const ClashView&)>& seen,
                                                   Progress& progress, QStringList& warnings) const {
        const auto request = [&](std::size_t group) {
            const ClashView view = viewOfClashes(index, *run, groups[group].clashes);
            seen(groups[group], view);
            return pictureOf(view);
        };
        return draw && !groups.empty() ? draw(index, {groups.size(), request}, progress, warnings)
                                       : std::vector<QByteArray>();
    }

    [[nodiscard]] QByteArray asBcf(Progress& progress, QStringList& warnings) const {
        TopicMaker maker(index.scene(), *run, test);
        std::vector<FiledTopic> topics;
        const auto add = [&](const ClashGroup& group, const ClashView& view) {
            topics.push_back(maker.topicOf(group, view));
        };
        const std::vector<QByteArray> snapshots = pictures(add, progress, warnings);
        for (std::size_t i = 0; i < topics.size(); ++i) {
            topics[i].topic.views.front().snapshot = snapshots[i];
        }
        return bcf::write(topics, progress);
    }

    [[nodiscard]] QByteArray asReport(Progress& progress, QStringList& warnings) const {
        return clashReport(index.scene(), *run, test, groups,
                           pictures([](const ClashGroup&, const ClashView&) {}, progress, warnings));
    }
};

bool hasExtension(const QString& file, std::initializer_list<const char*> extensions) {
    return std::ranges::any_of(extensions, [&](const char* each) { return file.endsWith(each, Qt::CaseInsensitive); });
}

} // namespace

OptionGroup optionsOf(ClashRules& rules) {
    using namespace parameter;
    return {Text::tr("Clashes"),
            {{"between", queryText(rules.between), Text::tr("Only pairs of these objects")},
             {"and", queryText(rules.against), Text::tr("Pairs of one of those and one of these")},
             {"deeper-than", lengthIfGiven(rules.limit.depth),
              Text::tr("The overlap that is a clash; 1mm if not given, or 0.05mm between STEP or IGES parts")},
             {"within", lengthIfGiven(rules.limit.gap), Text::tr("Lists the pairs with at most this gap instead")},
             {"ignore-assembly", flag(rules.ignoresAssembly), Text::tr("Leaves out the pairs within one assembly")},
             {"ignore-system", flag(rules.ignoresSystem), Text::tr("Leaves out the pairs within one system")},
             {"ignore", queryText(rules.ignored), Text::tr("Leaves out the pairs with any of these objects")}}};
}

Parameter clashIdList(std::vector<QUuid>& ids) {
    const auto read = [&ids](const QString& text) {
        ids.clear();
        return std::ranges::none_of(
            text.split(','), [&](const QString& word) { return ids.emplace_back(QUuid::fromString(word)).isNull(); });
    };
    const auto write = [&ids] {
        QStringList words;
        std::ranges::transform(ids, std::back_inserter(words),
                               [](const QUuid& id) { return id.toString(QUuid::WithoutBraces); });
        return words.empty() ? QString() : words.join(',');
    };
    return {{}, "GUID,...", Text::tr("Type the GUIDs of their topics."), read, write};
}

void checkClashRules(const Arguments& arguments) {
    if (arguments.has("and") && !arguments.has("between")) {
        throw UsageError(Text::tr("--and goes with --between."));
    }
    arguments.allowOneOf({"within", "deeper-than"});
}

bool readsSelection(const ClashRules& rules) {
    return std::ranges::any_of(std::array{rules.between, rules.against, rules.ignored}, [](const QString& text) {
        return !text.isEmpty() && !mistakeIn(text) && Query::parse(text).root().uses(QueryTerm::Selected);
    });
}

Options ClashStep::options() {
    using namespace parameter;
    return {
        optionsOf(rules),
        {Text::tr("Review"),
         {{"test", text(test, {}), Text::tr("A test of the document in place of those options, or * for all")},
          {"since", text(since, {}, "EARLIER.bcf"), Text::tr("The earlier run, against which each gets its status")},
          {"status", statusList(statuses), Text::tr("Lists only these; open stands for new, active and untested")},
          {"ids", clashIdList(ids), Text::tr("Lists only those with these GUIDs")},
          {"group-by", choice(grouping, {}, "hand|element|storey|system"),
           Text::tr("What makes one BCF topic, or one part of a report")},
          {"no-pictures", flag(pictures, false), Text::tr("Leaves them out of a report")},
          {"fail-on-new", flag(failsOnNew), Text::tr("Exits with 3 if any is new, once all is written")},
          overwriteOption()}}};
}

void ClashStep::checkOptions(const Arguments& arguments) {
    checkClashRules(arguments);
    if (ClashRules blank; arguments.has("test") && arguments.hasAny({optionsOf(blank)})) {
        throw UsageError(Text::tr("A test has its own sides, depth and rules, so --test goes without those options."));
    }
}

void ClashStep::check(Arguments& arguments) {
    file = arguments.files.value(0);
    if (!bcf::isBcfPath(file) && !hasExtension(file, {".csv", ".html", ".htm"})) {
        throw UsageError(Text::tr("It needs a file that ends in .csv, .bcf or .html, not \"%1\".").arg(file));
    }
    arguments.allowFiles(1);
    checkOptions(arguments);
}

ClashStep::Result ClashStep::search(Runner& runner, ClashRound round) const {
    Review review = runner.scene().data().review;
    const std::vector<std::size_t> tests = test.isEmpty() ? std::vector<std::size_t>() : testsCalled(review, test);
    ClashSearcher searcher(runner.index(), runner.selection(), runner.progress());
    Result result;
    if (!tests.empty() && since.isEmpty()) {
        for (const std::size_t each : tests) {
            review.tests[each] = searcher.run(review.tests[each], round);
        }
        result.run = combined(review, tests);
    } else {
        std::vector<ClashRules> all(std::max<std::size_t>(tests.size(), 1), rules);
        std::ranges::transform(tests, all.begin(), [&](std::size_t each) { return review.tests[each].rules; });
        const ClashRun earlier = since.isEmpty()
                                     ? ClashRun()
                                     : runOfTopics(bcf::readFile(since, searcher.warnings, runner.progress()),
                                                   runner.scene(), searcher.warnings);
        result.run = std::make_shared<const ClashRun>(searcher.run(all, earlier, ClashRound::Next));
    }
    result.milliseconds = std::round(searcher.milliseconds * 1000) / 1000;
    std::ranges::for_each(searcher.warnings, [&](const QString& warning) { runner.warn(warning); });
    runner.context().hasNewClashes |= failsOnNew && ClashCounts(*result.run)[ClashStatus::New] > 0;
    return result;
}

std::vector<std::uint32_t> ClashStep::listed(const ClashRun& run) const {
    std::vector<std::uint32_t> places = withStatuses(run, statuses);
    const std::set<QUuid> named(ids.begin(), ids.end());
    std::erase_if(places,
                  [&](std::uint32_t place) { return !named.empty() && !named.contains(run.clashes[place].id); });
    return places;
}

Output ClashStep::output(Runner& runner, const std::shared_ptr<const ClashRun>& run) const {
    const std::vector<std::uint32_t> places = listed(*run);
    const QString content =
        places.size() == 1 ? Text::tr("1 pair") : Text::tr("%1 pairs").arg(formatCount(places.size()));
    if (hasExtension(file, {".csv"})) {
        return outputOf(*this, content, [places, run, scene = runner.scene()](Progress&, QStringList&) {
            return QByteArray::fromStdString(clashesAsCsv(scene, *run, places));
        });
    }
    const bool isBcf = bcf::isBcfPath(file);
    const Handout handout{runner.index(), run, test, groupClashes(*run, byUrgency(*run, places), grouping),
                          isBcf || pictures ? drawingFor(runner, file) : DrawPictures()};
    if (handout.draw && handout.groups.size() > mostPictures) {
        throw Error(Text::tr("That would take %1 pictures, and the limit is %2. Group the clashes, or list fewer.")
                        .arg(formatCount(handout.groups.size()), formatCount(mostPictures)));
    }
    return outputOf(*this, content, std::bind_front(isBcf ? &Handout::asBcf : &Handout::asReport, handout));
}

} // namespace lariat
