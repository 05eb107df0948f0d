#include "core/io/import/mend/obj_data.h"

#include "core/io/import/limits.h"
#include "core/io/import/text.h"
#include "core/scene/scene_data.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace lariat {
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

class ObjReader {
public:
    ObjReader(MaterialLibrary& library, Warnings& warnings) : library_(library), warnings_(warnings) {}

    ObjData read(std::string_view text) {
        std::string joined;
        for (Lines lines(text); auto line = lines.next();) {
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
        if (isKeyword(key, "vt") || isKeyword(key, "vn")) {
            return readAttribute(words, isKeyword(key, "vt") ? 1 : 2);
        }
        for (const std::string_view kind : {"f", "l", "p"}) {
            if (isKeyword(key, kind)) {
                return readFace(words, kind[0]);
            }
        }
        if (isKeyword(key, "o")) {
            object_ = objects_.numberOf(words.name());
            group_ = 0;
        } else if (isKeyword(key, "g")) {
            group_ = groups_.numberOf(words.name());
        } else if (isKeyword(key, "usemtl")) {
            material_ = materials_.numberOf(words.name() == "(null)" ? "" : words.name());
        } else if (isKeyword(key, "mtllib")) {
            library_.load(words.name());
        } else if (isKeyword(key, "curv") || isKeyword(key, "surf")) {
            warnings_.add(Text::tr("Free-form curves and surfaces were left out."));
        }
        return true;
    }

    bool readPosition(Words& words) {
        std::array<float, 7> values{};
        std::size_t count = 0;
        for (std::optional<double> value; count < values.size() && (value = words.number());) {
            values[count++] = toFloat(*value);
        }
        if (count < 3) {
            return false;
        }
        if (count >= 6) {
            data_.colours.resize(data_.positions.size(), glm::vec3(1));
            data_.colours.emplace_back(values[3], values[4], values[5]);
        }
        data_.positions.emplace_back(values[0], values[1], values[2]);
        limits::requireMeshElements(++data_.counts[0]);
        return true;
    }

    bool readAttribute(Words& words, std::size_t slot) {
        QByteArray line(slot == 1 ? "vt" : "vn");
        for (std::size_t i = 0; i <= slot; ++i) {
            const std::optional<double> value = words.number();
            if (!value && (slot == 2 || i == 0 || !words.next().empty())) {
                return false;
            }
            appendNumber(line, toFloat(value.value_or(0)));
        }
        data_.attributes.append(line).append('\n');
        limits::requireMeshElements(++data_.counts[slot]);
        return true;
    }

    [[nodiscard]] std::optional<ObjData::Corner> readCorner(std::string_view word) const {
        ObjData::Corner corner{};
        word = word.substr(0, word.find('#'));
        for (std::size_t slot = 0; slot < corner.size(); ++slot) {
            const std::string_view field = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(field.size() + 1, word.size()));
            if (slot > 0 && field.empty()) {
                continue;
            }
            std::int64_t whole = 0;
            const char* const end = std::to_address(field.end());
            const bool plain = !field.empty() && std::from_chars(std::to_address(field.begin()), end, whole).ptr == end;
            const std::optional<double> number = plain ? static_cast<double>(whole) : toNumber(field);
            if (!number || *number != std::floor(*number)) {
                return std::nullopt;
            }
            const double index = *number < 0 ? static_cast<double>(data_.counts[slot]) + *number + 1 : *number;
            corner[slot] = index >= 1 && index < none ? static_cast<std::uint32_t>(index) : none;
        }
        return corner;
    }

    bool readFace(Words& words, char kind) {
        const std::size_t first = data_.corners.size();
        for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
            const std::optional<ObjData::Corner> corner = readCorner(word);
            if (!corner) {
                data_.corners.resize(first);
                return false;
            }
            data_.corners.push_back(*corner);
        }
        const std::size_t count = data_.corners.size() - first;
        if (count < (kind == 'p' ? 1 : 2) || (kind == 'f' && count == 2)) {
            data_.corners.resize(first);
            ++incomplete_;
            return true;
        }
        addFace(kind, first);
        return true;
    }

    void addFace(char kind, std::size_t first) {
        data_.faces.push_back({object_, group_, material_, kind, first, data_.corners.size() - first});
        data_.positionsAtLastFace = data_.positions.size();
    }

    void addAllAsPoints() {
        for (std::uint32_t number = 1; number <= data_.positions.size(); ++number) {
            data_.corners.push_back({number, 0, 0});
            addFace('p', number - 1);
        }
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
    ObjData data_;
    Numbering objects_{data_.objects};
    Numbering groups_{data_.groups};
    Numbering materials_{data_.materials};
    std::uint32_t object_ = 0;
    std::uint32_t group_ = 0;
    std::uint32_t material_ = 0;
    std::size_t incomplete_ = 0; ///< faces with too few corners
};

} // namespace

ObjData readObj(std::string_view text, MaterialLibrary& library, Warnings& warnings) {
    return ObjReader(library, warnings).read(text);
}

} // namespace lariat
