#include "app/recipe/recording.h"

#include "core/base/error.h"
#include "core/operations/addresses.h"
#include "core/operations/selecting.h"
#include "core/operations/words.h"
#include "core/scene/hierarchy.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lariat {
namespace {

constexpr std::size_t mostAddresses = 10'000;

/// Whether the step replaces the selection without looking at it.
bool selectsAfresh(const QString& words) {
    static const QRegularExpression afresh(
        R"(^(select-all|select-none|pick only |select (?!--add|--remove|--intersect|.*selected)))",
        QRegularExpression::CaseInsensitiveOption);
    return afresh.match(words).hasMatch();
}

/// Walks a document through its history. Steps with words of their own are written as they are. A selection without
/// words, as clicks make one, is written only when a later step uses it, as the nodes to pick.
class Recorder {
public:
    explicit Recorder(Document document) : document_(std::move(document)) {}

    Recording record(Progress& progress) {
        const History history = document_.history();
        goTo(0);
        selected_ = selectAll(scene());
        if (history.isCutShort()) {
            leaveOut(Text::tr("the earliest steps, which the history has forgotten"));
        }
        writeOutputs(history.firstOutputs());
        for (std::size_t i = 0; i < history.done(); ++i) {
            progress.report(i, history.done());
            take(history[i], i);
            writeOutputs(history[i].outputs);
        }
        catchUp();
        result_.text = lines_.join('\n') + '\n';
        result_.steps = static_cast<std::size_t>(lines_.size() - result_.gaps.size());
        return result_;
    }

private:
    [[nodiscard]] const Scene& scene() const { return document_.scene(); }

    void goTo(std::size_t count) {
        Changes ignored;
        document_.goTo(count, ignored);
    }

    void writeSelecting(const QString& words) {
        if (selectsAfresh(words)) {
            lines_.resize(used_);
        }
        lines_.append(words);
    }

    void writeActing(const QString& words) {
        lines_.append(words);
        used_ = lines_.size();
    }

    void leaveOut(const QString& what) {
        writeActing("# " + result_.gaps.emplaceBack(Text::tr("Not recorded: %1.").arg(what.simplified())));
    }

    void writeOutputs(const QStringList& outputs) {
        for (const QString& words : outputs) {
            if (!words.contains(" --scope ")) {
                catchUp();
            }
            writeActing(words);
        }
    }

    void take(const Step& step, std::size_t number) {
        const bool edits = !step.patch.empty() || step.section;
        const bool afresh = selectsAfresh(step.words);
        const bool aside = step.subject && *step.subject != document_.selection();
        const bool recorded = !step.words.isEmpty() && (!aside || step.subject->size() <= mostAddresses);
        if (recorded && !afresh && !aside && (step.subject || !edits)) {
            catchUp();
        }
        const bool sameFaces = faces_ == document_.faces();
        const bool inStep = recorded && (afresh || (selected_ == document_.selection() && sameFaces && !aside));
        if (!recorded && edits) {
            leaveOut(step.label);
        } else if (recorded && (edits || step.words.contains('\n'))) {
            writeActing(aside ? step.words + " --on " + Addresses(scene()).of(step.subject->toVector()) : step.words);
        } else if (recorded) {
            writeSelecting(step.words);
        }
        const NodeSet before = document_.selection();
        goTo(number + 1);
        if (inStep || (edits && sameFaces && document_.selection() == before)) {
            faces_ = document_.faces();
        }
        if (inStep) {
            selected_ = document_.selection();
        } else if (edits && document_.selection() != settled(scene(), before)) {
            selected_.reset();
        } else if (edits && selected_) {
            selected_ = settled(scene(), *selected_);
        }
    }

    /// Writes what gives the recipe the document's selection.
    void catchUp() {
        const NodeSet& wanted = document_.selection();
        if (faces_ != document_.faces()) {
            faces_ = document_.faces();
            selected_.reset();
            if (!faces_.empty()) {
                leaveOut(Text::tr("a selection of faces"));
            }
        }
        if (selected_ == wanted) {
            return;
        }
        if (wanted.empty() || wanted == selectAll(scene())) {
            writeSelecting(wanted.empty() ? Operation(op::SelectNone()).words() : Operation(op::SelectAll()).words());
        } else if (const std::vector<NodeId> tops = topmost(scene(), wanted); !correctBy(tops.size())) {
            tops.size() <= mostAddresses
                ? pick(Combine::Replace, tops)
                : leaveOut(Text::tr("a selection of more than %1 single parts").arg(mostAddresses));
        }
        selected_ = wanted;
    }

    /// Picks only the difference, if that takes under `most` addresses: a marquee stays one after a Ctrl+click.
    bool correctBy(std::size_t most) {
        if (!selected_) {
            return false;
        }
        const NodeSet& wanted = document_.selection();
        const NodeSet surplus = settled(scene(), *selected_ - wanted);
        const NodeSet left = combine(scene(), *selected_, surplus, Combine::Remove);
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
        if (!nodes.empty()) {
            writeSelecting(Operation(op::Pick{how, Addresses(scene()).of(nodes)}).words());
        }
    }

    Document document_;
    std::optional<NodeSet> selected_; ///< after the lines so far, if that is known
    FaceSet faces_;                   ///< likewise
    QStringList lines_;
    qsizetype used_ = 0; ///< the lines from here on only select
    Recording result_;
};

} // namespace

Recording record(Document document, Progress& progress) {
    return Recorder(std::move(document)).record(progress);
}

QString outputWord(const QString& path, const QString& title) {
    const QString name = QFileInfo(path).fileName();
    return quoteWord(name.startsWith(title) ? "{name}" + name.mid(title.size()) : "{name}-" + name);
}

} // namespace lariat
