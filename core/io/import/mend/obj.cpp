#include "core/io/import/mend/mend.h"
#include "core/io/import/mend/obj_data.h"
#include "core/io/import/text.h"

#include <algorithm>
#include <charconv>

namespace lariat {
namespace {

using Corner = ObjData::Corner;
using Face = ObjData::Face;

/// Whether positions follow the last face, and none of them is used.
bool endsWithSparePositions(const ObjData& data) {
    return !data.faces.empty() && data.positionsAtLastFace < data.positions.size() &&
           std::ranges::max(data.corners)[0] <= data.positionsAtLastFace;
}

void dropBadFaces(ObjData& data, Warnings& warnings) {
    std::size_t stripped = 0;
    warnings.addBadIndices(std::erase_if(data.faces, [&](const Face& face) {
        const std::span<Corner> corners = data.cornersOf(face);
        for (std::size_t slot = 1; slot < 3; ++slot) { // Assimp needs each on all corners of a face, or on none
            const auto [low, high] = std::ranges::minmax(corners, {}, [&](const Corner& c) { return c[slot]; });
            if (low[slot] == 0 || high[slot] > data.counts[slot]) {
                stripped += high[slot] > data.counts[slot] ? 1 : 0;
                std::ranges::for_each(corners, [&](Corner& corner) { corner[slot] = 0; });
            }
        }
        return std::ranges::max(corners)[0] > data.counts[0];
    }));
    warnings.addCount(Text::tr("Faces lost texture coordinates or normals whose index is out of range: %1."), stripped);
}

/// Writes the file again in the one spelling that Assimp reads, with each object's faces together under one `g`.
class ObjWriter {
public:
    ObjWriter(ObjData data, MaterialLibrary& library) : data_(std::move(data)), library_(library) {}

    Mended write() {
        const auto order = [](const Face& face) { return std::tuple(face.object, face.group, face.material); };
        if (!std::ranges::is_sorted(data_.faces, {}, order)) {
            std::ranges::stable_sort(data_.faces, {}, order);
        }
        mended_.bytes.reserve(40 * std::ssize(data_.positions) + data_.attributes.size() +
                              12 * std::ssize(data_.corners));
        mended_.bytes += "mtllib lariat.mtl\n";
        writeVertices();
        writeFaces();
        mended_.groups = std::move(data_.objects);
        return std::move(mended_);
    }

private:
    void writeVertices() {
        for (std::size_t vertex = 0; vertex < data_.positions.size(); ++vertex) {
            mended_.bytes += 'v';
            for (int i = 0; i < (data_.colours.empty() ? 3 : 6); ++i) {
                appendNumber(mended_.bytes, i < 3 ? data_.positions[vertex][i] : data_.colours[vertex][i - 3]);
            }
            mended_.bytes += '\n';
        }
        mended_.bytes += data_.attributes;
    }

    void writeFaces() {
        QByteArray& out = mended_.bytes;
        const std::vector<Face>& faces = data_.faces;
        for (std::size_t i = 0; i < faces.size(); ++i) {
            const Face& face = faces[i];
            if (i == 0 || face.object != faces[i - 1].object || face.group != faces[i - 1].group) {
                out.append("g ").append(mended_.addNode(noteFor(i)).c_str()).append('\n');
            }
            if (i == 0 || face.material != faces[i - 1].material) {
                out.append("usemtl ").append(materialToken(face.material).c_str()).append('\n');
            }
            out += face.kind;
            for (const Corner& corner : data_.cornersOf(face)) {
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
        const std::vector<Face>& faces = data_.faces;
        const Face& face = faces[first];
        const std::string& object = data_.objects[face.object];
        const std::string& group = data_.groups[face.group];
        const auto next =
            std::find_if(faces.begin() + static_cast<std::ptrdiff_t>(first), faces.end(),
                         [&](const Face& other) { return other.object != face.object || other.group != face.group; });
        const bool divided = (first > 0 && faces[first - 1].object == face.object) ||
                             (next != faces.end() && next->object == face.object);
        const bool grouped = !object.empty() && (divided || (!group.empty() && group != object));
        return {.name = group.empty() ? object : group, .group = grouped ? face.object : none};
    }

    std::string materialToken(std::uint32_t material) {
        std::string token = "lariat" + std::to_string(material);
        if (!mended_.materials.contains(token)) {
            mended_.materials[token] = material == 0 ? Material() : library_.material(data_.materials[material]);
            mended_.files["lariat.mtl"].append("newmtl ").append(token.c_str()).append('\n');
        }
        return token;
    }

    ObjData data_;
    MaterialLibrary& library_;
    Mended mended_{.format = Format::Obj, .extension = "obj", .bytes = {}};
};

} // namespace

Mended mendObj(const Source& source) {
    MaterialLibrary library(source.companions, source.warnings);
    ObjData data = readObj(viewOf(decodeText(source.bytes)), library, source.warnings);
    if (endsWithSparePositions(data)) {
        source.warnings.add(Text::tr("It ends with vertices that no face uses: the file may be cut short."));
    }
    dropBadFaces(data, source.warnings);
    if (data.faces.empty()) {
        throw noGeometry();
    }
    return ObjWriter(std::move(data), library).write();
}

} // namespace lariat
