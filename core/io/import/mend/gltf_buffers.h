#pragma once

#include "core/io/import/mend/mend.h"

#include <nlohmann/json.hpp>

namespace lariat {

/// The member `key` of an object, or null.
[[nodiscard]] const nlohmann::json& member(const nlohmann::json& object, const char* key);

/// Throws unless `value` is a number that can be an index, a count or an offset.
[[nodiscard]] std::size_t indexIn(const nlohmann::json& value);

/// Decodes a glTF's binary data. What it decodes becomes new buffers of the document, held in `Mended::files`.
class GltfBuffers {
public:
    /// `binary` is the data chunk of a glb file.
    GltfBuffers(nlohmann::json& document, const QByteArray& binary, Mended& mended, Companions& companions);

    /// Replaces each view that is compressed with meshoptimizer.
    void decompress();

    /// The accessor's values, component by component, with normalisation and sparse values applied.
    [[nodiscard]] std::vector<double> read(std::size_t accessor);

    /// Makes the accessor dense, and gives it floats or else 32-bit integers, unless Assimp can read it as it is.
    void makePlain(std::size_t accessor, bool floats);

    /// Adds an accessor of `count` identity matrices.
    [[nodiscard]] std::size_t addIdentities(std::size_t count);

    static constexpr int floatType = 5126;

private:
    [[nodiscard]] std::string_view bytesOf(const nlohmann::json& range);
    [[nodiscard]] std::vector<double> readValues(const nlohmann::json& place, int type, std::size_t count,
                                                 std::size_t width);
    [[nodiscard]] nlohmann::json addBuffer(const QByteArray& bytes);
    std::size_t addView(const QByteArray& bytes);

    nlohmann::json& document_;
    Mended& mended_;
    Companions& companions_;
    std::size_t zeros_ = 0;
};

} // namespace lariat
