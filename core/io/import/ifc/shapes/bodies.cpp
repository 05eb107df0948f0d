#include "core/io/import/ifc/shapes/bodies.h"

#include "core/base/buckets.h"
#include "core/base/parallel.h"
#include "core/io/import/ifc/shapes/items.h"
#include "core/io/import/ifc/shapes/texturing.h"
#include "core/io/import/ifc/styles.h"
#include "core/io/import/text.h"
#include "core/mesh/vertices.h"

#include <QHashFunctions>

namespace lariat::ifc {
namespace {

constexpr float parallelCosine = 0.99999F;

bool isFlat(const TaggedTriangle& triangle) {
    return (triangle.tag & flatTag) != 0;
}

std::vector<glm::vec3> faceNormals(const Polyhedron& shape) {
    std::vector<glm::vec3> normals;
    normals.reserve(shape.triangles.size());
    for (const TaggedTriangle& triangle : shape.triangles) {
        const auto [a, b, c] = triangle.corners;
        const Vec3 normal = glm::cross(shape.points[b] - shape.points[a], shape.points[c] - shape.points[a]);
        normals.emplace_back(unitOr(normal, Vec3(0)));
    }
    return normals;
}

/// Whether a flat face meets another at so slight an angle that it would be smoothed.
bool hasShallowEdge(const Polyhedron& shape, const MeshData& mesh, std::span<const glm::vec3> normals) {
    const auto leastCosine = static_cast<float>(std::cos(glm::radians(defaultSmoothingAngle + 1)));
    const Buckets cornersAt(mesh.indices, mesh.positions.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (!isFlat(shape.triangles[corner / 3])) {
            continue;
        }
        // Of a fan's hub a few faces will do, since the others meet this one at its other corners too.
        for (const std::uint32_t other : cornersAt[mesh.indices[corner]] | std::views::take(16)) {
            const float cosine = glm::dot(normals[corner / 3], normals[other / 3]);
            if (cosine > leastCosine && cosine < parallelCosine) {
                return true;
            }
        }
    }
    return false;
}

/// Smooths the round faces among themselves, and gives each flat one its own normal.
void addNormals(const Polyhedron& shape, MeshData& mesh, std::span<const glm::vec3> normals) {
    MeshData shaded;
    shaded.positions = mesh.positions;
    for (const TaggedTriangle& triangle : shape.triangles) {
        shaded.indices.insert(shaded.indices.end(), triangle.corners.begin(),
                              triangle.corners.begin() + (isFlat(triangle) ? 0 : 3));
    }
    shaded.closePart(Primitive::Triangles);
    computeNormals(shaded);

    auto nextRound = shaded.indices.begin();
    std::vector<std::uint32_t> lastCopy(mesh.positions.size(), none); // a face's triangles mostly follow one another
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        std::uint32_t& vertex = mesh.indices[corner];
        if (!isFlat(shape.triangles[corner / 3])) {
            vertex = *nextRound++;
            continue;
        }
        std::uint32_t& copy = lastCopy[vertex];
        if (copy == none || glm::dot(shaded.normals[copy], normals[corner / 3]) < parallelCosine) {
            copy = static_cast<std::uint32_t>(shaded.positions.size());
            shaded.positions.push_back(mesh.positions[vertex]);
            shaded.normals.push_back(normals[corner / 3]);
        }
        vertex = copy;
    }
    mesh.positions = std::move(shaded.positions);
    mesh.normals = std::move(shaded.normals);
}

/// One mesh of all the pieces, with a part for each style; its `materials` are those styles.
/// It has normals only if smoothing by angle, as a mesh without them gets, would round off a flat face.
BuiltMesh meshOf(Pieces pieces, const ShapeContext& shaping) {
    Polyhedron shape = std::move(pieces.front());
    for (const Polyhedron& piece : std::span(pieces).subspan(1)) {
        append(shape, piece);
    }
    pieces.clear();
    if (!std::ranges::is_sorted(shape.triangles, {}, styleOf)) {
        std::ranges::stable_sort(shape.triangles, {}, styleOf);
    }

    const Box box = boundsOf(shape);
    const Vec3 origin = box.magnitude() > 4 * box.diagonal() ? box.centre() : Vec3(0); // so floats keep the detail
    MeshData mesh;
    mesh.positions.reserve(shape.points.size());
    for (const Vec3& point : shape.points) {
        mesh.positions.emplace_back(point - origin);
    }
    std::vector<MaterialId> styles;
    mesh.indices.reserve(3 * shape.triangles.size());
    for (const TaggedTriangle& triangle : shape.triangles) {
        if (styles.empty() || styles.back() != styleOf(triangle)) {
            mesh.closePart(Primitive::Triangles);
            styles.push_back(styleOf(triangle));
        }
        mesh.indices.insert(mesh.indices.end(), triangle.corners.begin(), triangle.corners.end());
    }
    mesh.closePart(Primitive::Triangles);

    mesh.faceting.deviation =
        std::ranges::all_of(shape.triangles, isFlat) ? 0 : std::min(shaping.deviation(), box.diagonal());
    if (std::ranges::any_of(shape.triangles, isFlat)) {
        if (const std::vector<glm::vec3> normals = faceNormals(shape); hasShallowEdge(shape, mesh, normals)) {
            addNormals(shape, mesh, normals);
        }
    }
    addTextureCoordinates(shape, shaping, mesh);
    BuiltMesh built = buildMesh(std::move(mesh), std::move(styles));
    built.origin += origin;
    return built;
}

/// How well a representation serves as a product's shape.
enum class Fitness { Useless, Other, Fallback, Body };

Fitness fitnessOf(const Entity& representation, bool isOpening) {
    static constexpr std::array drawings{"annotation", "axis",     "box",  "clearance", "cog",
                                         "footprint",  "lighting", "plan", "profile",   "surveypoints"};
    static constexpr std::array flatKinds{
        "annotation2d", "boundingbox", "curve", "curve2d",    "curve3d",   "edge", "fillarea", "geometriccurveset",
        "lightsource",  "path",        "point", "pointcloud", "surface2d", "text", "vertex"};
    const std::string label = lowered(representation[IfcRepresentation::RepresentationIdentifier].text());
    const bool isFlat =
        std::ranges::find(flatKinds, lowered(representation[IfcRepresentation::RepresentationType].text())) !=
        flatKinds.end();
    const std::optional<Entity> context = representation[IfcRepresentation::ContextOfItems].target();
    // Only a reference to an opening means that it is cut already.
    if (std::ranges::find(drawings, label) != drawings.end() || (isOpening && label == "reference") ||
        (label != "body" && isFlat) || representation.is("IFCSTYLEDREPRESENTATION")) {
        return Fitness::Useless;
    }
    const std::string view =
        context ? (*context)[IfcGeometricRepresentationSubContext::TargetView].word() : std::string();
    if (label == "body") {
        return isFlat || view.ends_with("PLAN_VIEW") || view == "ELEVATION_VIEW" || view == "SECTION_VIEW"
                   ? Fitness::Other
                   : Fitness::Body;
    }
    return label == "body-fallback" || label == "facetation" ? Fitness::Fallback : Fitness::Other;
}

/// Those of a product or a type, each with the placement that it is in.
std::vector<std::pair<Entity, Value>> representationsOf(const Entity& product) {
    std::vector<std::pair<Entity, Value>> all;
    if (isShapedType(product)) {
        for (const Entity map : product[IfcTypeProduct::RepresentationMaps]) {
            all.emplace_back(map[IfcRepresentationMap::MappedRepresentation], map[IfcRepresentationMap::MappingOrigin]);
        }
    } else if (product[IfcProduct::Representation]) {
        const Entity shape = product[IfcProduct::Representation];
        for (const Entity representation : shape[IfcProductRepresentation::Representations]) {
            all.emplace_back(representation, product[IfcProduct::ObjectPlacement]);
        }
    }
    return all;
}

/// Steps into mapped items for as long as one is all that there is.
void unwrap(Body& body, const Styles& styles) {
    constexpr int deepest = 16; // a cycle is then left for the meshing to find
    for (int level = 0; level < deepest && body.itemLists.size() == 1 && !body.itemLists[0][1]; ++level) {
        const std::optional<Entity> item = body.itemLists[0][0].target();
        if (!item || !item->is("IFCMAPPEDITEM")) {
            return;
        }
        const Mapping mapping = mappingOf(*item);
        body.itemLists = {mapping.representation[IfcRepresentation::Items]};
        body.frame = body.frame * mapping.frame;
        for (const Style style : {styles.ofItem(mapping.representation), styles.ofItem(*item)}) { // a layer's, its own
            body.style = style == noStyle ? body.style : style;
        }
    }
}

/// A piece that is listed twice counts once.
Pieces shapeOfBody(const Body& body, ShapeContext& shaping) {
    Pieces pieces;
    std::unordered_multimap<std::size_t, std::size_t> byHash;
    for (const Value& items : body.itemLists) {
        for (Polyhedron& piece : shapeOfAll(items, shaping)) {
            const std::size_t hash = qHashBits(piece.points.data(), std::span(piece.points).size_bytes());
            const auto [first, last] = byHash.equal_range(hash);
            if (std::none_of(first, last, [&](const auto& earlier) {
                    const Polyhedron& other = pieces[earlier.second];
                    return other.points == piece.points &&
                           std::ranges::equal(other.triangles, piece.triangles, {}, &TaggedTriangle::corners,
                                              &TaggedTriangle::corners);
                })) {
                byHash.emplace(hash, pieces.size());
                pieces.push_back(std::move(piece));
            }
        }
    }
    return pieces;
}

void follow(Recipe& recipe, ShapeContext& shaping) {
    Pieces pieces = shapeOfBody(recipe.body, shaping);
    const bool hadSurfaces = !pieces.empty();
    for (Polyhedron& piece : pieces) {
        fillStyle(piece.triangles, recipe.texture);
    }
    Pieces cutters;
    for (const Body& opening : recipe.openings) {
        Pieces cutter = cuttersOrNone(shaping, [&] { return shapeOfBody(opening, shaping); });
        transform(cutter, opening.frame);
        std::ranges::move(cutter, std::back_inserter(cutters));
    }
    cutOut(pieces, cutters, shaping);
    if (!pieces.empty()) {
        recipe.mesh = meshOf(std::move(pieces), shaping);
        recipe.faults = shaping.remarks();
    } else if (hadSurfaces) {
        throw Error(Text::tr("its openings leave nothing of it"));
    } else if (recipe.body.labelled) {
        throw Error(Text::tr("its body has no surfaces"));
    }
}

/// Keeps one of each geometry. Any thread may use it.
class DistinctGeometries {
public:
    GeometryPtr share(GeometryPtr geometry) {
        const std::vector<glm::vec3>& positions = geometry->data().positions;
        const std::size_t hash = qHashBits(positions.data(), std::span(positions).size_bytes());
        const std::scoped_lock lock(mutex_);
        for (auto [same, end] = byHash_.equal_range(hash); same != end; ++same) {
            if (same->second->data() == geometry->data()) {
                return same->second;
            }
        }
        return byHash_.emplace(hash, std::move(geometry))->second;
    }

private:
    std::mutex mutex_;
    std::unordered_multimap<std::size_t, GeometryPtr> byHash_;
};

} // namespace

Body bodyOf(const Entity& product, Placements& placements, ShapeContext& shaping) {
    Body body;
    Fitness best = Fitness::Useless;
    std::optional<Entity> context;
    Value placement;
    for (const auto& [representation, place] : representationsOf(product)) {
        const Fitness fitness = fitnessOf(representation, product.type().starts_with("IFCOPENING"));
        if (fitness > best) {
            best = fitness;
            placement = place;
            context = representation[IfcRepresentation::ContextOfItems].target();
            body.itemLists = {representation[IfcRepresentation::Items]};
            body.style = shaping.styles().ofItem(representation);
        } else if (fitness == Fitness::Body &&
                   representation[IfcRepresentation::ContextOfItems].target() == context) { // a body in several parts
            body.itemLists.push_back(representation[IfcRepresentation::Items]);
        }
    }
    if (best != Fitness::Useless) {
        body.labelled = best != Fitness::Other;
        body.frame = isShapedType(product) ? frameOf(placement) : placements.world(placement, shaping);
        unwrap(body, shaping.styles());
    }
    if (!body.frame.inRange()) {
        throw badCoordinate();
    }
    return body;
}

void makeMeshes(std::vector<Recipe>& recipes, const Units& units, const Styles& styles, const Quality& quality,
                const std::function<void(double)>& report) {
    DistinctGeometries geometries;
    parallelEach(recipes.size(), [&](std::size_t number) {
        const auto beat = [&] { report(static_cast<double>(number) / static_cast<double>(recipes.size())); };
        beat();
        Recipe& recipe = recipes[number];
        try {
            ShapeContext shaping(units, styles, quality);
            shaping.heartbeat = beat;
            follow(recipe, shaping);
        } catch (const Error& error) {
            recipe.faults = {leftOut(error)};
        }
        if (GeometryPtr& geometry = recipe.mesh.mesh.geometry) {
            geometry = geometries.share(geometry);
        }
    });
}

} // namespace lariat::ifc
