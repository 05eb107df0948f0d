#pragma once

#include "core/io/import/assimp/values.h"
#include "core/io/import/builder/scene_builder.h"

#include <assimp/Importer.hpp>

struct aiMaterial;
struct aiMesh;
struct aiScene;

namespace lariat::assimp {

/// Has `importer` read `bytes` in the place of the source's, with no other files than its sidecar files. The scene has
/// a root, is otherwise unchecked, and belongs to `importer`. Assimp's complaints become warnings.
[[nodiscard]] const aiScene& runImporter(Assimp::Importer& importer, const QByteArray& bytes, const Source& source);

/// Adds Assimp's materials to a scene as they come into use.
class Materials {
public:
    Materials(const aiScene& from, const Facts& facts, const Source& source, SceneBuilder& to);

    /// The mesh's own material. `none` if Assimp made it up.
    [[nodiscard]] MaterialId idOf(const aiMesh& mesh);
    /// Another, as `mesh` would wear it.
    [[nodiscard]] MaterialId idOf(const aiMaterial& material, const aiMesh& mesh);

private:
    [[nodiscard]] Material convert(const aiMaterial& from);
    void takeGltfSurface(Material& material, const aiMaterial& from);
    void takeSurface(Material& material, const aiMaterial& from);
    [[nodiscard]] Texture texture(const aiMaterial& from, int type);
    [[nodiscard]] ImagePtr image(const std::string& reference);

    const aiScene& from_;
    const Facts& facts_;
    const Source& source_;
    SceneBuilder& to_;
    bool isGltf_;
    std::optional<int> secondUvSet_; ///< what a texture calls that set, on the mesh in hand
    std::map<std::pair<const aiMaterial*, std::optional<int>>, MaterialId> converted_;
    std::map<int, ImagePtr> embedded_;
};

/// Some of Assimp's meshes, to become one of the scene's.
struct MeshRecipe {
    struct Piece {
        const aiMesh* mesh;
        MaterialId material;
    };

    std::string name;
    std::vector<Piece> pieces;
    std::optional<Skin> skin;
    /// The place in the skin of each bone of the pieces. The vertices that none moves have the place of null.
    std::unordered_map<const aiBone*, std::uint32_t> joints;
};

/// What Assimp's values mean in the format at hand.
struct Conventions {
    bool isGltf = false;      ///< colours are linear, and morph targets have the weights that are in use
    bool trustNormals = true; ///< an STL's are those of its facets, and often wrong
};

/// Works on any thread.
[[nodiscard]] BuiltMesh convertMesh(const MeshRecipe& recipe, const Conventions& conventions);

/// By the name of a node, its share of the animations.
[[nodiscard]] std::unordered_map<std::string_view, std::vector<Channel>> channelsOf(const aiScene& from,
                                                                                    const Source& source);

/// A light or a camera, and where in its node it stands when it looks along -Z.
struct PlacedMarker {
    Components components;
    Affine place;
};

/// By the name of a node. `unit` is the file's, in metres.
[[nodiscard]] std::unordered_multimap<std::string_view, PlacedMarker> markersOf(const aiScene& from, double unit,
                                                                                const Source& source);

/// Adds Assimp's tree to `to`, with its meshes and materials. `root` takes the place of the root's transform.
void addNodes(const aiScene& from, const Affine& root, const Facts& facts, const Source& source, SceneBuilder& to);

/// The places of the instances in an AMF's constellations, which Assimp misreads, from its UTF-8 `text`.
[[nodiscard]] Facts amfFacts(const QByteArray& text, const aiScene& scene);

} // namespace lariat::assimp
