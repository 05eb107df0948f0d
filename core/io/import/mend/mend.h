#pragma once

#include "core/io/import/load.h"
#include "core/io/import/printing_unit.h"
#include "core/io/import/source.h"

#include <deque>
#include <unordered_map>

namespace lariat {

/// The formats that are treated in a way of their own.
enum class Format { Gltf, Obj, Stl, Ply, Ifc, Fbx, ThreeMf, Other };

/// What Assimp would lose or garble about a node.
struct NodeNote {
    std::string name;
    std::optional<Affine> local{};
    PropertiesPtr properties{};
    NodeFlags flags = 0;
    bool helper = false;             ///< it only carries a part of its children's transforms
    bool placeholder = false;        ///< it is of no use unless geometry turns out to be in or below it
    std::uint32_t group = none;      ///< of `Mended::groups`: a level to put between it and its parent
    std::vector<Affine> instances{}; ///< if any, its mesh stands once at each
};

/// A model in a form that Assimp reads correctly, with the facts that go around Assimp.
/// Names travel as tokens: a node's is `nodePrefix` and its place in `nodes`, and a material's is its key.
struct Mended {
    Format format = Format::Other;
    std::string extension;
    QByteArray bytes;
    std::unordered_map<std::string, QByteArray> files{}; ///< companions in memory, some of which point into the source
    std::deque<NodeNote> nodes{};
    std::string nodePrefix = "lariat";
    std::unordered_map<std::string, Material> materials{};
    std::vector<std::string> groups{};
    ImportOptions stated{}; ///< a unit and an up axis that Assimp ignores

    /// Returns the token to give Assimp as the node's name.
    std::string addNode(NodeNote note) {
        nodes.push_back(std::move(note));
        return nodePrefix + std::to_string(nodes.size() - 1);
    }
    /// Null unless `name` is a token.
    [[nodiscard]] const NodeNote* findNode(std::string_view name) const;
};

/// Chooses by the lower-case `extension`. Throws `Error`, with the cause, for a file that is beyond mending.
[[nodiscard]] Mended mend(const std::string& extension, const Source& source);

[[nodiscard]] Mended mendGltf(const Source& source);
[[nodiscard]] Mended mendIfc(const Source& source);
[[nodiscard]] Mended mendThreeMf(const Source& source);

/// One of the strings of a mended IFC file, as its author wrote it.
[[nodiscard]] std::string decodeIfcText(std::string_view text);

/// What the name that Assimp gives an IFC node says about it.
[[nodiscard]] NodeNote describeIfcNode(std::string_view name);

} // namespace lariat
