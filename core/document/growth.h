#pragma once

#include "core/scene/scene.h"

namespace lariat {

/// What an edit is about to add to a scene, counted before it is made. Each function throws `Error` past a limit.
class Growth {
public:
    explicit Growth(const Scene& scene) : scene_(scene) {}

    /// `count` nodes, whose names have `nameBytes` each.
    void addNodes(std::size_t count, std::size_t nameBytes = 0);
    /// `times` copies of each of `nodes`.
    void addCopies(const NodeSet& nodes, std::size_t times);
    /// `count` new geometries, with so many bytes in all.
    void addMeshes(std::size_t count, std::size_t bytes);
    /// Holds those against the limits together with the scene's own, less any that only `replaced` objects use.
    void requireMeshesToFit(const NodeSet& replaced = {}) const;

private:
    const Scene& scene_;
    std::size_t nodes_ = scene_.order().size();
    std::size_t nameBytes_ = 0;
    std::size_t meshes_ = 0;
    std::size_t meshBytes_ = 0;
};

} // namespace lariat
