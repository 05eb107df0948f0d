#pragma once

#include "render/gl/gl.h"

#include <deque>

// Ways to learn what the card has done without waiting for it.

namespace lariat {

/// A mark in the commands that have been given.
class Fence {
public:
    explicit Fence(Gl& gl);
    ~Fence() { gl_.glDeleteSync(sync_); }
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;

    /// Whether the card has carried out all before it.
    [[nodiscard]] bool passed() const { return gl_.glClientWaitSync(sync_, 0, 0) != GL_TIMEOUT_EXPIRED; }

private:
    Gl& gl_;
    GLsync sync_;
};

/// Times commands by the card's own clock. A reading comes a frame or two later. No two timers may run at once.
class GpuTimer {
public:
    struct Reading {
        std::size_t work; ///< as `end` was told
        double milliseconds;
    };

    explicit GpuTimer(Gl& gl) : gl_(gl) {}

    void begin();
    void end(std::size_t work = 0);
    /// The oldest, if it has come.
    [[nodiscard]] std::optional<Reading> take();

private:
    struct Query {
        explicit Query(Gl& gl) : name(gl) {}

        GlObject<&Gl::glGenQueries, &Gl::glDeleteQueries> name;
        std::size_t work = 0;
    };

    Gl& gl_;
    std::deque<Query> queries_;
};

/// Pixels of integers on their way back from the card.
class Readback {
public:
    /// Begins on all of `texture`, which has that many numbers to a pixel.
    Readback(Gl& gl, const RenderTexture& texture, const glm::ivec2& size, int channels);

    [[nodiscard]] bool arrived() const { return fence_->passed(); }
    /// Rows, bottom first. It waits for them.
    [[nodiscard]] std::vector<std::uint32_t> pixels() const;

private:
    Gl& gl_;
    std::size_t count_;
    GlBuffer buffer_;
    std::optional<Fence> fence_;
};

} // namespace lariat
