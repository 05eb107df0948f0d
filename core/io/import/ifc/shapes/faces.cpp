#include "core/io/import/ifc/shapes/items.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/styles.h"
#include "core/mesh/shells.h"
#include "core/mesh/triangulate.h"

#include <algorithm>

namespace lariat::ifc {
namespace {

/// Gathers polygons, loop by loop, over the points of a shape.
class Polygons {
public:
    Polygons(Polyhedron& shape, ShapeContext& shaping) : shape_(shape), shaping_(shaping) {}

    void addCorner(std::uint32_t point) { corners_.push_back(point); }
    /// The texture coordinates of further corners of the face, as numbers in `list`.
    void addTextureCorners(const Value& indices, std::span<const Vec3> list) {
        for (const Value& index : indices) {
            inImage_.push_back(list[index.place(list.size())]);
        }
    }
    void endLoop(bool reversed = false) {
        const auto first = corners_.begin() + (loopEnds_.empty() ? 0 : loopEnds_.back());
        if (corners_.end() - first < 3) {
            corners_.erase(first, corners_.end());
            return;
        }
        if (reversed) {
            std::reverse(first, corners_.end());
        }
        loopEnds_.push_back(static_cast<std::uint32_t>(corners_.size()));
    }

    void endFace(Style style) {
        shaping_.spend(corners_.size() / 3);
        outline_.clear();
        std::ranges::transform(corners_, std::back_inserter(outline_),
                               [&](std::uint32_t i) { return shape_.points[i]; });
        triangles_.clear();
        if (!corners_.empty()) {
            triangulate(outline_, loopEnds_, triangles_);
            const std::uint32_t tag = style << 1 | (looksFlat() ? flatTag : 0);
            for (std::size_t i = 0; i < triangles_.size(); i += 3) {
                shape_.triangles.push_back(
                    {{corners_[triangles_[i]], corners_[triangles_[i + 1]], corners_[triangles_[i + 2]]}, tag});
                if (const Corners own{triangles_[i], triangles_[i + 1], triangles_[i + 2]};
                    inImage_.size() == corners_.size()) {
                    shaping_.mappedFaces.push_back({triangleOf(outline_, own), triangleOf(inImage_, own)});
                }
            }
        }
        corners_.clear();
        loopEnds_.clear();
        inImage_.clear();
    }

private:
    /// The facets of a round face are triangles and quads, and narrow.
    [[nodiscard]] bool looksFlat() const {
        double longest = 0;
        for (std::size_t i = 0; i < outline_.size() && outline_.size() <= 4; ++i) {
            longest = std::max(longest, glm::distance(outline_[i], outline_[(i + 1) % outline_.size()]));
        }
        return outline_.size() > 4 || glm::length(loopNormal(outline_)) / 2 > longest * shaping_.fromMetres(0.3);
    }

    Polyhedron& shape_;
    ShapeContext& shaping_;
    std::vector<std::uint32_t> corners_;
    std::vector<std::uint32_t> loopEnds_;
    std::vector<Vec3> inImage_;
    std::vector<Vec3> outline_; // kept between faces, with `triangles_`, to spare allocations
    std::vector<std::uint32_t> triangles_;
};

Polyhedron closedUp(Polyhedron shape, const ShapeContext& shaping) {
    weld(shape, shaping.tolerance());
    orientOutward(shape);
    return shape;
}

/// The faces as they are given, not yet welded.
Polyhedron facesOf(const std::vector<Entity>& faces, ShapeContext& shaping) {
    Polyhedron shape;
    Polygons polygons(shape, shaping);
    std::unordered_map<std::uint32_t, std::uint32_t> placeOfPoint(faces.size());
    std::vector<Entity> bounds;
    for (const Entity& face : faces) {
        bounds.clear();
        for (const Entity bound : face[IfcFaceSurface::Bounds]) {
            bounds.insert(bound.is("IFCFACEOUTERBOUND") ? bounds.begin() : bounds.end(), bound);
        }
        for (const Entity& bound : bounds) {
            const Entity loop = bound[IfcFaceBound::Bound];
            if (!loop.is("IFCPOLYLOOP")) {
                return advancedFaces(faces, shaping);
            }
            for (const Entity point : loop[IfcPolyLoop::Polygon]) {
                const auto [place, isNew] = placeOfPoint.try_emplace(point.index(), shape.points.size());
                if (isNew) {
                    shape.points.push_back(pointOf(point));
                }
                polygons.addCorner(place->second);
            }
            polygons.endLoop(bound[IfcFaceBound::Orientation].isFalse());
        }
        polygons.endFace(shaping.styles().ofItem(face));
    }
    return shape;
}

Polyhedron shellOf(const Entity& shell, ShapeContext& shaping) {
    Polyhedron shape = facesOf(shell[IfcConnectedFaceSet::CfsFaces].entities(), shaping);
    fillStyle(shape.triangles, shaping.styles().ofItem(shell));
    return shape;
}

/// The points of a tessellated set, in the order that its faces count them.
std::vector<Vec3> indexedPoints(const Value& coordinates, const Value& pnIndex, ShapeContext& shaping) {
    std::vector<Vec3> points = pointListOf(coordinates);
    shaping.spend(points.size() / 4);
    if (!pnIndex) {
        return points;
    }
    std::vector<Vec3> chosen;
    for (const Value& index : pnIndex) {
        chosen.push_back(points[index.place(points.size())]);
    }
    return chosen;
}

/// Whether most triangles would have two corners alike by it, as when it holds the indices of normals.
bool collapsesFaces(const Value& pnIndex, const Value& faces) {
    std::vector<double> points;
    for (const Value& index : pnIndex) {
        points.push_back(index.number());
    }
    int balance = 0;
    if (!points.empty()) {
        for (const Value& face : faces) {
            const auto pointAt = [&](std::size_t corner) { return points[face[corner].place(points.size())]; };
            balance += pointAt(0) == pointAt(1) || pointAt(1) == pointAt(2) || pointAt(2) == pointAt(0) ? 1 : -1;
        }
    }
    return balance > 0;
}

/// The texture coordinates of a tessellated set, and what its map has to index them.
std::pair<std::vector<Vec3>, Value> textureMapOf(const Entity& faceSet, const ShapeContext& shaping) {
    using enum IfcIndexedTriangleTextureMap;
    const std::optional<Entity> map = shaping.styles().textureMapOf(faceSet);
    return map ? std::pair(pointListOf((*map)[TexCoords]), (*map)[TexCoordIndex])
               : std::pair<std::vector<Vec3>, Value>();
}

} // namespace

Pieces boundarySolid(const Entity& item, ShapeContext& shaping) {
    Polyhedron solid = closedUp(shellOf(item[IfcFacetedBrepWithVoids::Outer], shaping), shaping);
    for (const Entity shell : item[IfcFacetedBrepWithVoids::Voids]) {
        Polyhedron hollow = closedUp(shellOf(shell, shaping), shaping);
        reverse(hollow);
        append(solid, hollow);
    }
    return piecesOf(std::move(solid));
}

Pieces surfaceModel(const Entity& item, ShapeContext& shaping) {
    Pieces pieces;
    Polyhedron patches; // some programs give each face of a solid a shell of its own
    for (const Entity member : item[IfcShellBasedSurfaceModel::SbsmBoundary]) {
        Polyhedron shell = shellOf(member, shaping);
        weld(shell, shaping.tolerance());
        if (orientOutward(shell)) {
            pieces.push_back(std::move(shell));
        } else {
            append(patches, shell);
        }
    }
    if (!patches.triangles.empty()) {
        pieces.push_back(closedUp(std::move(patches), shaping));
    }
    return pieces;
}

Pieces looseFaces(const Entity& item, ShapeContext& shaping) {
    const bool isSet = item.type().ends_with("SHELL") || item.type().ends_with("SET");
    return piecesOf(closedUp(isSet ? shellOf(item, shaping) : facesOf({item}, shaping), shaping));
}

Pieces triangulatedSet(const Entity& item, ShapeContext& shaping) {
    using enum IfcTriangulatedIrregularNetwork;
    const auto [faces, pnIndex] = facesAndPnIndexOf(item);
    Polyhedron shape{indexedPoints(item[Coordinates], collapsesFaces(pnIndex, faces) ? Value() : pnIndex, shaping), {}};
    const auto [inImage, imageIndices] = textureMapOf(item, shaping);
    auto imageFace = imageIndices.begin();
    std::vector<Vec3> normals;
    if (item[Normals].kind() == Value::Kind::List) {
        for (const Value& normal : item[Normals]) {
            normals.push_back(coordinatesOf(normal));
        }
    }
    const std::vector<Style> colours = shaping.styles().ofFaces(item);
    const Value flags = item[Flags];
    auto flag = flags.begin();
    Polygons polygons(shape, shaping);
    std::size_t number = 0;
    for (const Value& face : faces) {
        const Style style = number < colours.size() ? colours[number] : noStyle;
        ++number;
        const Value imageCorners = imageFace != imageIndices.end() ? *imageFace : face;
        if (imageFace != imageIndices.end()) {
            ++imageFace;
        }
        if (flag != flags.end()) {
            const bool isVoid = (*flag).number() < 0;
            if (++flag; isVoid) {
                continue;
            }
        }
        for (const Value& index : face) {
            polygons.addCorner(index.place(shape.points.size()));
        }
        polygons.endLoop();
        polygons.addTextureCorners(inImage.empty() ? Value() : imageCorners, inImage);
        polygons.endFace(style);
    }
    // The author's normals tell flat from round.
    if (normals.size() == shape.points.size()) {
        for (TaggedTriangle& triangle : shape.triangles) {
            const auto [a, b, c] = triangle.corners;
            const bool flat = glm::distance(normals[a], normals[b]) + glm::distance(normals[a], normals[c]) < 1e-3;
            triangle.tag = (triangle.tag & ~flatTag) | (flat ? flatTag : 0);
        }
    }
    return piecesOf(closedUp(std::move(shape), shaping));
}

Pieces polygonalSet(const Entity& item, ShapeContext& shaping) {
    const auto [faces, pnIndex] = facesAndPnIndexOf(item);
    Polyhedron shape{indexedPoints(item[IfcPolygonalFaceSet::Coordinates], pnIndex, shaping), {}};
    const std::vector<Style> colours = shaping.styles().ofFaces(item);
    Polygons polygons(shape, shaping);
    const auto addLoop = [&](const Value& indices) {
        for (const Value& index : indices) {
            polygons.addCorner(index.place(shape.points.size()));
        }
        polygons.endLoop();
    };
    using enum IfcTextureCoordinateIndicesWithVoids;
    const auto [inImage, imageIndices] = textureMapOf(item, shaping);
    std::unordered_map<std::uint32_t, Entity> imageFaces;
    for (const Entity indices : imageIndices) {
        imageFaces.emplace(Entity(indices[TexCoordsOf]).index(), indices);
    }
    std::size_t number = 0;
    for (const Entity face : faces) {
        if (const auto mapped = imageFaces.find(face.index()); mapped != imageFaces.end()) {
            polygons.addTextureCorners(mapped->second[TexCoordIndex], inImage);
            for (const Value& hole : mapped->second[InnerTexCoordIndices]) {
                polygons.addTextureCorners(hole, inImage);
            }
        }
        addLoop(face[IfcIndexedPolygonalFaceWithVoids::CoordIndex]);
        for (const Value& hole : face[IfcIndexedPolygonalFaceWithVoids::InnerCoordIndices]) {
            addLoop(hole);
        }
        polygons.endFace(number < colours.size() ? colours[number] : shaping.styles().ofItem(face));
        ++number;
    }
    return piecesOf(closedUp(std::move(shape), shaping));
}

} // namespace lariat::ifc
