#include "tests/support/stage.h"

#include <QByteArrayList>

#include <vector>

namespace lariat::test {
namespace {

class Accessors {
public:
    /// Puts its index in the place of `$name` in `json`.
    template <class Number = float>
    void add(const QByteArray& name, const QByteArray& type, const std::vector<Number>& numbers,
             const QByteArray& more = {}) {
        const std::size_t columns = type == "SCALAR" ? 1 : (type == "MAT4" ? 16 : type.back() - '0');
        json.replace('$' + name, QByteArray::number(accessors_.size()));
        accessors_ << R"({"bufferView": 0, "byteOffset": )" + QByteArray::number(bytes_.size()) +
                          R"(, "componentType": )" + (sizeof(Number) == 1 ? "5121" : "5126") + R"(, "type": ")" + type +
                          R"(", "count": )" + QByteArray::number(numbers.size() / columns) + more + "}";
        bytes_.append(reinterpret_cast<const char*>(numbers.data()), std::ssize(std::as_bytes(std::span(numbers))));
    }

    [[nodiscard]] QByteArray file() const {
        const QByteArray length = R"("byteLength": )" + QByteArray::number(bytes_.size());
        return "{" + json + R"(, "accessors": [)" + accessors_.join(", ") + R"(], "bufferViews": [{"buffer": 0, )" +
               length + R"(}], "buffers": [{)" + length + R"(, "uri": "data:application/octet-stream;base64,)" +
               bytes_.toBase64() + "\"}]}";
    }

    QByteArray json;

private:
    QByteArrayList accessors_;
    QByteArray bytes_;
};

} // namespace

QByteArray stageGltf() {
    Accessors all;
    all.json = R"(
"asset": {"version": "2.0", "copyright": "Nobody"}, "scene": 1,
"extensionsUsed": ["KHR_lights_punctual", "KHR_materials_variants"],
"extensions": {
  "KHR_lights_punctual": {"lights": [{"type": "spot", "name": "Bulb", "color": [1, 0.5, 0.25], "intensity": 40, "range": 7,
    "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5, "extras": {"of": "spot"}}, "extras": {"of": "light"}}]},
  "KHR_materials_variants": {"variants": [{"name": "oak", "extras": {"of": "variant"}}, {"name": "steel"}, {"name": "unused"}]}},
"scenes": [{"name": "Backstage", "nodes": [15], "extras": {"of": "other scene"}},
           {"name": "Stage", "nodes": [0, 5, 10, 11, 12, 13], "extras": {"of": "scene"}}],
"nodes": [
  {"name": "Rig", "translation": [1, 0, 0], "rotation": [0, 0.6, 0, 0.8], "children": [1, 4]},
  {"name": "Hinge", "translation": [0, 0, 1], "extras": {"opens": "inward"}, "children": [2]},
  {"name": "Door", "mesh": 0, "children": [3]},
  {"name": "Lamp", "translation": [0.5, 2, 0.25], "extensions": {"KHR_lights_punctual": {"light": 0}}},
  {"name": "Flag", "mesh": 1, "translation": [3, 2, 0]},
  {"name": "Hero", "translation": [-4, 0, 0], "scale": [2, 2, 2], "children": [6, 9]},
  {"name": "Hips", "translation": [0, 0.5, 0], "children": [7]},
  {"name": "Arm", "translation": [0, 1, 0], "rotation": [0, 0, 0.28, 0.96], "children": [8]},
  {"name": "Sword", "mesh": 3, "translation": [1, 0, 0]},
  {"name": "Body", "mesh": 2, "skin": 0},
  {"name": "Eye", "camera": 0, "translation": [0, 1.5, 6]},
  {"name": "Spawn", "translation": [2, 0, 3], "extras": {"team": "red"}},
  {"name": "Crate", "mesh": 3, "translation": [6, 0, 0]},
  {"name": "Packed", "translation": [0, 0, -5], "children": [14]},
  {"mesh": 4, "translation": [0.5, 0, 0], "scale": [0.25, 0.25, 0.25]},
  {"name": "Prop", "mesh": 3}],
"cameras": [{"name": "Wide", "type": "perspective", "extras": {"of": "camera"},
             "perspective": {"yfov": 0.625, "aspectRatio": 1.5, "znear": 0.125, "zfar": 90, "extras": {"of": "projection"}}}],
"materials": [{"name": "Oak"}, {"name": "Steel", "emissiveFactor": [0, 0, 1]}],
"meshes": [
  {"name": "Leaf", "primitives": [{"material": 0,
     "attributes": {"POSITION": $shape, "_HEAT": $heat, "TEXCOORD_0": $uvs, "TEXCOORD_1": $uvs, "TEXCOORD_2": $third},
     "extensions": {"KHR_materials_variants": {"mappings": [{"material": 0, "variants": [0]}, {"material": 1, "variants": [1]}]}}}]},
  {"name": "Cloth", "weights": [0.25, 0], "extras": {"targetNames": ["gust", "calm"]},
   "primitives": [{"attributes": {"POSITION": $shape}, "targets": [{"POSITION": $gust}, {"POSITION": $shape}]}]},
  {"name": "Skin", "primitives": [{"attributes": {"POSITION": $shape, "JOINTS_0": $joints, "WEIGHTS_0": $shares}}]},
  {"name": "Plain", "primitives": [{"attributes": {"POSITION": $shape}}]},
  {"primitives": [{"attributes": {"POSITION": $shape}}]}],
"skins": [{"name": "Bones", "joints": [6, 7], "skeleton": 6, "inverseBindMatrices": $binds, "extras": {"of": "skin"}}],
"animations": [
  {"name": "Open", "extras": {"of": "animation"},
   "samplers": [{"input": $short, "output": $turns, "extras": {"of": "sampler"}}, {"input": $short, "output": $morphs},
                {"input": $long, "output": $spline, "interpolation": "CUBICSPLINE"}],
   "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation", "extras": {"of": "target"}}, "extras": {"of": "channel"}},
                {"sampler": 1, "target": {"node": 4, "path": "weights"}}, {"sampler": 2, "target": {"node": 12, "path": "translation"}}]},
  {"name": "Wave",
   "samplers": [{"input": $short, "output": $turns}, {"input": $short, "output": $steps},
                {"input": $short, "output": $steps, "interpolation": "STEP"}],
   "channels": [{"sampler": 0, "target": {"node": 7, "path": "rotation"}}, {"sampler": 1, "target": {"node": 6, "path": "translation"}},
                {"sampler": 0, "target": {"node": 13, "path": "rotation"}}, {"sampler": 2, "target": {"node": 13, "path": "scale"}}]}])";
    all.add("shape", "VEC3", {0, 0, 0, 1, 0, 0, 1, 2, 0.5, 0, 0, 0, 1, 2, 0.5, -0.25, 1.5, 0});
    all.add("gust", "VEC3", {0, 0, 0, 0, 0, 1, 0.5, 0, 2, 0, 0, 0, 0.5, 0, 2, 0, 1, 0});
    all.add("heat", "SCALAR", {10, 11, 12, 10, 12, 13});
    all.add("uvs", "VEC2", {0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1});
    all.add("third", "VEC2", {0, 0, 3, 0, 3, 3, 0, 0, 3, 3, 0, 3});
    all.add<quint8>("joints", "VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    all.add<quint8>("shares", "VEC4",
                    {255, 0, 0, 0, 155, 100, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 200, 55, 0, 0},
                    R"(, "normalized": true)");
    all.add("binds", "MAT4",
            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -0.5, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1.5, 0, 1});
    all.add("short", "SCALAR", {0, 0.5, 1});
    all.add("long", "SCALAR", {0, 2});
    all.add("turns", "VEC4", {0, 0, 0, 1, 0.6F, 0, 0, 0.8F, 0, 0.8F, 0, 0.6F});
    all.add("morphs", "SCALAR", {0, 0, 1, 0.5, 0, 1});
    all.add("steps", "VEC3", {0.5, 0.5, 1, 1, 2, 1.5, 2, 1, 0.25});
    all.add("spline", "VEC3", {0, 0, 0, 6, 0, 0, 1, 2, 0, 0, -1, 3, 8, 1, 2, 0, 0, 0});
    return all.file();
}

} // namespace lariat::test
