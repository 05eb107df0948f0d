#include "core/operations/layout.h"

#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

/// The stretch of an axis that a node takes up.
struct Span {
    NodeId id;
    double low;
    double high;

    [[nodiscard]] double at(Side side) const {
        return side == Side::Centre ? (low + high) / 2 : (side == Side::Low ? low : high);
    }
};

std::vector<Span> spansOf(const Scene& scene, const NodeSet& nodes, int axis) {
    std::vector<Span> spans;
    for (const NodeId id : topmost(scene, withFilledElements(scene, nodes))) {
        if (const Box box = boundsOfNode(scene, id); !box.empty()) {
            spans.push_back({id, box.min[axis], box.max[axis]});
        } else if (scene.markers().contains(id)) {
            spans.push_back({id, scene.world(id).translation[axis], scene.world(id).translation[axis]});
        }
    }
    return spans;
}

/// `shiftOf` is called for each span in turn.
Edit shiftSpans(const Scene& scene, const NodeSet& nodes, int axis, const std::vector<Span>& spans,
                const std::function<double(const Span&)>& shiftOf, const QString& label) {
    std::vector<double> shifts(scene.idLimit());
    for (const Span& span : spans) {
        shifts[span.id] = shiftOf(span);
    }
    return transformNodes(
        scene, withFilledElements(scene, nodes),
        [&](NodeId id) { return Affine::translate(unitAxis(axis) * shifts[id]); }, label);
}

/// A node that has something to show, or the assembly as a whole.
struct Piece {
    NodeId id = none;
    std::uint32_t group = 0; ///< the number of the piece that it is in
    Box box{};
    std::uint32_t parts = 0;
    int level = 0; ///< at which its parts come apart
};

/// The whole first, and each piece before those in it.
std::vector<Piece> piecesOf(const Scene& scene, const NodeSet& nodes) {
    std::vector<Piece> pieces(1);
    for (const NodeId top : topmost(scene, nodes)) {
        const auto first = static_cast<std::uint32_t>(pieces.size());
        for (const NodeId id : scene.subtree(top)) {
            pieces.push_back({id, id == top ? 0 : first + scene.position(scene.parent(id)) - scene.position(top),
                              scene.isObject(id) && scene.shown().contains(id) ? scene.looseBounds(id) : Box()});
        }
    }
    for (const Piece& piece : pieces | std::views::drop(1) | std::views::reverse) {
        pieces[piece.group].box.add(piece.box);
        pieces[piece.group].parts += piece.box.empty() ? 0 : 1;
    }
    for (Piece& piece : pieces) {
        piece.level = pieces[piece.group].level + (piece.parts > 1 ? 1 : 0);
    }
    return pieces;
}

} // namespace

int levelsOfAssembly(const Scene& scene, const NodeSet& nodes) {
    return std::ranges::max(piecesOf(scene, nodes), {}, &Piece::level).level;
}

Edit op::Align::run(const Scene& scene, const NodeSet& nodes) const {
    const std::vector<Span> spans = spansOf(scene, nodes, axis);
    Span all{none, infinity, -infinity};
    for (const Span& span : spans) {
        all = {none, std::min(all.low, span.low), std::max(all.high, span.high)};
    }
    Edit edit = shiftSpans(
        scene, nodes, axis, spans, [&](const Span& span) { return all.at(side) - span.at(side); }, Text::tr("Align"));
    edit.report = spans.size() < 2 ? Text::tr("Select two things or more to align. A group counts as one.") : QString();
    return edit;
}

Edit op::Distribute::run(const Scene& scene, const NodeSet& nodes) const {
    std::vector<Span> spans = spansOf(scene, nodes, axis);
    if (spans.size() < 3) {
        Edit edit(scene, {});
        edit.report = Text::tr("Select three things or more to distribute. A group counts as one.");
        return edit;
    }
    for (Span& span : spans) {
        span = spacing == Spacing::Centres ? Span{span.id, span.at(Side::Centre), span.at(Side::Centre)} : span;
    }
    std::ranges::stable_sort(spans, {}, [](const Span& span) { return span.at(Side::Centre); });
    double room = spans.back().high - spans.front().low;
    for (const Span& span : spans) {
        room -= span.high - span.low;
    }
    const double gap = room / static_cast<double>(spans.size() - 1);
    double next = spans.front().low;
    const auto shiftOf = [&](const Span& span) {
        const double shift = std::exchange(next, next + span.high - span.low + gap) - span.low;
        return span.id == spans.back().id ? 0 : shift;
    };
    return shiftSpans(scene, nodes, axis, spans, shiftOf, Text::tr("Distribute"));
}

Vec3 nearestOnGrid(const Vec3& point, double step) {
    return step > 0 ? glm::round(point / step) * step + 0.0 : point;
}

Edit op::SnapToGrid::run(const Scene& scene, const NodeSet& nodes) const {
    const auto shift = [&](NodeId id) {
        const Vec3& pivot = scene.world(id).translation;
        return Affine::translate((nearestOnGrid(pivot, step) - pivot) * Vec3(1, flat ? 0 : 1, 1));
    };
    return transformNodes(scene, withFilledBodies(scene, nodes), shift, Text::tr("Snap to the grid"));
}

Edit op::Explode::run(const Scene& scene, const NodeSet& nodes) const {
    Edit edit(scene, Text::tr("Explode"));
    const std::vector<Piece> pieces = piecesOf(scene, nodes);
    for (const Piece& piece : pieces | std::views::drop(1)) {
        const Piece& group = pieces[piece.group];
        if (piece.box.empty() || group.parts < 2 || group.level > levels) {
            continue;
        }
        if (scene.locked().contains(piece.id)) {
            edit.spared.insert(piece.id);
        } else if (const std::optional<Affine> intoGroup = scene.space(scene.parent(piece.id)).inverse()) {
            const Vec3 shift = intoGroup->linear * (piece.box.centre() - group.box.centre()) * amount;
            edit.place(scene, piece.id, Affine::translate(shift) * scene.local(piece.id));
        }
    }
    return edit;
}

OperationKinds OperationTable::layout() {
    return {
        operationRow<op::Align>("align", Nodes, Edits, "Align", "Line up the selection's bounds along an axis"),
        operationRow<op::Distribute>("distribute", Nodes, Edits, "Distribute",
                                     "Space the selection evenly along an axis"),
        operationRow<op::SnapToGrid>("snap-to-grid", Nodes, Edits, "Snap to the &Grid…",
                                     "Move each pivot to the nearest point of the world's grid, or only sideways"),
        operationRow<op::Explode>("explode", Nodes, Edits, "Explode",
                                  "Move the parts of an assembly apart, down to some level of it"),
    };
}

} // namespace lariat
