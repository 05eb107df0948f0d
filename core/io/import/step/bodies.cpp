#include "core/io/import/step/bodies.h"

namespace lariat::step {
namespace {

using part21::placeOf;
using Corners = std::array<std::uint32_t, 3>;

std::vector<Vec3> triplesOf(const Value& list) {
    std::vector<Vec3> triples;
    for (const Value& triple : list) {
        triples.push_back(tripleOf(triple));
    }
    return triples;
}

std::vector<std::uint32_t> placesOf(const Value& list, std::size_t count) {
    std::vector<std::uint32_t> places;
    for (const Value& ordinal : list) {
        places.push_back(ordinal.place(count));
    }
    return places;
}

/// A plain triangle is a strip of three corners.
std::vector<Corners> trianglesOf(const Value& strips, const Value& fans, std::size_t count) {
    std::vector<Corners> triangles;
    for (const Value& list : strips) {
        const std::vector<std::uint32_t> strip = placesOf(list, count);
        for (std::size_t i = 2; i < strip.size(); ++i) {
            triangles.push_back({strip[i - 2 + i % 2], strip[i - 1 - i % 2], strip[i]});
        }
    }
    for (const Value& list : fans) {
        const std::vector<std::uint32_t> fan = placesOf(list, count);
        for (std::size_t i = 2; i < fan.size(); ++i) {
            triangles.push_back({fan[0], fan[i - 1], fan[i]});
        }
    }
    std::erase_if(triangles, [](const Corners& c) { return c[0] == c[1] || c[1] == c[2] || c[2] == c[0]; });
    return triangles;
}

/// Adds nothing if it throws.
void addTriangulated(const Entity& face, std::uint32_t tag, std::span<const Vec3> points, double unit,
                     FaceMesh& facets) {
    const std::size_t indexAt = face.type().ends_with("FACE") ? placeOf(schema::TriangulatedFace::Pnindex)
                                                              : placeOf(schema::TriangulatedSurfaceSet::Pnindex);
    const Value all = face.attributes(); // after the index come the triangles, or the strips and the fans
    const std::vector<std::uint32_t> index = placesOf(all[indexAt], points.size());
    const std::vector<Vec3> normals = triplesOf(face[schema::TriangulatedSurfaceSet::Normals]);
    const std::size_t count = index.empty() ? points.size() : index.size();
    const auto normalAt = [&](std::size_t corner) {
        return normals.size() == 1 ? normals[0] : normals.size() == count ? normals[corner] : Vec3(0.0);
    };

    std::unordered_map<std::uint32_t, std::uint32_t> vertices;
    std::vector<Vec3>& added = facets.shape.points;
    for (Corners corners : trianglesOf(all[indexAt + 1], all[indexAt + 2], count)) {
        const Vec3 outward = normalAt(corners[0]) + normalAt(corners[1]) + normalAt(corners[2]);
        for (std::uint32_t& corner : corners) {
            const auto [vertex, isNew] = vertices.try_emplace(corner, added.size());
            if (isNew) {
                added.push_back(points[index.empty() ? corner : index[corner]] * unit);
                facets.normals.emplace_back(unitOr(normalAt(corner), Vec3(0.0)));
            }
            corner = vertex->second;
        }
        const auto [a, b, c] = corners;
        const bool backward = glm::dot(glm::cross(added[b] - added[a], added[c] - added[a]), outward) < 0;
        facets.shape.triangles.push_back({backward ? Corners{a, c, b} : corners, tag});
    }
}

/// Whether it is one of AP242's faces or surfaces of triangles.
bool isTriangulated(const Entity& item) {
    return item.isAnyOf({"TRIANGULATED_FACE", "COMPLEX_TRIANGULATED_FACE", "TRIANGULATED_SURFACE_SET",
                         "COMPLEX_TRIANGULATED_SURFACE_SET"});
}

/// The triangles of such faces, whose lengths are in `unit` millimetres. A missing or damaged one is counted.
FaceMesh readTriangulated(std::span<const std::optional<Entity>> faces, double unit) {
    FaceMesh facets;
    std::unordered_map<std::uint32_t, std::vector<Vec3>> lists; // the faces of a solid mostly share one
    for (std::uint32_t tag = 0; tag < faces.size(); ++tag) {
        if (!faces[tag] || !isTriangulated(*faces[tag])) {
            ++facets.lostFaces;
            continue;
        }
        try {
            const Entity list = (*faces[tag])[schema::TriangulatedSurfaceSet::Coordinates];
            if (!lists.contains(list.index())) {
                lists.emplace(list.index(), triplesOf(list[schema::CoordinatesList::PositionCoords]));
            }
            addTriangulated(*faces[tag], tag, lists.at(list.index()), unit, facets);
        } catch (const Error&) {
            ++facets.lostFaces;
        }
    }
    return facets;
}

bool isSolid(const Entity& item) {
    return item.isAnyOf({"MANIFOLD_SOLID_BREP", "BREP_WITH_VOIDS", "FACETED_BREP"}) || item.part("MANIFOLD_SOLID_BREP");
}

bool isTessellated(const Entity& item) {
    return item.isAnyOf({"TESSELLATED_SOLID", "TESSELLATED_SHELL"}) || isTriangulated(item);
}

/// A face, or a surface with bounds of its own.
bool isFace(const Entity& item) {
    return item.isAnyOf({"ADVANCED_FACE", "FACE_SURFACE", "ORIENTED_FACE", "CURVE_BOUNDED_SURFACE",
                         "RECTANGULAR_TRIMMED_SURFACE", "RECTANGULAR_COMPOSITE_SURFACE", "B_SPLINE_SURFACE_WITH_KNOTS",
                         "BEZIER_SURFACE", "UNIFORM_SURFACE", "QUASI_UNIFORM_SURFACE", "SPHERICAL_SURFACE",
                         "TOROIDAL_SURFACE"}) ||
           item.part("B_SPLINE_SURFACE");
}

bool isShell(const Entity& item) {
    return item.type().ends_with("OPEN_SHELL") || item.type().ends_with("CLOSED_SHELL") ||
           item.is("CONNECTED_FACE_SET");
}

bool isSurfaceModel(const Entity& item) {
    return item.isAnyOf({"SHELL_BASED_SURFACE_MODEL", "FACE_BASED_SURFACE_MODEL"});
}

bool isSet(const Entity& item) {
    return item.isAnyOf(
        {"GEOMETRIC_SET", "GEOMETRIC_CURVE_SET", "EDGE_BASED_WIREFRAME_MODEL", "SHELL_BASED_WIREFRAME_MODEL"});
}

/// A solid that is given by how it is made, which Open CASCADE does not read.
bool isProcedural(const Entity& item) {
    return item.type().ends_with("_SOLID") || item.type().starts_with("RIGHT_") ||
           item.isAnyOf({"SOLID_REPLICA", "BOOLEAN_RESULT", "BLOCK", "SPHERE", "TORUS"});
}

FaceMesh meshExactly(const Plan& plan, const Kernel& kernel, const Fineness& fineness, const Report& report) {
    Brep brep = plan.brep;
    Excerpt excerpt(*plan.file);
    auto entity = plan.faces.begin();
    for (std::vector<Brep::Face>& shell : brep.shells) {
        for (Brep::Face& face : shell) {
            face.id = *entity ? excerpt.add(**entity) : 0;
            ++entity;
        }
    }
    brep.text = std::move(excerpt).finish();
    return kernel.mesh(brep, fineness, report);
}

} // namespace

const std::vector<std::uint32_t>& Bodies::of(const Entity& representation, const Units& stated) {
    const auto [known, isNew] = byRepresentation_.try_emplace(representation.index());
    std::vector<std::uint32_t>& bodies = known->second;
    std::map<std::pair<bool, bool>, std::uint32_t> loose; // by whether they are hidden and tessellated
    if (isNew) {
        for (const Value& reference : attributesAs(representation, "REPRESENTATION")[schema::Representation::Items]) {
            const std::optional<Entity> item = reference.target();
            if (!item || !(isSolid(*item) || isTessellated(*item) || isFace(*item) || isShell(*item) ||
                           isSurfaceModel(*item) || isSet(*item))) {
                if (!item || isProcedural(*item)) {
                    ++reading_.unknownShapes[item ? toQString(item->type()) : Text::tr("missing from the file")];
                }
                continue;
            }
            const bool hidden = styles_.hides(*item) || styles_.hides(representation);
            const auto next = static_cast<std::uint32_t>(reading_.plans.size());
            const std::uint32_t body =
                isSolid(*item) ? next : loose.try_emplace({hidden, isTessellated(*item)}, next).first->second;
            if (body == next) {
                reading_.plans.push_back(
                    {&file_, {.text = {}, .shells = {}, .solid = isSolid(*item), .units = stated}});
                reading_.model.bodies.push_back(
                    {.hidden = hidden,
                     .tessellated = isTessellated(*item),
                     .name = isSolid(*item)
                                 ? attributesAs(*item, "REPRESENTATION_ITEM")[schema::Representation::Name].text()
                                 : ""});
                bodies.push_back(body);
            }
            reading_.plans[body].representation = representation;
            reading_.plans[body].items.push_back(*item);
            addItem(*item, styleOf(*item, {styles_.of(representation)}), body);
        }
    }
    std::erase_if(bodies, [&](std::uint32_t body) { return reading_.plans[body].faces.empty(); });
    return bodies;
}

FaceStyle Bodies::styleOf(const Entity& item, FaceStyle around) const {
    around.material = styles_.of(item, around.material);
    around.body = styles_.isOverridden(item) ? keyOf(item) : around.body;
    return around;
}

void Bodies::addItem(const Entity& item, const FaceStyle& style, std::uint32_t body) {
    const auto addAlone = [&](const std::optional<Entity>& face) {
        reading_.plans[body].brep.shells.emplace_back();
        addFace(face, style, false, body);
    };
    if (isSolid(item)) {
        const bool simple = !item.type().empty();
        addShell(simple ? item[schema::BrepWithVoids::Outer].target()
                        : item.part("MANIFOLD_SOLID_BREP")[schema::OwnBrep::Outer].target(),
                 style, body);
        for (const Value& cavity :
             simple ? item[schema::BrepWithVoids::Voids] : item.part("BREP_WITH_VOIDS")[schema::OwnBrep::Voids]) {
            addShell(cavity.target(), style, body);
        }
    } else if (isSurfaceModel(item)) {
        for (const Value& shell : item[schema::GeometricSet::Elements]) {
            addShell(shell.target(), style, body);
        }
    } else if (isShell(item)) {
        addShell(item, style, body);
    } else if (isFace(item) || isTriangulated(item)) {
        addAlone(item);
    } else {
        for (const Value& reference : item[schema::GeometricSet::Elements]) {
            const std::optional<Entity> member = reference.target();
            if (!member ||
                (isSet(item) ? isFace(*member) : member->type().ends_with("FACE") || isTessellated(*member))) {
                addAlone(member);
            } else if (isSet(item)) {
                ++reading_.model.curves;
            }
        }
    }
}

void Bodies::addShell(std::optional<Entity> shell, FaceStyle style, std::uint32_t body) {
    reading_.plans[body].brep.shells.emplace_back();
    bool reversed = false;
    if (shell && shell->type().starts_with("ORIENTED_")) {
        style = styleOf(*shell, style);
        reversed = (*shell)[schema::OrientedFace::Orientation].isFalse();
        shell = (*shell)[schema::OrientedFace::Element].target();
    }
    if (!shell) {
        addFace({}, style, false, body);
        return;
    }
    for (const Value& face : (*shell)[schema::GeometricSet::Elements]) {
        addFace(face.target(), styleOf(*shell, style), reversed, body);
    }
}

void Bodies::addFace(std::optional<Entity> face, FaceStyle style, bool reversed, std::uint32_t body) {
    if (face && face->is("ORIENTED_FACE")) {
        reversed = reversed != (*face)[schema::OrientedFace::Orientation].isFalse();
        face = (*face)[schema::OrientedFace::Element].target();
    }
    if (face) {
        style.onFace = styles_.of(*face) != none;
        style.material = styles_.of(*face, style.material);
        style.face = styles_.isOverridden(*face) ? keyOf(*face) : 0;
    }
    reading_.plans[body].faces.push_back(face);
    reading_.plans[body].brep.shells.back().push_back({0, reversed});
    reading_.model.bodies[body].faceStyles.push_back(style);
}

void meshBodies(Reading& reading, const Source& source) {
    std::vector<Body>& bodies = reading.model.bodies;
    std::vector<std::size_t> weights;
    for (const Body& body : bodies) {
        if (!body.tessellated && !body.faceStyles.empty() && source.kernel == nullptr) {
            throw noKernel();
        }
        weights.push_back(body.faceStyles.size());
    }
    const Fineness fineness(source.options, reading.model.unit);
    shareOut(weights, source.progress, File::indexingShare, [&](std::size_t body, const Report& report) {
        const Plan& plan = reading.plans[body];
        bodies[body].facets = bodies[body].tessellated || plan.faces.empty()
                                  ? readTriangulated(plan.faces, plan.brep.units.length)
                                  : meshExactly(plan, *source.kernel, fineness, report);
    });
}

Error noKernel() {
    return Error(Text::tr("STEP and IGES need the program lariat-step, which is not installed. Install Open CASCADE "
                          "7.6 (Debian: libocct-data-exchange-dev), and build Lariat again."));
}

} // namespace lariat::step
