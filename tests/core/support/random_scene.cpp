#include "tests/core/support/random_scene.h"

#include "core/operations/insertion.h"
#include "core/operations/materials.h"
#include "core/operations/meshes.h"
#include "core/operations/naming.h"
#include "core/operations/pivots.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/simplify.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"
#include "tests/support/shapes.h"

namespace lariat::test {
namespace {

Material materialWithHoles(Random& random, AlphaMode mode) {
    std::vector<std::uint8_t> rgba(64, 255);
    for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) {
        rgba[alpha] = std::array<std::uint8_t, 4>{0, 8, 90, 255}[random.below(4)];
    }
    Material material;
    material.name = "Holes";
    material.alphaMode = mode;
    material.textures[Material::BaseColour].image =
        std::make_shared<Image>("holes.png", Image::encodePng({4, 4}, rgba));
    return material;
}

Mesh randomMesh(Random& random) {
    if (random.chance(0.2)) {
        return {"Box", makeGeometry(boxMesh(glm::abs(random.point(random.chance(0.2) ? 12 : 3)) + 0.1)), {0}};
    }
    MeshData data;
    std::vector<MaterialId> materials;
    const Vec3 offset = random.point(random.chance(0.3) ? 4 : 0.1);
    const double spacing = random.between(0, 1.5);
    const Vec3 squash(1, random.chance(0.15) ? 0 : 1, 1);
    do {
        const auto kind = static_cast<Primitive>(std::min(3U, 1 + random.below(6)));
        for (std::uint32_t count = 1 + random.below(9); count > 0; --count) {
            const Vec3 centre = offset + random.point(spacing);
            for (std::uint32_t corner = 0; corner < static_cast<std::uint32_t>(kind); ++corner) {
                data.indices.push_back(static_cast<std::uint32_t>(data.positions.size()));
                data.positions.emplace_back((centre + random.point(0.8)) * squash);
                data.uvs[0].emplace_back(random.point(1.5));
            }
        }
        data.closePart(kind);
        materials.push_back(random.chance(0.7) ? 0 : random.below(4));
    } while (random.chance(0.3));
    return {"Scraps", makeGeometry(std::move(data)), materials};
}

Affine randomTransform(Random& random, double reach) {
    Affine transform{random.chance(0.2) ? Mat3(1.0) : random.rotation(), random.point(reach)};
    const std::uint32_t axis = random.below(3);
    const std::uint32_t oddity = random.below(12);
    if (oddity < 4) { // stretched, mirrored or flattened
        transform.linear[axis] *= std::array{1.7, 0.3, -1.0, 0.0}[oddity];
    } else if (oddity == 4) {
        transform.linear[axis] += transform.linear[(axis + 1) % 3] * 0.8;
    }
    return transform;
}

Edit randomReshaping(Random& random, const Scene& scene, const NodeSet& nodes) {
    Progress progress;
    const bool either = random.chance(0.5);
    switch (random.below(9)) {
    case 0:
        return op::SetPivot{either ? Pivot::Centre : Pivot::BottomCentre}.run(scene, nodes, progress);
    case 1:
        return op::ApplyTransform{either ? Applying::Own : Applying::All}.run(scene, nodes, progress);
    case 2:
        return op::Split{either ? SplitBy::LoosePieces : SplitBy::Material}.run(scene, nodes, progress);
    case 3:
        return op::ShareMeshes{{}}.run(scene, nodes, progress);
    case 4:
        return op::Merge{either ? MergeInto::One : MergeInto::OnePerMaterial}.run(scene, nodes, progress);
    case 5:
        return Simplifier()
            .run(scene, nodes, {either ? SimplifyGoal::Error : SimplifyGoal::Triangles, 5}, progress)
            .edit;
    case 6:
        return op::Clean::run(scene, nodes, progress);
    case 7:
        return op::RecomputeNormals{random.between(0, 180)}.run(scene, nodes, progress);
    default:
        return either ? op::Drop::run(scene, nodes) : op::Centre::run(scene, nodes);
    }
}

Edit randomRepainting(Random& random, const Scene& scene, const NodeSet& nodes) {
    const MaterialId id = random.below(scene.data().materials.size());
    Material material = scene.material(id);
    material.roughness = static_cast<float>(random.between(0, 1));
    if (std::exchange(material.removed, false) || random.chance(0.3)) {
        return assignNewMaterial(scene, nodes, material);
    }
    return random.chance(0.5) ? assignMaterial(scene, nodes, id) : editMaterial(scene, id, material);
}

} // namespace

SceneData randomScene(Random& random, int nodeCount, const Vec3& centre) {
    SceneData scene;
    scene.add(Material());
    for (const AlphaMode mode : {AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend}) {
        scene.add(materialWithHoles(random, mode));
    }
    std::vector<NodeId> groups{none};
    for (int i = 0; i < nodeCount; ++i) {
        Node node{"Node " + std::to_string(i), groups[random.below(groups.size())]};
        const bool isGroup = random.chance(0.15);
        node.local = randomTransform(random, isGroup ? 2 : 5);
        node.local.translation += node.parent == none ? centre : Vec3(0.0);
        node.flags = random.chance(0.1) ? 1 + random.below(3) : 0;
        if (isGroup) {
            groups.push_back(scene.add(node));
            continue;
        }
        node.mesh = scene.meshes.empty() || random.chance(0.6) ? scene.add(randomMesh(random))
                                                               : random.below(scene.meshes.size());
        scene.add(node);
        if (random.chance(0.05)) {
            scene.add(node);
        }
    }
    return scene;
}

void addMarkers(Random& random, SceneData& scene, const Vec3& centre) {
    std::vector<NodeId> groups{none};
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (scene.meshIds[id] == none) {
            groups.push_back(id);
            scene.properties[id] = random.chance(0.3)
                                       ? PropertyPool().copy(std::array{Property{"IFC class", "IfcBuildingStorey"}})
                                       : nullptr;
        }
    }
    for (int i = 0; i < 10; ++i) {
        Node node{"Marker " + std::to_string(i), groups[random.below(groups.size())], randomTransform(random, 5)};
        node.local.translation += node.parent == none ? centre : Vec3(0.0);
        node.flags = random.chance(0.2) ? 1 + random.below(3) : 0;
        node.components = makeComponents(i % 2 == 0 ? Components{.light = Light()} : Components{.isEmpty = true});
        scene.add(node);
    }
}

Camera randomCamera(Random& random, const Vec3& centre) {
    Camera camera;
    const Mat3 turn = random.chance(0.15) ? Mat3(1.0) : random.rotation();
    const double distance = random.chance(0.3) ? random.between(0.5, 5) : random.between(12, 30);
    camera.target = centre + random.point(2);
    camera.eye = camera.target + turn[2] * distance;
    camera.up = turn[1] + turn[2] * 0.3;
    camera.fov = random.between(25, 100);
    camera.height = random.chance(0.35) ? random.between(5, 30) : 0;
    camera.nearDepth = random.chance(0.3) ? distance * random.between(0.7, 1) : 0.05;
    camera.farDepth = random.chance(0.3) ? distance + random.between(0.5, 5) : 500;
    return camera;
}

Region randomRegion(Random& random, RegionKind kind, const Vec2& screen) {
    const Vec2 centre = screen * (0.5 + Vec2(random.point(0.2)));
    const double size = screen.y * (random.chance(0.15) ? random.between(0.001, 0.03) : random.between(0.1, 0.7));
    std::vector<Vec2> points(kind == RegionKind::Stroke ? 2 + random.below(3) : 3 + random.below(14));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double angle = 6.283 * static_cast<double>(i) / static_cast<double>(points.size());
        const Vec2 anywhere(random.point(1));
        if (kind == RegionKind::Concave) {
            points[i] = centre + Vec2(std::cos(angle), std::sin(angle)) * size * (0.7 + 0.5 * anywhere.x);
        } else if (kind == RegionKind::OnGrid) { // edges run along and through one another
            points[i] = glm::round(centre) + glm::round(anywhere * 1.9) * std::ceil(size / 2);
        } else {
            points[i] = centre + anywhere * size;
        }
    }
    switch (kind) {
    case RegionKind::Rectangle:
        return Rectangle{points[0], random.chance(0.1) ? Vec2(points[0].x, points[1].y) : centre * 2.0 - points[0]};
    case RegionKind::Circle:
        return Stroke{{centre}, size};
    case RegionKind::Stroke:
        return Stroke{points, size * random.between(0.05, 0.5)};
    default:
        return Polygon{points};
    }
}

Edit randomEdit(Random& random, const Scene& scene) {
    const auto anyNode = [&] { return scene.order()[random.below(scene.order().size())]; };
    if (scene.order().size() < 15) {
        return insertScene(scene, randomScene(random, 15), "Paste");
    }
    NodeSet nodes;
    for (std::uint32_t count = random.below(4); count > 0; --count) {
        nodes.insert(anyNode());
    }
    nodes = withDescendants(scene, nodes);
    if (scene.order().size() > 150 || countTriangles(scene, scene.nodes()) > 3000) {
        return removeNodes(scene, nodes);
    }
    const bool either = random.chance(0.5);
    const NodeFlags flag = either ? hiddenFlag : lockedFlag;
    switch (random.below(20)) {
    case 0:
        return removeNodes(scene, nodes);
    case 1:
        return either ? op::Duplicate::run(scene, nodes) : insertScene(scene, excerpt(scene, nodes).data, "Paste");
    case 2:
        return op::Group::run(scene, nodes);
    case 3:
        return op::Ungroup::run(scene, nodes);
    case 4:
        return op::Rename{QString::fromStdString(std::to_string(random.below(9)))}.run(scene, nodes);
    case 5: {
        const NodeId node = anyNode();
        return reparentNodes(scene, nodes, either ? node : scene.parent(node),
                             node % 2 == 0 ? std::optional<std::size_t>(node % 5) : std::nullopt);
    }
    case 6:
        return random.chance(0.1) ? op::Isolate::run(scene, nodes) : setFlag(scene, nodes, flag);
    case 7:
        return either ? endIsolation(scene) : clearFlag(scene, scene.nodes(), flag);
    case 8:
        return clearFlag(scene, scene.nodes(), flag);
    case 9: {
        const std::string name = std::to_string(random.below(3));
        if (nodes.size() % 3 == 0) {
            const std::vector<NamedView>& views = scene.data().views;
            return either || views.empty()
                       ? storeView(scene, name, Camera(), Section({Vec3(0.0), Vec3(1.0)}, {0, 30, 0}))
                       : showView(scene, views.front());
        }
        return either ? storeSet(scene, {name, nodes}) : removeSet(scene, name);
    }
    case 10:
    case 11:
        return transformNodes(scene, nodes, [move = randomTransform(random, 2)](NodeId) { return move; }, "Move");
    case 12: {
        const Field field{static_cast<Field::Kind>(random.below(3)), static_cast<int>(random.below(3))};
        return op::SetField{field, random.between(-2, 2)}.run(scene, nodes);
    }
    case 13:
        return selectionEdit(scene, nodes, "Select");
    case 14:
        return randomRepainting(random, scene, nodes);
    default:
        return randomReshaping(random, scene, nodes);
    }
}

QString differenceBetween(const SceneData& a, const SceneData& b) {
    const auto sameMesh = [](const Mesh& x, const Mesh& y) {
        return x.name == y.name && x.materials == y.materials && x.geometry->data() == y.geometry->data() &&
               x.extras == y.extras &&
               std::ranges::equal(x.assets, y.assets, [](const auto& p, const auto& q) { return *p == *q; });
    };
    const auto sameProperties = [](const PropertiesPtr& x, const PropertiesPtr& y) {
        return x == y || (x && y && std::ranges::equal(x->view(), y->view()));
    };
    const auto sameOrigin = [](const Origin& x, const Origin& y) {
        const auto fields = [](const Origin& origin) {
            const Rework rework = origin.reworked();
            return std::tuple(origin.model, origin.entity, rework.rebase, rework.piece, rework.baked);
        };
        return fields(x) == fields(y);
    };
    const auto sameModel = [](Model x, Model y) {
        const auto p = std::exchange(x.baseline, nullptr);
        const auto q = std::exchange(y.baseline, nullptr);
        return x == y &&
               (p == q || (p && q && p->fingerprints == q->fingerprints && p->locals == q->locals &&
                           p->entities == q->entities && p->parents == q->parents && p->records == q->records));
    };
    const auto sameComponents = [&](NodeId id) {
        const auto outline = [](const Components& each) {
            return std::tuple(each.light.has_value(), each.camera.has_value(), each.isEmpty, each.isBone,
                              each.channels.size(), each.skin.value_or(Skin()).joints);
        };
        const ComponentsPtr& x = a.components[id];
        const ComponentsPtr& y = b.components[id];
        return x == y || (x && y && outline(*x) == outline(*y));
    };
    const std::array<std::pair<const char*, bool>, 16> checks{
        {{"names", a.names == b.names},
         {"components", a.size() == b.size() && std::ranges::all_of(std::views::iota(0U, a.size()), sameComponents)},
         {"parents", a.parents == b.parents},
         {"transforms", a.locals == b.locals},
         {"mesh ids", a.meshIds == b.meshIds},
         {"flags", a.flags == b.flags},
         {"properties", std::ranges::equal(a.properties, b.properties, sameProperties)},
         {"meshes", std::ranges::equal(a.meshes, b.meshes, sameMesh)},
         {"materials", a.materials == b.materials},
         {"origins", std::ranges::equal(a.origins, b.origins, sameOrigin)},
         {"models", std::ranges::equal(a.models, b.models, sameModel)},
         {"frame", a.frame == b.frame},
         {"ranks", a.ranks == b.ranks},
         {"measurements", a.measurements == b.measurements},
         {"views", a.views == b.views},
         {"sets", a.sets == b.sets}}};
    for (const auto& [name, same] : checks) {
        if (!same) {
            return name;
        }
    }
    return {};
}

} // namespace lariat::test
