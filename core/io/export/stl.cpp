#include "core/base/error.h"
#include "core/io/export/baking.h"
#include "core/io/export/job.h"

namespace lariat {

void writeStl(ExportJob& job) {
    job.note(Text::tr("STL holds only triangles: no names, groups, properties, materials or colours."));
    if (job.needsDoubles()) {
        job.note(Text::tr("This far from the origin, STL's floats round positions by more than 0.1 mm. Export at the "
                          "origin, or as glb."));
    }
    std::size_t triangles = 0;
    for (const NodeId id : job.objects) {
        triangles += job.scene.geometry(id).triangleCount();
        if (job.scene.geometry(id).hasLinesOrPoints()) {
            job.note(Text::tr("Lines and points were left out."));
        }
    }
    if (triangles > std::numeric_limits<std::uint32_t>::max()) {
        throwCannotWrite(job.path, Text::tr("there are too many triangles for STL"));
    }

    BufferedFile file(job.path);
    file.binary(std::array<char, 80>{"Binary STL from Lariat"}); // never a name: "solid" would make it read as text
    file.binary(static_cast<std::uint32_t>(triangles));
    for (std::size_t i = 0; i < job.objects.size(); ++i) {
        job.progress.report(i, job.objects.size());
        const MeshData& mesh = job.scene.geometry(job.objects[i]).data();
        const Affine toFile = job.toFile(job.objects[i]);
        const bool mirrored = toFile.mirrors();
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            const glm::uvec3 corners = wound(mesh, first, mirrored);
            const Vec3 a = toFile * Vec3(mesh.positions[corners.x]);
            const Vec3 b = toFile * Vec3(mesh.positions[corners.y]);
            const Vec3 c = toFile * Vec3(mesh.positions[corners.z]);
            file.binary(std::array<glm::vec3, 4>{unitOr(glm::cross(b - a, c - a), Vec3(0.0)), a, b, c});
            file.binary(std::uint16_t{0});
        });
    }
    file.commit();
}

} // namespace lariat
