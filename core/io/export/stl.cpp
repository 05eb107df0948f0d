#include "core/base/error.h"
#include "core/io/export/baking.h"
#include "core/io/export/buffered_file.h"
#include "core/io/export/task.h"

namespace lariat {
namespace {

/// A normal, and three corners.
using Facet = std::array<Vec3, 4>;

void writeBinaryFacet(BufferedFile& file, const Facet& facet) {
    file.binary(std::array<glm::vec3, 4>{facet[0], facet[1], facet[2], facet[3]});
    file.binary(std::uint16_t{0});
}

void writeTextFacet(BufferedFile& file, const Facet& facet) {
    (file << "facet normal").numbers(glm::vec3(facet[0])) << "\nouter loop\n";
    for (const Vec3& corner : std::span(facet).subspan(1)) {
        (file << "vertex").numbers(corner) << "\n";
    }
    file << "endloop\nendfacet\n";
}

} // namespace

void writeStl(ExportTask& task) {
    task.note(Text::tr("STL holds only triangles: no names, groups, properties, materials or colours."));
    const auto isInOtherUnit = [&](NodeId id) {
        const ModelId model = task.scene.origin(id).model;
        return model != none && task.scene.model(model).unit != 1;
    };
    if (!task.options.unit && std::ranges::any_of(task.objects, isInOtherUnit)) {
        task.note(Text::tr("STL states no unit, and this one is in metres, not in that of its source. For a slicer, "
                           "choose millimetres with Z up."));
    }
    constexpr double millimetre = 1e-3;
    const bool asText = task.needsDoubles(millimetre);
    if (asText) {
        task.note(
            Text::tr("This far from the origin, floats do not keep millimetres, so the STL was written as text. Many "
                     "programs will round it still: export at the origin for those."));
    } else if (task.needsDoubles()) {
        task.note(Text::tr("This far from the origin, STL's floats round positions by more than 0.1 mm. Export at the "
                           "origin, or as glb."));
    }
    std::size_t triangles = 0;
    for (const NodeId id : task.objects) {
        triangles += task.scene.geometry(id).triangleCount();
        if (task.scene.geometry(id).hasLinesOrPoints()) {
            task.note(Text::tr("Lines and points were left out."));
        }
    }
    if (triangles > std::numeric_limits<std::uint32_t>::max()) {
        throwCannotWrite(task.path, Text::tr("there are too many triangles for STL"));
    }

    BufferedFile file(task.path, task.tally);
    if (asText) {
        file << "solid\n";
    } else {
        file.binary(std::array<char, 80>{"Binary STL from Lariat"}); // never a name: "solid" would make it read as text
        file.binary(static_cast<std::uint32_t>(triangles));
    }
    for (std::size_t i = 0; i < task.objects.size(); ++i) {
        task.progress.report(i, task.objects.size());
        const MeshData& mesh = task.scene.geometry(task.objects[i]).data();
        const Affine toFile = task.toFile(task.objects[i]);
        const bool mirrored = toFile.mirrors();
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            const glm::uvec3 corners = wound(mesh, first, mirrored);
            const Vec3 a = toFile * Vec3(mesh.positions[corners.x]);
            const Vec3 b = toFile * Vec3(mesh.positions[corners.y]);
            const Vec3 c = toFile * Vec3(mesh.positions[corners.z]);
            (asText ? writeTextFacet : writeBinaryFacet)(file, {unitOr(glm::cross(b - a, c - a), Vec3(0.0)), a, b, c});
        });
    }
    file << (asText ? "endsolid\n" : "");
    file.commit();
}

} // namespace lariat
