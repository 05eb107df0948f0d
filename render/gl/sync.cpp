#include "render/gl/sync.h"

namespace lariat {

Fence::Fence(Gl& gl) : gl_(gl), sync_(gl.glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {
    gl.glFlush();
}

void GpuTimer::begin() {
    gl_.glBeginQuery(GL_TIME_ELAPSED, queries_.emplace_back(gl_).name);
}

void GpuTimer::end(std::size_t work) {
    gl_.glEndQuery(GL_TIME_ELAPSED);
    queries_.back().work = work;
}

std::optional<GpuTimer::Reading> GpuTimer::take() {
    const auto ask = [&](GLenum what) {
        GLuint64 value = 0;
        gl_.glGetQueryObjectui64v(queries_.front().name, what, &value);
        return value;
    };
    if (queries_.empty() || ask(GL_QUERY_RESULT_AVAILABLE) == GL_FALSE) {
        return std::nullopt;
    }
    const Reading reading{queries_.front().work, static_cast<double>(ask(GL_QUERY_RESULT)) / 1e6};
    queries_.pop_front();
    return reading;
}

Readback::Readback(Gl& gl, const RenderTexture& texture, const glm::ivec2& size, int channels)
    : gl_(gl), count_(static_cast<std::size_t>(size.x) * size.y * channels), buffer_(gl) {
    const Framebuffer source(gl, {&texture});
    gl.glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_);
    gl.glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(count_ * sizeof(GLuint)), nullptr, GL_STREAM_READ);
    gl.glReadPixels(0, 0, size.x, size.y, channels == 2 ? GL_RG_INTEGER : GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
    gl.glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    fence_.emplace(gl);
    checkDriver(gl);
}

std::vector<std::uint32_t> Readback::pixels() const {
    std::vector<std::uint32_t> pixels(count_);
    gl_.glBindBuffer(GL_COPY_READ_BUFFER, buffer_);
    gl_.glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(count_ * sizeof(GLuint)), pixels.data());
    return pixels;
}

} // namespace lariat
