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
    void (*write)(ByteWriter&, const Contents&); ///< null if only older releases write it
    void (*read)(ByteReader&, Contents&);
};

/// Whether a chunk must be there, and must be understood.
inline bool isRequired(std::string_view tag) {
    return tag[0] < 'a' || tag[0] > 'z';
}

/// A list of ids, each of which must be in `scene`.
[[nodiscard]] NodeSet readNodeSet(ByteReader& in, const SceneData& scene);

extern const ChunkKind materialsChunk;
extern const ChunkKind meshesChunk;
extern const ChunkKind materialDetailsChunk;
extern const ChunkKind meshDetailsChunk;
extern const ChunkKind nodesChunk;
extern const ChunkKind propertiesChunk;
extern const ChunkKind spelledOutPropertiesChunk;
extern const ChunkKind setsChunk;
extern const ChunkKind setQueriesChunk;
extern const ChunkKind selectionChunk;
extern const ChunkKind ranksChunk;
extern const ChunkKind isolationChunk;
extern const ChunkKind authoredHiddenChunk;
extern const ChunkKind mechanicalChunk;
extern const ChunkKind facesChunk;
extern const ChunkKind measuredObjectsChunk;
extern const ChunkKind viewChunk;
extern const ChunkKind sectionTurnChunk;
extern const ChunkKind namedViewsChunk;
extern const ChunkKind measurementsChunk;
extern const ChunkKind warningsChunk;
extern const ChunkKind sourcesChunk;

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

// Values that the chunks of both materials and meshes hold.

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
