#include "core/io/import/obj/obj_data.h"

#include "core/io/import/text.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace lariat::obj {
namespace {

/// Numbers names in the order in which they first come, and lists them in `names`. The empty one is 0.
class Numbering {
public:
    explicit Numbering(std::vector<std::string>& names) : names_(names) { numberOf(""); }

    std::uint32_t numberOf(std::string_view name) {
        const auto [entry, fresh] = numbers_.try_emplace(std::string(name), static_cast<std::uint32_t>(names_.size()));
        if (fresh) {
            names_.emplace_back(name);
        }
        return entry->second;
    }

private:
    std::vector<std::string>& names_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
};

bool continues(std::string_view line) {
    return trimmed(line).ends_with('\\') && line.find('#') == std::string_view::npos;
}

/// Reads the usual corner: numbers from 1 up, with slashes between them. Nothing for any other.
std::optional<Corner> plainCorner(std::string_view word) {
    Corner corner{};
    const char* at = std::to_address(word.begin());
    const char* const end = std::to_address(word.end());
    for (std::uint32_t& number : corner) {
        const char* const start = at;
        at = std::from_chars(start, end, number).ptr;
        if (number == 0 && (at != start || start == word.data())) {
            return std::nullopt;
        }
        if (at == end) {
            return corner;
        }
        if (*at++ != '/') {
            return std::nullopt;
        }
    }
    return std::nullopt;
}

class ObjReader {
public:
    ObjReader(MaterialLibrary& library, const Source& source)
        : library_(library), warnings_(source.warnings), progress_(source.progress) {}

    ObjData read(std::string_view text) {
        std::string joined;
        for (Lines lines(text); auto line = lines.next();) {
            if (lines.number() % 65536 == 0) {
                progress_.report(text.size() - lines.rest().size(), text.size() * 5 / 4);
            }
            if (continues(*line)) {
                for (joined.clear(); continues(*line); line = lines.next().value_or("")) {
                    joined.append(line->substr(0, line->rfind('\\'))).push_back(' ');
                }
                line = joined.append(*line);
            }
            if (readStatement(Words(*line))) {
                continue;
            }
            if (!trimmed(lines.rest()).empty()) {
                throw lines.error(Text::tr("“%1” lacks a number, or has something else in its place.")
                                      .arg(toQString(trimmed(*line)).left(60)));
            }
            warnings_.add(Text::tr("The last line is incomplete: the file seems to be cut short."));
        }
        warnings_.addCount(Text::tr("Faces with too few corners were left out: %1."), incomplete_);
        if (data_.faces.empty() && !data_.positions.empty()) {
            warnings_.add(Text::tr("It has no faces, so its vertices are shown as points. It may be cut short."));
            addAllAsPoints();
        }
        finishColours();
        return std::move(data_);
    }

private:
    /// Returns false if the statement is malformed.
    bool readStatement(Words words) {
        const std::string_view key = words.next();
        if (isKeyword(key, "v")) {
            return readPosition(words);
        }
        if (isKeyword(key, "f")) {
            return readFace(words, Primitive::Triangles);
        }
        if (isKeyword(key, "vn")) {
            return readNormal(words);
        }
        if (isKeyword(key, "vt")) {
            return readUv(words);
        }
        if (isKeyword(key, "l") || isKeyword(key, "p")) {
            return readFace(words, isKeyword(key, "l") ? Primitive::Lines : Primitive::Points);
        }
        if (isKeyword(key, "o")) {
            state_.object = objects_.numberOf(words.name());
            state_.group = 0;
        } else if (isKeyword(key, "g")) {
            state_.group = groups_.numberOf(words.name());
        } else if (isKeyword(key, "usemtl")) {
            state_.material = materials_.numberOf(words.name() == "(null)" ? "" : words.name());
        } else if (isKeyword(key, "s")) {
            const std::string_view group = words.next();
            state_.smoothing = isKeyword(group, "off") || toNumber(group) == 0 ? 0 : smoothing_.numberOf(group);
            data_.statesSmoothing = true;
        } else if (isKeyword(key, "mtllib")) {
            library_.load(words.name());
        } else if (isKeyword(key, "curv") || isKeyword(key, "surf")) {
            warnings_.add(Text::tr("Free-form curves and surfaces were left out."));
        }
        return true;
    }

    bool readPosition(Words& words) {
        std::array<double, 7> values{};
        std::size_t count = 0;
        for (std::optional<double> value; count < values.size() && (value = words.number());) {
            values[count++] = *value;
        }
        if (count < 3) {
            return false;
        }
        if (count >= 6) {
            data_.colours.resize(data_.positions.size(), glm::vec3(1));
            data_.colours.emplace_back(toFloat(values[3]), toFloat(values[4]), toFloat(values[5]));
        }
        data_.positions.emplace_back(values[0], values[1], values[2]);
        return true;
    }

    bool readNormal(Words& words) {
        glm::vec3 normal(0);
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<double> value = words.number();
            if (!value) {
                return false;
            }
            normal[axis] = toFloat(*value);
        }
        data_.normals.push_back(normal);
        return true;
    }

    bool readUv(Words& words) {
        const std::optional<double> u = words.number();
        const std::optional<double> v = words.number();
        if (!u || (!v && !words.next().empty())) {
            return false;
        }
        data_.uvs.emplace_back(toFloat(*u), toFloat(1 - v.value_or(0)));
        return true;
    }

    /// For a corner that is more than digits and slashes: one that counts back from the end, or is oddly spelled.
    [[nodiscard]] std::optional<Corner> readCorner(std::string_view word) const {
        Corner corner{};
        word = word.substr(0, word.find('#'));
        for (int slot = 0; slot < 3; ++slot) {
            const std::string_view field = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(field.size() + 1, word.size()));
            if (slot > 0 && field.empty()) {
                continue;
            }
            const std::optional<double> number = toNumber(field);
            if (!number || *number != std::floor(*number)) {
                return std::nullopt;
            }
            const double index = *number < 0 ? static_cast<double>(data_.countOf(slot)) + *number + 1 : *number;
            corner[slot] = index >= 1 && index < none ? static_cast<std::uint32_t>(index) : none;
        }
        return corner;
    }

    bool readFace(Words& words, Primitive kind) {
        const std::size_t first = data_.corners.size();
        for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
            std::optional<Corner> corner = plainCorner(word);
            corner = corner ? corner : readCorner(word);
            if (!corner) {
                data_.corners.resize(first);
                return false;
            }
            data_.corners.push_back(*corner);
        }
        if (data_.corners.size() - first < static_cast<std::size_t>(kind)) {
            data_.corners.resize(first);
            ++incomplete_;
        } else {
            addFace(kind, first);
        }
        return true;
    }

    /// The limit on a file's size keeps the count of corners within 32 bits.
    void addFace(Primitive kind, std::size_t first) {
        Face& face = data_.faces.emplace_back(state_);
        face.kind = kind;
        face.first = static_cast<std::uint32_t>(first);
        face.count = static_cast<std::uint32_t>(data_.corners.size() - first);
        data_.positionsAtLastFace = data_.positions.size();
    }

    void addAllAsPoints() {
        for (std::uint32_t number = 1; number <= data_.positions.size(); ++number) {
            data_.corners.push_back({number, 0, 0});
        }
        addFace(Primitive::Points, 0);
    }

    /// Some files give colours from 0 to 255. A position without one is white.
    void finishColours() {
        std::vector<glm::vec3>& colours = data_.colours;
        const bool inBytes = std::ranges::any_of(colours, [](const glm::vec3& c) { return maxComponent(c) > 2; });
        colours.resize(colours.empty() ? 0 : data_.positions.size(), glm::vec3(inBytes ? 255 : 1));
        for (glm::vec3& colour : colours) {
            colour /= inBytes ? 255.0F : 1;
        }
    }

    MaterialLibrary& library_;
    Warnings& warnings_;
    Progress& progress_;
    ObjData data_;
    Numbering objects_{data_.objects};
    Numbering groups_{data_.groups};
    Numbering materials_{data_.materials};
    std::vector<std::string> smoothingGroups_;
    Numbering smoothing_{smoothingGroups_};
    Face state_;                 ///< what the next face will belong to
    std::size_t incomplete_ = 0; ///< faces with too few corners
};

} // namespace

ObjData parse(std::string_view text, MaterialLibrary& library, const Source& source) {
    return ObjReader(library, source).read(text);
}

} // namespace lariat::obj
