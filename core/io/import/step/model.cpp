#include "core/io/import/step/model.h"

#include "core/base/csv.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/io/import/node_graph.h"
#include "core/io/import/source.h"
#include "core/mesh/shells.h"

namespace lariat::step {
namespace {

/// The bodies of a part as one mesh, whose materials are places in `faceStyles`.
struct Shape {
    std::vector<const Body*> bodies;
    std::vector<FaceStyle> faceStyles{};
    BuiltMesh built{};
    std::vector<MaterialId> slots{};
    std::map<std::vector<MaterialId>, MeshId> meshes{}; ///< by their materials
};

/// AP242 may hold a shape twice, exactly and as triangles.
void dropSecondCopy(std::vector<const Body*>& bodies) {
    Box exact;
    for (const Body* body : bodies) {
        exact.add(body->tessellated ? Box() : boundsOf(body->facets.shape));
    }
    Box tessellated;
    for (const Body* body : bodies) {
        tessellated.add(body->tessellated ? boundsOf(body->facets.shape) : Box());
    }
    if (!exact.empty() && !tessellated.empty() &&
        glm::distance(exact.min, tessellated.min) + glm::distance(exact.max, tessellated.max) <
            0.05 * exact.diagonal()) {
        std::erase_if(bodies, [](const Body* body) { return body->tessellated; });
    }
}

/// An exact figure that the mesh's does not bear out, as that of a body with damaged faces, is not taken.
Faceting facetingOf(std::span<const Body* const> bodies, double unit) {
    double deviation = 0;
    Vec2 meshed(0.0); // area and volume
    Vec2 exact(0.0);
    for (const Body* body : bodies) {
        const FaceMesh& facets = body->facets;
        const double strays = facets.deviation > 0 ? facets.deviation : boundsOf(facets.shape).diagonal() / 100;
        Vec2 own(0, facets.volume ? std::abs(signedVolume(facets.shape)) : 0);
        for (const TaggedTriangle& triangle : facets.shape.triangles) {
            own.x += triangleOf(facets.shape.points, triangle.corners).area();
        }
        const bool holds = facets.lostFaces == 0 && facets.area && std::abs(*facets.area - own.x) < own.x / 10 &&
                           std::abs(facets.volume.value_or(0) - own.y) <= std::min(strays * own.x, own.y / 4);
        deviation = std::fmax(deviation, strays);
        meshed += own;
        exact += holds ? Vec2(*facets.area, facets.volume.value_or(0)) : own;
    }
    return {deviation / unit, meshed.x > 0 ? exact.x / meshed.x : 1, meshed.y > 0 ? exact.y / meshed.y : 1};
}

void build(Shape& shape, double unit) {
    dropSecondCopy(shape.bodies);
    MeshBuilder mesh;
    std::map<FaceStyle, MaterialId> places;
    for (const Body* body : shape.bodies) {
        const auto& [points, triangles] = body->facets.shape;
        const std::uint32_t first = mesh.vertexCount();
        for (std::size_t i = 0; i < points.size(); ++i) {
            mesh.addVertex(points[i] / unit);
            if (body->facets.normals[i] != glm::vec3(0)) {
                mesh.setNormal(body->facets.normals[i]);
            }
        }
        for (const auto& [corners, face] : triangles) {
            const auto [place, isNew] = places.try_emplace(body->faceStyles[face], places.size());
            if (isNew) {
                shape.faceStyles.push_back(place->first);
            }
            mesh.addTriangle(first + corners[0], first + corners[1], first + corners[2], place->second);
        }
    }
    mesh.setFaceting(facetingOf(shape.bodies, unit));
    shape.built = std::move(mesh).build();
    shape.slots = shape.built.mesh.materials;
    if (shape.bodies.size() > 1) {
        for (const Body* body : shape.bodies) {
            std::vector<bool> used(body->facets.shape.points.size());
            for (const TaggedTriangle& triangle : body->facets.shape.triangles) {
                std::ranges::for_each(triangle.corners, [&](std::uint32_t corner) { used[corner] = true; });
            }
            shape.built.mesh.bodies.push_back({body->name == "NONE" ? "" : body->name,
                                               static_cast<std::uint32_t>(std::ranges::count(used, true)),
                                               facetingOf({&body, 1}, unit)});
        }
    }
}

bool isBlank(const std::string& text) {
    return text.find_first_not_of(' ') == std::string::npos;
}

/// Open CASCADE, and so FreeCAD and KiCad, write these where nobody gave a name.
bool isInventedLink(const std::string& name) {
    return name.starts_with("=>");
}
bool isInvented(const std::string& name, const Occurrence& occurrence) {
    return name == "SOLID" || name == "COMPSOLID" || name == "COMPOUND" || name == "FACE" || isInventedLink(name) ||
           name.starts_with("Open CASCADE STEP translator") || (name == "SHELL" && isInventedLink(occurrence.name));
}

class Assembler {
public:
    Assembler(const Model& model, SceneBuilder& scene) : model_(model), scene_(scene) {
        for (const Repaint& repaint : model.repaints) {
            for (const Key key : repaint.path) {
                repaintsAt_.emplace(key, &repaint);
            }
        }
        std::map<std::vector<const Body*>, Shape*> known;
        for (const Product& product : model.products) {
            std::array<std::vector<const Body*>, 2> bodies;
            for (const std::uint32_t body : product.bodies) {
                bodies.at(model.bodies[body].hidden ? 1 : 0).push_back(&model.bodies[body]);
            }
            const auto shapeOf = [&](const std::vector<const Body*>& some) {
                Shape*& shape = known[some];
                return shape = shape != nullptr ? shape : &shapes_.emplace_back(Shape{some});
            };
            looks_.push_back({shapeOf(bodies[0]), shapeOf(bodies[1])});
        }
        parallelEach(shapes_.size(), [&](std::size_t i) { build(shapes_[i], model.unit); });
    }

    /// False if there is no geometry.
    bool add(std::span<const Instance> instances) {
        for (std::uint32_t record = 0; record < instances.size(); ++record) {
            const auto& [product, occurrence, parent] = instances[record];
            while (!path_.empty() && path_.back().record != parent) {
                keysOnPath_.erase(path_.back().key);
                repaints_.resize(path_.back().repaintsAbove);
                path_.pop_back();
            }
            const Occurrence root{product};
            enter(occurrence != nullptr ? *occurrence : root, record, path_.empty() ? Visit{none} : path_.back());
        }
        return std::ranges::any_of(shapes_, [](const Shape& shape) { return !shape.meshes.empty(); });
    }

private:
    struct Look {
        Shape* shown;
        Shape* hidden;
    };
    struct Visit {
        NodeId node;
        std::uint32_t record = none;
        Key key = 0;
        MaterialId material = none;
        std::size_t repaintsAbove = 0;
    };

    void enter(const Occurrence& occurrence, std::uint32_t record, Visit parent) {
        const Product& product = model_.products[occurrence.product];
        Visit visit{none, record, occurrence.key, product.material != none ? product.material : parent.material,
                    repaints_.size()};
        keysOnPath_.insert(occurrence.key);
        for (auto [at, end] = repaintsAt_.equal_range(occurrence.key); at != end; ++at) {
            if (std::ranges::all_of(at->second->path, [&](Key key) { return keysOnPath_.contains(key); })) {
                repaints_.push_back(at->second);
            }
        }

        Node node = describe(product, occurrence);
        node.parent = parent.node;
        node.local = {occurrence.placement.linear, occurrence.placement.translation / model_.unit};
        const Look& look = looks_[occurrence.product];
        node.mesh = dress(*look.shown, visit.material, product.children.empty() ? node.name : "");
        MeshId hidden = dress(*look.hidden, visit.material, "");
        if (node.mesh == none && hidden != none && product.children.empty()) {
            node.mesh = std::exchange(hidden, none);
            node.flags = hiddenFlag;
        }
        if (occurrence.hidden || isHiddenHere(product, visit)) {
            node.flags = hiddenFlag;
        }
        const bool unnamed = node.name.empty();
        visit.node = scene_.addNode({.node = std::move(node),
                                     .helper = unnamed,
                                     .placeholder = true,
                                     .record = record,
                                     .describesBody = product.children.empty()});
        if (hidden != none) {
            scene_.addNode(
                {.node = {.name = {}, .parent = visit.node, .mesh = hidden, .flags = hiddenFlag}, .record = record});
        }
        path_.push_back(visit);
    }

    /// Whether the styles that hold here hide the occurrence as a whole, or each of its bodies.
    [[nodiscard]] bool isHiddenHere(const Product& product, const Visit& visit) const {
        const auto hiding = [](Key item) {
            return [item](const Repaint* repaint) { return repaint->hides && repaint->item == item; };
        };
        const auto isHidden = [&](std::uint32_t body) {
            const std::vector<FaceStyle>& faces = model_.bodies[body].faceStyles;
            return !faces.empty() && faces[0].body != 0 && std::ranges::any_of(repaints_, hiding(faces[0].body));
        };
        return std::ranges::any_of(std::span(repaints_).subspan(visit.repaintsAbove), hiding(0)) ||
               (product.children.empty() && !product.bodies.empty() && std::ranges::all_of(product.bodies, isHidden));
    }

    /// Its name and properties. One without a name merges with its parent, or takes that one's name.
    Node describe(const Product& product, const Occurrence& occurrence) {
        const auto real = [&](const std::string& text) { return !isBlank(text) && !isInvented(text, occurrence); };
        Node node;
        for (const std::string* name : {&occurrence.name, &product.number, &product.name}) {
            node.name = real(*name) ? *name : node.name;
        }
        node.name = occurrence.renamed ? occurrence.name : node.name;
        std::vector<Property> properties;
        for (const auto& [key, text] : {std::pair(partNumberKey, &product.number),
                                        {descriptionKey, &product.description},
                                        {occurrenceNameKey, &occurrence.name},
                                        {substanceKey, &product.substance}}) {
            if (!node.name.empty() && real(*text)) {
                properties.push_back({key, *text});
            }
        }
        const std::string density = plainNumber(product.density.value_or(0));
        if (product.density && !product.bodies.empty()) {
            properties.push_back({densityKey, density, Property::Scalar, "kg/m³"});
        }
        for (const std::vector<Attribute>* attributes : {&product.attributes, &occurrence.attributes}) {
            for (const auto& [key, value, type, unit] : *attributes) {
                std::erase_if(properties, [&, &wanted = key](const Property& each) { return each.key == wanted; });
                if (!value.empty()) {
                    properties.push_back({key, value, type, unit});
                }
            }
        }
        node.properties = scene_.properties().copy(properties);
        return node;
    }

    [[nodiscard]] MaterialId materialFor(const FaceStyle& style, MaterialId inherited) const {
        const auto names = [](const Repaint* repaint, Key key) { return key != 0 && repaint->item == key; };
        MaterialId material = style.material != none ? style.material : inherited;
        bool onFace = style.onFace;
        for (const Repaint* repaint : std::views::reverse(repaints_)) { // the outermost assembly has the last word
            const bool covers =
                names(repaint, style.face) || (!onFace && (repaint->item == 0 || names(repaint, style.body)));
            if (covers && repaint->material != none) {
                material = repaint->material;
                onFace = names(repaint, style.face);
            }
        }
        return material;
    }

    MeshId dress(Shape& shape, MaterialId inherited, const std::string& name) {
        if (shape.slots.empty()) {
            return none;
        }
        std::vector<MaterialId> materials;
        materials.reserve(shape.slots.size());
        for (const MaterialId slot : shape.slots) {
            materials.push_back(materialFor(shape.faceStyles[slot], inherited));
        }
        if (shape.meshes.empty()) {
            shape.built.mesh.name = name;
            shape.built.mesh.materials = materials;
            shape.meshes.emplace(materials, scene_.addMesh(std::move(shape.built)));
        } else if (!shape.meshes.contains(materials)) {
            shape.meshes.emplace(materials, scene_.addVariant(shape.meshes.begin()->second, materials));
        }
        return shape.meshes.at(materials);
    }

    const Model& model_;
    SceneBuilder& scene_;
    std::deque<Shape> shapes_;
    std::vector<Look> looks_; ///< of the products
    std::multimap<Key, const Repaint*> repaintsAt_;
    std::vector<Visit> path_;
    std::unordered_set<Key> keysOnPath_;
    std::vector<const Repaint*> repaints_; ///< that hold at the end of the path
};

/// Only those in assemblies, since a file may also hold materials and the like as products.
std::size_t countEmptyParts(const Model& model) {
    std::unordered_set<std::uint32_t> empty;
    for (const Product& product : model.products) {
        for (const Occurrence& child : product.children) {
            const Product& part = model.products[child.product];
            if (part.bodies.empty() && part.children.empty() && !part.name.empty()) {
                empty.insert(child.product);
            }
        }
    }
    return empty.size();
}

std::size_t countNodes(const Model& model) {
    NodeGraph graph;
    for (const Product& product : model.products) {
        std::vector<std::uint32_t> children(product.children.size());
        std::ranges::transform(product.children, children.begin(), &Occurrence::product);
        graph.add(children);
    }
    return graph.countFrom(model.roots);
}

} // namespace

std::vector<Instance> instancesOf(const Model& model) {
    const std::size_t count = countNodes(model);
    limits::requireNodes(count);
    std::vector<Instance> instances;
    instances.reserve(count);
    std::vector<Instance> waiting;
    for (const std::uint32_t root : model.roots | std::views::reverse) {
        waiting.push_back({root, nullptr, none});
    }
    while (!waiting.empty()) {
        const auto number = static_cast<std::uint32_t>(instances.size());
        instances.push_back(waiting.back());
        waiting.pop_back();
        for (const Occurrence& child : model.products[instances.back().product].children | std::views::reverse) {
            waiting.push_back({child.product, &child, number});
        }
    }
    return instances;
}

Material materialOf(const Vec3& srgb, double opacity, std::string name) {
    Material material;
    material.colour = {srgbToLinear(glm::vec3(srgb)), opacity};
    const glm::uvec3 bytes = glm::round(glm::vec3(glm::clamp(srgb, 0.0, 1.0)) * 255.0F); // 0.5 must not round two ways
    material.name = isBlank(name) ? hexColour(colourOfBytes(bytes)).toUpper().toStdString() : std::move(name);
    material.alphaMode = opacity < 1 ? AlphaMode::Blend : AlphaMode::Opaque;
    return material;
}

void addModel(const Model& model, SceneBuilder& scene, Warnings& warnings) {
    std::size_t lostFaces = 0;
    std::size_t spannedFaces = 0;
    std::size_t tooFine = 0;
    for (const Body& body : model.bodies) {
        lostFaces += body.facets.lostFaces;
        spannedFaces += body.facets.spannedFaces;
        tooFine += body.facets.tooFine ? 1 : 0;
    }
    warnings.addCount(Text::tr("Faces that could not be read or meshed were left out: %1."), lostFaces);
    warnings.addCount(Text::tr("Curved faces that could not be meshed were spanned flat: %1."), spannedFaces);
    warnings.addCount(Text::tr("Bodies were meshed to the limit, 1/50,000 of their size, and not as finely as was "
                               "asked: %1."),
                      tooFine);
    warnings.addCount(Text::tr("Parts that have no shape were left out: %1."), countEmptyParts(model));
    warnings.addCount(Text::tr("Curves and points that bound no face were left out: %1."), model.curves);

    const std::vector<Instance> instances = instancesOf(model);
    scene.reserveNodes(instances.size());
    scene.setUnit(model.unit * millimetre);
    scene.setUp(UpAxis::Z);
    if (!Assembler(model, scene).add(instances)) {
        throw noGeometry();
    }
}

} // namespace lariat::step
