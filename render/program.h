#pragma once

#include "render/gl.h"

#include <QOpenGLShaderProgram>

#include <map>
#include <span>

namespace lariat {

/// A shader program in resources/shaders, compiled once for each set of options that it is used with.
/// The context must be current, also when it is destroyed.
class Program {
public:
    /// A macro, and whether it is defined.
    struct Option {
        const char* name;
        bool on;
    };

    /// The name of a uniform. It must be a literal, whose address then finds the location without asking the driver.
    struct Uniform {
        consteval Uniform(const char* literal) : name(literal) {}
        const char* name;
    };

    Program(Gl& gl, QString vertexFile, QString fragmentFile);

    /// Every call must list the same options, in the same order. Returns a number that stands for those that are on.
    /// Throws `Error` if the driver refuses the shader.
    unsigned use(std::initializer_list<Option> options = {});

    void set(Uniform uniform, bool value) { gl_.glUniform1i(locate(uniform), value ? 1 : 0); }
    void set(Uniform uniform, int value) { gl_.glUniform1i(locate(uniform), value); }
    void set(Uniform uniform, double value) { gl_.glUniform1f(locate(uniform), static_cast<float>(value)); }
    void set(Uniform uniform, const glm::vec2& value) { gl_.glUniform2fv(locate(uniform), 1, &value.x); }
    void set(Uniform uniform, const glm::vec3& value) { gl_.glUniform3fv(locate(uniform), 1, &value.x); }
    void set(Uniform uniform, const glm::vec4& value) { gl_.glUniform4fv(locate(uniform), 1, &value.x); }
    void set(Uniform uniform, std::span<const glm::vec4> values) {
        gl_.glUniform4fv(locate(uniform), static_cast<GLsizei>(values.size()), &values.front().x);
    }
    void set(Uniform uniform, const glm::mat3& value) {
        gl_.glUniformMatrix3fv(locate(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(Uniform uniform, const glm::mat4& value) {
        gl_.glUniformMatrix4fv(locate(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(Uniform uniform, const glm::ivec2& value) { gl_.glUniform2iv(locate(uniform), 1, &value.x); }
    void setTexture(Uniform uniform, int unit, GLuint texture);

private:
    struct Variant {
        QOpenGLShaderProgram program;
        std::vector<std::pair<const char*, GLint>> locations;
    };

    void compile(QOpenGLShaderProgram& program, std::initializer_list<Option> options) const;
    GLint locate(Uniform uniform);

    Gl& gl_;
    QString vertexFile_;
    QString fragmentFile_;
    std::map<unsigned, Variant> variants_;
    Variant* current_ = nullptr;
};

} // namespace lariat
