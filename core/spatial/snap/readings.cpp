#include "core/spatial/snap/readings.h"

#include "core/base/csv.h"
#include "core/base/error.h"

namespace lariat {

QString formatMeasured(double metres, std::optional<double> reference, const std::optional<Unit>& unit) {
    const double size = std::abs(reference.value_or(metres));
    if (size >= 0.999995) {
        return formatLengthIn(unit.value_or(Unit{"m", 1}), metres, 1e-3);
    }
    const int decimals = size > 0 ? std::clamp(-1 - static_cast<int>(std::floor(std::log10(size))), 2, 6) : 0;
    return formatLengthIn(unit.value_or(Unit{"mm", 1e-3}), metres, std::pow(10.0, -3 - decimals));
}

QString readingOf(const Measurement& measurement, const std::optional<Unit>& unit) {
    const double value = measurement.value();
    switch (measurement.kind) {
    case Measurement::Distance:
        break;
    case Measurement::Gap:
        return value > 0 ? Text::tr("Gap %1").arg(formatMeasured(value, {}, unit)) : Text::tr("No gap");
    case Measurement::Angle:
        return QString::number(value, 'f', 2) + u'°';
    case Measurement::Diameter:
        return QStringLiteral("Ø ") + formatMeasured(value, {}, unit);
    }
    return formatMeasured(value, {}, unit);
}

std::optional<Vec3> partsOf(const Measurement& measurement, const SceneFrame& frame) {
    const bool isLine = measurement.kind == Measurement::Distance || measurement.kind == Measurement::Gap;
    return isLine ? std::optional(magnitudes(frame.fromWorld(measurement.points[1] - measurement.points[0])))
                  : std::nullopt;
}

QString measurementsAsRows(std::span<const Measurement> measurements, const SceneFrame& frame) {
    const Unit unit = frame.unit.value_or(units.front());
    const std::array kinds{Text::tr("Distance"), Text::tr("Gap"), Text::tr("Angle"), Text::tr("Diameter")};
    Csv rows(Csv::ForClipboard);
    for (const QString& title : {Text::tr("Kind"), Text::tr("Value"), Text::tr("Unit")}) {
        rows.text(title.toStdString());
    }
    rows.text("X").text("Y").text("Z").endRow();
    for (const Measurement& measurement : measurements) {
        const Vec3 parts =
            partsOf(measurement, frame).value_or(Vec3(std::numeric_limits<double>::quiet_NaN())) / unit.metres;
        const bool isAngle = measurement.kind == Measurement::Angle;
        rows.text(kinds.at(measurement.kind).toStdString()).number(measurement.value() / (isAngle ? 1 : unit.metres));
        rows.text(isAngle ? "°" : unit.symbol);
        rows.number(parts.x).number(parts.y).number(parts.z).endRow();
    }
    return QString::fromStdString(rows.take());
}

} // namespace lariat
