#pragma once

#include "core/revisions/revision.h"

#include <array>

namespace lariat {

/// A hash of 64 bits, which stands for what it was made from.
using Digest = std::uint64_t;

[[nodiscard]] Digest digestOf(std::string_view text);
/// The order matters.
[[nodiscard]] Digest joined(Digest first, Digest second);

/// What a node is known by, in terms that can be held against the other revision's.
struct Marks {
    Digest guid = 0; ///< 0 if it has none
    Digest name = 0;
    Digest path = 0;
    Digest properties = 0; ///< in any order, and without the GUID
};

/// The nodes of one revision, with their marks.
struct MarkedNodes {
    std::vector<NodeId> objects;
    std::vector<NodeId> groups;
    std::vector<Marks> marks; ///< by id
};

/// The name of a model does not count, since it may be its file's. If the two have no GUID in common, their program
/// makes new ones each time, and they do not count either.
[[nodiscard]] std::array<MarkedNodes, 2> markBoth(const Revision& before, const Revision& after);

/// What a mesh is made of, by the names and the looks of its materials.
struct MaterialMarks {
    Digest kinds = 0;
    Digest shares = 0; ///< with the number of corners that each has
};

/// By mesh.
[[nodiscard]] std::vector<MaterialMarks> markMaterials(const Scene& scene);

} // namespace lariat
