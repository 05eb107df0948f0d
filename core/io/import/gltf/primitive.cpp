#include "core/io/import/gltf/primitive.h"

#include "core/base/limits.h"
#include "core/io/import/gltf/accessor.h"
#include "core/io/import/gltf/unpack_draco.h"
#include "core/mesh/posing.h"
#include "core/mesh/vertices.h"

namespace lariat::gltf {
namespace {

enum Mode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

/// Turns strips, loops and fans into separate lines and triangles. Returns their kind.
Primitive separate(std::vector<std::uint32_t>& indices, std::size_t mode) {
    if (mode > TriangleFan) {
        throw Error(Text::tr("A primitive has the unknown mode %1.").arg(mode));
    }
    const Primitive kind =
        mode == Points ? Primitive::Points : (mode < Triangles ? Primitive::Lines : Primitive::Triangles);
    if (mode == Points || mode == Lines || mode == Triangles) {
        indices.resize(indices.size() - indices.size() % static_cast<std::size_t>(kind));
        return kind;
    }
    const std::vector<std::uint32_t> run = std::exchange(indices, {});
    for (std::size_t i = static_cast<std::size_t>(kind) - 1; i < run.size(); ++i) {
        if (mode == TriangleFan) {
            indices.insert(indices.end(), {run[0], run[i - 1], run[i]});
        } else if (mode == TriangleStrip) { // every other one is wound the other way
            indices.insert(indices.end(), {run[i - 2 + i % 2], run[i - 1 - i % 2], run[i]});
        } else {
            indices.insert(indices.end(), {run[i - 1], run[i]});
        }
    }
    if (mode == LineLoop && run.size() > 2) {
        indices.insert(indices.end(), {run.back(), run.front()});
    }
    return kind;
}

/// The rows below `count` that are to be read for `indices`, which then count among those. Thousands of primitives
/// may share one accessor, so none may read much more of it than it uses.
std::vector<std::uint32_t> takeRows(std::vector<std::uint32_t>& indices, std::size_t count) {
    if (count <= 2 * indices.size()) {
        return Accessor::firstRows(count);
    }
    std::vector<std::uint32_t> rows;
    std::ranges::copy_if(indices, std::back_inserter(rows), [&](std::uint32_t index) { return index < count; });
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    for (std::uint32_t& index : indices) { // one that was out of range stays so
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(rows, index) - rows.begin());
    }
    return rows;
}

/// The vertices of one primitive.
class Vertices {
public:
    Vertices(File& file, const Json& primitive) : file_(file), attributes_(primitive["attributes"]) {
        if (const Json extension = primitive["extensions"]["KHR_draco_mesh_compression"]) {
            draco_ = unpackDraco(file, extension);
        }
        count_ = accessorOf(attributes_["POSITION"], true).size();
        limits::requireMeshElements(count_);
        if (!draco_.triangles.empty()) {
            indices = std::move(draco_.triangles);
        } else {
            indices =
                primitive["indices"] ? Accessor(file, primitive["indices"]).readIndices() : Accessor::firstRows(count_);
            kind = separate(indices, primitive["mode"].index(Triangles));
        }
        rows_ = takeRows(indices, count_);
    }

    /// An attribute of the primitive, or of one of its morph targets. Empty if there is none.
    template <class Vector>
    [[nodiscard]] std::vector<Vector> read(const std::string& name, const Json& target = {}, float fill = 0) const {
        const Json reference = (target ? target : attributes_)[name];
        if (!reference) {
            return {};
        }
        Accessor accessor = accessorOf(reference, !target);
        if (accessor.size() < count_) {
            file_.source.warnings.add(
                Text::tr("The attribute %1 was left out where it has fewer values than there are vertices.")
                    .arg(toQString(name)));
            return {};
        }
        if (name == "COLOR_0" || name.starts_with("WEIGHTS_")) {
            accessor.normalise();
        }
        return accessor.read(rows_, Vector(fill));
    }

    /// The same, with the way in which an export should store it. Nothing if a mesh cannot carry it.
    [[nodiscard]] std::optional<CarriedAttribute> carried(const std::string& name, const Json& target) const {
        using enum CarriedAttribute::Storage;
        static const std::map<Component, CarriedAttribute::Storage> integers{{Component::Byte, Byte},
                                                                             {Component::UnsignedByte, UnsignedByte},
                                                                             {Component::Short, Short},
                                                                             {Component::UnsignedShort, UnsignedShort}};
        const Json reference = (target ? target : attributes_)[name];
        if (!reference) {
            return std::nullopt;
        }
        if (file_.accessors[reference]["type"].text().starts_with("MAT")) {
            file_.source.warnings.add(
                Text::tr("The vertex attribute %1 was left out, since it is a matrix.").arg(toQString(name).left(100)));
            return std::nullopt;
        }
        const Accessor accessor = accessorOf(reference, !target);
        CarriedAttribute attribute{
            {.name = name, .columns = static_cast<std::uint8_t>(std::min<std::size_t>(accessor.columns(), 4))},
            read<glm::vec4>(name, target)};
        // Other attributes are integers only by an extension.
        const bool mayBeIntegers = name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") ||
                                   name.starts_with("COLOR_") || name.starts_with('_');
        if (!target && mayBeIntegers && integers.contains(accessor.statedType())) {
            attribute.layout.storage = integers.at(accessor.statedType());
            attribute.layout.normalised = accessor.isNormalised() || name.starts_with("WEIGHTS_");
        }
        return attribute.values.empty() ? std::nullopt : std::optional(std::move(attribute));
    }

    std::vector<std::uint32_t> indices;
    Primitive kind = Primitive::Triangles;

private:
    [[nodiscard]] Accessor accessorOf(const Json& reference, bool mayBePacked) const {
        const auto packed = draco_.attributes.find(reference.key());
        return {file_, reference, mayBePacked && packed != draco_.attributes.end() ? &packed->second.table : nullptr};
    }

    File& file_;
    Json attributes_;
    DracoPrimitive draco_;
    std::size_t count_ = 0;
    std::vector<std::uint32_t> rows_;
};

/// Leaves each tangent a unit vector with a sign, or marks its vertex as having none.
void mendTangents(std::span<glm::vec4> tangents) {
    for (glm::vec4& tangent : tangents) {
        const bool isUnit = std::abs(glm::length(glm::vec3(tangent)) - 1) < 1e-5F;
        const Vec3 along = isUnit ? Vec3(tangent) : unitOr(Vec3(tangent), Vec3(0.0));
        tangent = along == Vec3(0.0) ? glm::vec4(0) : glm::vec4(along, tangent.w < 0 ? -1 : 1);
    }
}

/// The names of a primitive's attributes in the mesh, by those in the file. The sets of texture coordinates that are
/// drawn come first.
std::map<std::string, std::string, std::less<>> renamedUvSets(const Json& attributes, const UvSources& uvSources) {
    std::map<std::string, std::string, std::less<>> names;
    const auto add = [&](std::size_t set) {
        names.try_emplace("TEXCOORD_" + std::to_string(set), "TEXCOORD_" + std::to_string(names.size()));
    };
    std::ranges::for_each(uvSources, add);
    for (std::size_t set = 0; attributes["TEXCOORD_" + std::to_string(set)]; ++set) {
        add(set);
    }
    return names;
}

/// Gives `mesh`, which is as yet as the file stores it, all else that the primitive has for its vertices.
void carryTheRest(MeshData& mesh, const Vertices& vertices, const Json& primitive, const UvSources& uvSources,
                  const Pose& pose) {
    constexpr std::array<std::string_view, 3> posed{"POSITION", "NORMAL", "TANGENT"};
    constexpr std::array<std::string_view, 3> drawn{"TEXCOORD_0", "TEXCOORD_1", "COLOR_0"};
    const std::vector<Json> targets = primitive["targets"].items();
    const bool isPosed =
        !pose.joints.empty() || std::ranges::any_of(pose.weights, [](double weight) { return weight != 0; });
    const auto uvSets = renamedUvSets(primitive["attributes"], uvSources);
    const auto carry = [&](const std::string& name, int target) {
        const std::string own = uvSets.contains(name) ? uvSets.at(name) : name;
        const bool isOfSkin = name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
        if (target == CarriedAttribute::noTarget &&
            (std::ranges::count(drawn, own) > 0 || (!isPosed && std::ranges::count(posed, own) > 0) ||
             (isOfSkin && pose.joints.empty()))) {
            return;
        }
        if (std::optional<CarriedAttribute> attribute = vertices.carried(name, target < 0 ? Json() : targets[target])) {
            attribute->layout.target = target;
            attribute->layout.name = own;
            attribute->layout.weight =
                target >= 0 && target < std::ssize(pose.weights) ? toFloat(pose.weights[target]) : 0;
            mesh.carried.push_back(std::move(*attribute));
        }
        limits::requireMeshBytes(mesh.carried.size() * mesh.positions.size() * sizeof(glm::vec4));
    };
    for (const Json& attribute : primitive["attributes"].members()) {
        carry(std::string(attribute.key()), CarriedAttribute::noTarget);
    }
    for (int target = 0; target < std::ssize(targets); ++target) {
        for (const Json& attribute : targets[target].members()) {
            carry(std::string(attribute.key()), target);
        }
        if (mesh.targetCount() <= target) { // it keeps its number all the same
            const float weight = target < std::ssize(pose.weights) ? toFloat(pose.weights[target]) : 0;
            mesh.carried.push_back({{.target = target, .name = "POSITION", .columns = 3, .weight = weight},
                                    std::vector(mesh.positions.size(), glm::vec4(0))});
            limits::requireMeshBytes(mesh.carried.size() * mesh.positions.size() * sizeof(glm::vec4));
        }
    }
    std::ranges::stable_sort(mesh.carried, {}, &CarriedAttribute::key);
    mesh.carried.erase(std::ranges::unique(mesh.carried, {}, &CarriedAttribute::key).begin(), mesh.carried.end());
}

} // namespace

MeshData readPrimitive(File& file, const Json& primitive, const UvSources& uvSources, const Pose& pose) {
    if (!primitive["attributes"]["POSITION"]) { // glTF says to skip it
        file.source.warnings.add(Text::tr("Primitives without positions were left out."));
        return {};
    }
    Vertices vertices(file, primitive);
    MeshData mesh;
    mesh.positions = vertices.read<glm::vec3>("POSITION");
    mesh.normals = vertices.read<glm::vec3>("NORMAL");
    if (!mesh.normals.empty()) {
        mesh.tangents = vertices.read<glm::vec4>("TANGENT");
    }
    for (std::size_t set = 0; set < mesh.uvs.size(); ++set) {
        mesh.uvs[set] = vertices.read<glm::vec2>("TEXCOORD_" + std::to_string(uvSources[set]));
    }
    std::ranges::transform(vertices.read<glm::vec4>("COLOR_0", {}, 1), std::back_inserter(mesh.colours), linearColour);
    carryTheRest(mesh, vertices, primitive, uvSources, pose);
    applyPose(mesh, pose.joints);
    mendTangents(mesh.tangents);
    mesh.indices = std::move(vertices.indices);
    mesh.closePart(vertices.kind);
    return mesh;
}

} // namespace lariat::gltf
