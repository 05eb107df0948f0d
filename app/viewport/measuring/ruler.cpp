#include "app/viewport/measuring/ruler.h"

#include "app/viewport/clicks.h"
#include "app/viewport/measuring/mark_painter.h"
#include "app/widgets/theme.h"
#include "core/relations/relations.h"

namespace lariat {
namespace {

constexpr QColor keptColour{0xff, 0xe6, 0x6e};

/// With its line across the view, where that is longest.
Measurement diameterOf(const Round& round, const View& view) {
    const Vec3 across = glm::cross(round.axis, view.axes()[2]);
    const Vec3 out = glm::length(across) > 0.1
                         ? glm::normalize(across)
                         : glm::normalize(view.axes()[0] - round.axis * glm::dot(view.axes()[0], round.axis));
    return {
        Measurement::Diameter,
        {round.centre, round.centre + out * round.radius, round.centre + glm::cross(round.axis, out) * round.radius}};
}

} // namespace

Ruler::Ruler(Editor& editor) : editor_(editor) {
    connect(&editor, &Editor::settingsChanged, this, &Ruler::followSettings);
    connect(&editor, &Editor::changed, this, &Ruler::followDocument);
    connect(&editor.feedback(), &Feedback::appearanceChanged, this, [this] { snapper_.reset(); });
    connect(&editor.stage(), &Stage::standInChanged, this, [this] { followDocument({.picture = true}); });
}

void Ruler::followSettings() {
    snapper_.reset();
    if (std::exchange(kind_, editor_.settings().measure) == kind_) {
        return;
    }
    startAfresh();
    aim({});
    const NodeSet selected = editor_.selection() & editor_.scene().objects();
    if (kind_ == Measurement::Gap && selected.size() == 2) {
        measureGap(*selected.begin(), *std::next(selected.begin()));
    }
}

// Points that were taken stay, so that what is in the way can be hidden between two clicks.
void Ruler::followDocument(const Changes& changes) {
    if (changes.tree || changes.picture) {
        snapper_.reset();
        aimed_.reset();
        aimedRound_.reset();
    }
    if (changes.everything || kind_ == Measurement::Gap) {
        startAfresh();
    }
}

void Ruler::startAfresh() {
    taken_.clear();
    firstOfGap_.hide();
}

void Ruler::aim(const std::optional<Vec2>& pixel) {
    aimed_.reset();
    aimedRound_.reset();
    if (pixel && active()) {
        if (!snapper_) {
            snapper_.emplace(snapperFor(editor_, editor_.scene().shown()));
        }
        const PointQuery query =
            snapQuery(editor_.stage(), *pixel, kind_ == Measurement::Gap ? clickTolerance : snapPixels);
        if (kind_ == Measurement::Diameter) {
            aimedRound_ = snapper_->roundAt(query);
        } else {
            aimed_ = snapper_->snap(query);
        }
    }
    editor_.feedback().setHovered(kind_ == Measurement::Gap && aimed_ ? NodeSet{aimed_->object} : NodeSet());
}

void Ruler::click(const Vec2& pixel) {
    aim(pixel);
    if (aimedRound_) {
        keep(*draft());
    } else if (kind_ == Measurement::Diameter) {
        Q_EMIT editor_.message(
            {Message::Note, tr("Nothing round is there. Click the rim or the wall of a hole or a shaft.")});
    } else if (aimed_ && kind_ == Measurement::Gap) {
        if (taken_.empty()) {
            taken_.push_back(*aimed_);
            firstOfGap_.show(editor_.selection() | NodeSet{aimed_->object});
        } else if (taken_.front().object != aimed_->object) {
            measureGap(taken_.front().object, aimed_->object);
        }
    } else if (aimed_ && (taken_.empty() || taken_.back().point != aimed_->point)) {
        const std::optional<Measurement> whole = draft();
        whole && whole->kind == kind_ ? keep(*whole) : taken_.push_back(*aimed_);
    }
}

std::optional<Measurement> Ruler::draft() const {
    if (aimedRound_) {
        return diameterOf(*aimedRound_, editor_.stage().view());
    }
    if (kind_ == Measurement::Gap || taken_.empty()) {
        return std::nullopt;
    }
    std::vector<Snap> ends = taken_;
    if (aimed_ && aimed_->point != ends.back().point) {
        ends.push_back(*aimed_);
    }
    if (ends.size() == 3) {
        return Measurement{Measurement::Angle, {ends[0].point, ends[1].point, ends[2].point}};
    }
    return ends.size() == 2
               ? std::optional(Measurement{Measurement::Distance, {ends[0].point, ends[1].point, Vec3(0.0)}})
               : std::nullopt;
}

void Ruler::measureGap(NodeId from, NodeId to) {
    startAfresh();
    const auto prepare = [=, this]() -> Jobs::Work {
        if (!editor_.scene().objects().contains(from) || !editor_.scene().objects().contains(to)) {
            return {};
        }
        return [=, this, scene = editor_.stage().scene()](Progress& progress) -> Jobs::Finish {
            const Gap gap = gapBetween(scene, from, to);
            progress.report(1.0);
            return [=, this] { keep({Measurement::Gap, {gap.from, gap.to, Vec3(0.0)}}); };
        };
    };
    editor_.inTurn([=, this] { editor_.jobs().run(tr("Measuring the gap"), prepare); });
}

void Ruler::keep(const Measurement& measurement) {
    std::vector<Measurement> all = editor_.stage().measurements();
    if (std::ranges::find(all, measurement) == all.end()) {
        all.push_back(measurement);
    }
    startAfresh();
    aimedRound_.reset();
    editor_.stage().setMeasurements(std::move(all));
}

void Ruler::escape() {
    taken_.empty() ? editor_.set(&Settings::measure, {}) : startAfresh();
}

void Ruler::takeBack() {
    if (!taken_.empty()) {
        taken_.pop_back();
        firstOfGap_.hide();
    } else if (const std::vector<Measurement>& all = editor_.stage().measurements(); !all.empty()) {
        editor_.stage().setMeasurements({all.begin(), all.end() - 1});
    }
}

void Ruler::paint(QPainter& painter) const {
    MarkPainter marks(painter, editor_.stage().view(), editor_.stage().pickedUnit());
    for (const Vec3& place : editor_.feedback().appearance().marks) {
        marks.place(place);
    }
    marks.measurements(editor_.stage().measurements(), keptColour);
    if (const std::optional<Measurement> begun = draft()) {
        marks.measurements({&*begun, 1}, theme::adding);
    }
    if (kind_ != Measurement::Distance && kind_ != Measurement::Angle) {
        return;
    }
    for (const Snap& centre : snapper_ ? snapper_->centres() : std::vector<Snap>()) {
        marks.snap(centre, theme::dimText);
    }
    for (const Snap& snap : taken_) {
        marks.snap(snap, theme::adding);
    }
    if (aimed_) {
        marks.snap(*aimed_, theme::adding);
    }
}

QString Ruler::label() const {
    if (!aimed_) {
        return {};
    }
    QString name = editor_.nameOf(aimed_->object);
    if (kind_ == Measurement::Gap) {
        return name;
    }
    // Short, where it would cover the reading.
    return taken_.empty() ? tr("%1: %2").arg(nameOf(aimed_->kind), name) : nameOf(aimed_->kind);
}

QString Ruler::hint() const {
    const std::array<QStringList, 4> clicks{
        {{tr("Click: the first point"), tr("Click: the second point")},
         {tr("Click: the first object"), tr("Click: the second object")},
         {tr("Click: a point on one arm"), tr("Click: the corner"), tr("Click: a point on the other arm")},
         {tr("Click: the rim or the wall of a hole or a shaft")}}};
    return clicks.at(*kind_).value(static_cast<qsizetype>(taken_.size())) +
           (taken_.empty() ? tr("   Backspace: remove the last   Esc: back to selecting")
                           : tr("   Backspace: one click back   Esc: start again")) +
           tr("   Drag: orbit");
}

std::function<void(QImage&)> measurementPainter(const Stage& stage, const View& view) {
    return [view, taken = stage.measurements(), unit = stage.pickedUnit()](QImage& picture) {
        picture.setDevicePixelRatio(picture.width() / view.size().x);
        QPainter painter(&picture);
        MarkPainter(painter, view, unit).measurements(taken, keptColour);
    };
}

} // namespace lariat
