#pragma once

#include "core/relations/shadow.h"

namespace lariat::relations {

/// A mesh somewhere in the world.
struct Placed {
    const Geometry* geometry;
    Affine world;

    [[nodiscard]] Box looseBounds() const { return transformed(geometry->bounds(), world); }
    /// How far storing its vertices as floats may have moved them.
    [[nodiscard]] double rounding() const;
};

inline Placed placed(const Scene& scene, NodeId object) {
    return {&scene.geometry(object), scene.world(object)};
}

/// Whether two quick looks show that the objects' boxes are further apart than `reach`, as most neighbours' are.
[[nodiscard]] bool plainlyApart(const Placed& a, const Placed& b, double reach);

/// A part of a mesh's tree: a node, a leaf, or one primitive.
struct Branch {
    Shadow shadow;
    const Bvh::Node* node;
    const std::uint32_t* items;
    std::uint32_t count; ///< of the items
    float size;          ///< which of two branches to open first; less than zero for a primitive

    [[nodiscard]] bool isPrimitive() const { return size < 0; }
};

/// One of the two objects of a `Pairing`.
class Body {
public:
    Body(const Geometry& geometry, const Affine& place, const Projection& axes);

    [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
    /// From the mesh's space to the pair's.
    [[nodiscard]] const Affine& place() const { return place_; }
    /// Of the mesh's box.
    [[nodiscard]] const Shadow& shadow() const { return shadow_; }
    [[nodiscard]] Simplex primitive(std::uint32_t item) const {
        const auto [a, b, c] = cornersOf(item);
        return {place_ * Vec3(a), place_ * Vec3(b), place_ * Vec3(c)};
    }

    /// Builds the mesh's tree, if nothing has yet.
    [[nodiscard]] Branch root() const {
        const Bvh& tree = geometry_->tree();
        return {shadow_, &tree.node(0), tree.items().data(), static_cast<std::uint32_t>(tree.items().size()),
                sizeOf(half_)};
    }
    /// Returns how many children there are.
    unsigned open(const Branch& branch, std::array<Branch, 4>& children) const;

    struct Extreme {
        double height;
        std::uint32_t item;
    };
    /// The primitive of the branch that reaches furthest in a direction. It reads them all.
    [[nodiscard]] Extreme furthest(const Branch& branch, const Vec3& direction) const;

private:
    [[nodiscard]] std::array<glm::vec3, 3> cornersOf(std::uint32_t item) const {
        const MeshData& mesh = geometry_->data();
        const std::uint32_t last = mesh.parts[mesh.partAt(item)].corners() - 1;
        return {mesh.positions[mesh.indices[item]], mesh.positions[mesh.indices[item + last / 2]],
                mesh.positions[mesh.indices[item + last]]};
    }
    void castBox(const glm::vec3& middle, const glm::vec3& half, Shadow& shadow) const;
    [[nodiscard]] float sizeOf(const glm::vec3& half) const { return glm::dot(half * half, squaredScales_); }

    const Geometry* geometry_;
    Affine place_;
    glm::vec3 centre_; ///< the floats of the mesh count from here
    glm::vec3 half_;
    glm::vec3 squaredScales_;
    Projection projection_;
    Projection spread_; ///< the same without signs
    PerAxis offset_;
    Shadow shadow_;
};

/// Two objects made ready to walk their trees against each other.
///
/// Boxes and primitives are compared by their shadows on sixteen axes that suit the pair. That needs no inverse, and
/// measures in metres under any transform. Shadows are floats and err only toward a closer look; primitives are
/// doubles. Both are in the pair's space: the world, less an origin near the objects.
class Pairing {
    struct Always {
        bool operator()(const Branch&, const Branch&) const { return true; }
    };

public:
    Pairing(const Placed& first, const Placed& second, const Progress& progress);

    [[nodiscard]] const Body& a() const { return a_; }
    [[nodiscard]] const Body& b() const { return b_; }
    [[nodiscard]] Vec3 inWorld(const Vec3& point) const { return origin_ + point; }
    /// Another mesh in the place of `body`, within whose box it must lie.
    [[nodiscard]] Body inPlaceOf(const Body& body, const Geometry& geometry) const {
        return {geometry, body.place(), axes_};
    }
    [[nodiscard]] Shadow shadowOf(const Simplex& simplex) const {
        return axes_.of(simplex[0], simplex[1], simplex[2], {});
    }

    /// False if they are surely further apart than `reach`, or overlap by less than a negative one.
    [[nodiscard]] bool mayBeWithin(const Shadow& first, const Shadow& second, double reach) const {
        return roomBetween(first, second) <= reach + padding_;
    }
    [[nodiscard]] bool mayBeWithin(double reach) const { return mayBeWithin(a_.shadow(), b_.shadow(), reach); }

    /// Calls `found(itemOfA, itemOfB)` for the primitives that may be within `reach`, about nearest first, until it
    /// returns true. It may lower the reach as it goes. Two branches are passed over unless `worthOpening` them.
    template <class Found, class Worth = Always>
    bool anyPair(const double& reach, const Found& found, const Worth& worthOpening = {}) const {
        return mayBeWithin(reach) && descend(a_, a_.root(), b_.root(), reach, found, worthOpening);
    }

    /// The same for the primitives of one body that may be within `reach` of a shadow.
    template <class Found>
    bool anyPrimitive(const Body& body, const Shadow& near, const double& reach, const Found& found) const {
        const std::uint32_t noItem = 0;
        const auto foundFirst = [&](std::uint32_t item, std::uint32_t) { return found(item); };
        return mayBeWithin(body.shadow(), near, reach) &&
               descend(body, body.root(), {near, nullptr, &noItem, 1, -1}, reach, foundFirst, Always());
    }

    void stopIfCancelled() const {
        if (progress_.cancelled()) {
            throw Cancelled();
        }
    }

private:
    template <class Found, class Worth>
    bool descend(const Body& body, const Branch& first, const Branch& second, const double& reach, const Found& found,
                 const Worth& worthOpening) const {
        if (first.isPrimitive() && second.isPrimitive()) {
            stopIfCancelled();
            return found(*first.items, *second.items);
        }
        if (!worthOpening(first, second)) {
            return false;
        }
        const bool opensFirst = first.size >= second.size;
        std::array<Branch, 4> children;
        const unsigned count = opensFirst ? body.open(first, children) : b_.open(second, children);

        std::array<std::pair<float, const Branch*>, 4> near; // nearest first
        std::size_t nearCount = 0;
        for (const Branch& child : std::span(children).first(count)) {
            const float room = roomBetween(child.shadow, opensFirst ? second.shadow : first.shadow);
            if (room <= reach + padding_) {
                std::size_t place = nearCount++;
                for (; place > 0 && near[place - 1].first > room; --place) {
                    near[place] = near[place - 1];
                }
                near[place] = {room, &child};
            }
        }
        for (const auto& [room, child] : std::span(near).first(nearCount)) {
            if (room <= reach + padding_ &&
                descend(body, opensFirst ? *child : first, opensFirst ? second : *child, reach, found, worthOpening)) {
                return true;
            }
        }
        return false;
    }

    const Progress& progress_;
    Vec3 origin_;
    Projection axes_;
    Body a_;
    Body b_;
    double padding_; ///< more than the floats of a shadow can err
};

} // namespace lariat::relations
