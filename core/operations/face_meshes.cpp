#include "core/operations/face_meshes.h"

#include "core/mesh/vertices.h"
#include "core/scene/scene_data.h"

#include <numeric>

namespace lariat {
namespace {

/// Makes a mesh of some primitives of another, and follows some faces to their new numbers.
class PrimitiveCopier {
public:
    PrimitiveCopier(const MeshData& source, const IdSet& faces) : source_(source), faces_(faces) {}

    /// Copies the primitives of one part for which `wanted(isAmongFaces)` holds.
    template <class Wanted>
    void copy(const Part& part, const Wanted& wanted) {
        for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
            const bool chosen = part.kind == Primitive::Triangles && faces_.contains(faceAt(first));
            if (!wanted(chosen)) {
                continue;
            }
            if (chosen) {
                followed_.insert(faceLimit(mesh_));
            }
            std::copy_n(source_.indices.begin() + first, part.corners(), std::back_inserter(mesh_.indices));
        }
    }

    void closePart(Primitive kind, std::uint32_t sourcePart) {
        if (mesh_.closePart(kind)) {
            sourceParts_.push_back(sourcePart);
        }
    }

    Remade finish() {
        if (mesh_.indices.empty()) {
            return {};
        }
        mesh_.carryAs(source_);
        forEachAttribute([](auto& to, const auto& from) { to = from; }, mesh_, source_);
        mesh_.faceting =
            mesh_.indices.size() == source_.indices.size() ? source_.faceting : Faceting{source_.faceting.deviation};
        dropUnusedVertices(mesh_);
        mesh_.indices.shrink_to_fit();
        return {makeGeometry(std::move(mesh_)), std::move(sourceParts_), MeshFaces(std::move(followed_))};
    }

private:
    const MeshData& source_;
    const IdSet& faces_;
    MeshData mesh_;
    std::vector<std::uint32_t> sourceParts_;
    IdSet followed_;
};

Remade oneSideOf(const MeshData& mesh, const IdSet& faces, bool inside) {
    PrimitiveCopier copier(mesh, faces);
    for (std::uint32_t number = 0; number < mesh.parts.size(); ++number) {
        copier.copy(mesh.parts[number], [=](bool chosen) { return chosen == inside; });
        copier.closePart(mesh.parts[number].kind, number);
    }
    return copier.finish();
}

/// Adds a copy of `vertex` that faces the other way, and returns its number.
std::uint32_t addTurnedVertex(MeshData& mesh, std::uint32_t vertex) {
    forEachAttribute(
        [&](auto& attribute) {
            if (!attribute.empty()) {
                attribute.push_back(attribute[vertex]);
            }
        },
        mesh);
    mesh.normals.back() = -mesh.normals.back();
    if (!mesh.tangents.empty()) { // so that the bitangent stays with the texture
        mesh.tangents.back().w = 0 - mesh.tangents.back().w;
    }
    for (auto& [layout, values] : mesh.carried) {
        if (layout.name == "NORMAL") {
            values.back() = -values.back();
        } else if (layout.name == "TANGENT") {
            values.back().w = 0 - values.back().w;
        }
    }
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

} // namespace

Remade withOnlyFaces(const MeshData& mesh, const IdSet& faces) {
    return oneSideOf(mesh, faces, true);
}

Remade withoutFaces(const MeshData& mesh, const IdSet& faces) {
    return oneSideOf(mesh, faces, false);
}

Remade withFacesFlipped(const MeshData& mesh, const IdSet& faces) {
    MeshData flipped = mesh;
    std::vector<std::uint32_t> turned(mesh.normals.size(), none);
    for (const FaceId face : faces) {
        const auto corners = std::span(flipped.indices).subspan(firstIndexOf(mesh, face), 3);
        std::swap(corners[1], corners[2]);
        if (mesh.normals.empty()) {
            continue;
        }
        for (std::uint32_t& vertex : corners) { // its neighbours keep the vertex as it is
            if (turned[vertex] == none) {
                turned[vertex] = addTurnedVertex(flipped, vertex);
            }
            vertex = turned[vertex];
        }
    }
    dropUnusedVertices(flipped);
    std::vector<std::uint32_t> parts(mesh.parts.size());
    std::iota(parts.begin(), parts.end(), 0);
    return {makeGeometry(std::move(flipped)), std::move(parts), MeshFaces(faces)};
}

Remade withFacesApart(const MeshData& mesh, const IdSet& faces, const IdSet& joining) {
    PrimitiveCopier copier(mesh, faces);
    const auto joins = [&](std::uint32_t number) {
        return mesh.parts[number].kind == Primitive::Triangles && joining.contains(number);
    };
    for (std::uint32_t number = 0; number < mesh.parts.size(); ++number) {
        copier.copy(mesh.parts[number], [whole = joins(number)](bool chosen) { return !whole && !chosen; });
        copier.closePart(mesh.parts[number].kind, number);
    }
    for (std::uint32_t number = 0; number < mesh.parts.size(); ++number) {
        copier.copy(mesh.parts[number], [whole = joins(number)](bool chosen) { return whole || chosen; });
    }
    copier.closePart(Primitive::Triangles, none);
    return copier.finish();
}

} // namespace lariat
