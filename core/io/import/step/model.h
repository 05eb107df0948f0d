#pragma once

#include "core/csg/polyhedron.h"
#include "core/io/import/builder/scene_builder.h"

// What the STEP and IGES readers make of a file. Lengths are in millimetres, which Open CASCADE's tolerances suit.
namespace lariat::step {

inline constexpr double millimetre = 0.001;

/// Tells apart the entities of all the files of a model. 0 is none.
using Key = std::uint64_t;

/// Triangles whose tags are the numbers of their faces.
struct FaceMesh {
    Polyhedron shape;
    std::vector<glm::vec3> normals; ///< one for each point; zero where the file gives none
    std::size_t lostFaces = 0;
    std::size_t spannedFaces = 0; ///< curved, and shown flat between their edges
    bool tooFine = false;         ///< the deviation that was asked for is past the limit
    double deviation = 0;         ///< 0 if the file gave the triangles
    // Of the exact faces, where they are known.
    std::optional<double> area{};
    std::optional<double> volume{};
};

/// How a face is coloured.
struct FaceStyle {
    MaterialId material = none;
    bool onFace = false; ///< the colour is the face's own, which a colour for a whole occurrence leaves alone
    Key face = 0;        ///< only if a `Repaint` names it
    Key body = 0;        ///< likewise

    auto operator<=>(const FaceStyle&) const = default;
};

/// A solid, or some surfaces.
struct Body {
    FaceMesh facets{};
    std::vector<FaceStyle> faceStyles{}; ///< one for each face
    bool hidden = false;
    bool tessellated = false; ///< the file holds its triangles
    std::string name{};
};

/// What a user of some program has said of a part or an occurrence. An empty text stands for no value.
struct Attribute {
    std::string key;
    std::string value;
    Property::Type type = Property::Text;
    std::string_view unit{};
};

// The keys of the properties that STEP has places of its own for.
inline constexpr std::string_view partNumberKey = "part number";
inline constexpr std::string_view descriptionKey = "description";
inline constexpr std::string_view occurrenceNameKey = "occurrence name";
inline constexpr std::string_view substanceKey = "material name";

struct Occurrence {
    std::uint32_t product = 0;
    Affine placement{};
    std::string name{};
    Key key = 0; ///< of its usage, its mapped item or its relationship
    bool hidden = false;
    Key usage = 0;
    bool renamed = false; ///< its name goes before its product's
    std::vector<Attribute> attributes{};
};

/// A part or an assembly.
struct Product {
    std::string name{};
    std::string number{};
    std::string description{};
    std::vector<std::uint32_t> bodies{};
    std::vector<Occurrence> children{};
    MaterialId material = none;      ///< for all in and below it that has no colour
    std::string substance{};         ///< the name of what it is made of
    std::optional<double> density{}; ///< in kilograms a cubic metre
    std::vector<Attribute> attributes{};
    Key definition = 0;
    Key shape = 0;                ///< the representation whose space it has
    bool external = false;        ///< what it holds is in another file
    std::uint32_t content = none; ///< that file's product, if it has just one
};

/// A colour, or invisibility, that holds only below some occurrences.
struct Repaint {
    std::vector<Key> path; ///< all of these
    Key item = 0;          ///< a face or a body, or else everything
    MaterialId material = none;
    bool hides = false;
};

struct Model {
    std::vector<Product> products;
    std::vector<Body> bodies;
    std::vector<std::uint32_t> roots;
    std::vector<Repaint> repaints;
    double unit = 1;        ///< the one that the file states, in millimetres
    std::size_t curves = 0; ///< and points, which are left out
};

/// A product at one place in the tree.
struct Instance {
    std::uint32_t product;
    const Occurrence* occurrence; ///< null for a root
    std::uint32_t parent;         ///< an earlier one
};

/// Each before those in it. A node's record is the place of its instance here. Throws `Error` past the limits.
[[nodiscard]] std::vector<Instance> instancesOf(const Model& model);

/// The material of a colour as a screen shows it.
[[nodiscard]] Material materialOf(const Vec3& srgb, double opacity = 1, std::string name = {});

/// Makes an object of each occurrence of a part, and a group of each of an assembly, and warns of what was lost.
void addModel(const Model& model, SceneBuilder& scene, Warnings& warnings);

} // namespace lariat::step
