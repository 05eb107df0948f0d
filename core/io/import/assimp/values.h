#pragma once

#include "core/io/import/source.h"

#include <assimp/mesh.h>
#include <assimp/scene.h>

#include <map>
#include <span>
#include <unordered_map>

struct aiMaterial;
struct aiNode;

// Assimp's values as Lariat's.

namespace lariat::assimp {

/// Without its validation step, Assimp may give a count for an array that is not there.
template <class T>
std::span<T> arrayOf(T* items, unsigned count) {
    return {items, items == nullptr ? 0 : count};
}

inline std::string_view textOf(const aiString& text) {
    return {text.data, text.length};
}

inline glm::vec3 vectorOf(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

inline Affine affineOf(const aiMatrix4x4& m) {
    return {Mat3(m.a1, m.b1, m.c1, m.a2, m.b2, m.c2, m.a3, m.b3, m.c3), Vec3(m.a4, m.b4, m.c4)};
}

template <class T>
T metadata(const aiMetadata* data, const std::string& key, const T& fallback) {
    T value{};
    return data != nullptr && data->Get(key, value) ? value : fallback;
}

/// The name of the reader that made `scene`, such as "glTF2 Importer".
inline std::string readerOf(const aiScene& scene) {
    return metadata(scene.mMetaData, "SourceAsset_Format", aiString()).C_Str();
}

/// glTF 2 is the one format whose colours, materials and root Assimp gives with glTF's meanings.
inline bool isGltf(const aiScene& scene) {
    return readerOf(scene).starts_with("glTF2");
}

/// A text of an FBX file as UTF-8, without the escapes of the ASCII form.
inline std::string fbxText(std::string_view text, const Source& source) {
    return toQString(source.decodeName(text))
        .replace("&quot;", "\"")
        .replace("&cr;", "\r")
        .replace("&lf;", "\n")
        .toStdString();
}

/// The name as valid UTF-8, or nothing if Assimp made it up.
inline std::string authoredName(std::string_view name, const Source& source) {
    for (const std::string_view invented :
         {"nodes[", "meshes[", "materials[", "$ColladaAutoName$", "$$$", "<IFC", "<STL_"}) {
        if (name.starts_with(invented)) {
            return {};
        }
    }
    if (name == AI_DEFAULT_MATERIAL_NAME) {
        return {};
    }
    return source.extension == "fbx" ? fbxText(name, source) : source.decodeName(name);
}

/// What a file says of a node, where Assimp drops it or passes it on wrongly.
struct NodeFacts {
    std::optional<std::string> name;
    Affine local;
    Affine geometric; ///< places the node's mesh, and not its children
    NodeFlags flags = 0;
    PropertiesPtr properties;
    std::map<unsigned, const aiMaterial*> materials; ///< what it wears, by the index of the one that Assimp gives it
};

/// What is read from a file beside Assimp's read of it.
struct Facts {
    std::unordered_map<const aiNode*, NodeFacts> nodes;
    std::vector<std::shared_ptr<const aiMaterial>> materials; ///< those that only instances wear, which Assimp skips
    /// By a mesh's name, the label that the file gives each of its UV sets.
    std::map<std::string, std::vector<int>, std::less<>> uvLabels;
    /// By a material's name and an `aiTextureType`, the label of the UV set that the texture lies on.
    std::map<std::pair<std::string, int>, int> textureLabels;
    /// Likewise, the path of its image, for where Assimp gives none.
    std::map<std::pair<std::string, int>, std::string> textureFiles;
};

/// The mesh's set of texture coordinates at that place, or null. Assimp 6 leaves gaps between them, which do not count.
[[nodiscard]] inline const aiVector3D* uvSetOf(const aiMesh& mesh, unsigned place) {
    for (const aiVector3D* set : mesh.mTextureCoords) {
        if (set != nullptr && place == 0) {
            return set;
        }
        place -= set != nullptr ? 1 : 0;
    }
    return nullptr;
}

} // namespace lariat::assimp
