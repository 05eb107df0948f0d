#pragma once

#include "core/revisions/succession.h"
#include "core/scene/fingerprint.h"

#include <map>

namespace lariat {

/// Whether they differ by no more than the digits that another program keeps.
[[nodiscard]] bool isAsWritten(const Affine& a, const Affine& b);

/// The nodes of a file that its last revision lacked. If it builds on an export, some are the user's own: their copies,
/// groups and added objects, and what they have changed past knowing.
class Newcomers {
public:
    /// `file` must outlive this. `placing` takes it into the scene.
    Newcomers(const Scene& file, const Affine& placing, const Succession& succession);

    [[nodiscard]] bool empty() const { return nodes_.empty(); }
    [[nodiscard]] bool contains(NodeId id) const { return nodes_.contains(id); }
    /// `none` if there is none. An element's group and its body share their GUID.
    [[nodiscard]] NodeId withGuidOf(const Fingerprint& print) const;
    /// The one with the name, the place and the kind of a node of `scene`, or `none`. Each is given once.
    [[nodiscard]] NodeId takeTwinOf(const Scene& scene, NodeId id);

private:
    using Spot = std::pair<std::string_view, std::array<double, 3>>;
    [[nodiscard]] static Spot spotOf(std::string_view name, const Affine& world);

    const Scene& file_;
    Affine placing_;
    NodeSet nodes_;
    std::map<std::pair<Digest, bool>, NodeId> byGuid_;
    std::multimap<Spot, NodeId> byPlace_;
};

} // namespace lariat
