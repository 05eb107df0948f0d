#include "core/operations/measuring.h"

#include "core/base/units.h"
#include "core/document/measurements.h"
#include "core/operations/addresses.h"
#include "core/operations/words.h"

namespace lariat {
namespace {

/// Reads the points of `measure`, and gives the address of each, or nothing. Throws `Error` if they do not suit it.
QStringList readMeasuredPoints(const QString& text, Measurement& measurement) {
    QStringList words = splitWords(text);
    if (words.size() != static_cast<qsizetype>(measurement.pointCount())) {
        throw Error(Text::tr("A distance has two points, and an angle or a diameter three."));
    }
    for (qsizetype i = 0; i < words.size(); ++i) {
        const std::optional<Vec3> point = parameter::parseTriple(words[i].section('@', 0, 0), parseLength);
        if (!point || !inRange(*point)) {
            throw Error(Text::tr("\"%1\" is no point. Type X,Y,Z or X,Y,Z@ADDRESS.").arg(words[i]));
        }
        measurement.points.at(i) = *point;
        words[i] = words[i].section('@', 1);
    }
    return words;
}

/// An edit that adds what `take` makes of the objects at `addresses`, or else says which of them is missing.
template <class Take>
Edit measuringEdit(const Scene& scene, const QStringList& addresses, const Take& take) {
    Edit edit(scene, Text::tr("Measure"));
    Addresses book(scene);
    std::array objects{none, none, none};
    for (qsizetype i = 0; i < addresses.size(); ++i) {
        objects.at(i) = addresses[i].isEmpty() ? none : book.find(addresses[i]);
        if (!addresses[i].isEmpty() && !scene.objects().contains(objects.at(i))) {
            edit.report = Text::tr("Nothing was measured, since %1 is no object of this model.").arg(addresses[i]);
            return edit;
        }
    }
    const Measurement measurement = take(objects);
    if (std::ranges::count(scene.data().measurements, measurement) == 0) {
        edit.patch.measurements.emplace(scene.data().measurements).push_back(measurement);
    }
    return edit;
}

} // namespace

Operation op::Measure::of(const Scene& scene, const Measurement& measurement) {
    Addresses addresses(scene);
    if (measurement.kind == Measurement::Gap) {
        return MeasureGap{addresses.of(measurement.objects[0]), addresses.of(measurement.objects[1])};
    }
    QStringList words;
    for (std::size_t i = 0; i < measurement.pointCount(); ++i) {
        const NodeId id = measurement.objects[i];
        words << parameter::writeTriple(measurement.points[i]) + (id == none ? QString() : '@' + addresses.of(id));
    }
    return Measure{measurement.kind, joinWords(words)};
}

Parameters op::Measure::parameters() {
    static constexpr std::array kinds{Measurement::Distance, Measurement::Angle, Measurement::Diameter};
    const auto place = [this] { return static_cast<int>(std::ranges::find(kinds, kind) - kinds.begin()); };
    const auto check = [this](const QString& text) {
        Measurement trial{kind};
        readMeasuredPoints(text, trial);
    };
    return {parameter::choice({}, "distance|angle|diameter", place, [this](int chosen) { kind = kinds.at(chosen); }),
            parameter::rest(points, {}, "POINT...", check)};
}

Edit op::Measure::run(const Subject& subject) const {
    Measurement measurement{kind};
    return measuringEdit(subject.scene(), readMeasuredPoints(points, measurement), [&](const auto& objects) {
        measurement.objects = objects;
        return measurement;
    });
}

Edit op::MeasureGap::run(const Subject& subject) const {
    return measuringEdit(subject.scene(), {from, to}, [&](const auto& objects) {
        if (objects[0] == objects[1] || objects[0] == none || objects[1] == none) {
            throw Error(Text::tr("A gap is between two objects."));
        }
        return measureGap(subject.scene(), objects[0], objects[1]);
    });
}

Edit op::RemoveMeasurements::run(const Subject& subject) const {
    Edit edit(subject.scene(), which == All ? Text::tr("Clear the measurements") : Text::tr("Remove a measurement"));
    if (const std::vector<Measurement>& old = subject.scene().data().measurements; !old.empty()) {
        edit.patch.measurements.emplace(old.begin(), which == All ? old.begin() : old.end() - 1);
    }
    return edit;
}

OperationKinds OperationTable::measuring() {
    return {
        operationRow<op::Measure>("measure", Nothing, Edits, "Measure",
                                  "Keep a distance, an angle or a diameter, by its points"),
        operationRow<op::MeasureGap>("measure-gap", Nothing, Edits, "Measure a Gap",
                                     "Keep the least distance between two objects", "Measuring the gap"),
        operationRow<op::RemoveMeasurements>("remove-measurements", Nothing, Edits, "Remove Measurements",
                                             "Remove all measurements, or the last"),
    };
}

} // namespace lariat
