#include "core/io/import/obj/vertices.h"

#include "core/io/import/obj/statements.h"

namespace lariat::obj {
namespace {

/// Takes numbers until `values` is full or they end, and returns their count.
std::size_t takeNumbers(Words& words, std::span<double> values) {
    std::size_t count = 0;
    for (std::optional<double> value; count < values.size() && (value = words.number());) {
        values[count++] = *value;
    }
    return count;
}

bool readPosition(Words& words, Vertices& to) {
    std::array<double, 6> values{};
    const std::size_t count = takeNumbers(words, values);
    if (count == 6) {
        to.colours.resize(to.positions.size(), glm::vec3(1));
        to.colours.emplace_back(toFloat(values[3]), toFloat(values[4]), toFloat(values[5]));
    }
    if (count >= 3) {
        to.positions.emplace_back(values[0], values[1], values[2]);
    }
    return count >= 3;
}

bool readNormal(Words& words, Vertices& to) {
    std::array<double, 3> values{};
    if (takeNumbers(words, values) < 3) {
        return false;
    }
    to.normals.emplace_back(toFloat(values[0]), toFloat(values[1]), toFloat(values[2]));
    return true;
}

bool readUv(Words& words, Vertices& to) {
    std::array<double, 2> values{};
    if (const std::size_t count = takeNumbers(words, values); count == 0 || (count == 1 && !words.next().empty())) {
        return false;
    }
    to.uvs.emplace_back(toFloat(values[0]), toFloat(1 - values[1]));
    return true;
}

/// Some files give colours from 0 to 255. A position without one is white.
void finishColours(Vertices& vertices) {
    std::vector<glm::vec3>& colours = vertices.colours;
    const bool inBytes = std::ranges::any_of(colours, [](const glm::vec3& c) { return maxComponent(c) > 2; });
    colours.resize(colours.empty() ? 0 : vertices.positions.size(), glm::vec3(inBytes ? 255 : 1));
    for (glm::vec3& colour : colours) {
        colour /= inBytes ? 255.0F : 1;
    }
}

} // namespace

Vertices readVertices(std::string_view text, const Source& source) {
    constexpr std::size_t usualBytesPerPosition = 48; // growing costs copies, and room that is not used costs nothing
    Vertices vertices;
    vertices.positions.reserve(text.size() / usualBytesPerPosition);
    forEachStatement(text, source, [&](std::string_view keyword, Words& words) {
        if (isKeyword(keyword, "v")) {
            return readPosition(words, vertices);
        }
        if (isKeyword(keyword, "vn")) {
            return readNormal(words, vertices);
        }
        return !isKeyword(keyword, "vt") || readUv(words, vertices);
    });
    finishColours(vertices);
    return vertices;
}

} // namespace lariat::obj
