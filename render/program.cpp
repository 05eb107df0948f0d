#include "render/program.h"

#include "core/base/error.h"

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

} // namespace

Program::Program(Gl& gl, QString vertexFile, QString fragmentFile)
    : gl_(gl), vertexFile_(std::move(vertexFile)), fragmentFile_(std::move(fragmentFile)) {}

unsigned Program::use(std::initializer_list<Option> options) {
    unsigned bits = 0;
    for (const Option& option : options) {
        bits = 2 * bits + (option.on ? 1 : 0);
    }
    current_ = &variants_[bits];
    if (!current_->program.isLinked()) {
        compile(current_->program, options);
    }
    gl_.glUseProgram(current_->program.programId());
    return bits;
}

void Program::compile(QOpenGLShaderProgram& program, std::initializer_list<Option> options) const {
    QByteArray head = "#version 330 core\n";
    for (const Option& option : options) {
        if (option.on) {
            head.append("#define ").append(option.name).append('\n');
        }
    }
    if (!program.addShaderFromSourceCode(QOpenGLShader::Vertex, head + shaderSource(vertexFile_)) ||
        !program.addShaderFromSourceCode(QOpenGLShader::Fragment, head + shaderSource(fragmentFile_)) ||
        !program.link()) {
        throw Error(Text::tr("The graphics driver refused the shader %1: %2").arg(fragmentFile_, program.log()));
    }
}

GLint Program::locate(Uniform uniform) {
    for (const auto& [name, location] : current_->locations) {
        if (name == uniform.name) {
            return location;
        }
    }
    return current_->locations.emplace_back(uniform.name, current_->program.uniformLocation(uniform.name)).second;
}

void Program::setTexture(Uniform uniform, int unit, GLuint texture) {
    gl_.glActiveTexture(GL_TEXTURE0 + unit);
    gl_.glBindTexture(GL_TEXTURE_2D, texture);
    set(uniform, unit);
}

} // namespace lariat
