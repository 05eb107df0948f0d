// The keys of a JSON query are the names of the options, so each value is put as its option takes it.
#include "core/operations/words.h"
#include "core/steps/select_step.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lariat {

namespace {

/// The numbers in `value` and in the lists in it, with commas between.
QString numbersOf(const QJsonValue& value) {
    if (!value.isArray()) {
        return value.isDouble() ? writeNumber(value.toDouble()) : "?";
    }
    QStringList numbers;
    std::ranges::transform(value.toArray(), std::back_inserter(numbers), numbersOf);
    return numbers.join(',');
}

/// `keys` are those that may stand where `key` does.
void setOption(const Options& options, const QStringList& keys, const QString& key, const QJsonValue& value) {
    if (keys.contains(key)) {
        for (const OptionGroup& group : options) {
            const auto option =
                std::ranges::find_if(group.options, [&](const Option& each) { return key == each.name; });
            if (option == group.options.end()) {
                continue;
            }
            const bool isWord = value.isString() && option->value.shape == Parameter::Choice;
            if (!option->value.read(isWord ? value.toString() : numbersOf(value))) {
                throw Error(Text::tr("\"%1\" cannot be \"%2\". %3")
                                .arg(key, value.toString(numbersOf(value)).left(80), option->value.expected));
            }
            return;
        }
    }
    throw Error(Text::tr("unknown key \"%1\"").arg(key));
}

QJsonObject objectAt(const QJsonObject& parent, const char* key) {
    if (parent.contains(key) && !parent[key].isObject()) {
        throw Error(Text::tr("\"%1\" must be an object").arg(key));
    }
    return parent[key].toObject();
}

void readCamera(const Options& options, const QJsonObject& camera, Viewpoint& viewpoint) {
    if (camera.contains("fov") && camera.contains("height")) {
        throw Error(Text::tr("a camera has \"fov\" or \"height\", not both"));
    }
    if (camera.contains("fov") || camera.contains("height")) {
        viewpoint.fov = viewpoint.height = std::nullopt;
    }
    for (const QString& key : camera.keys()) {
        setOption(options, {"eye", "target", "up", "fov", "height", "near", "far"}, key, camera[key]);
    }
}

void readSection(const Options& options, QJsonObject section) {
    setOption(options, {"section"}, "section", QJsonArray{section.take("min"), section.take("max")});
    for (const QString& key : section.keys()) {
        setOption(options, {"section-turn"}, key == "turn" ? "section-turn" : key, section[key]);
    }
}

QJsonObject parseObject(const QByteArray& line) {
    if (!line.trimmed().startsWith('{')) {
        throw Error(Text::tr("a query must be a JSON object"));
    }
    QJsonParseError failure;
    const QJsonDocument json = QJsonDocument::fromJson(line, &failure);
    if (json.isNull() && !line.trimmed().endsWith('}')) {
        throw Error(Text::tr("it is not valid JSON: a query must be all on one line"));
    }
    if (json.isNull()) {
        throw Error(
            Text::tr("it is not valid JSON at column %1: %2").arg(failure.offset + 1).arg(failure.errorString()));
    }
    return json.object();
}

} // namespace

SelectStep parseJsonQuery(const QByteArray& line, SelectStep defaults) {
    static const QStringList places{"rect", "polygon", "circle", "stroke", "point"};
    static const QStringList keys =
        places + QStringList{"tolerance", "mode", "rule", "test", "anchor", "level", "view", "viewport"};
    const QJsonObject json = parseObject(line);
    const Options options = defaults.placeOptions();
    Viewpoint& viewpoint = defaults.viewpoint;

    const auto placeCount = std::ranges::count_if(places, [&](const QString& key) { return json.contains(key); });
    if (placeCount > 1) {
        throw Error(Text::tr("a query has only one of \"rect\", \"polygon\", \"circle\", \"stroke\" and \"point\""));
    }
    if (placeCount == 1) {
        defaults.region.reset();
        defaults.point.reset();
    }
    for (const QString& key : json.keys()) {
        if (key == "camera") {
            readCamera(options, objectAt(json, "camera"), viewpoint);
        } else if (key == "section") {
            viewpoint.sectionBox.reset();
            viewpoint.sectionTurn.reset();
            viewpoint.uncut = json[key].isNull();
            if (!viewpoint.uncut) {
                readSection(options, objectAt(json, "section"));
            }
        } else if (key == "caps" && json[key].isBool()) {
            defaults.rules.caps = json[key].toBool();
        } else if (key == "caps") {
            throw Error(Text::tr("\"caps\" must be true or false"));
        } else {
            setOption(options, keys, key, json[key]);
        }
    }
    return defaults;
}

} // namespace lariat
