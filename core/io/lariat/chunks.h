#pragma once

#include "core/io/lariat/bytes.h"
#include "core/io/lariat/contents.h"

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

} // namespace lariat
