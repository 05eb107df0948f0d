#include "core/io/import/assimp/fbx.h"

#include <QLocale>

#include <assimp/material.h>
#include <glm/gtc/matrix_transform.hpp>

namespace lariat::assimp {
namespace {

// A property is `P: name, type, label, flags, value...`.
constexpr std::size_t typeAt = 1;
constexpr std::size_t flagsAt = 3;
constexpr std::size_t valueAt = 4;

/// The values of `InheritType`, other than the usual product of matrices.
constexpr double scaleAfterRotation = 0; ///< the parent's scale applies along the child's own axes
constexpr double noParentScale = 2;

/// `order` is FBX's code for the axes in the order in which they turn.
Mat3 eulerRotation(const Vec3& degrees, double order = 0) {
    constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    glm::dmat4 rotation(1.0);
    for (const char letter :
         orders[order >= 0 && order < 6 ? static_cast<std::size_t>(order) : 0] | std::views::reverse) {
        rotation = glm::rotate(rotation, glm::radians(degrees[letter - 'x']), unitAxis(letter - 'x'));
    }
    return rotation;
}

/// Programs mark some of their own bookkeeping as the user's.
bool isUsers(const FbxRecord& property) {
    constexpr std::array<std::string_view, 5> bookkeeping{"currentUVSet", "MaxHandle", "filmboxTypeID",
                                                          "lockInfluenceWeights", "mr displacement"};
    return property.text(flagsAt).find('U') != std::string_view::npos && property.values.size() > valueAt &&
           std::ranges::none_of(bookkeeping, [&](std::string_view key) { return property.text(0).starts_with(key); });
}

std::pair<QString, Property::Type> valueOf(const FbxRecord& property, const Source& source) {
    if (std::holds_alternative<std::string_view>(property.values[valueAt])) {
        return {toQString(fbxText(property.text(valueAt), source)), Property::Text};
    }
    const std::string type = lowered(property.text(typeAt));
    if (type == "bool") {
        return {property.number(valueAt) != 0 ? "true" : "false", Property::Scalar};
    }
    const QStringList choices = toQString(source.decodeName(property.text(valueAt + 1))).split('~', Qt::SkipEmptyParts);
    if (type == "enum" && property.whole(valueAt) >= 0 && property.whole(valueAt) < choices.size()) {
        return {choices[property.whole(valueAt)], Property::Text};
    }
    const auto spelled = [&](std::size_t place) {
        return std::holds_alternative<double>(property.values[place])
                   ? QString::number(property.number(place), 'g', QLocale::FloatingPointShortest)
                   : QString::number(property.whole(place));
    };
    // A single number may be followed by its least and greatest value.
    if ((type.starts_with("vector") || type.starts_with("color")) && property.values.size() >= valueAt + 3) {
        return {spelled(valueAt) + ", " + spelled(valueAt + 1) + ", " + spelled(valueAt + 2), Property::Text};
    }
    return {spelled(valueAt), std::isfinite(property.number(valueAt)) ? Property::Scalar : Property::Text};
}

} // namespace

const FbxRecord* FbxProperties::find(std::string_view name) const {
    for (const std::vector<FbxRecord>* list : {&own_, &defaults_}) {
        const auto found = std::ranges::find(*list, name, [](const FbxRecord& property) { return property.text(0); });
        if (found != list->end()) {
            return &*found;
        }
    }
    return nullptr;
}

double FbxProperties::number(std::string_view name, double fallback) const {
    const FbxRecord* property = find(name);
    return property == nullptr ? fallback : property->number(valueAt);
}

Vec3 FbxProperties::vector(std::string_view name, double fallback) const {
    const FbxRecord* property = find(name);
    return property == nullptr
               ? Vec3(fallback)
               : Vec3(property->number(valueAt), property->number(valueAt + 1), property->number(valueAt + 2));
}

FbxPlace FbxProperties::placeUnder(const FbxPlace& parent) const {
    const Mat3 rotation = number("RotationActive", 1) == 0
                              ? eulerRotation(vector("Lcl Rotation"))
                              : eulerRotation(vector("PreRotation")) *
                                    eulerRotation(vector("Lcl Rotation"), number("RotationOrder", 0)) *
                                    glm::transpose(eulerRotation(vector("PostRotation")));
    FbxPlace place;
    place.scale = vector("Lcl Scaling", 1);
    const Mat3 scale = Affine::scale(place.scale).linear;
    place.local = Affine::translate(vector("Lcl Translation") + vector("RotationOffset")) *
                  Affine::about(vector("RotationPivot"), rotation) * Affine::translate(vector("ScalingOffset")) *
                  Affine::about(vector("ScalingPivot"), scale);
    place.worldRotation = parent.worldRotation * rotation;

    const double inheritance = number("InheritType", 1);
    const std::optional<Affine> fromWorld = Affine{parent.world}.inverse();
    if ((inheritance == scaleAfterRotation || inheritance == noParentScale) && fromWorld) {
        Mat3 inheritedScale = glm::transpose(parent.worldRotation) * parent.world;
        if (inheritance == noParentScale) {
            inheritedScale *= Affine::scale(1.0 / parent.scale).linear;
        }
        place.local.linear = fromWorld->linear * place.worldRotation * inheritedScale * scale;
    }
    place.world = parent.world * place.local.linear;
    return place;
}

Affine FbxProperties::geometric() const {
    return Affine{eulerRotation(vector("GeometricRotation")), vector("GeometricTranslation")} *
           Affine::scale(vector("GeometricScaling", 1));
}

bool FbxProperties::isHidden() const {
    return number("Visibility", 1) == 0 || number("Show", 1) == 0;
}

PropertiesPtr FbxProperties::userProperties(PropertyPool& pool, const Source& source) const {
    std::vector<const Property*> list;
    for (const FbxRecord& property : own_ | std::views::filter(isUsers)) {
        const auto [value, type] = valueOf(property, source);
        if (property.text(0) != "UDP3DSMAX") {
            list.push_back(pool.intern({fbxText(property.text(0), source), value.toStdString(), type}));
            continue;
        }
        for (const QString& line : value.split('\n')) { // 3ds Max puts them all in one text, as `key = value`
            if (const QString key = line.section('=', 0, 0).trimmed(); !key.isEmpty()) {
                list.push_back(pool.intern({key.toStdString(), line.section('=', 1).trimmed().toStdString()}));
            }
        }
    }
    return pool.list(std::move(list));
}

void FbxProperties::describe(aiMaterial& to) const {
    const auto add = [&](const Vec3& values, unsigned count, const char* key, unsigned type, unsigned index) {
        const std::array floats{toFloat(values.x), toFloat(values.y), toFloat(values.z)};
        to.AddProperty(floats.data(), count, key, type, index);
    };
    for (const FbxRecord& property : own_) {
        if (const std::string_view name = property.text(0); name.starts_with("Maya|") || name.starts_with("3dsMax|")) {
            add(vector(name), property.values.size() >= valueAt + 3 ? 3 : 1,
                ("$raw." + std::string(name.substr(0, 200))).c_str(), 0, 0);
        }
    }
    add(vector("DiffuseColor", 0.8) * number("DiffuseFactor", 1), 3, AI_MATKEY_COLOR_DIFFUSE);
    add(vector("EmissiveColor") * number("EmissiveFactor", 1), 3, AI_MATKEY_COLOR_EMISSIVE);
    add(Vec3(number("ShininessExponent", 0)), 1, AI_MATKEY_SHININESS);
    const double transparency = glm::dot(vector("TransparentColor"), Vec3(1.0 / 3)) * number("TransparencyFactor", 1);
    add(Vec3(number("Opacity", 1 - transparency)), 1, AI_MATKEY_OPACITY);
}

} // namespace lariat::assimp
