#include "core/operations/lining_up.h"

#include "core/base/error.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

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
    for (const NodeId id : topmost(scene, nodes)) {
        if (const Box box = boundsOfNode(scene, id); !box.empty()) {
            spans.push_back({id, box.min[axis], box.max[axis]});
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
        scene, nodes, [&](NodeId id) { return Affine::translate(unitAxis(axis) * shifts[id]); }, label);
}

} // namespace

Edit align(const Scene& scene, const NodeSet& nodes, int axis, Side side) {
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

Edit distribute(const Scene& scene, const NodeSet& nodes, int axis, Spacing spacing) {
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

} // namespace lariat
