#pragma once

#include "core/io/import/obj/mtl.h"

#include <span>

namespace lariat::obj {

/// Calls `read(keyword, words)` for each statement of `text`, which returns false if that is malformed.
/// Throws `Error`, with the line, unless it is the last: then the file counts as cut short.
template <class Read>
void forEachStatement(std::string_view text, const Source& source, const Read& read) {
    const auto continues = [](std::string_view line) {
        const bool mayContinue = !line.empty() && (line.back() == '\\' || line.back() <= ' ');
        return mayContinue && trimmed(line).ends_with('\\') && line.find('#') == std::string_view::npos;
    };
    std::string joined;
    for (Lines lines(text); auto line = lines.next();) {
        if (lines.number() % 65536 == 0) {
            const double done = 1 - static_cast<double>(lines.rest().size()) / static_cast<double>(text.size());
            source.progress.report(std::max(source.progress.fraction(), 0.8 * done));
        }
        if (continues(*line)) {
            for (joined.clear(); continues(*line); line = lines.next().value_or("")) {
                joined.append(line->substr(0, line->rfind('\\'))).push_back(' ');
            }
            line = joined.append(*line);
        }
        Words words(*line);
        if (const std::string_view keyword = words.next(); read(keyword, words)) {
            continue;
        }
        if (!trimmed(lines.rest()).empty()) {
            throw lines.error(Text::tr("“%1” lacks a number, or has something else in its place.")
                                  .arg(toQString(trimmed(*line)).left(60)));
        }
        source.warnings.add(Text::tr("The last line is incomplete: the file seems to be cut short."));
    }
}

/// What an OBJ file's `v`, `vt` and `vn` state.
struct Vertices {
    std::vector<Vec3> positions;
    std::vector<glm::vec3> colours; ///< none, or one for each position; from 0 to 1
    std::vector<glm::vec2> uvs;     ///< (0, 0) is an image's top left
    std::vector<glm::vec3> normals;
};

/// Throws `Error`, with the line, for a malformed statement.
[[nodiscard]] Vertices readVertices(std::string_view text, const Source& source);

/// The numbers of a position, a texture coordinate and a normal, from 1. Zero if it is not given, and `none` if no
/// file could have it.
using Corner = std::array<std::uint32_t, 3>;
inline constexpr int positionSlot = 0;
inline constexpr int uvSlot = 1;
inline constexpr int normalSlot = 2;

/// What the statements before a face say about it. The first three are places in the lists of `Faces`.
struct State {
    std::uint32_t object = 0;
    std::uint32_t group = 0;
    std::uint32_t material = 0;
    std::uint32_t smoothing = 0; ///< the smoothing group, or zero if it is flat

    bool operator==(const State&) const = default;
};

/// `f`, `l` or `p` statements in a row, with one state and as many corners each.
struct Run {
    State state;
    Primitive kind = Primitive::Triangles;
    std::size_t size = 0;  ///< of each face
    std::size_t first = 0; ///< of the corners
    std::size_t end = 0;
};

/// All that an OBJ file states but its vertices. The indices have not been checked.
struct Faces {
    /// Calls `visit` with the corners of each face.
    template <class Visit>
    void forEachIn(const Run& run, const Visit& visit) {
        for (std::size_t first = run.first; first < run.end; first += run.size) {
            visit(std::span(corners).subspan(first, run.size));
        }
    }

    std::vector<Corner> corners;
    std::vector<Run> runs;
    std::size_t positionsAtLastFace = 0;
    bool statesSmoothing = false;
    State last; ///< at the end of the file

    // The first name of each list is empty.
    std::vector<std::string> objects;
    std::vector<std::string> groups;
    std::vector<std::string> materials;
};

/// Loads the libraries that `text` names into `library`. Throws `Error`, with the line, for a malformed statement.
[[nodiscard]] Faces readFaces(std::string_view text, MaterialLibrary& library, const Source& source);

} // namespace lariat::obj
