#include "core/io/import/readers.h"

#include "core/base/parallel.h"
#include "core/io/import/builder/numbering.h"
#include "core/io/import/obj/faces.h"

#include <algorithm>

namespace lariat::obj {
namespace {

class Smoother {
public:
    explicit Smoother(Vertices& vertices) : vertices_(vertices) {}

    void supply(std::span<Corner> corners, std::uint32_t group) {
        if (std::ranges::max(corners)[positionSlot] > vertices_.positions.size()) {
            return;
        }
        const std::size_t count = corners.size();
        const auto at = [&](std::size_t corner) {
            return vertices_.positions[corners[corner % count][positionSlot] - 1];
        };
        Vec3 area(0.0);
        for (std::size_t corner = 2; corner < count; ++corner) {
            area += glm::cross(at(corner - 1) - at(0), at(corner) - at(0));
        }
        const glm::vec3 normal = unitOr(area, Vec3(0.0));
        for (std::size_t corner = 0; corner < count; ++corner) {
            std::uint32_t& number = corners[corner][normalSlot];
            if (group == 0) { // by direction, so that flat faces in one plane share their vertices
                number = numberIn(flat_, std::bit_cast<Triple>(normal + 0.0F));
                vertices_.normals[number - 1] = normal;
            } else { // weighted by the corner's angle, so that it does not matter how a surface is cut into faces
                const double cosine = glm::dot(unitOr(at(corner + 1) - at(corner), Vec3(0.0)),
                                               unitOr(at(corner + count - 1) - at(corner), Vec3(0.0)));
                number = numberIn(smooth_, {corners[corner][positionSlot], group, 0});
                vertices_.normals[number - 1] += normal * static_cast<float>(std::acos(std::clamp(cosine, -1.0, 1.0)));
            }
        }
    }

private:
    using Triple = TripleNumbering::Triple;

    /// One new normal for each key.
    struct Shared {
        TripleNumbering keys{0};
        std::vector<std::uint32_t> numbers;
    };

    std::uint32_t numberIn(Shared& shared, const Triple& key) {
        const auto [place, fresh] = shared.keys.numberOf(key);
        if (fresh) {
            vertices_.normals.emplace_back(0);
            shared.numbers.push_back(static_cast<std::uint32_t>(vertices_.normals.size()));
        }
        return shared.numbers[place];
    }

    Vertices& vertices_;
    Shared flat_;
    Shared smooth_;
};

/// Gives normals to the faces that have none: smooth where the faces of one smoothing group meet at a position, and
/// flat otherwise. If the file has no `s`, it does so only within those `shapes` whose other faces have normals.
/// The indices of normals must have been checked.
void supplyNormals(std::span<const std::span<const Run>> shapes, Faces& faces, Vertices& vertices) {
    if (!faces.statesSmoothing && vertices.normals.empty()) {
        return;
    }
    const auto hasNormal = [](const Corner& corner) { return corner[normalSlot] != 0; };
    const auto hasNormals = [&](const Run& run) {
        return std::ranges::any_of(std::span(faces.corners).subspan(run.first, run.end - run.first), hasNormal);
    };
    Smoother smoother(vertices);
    for (const std::span<const Run> shape : shapes) {
        if (!faces.statesSmoothing && std::ranges::none_of(shape, hasNormals)) {
            continue;
        }
        for (const Run& run : shape) {
            faces.forEachIn(run, [&](std::span<Corner> corners) {
                if (run.kind == Primitive::Triangles && !hasNormal(corners[0])) {
                    smoother.supply(corners, run.state.smoothing);
                }
            });
        }
    }
}

/// The faces of one `o` and `g`, which become one object.
using Shape = std::span<const Run>;

class ObjReader {
public:
    ObjReader(const Source& source, SceneBuilder& scene) : source_(source), scene_(scene), library_(source) {}

    void read() {
        parse(source_.decode(source_.bytes));
        checkTheEnd();
        dropBadAttributes();
        const std::vector<Shape> shapes = gatherShapes();
        supplyNormals(shapes, faces_, vertices_);
        addMaterials();
        std::vector<BuiltMesh> meshes(shapes.size());
        parallelFor(shapes.size(), 1 + shapes.size() / 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                meshes[i] = meshOf(shapes[i]);
            }
        });
        addNodes(shapes, meshes);
    }

private:
    /// In two passes side by side. If both meet a fault, the one among the vertices is told.
    void parse(const QByteArray& text) {
        std::exception_ptr faultInFaces;
        parallelEach(2, [&](std::size_t pass) {
            if (pass == 0) {
                vertices_ = readVertices(viewOf(text), source_);
                return;
            }
            try {
                faces_ = readFaces(viewOf(text), library_, source_);
            } catch (const Error&) {
                faultInFaces = std::current_exception();
            }
        });
        if (faultInFaces) {
            std::rethrow_exception(faultInFaces);
        }
    }

    void checkTheEnd() {
        const std::size_t count = vertices_.positions.size();
        if (faces_.runs.empty() && count > 0) {
            source_.warnings.add(
                Text::tr("It has no faces, so its vertices are shown as points. It may be cut short."));
            for (std::uint32_t number = 1; number <= count; ++number) {
                faces_.corners.push_back({number, 0, 0});
            }
            faces_.runs.push_back({faces_.last, Primitive::Points, 1, 0, count});
        } else if (faces_.positionsAtLastFace < count &&
                   std::ranges::max(faces_.corners)[positionSlot] <= faces_.positionsAtLastFace) {
            source_.warnings.add(Text::tr("It ends with vertices that no face uses: the file may be cut short."));
        }
    }

    /// Leaves each face with texture coordinates, and with normals, on all of its corners or on none.
    void dropBadAttributes() {
        std::atomic<std::size_t> stripped = 0;
        const auto check = [&](std::span<Corner> corners, int slot, std::size_t count) {
            const auto [low, high] =
                std::ranges::minmax(corners, {}, [&](const Corner& corner) { return corner[slot]; });
            if (high[slot] > count || (low[slot] == 0 && high[slot] > 0)) {
                stripped += high[slot] > count ? 1 : 0;
                std::ranges::for_each(corners, [&](Corner& corner) { corner[slot] = 0; });
            }
        };
        parallelFor(faces_.runs.size(), 1 + faces_.runs.size() / 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t run = begin; run < end; ++run) {
                faces_.forEachIn(faces_.runs[run], [&](std::span<Corner> corners) {
                    check(corners, uvSlot, vertices_.uvs.size());
                    check(corners, normalSlot, vertices_.normals.size());
                });
            }
        });
        source_.warnings.addCount(
            Text::tr("Faces lost texture coordinates or normals whose index is out of range: %1."), stripped);
    }

    std::vector<Shape> gatherShapes() {
        std::vector<Run>& runs = faces_.runs;
        const auto owner = [](const Run& run) { return std::pair(run.state.object, run.state.group); };
        std::ranges::stable_sort(runs, {}, owner);
        std::vector<Shape> shapes;
        for (auto first = runs.begin(); first != runs.end(); first += std::ssize(shapes.back())) {
            shapes.emplace_back(first, std::ranges::upper_bound(first, runs.end(), owner(*first), {}, owner));
        }
        return shapes;
    }

    void addMaterials() {
        materials_.resize(faces_.materials.size(), none);
        for (const Run& run : faces_.runs) {
            if (const std::uint32_t number = run.state.material; number != 0 && materials_[number] == none) {
                Material material = library_.material(faces_.materials[number]);
                if (material.textures[Material::BaseColour].image) {
                    textured_.insert(number);
                }
                materials_[number] = scene_.addMaterial(std::move(material));
            }
        }
    }

    /// `none` if the corner has no position.
    std::uint32_t vertexFor(const Corner& corner, TripleNumbering& numbering, MeshBuilder& mesh,
                            bool isTextured) const {
        const std::uint32_t position = corner[positionSlot] - 1;
        if (position >= vertices_.positions.size()) {
            return none;
        }
        const auto [vertex, fresh] = numbering.numberOf(corner);
        if (fresh) {
            mesh.addVertex(vertices_.positions[position]);
            if (!vertices_.colours.empty() && !(isTextured && corner[uvSlot] != 0)) { // a scan has its colours in both
                mesh.setColour(displayColour(glm::vec4(vertices_.colours[position], 1)));
            }
            if (corner[uvSlot] != 0) {
                mesh.setUv(vertices_.uvs[corner[uvSlot] - 1]);
            }
            if (corner[normalSlot] != 0) {
                mesh.setNormal(vertices_.normals[corner[normalSlot] - 1]);
            }
        }
        return vertex;
    }

    BuiltMesh meshOf(Shape shape) {
        std::size_t cornerCount = 0;
        for (const Run& run : shape) {
            cornerCount += run.end - run.first;
        }
        MeshBuilder mesh;
        mesh.reserve(cornerCount / 4, shape[0].end - shape[0].first);
        TripleNumbering numbering(cornerCount / 3);
        std::vector<std::uint32_t> face;
        for (const Run& run : shape) {
            const MaterialId material = materials_[run.state.material];
            const bool isTextured = textured_.contains(run.state.material);
            face.resize(run.size);
            faces_.forEachIn(run, [&](std::span<const Corner> corners) {
                std::ranges::transform(corners, face.begin(), [&](const Corner& corner) {
                    return vertexFor(corner, numbering, mesh, isTextured);
                });
                if (run.kind == Primitive::Triangles) {
                    mesh.addFace(face, material);
                } else if (run.kind == Primitive::Lines) {
                    mesh.addPolyline(face, material);
                } else {
                    std::ranges::for_each(face, [&](std::uint32_t point) { mesh.addPoint(point, material); });
                }
            });
        }
        const bool sharesNone = mesh.vertexCount() == cornerCount;
        return std::move(mesh).build({}, sharesNone ? MeshBuilder::Vertices::Weld : MeshBuilder::Vertices::Keep);
    }

    /// An `o` becomes a group only if a `g` divides or renames it.
    void addNodes(std::span<const Shape> shapes, std::span<BuiltMesh> meshes) {
        NodeId parent = none;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const State& state = shapes[i].front().state;
            const std::string& object = faces_.objects[state.object];
            const std::string& group = faces_.groups[state.group];
            if (i == 0 || shapes[i - 1].front().state.object != state.object) {
                const bool divided = i + 1 < shapes.size() && shapes[i + 1].front().state.object == state.object;
                const bool grouped = !object.empty() && (divided || (!group.empty() && group != object));
                parent = grouped ? scene_.addNode({.node = {.name = object}, .placeholder = true}) : none;
            }
            const MeshId mesh = scene_.addMesh(std::move(meshes[i]));
            scene_.addNode({.node = {.name = group.empty() ? object : group, .parent = parent, .mesh = mesh},
                            .placeholder = true});
        }
    }

    const Source& source_;
    SceneBuilder& scene_;
    MaterialLibrary library_;
    Vertices vertices_;
    Faces faces_;
    std::vector<MaterialId> materials_; ///< for each of `faces_.materials`
    IdSet textured_;                    ///< the places of those with a colour texture
};

} // namespace

} // namespace lariat::obj

void lariat::readObj(const Source& source, SceneBuilder& scene) {
    obj::ObjReader(source, scene).read();
}
