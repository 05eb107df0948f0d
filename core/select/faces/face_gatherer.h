#pragma once

#include "core/scene/face_set.h"

#include <unordered_map>

namespace lariat {

/// Makes a `FaceSet` of faces that come one by one, in any order and any number of times.
class FaceGatherer {
public:
    void add(NodeId object, FaceId face) {
        if (object != lastObject_) {
            last_ = &byObject_[object];
            lastObject_ = object;
        }
        last_->insert(face);
    }

    [[nodiscard]] FaceSet finish() && {
        std::vector<FaceSet::Entry> entries;
        entries.reserve(byObject_.size());
        for (auto& [object, faces] : byObject_) {
            entries.push_back({object, MeshFaces(std::move(faces))});
        }
        return FaceSet(std::move(entries));
    }

private:
    std::unordered_map<NodeId, IdSet> byObject_;
    NodeId lastObject_ = none;
    IdSet* last_ = nullptr;
};

} // namespace lariat
