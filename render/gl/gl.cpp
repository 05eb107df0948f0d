#include "render/gl/gl.h"

#include <QFile>

namespace lariat {
namespace {

/// With the files that it includes, which GLSL cannot fetch by itself.
QByteArray shaderSource(const QString& name) {
    QFile file(":/shaders/" + name);
    QByteArray source;
    for (const bool open = file.open(QIODevice::ReadOnly); open && !file.atEnd();) {
        const QByteArray line = file.readLine();
        source += line.startsWith("#include") ? shaderSource(line.split('"').value(1)) : line;
    }
    return source;
}

unsigned bitsOf(const std::vector<Program::Option>& options) {
    unsigned bits = 0;
    for (const Program::Option& option : options) {
        bits = 2 * bits + (option.on ? 1 : 0);
    }
    return bits;
}

} // namespace

void checkDriver(Gl& gl) {
    constexpr GLenum contextLost = 0x0507;
    for (GLenum error = gl.glGetError(); error != GL_NO_ERROR; error = gl.glGetError()) {
        if (error == GL_OUT_OF_MEMORY) {
            throw Error(Text::tr("The graphics card has run out of memory."));
        }
        if (error == contextLost) {
            throw ContextLost(Text::tr("The graphics driver was reset."));
        }
        qWarning("OpenGL error %#x", error);
    }
}

QSurfaceFormat contextFormat() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setOption(QSurfaceFormat::DeprecatedFunctions); // for lines wider than a pixel
    format.setOption(QSurfaceFormat::ResetNotification);
    return format;
}

RenderTexture::RenderTexture(Gl& gl, const glm::ivec2& size, GLenum internalFormat)
    : gl_(gl), size_(size), internalFormat_(internalFormat), texture_(gl) {
    if (std::max(size.x, size.y) > gl.integer(GL_MAX_TEXTURE_SIZE)) {
        checkDriver(gl);
        throw Error(Text::tr("The view is larger than the graphics card can draw."));
    }
    const bool integer = internalFormat == GL_R32UI || internalFormat == GL_RG32UI;
    const GLenum format = isDepth() ? GL_DEPTH_COMPONENT : (integer ? GL_RED_INTEGER : GL_RGBA);
    const GLint filter = internalFormat == GL_RGBA8 ? GL_LINEAR : GL_NEAREST;
    gl.glBindTexture(GL_TEXTURE_2D, texture_);
    gl.glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internalFormat), size.x, size.y, 0, format,
                    integer ? GL_UNSIGNED_INT : GL_FLOAT, nullptr);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    checkDriver(gl);
}

void RenderTexture::copyFrom(const RenderTexture& source) {
    const Framebuffer from(gl_, {&source});
    const Framebuffer to(gl_, {this});
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl_.glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                          isDepth() ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Framebuffer::Framebuffer(Gl& gl, std::initializer_list<const RenderTexture*> textures) : gl_(gl), framebuffer_(gl) {
    bind();
    std::vector<GLenum> colours;
    for (const RenderTexture* texture : textures) {
        const GLenum attachment =
            texture->isDepth() ? GL_DEPTH_ATTACHMENT : colours.emplace_back(GL_COLOR_ATTACHMENT0 + colours.size());
        gl.glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, *texture, 0);
    }
    gl.glDrawBuffers(static_cast<GLsizei>(colours.size()), colours.data());
    gl.glReadBuffer(colours.empty() ? GL_NONE : GL_COLOR_ATTACHMENT0);
    if (const GLenum status = gl.glCheckFramebufferStatus(GL_FRAMEBUFFER); status != GL_FRAMEBUFFER_COMPLETE) {
        checkDriver(gl);
        throw Error(Text::tr("The graphics driver cannot draw into an image (status %1).").arg(status, 0, 16));
    }
}

RenderTarget& fitTarget(Gl& gl, std::optional<RenderTarget>& target, const glm::ivec2& size, GLenum format) {
    return target && target->size == size ? *target : target.emplace(gl, size, format);
}

Program::Program(Gl& gl, QString vertexFile, QString fragmentFile)
    : gl_(gl), vertexFile_(std::move(vertexFile)), fragmentFile_(std::move(fragmentFile)) {}

Program::~Program() {
    for (const auto& [bits, variant] : variants_) {
        gl_.glDeleteProgram(variant.program);
    }
}

unsigned Program::use(const std::vector<Option>& options) {
    prepare(options);
    const unsigned bits = bitsOf(options);
    current_ = &variants_.at(bits);
    gl_.glUseProgram(current_->program);
    return bits;
}

bool Program::prepare(const std::vector<Option>& options) {
    Variant& variant = variants_[bitsOf(options)];
    if (variant.program != 0) {
        return false;
    }
    variant.program = compile(options);
    return true;
}

GLuint Program::compile(const std::vector<Option>& options) const {
    QByteArray head = "#version 330 core\n";
    for (const Option& option : options) {
        if (option.on) {
            head.append("#define ").append(option.name).append('\n');
        }
    }
    const GLuint program = gl_.glCreateProgram();
    QString log;
    std::array<GLchar, 2048> text{};
    for (const auto& [stage, file] : {std::pair(GL_VERTEX_SHADER, vertexFile_), {GL_FRAGMENT_SHADER, fragmentFile_}}) {
        const QByteArray source = head + shaderSource(file);
        const GLchar* const start = source.constData();
        const GLuint shader = gl_.glCreateShader(stage);
        gl_.glShaderSource(shader, 1, &start, nullptr);
        gl_.glCompileShader(shader);
        gl_.glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
        log += text.data();
        gl_.glAttachShader(program, shader);
        gl_.glDeleteShader(shader); // it lasts as long as the program
    }
    gl_.glLinkProgram(program);
    GLint linked = GL_FALSE;
    gl_.glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        gl_.glGetProgramInfoLog(program, text.size(), nullptr, text.data());
        gl_.glDeleteProgram(program);
        checkDriver(gl_);
        throw Error(Text::tr("The graphics driver refused the shader %1: %2").arg(fragmentFile_, log + text.data()));
    }
    return program;
}

GLint Program::locate(Uniform uniform) {
    for (const auto& [name, location] : current_->locations) {
        if (name == uniform.name) {
            return location;
        }
    }
    return current_->locations.emplace_back(uniform.name, gl_.glGetUniformLocation(current_->program, uniform.name))
        .second;
}

void Program::setTexture(Uniform uniform, int unit, GLuint texture, GLenum target) {
    gl_.glActiveTexture(GL_TEXTURE0 + unit);
    gl_.glBindTexture(target, texture);
    set(uniform, unit);
}

} // namespace lariat
