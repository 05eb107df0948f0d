#pragma once

#include "core/io/import/assimp/fbx_records.h"
#include "core/io/import/source.h"
#include "core/math/affine.h"
#include "core/scene/properties.h"

struct aiMaterial;

namespace lariat::assimp {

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

} // namespace lariat::assimp
