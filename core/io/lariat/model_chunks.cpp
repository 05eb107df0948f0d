// The models, and what each node was when it was read.
//
// MODL         The frame, as bool Z is up and f64 unit or 0; list<model>. If there are any: a list<id[2]> of each
//              node's model and entity; list<id> reworked nodes and a rework for each; then baseline? for each model
// model        text label, source, options, f64 unit, u8 up axis (0 X, 1 Y, 2 Z), map?, the transform that places it on
//              the others' map, u8 (1 only a part of it was saved, plus 2 the user has kept a part), list<digest>
//              merged entities
// source       text path from the document's folder, or from another drive or server, or empty; i64 length, i64 time in
//              milliseconds since 1970, the digests of the file and of those that it names
// options      f64 unit or 0, u8 up axis plus 1 or 0, u8 reader (0 own, 1 Assimp), u8 quality (0 coarse, 1 normal, 2
//              fine), f64 deviation or 0, text encoding. Allowed folders are not saved, so that no document can grant
//              itself any
// map          text coordinate system, the transform to eastings, northings and heights, bool placeholder
// rework       The transform from the node's space as it was read, bool it is a piece of its entity, bool its transform
//              was applied
// baseline     For each row: list<u32> rising entities, list<id> parent rows, list<id> places in the source. Then
//              list<digest[3]> deleted entities, by GUID, path, and path with shape and place. Last a list of edited
//              rows: id row, digest[6] of its GUID, name, properties, shape, materials and state, and its transform. A
//              row that is not listed as edited is just as the first node with its entity is now. A part of a model
//              holds no deleted entities

#include "core/io/lariat/chunks.h"
#include "core/scene/baseline.h"

#include <numeric>

namespace lariat {
namespace {

static_assert(sizeof(Fingerprint) == 6 * sizeof(Digest) && sizeof(Trace) == 3 * sizeof(Digest));

constexpr const char* badModel = QT_TRANSLATE_NOOP("lariat::Text", "a model is inconsistent");

/// 0 stands for none.
std::optional<double> readLength(ByteReader& in) {
    const auto metres = in.value<double>();
    require(metres >= 0 && std::isfinite(metres), badNumber);
    return metres > 0 ? std::optional(metres) : std::nullopt;
}

Affine readAffine(ByteReader& in) {
    const auto transform = in.value<Affine>();
    require(transform.inRange(), badNumber);
    return transform;
}

/// Without the folders that the user has allowed, which a document must not be able to grant itself.
void writeImportOptions(ByteWriter& out, const ImportOptions& options) {
    out.value(options.unit.value_or(0));
    out.value<std::uint8_t>(options.up ? static_cast<int>(*options.up) + 1 : 0);
    out.value(static_cast<std::uint8_t>(options.reader));
    out.value(static_cast<std::uint8_t>(options.quality.level));
    out.value(options.quality.deviation.value_or(0));
    out.text(options.encoding.toStdString());
}

ImportOptions readImportOptions(ByteReader& in) {
    const std::optional<double> unit = readLength(in);
    const int up = in.choice(3);
    return {unit,
            up > 0 ? std::optional(static_cast<UpAxis>(up - 1)) : std::nullopt,
            in.choice(ReaderChoice::Assimp),
            {in.choice(Quality::Level::Fine), readLength(in)},
            QString::fromStdString(in.text())};
}

void writeModelRecord(ByteWriter& out, const Model& model) {
    out.text(model.label);
    out.text(model.file.path.toStdString());
    out.value(model.file.size);
    out.value(model.file.modified);
    out.value(model.file.hash);
    out.value(model.file.sidecars);
    writeImportOptions(out, model.options);
    out.value(model.unit);
    out.value(static_cast<std::uint8_t>(model.up));
    out.value(model.map.has_value());
    if (model.map) {
        out.text(model.map->system);
        out.value(model.map->toMap);
        out.value(model.map->isPlaceholder);
    }
    out.value(model.placing);
    out.value(static_cast<std::uint8_t>((model.partial ? 1 : 0) | (model.isPickedFrom ? 2 : 0)));
    out.array(model.merged);
}

Model readModelRecord(ByteReader& in) {
    Model model{in.text()};
    model.file = {QString::fromStdString(in.text()), in.value<qint64>(), in.value<qint64>(), in.value<Digest>(),
                  in.value<Digest>()};
    model.file.awaitsConsent = model.file.path.startsWith("//");
    model.options = readImportOptions(in);
    model.unit = readLength(in).value_or(1);
    model.up = in.choice(UpAxis::Z);
    if (in.choice(true)) {
        model.map = {in.text(), readAffine(in), in.choice(true)};
        require(model.map->toMap.inverse().has_value(), badModel);
    }
    model.placing = readAffine(in);
    const std::uint8_t extent = in.choice(std::uint8_t{3});
    model.partial = (extent & 1) != 0;
    model.isPickedFrom = (extent & 2) != 0;
    in.array(model.merged);
    return model;
}

void writeOrigins(ByteWriter& out, const SceneData& scene) {
    std::vector<glm::uvec2> origins;
    std::vector<NodeId> reworked;
    origins.reserve(scene.size());
    for (NodeId id = 0; id < scene.size(); ++id) {
        origins.emplace_back(scene.origins[id].model, scene.origins[id].entity);
        if (scene.origins[id].rework) {
            reworked.push_back(id);
        }
    }
    out.array(origins);
    out.array(reworked);
    for (const NodeId id : reworked) {
        const Rework& rework = *scene.origins[id].rework;
        out.value(rework.rebase.inRange() ? rework.rebase : Affine());
        out.value(rework.piece);
        out.value(rework.baked);
    }
}

void readOrigins(ByteReader& in, SceneData& scene) {
    require(in.count(sizeof(glm::uvec2)) == scene.size(), badModel);
    for (Origin& origin : scene.origins.writable()) {
        origin.model = in.value<ModelId>();
        origin.entity = in.value<EntityId>();
        require(origin.model == none || origin.model < scene.models.size(), badModel);
    }
    for (const NodeId id : readNodeSet(in, scene)) {
        scene.origins[id] = scene.origins[id].with({readAffine(in), in.choice(true), in.choice(true)});
    }
}

std::vector<NodeId> allIds(const SceneData& scene) {
    std::vector<NodeId> ids(scene.size());
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
}

/// A row that is just as its first node is now costs next to nothing, since a reader can work it out from that.
void writeBaselines(ByteWriter& out, const SceneData& scene) {
    const bool any = std::ranges::any_of(scene.models, [](const Model& model) { return model.baseline != nullptr; });
    const std::vector<NodeId> ids = any ? allIds(scene) : std::vector<NodeId>();
    std::vector<std::vector<NodeId>> carriers = carriersOf(scene, ids);
    const std::vector<Fingerprint> prints = fingerprintsOf(scene, ids);
    for (ModelId id = 0; id < scene.models.size(); ++id) {
        const Model& model = scene.models[id];
        out.value(model.baseline != nullptr);
        if (!model.baseline) {
            continue;
        }
        const std::shared_ptr<const Baseline> baseline = pruned(model.baseline, carriers[id]);
        out.array(baseline->entities);
        out.array(baseline->parents);
        out.array(baseline->records);
        out.array(std::span(baseline->deleted).first(model.partial ? 0 : baseline->deleted.size()));
        std::vector<std::uint32_t> edited;
        for (std::uint32_t row = 0; row < baseline->size(); ++row) {
            const NodeId node = carriers[id][row];
            if (node == none || prints[node] != baseline->fingerprints[row] ||
                scene.locals[node] != baseline->locals[row]) {
                edited.push_back(row);
            }
        }
        out.count(edited.size());
        for (const std::uint32_t row : edited) {
            out.value(row);
            out.value(baseline->fingerprints[row]);
            out.value(baseline->locals[row]);
        }
    }
}

/// A baseline while the rows that follow from its nodes are still missing.
struct OpenBaseline {
    std::shared_ptr<Baseline> baseline = std::make_shared<Baseline>();
    std::map<std::uint32_t, std::pair<Fingerprint, Affine>> edited{};
};

OpenBaseline readBaseline(ByteReader& in) {
    OpenBaseline open;
    Baseline& baseline = *open.baseline;
    in.array(baseline.entities);
    in.array(baseline.parents);
    in.array(baseline.records);
    in.array(baseline.deleted);
    require(baseline.parents.size() == baseline.size() && baseline.records.size() == baseline.size(), badModel);
    for (std::uint32_t row = 0; row < baseline.size(); ++row) {
        require(row == 0 ? baseline.entities[row] == 0 && baseline.parents.at(row) == none
                         : baseline.entities[row] > baseline.entities[row - 1] && baseline.entities[row] != none &&
                               baseline.parents.at(row) < row,
                badModel);
    }
    for (std::uint32_t left = in.count(sizeof(Fingerprint) + sizeof(Affine)); left > 0; --left) {
        const auto row = in.value<std::uint32_t>();
        const auto print = in.value<Fingerprint>();
        open.edited.insert_or_assign(open.edited.end(), row, std::pair(print, readAffine(in)));
    }
    return open;
}

void complete(OpenBaseline& open, const SceneData& scene, std::span<const NodeId> carriers,
              std::span<const Fingerprint> prints) {
    Baseline& baseline = *open.baseline;
    // So that a model which is the whole scene, and is as it was read, takes no memory for its transforms.
    const bool shares = open.edited.empty() && std::ranges::equal(carriers, std::views::iota(NodeId{0}, scene.size()));
    baseline.locals = shares ? scene.locals : Column<Affine>();
    baseline.fingerprints.reserve(baseline.size());
    for (std::uint32_t row = 0; row < baseline.size(); ++row) {
        const auto stated = open.edited.find(row);
        const bool follows = stated == open.edited.end();
        require(!follows || carriers[row] != none, badModel);
        baseline.fingerprints.push_back(follows ? prints[carriers[row]] : stated->second.first);
        if (!shares) {
            baseline.locals.append(follows ? scene.locals[carriers[row]] : stated->second.second);
        }
    }
}

void readBaselines(ByteReader& in, SceneData& scene) {
    std::map<ModelId, OpenBaseline> open;
    for (ModelId id = 0; id < scene.models.size(); ++id) {
        if (in.choice(true)) {
            scene.models[id].baseline = (open[id] = readBaseline(in)).baseline;
        }
    }
    const std::vector<NodeId> ids = open.empty() ? std::vector<NodeId>() : allIds(scene);
    const std::vector<std::vector<NodeId>> carriers = carriersOf(scene, ids);
    const std::vector<Fingerprint> prints = fingerprintsOf(scene, ids);
    for (auto& [id, baseline] : open) {
        complete(baseline, scene, carriers[id], prints);
    }
}

void writeModels(ByteWriter& out, const Contents& contents) {
    const SceneData& scene = contents.scene;
    out.value(scene.frame.zUp);
    out.value(scene.frame.unit ? scene.frame.unit->metres : 0.0);
    out.count(scene.models.size());
    for (const Model& model : scene.models) {
        writeModelRecord(out, model);
    }
    if (!scene.models.empty()) {
        writeOrigins(out, scene);
        writeBaselines(out, scene);
    }
}

void readModels(ByteReader& in, Contents& contents) {
    SceneData& scene = contents.scene;
    scene.frame = {in.choice(true), unitOfLength(readLength(in).value_or(0))};
    for (std::uint32_t left = in.count(sizeof(Affine)); left > 0; --left) {
        scene.add(readModelRecord(in));
    }
    if (!scene.models.empty()) {
        readOrigins(in, scene);
        readBaselines(in, scene);
    }
}

} // namespace

const ChunkKind modelsChunk{"MODL", writeModels, readModels};

} // namespace lariat
