#pragma once

#include "core/document/edit.h"
#include "core/query/key.h"
#include "core/scene/ifc_elements.h"

#include <map>
#include <unordered_map>

namespace lariat {

/// Whether a user can set this property of a node. What an IFC element has from the structure of its file, such as its
/// class, its type or its GUID, they cannot.
[[nodiscard]] bool isSettable(const Scene& scene, NodeId id, std::string_view key);

/// "1,234.5", and with `decimalComma` "1.234,5" or "2,5", as a program writes them. Any other text stays as it is.
[[nodiscard]] QString withPlainDigits(const QString& text, bool decimalComma);

/// Gathers changes to the properties of nodes, from what users type.
class PropertyChanges {
public:
    /// `scene` must outlive this.
    explicit PropertyChanges(const Scene& scene) : scene_(scene), standIns_(standInsOf(scene)) {}

    /// What `key` is to become for a node, which is a blank for an empty `text`. It keeps the type and the unit that it
    /// has. If the node lacks it, it takes its whole key, type and unit from another node of the same class, or else
    /// from the text. Throws `Error` if it cannot be set, or not to that.
    [[nodiscard]] const Property& valueFor(NodeId id, const QueryKey& key, const QString& text,
                                           bool decimalComma = false);
    /// For what `valueFor` gave. A layer passes a property that it has only from its wall on to that.
    void add(NodeId id, const Property& change);
    /// It spares what is locked.
    void putInto(Edit& edit);

private:
    /// Null if no node has such a property.
    [[nodiscard]] const Property* modelFor(NodeId id, const QueryKey& key);

    /// Of one key: by class, the first property that it finds; and the first that it names whole.
    struct Models {
        std::unordered_map<std::string_view, const Property*> ofClasses;
        const Property* whole = nullptr;
    };

    const Scene& scene_;
    StandIns standIns_;
    PropertyPool pool_;
    std::map<NodeId, std::vector<Property>> changes_;
    std::map<QString, Models> models_;
};

} // namespace lariat
