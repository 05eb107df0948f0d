// The tree, and what is said about its nodes.
//
// NODE         Columns of equal length: list<text> names, list<id> parents, list<id> meshes, list<u8> NodeFlags,
//              list<transform>; then list<u32> ranks, which is empty if all are 0xFFFFFFFF. A node with a mesh is an
//              object. Siblings stand in the order of their ranks, and then of their ids. A transform leads into the
//              parent's space
// transform    f64[12]: the three columns of its matrix, then its translation
// SETS         list<set>
// set          text name, list<id> nodes, text query. A set with a query has no nodes
// SELC         list<id> selected nodes. Then the selected faces: list<list<u8>> bitsets, and a list<id[2]> of an object
//              and its bitset, by rising object. Bit i % 8 of byte i / 8 is the triangle whose first index is at 3i, 3i
//              + 1 or 3i + 2
// impt         From the import helper alone: list<text> warnings, and list<text> the files that it read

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
    out.array(scene.flags);
    out.array(scene.locals);
    const bool ranked = std::ranges::any_of(scene.ranks, [](std::uint32_t rank) { return rank != none; });
    out.array(ranked ? scene.ranks : Column<std::uint32_t>());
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
        require((scene.flags[id] & removedFlag) == 0, QT_TRANSLATE_NOOP("lariat::Text", "a node's state is unknown"));
        require(scene.locals[id].inRange(), QT_TRANSLATE_NOOP("lariat::Text", "a transform is out of range"));
    }
    require(isForest(scene.parents), QT_TRANSLATE_NOOP("lariat::Text", "a group lies in itself"));
}

void readNodes(ByteReader& in, Contents& contents) {
    readTree(in, contents.scene);
    readRanks(in, contents);
}

void writeSets(ByteWriter& out, const Contents& contents) {
    out.count(contents.scene.sets.size());
    for (const SelectionSet& set : contents.scene.sets) {
        out.text(set.name);
        out.array(set.nodes.toVector());
        out.text(set.query);
    }
}

void readSets(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(12); left > 0; --left) {
        const SelectionSet set{in.text(), readNodeSet(in, contents.scene), in.text()};
        require(set.query.empty() || set.nodes.empty(), badSets);
        contents.scene.sets.push_back(set);
    }
}

/// Instances that have the same faces selected share one bitset, in the file too.
void writeSelection(ByteWriter& out, const Contents& contents) {
    out.array(contents.selection.toVector());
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

void readSelection(ByteReader& in, Contents& contents) {
    contents.selection = readNodeSet(in, contents.scene);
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

void writeImport(ByteWriter& out, const Contents& contents) {
    if (contents.warnings.empty() && contents.inputs.empty()) {
        return;
    }
    for (const QStringList& texts : {contents.warnings, contents.inputs}) {
        out.count(texts.size());
        for (const QString& text : texts) {
            out.text(text.toStdString());
        }
    }
}

void readImport(ByteReader& in, Contents& contents) {
    contents.warnings += readTexts(in);
    contents.inputs = readTexts(in);
}

} // namespace

void readTree(ByteReader& in, SceneData& scene) {
    scene.names.resize(in.count(sizeof(Affine)));
    for (std::string& name : scene.names.writable()) {
        name = in.text();
    }
    in.array(scene.parents);
    in.array(scene.meshIds);
    in.array(scene.flags);
    in.array(scene.locals);
    scene.properties.resize(scene.size());
    scene.origins.resize(scene.size());
    scene.components.resize(scene.size());
    scene.ranks = std::vector<std::uint32_t>(scene.size(), none);
    checkNodes(scene);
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

QStringList readTexts(ByteReader& in) {
    QStringList texts;
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        texts << QString::fromStdString(in.text());
    }
    return texts;
}

NodeSet readNodeSet(ByteReader& in, const SceneData& scene) {
    std::vector<NodeId> ids;
    in.array(ids);
    require(ids.empty() || std::ranges::max(ids) < scene.size(), badNode);
    NodeSet nodes;
    nodes.insert(ids);
    return nodes;
}

const ChunkKind nodesChunk{"NODE", writeNodes, readNodes};
const ChunkKind setsChunk{"SETS", writeSets, readSets};
const ChunkKind selectionChunk{"SELC", writeSelection, readSelection};
const ChunkKind importChunk{"impt", writeImport, readImport};

} // namespace lariat
