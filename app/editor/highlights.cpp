#include "app/editor/highlights.h"

namespace lariat {
namespace {

void renumber(Appearance& appearance, const Renumbering& renumbering) {
    for (Appearance::Paint& paint : appearance.paints) {
        paint.objects = renumbering.nodes(paint.objects);
    }
    appearance.ghosted = renumbering.nodes(appearance.ghosted);
    appearance.standIn.reset();
}

} // namespace

void Feedback::follow(const Changes& changes) {
    if (changes.everything) {
        lastMarquee_.reset();
        while (!lenses_.empty()) {
            lenses_.front()->hide();
        }
    }
    if (changes.renumbering && !lenses_.empty()) {
        for (Lens* lens : lenses_) {
            renumber(lens->appearance_, *changes.renumbering);
        }
        Q_EMIT appearanceChanged();
    }
    if (changes.picture && motion_) {
        setMotion({});
    }
    if (changes.picture && hoveredFace_) {
        setHovered({});
    }
    if (changes.selection) {
        setTinted(true);
    }
    if (changes.tree) {
        previews_.clear();
        Q_EMIT previewChanged();
        setHovered({});
        setStruck({});
    }
}

std::optional<NodeSet> Feedback::preview() const {
    return previews_.empty() ? std::nullopt : std::optional(previews_.back().nodes);
}

const Appearance& Feedback::appearance() const {
    static const Appearance plain;
    return lenses_.empty() ? plain : lenses_.back()->appearance_;
}

void Feedback::setHovered(NodeSet hovered, const std::optional<FaceHit>& face) {
    if (hovered != hovered_ || face != hoveredFace_) {
        hoveredFace_ = face;
        hovered_ = std::move(hovered);
        Q_EMIT hoveredChanged();
    }
}

void Feedback::setStruck(NodeSet struck) {
    if (struck != struck_) {
        struck_ = std::move(struck);
        Q_EMIT struckChanged();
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

void Preview::show(NodeSet nodes, FaceSet faces) {
    std::vector<Feedback::Shown>& shown = feedback_.previews_;
    if (shown.empty() || shown.back().owner != this || shown.back().nodes != nodes || shown.back().faces != faces) {
        std::erase_if(shown, [this](const Feedback::Shown& each) { return each.owner == this; });
        shown.push_back({this, std::move(nodes), std::move(faces)});
        Q_EMIT feedback_.previewChanged();
    }
}

void Preview::hide() {
    if (std::erase_if(feedback_.previews_, [this](const Feedback::Shown& each) { return each.owner == this; }) > 0) {
        Q_EMIT feedback_.previewChanged();
    }
}

void Lens::show(Appearance appearance) {
    std::erase(feedback_.lenses_, this);
    update(std::move(appearance));
}

void Lens::update(Appearance appearance) {
    std::vector<Lens*>& lenses = feedback_.lenses_;
    appearance_ = std::move(appearance);
    if (std::ranges::find(lenses, this) == lenses.end()) {
        lenses.push_back(this);
    }
    if (lenses.back() == this) {
        Q_EMIT feedback_.appearanceChanged();
    }
}

void Lens::hide() {
    const bool seen = !feedback_.lenses_.empty() && feedback_.lenses_.back() == this;
    std::erase(feedback_.lenses_, this);
    appearance_ = {};
    if (seen) {
        Q_EMIT feedback_.appearanceChanged();
    }
}

} // namespace lariat
