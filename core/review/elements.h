#pragma once

#include "core/operations/addresses.h"
#include "core/scene/scene.h"

namespace lariat {

/// Describes the objects of a scene for the record, and finds again those of an earlier one.
class ClashElements {
public:
    /// `scene` must outlive this.
    explicit ClashElements(const Scene& scene);

    [[nodiscard]] ClashElement describe(NodeId object);
    /// The objects that have this GUID, or lie in a group that has it.
    [[nodiscard]] NodeSet withGuids(const QStringList& guids);
    [[nodiscard]] qsizetype countMissing(const QStringList& guids);

    struct Whereabouts {
        NodeId object = none;
        /// The label that its model has now. Empty if that is missing, or is only a part of its file.
        std::string_view model{};
    };
    /// One for each element. A model that has been renamed is known by holding half of its elements.
    [[nodiscard]] std::vector<Whereabouts> locate(const ClashRun& run);

    [[nodiscard]] std::string_view modelOf(NodeId id) const { return models_[id]; }

private:
    [[nodiscard]] std::vector<NodeId> candidatesFor(const ClashElement& element);

    const Scene& scene_;
    Addresses addresses_;
    std::vector<std::string_view> models_;
    std::vector<std::string_view> storeys_;
    QStringList tops_; ///< their addresses
};

/// Those of its systems, zones and groups.
[[nodiscard]] std::vector<std::string> systemsOf(const Scene& scene, NodeId object);

/// Its object, or `none` if that has gone.
[[nodiscard]] inline NodeId objectOf(const ClashElement& element, const Scene& scene) {
    return scene.objects().contains(element.node) ? element.node : none;
}

/// Works out the stance of each object once.
class Stances {
public:
    explicit Stances(const Scene& scene) : scene_(scene) {}

    /// With empty bounds for an object that is `none`.
    [[nodiscard]] std::array<Stance, 2> of(NodeId a, NodeId b) { return {of(a), of(b)}; }
    [[nodiscard]] std::array<Stance, 2> of(const ClashRun& run, const Clash& clash) {
        return of(objectOf(run.element(clash, 0), scene_), objectOf(run.element(clash, 1), scene_));
    }

private:
    [[nodiscard]] Stance of(NodeId object);

    const Scene& scene_;
    std::unordered_map<NodeId, Stance> known_;
};

/// Whether the objects are as they were when approved, in either order.
[[nodiscard]] bool approvalHolds(const std::array<Stance, 2>& approval, const std::array<Stance, 2>& now);

} // namespace lariat
