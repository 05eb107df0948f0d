#pragma once

#include "core/io/import/assimp/values.h"

#include <QByteArray>

#include <string_view>
#include <variant>
#include <vector>

struct aiMaterial;
struct aiScene;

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

/// A model's transform, with the parts of it that its children may inherit apart from the rest.
struct FbxPlace {
    Affine local;
    Mat3 world{1.0};         ///< without the translation
    Mat3 worldRotation{1.0}; ///< the rotations alone, from the root down
    Vec3 scale{1.0};         ///< the model's own
};

/// What the properties of an FBX object mean.
class FbxProperties {
public:
    /// `defaults` are the properties of the file's template for its kind.
    FbxProperties(const FbxRecord& record, const std::vector<FbxRecord>& defaults)
        : own_(record.section("Properties70")), defaults_(defaults) {}

    // Of a model.
    [[nodiscard]] FbxPlace placeUnder(const FbxPlace& parent) const;
    /// Places the model's mesh, and not its children.
    [[nodiscard]] Affine geometric() const;
    [[nodiscard]] bool isHidden() const;
    [[nodiscard]] PropertiesPtr userProperties(PropertyPool& pool, const Source& source) const;

    /// Of a material: gives `to` its colours and numbers, as Assimp would.
    void describe(aiMaterial& to) const;

private:
    [[nodiscard]] const FbxRecord* find(std::string_view name) const;
    [[nodiscard]] double number(std::string_view name, double fallback) const;
    [[nodiscard]] Vec3 vector(std::string_view name, double fallback = 0) const;

    const std::vector<FbxRecord>& own_;
    const std::vector<FbxRecord>& defaults_;
};

/// For each node of the `scene` that Assimp made of `source`: its transform in doubles, whether it is hidden, its user
/// properties, and the materials that it wears as an instance.
[[nodiscard]] Facts fbxFacts(const Source& source, const aiScene& scene, PropertyPool& pool);

} // namespace lariat::assimp
