#include "core/io/import/limits.h"
#include "core/io/import/mend/mend.h"
#include "core/io/import/mend/mtl.h"
#include "core/io/import/text.h"

#include <algorithm>
#include <charconv>

namespace lariat {
namespace {

/// The numbers of a position, a texture coordinate and a normal, from 1. Zero stands for none.
using Corner = std::array<std::uint32_t, 3>;

struct Face {
    std::uint32_t object;
    std::uint32_t group;
    std::uint32_t material;
    char kind; ///< f, l or p
    std::size_t first;
    std::size_t count;
};

/// Numbers keys in the order in which they first come.
class Numbering {
public:
    std::uint32_t operator()(std::string_view key) {
        std::uint32_t& count = counts_[QByteArrayView(key)];
        if (count == 0) {
            keys.push_back(key);
            count = static_cast<std::uint32_t>(keys.size());
        }
        return count - 1;
    }
    std::vector<std::string_view> keys;

private:
    QHash<QByteArrayView, std::uint32_t> counts_;
};

/// Writes the file again in the one spelling that Assimp reads, with each object's faces together under one `g`.
class ObjMender {
public:
    explicit ObjMender(const Source& source)
        : warnings_(source.warnings), library_(source.companions, source.warnings) {}

    /// `text` must outlive this object.
    void read(std::string_view text) {
        for (Lines lines(text); auto line = lines.next();) {
            if (continues(*line)) {
                std::string& joined = joinedLines_.emplace_back();
                for (; continues(*line); line = lines.next().value_or("")) {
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
    }

    Mended write() {
        dropBadFaces();
        if (corners_.empty() && !positions_.empty()) {
            warnings_.add(Text::tr("It has no faces, so its vertices are shown as points. It may be cut short."));
            addAllAsPoints();
        } else if (!faces_.empty() && highest_ <= verticesAtLastFace_ && verticesAtLastFace_ < positions_.size()) {
            warnings_.add(Text::tr("It ends with vertices that no face uses: the file may be cut short."));
        }
        if (faces_.empty()) {
            throw Error(Text::tr("It holds no geometry."));
        }
        const auto order = [](const Face& face) { return std::tuple(face.object, face.group, face.material); };
        if (!std::ranges::is_sorted(faces_, {}, order)) {
            std::ranges::stable_sort(faces_, {}, order);
        }
        mended_.bytes.reserve(40 * std::ssize(positions_) + attributes_.size() + 12 * std::ssize(corners_));
        mended_.bytes += "mtllib lariat.mtl\n";
        writeVertices();
        writeFaces();
        return std::move(mended_);
    }

private:
    static bool continues(std::string_view line) {
        return trimmed(line).ends_with('\\') && line.find('#') == std::string_view::npos;
    }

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
            object_ = objects_(words.name());
            group_ = 0;
        } else if (isKeyword(key, "g")) {
            group_ = groups_(words.name());
        } else if (isKeyword(key, "usemtl")) {
            material_ = materials_(words.name() == "(null)" ? "" : words.name());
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
            colours_.resize(positions_.size(), glm::vec3(1));
            colours_.emplace_back(values[3], values[4], values[5]);
        }
        positions_.emplace_back(values[0], values[1], values[2]);
        limits::requireMeshElements(++counts_[0]);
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
        attributes_.append(line).append('\n');
        limits::requireMeshElements(++counts_[slot]);
        return true;
    }

    [[nodiscard]] std::optional<Corner> readCorner(std::string_view word) const {
        Corner corner{};
        word = word.substr(0, word.find('#'));
        for (std::size_t slot = 0; slot < corner.size(); ++slot) {
            std::string_view field = word.substr(0, word.find('/'));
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
            const double index = *number < 0 ? static_cast<double>(counts_[slot]) + *number + 1 : *number;
            corner[slot] = index >= 1 && index < none ? static_cast<std::uint32_t>(index) : none;
        }
        return corner;
    }

    bool readFace(Words& words, char kind) {
        const std::size_t first = corners_.size();
        for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
            const std::optional<Corner> corner = readCorner(word);
            if (!corner) {
                corners_.resize(first);
                return false;
            }
            corners_.push_back(*corner);
        }
        const std::size_t count = corners_.size() - first;
        if (count < (kind == 'p' ? 1 : 2) || (kind == 'f' && count == 2)) {
            corners_.resize(first);
            ++incomplete_;
            return true;
        }
        addFace(kind, first);
        return true;
    }

    void addFace(char kind, std::size_t first) {
        faces_.push_back({object_, group_, material_, kind, first, corners_.size() - first});
        verticesAtLastFace_ = positions_.size();
    }

    void addAllAsPoints() {
        const bool hasNormals = counts_[2] == counts_[0];
        for (std::uint32_t number = 1; number <= positions_.size(); ++number) {
            corners_.push_back({number, 0, hasNormals ? number : 0});
            addFace('p', number - 1);
        }
    }

    std::span<Corner> cornersOf(const Face& face) { return std::span(corners_).subspan(face.first, face.count); }

    void dropBadFaces() {
        warnings_.addCount(Text::tr("Faces with too few corners were left out: %1."), incomplete_);
        std::size_t stripped = 0;
        warnings_.addBadIndices(std::erase_if(faces_, [&](const Face& face) {
            const std::span<Corner> corners = cornersOf(face);
            for (std::size_t slot = 1; slot < 3; ++slot) { // Assimp needs each on all corners of a face, or on none
                const auto [low, high] = std::ranges::minmax(corners, {}, [&](const Corner& c) { return c[slot]; });
                if (low[slot] == 0 || high[slot] > counts_[slot]) {
                    stripped += high[slot] > counts_[slot] ? 1 : 0;
                    std::ranges::for_each(corners, [&](Corner& corner) { corner[slot] = 0; });
                }
            }
            const std::size_t highest = std::ranges::max(corners)[0];
            highest_ = std::max(highest_, highest);
            return highest > counts_[0];
        }));
        warnings_.addCount(Text::tr("Faces lost texture coordinates or normals whose index is out of range: %1."),
                           stripped);
    }

    void writeVertices() {
        const bool inBytes = std::ranges::any_of(colours_, [](const glm::vec3& c) { return maxComponent(c) > 2; });
        colours_.resize(colours_.empty() ? 0 : positions_.size(), glm::vec3(inBytes ? 255 : 1));
        for (std::size_t vertex = 0; vertex < positions_.size(); ++vertex) {
            mended_.bytes += 'v';
            for (int i = 0; i < (colours_.empty() ? 3 : 6); ++i) {
                appendNumber(mended_.bytes,
                             i < 3 ? positions_[vertex][i] : colours_[vertex][i - 3] / (inBytes ? 255.0F : 1));
            }
            mended_.bytes += '\n';
        }
        mended_.bytes += attributes_;
    }

    void writeFaces() {
        QByteArray& out = mended_.bytes;
        mended_.groups.assign(objects_.keys.begin(), objects_.keys.end());
        for (std::size_t i = 0; i < faces_.size(); ++i) {
            const Face& face = faces_[i];
            if (i == 0 || face.object != faces_[i - 1].object || face.group != faces_[i - 1].group) {
                out.append("g ").append(mended_.addNode(noteFor(i)).c_str()).append('\n');
            }
            if (i == 0 || face.material != faces_[i - 1].material) {
                out.append("usemtl ").append(materialToken(face.material).c_str()).append('\n');
            }
            out += face.kind;
            for (const Corner& corner : cornersOf(face)) {
                std::array<char, 40> text{};
                char* end = text.data();
                const std::size_t slots =
                    face.kind == 'p' ? 1 : 1 + std::max(corner[1] != 0 ? 1 : 0, corner[2] != 0 ? 2 : 0);
                for (std::size_t slot = 0; slot < slots; ++slot) {
                    *end++ = slot == 0 ? ' ' : '/';
                    end = corner[slot] == 0 ? end : std::to_chars(end, end + 10, corner[slot]).ptr;
                }
                out.append(text.data(), end - text.data());
            }
            out += '\n';
        }
    }

    /// For the faces of one `o` and `g`, from `first` on. An `o` becomes a group only if a `g` divides or renames it.
    [[nodiscard]] NodeNote noteFor(std::size_t first) const {
        const Face& face = faces_[first];
        const std::string_view object = objects_.keys[face.object];
        const std::string_view group = groups_.keys[face.group];
        const auto next =
            std::find_if(faces_.begin() + static_cast<std::ptrdiff_t>(first), faces_.end(),
                         [&](const Face& other) { return other.object != face.object || other.group != face.group; });
        const bool divided = (first > 0 && faces_[first - 1].object == face.object) ||
                             (next != faces_.end() && next->object == face.object);
        const bool grouped = !object.empty() && (divided || (!group.empty() && group != object));
        return {.name = std::string(group.empty() ? object : group), .group = grouped ? face.object : none};
    }

    std::string materialToken(std::uint32_t material) {
        std::string token = "lariat" + std::to_string(material);
        if (!mended_.materials.contains(token)) {
            mended_.materials[token] = material == 0 ? Material() : library_.material(materials_.keys[material]);
            mended_.files["lariat.mtl"].append("newmtl ").append(token.c_str()).append('\n');
        }
        return token;
    }

    Warnings& warnings_;
    MaterialLibrary library_;
    Mended mended_{.format = Format::Obj, .extension = "obj", .bytes = {}};
    std::vector<glm::vec3> positions_;
    std::vector<glm::vec3> colours_;
    QByteArray attributes_;               ///< the `vt` and `vn` lines
    std::array<std::size_t, 3> counts_{}; ///< of what each slot of a corner refers to
    std::vector<Corner> corners_;
    std::vector<Face> faces_;
    Numbering objects_;
    Numbering groups_;
    Numbering materials_;
    std::uint32_t object_ = objects_("");
    std::uint32_t material_ = materials_("");

    std::uint32_t group_ = groups_("");
    std::deque<std::string> joinedLines_; ///< names may point into them
    std::size_t incomplete_ = 0;
    std::size_t highest_ = 0;
    std::size_t verticesAtLastFace_ = 0;
};

} // namespace

Mended mendObj(const Source& source) {
    const QByteArray text = decodeText(source.bytes);
    ObjMender mender(source);
    mender.read(viewOf(text));
    return mender.write();
}

} // namespace lariat
