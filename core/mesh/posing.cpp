#include "core/mesh/posing.h"

#include "core/mesh/vertices.h"

namespace lariat {
namespace {

void applyTargets(MeshData& mesh) {
    for (const CarriedAttribute& target : mesh.carried) {
        const auto shift = [&]<class Vector>(std::vector<Vector>& values, std::string_view name) {
            for (std::size_t vertex = 0; target.layout.name == name && vertex < values.size(); ++vertex) {
                values[vertex] += Vector(target.values[vertex]) * target.layout.weight;
            }
        };
        if (target.layout.weight != 0) {
            shift(mesh.positions, "POSITION");
            shift(mesh.normals, "NORMAL");
            shift(mesh.tangents, "TANGENT");
        }
    }
}

void applySkin(MeshData& mesh, std::span<const Affine> joints) {
    std::vector<Affine> sums(mesh.positions.size(), Affine{Mat3(0.0), Vec3(0.0)});
    std::vector<double> totals(sums.size());
    for (int set = 0;; ++set) {
        const CarriedAttribute* const numbers = mesh.carriedAs("JOINTS_" + std::to_string(set));
        const CarriedAttribute* const weights = mesh.carriedAs("WEIGHTS_" + std::to_string(set));
        if (numbers == nullptr || weights == nullptr) {
            break;
        }
        for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                const double weight = weights->values[vertex][i];
                const double number = numbers->values[vertex][i];
                if (weight > 0 && number >= 0 && number < static_cast<double>(joints.size())) {
                    const Affine& joint = joints[static_cast<std::size_t>(number)];
                    sums[vertex].linear += joint.linear * weight;
                    sums[vertex].translation += joint.translation * weight;
                    totals[vertex] += weight;
                }
            }
        }
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        const Vec3 posed = sums[vertex] * Vec3(mesh.positions[vertex]) / totals[vertex];
        if (totals[vertex] == 0 || !inRange(posed)) {
            continue;
        }
        mesh.positions[vertex] = posed;
        if (!mesh.normals.empty()) {
            mesh.normals[vertex] = unitOr(sums[vertex].normalMatrix() * Vec3(mesh.normals[vertex]), Vec3(0.0));
        }
        if (!mesh.tangents.empty()) {
            mesh.tangents[vertex] = transformedTangent(mesh.tangents[vertex], sums[vertex]);
        }
    }
}

} // namespace

void applyPose(MeshData& mesh, std::span<const Affine> joints) {
    applyTargets(mesh);
    if (!joints.empty()) {
        applySkin(mesh, joints);
    }
}

} // namespace lariat
