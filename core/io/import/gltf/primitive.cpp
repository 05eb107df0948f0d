#include "core/io/import/gltf/materials.h"

#include "core/base/limits.h"
#include "core/io/import/gltf/accessor.h"
#include "core/mesh/posing.h"
#include "core/mesh/vertices.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace lariat::gltf {
namespace {

/// A primitive under KHR_draco_mesh_compression, unpacked.
struct DracoPrimitive {
    struct Attribute {
        std::vector<char> bytes;
        Table table; ///< over `bytes`
    };

    std::map<std::string_view, Attribute> attributes;
    std::vector<std::uint32_t> triangles; ///< empty for a point cloud
};

Error dracoError(const std::string& cause) {
    return Error(Text::tr("Its Draco-compressed data cannot be unpacked (%1).").arg(QString::fromStdString(cause)));
}

/// The larger of the counts of faces and points that open a stream of version 2.2 or later. Draco takes room for them
/// before it can be asked. A fault is left for Draco to report.
std::uint32_t statedElements(draco::DecoderBuffer buffer) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) {
        return 0;
    }
    buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor));
    if (draco::GeometryMetadata skipped; (header.flags & METADATA_FLAG_MASK) != 0) {
        draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &skipped);
    }
    std::array<std::uint32_t, 2> counts{};
    if (header.encoder_type == draco::POINT_CLOUD) {
        buffer.Decode(counts.data());
    } else if (buffer.bitstream_version() >= DRACO_BITSTREAM_VERSION(2, 2)) {
        buffer.Advance(header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING ? 1 : 0); // its kind of traversal
        for (std::uint32_t& count : counts) {
            draco::DecodeVarint(&count, &buffer);
        }
    }
    return std::ranges::max(counts);
}

DracoPrimitive::Attribute attributeOf(const draco::PointCloud& points, std::size_t id) {
    static const std::map<draco::DataType, Component> components{
        {draco::DT_INT8, Component::Byte},    {draco::DT_UINT8, Component::UnsignedByte},
        {draco::DT_INT16, Component::Short},  {draco::DT_UINT16, Component::UnsignedShort},
        {draco::DT_INT32, Component::Int},    {draco::DT_UINT32, Component::UnsignedInt},
        {draco::DT_FLOAT32, Component::Float}};
    const draco::PointAttribute* const from = points.GetAttributeByUniqueId(static_cast<std::uint32_t>(id));
    if (from == nullptr || !components.contains(from->data_type())) {
        throw dracoError("it lacks attribute " + std::to_string(id));
    }
    const std::size_t columns = from->num_components();
    const std::size_t stride = columns * draco::DataTypeLength(from->data_type());
    DracoPrimitive::Attribute attribute{std::vector<char>(points.num_points() * stride), {}};
    for (draco::PointIndex point(0); point < points.num_points(); ++point) {
        const draco::AttributeValueIndex value = from->mapped_index(point);
        if (value.value() >= from->size()) {
            throw dracoError("a point has no value");
        }
        std::copy_n(from->GetAddress(value), stride, attribute.bytes.data() + point.value() * stride);
    }
    attribute.table = {attribute.bytes.data(),           points.num_points(), columns, stride,
                       components.at(from->data_type()), from->normalized()};
    return attribute;
}

/// `extension` is the primitive's. Throws `Error` if the data is damaged.
DracoPrimitive unpackDraco(File& file, const Json& extension) {
    const std::string_view packed = file.bytesOfView(extension["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    limits::requireMeshElements(statedElements(buffer));
    const auto unpacked = draco::Decoder().DecodePointCloudFromBuffer(&buffer); // a mesh is a kind of point cloud
    if (!unpacked.ok()) {
        throw dracoError(unpacked.status().error_msg_string());
    }
    const draco::PointCloud& points = *unpacked.value();
    limits::requireMeshElements(points.num_points());
    DracoPrimitive primitive;
    for (const Json& id : extension["attributes"].members()) {
        primitive.attributes[id.key()] = attributeOf(points, id.index());
    }
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&points)) {
        primitive.triangles.reserve(std::size_t{mesh->num_faces()} * 3);
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            for (const draco::PointIndex& corner : mesh->face(face)) {
                primitive.triangles.push_back(corner.value());
            }
        }
    }
    return primitive;
}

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
