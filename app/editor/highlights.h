#pragma once

#include "core/document/document.h"
#include "core/select/combine.h"
#include "render/frame.h"

#include <QObject>

namespace lariat {

class AppearanceOverride;
class Preview;

/// The passing marks that show what the user is about to do, or has just done. None of it is saved or enters history.
class Highlights : public QObject {
    Q_OBJECT

public:
    /// Drops what `changes` have outdated.
    void follow(const Changes& changes);

    /// What would be selected, by the `Preview` that was shown last.
    [[nodiscard]] std::optional<NodeSet> preview() const;
    /// The faces that it would select instead.
    [[nodiscard]] FaceSet previewedFaces() const { return previews_.empty() ? FaceSet() : previews_.back().faces; }
    /// How the scene looks through the `AppearanceOverride` that was shown last.
    [[nodiscard]] const Appearance& appearance() const;
    [[nodiscard]] const NodeSet& hovered() const { return hovered_; }
    [[nodiscard]] const std::optional<FaceHit>& hoveredFace() const { return hoveredFace_; }
    /// The objects that a drag has run into.
    [[nodiscard]] const NodeSet& struck() const { return struck_; }
    [[nodiscard]] const std::optional<Motion>& motion() const { return motion_; }
    [[nodiscard]] const std::optional<RegionQuery>& lastMarquee() const { return lastMarquee_; }
    /// Whether selected objects are tinted as well as edged. They are again whenever the selection changes.
    [[nodiscard]] bool tinted() const { return tinted_; }

    void setHovered(NodeSet hovered, const std::optional<FaceHit>& face = {});
    void setStruck(NodeSet struck);
    void setMotion(std::optional<Motion> motion);
    void setLastMarquee(const RegionQuery& query);
    void setTinted(bool tinted);

Q_SIGNALS:
    void previewChanged();
    void appearanceChanged();
    /// What is hovered, struck or tinted.
    void marksChanged();
    void motionChanged();
    void lastMarqueeChanged();
    /// A click or a marquee has been over the dots of the appearance.
    void dotsPicked(const lariat::RegionQuery& query, lariat::Combine how);

private:
    friend AppearanceOverride;
    friend Preview;

    struct Shown {
        const Preview* owner;
        NodeSet nodes;
        FaceSet faces;
    };

    std::vector<Shown> previews_;                ///< the newest last
    std::vector<AppearanceOverride*> overrides_; ///< likewise
    NodeSet hovered_;
    std::optional<FaceHit> hoveredFace_;
    NodeSet struck_;
    std::optional<Motion> motion_;
    std::optional<RegionQuery> lastMarquee_;
    bool tinted_ = true;
};

/// One tool's showing of what it would select. When it ends, the one that it covered is seen again.
class Preview {
public:
    explicit Preview(Highlights& highlights) : highlights_(highlights) {}
    Preview(const Preview&) = delete;
    Preview& operator=(const Preview&) = delete;
    ~Preview() { hide(); }

    /// Either `nodes` or `faces`.
    void show(NodeSet nodes, FaceSet faces = {});
    void hide();

private:
    Highlights& highlights_;
};

/// One panel's way of looking at the scene. When it ends, the one that it covered is seen again.
/// It lasts through edits, and follows a renumbering, which costs it only its stand-in. Another document ends it.
class AppearanceOverride {
public:
    explicit AppearanceOverride(Highlights& highlights) : highlights_(highlights) {}
    AppearanceOverride(const AppearanceOverride&) = delete;
    AppearanceOverride& operator=(const AppearanceOverride&) = delete;
    ~AppearanceOverride() { hide(); }

    /// Covers any other.
    void show(Appearance appearance);
    /// Like `show`, but one that is covered stays so.
    void update(Appearance appearance);
    void hide();

private:
    friend Highlights;

    Highlights& highlights_;
    Appearance appearance_;
};

} // namespace lariat
