#include "core/io/import/gltf/components.h"

#include "core/base/limits.h"
#include "core/io/import/gltf/accessor.h"

namespace lariat::gltf {
namespace {

double magnitudeOf(const Json& json, double fallback) {
    return std::clamp(json.number(fallback), -largestCoordinate, largestCoordinate);
}

Light lightOf(const Json& json) {
    Light light;
    if (const std::string_view type = json["type"].text(); type == "spot" || type == "directional") {
        light.kind = type == "spot" ? Light::Spot : Light::Directional;
    }
    light.name = json["name"].text();
    light.colour = glm::clamp(json["color"].vector(light.colour), 0.0, largestCoordinate);
    light.intensity = magnitudeOf(json["intensity"], light.intensity);
    light.range = magnitudeOf(json["range"], light.range);
    light.innerCone = magnitudeOf(json["spot"]["innerConeAngle"], light.innerCone);
    light.outerCone = magnitudeOf(json["spot"]["outerConeAngle"], light.outerCone);
    keepExtras(json, "light", light.extras);
    keepExtras(json["spot"], "spot", light.extras);
    return light;
}

SceneCamera cameraOf(const Json& json) {
    SceneCamera camera{std::string(json["name"].text()), json["type"].text() == "orthographic"};
    const Json projection = json[camera.orthographic ? "orthographic" : "perspective"];
    camera.fov = magnitudeOf(projection["yfov"], camera.fov);
    camera.aspect = magnitudeOf(projection["aspectRatio"], camera.aspect);
    camera.halfSize = {magnitudeOf(projection["xmag"], 1), magnitudeOf(projection["ymag"], 1)};
    camera.nearDepth = magnitudeOf(projection["znear"], camera.nearDepth);
    camera.farDepth = magnitudeOf(projection["zfar"], camera.farDepth);
    keepExtras(json, "camera", camera.extras);
    keepExtras(projection, "projection", camera.extras);
    return camera;
}

} // namespace

ComponentReader::ComponentReader(File& file) : file_(file) {
    for (std::size_t skin = 0; skin < file.skins.size(); ++skin) {
        for (const Json& joint : file.skins[skin]["joints"].items()) {
            bones_.insert(static_cast<std::uint32_t>(file.nodes.place(joint)));
        }
    }
    std::map<std::string_view, std::uint32_t> namesakes;
    for (std::uint32_t place = 0; place < file.animations.size(); ++place) {
        const std::string_view name = file.animations[place]["name"].text();
        try {
            readAnimation(file.animations[place], {std::string(name), namesakes[name]++, place});
        } catch (const Error& failure) { // the scene is of use without it
            file.source.warnings.add(
                Text::tr("The animation “%1” was left out. %2")
                    .arg(name.empty() ? QString::number(place) : toQString(name).left(100), messageOf(failure)));
        }
    }
    file.source.warnings.addUnsoundChannels(unsound_);
}

void ComponentReader::readAnimation(const Json& animation, Clip clip) {
    keepExtras(animation, "animation", clip.extras);
    const auto shared = std::make_shared<Clip>(std::move(clip));
    const List samplers(animation, "samplers");
    std::vector<std::pair<std::uint32_t, Channel>> read;
    for (const Json& json : animation["channels"].items()) {
        const Json target = json["target"];
        const auto* const path = std::ranges::find(channelPaths, target["path"].text());
        if (!target["node"] || path == channelPaths.end()) { // an extension's, of which there is a warning
            continue;
        }
        const Json& sampler = samplers[json["sampler"]];
        Channel channel{shared, static_cast<Channel::Path>(path - channelPaths.begin())};
        if (const auto* const way = std::ranges::find(interpolations, sampler["interpolation"].text());
            way != interpolations.end()) {
            channel.interpolation = static_cast<Channel::Interpolation>(way - interpolations.begin());
        }
        channel.times = keysOf(sampler["input"]);
        channel.values = keysOf(sampler["output"]);
        keepExtras(json, "channel", channel.extras);
        keepExtras(target, "target", channel.extras);
        keepExtras(sampler, "sampler", channel.extras);
        if (channel.isSound()) {
            shared->duration = std::max(shared->duration, channel.times->back());
            read.emplace_back(file_.nodes.place(target["node"]), std::move(channel));
        } else {
            ++unsound_;
        }
    }
    for (auto& [node, channel] : read) {
        channels_[node].push_back(std::move(channel));
    }
}

Keys ComponentReader::keysOf(const Json& reference) {
    Keys& keys = keys_[file_.accessors.place(reference)];
    if (!keys) {
        Accessor accessor(file_, reference);
        limits::requireMeshBytes(keyBytes_ += accessor.size() * accessor.columns() * sizeof(float));
        keys = std::make_shared<const std::vector<float>>(accessor.readNumbers());
    }
    return keys;
}

ComponentsPtr ComponentReader::of(std::uint32_t node, const Json& camera, const Json& extensions, const Trs& rest,
                                  bool holdsNothing) const {
    const Json light = extensions["KHR_lights_punctual"]["light"];
    if (!light && !camera && !isRigged(node)) {
        static const ComponentsPtr empty = makeComponents({.isEmpty = true});
        return holdsNothing ? empty : nullptr;
    }
    Components components{.isBone = bones_.contains(node), .rest = rest};
    if (light) {
        components.light = lightOf(file_.lights[light]);
    }
    if (camera) {
        components.camera = cameraOf(file_.cameras[camera]);
    }
    if (const auto channels = channels_.find(node); channels != channels_.end()) {
        components.channels = channels->second;
    }
    components.isEmpty = holdsNothing && !light && !camera && !components.isBone;
    return makeComponents(std::move(components));
}

} // namespace lariat::gltf
