#include "tests/support/gltf_player.h"

#include <QJsonDocument>
#include <QtEndian>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace lariat::test {
namespace {

std::vector<double> listOr(const QJsonValue& list, std::vector<double> otherwise) {
    std::vector<double> numbers;
    for (const QJsonValue number : list.toArray()) {
        numbers.push_back(number.toDouble());
    }
    return numbers.empty() ? std::move(otherwise) : numbers;
}

glm::dquat turnAt(const double* numbers) {
    return glm::normalize(glm::dquat(numbers[3], numbers[0], numbers[1], numbers[2]));
}

} // namespace

GltfPlayer::GltfPlayer(const QByteArray& text)
    : json_(QJsonDocument::fromJson(text).object()),
      buffer_(QByteArray::fromBase64(json_.value("buffers")[0]["uri"].toString().section(',', 1).toLatin1())) {}

QJsonObject GltfPlayer::named(const char* key, const QString& name) const {
    for (const QJsonValue item : list(key)) {
        if (item["name"] == name) {
            return item.toObject();
        }
    }
    return {};
}

QJsonArray GltfPlayer::roots(int scene) const {
    return json_["scenes"][scene < 0 ? json_["scene"].toInt() : scene]["nodes"].toArray();
}

QString GltfPlayer::tree(int scene) const {
    return treeOf(roots(scene));
}

QString GltfPlayer::treeOf(const QJsonArray& nodes) const {
    QStringList names;
    for (const QJsonValue index : nodes) {
        const QJsonValue node = json_["nodes"][index.toInt()];
        const QString within = treeOf(node["children"].toArray());
        names << node["name"].toString("?") + (within.isEmpty() ? within : '(' + within + ')');
    }
    return names.join(' ');
}

std::vector<double> GltfPlayer::numbers(const QJsonValue& accessor) const {
    static const std::map<QString, int> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    if (accessor.isUndefined()) {
        return {};
    }
    const QJsonValue json = json_["accessors"][accessor.toInt()];
    const QJsonValue view = json_["bufferViews"][json["bufferView"].toInt()];
    const int columns = widths.at(json["type"].toString());
    std::vector<double> all;
    const auto read = [&]<class Number>(Number) {
        const qsizetype stride = view["byteStride"].toInteger(columns * qsizetype{sizeof(Number)});
        const double full = json["normalized"].toBool() ? static_cast<double>(std::numeric_limits<Number>::max()) : 1;
        const char* const first = buffer_.constData() + view["byteOffset"].toInteger() + json["byteOffset"].toInteger();
        for (int i = 0; i < json["count"].toInt() * columns; ++i) {
            all.push_back(qFromLittleEndian<Number>(first + i / columns * stride + i % columns * sizeof(Number)) /
                          full);
        }
    };
    switch (json["componentType"].toInt()) {
    case 5121:
        read(quint8{});
        break;
    case 5123:
        read(quint16{});
        break;
    default:
        read(float{});
    }
    return all;
}

double GltfPlayer::duration(int clip) const {
    double end = 0;
    for (const QJsonValue sampler : json_["animations"][clip]["samplers"].toArray()) {
        end = std::max(end, numbers(sampler["input"]).back());
    }
    return end;
}

std::vector<double> GltfPlayer::sample(const QJsonObject& sampler, bool isRotation, double seconds) const {
    const std::vector<double> times = numbers(sampler["input"]);
    const std::vector<double> values = numbers(sampler["output"]);
    const bool isSpline = sampler["interpolation"] == "CUBICSPLINE";
    const std::size_t stride = values.size() / times.size();
    const std::size_t width = stride / (isSpline ? 3 : 1);
    const std::size_t next =
        std::min<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin(), times.size() - 1);
    const std::size_t last = seconds >= times.back() || next == 0 ? next : next - 1;
    const double span = times[next] - times[last];
    const double t = span == 0 || sampler["interpolation"] == "STEP" ? 0 : (seconds - times[last]) / span;
    const double* const a = &values[last * stride + (isSpline ? width : 0)];
    const double* const b = &values[next * stride + (isSpline ? width : 0)];
    if (isRotation && !isSpline) {
        const glm::dquat turn = glm::slerp(turnAt(a), turnAt(b), t);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    std::vector<double> value(width);
    for (std::size_t i = 0; i < width; ++i) {
        value[i] = !isSpline ? glm::mix(a[i], b[i], t)
                             : glm::mix(a[i], b[i], t * t * (3 - 2 * t)) +
                                   span * t * (t - 1) * ((t - 1) * a[i + width] + t * (b - width)[i]);
    }
    return value;
}

Box GltfPlayer::boundsOfMesh(int node, const Values& values, const std::map<int, glm::dmat4>& worlds) const {
    const QJsonValue json = json_["nodes"][node];
    const QJsonValue mesh = json_["meshes"][json["mesh"].toInt()];
    const std::vector<double> weights = values.contains({node, "weights"})
                                            ? values.at({node, "weights"})
                                            : listOr(json["weights"], listOr(mesh["weights"], {}));
    std::vector<glm::dmat4> joints;
    if (const QJsonValue skin = json_["skins"][json["skin"].toInt(-1)]; skin.isObject()) {
        const std::vector<double> binds = numbers(skin["inverseBindMatrices"]);
        for (const QJsonValue joint : skin["joints"].toArray()) {
            joints.push_back(worlds.at(joint.toInt()) * glm::make_mat4(&binds.at(16 * joints.size())));
        }
    }
    Box box;
    for (const QJsonValue primitive : mesh["primitives"].toArray()) {
        std::vector<double> positions = numbers(primitive["attributes"]["POSITION"]);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            const std::vector<double> shifts =
                numbers(primitive["targets"][static_cast<qsizetype>(target)]["POSITION"]);
            for (std::size_t i = 0; i < shifts.size(); ++i) {
                positions[i] += weights[target] * shifts[i];
            }
        }
        std::vector<glm::dmat4> transforms(positions.size() / 3, joints.empty() ? worlds.at(node) : glm::dmat4(0));
        for (int set = 0; !joints.empty() && set < 4; ++set) {
            const std::vector<double> bones = numbers(primitive["attributes"][QString("JOINTS_%1").arg(set)]);
            const std::vector<double> shares = numbers(primitive["attributes"][QString("WEIGHTS_%1").arg(set)]);
            for (std::size_t i = 0; i < bones.size(); ++i) {
                transforms[i / 4] += joints.at(static_cast<std::size_t>(bones[i])) * shares[i];
            }
        }
        for (std::size_t v = 0; v < transforms.size(); ++v) {
            box.add(Vec3(transforms[v] * glm::dvec4(glm::make_vec3(&positions[3 * v]), 1)));
        }
    }
    return box;
}

GltfPlayer::Pose GltfPlayer::pose(int clip, double seconds) const {
    Values values;
    const QJsonValue animation = json_["animations"][clip];
    for (const QJsonValue channel : animation["channels"].toArray()) {
        const QString path = channel["target"]["path"].toString();
        values[{channel["target"]["node"].toInt(), path}] =
            sample(animation["samplers"][channel["sampler"].toInt()].toObject(), path == "rotation", seconds);
    }

    std::map<int, glm::dmat4> worlds{{-1, glm::dmat4(1)}};
    std::map<int, int> owners{{-1, -1}};
    std::vector<std::pair<int, int>> waiting; // nodes with their parents
    for (const QJsonValue root : roots(-1)) {
        waiting.emplace_back(root.toInt(), -1);
    }
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        const int node = waiting[i].first;
        const int parent = waiting[i].second;
        const QJsonValue json = json_["nodes"][node];
        const auto valueOf = [&](const QString& path, const std::vector<double>& otherwise) {
            return values.contains({node, path}) ? values.at({node, path}) : listOr(json[path], otherwise);
        };
        worlds[node] = worlds.at(parent) *
                       glm::translate(glm::dmat4(1), glm::make_vec3(valueOf("translation", {0, 0, 0}).data())) *
                       glm::mat4_cast(turnAt(valueOf("rotation", {0, 0, 0, 1}).data())) *
                       glm::scale(glm::dmat4(1), glm::make_vec3(valueOf("scale", {1, 1, 1}).data()));
        owners[node] = json["name"].isString() ? node : owners.at(parent);
        for (const QJsonValue child : json["children"].toArray()) {
            waiting.emplace_back(child.toInt(), node);
        }
    }

    std::map<int, Box> boxes;
    for (const auto& [node, parent] : waiting) {
        boxes[owners.at(node)].add(json_["nodes"][node]["mesh"].isUndefined() ? Box()
                                                                              : boundsOfMesh(node, values, worlds));
    }
    Pose all;
    for (auto [node, box] : boxes) {
        if (node >= 0 && box.empty()) {
            box.add(Vec3(worlds.at(node)[3]));
            box.add(Vec3(worlds.at(node) * glm::dvec4(0, 0, -1, 1)));
        }
        if (!box.empty()) {
            all.emplace(json_["nodes"][node]["name"].toString(), box);
        }
    }
    return all;
}

} // namespace lariat::test
