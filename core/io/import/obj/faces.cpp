#include "core/io/import/obj/faces.h"

#include <unordered_map>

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

constexpr glm::vec3 noColour(-1);

bool readPosition(Words& words, Vertices& to) {
    std::array<double, 6> values{};
    const std::size_t count = takeNumbers(words, values);
    if (count == 6) {
        to.colours.resize(to.positions.size(), noColour);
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
    colours.resize(colours.empty() ? 0 : vertices.positions.size(), noColour);
    for (glm::vec3& colour : colours) {
        colour = colour == noColour ? glm::vec3(1) : colour / (inBytes ? 255.0F : 1);
    }
}

/// Numbers names in the order in which they first come. The empty one is 0.
class Names {
public:
    Names() { numberOf(""); }

    std::uint32_t numberOf(std::string_view name) {
        const auto [entry, fresh] = numbers_.try_emplace(std::string(name), static_cast<std::uint32_t>(list.size()));
        if (fresh) {
            list.emplace_back(name);
        }
        return entry->second;
    }

    std::vector<std::string> list;

private:
    std::unordered_map<std::string, std::uint32_t> numbers_;
};

/// Adds the corners of the usual face: numbers from 1 to a billion, with slashes between them and a space after each
/// corner. At anything else it returns false, having added some or none.
bool addPlainCorners(std::string_view text, std::vector<Corner>& corners) {
    for (std::size_t at = 0; at < text.size();) {
        Corner& corner = corners.emplace_back();
        char after = '/';
        for (std::size_t slot = 0; slot < 3 && after == '/'; ++slot) {
            const std::size_t start = at;
            std::uint32_t number = 0;
            for (; at < text.size() && text[at] >= '0' && text[at] <= '9'; ++at) {
                number = number * 10 + (text[at] - '0');
            }
            if (at - start > 9 || (number == 0 && (at > start || slot == positionSlot))) {
                return false;
            }
            corner[slot] = number;
            after = at < text.size() ? text[at++] : ' ';
        }
        if (after != ' ') {
            return false;
        }
    }
    return true;
}

class FaceReader {
public:
    FaceReader(MaterialLibrary& library, const Source& source) : library_(library), source_(source) {}

    Faces read(std::string_view text) {
        constexpr std::size_t usualBytesPerCorner = 12; // growing costs copies, and room that is not used costs nothing
        faces_.corners.reserve(text.size() / usualBytesPerCorner);
        forEachStatement(text, source_,
                         [&](std::string_view keyword, Words& words) { return readStatement(keyword, words); });
        source_.warnings.addCount(Text::tr("Faces with too few corners were left out: %1."), incomplete_);
        faces_.objects = std::move(objects_.list);
        faces_.groups = std::move(groups_.list);
        faces_.materials = std::move(materials_.list);
        faces_.last = state_;
        return std::move(faces_);
    }

private:
    /// Returns false if the statement is malformed.
    bool readStatement(std::string_view keyword, Words& words) {
        if (isKeyword(keyword, "f")) {
            return readFace(words, Primitive::Triangles);
        }
        if (isKeyword(keyword, "v")) {
            ++counts_[positionSlot];
        } else if (isKeyword(keyword, "vt") || isKeyword(keyword, "vn")) {
            ++counts_[isKeyword(keyword, "vt") ? uvSlot : normalSlot];
        } else if (isKeyword(keyword, "l") || isKeyword(keyword, "p")) {
            return readFace(words, isKeyword(keyword, "l") ? Primitive::Lines : Primitive::Points);
        } else if (isKeyword(keyword, "o")) {
            state_.object = objects_.numberOf(words.name());
            state_.group = 0;
        } else if (isKeyword(keyword, "g")) {
            state_.group = groups_.numberOf(words.name());
        } else if (isKeyword(keyword, "usemtl")) {
            state_.material = materials_.numberOf(words.name() == "(null)" ? "" : words.name());
        } else if (isKeyword(keyword, "s")) {
            const std::string_view group = words.next();
            state_.smoothing = isKeyword(group, "off") || toNumber(group) == 0 ? 0 : smoothing_.numberOf(group);
            faces_.statesSmoothing = true;
        } else if (isKeyword(keyword, "mtllib")) {
            library_.load(words.name());
        } else if (isKeyword(keyword, "curv") || isKeyword(keyword, "surf")) {
            source_.warnings.add(Text::tr("Free-form curves and surfaces were left out."));
        }
        return true;
    }

    /// In any spelling. A negative number counts back from the last so far.
    [[nodiscard]] std::optional<Corner> cornerOf(std::string_view word) const {
        Corner corner{};
        word = word.substr(0, word.find('#'));
        for (std::size_t slot = 0; slot < corner.size(); ++slot) {
            const std::string_view field = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(field.size() + 1, word.size()));
            if (slot > 0 && field.empty()) {
                continue;
            }
            const std::optional<double> number = toNumber(field);
            if (!number || *number != std::floor(*number)) {
                return std::nullopt;
            }
            const double index = *number < 0 ? static_cast<double>(counts_[slot]) + *number + 1 : *number;
            corner[slot] = index >= 1 && index < none ? static_cast<std::uint32_t>(index) : none;
        }
        return corner;
    }

    bool readFace(Words& words, Primitive kind) {
        std::vector<Corner>& corners = faces_.corners;
        const std::size_t first = corners.size();
        if (!addPlainCorners(words.rest(), corners)) {
            corners.resize(first);
            for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
                const std::optional<Corner> corner = cornerOf(word);
                if (!corner) {
                    corners.resize(first);
                    return false;
                }
                corners.push_back(*corner);
            }
        }
        const std::size_t size = corners.size() - first;
        if (size < static_cast<std::size_t>(kind)) {
            corners.resize(first);
            ++incomplete_;
            return true;
        }
        std::vector<Run>& runs = faces_.runs;
        if (runs.empty() || runs.back().state != state_ || runs.back().kind != kind || runs.back().size != size) {
            runs.push_back({state_, kind, size, first, first});
        }
        runs.back().end = corners.size();
        faces_.positionsAtLastFace = counts_[positionSlot];
        return true;
    }

    MaterialLibrary& library_;
    const Source& source_;
    Faces faces_;
    Names objects_;
    Names groups_;
    Names materials_;
    Names smoothing_;
    State state_;
    std::array<std::size_t, 3> counts_{}; ///< of what each slot of a corner refers to
    std::size_t incomplete_ = 0;          ///< faces with too few corners
};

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

Faces readFaces(std::string_view text, MaterialLibrary& library, const Source& source) {
    return FaceReader(library, source).read(text);
}

} // namespace lariat::obj
