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

void Highlights::follow(const Changes& changes) {
    if (changes.everything) {
        lastMarquee_.reset();
        while (!overrides_.empty()) {
            overrides_.front()->hide();
        }
    }
    if (changes.renumbering && !overrides_.empty()) {
        for (AppearanceOverride* each : overrides_) {
            renumber(each->appearance_, *changes.renumbering);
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

std::optional<NodeSet> Highlights::preview() const {
    return previews_.empty() ? std::nullopt : std::optional(previews_.back().nodes);
}

const Appearance& Highlights::appearance() const {
    static const Appearance plain;
    return overrides_.empty() ? plain : overrides_.back()->appearance_;
}

void Highlights::setHovered(NodeSet hovered, const std::optional<FaceHit>& face) {
    if (hovered != hovered_ || face != hoveredFace_) {
        hoveredFace_ = face;
        hovered_ = std::move(hovered);
        Q_EMIT marksChanged();
    }
}

void Highlights::setStruck(NodeSet struck) {
    if (struck != struck_) {
        struck_ = std::move(struck);
        Q_EMIT marksChanged();
    }
}

void Highlights::setMotion(std::optional<Motion> motion) {
    motion_ = std::move(motion);
    Q_EMIT motionChanged();
}

void Highlights::setLastMarquee(const RegionQuery& query) {
    lastMarquee_ = query;
    Q_EMIT lastMarqueeChanged();
}

void Highlights::setTinted(bool tinted) {
    if (std::exchange(tinted_, tinted) != tinted) {
        Q_EMIT marksChanged();
    }
}

void Preview::show(NodeSet nodes, FaceSet faces) {
    std::vector<Highlights::Shown>& shown = highlights_.previews_;
    if (shown.empty() || shown.back().owner != this || shown.back().nodes != nodes || shown.back().faces != faces) {
        std::erase_if(shown, [this](const Highlights::Shown& each) { return each.owner == this; });
        shown.push_back({this, std::move(nodes), std::move(faces)});
        Q_EMIT highlights_.previewChanged();
    }
}

void Preview::hide() {
    if (std::erase_if(highlights_.previews_, [this](const Highlights::Shown& each) { return each.owner == this; }) >
        0) {
        Q_EMIT highlights_.previewChanged();
    }
}

void AppearanceOverride::show(Appearance appearance) {
    std::erase(highlights_.overrides_, this);
    update(std::move(appearance));
}

void AppearanceOverride::update(Appearance appearance) {
    std::vector<AppearanceOverride*>& overrides = highlights_.overrides_;
    appearance_ = std::move(appearance);
    if (std::ranges::find(overrides, this) == overrides.end()) {
        overrides.push_back(this);
    }
    if (overrides.back() == this) {
        Q_EMIT highlights_.appearanceChanged();
    }
}

void AppearanceOverride::hide() {
    const bool seen = !highlights_.overrides_.empty() && highlights_.overrides_.back() == this;
    std::erase(highlights_.overrides_, this);
    appearance_ = {};
    if (seen) {
        Q_EMIT highlights_.appearanceChanged();
    }
}

} // namespace lariat
