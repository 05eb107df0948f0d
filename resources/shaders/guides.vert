layout(location = 0) in vec3 position; // in camera coordinates
layout(location = 1) in vec4 colour;

uniform mat4 projection;
uniform float pointSize;

out vec4 ink;

void main() {
    gl_Position = projection * vec4(position, 1.0);
    gl_PointSize = pointSize;
    ink = colour;
}
