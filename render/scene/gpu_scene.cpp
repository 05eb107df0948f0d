#include "render/scene/gpu_scene.h"

#include "core/base/parallel.h"
#include "render/scene/eye_space.h"

#include <mutex>
#include <numeric>

namespace lariat {

/// As in scene.vert.
struct SlotPlace {
    std::array<glm::vec4, 3> rows{}; ///< from the unit cube to the world, with the high part of the translation
    glm::vec3 low{0};
    std::uint32_t idAndRank = 0;
};

namespace {

constexpr std::size_t mostSortedAtOnce = 30'000;

SlotPlace placeOf(NodeId id, std::uint32_t rank, bool minor, const Affine& place) {
    const SplitPoint origin(place.translation);
    const glm::mat3 rows = glm::transpose(place.linear);
    return {{{{rows[0], origin.high.x}, {rows[1], origin.high.y}, {rows[2], origin.high.z}}},
            origin.low,
            rank << 28 | (minor ? 1U << 27 : 0) | id};
}

Digest digestOfMesh(const Scene& scene, const Mesh& mesh) {
    Digest digest = reinterpret_cast<std::uintptr_t>(mesh.geometry.get());
    for (std::size_t part = 0; part < mesh.materials.size(); ++part) {
        const Style style = Style::of(scene, mesh, part);
        digest = joined(joined(digest, mesh.materials[part]), digestOfItems(&style));
    }
    return digest;
}

std::vector<std::uint32_t> slotsOf(const Batch& batch, const NodeSet& objects) {
    std::vector<std::uint32_t> slots;
    for (std::uint32_t slot = 0; slot < batch.objects.size(); ++slot) {
        if (objects.contains(batch.objects[slot])) {
            slots.push_back(slot);
        }
    }
    return slots;
}

bool stillFits(const Scene& scene, const Batch& batch, std::uint32_t slot) {
    const NodeId id = batch.objects[slot];
    const BatchShape::Piece& piece = batch.pieceOf(slot);
    return id < scene.idLimit() && scene.isObject(id) && scene.mesh(id).geometry == piece.geometry &&
           Style::of(scene, scene.mesh(id), piece.part) == batch.style;
}

/// Work on few objects is not worth a second thread.
std::size_t batchesToAThread(const NodeSet& objects) {
    return objects.size() > 5000 ? 1 : std::numeric_limits<std::uint32_t>::max();
}

/// No two scenes have the same, so a `SlotSet` cannot take one for another.
std::uint64_t nextSlotVersion() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

} // namespace

/// What the tables hold for some slots in a row.
struct GpuScene::SlotRows {
    std::uint32_t first;
    std::vector<SlotPlace> places{};
    std::vector<MaterialId> materials{};
};

GpuScene::GpuScene(Gl& gl, MeshCache& meshes, TextureCache& textures, bool ranks)
    : meshes_(meshes), textures_(textures), places_(gl, GL_RGBA32UI, sizeof(glm::uvec4)),
      slotMaterials_(gl, GL_R32UI, sizeof(MaterialId)), materials_(gl, GL_RGBA32F, sizeof(glm::vec4)) {
    if (ranks) {
        ranks_.emplace();
    }
}

void GpuScene::update(const SceneIndex& index, const NodeSet& wanted) {
    index_ = &index;
    if (std::exchange(stamp_, scene().stamp()) != scene().stamp()) {
        followScene();
    }
    displace({});
    wanted_ = wanted & live_;
    collect();
}

void GpuScene::followScene() {
    const NodeSet changed = changedObjects();
    const NodeSet before = std::exchange(live_, index_->objects());
    if (ranks_) {
        ranks_->update(*index_, changed | (live_ - before));
    }
    writeMaterials();
    revise(changed | std::exchange(displaced_, {}));
}

void GpuScene::writeMaterials() {
    std::vector<MaterialRow> rows;
    rows.reserve(scene().data().materials.size());
    for (const Material& material : scene().data().materials) {
        rows.push_back({{glm::vec3(material.colour), material.opacity()},
                        {material.metallic, material.roughness, 0, 0},
                        {textures_.meanColour(material), material.opacity()}});
    }
    materials_.set(std::move(rows));
    texturesVersion_ = textures_.version();
}

NodeSet GpuScene::changedObjects() {
    constexpr std::size_t grain = 1 << 14; // whole words of the set, so that no two threads share one
    const Scene& now = scene();
    std::vector<Digest> ofMeshes(now.data().meshes.size());
    parallelFor(ofMeshes.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t mesh = begin; mesh < end; ++mesh) {
            ofMeshes[mesh] = digestOfMesh(now, now.data().meshes[mesh]);
        }
    });
    digests_.resize(std::max<std::size_t>(digests_.size(), now.idLimit()));
    NodeSet changed = NodeSet::withRoom(digests_.size());
    parallelFor(digests_.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (auto id = static_cast<NodeId>(begin); id < end; ++id) {
            const bool isObject = id < now.idLimit() && now.isObject(id);
            const Digest digest = isObject ? digestOfItems(&now.world(id)) ^ ofMeshes[now.meshId(id)] : 0;
            if (std::exchange(digests_[id], digest) != digest) {
                changed.insert(id);
            }
        }
    });
    digests_.resize(now.idLimit());
    return changed;
}

void GpuScene::revise(const NodeSet& objects) {
    if (objects.empty()) {
        return;
    }
    const std::size_t grain = batchesToAThread(objects);
    std::vector<std::vector<std::uint32_t>> slots(batches_.size());
    NodeSet misfits;
    std::mutex adding;
    parallelFor(batches_.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t number = begin; number < end; ++number) {
            const Batch& batch = batches_[number];
            slots[number] = slotsOf(batch, objects);
            for (const std::uint32_t slot : slots[number]) {
                const NodeId id = batch.objects[slot];
                // One that has left the range of the index would spoil the bounds of its cluster.
                if (!stillFits(scene(), batch, slot) || (!live_.contains(id) && scene().objects().contains(id))) {
                    const std::scoped_lock lock(adding);
                    misfits.insert(id);
                }
            }
        }
    });
    parallelFor(batches_.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t number = begin; number < end; ++number) {
            Batch& batch = batches_[number];
            for (const std::uint32_t slot : slots[number]) {
                batch.objects[slot] = misfits.contains(batch.objects[slot]) ? none : batch.objects[slot];
            }
            batch.refit(scene(), slots[number]);
        }
    });
    scatteredSlots_ += objects.size();
    writeObjects(objects);
    if (!misfits.empty()) {
        withSlots_ -= misfits;
        version_ = nextSlotVersion();
        std::erase_if(batches_, [](const Batch& batch) { return batch.tree.front().box.empty(); });
        meshes_.dropUnused();
    }
}

bool GpuScene::collect() {
    const bool waited = waiting_;
    const NodeSet reranked = ranks_ ? ranks_->collect() : NodeSet();
    writeObjects(reranked);
    ranked_ = ranked_ || !reranked.empty();
    if (isReady(layout_)) {
        adoptLayout();
    }
    if (const NodeSet missing = wanted_ - withSlots_; !missing.empty() && !layout_.valid()) {
        const bool anew = missing.size() * 2 > wanted_.size();
        beginLayout(anew ? wanted_ : missing, anew);
    }
    followTextures();
    waiting_ = !(wanted_ - withSlots_).empty();
    return !reranked.empty() || waited != waiting_;
}

void GpuScene::followTextures() {
    if (texturesVersion_ != textures_.version()) {
        writeMaterials();
    }
}

std::size_t GpuScene::primitives() const {
    return std::transform_reduce(batches_.begin(), batches_.end(), std::size_t{0}, std::plus(),
                                 [](const Batch& batch) { return batch.root().slots.primitives(batch.shape->starts); });
}

bool GpuScene::prefetch(std::size_t budget) {
    const bool needsLevels = primitives() > budget;
    bool textured = true;
    for (const Batch& batch : batches_) {
        meshes_.prefetch(*batch.meshes, BatchMeshes::Real);
        if (needsLevels) {
            meshes_.prefetch(*batch.meshes, BatchMeshes::Levels);
        }
        if (batch.style.material != none) {
            textured = textures_.texturesAreReady(scene().material(batch.style.material)) && textured;
        }
    }
    return textured;
}

void GpuScene::rank() {
    if (ranks_) {
        ranks_->proceed(*index_);
    }
}

void GpuScene::tidy() {
    const bool scattered = scatteredSlots_ > 4096 + slotCount_ / 2 || addedBatches_ > 64 + batches_.size() / 4;
    if (scattered && !layout_.valid()) {
        beginLayout(wanted_, true);
    }
}

void GpuScene::beginLayout(const NodeSet& objects, bool replaces) {
    const bool atOnce = objects.size() <= mostSortedAtOnce;
    layoutReplaces_ = replaces;
    layout_ = startWork(atOnce ? Executor::Caller : Executor::Pool,
                        [copy = scene(), objects] { return batchesOf(copy, objects); });
    if (atOnce) {
        adoptLayout();
    }
}

void GpuScene::adoptLayout() {
    std::vector<Batch> added = layout_.get();
    addedBatches_ += added.size();
    if (layoutReplaces_) {
        batches_.clear();
        withSlots_ = displaced_ = {};
        scatteredSlots_ = addedBatches_ = slotCount_ = 0;
    }
    NodeSet objects;
    for (Batch& batch : added) {
        batch.meshes = meshes_.entryFor(batch.shape);
        batch.shape = batch.meshes->shape;
        batch.firstSlot = slotCount_;
        slotCount_ += static_cast<std::uint32_t>(batch.objects.size());
        objects.insert(batch.objects);
        batches_.push_back(std::move(batch));
    }
    places_.reserve(slotCount_ * sizeof(SlotPlace));
    slotMaterials_.reserve(slotCount_ * sizeof(MaterialId));
    withSlots_ |= objects;
    version_ = nextSlotVersion();
    const std::size_t scattered = scatteredSlots_;
    revise(objects); // the scene may have changed while they were sorted
    scatteredSlots_ = scattered;
    meshes_.dropUnused();
}

void GpuScene::displace(NodeSet objects, const std::function<Affine(NodeId)>& change) {
    writeObjects(displaced_ - objects);
    writeObjects(objects, change);
    displaced_ = std::move(objects);
}

void GpuScene::writeObjects(const NodeSet& objects, const std::function<Affine(NodeId)>& change) {
    constexpr std::size_t wave = 32; // batches whose rows are in memory at once
    const std::size_t grain = batchesToAThread(objects);
    for (std::size_t first = 0; first < batches_.size() && !objects.empty(); first += wave) {
        std::vector<std::vector<SlotRows>> rows(std::min(wave, batches_.size() - first));
        parallelFor(rows.size(), grain, [&](std::size_t begin, std::size_t end) {
            for (std::size_t number = begin; number < end; ++number) {
                rows[number] = rowsOf(batches_[first + number], objects, change);
            }
        });
        for (const SlotRows& run : rows | std::views::join) {
            places_.write<SlotPlace>(run.first, run.places);
            slotMaterials_.write<MaterialId>(run.first, run.materials);
        }
    }
}

std::vector<GpuScene::SlotRows> GpuScene::rowsOf(const Batch& batch, const NodeSet& objects,
                                                 const std::function<Affine(NodeId)>& change) const {
    constexpr std::uint32_t widestGap = 8; // that costs less to write again than a call does
    std::vector<SlotRows> runs;
    std::uint32_t next = 0;
    for (const std::uint32_t named : slotsOf(batch, objects)) {
        if (runs.empty() || named > next + widestGap) {
            runs.push_back({batch.firstSlot + named});
            next = named;
        }
        for (SlotRows& run = runs.back(); next <= named; ++next) {
            const NodeId id = batch.objects[next];
            if (id == none) {
                run.places.emplace_back();
                run.materials.push_back(0);
                continue;
            }
            const BatchShape::Piece& piece = batch.pieceOf(next);
            const Affine place = scene().world(id) * fromUnitCube(*piece.geometry);
            run.places.push_back(placeOf(id, ranks_ ? ranks_->of(id) : 0, piece.minor,
                                         next == named && change ? change(id) * place : place));
            run.materials.push_back(scene().mesh(id).materials[piece.part]);
        }
    }
    return runs;
}

void GpuScene::bind(Program& program, int firstUnit) const {
    places_.bind(program, "places", firstUnit);
    slotMaterials_.bind(program, "slotMaterials", firstUnit + 1);
    bindMaterials(program, firstUnit + 2);
}

void SlotSet::set(const GpuScene& scene, const NodeSet& objects) {
    if (std::exchange(version_, scene.version()) == scene.version() && objects == objects_) {
        return;
    }
    objects_ = objects;
    std::vector<std::uint32_t> words(scene.slotCount() / 32 + 1);
    for (const Batch& batch : scene.batches()) {
        for (std::uint32_t slot = batch.firstSlot; const NodeId id : batch.objects) {
            words[slot / 32] |= (objects.contains(id) ? 1U : 0U) << slot % 32;
            ++slot;
        }
    }
    before_.resize(words.size());
    std::transform_exclusive_scan(words.begin(), words.end(), before_.begin(), 0U, std::plus(),
                                  [](std::uint32_t word) { return std::popcount(word); });
    words_.set(std::move(words));
}

} // namespace lariat
