#pragma once

#include "render/gl/buffer_texture.h"
#include "render/scene/depth_ranks.h"
#include "render/scene/mesh_cache.h"
#include "render/scene/texture_cache.h"

namespace lariat {

/// A scene as the card holds it: its batches, and tables of the place and material of each slot. An edit uploads only
/// what it has changed. Objects that are hidden or removed keep their slots, and a `SlotSet` leaves them out.
class GpuScene {
public:
    /// Unless it `ranks` them, all objects have the same depth rank.
    GpuScene(Gl& gl, MeshCache& meshes, TextureCache& textures, bool ranks);

    /// Follows `index`, which must last until the next call, and gives slots to those of `wanted` that have none.
    /// If they are many, another thread sorts them.
    void update(const SceneIndex& index, const NodeSet& wanted);
    /// Whether some of those still have none.
    [[nodiscard]] bool waiting() const { return waiting_; }
    /// Takes what other threads have finished. Batches may change, and so may the picture if it returns true.
    bool collect();
    [[nodiscard]] bool working() const { return layout_.valid() || (ranks_ && ranks_->pending()); }
    /// Gives the materials the mean colours of the textures that have arrived.
    void followTextures();
    /// Asks for all its meshes that there is room for, and for their levels too if they have more than `budget`
    /// primitives.
    /// Returns whether its textures are ready.
    bool prefetch(std::size_t budget);
    /// Goes on with the depth ranks for a moment.
    void rank();
    /// Begins to sort all slots anew, if edits have left them scattered.
    void tidy();

    /// Shows some objects where `change` has them, and those of the last call where they are again. Several threads
    /// call it at once.
    void displace(NodeSet objects, const std::function<Affine(NodeId)>& change = {});

    [[nodiscard]] const Scene& scene() const { return index_->scene(); }
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    /// Of all slots.
    [[nodiscard]] std::size_t primitives() const;
    /// Whether any object has a depth rank, or may have had.
    [[nodiscard]] bool ranked() const { return ranked_; }
    [[nodiscard]] std::uint32_t slotCount() const { return slotCount_; }
    /// It grows whenever a slot gets or loses its object.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// Gives scene.vert its tables, from `firstUnit` on.
    void bind(Program& program, int firstUnit) const;
    /// For materials.glsl alone.
    void bindMaterials(Program& program, int unit) const { materials_.texture().bind(program, "materials", unit); }

private:
    /// As in materials.glsl.
    struct MaterialRow {
        glm::vec4 colour; ///< with its opacity
        glm::vec4 finish;
        glm::vec4 mean;

        bool operator==(const MaterialRow&) const = default;
    };

    struct SlotRows;

    void followScene();
    void writeMaterials();
    [[nodiscard]] NodeSet changedObjects();
    /// Takes their slots from those of `objects` that have another geometry or style now, and refits and writes the
    /// others.
    void revise(const NodeSet& objects);
    void beginLayout(const NodeSet& objects, bool replaces);
    void adoptLayout();
    void writeObjects(const NodeSet& objects, const std::function<Affine(NodeId)>& change = {});
    [[nodiscard]] std::vector<SlotRows> rowsOf(const Batch& batch, const NodeSet& objects,
                                               const std::function<Affine(NodeId)>& change) const;

    MeshCache& meshes_;
    TextureCache& textures_;
    BufferTexture places_;
    BufferTexture slotMaterials_;
    Table<MaterialRow> materials_;
    std::optional<DepthRanks> ranks_;

    const SceneIndex* index_ = nullptr;
    std::uint64_t stamp_ = 0;
    std::uint64_t texturesVersion_ = 0;
    std::vector<Digest> digests_; ///< by id: of all that the tables say of an object
    NodeSet live_;
    NodeSet wanted_;
    NodeSet withSlots_;
    bool waiting_ = false;
    bool ranked_ = false;

    std::vector<Batch> batches_;
    std::uint32_t slotCount_ = 0;
    std::size_t scatteredSlots_ = 0; ///< given up or moved since all were sorted
    std::size_t addedBatches_ = 0;   ///< since then
    std::uint64_t version_ = 0;
    std::future<std::vector<Batch>> layout_;
    bool layoutReplaces_ = false;
    NodeSet displaced_;
};

/// The slots of some objects, with a bit for each on the card. The shader drops the others from a draw.
class SlotSet {
public:
    explicit SlotSet(Gl& gl) : words_(gl, GL_R32UI) {}

    /// Costs little unless the objects or the scene's slots have changed.
    void set(const GpuScene& scene, const NodeSet& objects);

    [[nodiscard]] std::uint32_t countIn(const Batch& batch, const SlotRange& slots) const {
        return countBelow(batch.firstSlot + slots.end) - countBelow(batch.firstSlot + slots.begin);
    }
    [[nodiscard]] const BufferTexture& texture() const { return words_.texture(); }

private:
    [[nodiscard]] std::uint32_t countBelow(std::uint32_t slot) const {
        return before_[slot / 32] + std::popcount(words_.items()[slot / 32] & ((1U << slot % 32) - 1));
    }

    Table<std::uint32_t> words_;
    std::vector<std::uint32_t> before_; ///< how many bits are set before each word
    NodeSet objects_;
    std::optional<std::uint64_t> version_;
};

} // namespace lariat
