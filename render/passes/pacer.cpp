#include "render/passes/pacer.h"

namespace lariat {
namespace {

constexpr double softwareMilliseconds = 22;
constexpr double softwareTriangles = 150'000;
/// In triangles a millisecond: that of the graphics in an old laptop's processor.
constexpr double slowCardSpeed = 200'000;

// Of a frame. The rest is for the highlights and the window.
constexpr double drawingShare = 0.6;
constexpr double draftShare = 0.3;

} // namespace

void DrawBudget::record(std::size_t cost, double milliseconds) {
    const auto spent = static_cast<double>(cost);
    const bool slow = milliseconds > milliseconds_;
    const bool slowAgain = slow && slowCost_;
    if (slow) {
        slowCost_ = spent;
    } else if (spent >= slowCost_.value_or(0) * 0.7) {
        slowCost_.reset();
    }
    if (!slow && spent <= triangles_ / 3) { // it was all overhead, and says nothing of a large one
        return;
    }
    // In small steps, so that one stall, such as a shader being compiled, does not spoil the next picture. When it
    // happens again, the step down is from what was drawn, which may be far less than was allowed.
    const double lowest = 0.85 * (slowAgain ? std::min(spent, triangles_) : triangles_);
    const double fitting = spent * milliseconds_ / std::max(milliseconds, 0.01);
    triangles_ = std::clamp(std::clamp(fitting, lowest, 1.3 * triangles_), least, most_);
}

Pacer::Pacer(Gl& gl, bool adapts)
    : gl_(gl), software_(gl.isSoftware()), most_(adapts ? 4e9 : softwareTriangles),
      budget_(softwareMilliseconds, softwareTriangles, most_), drawings_(gl), drafts_(gl) {
    setPace(60, slowCardSpeed);
}

void Pacer::setPace(double refreshRate, std::optional<double> speed) {
    if (!software_) {
        frameMilliseconds_ = 1000 / std::clamp(refreshRate, 30.0, 240.0);
        const double milliseconds = drawingShare * frameMilliseconds_;
        budget_ = DrawBudget(milliseconds, speed.value_or(this->speed()) * milliseconds, most_);
    }
}

bool Pacer::affordsDraft() const {
    return !software_ && !isSlow() && draftMilliseconds_ <= draftShare * frameMilliseconds_;
}

void Pacer::beginDrawing() {
    clock_.start();
    if (software_) {
        return;
    }
    while (const std::optional<GpuTimer::Reading> reading = drawings_.take()) {
        budget_.record(reading->work, reading->milliseconds);
    }
    drawings_.begin();
}

void Pacer::endDrawing(std::size_t cost) {
    if (software_) {
        gl_.glFinish();
        budget_.record(cost, millisecondsOf(clock_));
    } else {
        drawings_.end(cost);
    }
}

void Pacer::beginDraft() {
    if (software_) {
        return;
    }
    while (const std::optional<GpuTimer::Reading> reading = drafts_.take()) {
        draftMilliseconds_ = glm::mix(draftMilliseconds_, reading->milliseconds, 0.25); // so that edges do not flicker
    }
    drafts_.begin();
}

void Pacer::endDraft() {
    if (!software_) {
        drafts_.end();
    }
}

void Pacer::endSlice() {
    if (software_) {
        gl_.glFinish();
    } else {
        slice_.emplace(gl_);
    }
}

} // namespace lariat
