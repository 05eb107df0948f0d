// The tree, and what is said about its nodes.
#include "core/io/document/chunks.h"

namespace lariat {
namespace {

static_assert(sizeof(Affine) == 12 * sizeof(double) && sizeof(Box) == 6 * sizeof(double));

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
    checkNodes(scene);
}

NodeSet readNodeSet(ByteReader& in, const SceneData& scene) {
    std::vector<NodeId> ids;
    in.array(ids);
    require(ids.empty() || std::ranges::max(ids) < scene.size(), badNode);
    NodeSet nodes;
    nodes.insert(ids);
    return nodes;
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

bool isUsable(const Box& section) {
    return inRange(section.min) && inRange(section.max);
}

// A view that the reader would refuse is left out: it must not cost the user the document.
void writeView(ByteWriter& out, const Contents& contents) {
    const bool hasCamera = contents.view && contents.view->camera.valid();
    out.value(hasCamera);
    if (!hasCamera) {
        return;
    }
    const Camera& camera = contents.view->camera;
    const std::optional<Box>& section = contents.view->section;
    out.value(std::array{camera.eye, camera.target, camera.up});
    out.value(std::array{camera.fov, camera.height, camera.nearDepth, camera.farDepth});
    const bool hasSection = section && isUsable(*section);
    out.value(hasSection);
    if (hasSection) {
        out.value(*section);
    }
}

void readView(ByteReader& in, Contents& contents) {
    if (!in.choice(true)) {
        return;
    }
    const auto [eye, target, up] = in.value<std::array<Vec3, 3>>();
    const auto [fov, height, nearDepth, farDepth] = in.value<std::array<double, 4>>();
    SavedView view{{eye, target, up, fov, height, nearDepth, farDepth}, std::nullopt};
    if (in.choice(true)) {
        view.section = in.value<Box>();
    }
    require(view.camera.valid() && (!view.section || isUsable(*view.section)),
            QT_TRANSLATE_NOOP("lariat::Text", "the view is impossible"));
    contents.view = view;
}

bool isPossible(const Measurement& measurement) {
    return std::ranges::all_of(measurement.points, inRange);
}

void writeMeasurements(ByteWriter& out, const Contents& contents) {
    std::vector<Measurement> measurements = contents.view.value_or(SavedView()).measurements;
    std::erase_if(measurements, std::not_fn(isPossible));
    out.count(measurements.size());
    for (const Measurement& measurement : measurements) {
        out.value(measurement.kind);
        out.value(measurement.points);
    }
}

void readMeasurements(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(sizeof(Measurement::points)); left > 0; --left) {
        const Measurement measurement{in.choice(Measurement::Diameter), in.value<std::array<Vec3, 3>>()};
        require(isPossible(measurement), QT_TRANSLATE_NOOP("lariat::Text", "a measurement is out of range"));
        if (contents.view) {
            contents.view->measurements.push_back(measurement);
        }
    }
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

const ChunkKind nodesChunk{"NODE", writeNodes, readNodes};
const ChunkKind setsChunk{"sets", writeSets, readSets};
const ChunkKind setQueriesChunk{"setq", writeSetQueries, readSetQueries};
const ChunkKind selectionChunk{"selc", writeSelection, readSelection};
const ChunkKind viewChunk{"view", writeView, readView};
const ChunkKind measurementsChunk{"meas", writeMeasurements, readMeasurements};
const ChunkKind warningsChunk{"warn", writeTexts<&Contents::warnings>, readTexts<&Contents::warnings>};
const ChunkKind sourcesChunk{"srcs", writeTexts<&Contents::sources>, readTexts<&Contents::sources>};

} // namespace lariat
