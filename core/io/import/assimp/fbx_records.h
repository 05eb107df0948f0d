#pragma once

#include <QByteArray>

#include <string_view>
#include <variant>
#include <vector>

namespace lariat::assimp {

/// An entry of an FBX file, as in `Model: 1, "Model::Pier", "Mesh" { ... }`. Its texts point into the file.
struct FbxRecord {
    using Value = std::variant<std::int64_t, double, std::string_view>;

    // Each gives zero or nothing for a value that is missing, or of another kind.
    [[nodiscard]] std::int64_t whole(std::size_t place) const;
    [[nodiscard]] double number(std::size_t place) const;
    [[nodiscard]] std::string_view text(std::size_t place) const;
    /// The children of the first child called `childName`.
    [[nodiscard]] const std::vector<FbxRecord>& section(std::string_view childName) const;

    std::string_view name;
    std::vector<Value> values;
    std::vector<FbxRecord> children;
};

[[nodiscard]] inline bool isBinaryFbx(const QByteArray& bytes) {
    return bytes.startsWith("Kaydara FBX Binary");
}

/// Throws `Error`, with what to do, if it is no FBX file or one too old for Assimp.
void requireReadableFbx(const QByteArray& bytes);

/// The objects of a binary or UTF-8 file, their connections, and all of its models, materials and textures.
/// Geometry and animation are skipped. It never fails, and stops at the first fault: those are for Assimp to report.
[[nodiscard]] FbxRecord readFbxRecords(const QByteArray& bytes);

} // namespace lariat::assimp
