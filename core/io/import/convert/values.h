#pragma once

#include "core/geometry/affine.h"
#include "core/io/import/text.h"

#include <assimp/scene.h>

#include <span>

// Assimp's values as Lariat's.

namespace lariat::convert {
using lariat::viewOf;

/// Without its validation step, Assimp may give a count for an array that is not there.
template <class T>
std::span<T> arrayOf(T* items, unsigned count) {
    return {items, items == nullptr ? 0 : count};
}

inline std::string_view viewOf(const aiString& text) {
    return {text.data, text.length};
}

inline glm::vec3 vectorOf(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

inline bool isSound(const aiVector3D& v) {
    constexpr auto largest = static_cast<float>(largestCoordinate);
    return std::abs(v.x) <= largest && std::abs(v.y) <= largest && std::abs(v.z) <= largest;
}

inline Affine affineOf(const aiMatrix4x4& m) {
    return {Mat3(m.a1, m.b1, m.c1, m.a2, m.b2, m.c2, m.a3, m.b3, m.c3), Vec3(m.a4, m.b4, m.c4)};
}

/// The name as valid UTF-8, or nothing if Assimp made it up.
inline std::string authoredName(std::string_view name) {
    for (const std::string_view list : {"nodes", "meshes", "materials"}) {
        if (name.starts_with(list) && name.substr(list.size()).starts_with('[')) {
            return {};
        }
    }
    const bool invented = name.starts_with("$ColladaAutoName$") || name.starts_with("$$$") ||
                          name == AI_DEFAULT_MATERIAL_NAME || name == "<IFCDefault>" || name == "<IFCUnnamed>" ||
                          name.starts_with("<STL_");
    return invented ? std::string() : toUtf8(name);
}

} // namespace lariat::convert
