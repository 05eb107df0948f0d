#include "core/io/import/readers.h"

#include "core/base/limits.h"
#include "core/io/import/builder/numbering.h"

#include <QtEndian>

namespace lariat::stl {
namespace {

constexpr qsizetype titleSize = 80;
constexpr qsizetype headerSize = 84;
constexpr qsizetype facetSize = 50; ///< a normal, three corners, and two bytes that may be a colour
constexpr qsizetype vectorSize = 12;

qsizetype statedSize(const QByteArray& bytes) {
    return headerSize +
           (bytes.size() < headerSize ? 0 : facetSize * qFromLittleEndian<quint32>(bytes.constData() + titleSize));
}

/// Many binary files begin with "solid" too, so the first word does not tell.
bool isText(const Source& source) {
    if (statedSize(source.bytes) == source.bytes.size()) {
        return false;
    }
    Warnings ignored;
    const QByteArray start = decodeText(source.bytes.left(4096), source.options.encoding, ignored).toLower();
    return start.contains("endfacet") || (!start.contains('\0') && start.contains("solid"));
}

/// The bytes of a binary file's facets.
QByteArrayView facetsOf(const QByteArray& bytes, Warnings& warnings) {
    const qsizetype spare = bytes.size() - statedSize(bytes);
    if (spare < 0) {
        throw cutShort();
    }
    if (statedSize(bytes) == headerSize && spare % facetSize == 0) { // written as a stream, and never counted
        return QByteArrayView(bytes).sliced(headerSize);
    }
    if (spare >= facetSize && !trimmed(viewOf(bytes).substr(statedSize(bytes))).empty()) {
        warnings.addCount(Text::tr("Bytes after the last triangle were ignored: %1."), spare);
    }
    return QByteArrayView(bytes).chopped(spare).sliced(headerSize);
}

/// Turns the last two bytes of a facet into a material. They hold five bits for each channel, and a flag.
/// - Materialise Magics puts the object's colour in the title, after `COLOR=`. A facet has its own, with red in the low
///   bits, if the flag is clear.
/// - MeshLab writes the same with a grey of its own in the title, but sets the flag.
/// - For VisCAM and SolidView, a facet has a colour, with blue in the low bits, if the flag is set.
class Palette {
public:
    Palette(const QByteArray& title, QByteArrayView facets, SceneBuilder& scene)
        : scene_(scene), isMeshLabs_(title.startsWith("COLOR=\x7f\x7f\x7f MATERIAL=")) {
        for (const QByteArray& key : {QByteArray("MATERIAL="), QByteArray("COLOR=")}) {
            if (const qsizetype at = title.indexOf(key); at >= 0 && at + key.size() + 3 <= title.size()) {
                const auto* rgb = reinterpret_cast<const quint8*>(title.constData() + at + key.size());
                object_ = add({rgb[0], rgb[1], rgb[2]});
            }
        }
        for (qsizetype at = 0; at < facets.size() && !anyWord_; at += facetSize) {
            anyWord_ = wordOf(facets.data() + at) != 0;
        }
    }

    MaterialId materialOf(const char* facet) {
        const unsigned word = wordOf(facet);
        const bool magics = object_ != none;
        const bool topBit = word >> 15 != 0;
        const bool hasOwnColour = magics && !isMeshLabs_ ? !topBit : topBit;
        if (!anyWord_ || !hasOwnColour) { // zeros throughout mean no colours, and not black
            return object_;
        }
        const auto [entry, fresh] = byWord_.try_emplace(word);
        if (fresh) {
            const glm::uvec3 lowFirst = ((glm::uvec3(word, word >> 5, word >> 10) & 31U) * 255U + 15U) / 31U;
            entry->second = add(magics ? lowFirst : glm::uvec3(lowFirst.z, lowFirst.y, lowFirst.x));
        }
        return entry->second;
    }

private:
    static unsigned wordOf(const char* facet) { return qFromLittleEndian<quint16>(facet + 4 * vectorSize); }

    MaterialId add(const glm::uvec3& rgb) {
        Material material;
        material.colour = {colourOfBytes(rgb), 1};
        material.name = hexColour(material.colour).toUpper().toStdString();
        return scene_.addMaterial(std::move(material));
    }

    SceneBuilder& scene_;
    bool isMeshLabs_;
    MaterialId object_ = none;
    bool anyWord_ = false;
    std::unordered_map<unsigned, MaterialId> byWord_;
};

/// The floats of a corner, such that equal positions have equal bits.
TripleNumbering::Triple bitsOf(const char* facet, int corner) {
    const auto coordinate = [&](qsizetype axis) { // adding zero turns -0 into 0
        return std::bit_cast<std::uint32_t>(qFromLittleEndian<float>(facet + (corner + 1) * vectorSize + 4 * axis) +
                                            0.0F);
    };
    return {coordinate(0), coordinate(1), coordinate(2)};
}

/// The facets' normals are not read, here or from text: they are often wrong.
void readBinary(const Source& source, SceneBuilder& scene) {
    const QByteArrayView facets = facetsOf(source.bytes, source.warnings);
    const qsizetype count = facets.size() / facetSize;
    limits::requireMeshElements(count);
    Palette palette(source.bytes.left(titleSize), facets, scene);
    MeshBuilder mesh(MeshBuilder::Precision::Float);
    const qsizetype expected = count * 5 / 8; // a closed surface has half as many vertices as triangles
    mesh.reserve(expected, 3 * count);
    TripleNumbering numbering(expected);
    constexpr qsizetype lookAhead = 8;
    for (qsizetype number = 0; number < count; ++number) {
        if (number % 65536 == 0) {
            source.progress.report(number, count * 5 / 4);
        }
        const char* const facet = facets.data() + number * facetSize;
        std::array<std::uint32_t, 3> corners{};
        for (int corner = 0; corner < 3; ++corner) {
            numbering.expect(bitsOf(facets.data() + std::min(number + lookAhead, count - 1) * facetSize, corner));
            const TripleNumbering::Triple bits = bitsOf(facet, corner);
            const auto [vertex, fresh] = numbering.numberOf(bits);
            if (fresh) {
                mesh.addVertex(std::bit_cast<glm::vec3>(bits));
            }
            corners[corner] = vertex;
        }
        mesh.addFace(corners, palette.materialOf(facet));
    }
    scene.addNode({.node = {.name = {}, .mesh = scene.addMesh(std::move(mesh))}});
}

/// A solid's name ends with the line, or at the first facet: a file may be all on one line.
std::string takeName(Words& words) {
    const std::string_view rest = words.name();
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        if (isKeyword(word, "facet") && isKeyword(Words(words).next(), "normal")) {
            return std::string(unquoted(trimmed(rest.substr(0, word.data() - rest.data()))));
        }
    }
    return std::string(rest);
}

/// Makes an object of each solid.
class TextReader {
public:
    explicit TextReader(SceneBuilder& scene) : scene_(scene) {}

    void read(std::string_view text, Progress& progress) {
        for (Lines lines(text); const auto line = lines.next();) {
            if (lines.number() % 65536 == 0) {
                progress.report(text.size() - lines.rest().size(), text.size() * 5 / 4);
            }
            Words words(*line);
            for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
                if (isKeyword(word, "vertex")) {
                    readVertex(words, lines);
                } else if (isKeyword(word, "endloop") || isKeyword(word, "endfacet") || isKeyword(word, "facet")) {
                    closeFacet(lines);
                } else if (isKeyword(word, "solid") || isKeyword(word, "endsolid")) {
                    closeFacet(lines);
                    closeSolid();
                    ended_ = isKeyword(word, "endsolid");
                    const Words afterKeyword = words;
                    const std::string name = takeName(words);
                    name_ = ended_ ? "" : name;
                    if (ended_ && !words.name().empty()) { // the next solid starts on this line
                        words = afterKeyword;
                    }
                }
            }
        }
        if (!ended_) {
            throw cutShort();
        }
    }

private:
    void readVertex(Words& words, const Lines& lines) {
        Vec3 position(0.0);
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<double> value = words.number();
            if (!value) {
                throw lines.rest().empty() ? cutShort() : lines.error(Text::tr("a vertex needs three numbers."));
            }
            position[axis] = *value;
        }
        corners_.push_back(mesh_.addVertex(position));
        ended_ = false;
    }

    void closeFacet(const Lines& lines) {
        if (corners_.size() == 1 || corners_.size() == 2) {
            throw lines.error(Text::tr("a facet needs three vertices."));
        }
        mesh_.addFace(corners_);
        corners_.clear();
    }

    void closeSolid() {
        if (mesh_.vertexCount() > 0) {
            const MeshId mesh =
                scene_.addMesh(std::exchange(mesh_, MeshBuilder()).build({}, MeshBuilder::Vertices::Weld));
            scene_.addNode({.node = {.name = name_, .mesh = mesh}, .placeholder = true});
        }
    }

    SceneBuilder& scene_;
    MeshBuilder mesh_;
    std::string name_;
    std::vector<std::uint32_t> corners_;
    bool ended_ = false;
};

} // namespace
} // namespace lariat::stl

void lariat::readStl(const Source& source, SceneBuilder& scene) {
    if (stl::isText(source)) {
        stl::TextReader(scene).read(viewOf(source.decode(source.bytes)), source.progress);
    } else {
        stl::readBinary(source, scene);
    }
}
