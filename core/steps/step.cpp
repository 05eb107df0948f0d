#include "core/steps/step.h"

#include "core/operations/selection.h"
#include "core/operations/words.h"

namespace lariat {

namespace {

template <class Kind>
concept TakesOptions = requires(Kind step) { step.options(); };

template <TakesOptions Kind>
QString textWithOptions(const Kind& step) {
    QStringList words;
    if constexpr (requires { step.word(); }) {
        words << step.word();
    } else {
        words << Kind::word;
    }
    if constexpr (std::derived_from<Kind, WritingStep>) {
        words << step.file;
    }
    if constexpr (requires { step.arguments(); }) {
        words << step.arguments();
    }
    // Options are bound to what they may change, hence the copy.
    return joinWords(words + writeOptions(Kind(step).options(), Kind().options()));
}

template <class Kind>
QString textOfStep(const Kind& step) {
    if constexpr (TakesOptions<Kind>) {
        return textWithOptions(step);
    } else {
        return step.text();
    }
}

/// A query alone is written as one would type it.
QString textOfStep(const SelectStep& step) {
    const std::optional<Query>& where = step.filters.where;
    const QString text = textWithOptions(step);
    const bool isPlain = where && !where->text().trimmed().startsWith("--") &&
                         text == textWithOptions(SelectStep::of({.where = where}, Combine::Replace));
    return isPlain ? Operation(op::Select{where->text().trimmed()}).words() : text;
}

bool operationReadsSelection(const OperationStep& step) {
    const Operation& operation = step.operation;
    if (const auto* const select = operation.as<op::Select>()) {
        return Query::parse(select->query).root().uses(QueryTerm::Selected);
    }
    if (const auto* const pick = operation.as<op::Pick>()) {
        return pick->how != Combine::Replace;
    }
    if (operation.kind().needs == OperationKind::Nothing && operation.kind().effect == OperationKind::Selects) {
        return operation.as<op::SelectAll>() == nullptr && operation.as<op::SelectNone>() == nullptr;
    }
    return operation.kind().needs != OperationKind::Nothing && step.actsOnSelection();
}

struct ReadsSelection {
    bool operator()(const OperationStep& step) const { return operationReadsSelection(step); }
    bool operator()(const SelectStep& step) const {
        return step.how != Combine::Replace || step.filters.where.value_or(Query()).root().uses(QueryTerm::Selected);
    }
    bool operator()(const ExportStep& step) const { return step.scope == Scope::Selection || step.per == Per::Group; }
    bool operator()(const TableStep& step) const { return step.scope == Scope::Selection; }
    bool operator()(const PictureStep& step) const { return step.ghostsOthers; }
    bool operator()(const ClashStep& step) const { return readsSelection(step.rules); }
    bool operator()(const ReviewStep& step) const { return readsSelection(step.rules); }
    bool operator()(const TriageStep& step) const { return step.of && step.of->root().uses(QueryTerm::Selected); }
    bool operator()(const CompareStep& /*step*/) const { return false; }
    bool operator()(const SourceStep& /*step*/) const { return false; }
    bool operator()(const PieceStep& step) const { return step.action == PieceStep::ReplaceWith; }
    bool operator()(const RepeatStep& /*step*/) const { return true; }
    bool operator()(const RecipeStep& /*step*/) const { return false; }
};

} // namespace

std::vector<StepKind> stepKinds() {
    ExportStep each;
    each.each = true;
    return {
        {SelectStep::word, "OPTIONS", Text::tr("Selects with a region or with filters"), SelectStep()},
        {"export", "FILE", Text::tr("Writes the selection"), ExportStep()},
        {each.word(), "FOLDER", Text::tr("Writes a file for each selected object or group"), each},
        {TableStep::word, "FILE.csv KEY,KEY,...", Text::tr("Writes the selection's table"), TableStep()},
        {PictureStep::word, "FILE.png", Text::tr("Draws what is shown"), PictureStep()},
        {ClashStep::word, "FILE.csv|FILE.bcf|FILE.html", Text::tr("Lists the objects that overlap"), ClashStep()},
        {"clash-test", "NAME", Text::tr("Keeps a clash test in the document, or changes it, and runs it"),
         ReviewStep()},
        {"clash-tests-by-model", "", Text::tr("Does that for each pair of models"), ReviewStep{ReviewStep::ByModel}},
        {"run-clash-tests", "[NAME]", Text::tr("Finds what is new and what is resolved since their last run"),
         ReviewStep{ReviewStep::Run}},
        {"remove-clash-test", "NAME", Text::tr("Removes it, or all for *"), ReviewStep{ReviewStep::Remove}},
        {TriageStep::word, "OPTIONS", Text::tr("Approves, assigns, groups or comments on clashes"), TriageStep()},
        {"read-bcf", "FILE", Text::tr("Takes its answers into their clashes, and keeps its other topics"),
         ReviewStep{ReviewStep::ReadBcf}},
        {"remove-topics", "", Text::tr("Removes those"), ReviewStep{ReviewStep::RemoveTopics}},
        {CompareStep::word, "FILE.csv OLD", Text::tr("Lists what has changed since the revision OLD"), CompareStep()},
        {"reload", "[MODEL]", Text::tr("Reads again each source that has changed, and keeps your edits"), SourceStep()},
        {"relink", "MODEL FILE", Text::tr("Says where a model's source is now"), SourceStep{SourceStep::Relink}},
        {"replace", "MODEL FILE", Text::tr("Relinks a model to another revision, and reloads it"),
         SourceStep{SourceStep::Replace}},
        {"insert", "PIECE", Text::tr("Adds a copy of a file, of a model by its label, or of what has that address"),
         PieceStep()},
        {"replace-with", "PIECE",
         Text::tr("Puts such a copy in the place of each selected thing, with its name and properties"),
         PieceStep{PieceStep::ReplaceWith}},
    };
}

Options StepKind::options() {
    const auto optionsOf = []<class Kind>(Kind& step) {
        if constexpr (TakesOptions<Kind>) {
            return step.options();
        }
        return Options();
    };
    return std::visit(optionsOf, blank.value);
}

Step Step::parse(QStringView line) {
    const QString word = takeWord(line).toLower();
    const OperationKind* const operation = operationNamed(word);
    if (operation != nullptr && !(word == SelectStep::word && line.startsWith(u"--"))) {
        return OperationStep::fromLine(*operation, line);
    }
    for (StepKind& kind : stepKinds()) {
        if (word == kind.word) {
            Arguments arguments = readOptions(kind.options(), splitWords(line), word);
            const auto check = [&]<class Kind>(Kind& step) {
                if constexpr (TakesOptions<Kind>) {
                    step.check(arguments);
                }
            };
            std::visit(check, kind.blank.value);
            return kind.blank;
        }
    }
    throw Error(word.startsWith("--") ? Text::tr("A step starts without dashes: %1.").arg(word.mid(2))
                                      : Text::tr("There is no step \"%1\".").arg(word));
}

QString Step::text() const {
    return std::visit([](const auto& step) { return textOfStep(step); }, value);
}

bool Step::selects() const {
    const auto* const step = as<OperationStep>();
    return as<SelectStep>() != nullptr || (step != nullptr && step->operation.kind().effect == OperationKind::Selects);
}

bool Step::readsSelection() const {
    return std::visit(ReadsSelection(), value);
}

QString Step::working() const {
    if (const auto* const step = as<OperationStep>()) {
        return Text::tr(step->operation.kind().working);
    }
    if (const auto* const step = as<SelectStep>()) {
        return step->isQuick() ? QString() : Text::tr("Selecting");
    }
    return as<ReviewStep>() != nullptr ? Text::tr("Working on the clashes") : Text::tr("Working");
}

} // namespace lariat
