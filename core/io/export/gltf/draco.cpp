#include "core/io/export/gltf/shape.h"

#include <draco/compression/expert_encode.h>

#include <bit>

namespace lariat::gltf_export {
namespace {

constexpr int dracoDirectionBits = 8;
constexpr int dracoTangentBits = 12; ///< Draco rounds each component, and a reader may ask for unit length

/// Returns its id, or -1 if there are no values.
template <int N, class Number>
int addAttribute(draco::Mesh& mesh, draco::GeometryAttribute::Type type,
                 const std::vector<glm::vec<N, Number>>& values) {
    if (values.empty()) {
        return -1;
    }
    constexpr bool isFloat = std::is_floating_point_v<Number>;
    draco::GeometryAttribute attribute;
    attribute.Init(type, nullptr, N, isFloat ? draco::DT_FLOAT32 : draco::DT_UINT16, !isFloat, sizeof values[0], 0);
    const int id = mesh.AddAttribute(attribute, true, static_cast<std::uint32_t>(values.size()));
    mesh.attribute(id)->buffer()->Write(0, values.data(), std::span(values).size_bytes());
    return id;
}

void addCarried(draco::Mesh& mesh, const CarriedAttribute& carried) {
    constexpr std::array types{draco::DT_FLOAT32, draco::DT_INT8, draco::DT_UINT8, draco::DT_INT16, draco::DT_UINT16};
    const draco::DataType type = types.at(carried.layout.storage);
    const StoredRows rows(carried);
    draco::GeometryAttribute attribute;
    attribute.Init(draco::GeometryAttribute::GENERIC, nullptr, carried.layout.columns, type, rows.type.normalised,
                   std::int64_t{carried.layout.columns} * draco::DataTypeLength(type), 0);
    draco::PointAttribute& added = *mesh.attribute(mesh.AddAttribute(attribute, true, mesh.num_points()));
    for (std::uint32_t row = 0; row < mesh.num_points(); ++row) {
        added.SetAttributeValue(draco::AttributeValueIndex(row), &rows.bytes[row * rows.rowSize]);
    }
}

/// Has Draco round to the grid that the values lie on, which changes nothing.
template <int N>
void useGrid(draco::ExpertEncoder& encoder, int id, const std::vector<glm::vec<N, float>>& values,
             const std::optional<Grid>& grid) {
    if (!grid) {
        return;
    }
    glm::vec<N, float> low = values.front();
    glm::vec<N, float> high = low;
    for (const glm::vec<N, float>& value : values) {
        low = glm::min(low, value);
        high = glm::max(high, value);
    }
    const float step = std::ldexp(1.0F, grid->exponent);
    std::uint32_t steps = 1;
    for (int axis = 0; axis < N; ++axis) {
        steps = std::max(steps, static_cast<std::uint32_t>((high[axis] - low[axis]) / step));
    }
    constexpr int mostBits = 23; // with more, Draco's floats lose the half that it adds to round
    if (const int bits = static_cast<int>(std::bit_width(steps)); bits <= mostBits) {
        // SetAttributeExplicitQuantization would keep six decimals of these, written in the user's locale. Draco reads
        // them with the C library, so they have no decimal sign, and no hexadecimal digits, which Windows cannot read.
        const auto exactly = [&](int count) {
            constexpr int decimals = 16;
            const QStringList parts =
                QString::number(std::ldexp(count, grid->exponent), 'e', decimals).remove('.').split('e');
            return QString("%1e%2 ").arg(parts[0]).arg(parts[1].toInt() - decimals).toStdString();
        };
        std::string origin;
        for (int axis = 0; axis < N; ++axis) {
            origin += exactly(static_cast<int>(low[axis] / step));
        }
        draco::Options options;
        options.SetInt("quantization_bits", bits);
        options.SetString("quantization_origin", origin);
        options.SetString("quantization_range", exactly((1 << bits) - 1));
        encoder.options().SetAttributeOptions(id, options);
    }
}

} // namespace

std::optional<DracoShape> encodeDraco(const Shape& shape) {
    using Type = draco::GeometryAttribute;
    const MeshData& from = shape.mesh;
    draco::Mesh mesh;
    mesh.set_num_points(static_cast<std::uint32_t>(from.positions.size()));
    forEachTriangle(from, [&](std::size_t, std::uint32_t first) {
        const auto corner = [&](std::uint32_t i) { return draco::PointIndex(from.indices[first + i]); };
        mesh.AddFace({corner(0), corner(1), corner(2)});
    });
    const int positions = addAttribute(mesh, Type::POSITION, from.positions);
    const int normals = addAttribute(mesh, Type::NORMAL, from.normals);
    const std::array uvs{addAttribute(mesh, Type::TEX_COORD, from.uvs[0]),
                         addAttribute(mesh, Type::TEX_COORD, from.uvs[1])};
    addAttribute(mesh, Type::COLOR, from.colours);
    const int tangents = addAttribute(mesh, Type::GENERIC, from.tangents);
    for (const CarriedAttribute& carried : from.carried) {
        addCarried(mesh, carried);
    }
    mesh.DeduplicateAttributeValues(); // so that it sees one surface across the seams

    draco::ExpertEncoder encoder(mesh);
    constexpr int speed = 3; // of 10: the default of Draco's own encoder
    encoder.SetSpeedOptions(speed, speed);
    encoder.SetTrackEncodedProperties(true);
    useGrid(encoder, positions, from.positions, shape.positionGrid);
    for (std::size_t set = 0; set < uvs.size(); ++set) {
        useGrid(encoder, uvs[set], from.uvs[set], shape.uvGrids[set]);
    }
    if (normals >= 0) {
        encoder.SetAttributeQuantization(normals, dracoDirectionBits);
    }
    if (tangents >= 0) {
        encoder.SetAttributeQuantization(tangents, dracoTangentBits);
    }
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeToBuffer(&buffer).ok() || encoder.num_encoded_faces() == 0) {
        return std::nullopt;
    }
    return DracoShape{{buffer.data(), buffer.size()}, encoder.num_encoded_points(), encoder.num_encoded_faces()};
}

} // namespace lariat::gltf_export
