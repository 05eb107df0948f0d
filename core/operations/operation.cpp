#include "core/operations/operation.h"

#include "core/document/measurements.h"
#include "core/operations/words.h"
#include "core/scene/hierarchy.h"
#include "core/scene/rigs.h"

namespace lariat {
namespace {

/// A lone parameter takes several words as one, as in `rename Pump 2`.
QStringList textsOf(const OperationKind& kind, QStringView arguments) {
    std::any blank = kind.blank;
    const Parameters parameters = kind.parameters(blank);
    QStringList texts;
    for (arguments = arguments.trimmed(); !arguments.isEmpty();) {
        if (texts.size() < std::ssize(parameters) && parameters[texts.size()].shape == Parameter::Rest) {
            texts.append(std::exchange(arguments, {}).toString());
        } else {
            texts.append(takeWord(arguments));
        }
    }
    return parameters.size() == 1 && texts.size() > 1 ? QStringList{texts.join(' ')} : texts;
}

/// The locked nodes to keep out of an operation's reach. One that acts on the topmost nodes, as a move does, takes a
/// group along whole.
NodeSet lockedAgainst(const OperationKind& kind, const Scene& scene, const NodeSet& nodes) {
    if (kind.takesLocked || kind.needs == OperationKind::Nothing || kind.effect == OperationKind::Selects ||
        scene.locked().empty()) {
        return {};
    }
    if (kind.needs != OperationKind::Nodes || kind.effect == OperationKind::Reshapes) {
        return withDescendants(scene, nodes) & scene.locked();
    }
    NodeSet tops;
    tops.insert(topmost(scene, nodes));
    return withDescendants(scene, tops & scene.locked());
}

} // namespace

std::span<const OperationKind> operationKinds() {
    static const OperationKinds kinds = [] {
        OperationKinds all;
        for (const auto rows : OperationTable::topics) {
            std::ranges::move(rows(), std::back_inserter(all));
        }
        return all;
    }();
    return kinds;
}

QString OperationKind::form() const {
    std::any value = blank;
    QStringList forms;
    for (const Parameter& parameter : parameters(value)) {
        forms.append(parameter.optional ? '[' + parameter.form + ']' : parameter.form);
    }
    return forms.join(' ');
}

void OperationKind::requireFitting(const FaceSet& faces) const {
    if (!faces.empty() && needs != Nothing && !takesFaces) {
        throw Error(Text::tr("Faces are selected, but %1 acts on objects. Put select-objects before it.").arg(word));
    }
}

const OperationKind* operationNamed(QStringView word) {
    const auto kinds = operationKinds();
    const auto found = std::ranges::find_if(kinds, [&](const auto& kind) { return word == QLatin1String(kind.word); });
    return found == kinds.end() ? nullptr : &*found;
}

const OperationKind& Operation::kindOf(const std::any& value) {
    for (const OperationKind& kind : operationKinds()) {
        if (kind.blank.type() == value.type()) {
            return kind;
        }
    }
    throw std::logic_error("An operation has no row in the table.");
}

Operation::Operation(const OperationKind& kind, QStringView arguments) : Operation(kind, textsOf(kind, arguments)) {}

Operation::Operation(const OperationKind& kind, const QStringList& texts) : value_(kind.blank), kind_(&kind) {
    const Parameters wanted = parameters();
    const QString usage = QString("%1 %2").arg(kind.word, kind.form()).trimmed();
    if (texts.size() > std::ssize(wanted)) {
        throw Error(Text::tr("\"%1\" is too much for %2.").arg(texts[std::ssize(wanted)], usage));
    }
    if (texts.size() < std::ssize(wanted) && !wanted[texts.size()].optional) {
        throw Error(Text::tr("Something is missing from %1.").arg(usage));
    }
    for (qsizetype i = 0; i < texts.size(); ++i) {
        if (!wanted[i].read(texts[i])) {
            throw Error(Text::tr("\"%1\" does not suit %2. %3").arg(texts[i], usage, wanted[i].expected));
        }
    }
}

QString Operation::words() const {
    std::any value = value_;
    std::any blank = kind_->blank;
    Parameters given = kind_->parameters(value);
    const Parameters usual = kind_->parameters(blank);
    while (!given.empty() && given.back().optional && given.back().write() == usual[given.size() - 1].write()) {
        given.pop_back();
    }
    QString text = kind_->word;
    for (const Parameter& parameter : given) {
        text += ' ' + (parameter.shape == Parameter::Rest ? parameter.write().replace('\n', ' ').replace('\r', ' ')
                                                          : quoteWord(parameter.write()));
    }
    return text;
}

Edit Operation::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    const NodeSet spared = lockedAgainst(*kind_, scene, subject.nodes);
    // What is right for a mesh in one pose need not be in the next.
    const NodeSet deforming =
        kind_->effect == OperationKind::Reshapes ? deformingAmong(scene, subject.nodes - spared) : NodeSet();
    const NodeSet nodes = subject.nodes - spared - deforming;
    Edit edit = nodes.empty() && !subject.nodes.empty()
                    ? Edit(scene, Text::tr(kind_->title).remove('&').remove(u'…'))
                    : kind_->run(value_, {subject.index, nodes, subject.progress, subject.faces, subject.section,
                                          subject.encoding});
    reportRigged(edit, deforming);
    edit.spared |= spared;
    edit.report = (edit.report + ' ' + describeSpared(scene, edit)).trimmed();
    followMeasurements(edit, scene);
    return edit;
}

} // namespace lariat
