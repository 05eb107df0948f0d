#include "core/base/error.h"
#include "core/geometry/decompose.h"
#include "core/io/document/output_file.h"
#include "core/io/export/gltf_parts.h"

#include <glm/gtc/quaternion.hpp>

#include <ostream>

namespace lariat {
namespace {

/// A transform as glTF's nodes state it.
struct Trs {
    Vec3 translation{0.0};
    Mat3 rotation{1.0};
    Vec3 scale{1.0};
};

/// The transforms, outermost first, whose product is `local` even for a reader that uses floats.
/// `toMetres` is the scale of the space that it stands in.
std::vector<Trs> stepsOf(const Affine& local, double toMetres) {
    std::vector<Trs> steps;
    Vec3 translation = local.translation;
    if (const Vec3 rounded = glm::vec3(translation); glm::distance(rounded, translation) * toMetres > allowedRounding) {
        steps.push_back({rounded});
        translation -= rounded;
    }
    if (const Factors factors = factorize(local.linear); !factors.sheared()) {
        steps.push_back({translation, factors.rotation, factors.scale});
    } else {
        const SingularValues parts = singularValues(local.linear);
        steps.push_back({translation, parts.outer, parts.scale});
        steps.push_back({Vec3(0.0), parts.inner});
    }
    return steps;
}

/// An object's rotation and scale act only on floats, so floats do for them. A group's may act on far translations.
tinygltf::Node nodeOf(const Trs& trs, double toMetres, bool ofObject) {
    const double negligible = ofObject ? 3e-7 : 1e-14;
    const auto turn = glm::normalize(glm::quat_cast(trs.rotation));
    tinygltf::Node node;
    if (trs.translation != Vec3(0.0)) {
        node.translation = gltf::shortened(glm::vec3(trs.translation));
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(node.translation[axis] - trs.translation[axis]) * toMetres > allowedRounding / 10) {
                node.translation[axis] = trs.translation[axis];
            }
        }
    }
    if (glm::length(Vec3(turn.x, turn.y, turn.z)) > 1e-14) {
        node.rotation = ofObject ? gltf::shortened(glm::vec4(turn.x, turn.y, turn.z, turn.w))
                                 : std::vector{turn.x, turn.y, turn.z, turn.w};
    }
    if (maxComponent(glm::abs(trs.scale - 1.0)) > negligible) {
        node.scale =
            ofObject ? gltf::shortened(glm::vec3(trs.scale)) : std::vector{trs.scale.x, trs.scale.y, trs.scale.z};
    }
    return node;
}

void addNodes(ExportTask& task, tinygltf::Model& model, gltf::Meshes& meshes) {
    const Scene& scene = task.scene;
    const tinygltf::Value helper(tinygltf::Value::Object{{gltf::helperKey, tinygltf::Value(true)}});
    std::vector<int>& roots = model.scenes.emplace_back().nodes;
    std::vector<int> latestAtDepth;
    model.nodes.reserve(task.nodes.size());
    for (std::size_t i = 0; i < task.nodes.size(); ++i) {
        task.progress.report(i, 3 * task.nodes.size()); // the JSON takes the rest of the time
        const NodeId id = task.nodes[i];
        const bool isModel = scene.parent(id) == none;
        const double toMetres = scene.space(scene.parent(id)).largestScale();
        latestAtDepth.resize(scene.depth(id));
        int index = isModel ? -1 : latestAtDepth.back();
        const std::vector<Trs> steps = stepsOf(isModel ? task.placement * scene.local(id) : scene.local(id), toMetres);
        for (const Trs& step : steps) {
            (index < 0 ? roots : model.nodes[index].children).push_back(static_cast<int>(model.nodes.size()));
            index = gltf::add(model.nodes, nodeOf(step, toMetres, scene.isObject(id)));
            model.nodes.back().extras = &step == &steps.back() ? gltf::extrasOf(scene.properties(id)) : helper;
        }
        latestAtDepth.push_back(index);

        tinygltf::Node& node = model.nodes.back();
        node.name = scene.name(id);
        if (scene.isObject(id)) {
            node.mesh = meshes.indexOf(scene.meshId(id));
        } else if (node.name.empty() && node.scale.empty()) {
            node.scale = {1, 1, 1}; // tinygltf writes a node that has nothing to say as null
        }
    }
}

/// Lets tinygltf write into an `OutputFile`.
class FileStreamBuffer : public std::streambuf {
public:
    explicit FileStreamBuffer(OutputFile& file) : file_(file) {}

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        file_.write(std::string_view(bytes, count));
        return count;
    }
    int_type overflow(int_type character) override {
        const char byte = traits_type::to_char_type(character);
        xsputn(&byte, 1);
        return character;
    }

private:
    OutputFile& file_;
};

void write(ExportTask& task, bool binary) {
    OutputFile file(task.path);
    tinygltf::Model model;
    model.asset.generator = "Lariat";
    model.defaultScene = 0;
    gltf::Buffer buffer(model);
    gltf::Meshes meshes(task, model, buffer);
    addNodes(task, model, meshes);
    if (buffer.size() > static_cast<std::size_t>(std::numeric_limits<int>::max())) {
        throwCannotWrite(task.path, Text::tr("the meshes and textures take more than 2 GiB"));
    }
    buffer.finish();

    FileStreamBuffer streamBuffer(file);
    std::ostream stream(&streamBuffer);
    stream.exceptions(std::ios::badbit); // or it would swallow the error of a failed write
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, binary)) {
        throwCannotWrite(task.path, Text::tr("the scene cannot be expressed in glTF"));
    }
    task.progress.report(1.0);
    file.commit();
}

} // namespace

void writeGlb(ExportTask& task) {
    write(task, true);
}

void writeGltf(ExportTask& task) {
    write(task, false);
}

} // namespace lariat
