#include "core/io/import/gltf/unpack_draco.h"

#include "core/base/limits.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace lariat::gltf {
namespace {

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

} // namespace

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

} // namespace lariat::gltf
