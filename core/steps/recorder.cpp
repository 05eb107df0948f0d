#include "core/steps/recorder.h"

#include "core/operations/addresses.h"
#include "core/operations/selection.h"
#include "core/scene/hierarchy.h"
#include "core/steps/step.h"

#include <QFileInfo>

namespace lariat {

namespace {

constexpr std::size_t mostAddresses = 10'000;

/// Walks a document through its history, and writes down each step. A selection that no step made, as clicks make one,
/// is written only when a later step reads it, as the nodes to pick.
class Recorder {
public:
    Recorder(Document document, QString title) : document_(std::move(document)), title_(std::move(title)) {}

    Recording record(Progress& progress) {
        const History history = document_.history();
        goTo(0);
        if (history.isCutShort()) {
            leaveOut(Text::tr("the earliest steps, which the history has forgotten"));
        }
        writeOutputs(history.firstOutputs());
        for (std::size_t i = 0; i < history.done(); ++i) {
            progress.report(i, history.done());
            const NodeSet before = document_.selection();
            const bool aside = isAside(history[i]);
            const bool keepsUp = take(history[i]);
            goTo(i + 1);
            if (aside && document_.selection() != settled(scene(), before)) { // a redo brings its own selection
                replayed_.reset();
            } else if (keepsUp) {
                replayed_ = present();
            }
            writeOutputs(history[i].outputs);
        }
        if (hasSelected_ || !document_.selection().empty()) {
            catchUp();
        }
        return {lines_.join('\n') + '\n', static_cast<std::size_t>(lines_.size() - gaps_.size()), gaps_};
    }

private:
    struct Selection {
        NodeSet nodes;
        FaceSet faces;

        bool operator==(const Selection&) const = default;
    };

    [[nodiscard]] const Scene& scene() const { return document_.scene(); }
    [[nodiscard]] Selection present() const { return {document_.selection(), document_.faces()}; }

    void goTo(std::size_t count) {
        Changes ignored;
        document_.goTo(count, ignored);
    }

    /// Whether it acts on other nodes than the selected ones.
    [[nodiscard]] bool isAside(const History::Entry& entry) const {
        return entry.subject && *entry.subject != document_.selection();
    }

    /// Returns whether the recipe then has the selection that the entry leaves.
    bool take(const History::Entry& entry) {
        if (!entry.step && !entry.edits()) {
            return false;
        }
        const bool aside = isAside(entry);
        if (!entry.step || (aside && entry.subject->size() > mostAddresses)) {
            leaveOut(entry.label);
            replayed_.reset();
            return false;
        }
        Step step = *entry.step;
        if (aside && step.as<OperationStep>() == nullptr) { // which alone can name its nodes
            pick(Combine::Replace, topmost(scene(), *entry.subject));
            write(step);
            replayed_.reset();
            return false;
        }
        if (aside) {
            step.as<OperationStep>()->addresses = Addresses(scene()).of(entry.subject->toVector());
        }
        if (step.readsSelection()) {
            catchUp();
        }
        write(step);
        if (step.selects() || (replayed_ == present() && step.as<RecipeStep>() == nullptr)) {
            return true;
        }
        replayed_.reset();
        return false;
    }

    void write(const Step& step) {
        if (step.selects() && !step.readsSelection()) {
            lines_.resize(used_);
        }
        lines_.append(step.as<RecipeStep>() != nullptr ? step.text() : Recipe::escaped(step.text()));
        used_ = step.selects() ? used_ : lines_.size();
        hasSelected_ |= step.selects() || step.as<RecipeStep>() != nullptr;
    }

    void leaveOut(const QString& what) {
        lines_.append("# " + gaps_.emplaceBack(Text::tr("Not recorded: %1.").arg(what.simplified())));
        used_ = lines_.size();
    }

    /// What follows `{name}` in a file's name. A run may write each file only once.
    QString unusedEnding(const QString& wanted) {
        const qsizetype dot = wanted.contains('.') ? wanted.lastIndexOf('.') : wanted.size();
        QString ending = wanted;
        for (int number = 2; endings_.contains(ending, Qt::CaseInsensitive); ++number) {
            ending = QString(wanted).insert(dot, '-' + QString::number(number));
        }
        return endings_.emplaceBack(ending);
    }

    void writeOutputs(const std::vector<StepPtr>& outputs) {
        const QChar mark(QChar::ObjectReplacementCharacter); // for {name}, which `write` would escape
        for (const StepPtr& output : outputs) {
            if (const auto* const comparing = output->as<CompareStep>();
                comparing != nullptr && comparing->older.isEmpty()) {
                leaveOut(Text::tr("a list of changes that are not those since a file"));
                continue;
            }
            Step step = *output;
            const auto* const exporting = step.as<ExportStep>();
            QString& file = step.as<WritingStep>()->file;
            const QString name = exporting != nullptr && exporting->each ? title_ : QFileInfo(file).fileName();
            file = mark + unusedEnding(name.startsWith(title_) ? name.mid(title_.size()) : '-' + name);
            if (step.readsSelection()) {
                catchUp();
            }
            write(step);
            lines_.back().replace(lines_.back().indexOf(mark), 1, "{name}");
            if (const auto* const picture = step.as<PictureStep>();
                picture != nullptr && !picture->unrecorded.empty()) {
                leaveOut(Text::tr("in that picture, %1").arg(picture->unrecorded.join(", ")));
            }
        }
    }

    /// Writes what gives the recipe the document's selection.
    void catchUp() {
        if (replayed_ == present()) {
            return;
        }
        const NodeSet& wanted = document_.selection();
        const std::vector<NodeId> tops = topmost(scene(), wanted);
        if (!document_.faces().empty()) {
            leaveOut(Text::tr("a selection of faces"));
        }
        if (wanted.empty()) {
            write(OperationStep{op::SelectNone()});
        } else if (wanted == selectAll(scene())) {
            write(OperationStep{op::SelectAll()});
        } else if (!correctBy(tops.size())) {
            pick(Combine::Replace, tops);
        }
        replayed_ = present();
    }

    /// Picks only the difference, if that takes under `most` addresses: a marquee stays one after a Ctrl+click.
    bool correctBy(std::size_t most) {
        if (!replayed_ || !replayed_->faces.empty()) {
            return false;
        }
        const NodeSet& wanted = document_.selection();
        const NodeSet surplus = settled(scene(), replayed_->nodes - wanted);
        const NodeSet left = combine(scene(), replayed_->nodes, surplus, Combine::Remove);
        const std::vector<NodeId> removed = topmost(scene(), surplus);
        const std::vector<NodeId> added = topmost(scene(), wanted - left);
        if (removed.size() + added.size() >= std::min(most, mostAddresses) ||
            combine(scene(), left, wanted - left, Combine::Add) != wanted) {
            return false;
        }
        pick(Combine::Remove, removed);
        pick(Combine::Add, added);
        return true;
    }

    void pick(Combine how, const std::vector<NodeId>& nodes) {
        if (nodes.size() > mostAddresses) { // so that the next step acts on nothing, and not on something else
            write(OperationStep{op::SelectNone()});
            leaveOut(Text::tr("a selection of more than %1 single parts").arg(mostAddresses));
        } else if (!nodes.empty()) {
            write(OperationStep{op::Pick{how, Addresses(scene()).of(nodes)}});
        }
    }

    Document document_;
    QString title_;
    std::optional<Selection> replayed_; ///< what the lines so far leave selected, if that is known
    QStringList lines_;
    QStringList endings_;
    qsizetype used_ = 0; ///< the lines from here on only select
    bool hasSelected_ = false;
    QStringList gaps_;
};

} // namespace

Recording record(Document document, const QString& title, Progress& progress) {
    return Recorder(std::move(document), title).record(progress);
}

} // namespace lariat
