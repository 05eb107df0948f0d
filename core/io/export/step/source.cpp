#include "core/io/export/step/source.h"

namespace lariat::step {
namespace {

Reading readAgain(ReopenedSource& reopened) {
    Reading reading;
    SceneBuilder unused;
    const File& file = reading.files.emplace_back(reopened.text(stepExtensions()), reopened.source().progress);
    if (file.schema().starts_with("IFC")) {
        throw Error(Text::tr("its source is IFC under the name of a STEP file. Rename that, and relink the model"));
    }
    readAssembly(reading, reopened.source(), unused);
    reopened.requireSameSidecars();
    return reading;
}

std::vector<const File*> filesOf(const Reading& reading) {
    std::vector<const File*> files;
    files.reserve(reading.files.size());
    for (const File& file : reading.files) {
        files.push_back(&file);
    }
    return files;
}

} // namespace

StepSource::StepSource(const Scene& scene, ModelId model, Progress& progress)
    : reopened_(scene.model(model), progress), provenance(scene, model), reading(readAgain(reopened_)),
      instances(instancesOf(reading.model)), below(instances.size()), graph(filesOf(reading)) {
    for (const Instance& instance : instances) {
        worlds.push_back(instance.parent == none ? Affine() : worlds[instance.parent] * instance.occurrence->placement);
    }
    for (std::size_t record = instances.size(); record-- > 0;) {
        const Product& own = product(instances[record].product);
        for (const bool hidden : {false, true}) {
            const auto isSo = [&](std::uint32_t body) { return reading.model.bodies[body].hidden == hidden; };
            below[record].objects += std::ranges::any_of(own.bodies, isSo) ? 1 : 0;
        }
        below[record].hasExternals |= own.external && own.content == none;
        if (const std::uint32_t parent = instances[record].parent; parent != none) {
            below[parent].objects += below[record].objects;
            below[parent].hasExternals |= below[record].hasExternals || own.external;
        }
    }
    for (const File& file : reading.files) {
        progress.report(0.4);
        tieStatements(graph, file, links_.try_emplace(&file, file).first->second);
    }
    graph.finish(progress);
}

std::uint32_t StepSource::definerOf(std::uint32_t number) const {
    while (product(number).content != none) {
        number = product(number).content;
    }
    return number;
}

std::optional<Handle> StepSource::handleOf(Key key) const {
    const std::optional<Entity> entity = reading.entityOf(key);
    return entity ? std::optional(graph.handleOf(*entity)) : std::nullopt;
}

} // namespace lariat::step
