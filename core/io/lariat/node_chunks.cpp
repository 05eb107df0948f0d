// The tree, and what is said about its nodes.
#include "core/io/lariat/chunks.h"
#include <set>

namespace lariat {
namespace {

static_assert(sizeof(Affine) == 12 * sizeof(double));

constexpr const char* badNode = QT_TRANSLATE_NOOP("lariat::Text", "it names a node or mesh that is not there");

void writeNodes(ByteWriter& out, const Contents& contents) {
    const SceneData& scene = contents.scene;
    out.count(scene.size());
    for (const std::string& name : scene.names) {
        out.text(name);
    }
    out.array(scene.parents);
    out.array(scene.meshIds);
    std::vector<NodeFlags> states(scene.flags.begin(), scene.flags.end());
    for (NodeFlags& flags : states) {
        flags &= ~(isolatedFlag | authoredHiddenFlag); // those have chunks of their own
    }
    out.array(states);
    out.array(scene.locals);
}

/// Climbs from each node until it meets one that is known to reach the top, so each is passed once.
bool isForest(const Column<NodeId>& parents) {
    std::vector<NodeId> climbedFrom(parents.size(), none);
    for (NodeId start = 0; start < climbedFrom.size(); ++start) {
        NodeId id = start;
        for (; id != none && climbedFrom[id] == none; id = parents[id]) {
            climbedFrom[id] = start;
        }
        if (id != none && climbedFrom[id] == start) {
            return false;
        }
    }
    return true;
}

void checkNodes(const SceneData& scene) {
    const std::size_t size = scene.size();
    require(scene.parents.size() == size && scene.meshIds.size() == size && scene.flags.size() == size &&
                scene.locals.size() == size,
            QT_TRANSLATE_NOOP("lariat::Text", "the columns of the nodes differ in length"));
    for (NodeId id = 0; id < size; ++id) {
        const NodeId parent = scene.parents[id];
        require(scene.meshIds[id] == none || scene.meshIds[id] < scene.meshes.size(), badNode);
        require(parent == none || (parent < size && scene.meshIds[parent] == none),
                QT_TRANSLATE_NOOP("lariat::Text", "a parent is not a group"));
        require((scene.flags[id] & ~(hiddenFlag | lockedFlag)) == 0,
                QT_TRANSLATE_NOOP("lariat::Text", "a node's state is unknown"));
        require(scene.locals[id].inRange(), QT_TRANSLATE_NOOP("lariat::Text", "a transform is out of range"));
    }
    require(isForest(scene.parents), QT_TRANSLATE_NOOP("lariat::Text", "a group lies in itself"));
}

void readNodes(ByteReader& in, Contents& contents) {
    SceneData& scene = contents.scene;
    scene.names.resize(in.count(sizeof(Affine)));
    for (std::string& name : scene.names.writable()) {
        name = in.text();
    }
    in.array(scene.parents);
    in.array(scene.meshIds);
    in.array(scene.flags);
    in.array(scene.locals);
    scene.properties.resize(scene.size());
    scene.ranks = std::vector<std::uint32_t>(scene.size(), none);
    checkNodes(scene);
}

void writeRanks(ByteWriter& out, const Contents& contents) {
    const bool any = std::ranges::any_of(contents.scene.ranks, [](std::uint32_t rank) { return rank != none; });
    out.array(any ? contents.scene.ranks : Column<std::uint32_t>());
}

void readRanks(ByteReader& in, Contents& contents) {
    Column<std::uint32_t> ranks;
    in.array(ranks);
    if (!ranks.empty()) {
        require(ranks.size() == contents.scene.size(),
                QT_TRANSLATE_NOOP("lariat::Text", "the columns of the nodes differ in length"));
        contents.scene.ranks = std::move(ranks);
    }
}

template <NodeFlags Reason>
void writeHidden(ByteWriter& out, const Contents& contents) {
    std::vector<NodeId> ids;
    for (NodeId id = 0; id < contents.scene.size(); ++id) {
        if ((contents.scene.flags[id] & Reason) != 0) {
            ids.push_back(id);
        }
    }
    out.array(ids);
}

template <NodeFlags Reason>
void readHidden(ByteReader& in, Contents& contents) {
    for (const NodeId id : readNodeSet(in, contents.scene)) {
        contents.scene.flags[id] |= hiddenFlag | Reason;
    }
}

void writeSets(ByteWriter& out, const Contents& contents) {
    out.count(contents.scene.sets.size());
    for (const SelectionSet& set : contents.scene.sets) {
        out.text(set.name);
        out.array(set.nodes.toVector());
    }
}

void readSets(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(8); left > 0; --left) {
        contents.scene.sets.push_back({in.text(), readNodeSet(in, contents.scene)});
    }
}

void writeSetQueries(ByteWriter& out, const Contents& contents) {
    out.count(contents.scene.sets.size());
    for (const SelectionSet& set : contents.scene.sets) {
        out.text(set.query);
    }
}

void readSetQueries(ByteReader& in, Contents& contents) {
    const char* const misfit = QT_TRANSLATE_NOOP("lariat::Text", "its queries do not fit its sets");
    require(in.count(4) == contents.scene.sets.size(), misfit);
    for (SelectionSet& set : contents.scene.sets) {
        set.query = in.text();
        require(set.query.empty() || set.nodes.empty(), misfit);
    }
}

void writeSelection(ByteWriter& out, const Contents& contents) {
    out.array(contents.selection.toVector());
}

void readSelection(ByteReader& in, Contents& contents) {
    contents.selection = readNodeSet(in, contents.scene);
}

/// Instances that have the same faces selected share one bitset, in the file too.
void writeFaces(ByteWriter& out, const Contents& contents) {
    PointerTable<IdSet> bitsets;
    std::vector<glm::uvec2> owners;
    for (const auto& [object, faces] : contents.faces.entries()) {
        owners.emplace_back(object, bitsets.numberOf(&faces.ids()));
    }
    out.count(bitsets.items().size());
    for (const IdSet* faces : bitsets.items()) {
        std::vector<std::uint8_t> bytes;
        for (const FaceId face : *faces) {
            bytes.resize(face / 8 + 1);
            bytes.back() |= 1U << (face % 8);
        }
        out.array(bytes);
    }
    out.array(owners);
}

MeshFaces readBitset(ByteReader& in) {
    const QByteArrayView bytes = in.raw(in.count(1));
    IdSet faces;
    for (qsizetype bit = 0; bit < bytes.size() * 8; ++bit) {
        if ((static_cast<std::uint8_t>(bytes[bit / 8]) >> (bit % 8) & 1U) != 0) {
            faces.insert(static_cast<FaceId>(bit));
        }
    }
    return MeshFaces(std::move(faces));
}

void readFaces(ByteReader& in, Contents& contents) {
    const char* const badFace = QT_TRANSLATE_NOOP("lariat::Text", "it names a face that is not there");
    const SceneData& scene = contents.scene;
    std::vector<MeshFaces> bitsets;
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        bitsets.push_back(readBitset(in));
    }
    std::vector<glm::uvec2> owners;
    in.array(owners);
    std::set<std::pair<const Geometry*, std::uint32_t>> checked;
    std::vector<FaceSet::Entry> entries;
    for (const glm::uvec2& owner : owners) {
        require(owner.x < scene.size() && scene.meshIds[owner.x] != none && owner.y < bitsets.size() &&
                    (entries.empty() || entries.back().object < owner.x),
                badFace);
        const Geometry& geometry = *scene.meshes[scene.meshIds[owner.x]].geometry;
        if (checked.emplace(&geometry, owner.y).second) {
            require((bitsets[owner.y].ids() - MeshFaces::allOf(geometry).ids()).empty(), badFace);
        }
        entries.push_back({owner.x, bitsets[owner.y]});
    }
    contents.faces = FaceSet(std::move(entries));
}

template <QStringList Contents::* List>
void writeTexts(ByteWriter& out, const Contents& contents) {
    out.count((contents.*List).size());
    for (const QString& text : contents.*List) {
        out.text(text.toStdString());
    }
}

template <QStringList Contents::* List>
void readTexts(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        (contents.*List).append(QString::fromStdString(in.text()));
    }
}

} // namespace

NodeSet readNodeSet(ByteReader& in, const SceneData& scene) {
    std::vector<NodeId> ids;
    in.array(ids);
    require(ids.empty() || std::ranges::max(ids) < scene.size(), badNode);
    NodeSet nodes;
    nodes.insert(ids);
    return nodes;
}

const ChunkKind nodesChunk{"NODE", writeNodes, readNodes};
const ChunkKind ranksChunk{"rank", writeRanks, readRanks};
const ChunkKind isolationChunk{"isol", writeHidden<isolatedFlag>, readHidden<isolatedFlag>};
const ChunkKind authoredHiddenChunk{"auth", writeHidden<authoredHiddenFlag>, readHidden<authoredHiddenFlag>};
const ChunkKind setsChunk{"sets", writeSets, readSets};
const ChunkKind setQueriesChunk{"setq", writeSetQueries, readSetQueries};
const ChunkKind selectionChunk{"selc", writeSelection, readSelection};
const ChunkKind facesChunk{"facs", writeFaces, readFaces};
const ChunkKind warningsChunk{"warn", writeTexts<&Contents::warnings>, readTexts<&Contents::warnings>};
const ChunkKind sourcesChunk{"srcs", writeTexts<&Contents::sources>, readTexts<&Contents::sources>};

} // namespace lariat
