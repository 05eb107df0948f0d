#include "render/gl/buffer_texture.h"

#include "core/base/error.h"

namespace lariat {

BufferTexture::BufferTexture(Gl& gl, GLenum format, std::size_t texelBytes)
    : gl_(gl), format_(format), mostBytes_(texelBytes * gl.integer(GL_MAX_TEXTURE_BUFFER_SIZE)), texture_(gl) {
    reserve(texelBytes); // so that it can always be bound
}

void BufferTexture::reserve(std::size_t bytes) {
    if (bytes <= capacity_) {
        return;
    }
    if (bytes > mostBytes_) {
        throw Error(Text::tr("The scene has more objects than the graphics card can draw."));
    }
    constexpr std::size_t page = 4096;
    const std::size_t capacity = std::min((bytes + bytes / 16) / page * page + page, mostBytes_);
    auto larger = std::make_unique<GlBuffer>(gl_);
    gl_.glBindBuffer(GL_COPY_WRITE_BUFFER, *larger);
    gl_.glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, GL_DYNAMIC_DRAW);
    checkDriver(gl_);
    if (buffer_) {
        gl_.glBindBuffer(GL_COPY_READ_BUFFER, *buffer_);
        gl_.glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, static_cast<GLsizeiptr>(capacity_));
    }
    gl_.glBindTexture(GL_TEXTURE_BUFFER, texture_);
    gl_.glTexBuffer(GL_TEXTURE_BUFFER, format_, *larger);
    buffer_ = std::move(larger);
    capacity_ = capacity;
}

void BufferTexture::writeBytes(std::size_t offset, std::span<const std::byte> bytes) {
    if (!bytes.empty()) {
        gl_.glBindBuffer(GL_COPY_WRITE_BUFFER, *buffer_);
        gl_.glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
    }
}

void BufferTexture::bind(Program& program, Program::Uniform sampler, int unit) const {
    program.setTexture(sampler, unit, texture_, GL_TEXTURE_BUFFER);
}

} // namespace lariat
