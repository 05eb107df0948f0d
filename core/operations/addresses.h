#pragma once

#include "core/scene/scene.h"

#include <QStringList>

#include <map>
#include <unordered_map>

namespace lariat {

/// Names nodes in a way that holds in another revision of the model, as ids do not. An address is a node's GUID if
/// no other has that, or else its path: "/*/Ground floor/Door[2]" is the second "Door" there. Every model is called
/// "*", since it has the name of its file. Signs that would confuse are written as in a URL.
class Addresses {
public:
    /// `scene` must outlive this.
    explicit Addresses(const Scene& scene) : scene_(scene) {}

    [[nodiscard]] QString of(NodeId id);
    [[nodiscard]] QStringList of(std::span<const NodeId> ids);
    /// Its path, whether or not it has a GUID.
    [[nodiscard]] QString pathOf(NodeId id);
    /// `none` if nothing is there.
    [[nodiscard]] NodeId find(const QString& address);
    /// All that have this GUID.
    [[nodiscard]] std::span<const NodeId> withGuid(std::string_view guid);

    struct Found {
        NodeSet nodes;
        QString complaint; ///< of those that are not there
    };
    [[nodiscard]] Found find(const QStringList& addresses);

private:
    using ByText = std::unordered_map<std::string_view, std::vector<NodeId>>;

    [[nodiscard]] std::string_view nameOf(NodeId id) const;
    ByText& byGuid();
    ByText& childrenOf(NodeId group);

    const Scene& scene_;
    std::map<std::string, std::vector<NodeId>, std::less<>> scanned_; ///< the first few GUIDs that were asked for
    std::optional<ByText> guids_;
    std::unordered_map<NodeId, ByText> children_;
};

/// "Steel", or "Steel[2]" for the second of that name.
[[nodiscard]] QString addressOfMaterial(const Scene& scene, MaterialId id);
/// Throws `Error` if there is none.
[[nodiscard]] MaterialId materialAt(const Scene& scene, const QString& address);

} // namespace lariat
