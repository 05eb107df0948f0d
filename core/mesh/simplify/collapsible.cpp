#include "core/mesh/simplify/collapsible.h"

#include "core/mesh/vertices.h"

namespace lariat::simplify {
namespace {

constexpr float softEdgeCosine = 0.985F; ///< normals within ten degrees of each other make no hard edge
constexpr double flatCosine = 0.9999;

/// Whether each triangle has one normal, which is about its own. Specks, whose normals are noise, do not count.
bool isFlatShaded(const MeshData& mesh) {
    double area = 0;
    double curved = 0;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        const Vec3 face = mesh.faceNormal(first);
        const auto normal = [&](std::uint32_t corner) { return Vec3(mesh.normals[mesh.indices[first + corner]]); };
        const double bend = glm::distance(normal(0), normal(1)) + glm::distance(normal(0), normal(2));
        area += glm::length(face);
        curved += bend < 1e-5 && glm::dot(normal(0), face) > 0.999 * glm::length(face) ? 0 : glm::length(face);
    });
    return curved <= 1e-6 * area;
}

} // namespace

Collapsible::Collapsible(const MeshData& mesh) : mesh_(mesh), flat_(!mesh.normals.empty() && isFlatShaded(mesh)) {
    const std::vector<Spot> spotOf = pointsOfCorners(mesh);
    spots_.resize(spotOf.empty() ? 0 : std::ranges::max(spotOf) + 1);
    corners_.reserve(mesh.indices.size());
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        firsts_.push_back(first);
        for (std::uint32_t index = first; index < first + 3; ++index) {
            const std::uint32_t vertex = mesh.indices[index];
            spots_[spotOf[index]].position = mesh.positions[vertex];
            corners_.push_back({nothing, {vertex, vertex}});
            attach(static_cast<std::uint32_t>(corners_.size() - 1), spotOf[index]);
        }
    });
    left_ = firsts_.size();
}

void Collapsible::attach(std::uint32_t corner, Spot spot) {
    const std::uint32_t next = std::exchange(spots_[spot].firstCorner, corner);
    corners_[corner] = {spot, look(corner), next};
    if (next != nothing) {
        corners_[next].previous = corner;
    }
    ++spots_[spot].valence;
}

void Collapsible::detach(std::uint32_t corner) {
    const Corner old = corners_[corner];
    if (old.previous == nothing) {
        spots_[old.spot].firstCorner = old.next;
    } else {
        corners_[old.previous].next = old.next;
    }
    if (old.next != nothing) {
        corners_[old.next].previous = old.previous;
    }
    --spots_[old.spot].valence;
    corners_[corner].spot = nothing;
}

Triangle Collapsible::current(std::uint32_t triangle) const {
    const Corner* corner = &corners_[3 * triangle];
    return {{position(corner[0].spot), position(corner[1].spot), position(corner[2].spot)}};
}

bool Collapsible::sameSkin(std::uint32_t corner, std::uint32_t other) const {
    const auto agrees = [&](const auto& values) {
        return values.empty() || values[look(corner).vertex] == values[look(other).vertex];
    };
    return partOf(corner / 3) == partOf(other / 3) && agrees(mesh_.uvs[0]) && agrees(mesh_.uvs[1]) &&
           agrees(mesh_.colours);
}

float Collapsible::agreement(std::uint32_t corner, std::uint32_t other) const {
    return isSmooth() ? glm::dot(mesh_.normals[look(corner).shade], mesh_.normals[look(other).shade]) : 1;
}

void Collapsible::gatherFan(Spot spot, Fan& fan) const {
    fan.clear();
    for (std::uint32_t corner = spots_[spot].firstCorner; corner != nothing; corner = corners_[corner].next) {
        const auto alike = std::ranges::find_if(fan, [&](const Wing& wing) {
            return sameSkin(corner, wing.corner) && agreement(corner, wing.corner) > softEdgeCosine;
        });
        const auto wedge = alike == fan.end() ? static_cast<std::uint32_t>(fan.size()) : alike->wedge;
        fan.push_back({corner, corners_[turned(corner, 1)].spot, corners_[turned(corner, 2)].spot, wedge});
    }
}

std::optional<Collapsible::Look> Collapsible::lookAt(Spot target, const Fan& fan, const Wing& wing) const {
    // The wings on the edge know how each side of it goes on.
    const Wing* guide = nullptr;
    for (const Wing& other : fan) {
        if (other.has(target) && sameSkin(wing.corner, other.corner) &&
            (guide == nullptr || agreement(wing.corner, other.corner) > agreement(wing.corner, guide->corner))) {
            guide = &other;
        }
    }
    if (guide == nullptr) {
        return std::nullopt;
    }
    const Look there = look(turned(guide->corner, guide->next == target ? 1 : 2));
    return guide->wedge == wing.wedge ? there : Look{there.vertex, look(wing.corner).shade};
}

void Collapsible::collapse(const Fan& fan, Spot target) {
    for (const Wing& wing : fan) {
        if (!wing.has(target)) {
            corners_[wing.corner].look = *lookAt(target, fan, wing);
            detach(wing.corner);
            attach(wing.corner, target);
        }
    }
    for (const Wing& wing : fan) {
        if (wing.has(target)) {
            for (int turns = 0; turns < 3; ++turns) {
                detach(turned(wing.corner, turns));
            }
            --left_;
        }
    }
}

PaintedMesh Collapsible::result(std::span<const std::uint32_t> materials) const {
    PaintedMesh painted;
    MeshData& out = painted.data;
    out.carryAs(mesh_);
    const auto add = [&](const Look& look) {
        const auto copy = [&](auto& to, const auto& from) {
            if (!from.empty()) {
                to.push_back(from[look.vertex]);
            }
        };
        out.indices.push_back(static_cast<std::uint32_t>(out.positions.size()));
        forEachAttribute(copy, out, mesh_);
        if (!out.normals.empty()) {
            out.normals.back() = mesh_.normals[look.shade];
        }
        if (!out.tangents.empty()) {
            out.tangents.back() = mesh_.tangents[look.shade];
        }
    };
    const auto addTriangle = [&](std::uint32_t triangle) {
        for (std::uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
            add(look(corner));
        }
        if (flat_) { // the old normal, where it is still true, lets the vertices of one plane be welded
            const Vec3 normal = glm::normalize(current(triangle).scaledNormal());
            const Vec3 old = mesh_.normals[mesh_.indices[firsts_[triangle]]];
            std::fill(out.normals.end() - 3, out.normals.end(),
                      glm::vec3(glm::dot(normal, old) > flatCosine ? old : normal));
        }
    };
    std::uint32_t triangle = 0;
    for (std::size_t number = 0; number < mesh_.parts.size(); ++number) {
        const Part& part = mesh_.parts[number];
        for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
            if (part.kind != Primitive::Triangles) {
                for (const std::uint32_t vertex : std::span(mesh_.indices).subspan(first, part.corners())) {
                    add({vertex, vertex});
                }
            } else if (corners_[3 * triangle++].spot != nothing) {
                addTriangle(triangle - 1);
            }
        }
        if (out.closePart(part.kind)) {
            painted.materials.push_back(materials[number]);
        }
    }
    weld(out);
    return painted;
}

} // namespace lariat::simplify
