#include "core/operations/parameter.h"

#include "core/base/units.h"
#include "core/operations/words.h"

namespace lariat::parameter {
namespace {

template <class T>
bool assign(T& value, const std::optional<T>& parsed) {
    value = parsed.value_or(value);
    return parsed.has_value();
}

} // namespace

Parameter text(QString& value, const QString& label, const QString& form) {
    return {label, form, Text::tr("Type some text."),
            [&value](const QString& given) { return !(value = given).isEmpty(); }, [&value] { return value; }};
}

Parameter anyText(QString& value, const QString& label, const QString& form) {
    Parameter result = text(value, label, form).orLeftOut();
    result.read = [store = result.read](const QString& given) { return store(given) || given.isEmpty(); };
    return result;
}

Parameter rest(QString& value, const QString& label, const QString& form,
               const std::function<void(const QString&)>& check) {
    Parameter result = text(value, label, form);
    result.shape = Parameter::Rest;
    result.read = [check, store = result.read](const QString& given) {
        if (check) {
            check(given);
        }
        return store(given);
    };
    return result;
}

Parameter number(double& value, const QString& label, const QString& form, double low, double high) {
    const auto read = [&value, low, high](const QString& given) {
        const auto parsed = parseSum(given);
        return parsed >= low && parsed <= high && assign(value, parsed);
    };
    return {label, form, Text::tr("Type a number from %1 to %2.").arg(low).arg(high), read,
            [&value] { return writeNumber(value); }};
}

Parameter count(int& value, const QString& label, int low, int high) {
    const auto read = [&value, low, high](const QString& given) {
        const auto parsed = parseSum(given);
        const bool suits = parsed >= low && parsed <= high && std::floor(*parsed) == *parsed;
        value = suits ? static_cast<int>(*parsed) : value;
        return suits;
    };
    return {label, "NUMBER", Text::tr("Type a whole number from %1 to %2.").arg(low).arg(high), read,
            [&value] { return QString::number(value); }};
}

Parameter length(double& value, const QString& label) {
    return Parameter{label, "LENGTH", Text::tr("Type a length, such as 0.5 mm."),
                     [&value](const QString& given) { return assign(value, parseSize(given)); },
                     [&value] { return writeLength(value); }}
        .ofLength();
}

Parameter length(std::optional<double>& value, const QString& label) {
    const auto read = [&value](const QString& given) { return (value = parseSize(given)) || given.isEmpty(); };
    return Parameter{label, "LENGTH", Text::tr("Type a length, such as 0.1 mm."), read,
                     [&value] { return value ? writeLength(*value) : QString(); }}
        .ofLength()
        .orLeftOut();
}

Parameter triple(Vec3& value, const QString& label, const QString& expected, const Parse& parse) {
    return {label,
            "X,Y,Z",
            expected,
            [&value, parse](const QString& given) { return assign(value, parseTriple(given, parse)); },
            [&value] { return writeTriple(value); },
            Parameter::Triple,
            false,
            false,
            Parameter::PerAxis};
}

Parameter point(Vec3& value, const QString& label) {
    return triple(value, label, Text::tr("Type a length, such as 1.5 or -40 mm."), parseLength)
        .ofLength()
        .as(Parameter::Vector);
}

Parameter degrees(Vec3& value, const QString& label) {
    return triple(value, label, Text::tr("Type an angle, such as 90."), parseSum).as(Parameter::Angles);
}

Parameter choice(const QString& label, const QString& form, std::function<int()> get, std::function<void(int)> set) {
    const QStringList words = form.split('|');
    const auto read = [words, store = std::move(set)](const QString& given) {
        const auto place = static_cast<int>(words.indexOf(given.toLower()));
        if (place >= 0) {
            store(place);
        }
        return place >= 0;
    };
    return {label,
            form,
            Text::tr("Type one of %1.").arg(words.join(", ")),
            read,
            [words, place = std::move(get)] { return words.at(place()); },
            Parameter::Choice};
}

std::optional<Vec3> parseTriple(const QString& text, const Parse& parse) {
    const QStringList parts = text.split(text.contains(';') ? ';' : ',');
    Vec3 value;
    for (int axis = 0; axis < 3; ++axis) {
        if (parts.size() != 3 || !assign(value[axis], parse(parts[axis]))) {
            return std::nullopt;
        }
    }
    return value;
}

QString writeTriple(const Vec3& value) {
    return writeNumber(value.x) + ',' + writeNumber(value.y) + ',' + writeNumber(value.z);
}

} // namespace lariat::parameter
