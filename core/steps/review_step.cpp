#include "core/steps/review_step.h"

#include "core/io/bcf/bcf.h"
#include "core/operations/sets_and_views.h"
#include "core/query/evaluate.h"
#include "core/review/clash_tests.h"
#include "core/review/triage.h"
#include "core/scene/models.h"
#include "core/steps/runner.h"

#include <QFileInfo>

#include <set>

namespace lariat {
namespace {

constexpr qsizetype mostPairedModels = 50;

/// The place of the test with this name, which is added if there is none.
std::size_t placeOfTest(Review& review, const QString& name) {
    const auto found = std::ranges::find_if(review.tests, [&](const ClashTest& test) { return isCalled(test, name); });
    const std::size_t place = found - review.tests.begin();
    if (place == review.tests.size()) {
        review.tests.push_back({name.toStdString()});
    }
    return place;
}

void bringUpToDate(Review& review, const std::vector<std::size_t>& tests, Runner& runner) {
    if (!areUpToDate(review, tests, runner.scene())) {
        runClashTests(review, tests, ClashRound::Same, runner.index(), runner.context());
    }
}

/// From the end, so that the ranges of the terms still hold.
void replaceSelected(QString& text, const QueryTerm& term, const QString& with) {
    if (term.kind == QueryTerm::Selected) {
        text.replace(term.whole.start, term.whole.length, with);
    }
    for (const QueryTerm& operand : std::views::reverse(term.operands)) {
        replaceSelected(text, operand, with);
    }
}

/// A test outlasts the selection, so that becomes a set.
Edit freezeSelection(ClashRules& rules, const QString& test, const Runner& runner) {
    const std::string name = TakenNames(runner.scene().data().sets).claim(test.toStdString());
    for (QString* text : {&rules.between, &rules.against, &rules.ignored}) {
        if (!text->isEmpty()) {
            const Query query = Query::parse(*text);
            replaceSelected(*text = query.text(), query.root(), queryForSet(name));
        }
    }
    return storeSet(runner.scene(), {name, runner.selection()});
}

Edit defineTest(const ReviewStep& step, Runner& runner) {
    const QString name = step.newName.isEmpty() ? step.subject : step.newName;
    ClashRules rules = step.rules;
    Edit edit = readsSelection(rules) ? freezeSelection(rules, name, runner) : Edit(runner.scene(), {});
    edit.label = Text::tr("Clash test “%1”").arg(name);
    SceneIndex index = runner.index();
    if (ScenePatch sets = edit.patch; !sets.empty()) {
        index.swap(sets);
    }
    for (const QString& text : {rules.between, rules.against, rules.ignored}) {
        checkQuery(Query::parseOrAll(text), index.scene(), runner.progress());
    }

    Review& review = edit.patch.review.emplace(runner.scene().data().review);
    const std::size_t place = placeOfTest(review, step.subject);
    const auto isNamesake = [&](const ClashTest& other) {
        return &other != &review.tests[place] && isCalled(other, name);
    };
    if (name == "*" || std::ranges::any_of(review.tests, isNamesake)) {
        throw Error(Text::tr("The name \"%1\" is taken.").arg(name));
    }
    ClashTest& test = review.tests[place];
    test.name = name.toStdString();
    const bool onlyRenames = !step.newName.isEmpty() && (rules == test.rules || rules == ClashRules());
    if (!onlyRenames) {
        test.rules = rules;
    }
    edit.report =
        runClashTests(review, {&place, 1}, onlyRenames ? ClashRound::Same : ClashRound::Next, index, runner.context());
    return edit;
}

QString addTestsByModel(Review& review, const ClashRules& shared, const Runner& runner) {
    const QStringList models = modelLabelsOf(runner.scene(), runner.scene().objects());
    if (models.size() < 2 || models.size() > mostPairedModels) {
        throw Error(Text::tr("A test for each pair of models needs from 2 to %1 models, and there are %2.")
                        .arg(formatCount(mostPairedModels), formatCount(models.size())));
    }
    std::vector<std::size_t> tests;
    for (qsizetype first = 0; first < models.size(); ++first) {
        for (const QString& second : models.mid(first + 1)) {
            const ClashRules sides = betweenModels(models[first], second);
            const std::size_t count = review.tests.size();
            std::size_t place = testBetween(review, models[first], second);
            place = place < count ? place : placeOfTest(review, models[first] + " × " + second);
            tests.push_back(place);
            if (place == count) {
                review.tests[place].rules = shared;
                review.tests[place].rules.between = sides.between;
                review.tests[place].rules.against = sides.against;
            }
        }
    }
    return runClashTests(review, tests, ClashRound::Next, runner.index(), runner.context());
}

QString readAnswers(Review& review, const QString& file, const Runner& runner) {
    QStringList warnings;
    const std::vector<FiledTopic> topics = bcf::readFile(file, warnings, runner.progress());
    const MergedAnswers merged = mergeAnswers(review, runner.scene(), topics);
    return (QStringList{Text::tr("Topics in %1: %2. Clashes that they have changed: %3. Topics about other things: %4.")
                            .arg(QFileInfo(file).fileName(), formatCount(topics.size()), formatCount(merged.clashes),
                                 formatCount(merged.topics))} +
            warnings)
        .join(' ');
}

/// It may be empty.
Parameter anyTextIfGiven(std::optional<QString>& value) {
    return parameter::ifGiven(value, "NAME", std::identity(),
                              [](const QString& text) { return text.isNull() ? "" : text; });
}

QString labelOf(const TriageStep& step, std::size_t count) {
    QString form = Text::tr("Comment on %1");
    if (step.approved) {
        form = *step.approved ? Text::tr("Approve %1") : Text::tr("Reopen %1");
    } else if (step.assignee) {
        form = Text::tr("Assign %1");
    } else if (step.group) {
        form = Text::tr("Group %1");
    }
    return form.arg(formatClashes(count));
}

} // namespace

QString runClashTests(Review& review, std::span<const std::size_t> tests, ClashRound round, const SceneIndex& index,
                      StepContext& context, const QStringList& reloaded) {
    ClashSearcher searcher(index, {}, context.progress);
    for (const std::size_t test : tests) {
        review.tests[test] = searcher.run(review.tests[test], round, reloaded);
    }
    std::ranges::for_each(searcher.warnings, [&](const QString& warning) { context.warn(warning); });
    return Text::tr("Clashes: %1.").arg(ClashCounts(*combined(review, tests)).text());
}

Options ReviewStep::options() {
    if (action == Define) {
        return {optionsOf(rules),
                {Text::tr("The test"),
                 {{"rename", parameter::text(newName, {}),
                   Text::tr("Gives it another name. Without further options, it keeps its rules")}}}};
    }
    return action == ByModel ? Options{optionsOf(rules)} : Options();
}

void ReviewStep::check(Arguments& arguments) {
    arguments.allowFiles(action == ByModel || action == RemoveTopics ? 0 : 1);
    subject = arguments.files.value(0);
    if (subject.isEmpty() && (action == Define || action == Remove || action == ReadBcf)) {
        throw UsageError(
            (action == ReadBcf ? Text::tr("%1 needs a file.") : Text::tr("%1 needs the name of a test.")).arg(word()));
    }
    if (action == ByModel && (arguments.has("between") || readsSelection(rules))) {
        throw UsageError(Text::tr("The sides of these tests are the models, and the selection has no part in them."));
    }
    checkClashRules(arguments);
}

Edit ReviewStep::run(Runner& runner) const {
    if (action == Define) {
        return defineTest(*this, runner);
    }
    const std::array labels{QString(),
                            Text::tr("Clash tests by model"),
                            Text::tr("Run clash tests"),
                            Text::tr("Remove clash tests"),
                            Text::tr("Read %1").arg(QFileInfo(subject).fileName()),
                            Text::tr("Remove topics")};
    Edit edit(runner.scene(), labels.at(action));
    Review review = runner.scene().data().review;
    if (action == ByModel) {
        edit.report = addTestsByModel(review, rules, runner);
    } else if (action == Run) {
        edit.report =
            runClashTests(review, testsCalled(review, subject), ClashRound::Next, runner.index(), runner.context());
    } else if (action == Remove) {
        const std::vector<std::size_t> tests = testsCalled(review, subject);
        for (const std::size_t test : std::views::reverse(tests)) {
            review.tests.erase(review.tests.begin() + static_cast<std::ptrdiff_t>(test));
        }
    } else if (action == ReadBcf) {
        bringUpToDate(review, allTests(review), runner); // what was handed on may be of a later edit
        edit.report = readAnswers(review, subject, runner);
    } else {
        review.topics.clear();
    }
    if (review != runner.scene().data().review) {
        edit.patch.review = std::move(review);
    }
    return edit;
}

Options TriageStep::options() {
    using namespace parameter;
    return {
        {Text::tr("Which clashes; all if not given"),
         {{"test", text(test, {}), Text::tr("Those of this test")},
          {"ids", clashIdList(ids), Text::tr("Those with these GUIDs, which their BCF topics have too")},
          {"of", queryParameter(of), Text::tr("Those of any of these objects")}}},
        {Text::tr("What to note"),
         {{"approve", flag<std::optional<bool>>(approved, true), Text::tr("Until one of the two moves or is reshaped")},
          {"reopen", flag<std::optional<bool>>(approved, false), Text::tr("Takes that back")},
          {"assign", anyTextIfGiven(assignee), Text::tr("Who is to see to them")},
          {"group", anyTextIfGiven(group), Text::tr("Makes them one topic with the others of that group")},
          {"comment", text(comment, {}, "TEXT"), Text::tr("Adds to their comments")},
          {"author", text(author, {}), Text::tr("Of that comment")}}}};
}

void TriageStep::check(Arguments& arguments) const {
    arguments.allowFiles(0);
    arguments.allowOneOf({"approve", "reopen"});
    if (!approved && !assignee && !group && comment.isEmpty()) {
        throw UsageError(Text::tr("triage needs --approve, --reopen, --assign, --group or --comment."));
    }
}

Edit TriageStep::run(Runner& runner) const {
    const Scene& scene = runner.scene();
    Review review = scene.data().review;
    const std::vector<std::size_t> tests = testsCalled(review, test);
    bringUpToDate(review, tests, runner);

    const NodeSet objects =
        of ? evaluateAmong(scene.objects(), *of, runner.index(), runner.selection(), runner.progress()) : NodeSet();
    const std::set<QUuid> named(ids.begin(), ids.end());
    std::set<QUuid> chosen;
    for (const std::size_t each : tests) {
        const ClashRun& run = *review.tests[each].run;
        for (const Clash& clash : run.clashes) {
            if ((ids.empty() || named.contains(clash.id)) &&
                (!of || objects.contains(run.element(clash, 0).node) || objects.contains(run.element(clash, 1).node))) {
                chosen.insert(clash.id);
            }
        }
    }
    if (chosen.empty()) {
        runner.warn(Text::tr("It finds no such clash."));
    }

    Triage triage{approved, assignee, group};
    if (!comment.isEmpty()) {
        triage.comments = {{QDateTime::fromSecsSinceEpoch(QDateTime::currentSecsSinceEpoch(), Qt::UTC),
                            author.isEmpty() ? "Lariat" : author, comment}};
    }
    const std::size_t count =
        triageClashes(review, scene, [&](const QUuid& id) { return chosen.contains(id) ? &triage : nullptr; });
    Edit edit(scene, labelOf(*this, count));
    if (count > 0) {
        edit.patch.review = std::move(review);
    }
    return edit;
}

} // namespace lariat
