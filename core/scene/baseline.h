#pragma once

#include "core/scene/fingerprint.h"

namespace lariat {

/// What an entity can be known by in another revision, when nothing else is kept of it.
struct Trace {
    Digest guid = 0;
    Digest path = 0;  ///< without the model's name
    Digest exact = 0; ///< of its path, its shape and its place

    bool operator==(const Trace&) const = default;
};

/// A model as it was read. Held against the scene it shows the user's edits, and against a new file the author's.
/// It has a row for each entity, with each group before what is in it.
struct Baseline {
    std::vector<EntityId> entities; ///< rising
    Column<std::uint32_t> parents;  ///< rows
    Column<Affine> locals;
    std::vector<Fingerprint> fingerprints;
    /// The place from 0 of the IFC product or the glTF node in its file, or of the STEP occurrence in its tree; or
    /// `none`.
    std::vector<std::uint32_t> records;
    std::vector<Trace> deleted{}; ///< of the entities that the user has deleted, and that have lost their rows

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(entities.size()); }
    /// `none` if it has no such entity.
    [[nodiscard]] std::uint32_t rowOf(EntityId entity) const;
    /// By row, in the model's own coordinates.
    [[nodiscard]] std::vector<Affine> worlds() const;
    [[nodiscard]] std::vector<Trace> traces() const;
};

/// The entities of both, which are parts of one file. Null if they differ on one that both have.
[[nodiscard]] std::shared_ptr<const Baseline> united(const std::shared_ptr<const Baseline>& a,
                                                     const std::shared_ptr<const Baseline>& b);

/// Null for a node that no file has.
[[nodiscard]] const Fingerprint* fingerprintAsRead(const SceneData& scene, NodeId id);

/// For a scene that is one model, with each group before what is in it. Each node becomes the entity with its own id.
/// Until then, its `Origin::entity` is its record.
void recordBaseline(SceneData& scene);

/// By model and row, the first of `nodes` that came from that entity, or `none`.
[[nodiscard]] std::vector<std::vector<NodeId>> carriersOf(const SceneData& scene, std::span<const NodeId> nodes);

/// With only the rows that have a carrier, and those above them. `carriers` loses the same rows.
[[nodiscard]] std::shared_ptr<const Baseline> pruned(const std::shared_ptr<const Baseline>& baseline,
                                                     std::vector<NodeId>& carriers);

} // namespace lariat
