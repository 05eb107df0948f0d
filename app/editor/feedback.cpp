#include "app/editor/feedback.h"

namespace lariat {

void Feedback::follow(const Changes& changes) {
    if (changes.everything) {
        lastMarquee_.reset();
    }
    if (changes.picture && motion_) {
        setMotion({});
    }
    if (changes.selection) {
        setTinted(true);
    }
    if (changes.tree) {
        previews_.clear();
        Q_EMIT previewChanged();
        setHovered({});
    }
}

std::optional<NodeSet> Feedback::preview() const {
    return previews_.empty() ? std::nullopt : std::optional(previews_.back().nodes);
}

void Feedback::setHovered(NodeSet hovered) {
    if (hovered != hovered_) {
        hovered_ = std::move(hovered);
        Q_EMIT hoveredChanged();
    }
}

void Feedback::setMotion(std::optional<Motion> motion) {
    motion_ = std::move(motion);
    Q_EMIT motionChanged();
}

void Feedback::setLastMarquee(const RegionQuery& query) {
    lastMarquee_ = query;
    Q_EMIT lastMarqueeChanged();
}

void Feedback::setTinted(bool tinted) {
    if (std::exchange(tinted_, tinted) != tinted) {
        Q_EMIT tintedChanged();
    }
}

void Preview::show(NodeSet nodes) {
    std::vector<Feedback::Shown>& shown = feedback_.previews_;
    if (shown.empty() || shown.back().owner != this || shown.back().nodes != nodes) {
        std::erase_if(shown, [this](const Feedback::Shown& each) { return each.owner == this; });
        shown.push_back({this, std::move(nodes)});
        Q_EMIT feedback_.previewChanged();
    }
}

void Preview::hide() {
    if (std::erase_if(feedback_.previews_, [this](const Feedback::Shown& each) { return each.owner == this; }) > 0) {
        Q_EMIT feedback_.previewChanged();
    }
}

} // namespace lariat
