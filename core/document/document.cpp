#include "core/document/document.h"

#include "core/document/measurements.h"
#include "core/scene/hierarchy.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

constexpr std::size_t wasteShare = 16; ///< one part in this many of the budget

std::uint64_t newRevision() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

void notePatch(const ScenePatch& patch, Changes& changes) {
    const bool structure = patch.changesTree();
    changes.tree |= structure || !patch.names.empty() || !patch.properties.empty() || !patch.models.empty();
    changes.picture |= structure || !patch.locals.empty() || !patch.materials.empty() || patch.frame;
    changes.sets |= patch.sets || patch.views;
    changes.measurements |= patch.measurements.has_value();
    changes.review |= patch.review.has_value();
}

/// About how much memory they take, with their geometry.
std::size_t bytesOf(const Rows& rows, const SceneData& scene) {
    constexpr std::size_t derived = sizeof(Affine) + 4 * sizeof(NodeId); // a world transform and a place in the order
    std::size_t bytes = rows.materials.size() * sizeof(Material);
    for (const NodeId id : rows.nodes) {
        bytes += sizeof(Node) + derived + scene.names[id].size();
    }
    for (const MeshId id : rows.meshes) {
        bytes += sizeof(Mesh) + sizeof(Geometry) + scene.meshes[id].geometry->bytes();
    }
    return bytes;
}

IdSet complementOf(const IdSet& ids, std::size_t limit) {
    IdSet others;
    for (std::uint32_t id = 0; id < limit; ++id) {
        if (!ids.contains(id)) {
            others.insert(id);
        }
    }
    return others;
}

Rows allBut(const Rows& rows, const SceneData& scene) {
    return {complementOf(rows.nodes, scene.size()), complementOf(rows.meshes, scene.meshes.size()),
            complementOf(rows.materials, scene.materials.size())};
}

/// Fills in what `step`, just taken, keeps alive. `before` were the rows in use until then.
void account(History::Entry& step, const Rows& before, const Scene& scene) {
    step.nodes = before.nodes ^ scene.nodes();
    step.meshes = before.meshes ^ scene.usedMeshes();
    step.bytes = step.nodes.bytes() + step.meshes.bytes() +
                 bytesOf({step.nodes & before.nodes, step.meshes & before.meshes, {}}, scene.data());
    for (std::size_t i = 0; i < step.patch.materials.ids().size(); ++i) {
        if (scene.material(step.patch.materials.ids()[i]).removed) {
            forEachTexture(step.patch.materials.values()[i], [&](const Texture& texture) {
                step.bytes += texture.ktx2.size() + (texture.image ? texture.image->bytes().size() : 0);
            });
        }
    }
}

/// What is selected of faces once `edit` is in effect in `scene`. `patch` is the edit's.
FaceSet facesAfter(const Edit& edit, const ScenePatch& patch, const FaceSet& before, const Scene& scene) {
    if (edit.faces) {
        return edit.faces->within(scene.selectable());
    }
    if (edit.selection || before.empty()) {
        return {};
    }
    NodeSet reshaped;
    reshaped.insert(patch.meshIds.ids());
    return before.within(scene.selectable() - reshaped);
}

} // namespace

Document::Document(SceneIndex index, const NodeSet& selection, std::size_t budget)
    : index_(std::move(index)), selection_(settled(scene(), selection)), history_(budget - budget / wasteShare),
      revision_(newRevision()), mostWasted_(budget / wasteShare) {}

void Document::startWith(const std::optional<Section>& section, const FaceSet& faces) {
    section_ = section;
    faces_ = faces.within(scene().selectable());
    if (!faces_.empty()) {
        selection_ = {};
    }
}

Document Document::withoutHistory() const {
    Document copy = *this;
    copy.history_ = History(0);
    return copy;
}

Changes Document::apply(Edit edit) {
    const auto step = std::make_shared<History::Entry>(
        History::Entry{edit.label, std::move(edit.patch), selection_, revision_, faces_});
    step->step = edit.step;
    step->again = edit.again;
    step->subject = std::move(edit.subject);
    const bool modifies = !step->patch.empty();
    Changes changes;
    notePatch(step->patch, changes);
    const bool mayDropRows = changes.tree || !step->patch.materials.empty();
    const Rows before = mayDropRows ? Rows{scene().nodes(), scene().usedMeshes(), {}} : Rows();

    index_.swap(step->patch, [&] {
        FaceSet faces = facesAfter(edit, step->patch, faces_, scene());
        NodeSet selection;
        if (faces.empty()) {
            selection = settled(scene(), edit.selection ? withDescendants(scene(), *edit.selection) : selection_);
        }
        changes.selection = selection != selection_ || faces != faces_;
        changes.section = edit.section && *edit.section != section_;
        if (changes.section) {
            step->section.emplace(section_);
        }
        if (!modifies && !changes.selection && !changes.section) {
            return;
        }
        if (mayDropRows) {
            account(*step, before, scene());
        }
        step->bytes += sizeof(History::Entry) + step->patch.bytes() + step->selection.bytes() + step->faces.bytes() +
                       (step->subject ? step->subject->bytes() : 0);
        step->selected = std::max({selection_.size(), selection.size(), faces_.entries().size()});
        History history = history_;
        if (history.add(step)) {
            wasted_ = bytesOf(allBut(reachableWith(history), scene().data()), scene().data());
        }
        // Nothing from here on can throw.
        std::swap(history_, history);
        selection_ = std::move(selection);
        faces_ = std::move(faces);
        section_ = edit.section.value_or(section_);
        revision_ = modifies ? newRevision() : revision_;
    });
    return changes;
}

void Document::goTo(std::size_t count, Changes& changes) {
    while (history_.done() != count && count <= history_.size()) {
        const bool back = history_.done() > count;
        const std::size_t number = back ? history_.done() - 1 : history_.done();
        History::Entry& step = history_.writable(number);
        changes.selection |= selection_ != step.selection || faces_ != step.faces;
        index_.swap(step.patch);
        notePatch(step.patch, changes);
        std::swap(selection_, step.selection);
        std::swap(faces_, step.faces);
        std::swap(revision_, step.revision);
        if (step.section) {
            std::swap(section_, *step.section);
            changes.section = true;
        }
        history_.setDone(back ? number : number + 1);
    }
}

std::size_t Document::costOfEdit() const {
    return selection_.size() + faces_.entries().size() + index_.editedCount() + costOfFollowing(scene(), selection_);
}

std::size_t Document::costOfGoingTo(std::size_t count) const {
    const std::size_t end = std::min(std::max(count, history_.done()), history_.size());
    std::size_t cost = 0;
    for (std::size_t i = std::min(count, history_.done()); i < end; ++i) {
        cost += history_[i].patch.empty()
                    ? 0
                    : std::max(history_[i].selected, history_[i].patch.locals.ids().size()) + index_.editedCount();
    }
    return cost;
}

Rows Document::reachableWith(const History& history) const {
    Rows rows{scene().nodes(), scene().usedMeshes(), {}};
    for (std::size_t i = 0; i < history.size(); ++i) {
        rows.nodes |= history[i].nodes;
        rows.meshes |= history[i].meshes;
        rows.materials.insert(history[i].patch.materials.ids());
        for (const Origin& origin : history[i].patch.origins.values()) {
            if (origin.model != none) {
                rows.models.insert(origin.model);
            }
        }
    }
    rows.models |= modelsOf(scene(), rows.nodes);
    for (const MeshId id : rows.meshes) {
        rows.materials.insert(scene().data().meshes[id].materials);
    }
    for (MaterialId id = 0; id < scene().data().materials.size(); ++id) {
        if (!scene().material(id).removed) {
            rows.materials.insert(id);
        }
    }
    return rows;
}

Changes Document::tidy() {
    const auto renumbering = std::make_shared<const Renumbering>(Renumbering::keeping(reachableWith(history_)));
    const Renumbering& fresh = *renumbering;
    Document tidied = *this;
    tidied.index_ = SceneIndex(Scene(fresh(scene().data())));
    tidied.selection_ = fresh.nodes(selection_);
    tidied.faces_ = fresh(faces_);
    tidied.wasted_ = 0;
    for (std::size_t i = 0; i < history_.size(); ++i) {
        History::Entry& step = tidied.history_.writable(i);
        step.patch = fresh(step.patch);
        step.selection = fresh.nodes(step.selection);
        step.faces = fresh(step.faces);
        step.subject = step.subject ? std::optional(fresh.nodes(*step.subject)) : std::nullopt;
        step.nodes = fresh.nodes(step.nodes);
        step.meshes = fresh.meshes(step.meshes);
    }
    *this = std::move(tidied);
    return {.tree = true, .picture = true, .sets = true, .renumbering = renumbering};
}

} // namespace lariat
