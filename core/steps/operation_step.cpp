#include "core/steps/operation_step.h"

#include "core/io/import/load.h"
#include "core/operations/addresses.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/operations/words.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/steps/runner.h"

namespace lariat {
namespace {

/// Takes a word for each parameter, and for a list all that follow. One that may be left out must suit.
QStringList takeValues(const Parameters& parameters, QStringList values, QStringList& words) {
    while (!words.empty() && !words.front().startsWith("--") && !parameters.empty()) {
        const bool isFurther = values.size() >= std::ssize(parameters);
        const Parameter& parameter = isFurther ? parameters.back() : parameters[values.size()];
        const bool isNeeded = values.empty() && !parameter.optional;
        if ((isFurther && !parameter.isList()) || (!isNeeded && namesAModel(words.front())) ||
            (parameter.optional && !parameter.read(words.front()))) {
            break;
        }
        values << words.takeFirst();
    }
    return values;
}

/// One value of an option may hold all the words of the step, as in --rotate '0,90,0 own'.
OperationStep fromOneValue(const OperationKind& kind, const QString& value) {
    std::optional<Operation> whole;
    try {
        whole.emplace(kind, QStringList{value});
    } catch (const Error&) {
        return {Operation(kind, QStringView(value))};
    }
    try {
        return {.operation = Operation(kind, QStringView(value)),
                .alternative = splitWords(value).size() > 1 ? whole : std::nullopt};
    } catch (const Error&) {
        return {*whole};
    }
}

/// "Simplify: objects 1 → 1, …", followed by the edit's own report.
QString reportWeight(const Scene& before, const Edit& edit) {
    if (edit.patch.empty()) {
        return Text::tr("%1: nothing to change. %2").arg(edit.label, edit.report).trimmed();
    }
    const Scene after = sceneAfter(before, edit);
    const QString change = describeChange(weigh(before, before.objects()), weigh(after, after.objects()));
    return QString("%1: %2. %3").arg(edit.label, change, edit.report).trimmed();
}

/// What would do as much once more. For a position typed into a field, that is the move that it came to.
std::optional<Operation> repetitionOf(const Operation& operation, const Edit& edit, const Scene& scene) {
    const auto* const typed = operation.as<op::SetField>();
    if (typed != nullptr && typed->field.isLength() && edit.patch.locals.ids().size() == 1) {
        const NodeId id = edit.patch.locals.ids().front();
        const Vec3 shift = edit.patch.locals.values().front().translation - scene.local(id).translation;
        return op::Move{scene.space(scene.parent(id)).linear * shift};
    }
    return operation.kind().repeats ? std::optional(operation) : std::nullopt;
}

} // namespace

OperationStep OperationStep::fromLine(const OperationKind& kind, QStringView line) {
    QStringList addresses;
    for (QStringView rest = line; kind.needs != OperationKind::Nothing && !rest.isEmpty();) {
        const QStringView from = rest;
        if (takeWord(rest) == "--on" && !from.startsWith('"')) {
            if (addresses = splitWords(rest); addresses.empty()) {
                throw Error(Text::tr("--on needs a GUID or a path."));
            }
            line.chop(from.size());
            break;
        }
    }
    return {Operation(kind, line), addresses};
}

OperationStep OperationStep::fromOption(const OperationKind& kind, const std::optional<QString>& attached,
                                        QStringList& words) try {
    std::any blank = kind.blank;
    const Parameters parameters = kind.parameters(blank);
    QStringList values = attached ? QStringList{*attached} : takeValues(parameters, {}, words);
    if (values.size() == 1 && parameters.size() > 1) {
        return fromOneValue(kind, values.front());
    }
    if (const auto last = std::ssize(parameters) - 1; values.size() > 1 && parameters.back().isList()) {
        values = values.first(last) << joinWords(values.mid(last));
    }
    return {Operation(kind, values)};
} catch (const Error& failure) {
    throw UsageError(Text::tr("In --%1: %2").arg(kind.word, messageOf(failure)));
}

QString OperationStep::text() const {
    return operation.words() + (addresses.empty() ? QString() : " --on " + joinWords(addresses));
}

QString OperationStep::asOption() const {
    const QString line = operation.words();
    QStringView values = line;
    QString name = "--" + takeWord(values);
    if (values.isEmpty()) {
        return name;
    }
    const Parameters parameters = Operation(operation).parameters();
    const bool isQuoted = parameters.size() == 1 && parameters.front().shape != Parameter::Rest;
    return name + '=' + (isQuoted ? takeWord(values) : values.toString());
}

Edit OperationStep::run(Runner& runner) const {
    const OperationKind& kind = operation.kind();
    const Scene& scene = runner.scene();
    NodeSet targets = nodes ? *nodes & scene.nodes() : runner.selection();
    if (!addresses.empty()) {
        Addresses::Found found = Addresses(scene).find(addresses);
        runner.warn(found.complaint);
        const bool needsObjects = kind.needs == OperationKind::Objects || kind.needs == OperationKind::Faces;
        targets = needsObjects ? withDescendants(scene, found.nodes) : std::move(found.nodes);
    }
    const FaceSet faces = actsOnSelection() ? runner.faces() : FaceSet();
    kind.requireFitting(faces);
    if (targets.empty() && faces.empty() && kind.needs == OperationKind::Survivors) {
        throw Error(Text::tr("Nothing is selected, so nothing would be left."));
    }
    if (targets.empty() && faces.empty() && kind.needs != OperationKind::Nothing) {
        runner.warn(Text::tr("Nothing is selected, so it does nothing."));
        return {scene, {}};
    }

    if (const NodeSet locked = scene.locked() & scene.objects();
        runner.actsOnEverything() && actsOnSelection() && kind.effect == OperationKind::Reshapes && !locked.empty()) {
        runner.warn(Text::tr("Left out, since locked: %1.").arg(formatObjects(locked.size())));
    }
    const Subject subject{runner.index(),           targets, runner.progress(), faces, runner.document().section(),
                          runner.context().encoding};
    Edit edit = [&] {
        try {
            return operation.run(subject);
        } catch (const Error&) {
            if (!alternative) {
                throw;
            }
            return alternative->run(subject);
        }
    }();
    for (const QString& warning : edit.warnings) {
        runner.warn(warning);
    }
    if (kind.effect == OperationKind::Reshapes) {
        edit.report = reportWeight(scene, edit);
    }
    if (kind.needs != OperationKind::Nothing && kind.effect != OperationKind::Selects) {
        edit.subject = targets;
    }
    if (const std::optional<Operation> again = repetitionOf(operation, edit, scene)) {
        edit.again = std::make_shared<const Step>(RepeatStep{{*again}});
    }
    edit.step = std::make_shared<const Step>(OperationStep{operation, addresses}); // ids would go stale
    return edit;
}

RepeatStep RepeatStep::after(const History& history) {
    constexpr std::size_t longest = 50;
    std::size_t last = history.done();
    while (last > 0 && history[last - 1].patch.empty()) {
        --last;
    }
    std::vector<Operation> all;
    for (std::size_t i = last; i > 0 && history[i - 1].again && all.size() < longest; --i) {
        const std::vector<Operation>& earlier = history[i - 1].again->as<RepeatStep>()->operations;
        all.insert(all.begin(), earlier.begin(), earlier.end());
        if (all.front().as<op::Duplicate>() != nullptr) {
            return {all};
        }
    }
    return all.empty() ? RepeatStep() : *history[last - 1].again->as<RepeatStep>();
}

QString RepeatStep::text() const {
    QStringList lines;
    std::ranges::transform(operations, std::back_inserter(lines), &Operation::words);
    return lines.join('\n');
}

Edit RepeatStep::run(Runner& runner) const {
    if (operations.size() == 1) {
        return OperationStep{operations.front()}.run(runner);
    }
    Runner trial = runner.branch(Runner::Interactive);
    for (const Operation& operation : operations) {
        trial.run(OperationStep{operation});
    }
    Edit edit = runner.editTo(trial, Text::tr("Repeat"));
    edit.subject = runner.selection();
    edit.step = edit.again = std::make_shared<const Step>(*this);
    return edit;
}

} // namespace lariat
