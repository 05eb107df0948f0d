#pragma once

#include "core/io/import/gltf/file.h"

namespace lariat::gltf {

/// The codes of `componentType`, and `Int`, which only Draco has.
enum class Component : std::uint16_t { Byte = 5120, UnsignedByte, Short, UnsignedShort, Int, UnsignedInt, Float };

/// Rows of numbers in memory.
struct Table {
    const char* bytes = nullptr; ///< null for rows of zeros
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t stride = 0;
    Component type = Component::Float;
    bool normalised = false; ///< Draco says so too, which counts where the accessor expects floats
};

/// Reads the rows of one accessor. Throws `Error` if they are not in the file.
class Accessor {
public:
    /// With `unpacked`, the rows are those, and the accessor says only what they mean.
    Accessor(File& file, const Json& reference, const Table* unpacked = nullptr);

    [[nodiscard]] std::size_t size() const { return table_.rows; }
    [[nodiscard]] std::size_t columns() const { return table_.columns; }
    [[nodiscard]] Component statedType() const { return statedType_; }
    [[nodiscard]] bool isNormalised() const { return normalised_; }
    /// Takes integers as fractions, whatever the file says.
    void normalise() { normalised_ = true; }

    /// The values of `rows`, which must rise and be below `size()`. Columns that it lacks are as in `fill`.
    template <class Vector>
    [[nodiscard]] std::vector<Vector> read(std::span<const std::uint32_t> rows, const Vector& fill = Vector(0)) const {
        std::vector<Vector> values(rows.size(), fill);
        copy(rows, reinterpret_cast<float*>(values.data()), sizeof(Vector) / sizeof(float));
        return values;
    }
    template <class Vector>
    [[nodiscard]] std::vector<Vector> readAll() const {
        return read<Vector>(firstRows(size()));
    }
    /// All its numbers, row after row.
    [[nodiscard]] std::vector<float> readNumbers() const;
    [[nodiscard]] std::vector<std::uint32_t> readIndices() const;

    /// 0, 1, 2 and so on.
    [[nodiscard]] static std::vector<std::uint32_t> firstRows(std::size_t count);

private:
    template <class Number>
    void copy(std::span<const std::uint32_t> rows, Number* to, std::size_t columns) const;

    Table table_;
    Component statedType_;
    bool normalised_;
    std::vector<std::uint32_t> sparseRows_;
    Table sparseValues_;
};

} // namespace lariat::gltf
