#pragma once

#include "core/revisions/compare.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QRegularExpression>
#include <map>

namespace lariat::test {

/// Boxes written as "GROUP/NAME@X" or "GROUP/NAME@X#GUID", with spaces between.
inline SceneData boxes(const QString& text) {
    SceneData data;
    std::map<QString, NodeId> groups{{"", data.add(Node{"Model"})}};
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
        const QStringList parts = word.split(QRegularExpression("[/@#]"));
        if (!groups.contains(parts[0])) {
            groups[parts[0]] = data.add(Node{parts[0].toStdString(), 0});
        }
        const NodeId id = addObject(data, parts[1].toStdString(), boxMesh(Vec3(0.5)),
                                    Affine::translate({parts[2].toDouble(), 0, 0}), groups[parts[0]]);
        data.properties[id] = parts.size() > 3 ? makeProperties({{"IFC GUID", parts[3].toStdString()}}) : nullptr;
    }
    return data;
}

/// An object as its designer means it, whichever way a file holds it.
struct Piece {
    std::string name;
    int group = 0;
    GeometryPtr shape;
    Affine world{};
    std::string guid{};
    std::string grade = "A";
    std::string material = "Steel";
};

/// By serial number, which no scene shows.
using Design = std::map<int, Piece>;

/// A scene, and the serial number of each of its objects.
struct Drawing {
    SceneData data;
    std::map<NodeId, int> serials{};
};

template <class T>
void shuffle(std::vector<T>& items, Random& random) {
    for (std::size_t count = items.size(); count > 1; --count) {
        std::swap(items[count - 1], items[random.below(count)]);
    }
}

/// About a metre across, and without symmetry.
inline GeometryPtr lump(Random& random) {
    MeshData mesh = random.chance(0.5) ? boxMesh({1, 0.6, 0.4}) : ringMesh(0.5, 0.1, 7, 4);
    for (glm::vec3& position : mesh.positions) {
        position += glm::vec3(random.point(0.04));
    }
    return makeGeometry(std::move(mesh));
}

inline Vec3 gridPlace(int serial) {
    return Vec3(glm::ivec3(serial % 9, 0, serial / 9)) * 4.0;
}

/// Half of the pieces are called "Bolt", and have one of two shapes.
inline Design randomDesign(Random& random, int count, bool guids, const Vec3& site = Vec3(0.0)) {
    const std::array bolts{lump(random), lump(random)};
    Design design;
    for (int serial = 0; serial < count; ++serial) {
        const bool bolt = random.chance(0.5);
        design[serial] = {bolt ? "Bolt" : "Part " + std::to_string(serial),
                          static_cast<int>(random.below(3)),
                          bolt ? bolts.at(random.below(2)) : lump(random),
                          {random.rotation(), site + gridPlace(serial)},
                          guids ? "G" + std::to_string(serial) : ""};
    }
    return design;
}

/// The triangles of `shape` under `transform`, in another order, from other corners, and sharing no vertices.
inline GeometryPtr rewritten(const Geometry& shape, const Affine& transform, Random& random) {
    std::vector<std::uint32_t> firsts = shape.data().primitives();
    shuffle(firsts, random);
    MeshData mesh;
    for (const std::uint32_t first : firsts) {
        for (std::uint32_t corner = random.below(3), end = corner + 3; corner < end; ++corner) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.emplace_back(transform * shape.data().corner(first + corner % 3));
        }
    }
    mesh.closePart(Primitive::Triangles);
    return makeGeometry(std::move(mesh));
}

/// One of the many ways to write the design down. `baked` is the share of the pieces whose place is in their vertices.
inline Drawing draw(const Design& design, Random& random, double baked, const Vec3& site = Vec3(0.0)) {
    Drawing drawing;
    SceneData& data = drawing.data;
    const NodeId model = data.add(Node{"Model " + std::to_string(random.below(1000)), none, Affine::translate(site)});
    std::array<NodeId, 3> groups{};
    for (std::size_t group = 0; group < groups.size(); ++group) {
        groups.at(group) =
            data.add(Node{"Group " + std::to_string(group), model, {random.rotation(), random.point(5)}});
    }
    std::vector<std::pair<int, Piece>> pieces(design.begin(), design.end());
    shuffle(pieces, random);
    for (const auto& [serial, piece] : pieces) {
        const NodeId parent = groups.at(piece.group);
        const Affine local = *(data.locals[model] * data.locals[parent]).inverse() * piece.world;
        const bool bake = random.chance(baked);
        Material material;
        material.name = piece.material;
        const MeshId mesh =
            data.add(Mesh{{}, bake ? rewritten(*piece.shape, local, random) : piece.shape, {data.add(material)}});
        std::vector<Property> properties{{"grade", piece.grade}, {"supplier", "Acme"}};
        if (!piece.guid.empty()) {
            properties.push_back({"IFC GUID", piece.guid});
        }
        shuffle(properties, random);
        drawing
            .serials[data.add(Node{piece.name, parent, bake ? Affine() : local, mesh, 0, makeProperties(properties)})] =
            serial;
    }
    return drawing;
}

/// What was done to a design, by serial number.
struct Record {
    std::map<int, Fate> fates;
    std::map<int, double> shifts; ///< how far those went that were moved without a turn
};

inline void reshape(Piece& piece, Random& random) {
    MeshData mesh = piece.shape->data();
    const std::uint32_t way = random.below(4);
    if (way == 0) {
        mesh.positions[mesh.indices.front()] += glm::vec3(glm::normalize(mesh.faceNormal(0)) * 0.002);
    } else if (way == 1) {
        mesh.indices.resize(mesh.parts.front().count -= 3);
    } else {
        piece.world = piece.world * Affine::scale(way == 2 ? Vec3(1.01) : Vec3(-1, 1, 1));
    }
    piece.shape = makeGeometry(std::move(mesh));
}

/// Changes about half of the pieces, and adds some. None moves so far that it could be taken for its neighbour.
inline Record revise(Design& design, Random& random) {
    Record record;
    const int count = static_cast<int>(design.size());
    const Vec3 site = design[0].world.translation;
    for (int serial = 0; serial < count; ++serial) {
        Piece& piece = design[serial];
        const std::uint32_t way = random.below(14);
        if (way == 0) {
            const int fresh = count + serial;
            design[fresh] = {piece.name, piece.group, lump(random), Affine::translate(site + gridPlace(fresh)),
                             piece.guid.empty() ? "" : "New" + piece.guid};
            record.fates[fresh] = Fate::Added;
        } else if (way == 1) {
            design.erase(serial);
            record.fates[serial] = Fate::Removed;
        } else if (way == 2) {
            record.shifts[serial] = random.chance(0.5) ? 0.002 : 1;
            piece.world.translation += glm::normalize(random.point(1)) * record.shifts[serial];
            piece.grade = "B"; // which does not make it merely changed
            record.fates[serial] = Fate::Moved;
        } else if (way == 3) {
            piece.world.linear = rotationAbout(random.point(1), random.between(0.02, 3)) * piece.world.linear;
            record.fates[serial] = Fate::Moved;
        } else if (way == 4) {
            reshape(piece, random);
            record.fates[serial] = Fate::Reshaped;
        } else if (way == 5 || (way == 6 && !piece.guid.empty())) {
            (way == 6 ? piece.name : (random.chance(0.5) ? piece.grade : piece.material)) = "Other";
            record.fates[serial] = Fate::Changed;
        } else if (way == 7 && !piece.guid.empty()) {
            piece.group = (piece.group + 1) % 3;
            record.fates[serial] = Fate::Changed;
        }
    }
    return record;
}

} // namespace lariat::test
