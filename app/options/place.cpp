#include "app/options/place.h"

#include "core/base/units.h"

#include <nlohmann/json.hpp>

namespace lariat::cli {
namespace {

using Json = nlohmann::json;

constexpr double farthestPixel = 1e9;
constexpr double largestViewport = 16384;

/// One key of a query, and the ways to read its value.
struct Entry {
    const std::string& key;
    const Json& value;

    [[noreturn]] void reject(const QString& expected) const {
        const QString name = QString::fromStdString(key);
        if (value.is_string()) {
            throw Error(Text::tr("\"%1\" must be %2, not \"%3\"").arg(name, expected, QString::fromStdString(value)));
        }
        throw Error(Text::tr("\"%1\" must be %2").arg(name, expected));
    }
    [[noreturn]] void unknown() const { throw Error(Text::tr("unknown key \"%1\"").arg(QString::fromStdString(key))); }

    [[nodiscard]] double number(double low, double high) const {
        if (!isNumber(value, low, high)) {
            reject(Text::tr("a number from %1 to %2").arg(low).arg(high));
        }
        return value.get<double>();
    }
    template <int N>
    [[nodiscard]] glm::vec<N, double> numbers(double low, double high) const {
        glm::vec<N, double> result;
        for (int i = 0; i < N; ++i) {
            if (!value.is_array() || value.size() != N || !isNumber(value[i], low, high)) {
                reject(Text::tr("%1 numbers from %2 to %3").arg(N).arg(low).arg(high));
            }
            result[i] = value[i].template get<double>();
        }
        return result;
    }
    template <int N>
    [[nodiscard]] glm::vec<N, double> pixels() const {
        return numbers<N>(-farthestPixel, farthestPixel);
    }
    [[nodiscard]] Vec3 position() const { return numbers<3>(-largestCoordinate, largestCoordinate); }

    /// `names` are in the order of the values of `Choice`.
    template <class Choice>
    [[nodiscard]] Choice choice(const QStringList& names) const {
        const qsizetype place = value.is_string() ? names.indexOf(QString::fromStdString(value)) : -1;
        if (place < 0) {
            reject(Text::tr("one of %1").arg(names.join(", ")));
        }
        return static_cast<Choice>(place);
    }
    template <class Visit>
    void forEachMember(const Visit& visit) const {
        if (!value.is_object()) {
            reject(Text::tr("an object"));
        }
        for (const auto& [name, member] : value.get_ref<const Json::object_t&>()) {
            visit(Entry{name, member});
        }
    }

    static bool isNumber(const Json& json, double low, double high) {
        return json.is_number() && json.get<double>() >= low && json.get<double>() <= high;
    }
};

void readCamera(const Entry& camera, CameraKeys& keys) {
    if (camera.value.contains("fov") && camera.value.contains("height")) {
        throw Error(Text::tr("a camera has \"fov\" or \"height\", not both"));
    }
    camera.forEachMember([&](const Entry& entry) {
        if (entry.key == "eye") {
            keys.eye = entry.position();
        } else if (entry.key == "target") {
            keys.target = entry.position();
        } else if (entry.key == "up") {
            keys.up = entry.position();
        } else if (entry.key == "fov") {
            keys.fov = entry.number(1e-6, 179.9);
            keys.height.reset();
        } else if (entry.key == "height") {
            keys.height = entry.number(1e-12, largestCoordinate);
            keys.fov.reset();
        } else if (entry.key == "near") {
            keys.nearDepth = entry.number(-largestCoordinate, largestCoordinate);
        } else if (entry.key == "far") {
            keys.farDepth = entry.number(-largestCoordinate, largestCoordinate);
        } else {
            entry.unknown();
        }
    });
}

std::optional<Section> readSection(const Entry& keys) {
    if (keys.value.is_null()) {
        return std::nullopt;
    }
    Section section;
    keys.forEachMember([&](const Entry& entry) {
        if (entry.key == "turn") {
            section.turn = entry.numbers<3>(-360, 360);
        } else if (entry.key == "min" || entry.key == "max") {
            (entry.key == "min" ? section.box.min : section.box.max) = entry.position();
        } else {
            entry.unknown();
        }
    });
    if (section.box.empty()) {
        keys.reject(Text::tr("a \"min\" and a \"max\" that is nowhere below it"));
    }
    return section;
}

Stroke readStroke(const Entry& entry) {
    const Json& list = entry.value;
    const auto isPixel = [](const Json& item) { return Entry::isNumber(item, -farthestPixel, farthestPixel); };
    if (!list.is_array() || list.size() < 3 || list.size() % 2 == 0 ||
        !std::all_of(list.begin(), list.end(), isPixel) || list[0].get<double>() <= 0) {
        entry.reject(Text::tr("a radius above 0, and then x and y for each point"));
    }
    Stroke stroke{{}, list[0].get<double>()};
    for (std::size_t i = 1; i < list.size(); i += 2) {
        stroke.path.emplace_back(list[i].get<double>(), list[i + 1].get<double>());
    }
    return stroke;
}

Region readRegion(const Entry& entry) {
    if (entry.key == "rect") {
        const auto corners = entry.pixels<4>();
        return Rectangle{{corners[0], corners[1]}, {corners[2], corners[3]}};
    }
    if (entry.key == "circle") {
        const Vec3 circle = entry.pixels<3>();
        if (circle.z <= 0) {
            entry.reject(Text::tr("x, y and a radius above 0"));
        }
        return Stroke{{Vec2(circle)}, circle.z};
    }
    if (entry.key == "stroke") {
        return readStroke(entry);
    }
    if (!entry.value.is_array() || entry.value.size() < 3) {
        entry.reject(Text::tr("three or more points"));
    }
    Polygon polygon;
    for (const Json& point : entry.value) {
        polygon.points.push_back(Entry{entry.key + "[]", point}.pixels<2>());
    }
    return polygon;
}

const StandardView& readSide(const Entry& entry) {
    QStringList names;
    for (const StandardView& view : standardViews) {
        names.append(view.name);
    }
    return standardViews[entry.choice<std::size_t>(names)];
}

void readEntry(const Entry& entry, PlaceQuery& query) {
    const std::string& key = entry.key;
    if (key == "camera") {
        readCamera(entry, query.camera);
    } else if (key == "view") {
        query.side = &readSide(entry);
    } else if (key == "viewport") {
        query.viewport = entry.numbers<2>(1, largestViewport);
    } else if (key == "rect" || key == "polygon" || key == "circle" || key == "stroke") {
        query.region = readRegion(entry);
        query.point.reset();
    } else if (key == "point") {
        query.point = entry.pixels<2>();
        query.region.reset();
    } else if (key == "tolerance") {
        query.tolerance = entry.number(0, largestViewport);
    } else if (key == "mode") {
        query.options.mode = entry.choice<Mode>({"frustum", "projected", "visible"});
    } else if (key == "rule") {
        query.options.rule = entry.choice<Rule>({"touch", "enclose"});
    } else if (key == "test") {
        query.options.test = entry.choice<TestShape>({"triangles", "box", "sphere"});
    } else if (key == "anchor") {
        query.options.anchor = entry.choice<Anchor>({"center", "origin"});
    } else if (key == "level") {
        query.options.level = entry.choice<Level>({"object", "model", "face"});
    } else if (key == "caps") {
        if (!entry.value.is_boolean()) {
            entry.reject(Text::tr("true or false"));
        }
        query.options.caps = entry.value.get<bool>();
    } else if (key == "section") {
        query.options.section = readSection(entry);
        query.statesSection = true;
    } else {
        entry.unknown();
    }
}

PlaceQuery readQuery(const Json& json, PlaceQuery query) {
    if (!json.is_object()) {
        throw Error(Text::tr("a query must be a JSON object"));
    }
    if (json.count("rect") + json.count("polygon") + json.count("circle") + json.count("stroke") + json.count("point") >
        1) {
        throw Error(Text::tr("a query has only one of \"rect\", \"polygon\", \"circle\", \"stroke\" and \"point\""));
    }
    Entry{"query", json}.forEachMember([&](const Entry& entry) { readEntry(entry, query); });
    return query;
}

/// A number, a list of them, or else the text.
Json flagValue(const QString& text) {
    Json list = Json::array();
    for (const QString& item : text.split(',')) {
        const auto number = parseNumber(item);
        if (!number) {
            return text.toStdString();
        }
        list.push_back(*number);
    }
    return list.size() == 1 ? list.front() : list;
}

/// A flat list cut into lists of `length`, the last of which may fall short.
Json inRuns(const Json& flat, std::size_t length) {
    Json runs = Json::array();
    for (std::size_t i = 0; flat.is_array() && i < flat.size(); ++i) {
        runs[i / length].push_back(flat[i]);
    }
    return runs;
}

} // namespace

PlaceQuery parseQuery(std::string_view line, PlaceQuery defaults) {
    Json json;
    try {
        json = Json::parse(line);
    } catch (const Json::parse_error& failure) {
        throw Error(failure.byte > line.size() ? Text::tr("it is not valid JSON: a query must be all on one line")
                                               : Text::tr("it is not valid JSON at column %1").arg(failure.byte));
    } catch (const Json::out_of_range&) {
        throw Error(Text::tr("it holds a number that is too large"));
    }
    return readQuery(json, std::move(defaults));
}

PlaceQuery queryFromFlags(const Arguments& arguments) {
    Json json = Json::object();
    for (const Option& option : allOptions()) {
        const std::string name = option.name;
        if ((option.topic != Topic::Region && option.topic != Topic::Cut && option.topic != Topic::Camera) ||
            name == "queries" || !arguments.has(option.name)) {
            continue;
        }
        const Json value = flagValue(arguments.value(option.name));
        if (name == "polygon") {
            json[name] = inRuns(value, 2);
        } else if (name == "section") {
            const Json corners = inRuns(value, 3);
            if (corners.size() != 2) {
                arguments.reject(option.name);
            }
            json[name] = {{"min", corners[0]}, {"max", corners[1]}};
        } else if (name == "caps") {
            json[name] = true;
        } else if (name == "section-turn") {
            json["section"]["turn"] = value;
        } else if (option.topic == Topic::Region || name == "view" || name == "viewport") {
            json[name] = value;
        } else {
            json["camera"][name == cameraUpOption ? "up" : name] = value;
        }
    }
    try {
        return readQuery(json, {});
    } catch (const Error& failure) {
        throw UsageError(Text::tr("In the options, %1.").arg(messageOf(failure)));
    }
}

} // namespace lariat::cli
