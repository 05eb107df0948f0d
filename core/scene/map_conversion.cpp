#include "core/scene/map_conversion.h"

#include <QRegularExpression>

namespace lariat {
namespace {

/// "EPSG:25832", "epsg 25832 (UTM 32)" and "urn:ogc:def:crs:EPSG::25832" all give "25832".
QString systemCode(const std::string& name) {
    static const QRegularExpression epsg(R"(^\s*(\d+)\s*$|epsg\D{0,3}(\d+))");
    const QString text = QString::fromStdString(name).toLower();
    const QRegularExpressionMatch match = epsg.match(text);
    return match.hasMatch() ? match.captured(1) + match.captured(2) : text.simplified();
}

} // namespace

bool inSameSystem(const MapConversion& a, const MapConversion& b) {
    return a.system.empty() || b.system.empty() || systemCode(a.system) == systemCode(b.system);
}

std::optional<Affine> alignment(const std::optional<MapConversion>& from, const std::optional<MapConversion>& to) {
    if (!from || !to || !inSameSystem(*from, *to)) {
        return std::nullopt;
    }
    if (from->toMap == to->toMap) {
        return Affine();
    }
    const Mat3 back = glm::inverse(to->toMap.linear);
    const Affine between{back * from->toMap.linear, back * (from->toMap.translation - to->toMap.translation)};
    if ((from->isPlaceholder || to->isPlaceholder) && glm::length(between.translation) > surveyDistance) {
        return std::nullopt;
    }
    return between;
}

} // namespace lariat
