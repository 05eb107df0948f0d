#include "core/io/import/gltf/accessor.h"

#include "core/base/limits.h"

#include <QtEndian>

#include <numeric>

namespace lariat::gltf {
namespace {

/// Calls `visit` with a zero of the C++ type that `type` stands for.
template <class Visit>
auto withType(Component type, const Visit& visit) {
    switch (type) {
    case Component::Byte:
        return visit(qint8{});
    case Component::UnsignedByte:
        return visit(quint8{});
    case Component::Short:
        return visit(qint16{});
    case Component::UnsignedShort:
        return visit(quint16{});
    case Component::Int:
        return visit(qint32{});
    case Component::UnsignedInt:
        return visit(quint32{});
    default:
        return visit(float{});
    }
}

Component componentOf(const Json& owner) {
    const std::size_t code = owner["componentType"].index();
    if (code < static_cast<std::size_t>(Component::Byte) || code > static_cast<std::size_t>(Component::Float)) {
        throw Error(Text::tr("An accessor has the unknown component type %1.").arg(code));
    }
    return static_cast<Component>(code);
}

std::size_t columnsOf(const Json& accessor) {
    static const std::map<std::string_view, std::size_t> columns{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const auto found = columns.find(accessor["type"].text());
    if (found == columns.end()) {
        throw Error(Text::tr("An accessor has the type %1, which makes no sense where it is used.")
                        .arg(QString::fromStdString(accessor["type"].written()).left(40)));
    }
    return found->second;
}

/// The table at the buffer view and offset that `place` names.
Table tableAt(File& file, const Json& place, Component type, std::size_t rows, std::size_t columns) {
    const std::string_view bytes = file.bytesOfView(place["bufferView"]);
    const std::size_t rowSize = columns * withType(type, [](auto number) { return sizeof number; });
    const std::size_t stride = std::max(file.views[place["bufferView"]]["byteStride"].index(0), rowSize);
    const std::size_t offset = place["byteOffset"].index(0);
    if (rows > 0 && offset + (rows - 1) * stride + rowSize > bytes.size()) {
        throw Error(Text::tr("Its buffer view %1 has less data than its JSON describes. The file that holds that data "
                             "may be cut short, or be that of another version of the model.")
                        .arg(place["bufferView"].index()));
    }
    return {rows == 0 ? nullptr : bytes.data() + offset, rows, columns, stride, type};
}

/// Copies `rows` of `table` to rows of `columns` numbers.
template <class Number>
void copyRows(const Table& table, std::span<const std::uint32_t> rows, Number* to, std::size_t columns) {
    const std::size_t shared = std::min(columns, table.columns);
    withType(table.type, [&]<class Stored>(Stored) {
        for (const std::uint32_t row : rows) {
            for (std::size_t column = 0; column < shared; ++column) {
                const Stored value =
                    table.bytes == nullptr
                        ? 0
                        : qFromLittleEndian<Stored>(table.bytes + row * table.stride + column * sizeof(Stored));
                if constexpr (std::is_integral_v<Number> && !std::is_unsigned_v<Stored>) {
                    const auto index = static_cast<double>(value);
                    to[column] = index >= 0 && index < 0x1p32 ? static_cast<Number>(index) : ~std::uint32_t{0};
                } else {
                    to[column] = static_cast<Number>(value);
                }
            }
            to += columns;
        }
    });
}

} // namespace

Accessor::Accessor(File& file, const Json& reference, const Table* unpacked)
    : statedType_(componentOf(file.accessors[reference])),
      normalised_(file.accessors[reference]["normalized"].flag(false)) {
    const Json& json = file.accessors[reference];
    if (unpacked != nullptr) {
        table_ = *unpacked;
        normalised_ = normalised_ || (table_.normalised && statedType_ == Component::Float);
        return;
    }
    table_ = {.rows = json["count"].index(), .columns = columnsOf(json), .type = statedType_};
    if (json["bufferView"]) {
        table_ = tableAt(file, json, table_.type, table_.rows, table_.columns);
    } else {
        file.countImpliedZeros(table_.rows * table_.columns);
    }
    if (const Json sparse = json["sparse"]) {
        const std::size_t count = sparse["count"].index();
        const Table places = tableAt(file, sparse["indices"], componentOf(sparse["indices"]), count, 1);
        sparseValues_ = tableAt(file, sparse["values"], table_.type, count, table_.columns);
        sparseRows_.resize(count);
        copyRows(places, firstRows(count), sparseRows_.data(), 1);
    }
}

std::vector<std::uint32_t> Accessor::firstRows(std::size_t count) {
    std::vector<std::uint32_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

std::vector<float> Accessor::readNumbers() const {
    std::vector<float> numbers(size() * columns());
    copy(firstRows(size()), numbers.data(), columns());
    return numbers;
}

std::vector<std::uint32_t> Accessor::readIndices() const {
    limits::requireMeshElements(size() / 3);
    std::vector<std::uint32_t> indices(size());
    copy(firstRows(size()), indices.data(), 1);
    return indices;
}

template <class Number>
void Accessor::copy(std::span<const std::uint32_t> rows, Number* to, std::size_t columns) const {
    copyRows(table_, rows, to, columns);
    for (std::uint32_t change = 0; change < sparseRows_.size(); ++change) {
        const auto found = std::ranges::lower_bound(rows, sparseRows_[change]);
        if (found != rows.end() && *found == sparseRows_[change]) {
            copyRows(sparseValues_, std::span(&change, 1), to + (found - rows.begin()) * columns, columns);
        }
    }
    if constexpr (std::is_floating_point_v<Number>) {
        if (!normalised_ || table_.type == Component::Float) {
            return;
        }
        // Draco may hold small integers in a wider type than the accessor's.
        const float full =
            withType(statedType_ == Component::Float ? table_.type : statedType_,
                     []<class Stored>(Stored) { return static_cast<float>(std::numeric_limits<Stored>::max()); });
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (float& value : std::span(to + row * columns, std::min(columns, table_.columns))) {
                value = std::max(value / full, -1.0F);
            }
        }
    }
}

template void Accessor::copy(std::span<const std::uint32_t>, float*, std::size_t) const;

} // namespace lariat::gltf
