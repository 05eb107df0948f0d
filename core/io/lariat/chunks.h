#pragma once

#include "core/io/lariat/bytes.h"
#include "core/io/lariat/contents.h"

#include <glm/glm.hpp>

#include <unordered_map>

namespace lariat {

/// One kind of chunk, and how its body is written and read. A reader checks all that it reads, against the chunks
/// before it.
struct ChunkKind {
    std::string_view tag;
    void (*write)(ByteWriter&, const Contents&); ///< null in the table of an earlier version. An empty body is left out
    void (*read)(ByteReader&, Contents&);
};

/// Whether a chunk must be there, and must be understood.
inline bool isRequired(std::string_view tag) {
    return tag[0] < 'a' || tag[0] > 'z';
}

extern const ChunkKind materialsChunk;
extern const ChunkKind meshesChunk;
extern const ChunkKind nodesChunk;
extern const ChunkKind componentsChunk;
extern const ChunkKind propertiesChunk;
extern const ChunkKind modelsChunk;
extern const ChunkKind setsChunk;
extern const ChunkKind selectionChunk;
extern const ChunkKind viewsChunk;
extern const ChunkKind measurementsChunk;
extern const ChunkKind clashesChunk;
extern const ChunkKind topicsChunk;
extern const ChunkKind importChunk;

/// What 1.0 and 1.1 wrote, and what is left to do once those are read.
[[nodiscard]] std::vector<ChunkKind> version1Chunks();
void migrateVersion1(Contents& contents);

void writeAsset(ByteWriter& out, const Asset& asset);
[[nodiscard]] AssetPtr readAsset(ByteReader& in);

// The records that both versions hold.

[[nodiscard]] std::vector<ImagePtr> readImages(ByteReader& in);
[[nodiscard]] std::vector<QByteArray> readFiles(ByteReader& in);
/// All but its KTX2 file and its filter, which `readTextureDetails` reads.
[[nodiscard]] Texture readTexture(ByteReader& in, const std::vector<ImagePtr>& images);
void readTextureDetails(ByteReader& in, const std::vector<QByteArray>& ktx2Files, Texture& texture);
/// From its name to its alpha mode.
[[nodiscard]] Material readFactors(ByteReader& in);
/// From its sides to its extras.
void readMaterialDetails(ByteReader& in, Material& material);
/// The details are the tangents, the faceting and the carried attributes.
[[nodiscard]] std::vector<GeometryPtr> readGeometries(ByteReader& in, bool withDetails);
/// Its name, its geometry and its materials.
[[nodiscard]] Mesh readMesh(ByteReader& in, const std::vector<GeometryPtr>& geometries, const SceneData& scene);
/// Its extras and its assets.
void readMeshDetails(ByteReader& in, const std::vector<AssetPtr>& assets, Mesh& mesh);
/// All columns but the ranks.
void readTree(ByteReader& in, SceneData& scene);
void readRanks(ByteReader& in, Contents& contents);
/// A list of ids, each of which must be in `scene`.
[[nodiscard]] NodeSet readNodeSet(ByteReader& in, const SceneData& scene);
enum class PropertyUnits { Absent, Stored };
void readProperties(ByteReader& in, Contents& contents, PropertyUnits edition);
/// `owners` are pairs of a node and the number of its list.
void assignProperties(std::span<const glm::uvec2> owners, const std::vector<PropertiesPtr>& lists, SceneData& scene);
void writeCamera(ByteWriter& out, const Camera& camera);
[[nodiscard]] Camera readCamera(ByteReader& in);
/// Without its turn, which `readTurn` reads.
[[nodiscard]] std::optional<Section> readSectionBox(ByteReader& in);
void readTurn(ByteReader& in, std::optional<Section>& section);
/// Without its objects.
[[nodiscard]] Measurement readMeasurement(ByteReader& in);
[[nodiscard]] QStringList readTexts(ByteReader& in);

/// What `items` holds under the id that comes next, or nothing.
template <class T>
T readReference(ByteReader& in, const std::vector<T>& items) {
    const auto id = in.value<std::uint32_t>();
    require(id == none || id < items.size(),
            QT_TRANSLATE_NOOP("lariat::Text", "it refers to something that is not there"));
    return id == none ? T() : items[id];
}

/// Numbers shared things in the order in which they are met, so that a file holds each once.
template <class T>
class PointerTable {
public:
    /// `none` for a null pointer.
    std::uint32_t numberOf(const T* item) {
        if (item == nullptr) {
            return none;
        }
        const auto [entry, added] = numbers_.try_emplace(item, static_cast<std::uint32_t>(items_.size()));
        if (added) {
            items_.push_back(item);
        }
        return entry->second;
    }
    [[nodiscard]] const std::vector<const T*>& items() const { return items_; }

private:
    std::unordered_map<const T*, std::uint32_t> numbers_;
    std::vector<const T*> items_;
};

inline constexpr const char* badMesh = QT_TRANSLATE_NOOP("lariat::Text", "a mesh is inconsistent");
inline constexpr const char* badSets = QT_TRANSLATE_NOOP("lariat::Text", "its queries do not fit its sets");
inline constexpr const char* badNumber = QT_TRANSLATE_NOOP("lariat::Text", "a number is out of range");

template <int N>
bool finite(const glm::vec<N, float>& v) {
    return glm::all(glm::lessThanEqual(glm::abs(v), glm::vec<N, float>(std::numeric_limits<float>::max())));
}

template <int N>
glm::vec<N, float> readFinite(ByteReader& in) {
    const auto v = in.value<glm::vec<N, float>>();
    require(finite(v), badNumber);
    return v;
}

inline float readFloat(ByteReader& in) {
    return readFinite<1>(in).x;
}

inline void writeExtras(ByteWriter& out, const Extras& extras) {
    out.count(extras.size());
    for (const auto& [place, json] : extras) {
        out.text(place);
        out.text(json);
    }
}

inline Extras readExtras(ByteReader& in) {
    Extras extras;
    for (std::uint32_t left = in.count(8); left > 0; --left) {
        std::string place = in.text();
        extras[std::move(place)] = in.text();
    }
    return extras;
}

} // namespace lariat
