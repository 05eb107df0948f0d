#include "core/io/import/ifc/model/tree.h"

#include "core/mesh/solid.h"
#include "core/scene/ifc_classes.h"

#include <QRandomGenerator>

namespace lariat::ifc {
namespace {

/// For each product, the place of its parent. Those that have none belong to the project.
std::vector<std::uint32_t> parentsOf(const std::vector<Product>& products, const Relations& relations) {
    const auto numberOf = [&](const auto& found) {
        return found == products.end() ? none : static_cast<std::uint32_t>(found - products.begin());
    };
    const auto isProject = [](const Product& product) { return product.entity.is("IFCPROJECT"); };
    const std::uint32_t project = numberOf(std::ranges::find_if(products, isProject));
    std::vector<std::uint32_t> parents;
    for (const Product& product : products) {
        parents.push_back(isProject(product) ? none : project);
        if (const std::optional<Entity> parent =
                isProject(product) ? std::nullopt : relations.parentOf(product.entity)) {
            const auto found = std::ranges::lower_bound(products, parent->index(), {},
                                                        [](const Product& p) { return p.entity.index(); });
            parents.back() = found != products.end() && found->entity == *parent ? numberOf(found) : project;
        }
    }
    return parents;
}

/// Frees one member of each cycle of its parent, and counts them.
std::size_t breakCycles(std::vector<std::uint32_t>& parents) {
    std::size_t cycles = 0;
    std::vector<std::uint32_t> reachedFrom(parents.size(), none);
    for (std::uint32_t start = 0; start < parents.size(); ++start) {
        std::uint32_t at = start;
        for (; at != none && reachedFrom[at] == none; at = parents[at]) {
            reachedFrom[at] = start;
        }
        if (at != none && reachedFrom[at] == start) {
            parents[at] = none;
            ++cycles;
        }
    }
    return cycles;
}

/// For each product, those under it that have a mesh in or below them, with storeys first and from the lowest
/// up. The last entry is for the top.
std::vector<std::vector<std::uint32_t>> childrenOf(const std::vector<Product>& products,
                                                   const std::vector<std::uint32_t>& parents) {
    std::vector<bool> wanted(products.size());
    for (std::uint32_t start = 0; start < products.size(); ++start) {
        for (std::uint32_t at = start; products[start].mesh != none && at != none && !wanted[at]; at = parents[at]) {
            wanted[at] = true;
        }
    }
    std::vector<std::vector<std::uint32_t>> children(products.size() + 1);
    for (std::uint32_t i = 0; i < products.size(); ++i) {
        if (wanted[i]) {
            children[parents[i] == none ? products.size() : parents[i]].push_back(i);
        }
    }
    for (std::vector<std::uint32_t>& siblings : children) {
        std::ranges::stable_sort(siblings, {}, [&](std::uint32_t i) { return products[i].level.value_or(infinity); });
    }
    return children;
}

/// Whether the bodies of the products under it take up most of a product's own, as the layers of a wall do even with a
/// cavity, and the bars of a beam do not.
bool isFilledByParts(std::uint32_t whole, const std::vector<Product>& products,
                     const std::vector<std::vector<std::uint32_t>>& children) {
    const PlacedMesh& body = products[whole].body;
    if (body.geometry == nullptr) {
        return false;
    }
    const std::optional<PlacedSolid> solid = PlacedSolid::of(*body.geometry, body.world);
    std::vector<PlacedSolid> parts;
    for (std::vector<std::uint32_t> waiting = solid ? children[whole] : std::vector<std::uint32_t>();
         !waiting.empty();) {
        const std::uint32_t part = waiting.back();
        waiting.pop_back();
        std::ranges::copy(children[part], std::back_inserter(waiting));
        const auto& [geometry, world] = products[part].body;
        if (const auto own = geometry != nullptr ? PlacedSolid::of(*geometry, world) : std::nullopt) {
            parts.push_back(*own);
        }
    }
    constexpr int enough = 200;
    int inside = 0;
    int filled = 0;
    QRandomGenerator random(1);
    const Affine fromCube = body.world * unitCubeTo(body.geometry->bounds());
    for (int tries = 0; !parts.empty() && tries < 50 * enough && inside < enough; ++tries) {
        const Vec3 point = fromCube * Vec3{random.generateDouble(), random.generateDouble(), random.generateDouble()};
        if (solid->contains(point)) {
            ++inside;
            filled += std::ranges::any_of(parts, [&](const PlacedSolid& part) { return part.contains(point); }) ? 1 : 0;
        }
    }
    return 10 * filled > 7 * inside;
}

} // namespace

void addTree(const std::vector<Product>& products, const Relations& relations, Descriptions& descriptions,
             SceneBuilder& scene, Warnings& warnings) {
    std::vector<std::uint32_t> parents = parentsOf(products, relations);
    warnings.addCount(Text::tr("Elements that are parts of themselves, in a cycle, were put at the top: %1."),
                      breakCycles(parents));
    const std::vector<std::vector<std::uint32_t>> children = childrenOf(products, parents);

    struct Pending {
        std::uint32_t product;
        NodeId parent;
        std::optional<Entity> space;
    };
    std::vector<Pending> pending;
    const auto schedule = [&](std::size_t above, NodeId parent, const std::optional<Entity>& space) {
        for (const std::uint32_t child : children[above] | std::views::reverse) {
            pending.push_back({child, parent, space});
        }
    };
    schedule(products.size(), none, {});
    while (!pending.empty()) {
        const auto [number, parent, space] = pending.back();
        pending.pop_back();
        const Product& product = products[number];
        const bool isSpace = product.entity.is("IFCSPACE");
        Node node{.name = nameOf(product.entity), .parent = parent, .properties = descriptions.of(product, space)};
        if (!children[number].empty() && !isSpace) {
            node.parent = scene.addNode({.node = node, .record = product.entity.index()});
        }
        schedule(number, node.parent, isSpace ? product.entity : space);
        if (product.mesh != none) {
            node.local = product.frame;
            node.mesh = product.mesh;
            const bool isWhole = !children[number].empty() && !isIfcKindOf(product.entity.type(), "IfcSpatialElement");
            const bool comesHidden = isPlaceClass(spelling(product.entity.type())) ||
                                     (isWhole && isFilledByParts(number, products, children));
            node.flags = comesHidden ? hiddenFlag : 0;
            scene.addNode({.node = std::move(node), .record = product.entity.index()});
        }
    }
}

} // namespace lariat::ifc
