#pragma once

#include "core/io/import/source.h"
#include "core/math/affine.h"

#include <assimp/scene.h>

#include <span>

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

/// The name as valid UTF-8, or nothing if Assimp made it up.
inline std::string authoredName(std::string_view name, const Source& source) {
    for (const std::string_view invented :
         {"nodes[", "meshes[", "materials[", "$ColladaAutoName$", "$$$", "<IFC", "<STL_"}) {
        if (name.starts_with(invented)) {
            return {};
        }
    }
    return name == AI_DEFAULT_MATERIAL_NAME ? std::string() : source.decodeName(name);
}

} // namespace lariat::assimp
