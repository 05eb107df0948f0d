#pragma once

#include "render/gl/sync.h"

#include <QElapsedTimer>

namespace lariat {

/// How much this machine draws in the time that a frame may take. It learns from each drawing.
class DrawBudget {
public:
    static constexpr double least = 50'000;

    DrawBudget(double milliseconds, double triangles, double most)
        : milliseconds_(milliseconds), triangles_(std::clamp(triangles, least, most)), most_(most) {}

    [[nodiscard]] double milliseconds() const { return milliseconds_; }
    [[nodiscard]] std::size_t triangles() const { return static_cast<std::size_t>(triangles_); }
    void record(std::size_t cost, double milliseconds);

private:
    double milliseconds_;
    double triangles_;
    double most_;
    std::optional<double> slowCost_; ///< of the last slow drawing, until one as large has been quick
};

[[nodiscard]] inline double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Keeps drawing in step with the display. A card is timed by its own clock and never waited for. Software draws on the
/// processor, so there is nothing to gain by running ahead of it: it is waited for, and timed by the processor's clock.
class Pacer {
public:
    /// Unless it `adapts`, the budget never grows past that of a slow machine.
    Pacer(Gl& gl, bool adapts);

    [[nodiscard]] bool software() const { return software_; }
    /// For a card: the display's frames a second, and the triangles a millisecond that it drew before, if that is
    /// known.
    void setPace(double refreshRate, std::optional<double> speed = {});
    /// In triangles a millisecond.
    [[nodiscard]] double speed() const { return static_cast<double>(triangles()) / budget_.milliseconds(); }
    /// What a frame may draw.
    [[nodiscard]] std::size_t triangles() const { return budget_.triangles(); }
    /// Whether a frame in motion has to go without smoothing and the selection's mask.
    [[nodiscard]] bool isSlow() const { return triangles() < 1'000'000; }
    /// Whether it has time for edges and occlusion.
    [[nodiscard]] bool affordsDraft() const;

    /// Around the drawing of a frame, whose cost that is.
    void beginDrawing();
    void endDrawing(std::size_t cost);
    /// Around its edges and occlusion.
    void beginDraft();
    void endDraft();

    /// Whether the last slice of the work at rest is done, so that the next will not pile up before a frame.
    [[nodiscard]] bool readyForSlice() const { return !slice_ || slice_->passed(); }
    void endSlice();

private:
    Gl& gl_;
    bool software_;
    double most_;
    double frameMilliseconds_ = 0;
    DrawBudget budget_;
    QElapsedTimer clock_;
    GpuTimer drawings_;
    GpuTimer drafts_;
    double draftMilliseconds_ = 0;
    std::optional<Fence> slice_;
};

} // namespace lariat
