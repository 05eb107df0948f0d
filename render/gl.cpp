#include "render/gl.h"

#include "core/base/error.h"

#include <QFile>

namespace lariat {
namespace {

QByteArray shaderSource(const QString& name) {
    QFile file(":/shaders/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

Plate::Plate(Gl& gl, const glm::ivec2& size, GLenum internalFormat)
    : gl_(gl), size_(size), internalFormat_(internalFormat), texture_(gl) {
    const bool integer = internalFormat == GL_R32UI;
    const GLenum format = isDepth() ? GL_DEPTH_COMPONENT : (integer ? GL_RED_INTEGER : GL_RGBA);
    const GLint filter = internalFormat == GL_RGBA8 ? GL_LINEAR : GL_NEAREST;
    gl.glBindTexture(GL_TEXTURE_2D, texture_);
    gl.glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internalFormat), size.x, size.y, 0, format,
                    integer ? GL_UNSIGNED_INT : GL_FLOAT, nullptr);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Plate::copyFrom(const Plate& source) {
    const Target from(gl_, {&source});
    const Target to(gl_, {this});
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl_.glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                          isDepth() ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Target::Target(Gl& gl, std::initializer_list<const Plate*> plates) : gl_(gl), framebuffer_(gl) {
    bind();
    std::vector<GLenum> colours;
    for (const Plate* plate : plates) {
        const GLenum attachment =
            plate->isDepth() ? GL_DEPTH_ATTACHMENT : colours.emplace_back(GL_COLOR_ATTACHMENT0 + colours.size());
        gl.glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, *plate, 0);
    }
    gl.glDrawBuffers(static_cast<GLsizei>(colours.size()), colours.data());
    gl.glReadBuffer(colours.empty() ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

Program::Program(Gl& gl, QString vertexFile, QString fragmentFile)
    : gl_(gl), vertexFile_(std::move(vertexFile)), fragmentFile_(std::move(fragmentFile)) {}

void Program::use(const std::string& options) {
    QOpenGLShaderProgram& program = variants_[options];
    if (!program.isLinked()) {
        QByteArray head = "#version 330 core\n";
        for (const QByteArray& option : QByteArray::fromStdString(options).split(' ')) {
            head += option.isEmpty() ? QByteArray() : "#define " + option + '\n';
        }
        if (!program.addShaderFromSourceCode(QOpenGLShader::Vertex, head + shaderSource(vertexFile_)) ||
            !program.addShaderFromSourceCode(QOpenGLShader::Fragment, head + shaderSource(fragmentFile_)) ||
            !program.link()) {
            throw Error(Text::tr("The graphics driver refused the shader %1: %2").arg(fragmentFile_, program.log()));
        }
    }
    current_ = program.programId();
    gl_.glUseProgram(current_);
}

void Program::setTexture(const char* name, int unit, GLuint texture) {
    gl_.glActiveTexture(GL_TEXTURE0 + unit);
    gl_.glBindTexture(GL_TEXTURE_2D, texture);
    set(name, unit);
}

} // namespace lariat
