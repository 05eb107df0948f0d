// Assimp's animations, lights and cameras.
#include "core/io/import/assimp/conversion.h"

#include "core/base/limits.h"

#include <assimp/anim.h>

namespace lariat::assimp {
namespace {

/// Gathers keys at rising times in seconds. Of two at one time, the first counts.
class KeyList {
public:
    /// `start` is the tick that becomes 0.
    KeyList(double start, double ticksPerSecond) : start_(start), ticksPerSecond_(ticksPerSecond) {}

    void add(double tick, std::span<const float> value) {
        if (const auto time = toFloat((tick - start_) / ticksPerSecond_); times_.empty() || time > times_.back()) {
            times_.push_back(time);
            values_.insert(values_.end(), value.begin(), value.end());
        }
    }

    void addTo(std::vector<Channel>& channels, const std::shared_ptr<Clip>& clip, Channel::Path path,
               std::size_t& unsound) {
        if (times_.empty()) {
            return;
        }
        const Channel channel{clip, path, Channel::Linear,
                              std::make_shared<const std::vector<float>>(std::exchange(times_, {})),
                              std::make_shared<const std::vector<float>>(std::exchange(values_, {}))};
        if (channel.isSound()) {
            clip->duration = std::max(clip->duration, channel.times->back());
            channels.push_back(channel);
        } else {
            ++unsound;
        }
    }

private:
    double start_;
    double ticksPerSecond_;
    std::vector<float> times_;
    std::vector<float> values_;
};

/// glTF has no times before 0.
double startOf(const aiAnimation& animation) {
    double start = 0;
    const auto look = [&](const auto keys) { start = std::min(start, keys.empty() ? 0 : keys.front().mTime); };
    for (const aiNodeAnim* track : arrayOf(animation.mChannels, animation.mNumChannels)) {
        look(arrayOf(track->mPositionKeys, track->mNumPositionKeys));
        look(arrayOf(track->mRotationKeys, track->mNumRotationKeys));
        look(arrayOf(track->mScalingKeys, track->mNumScalingKeys));
    }
    for (const aiMeshMorphAnim* track : arrayOf(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
        look(arrayOf(track->mKeys, track->mNumKeys));
    }
    return start;
}

void addVectors(KeyList& list, std::span<const aiVectorKey> keys) {
    for (const aiVectorKey& key : keys) {
        list.add(key.mTime, std::array{key.mValue.x, key.mValue.y, key.mValue.z});
    }
}

void addRotations(KeyList& list, std::span<const aiQuatKey> keys) {
    for (const aiQuatKey& key : keys) {
        const aiQuaternion turn = aiQuaternion(key.mValue).Normalize();
        list.add(key.mTime, std::array{turn.x, turn.y, turn.z, turn.w});
    }
}

/// A key names only some targets. Between its own keys, the weight of each changes evenly.
void addWeights(KeyList& list, std::span<const aiMeshMorphKey> keys, std::size_t targets) {
    limits::requireMeshBytes(keys.size() * targets * sizeof(float));
    std::vector<std::map<double, double>> curves(targets);
    for (const aiMeshMorphKey& key : keys) {
        for (unsigned i = 0; key.mValues != nullptr && key.mWeights != nullptr && i < key.mNumValuesAndWeights; ++i) {
            if (key.mValues[i] < targets && std::isfinite(key.mTime)) {
                curves[key.mValues[i]][key.mTime] = key.mWeights[i];
            }
        }
    }
    std::vector<float> weights(targets);
    for (const aiMeshMorphKey& key : keys) {
        std::ranges::transform(curves, weights.begin(), [&](const std::map<double, double>& curve) {
            const auto next = curve.lower_bound(key.mTime);
            if (curve.empty() || next == curve.begin() || next == curve.end()) {
                return curve.empty() ? 0.0F : toFloat((next == curve.end() ? std::prev(next) : next)->second);
            }
            const auto last = std::prev(next);
            return toFloat(
                glm::mix(last->second, next->second, (key.mTime - last->first) / (next->first - last->first)));
        });
        list.add(key.mTime, weights);
    }
}

/// The node that a track of weights is for, and how many targets it has. FBX's tracks are called "NODE*0".
std::pair<const aiNode*, std::size_t> morphedBy(const aiMeshMorphAnim& track, const aiScene& from) {
    const std::string_view name = textOf(track.mName);
    const aiNode* node = from.mRootNode->FindNode(track.mName);
    node = node != nullptr ? node : from.mRootNode->FindNode(std::string(name.substr(0, name.rfind('*'))).c_str());
    std::size_t targets = 0;
    if (node != nullptr) {
        for (const unsigned mesh : arrayOf(node->mMeshes, node->mNumMeshes)) {
            targets = std::max<std::size_t>(targets, mesh < from.mNumMeshes ? from.mMeshes[mesh]->mNumAnimMeshes : 0);
        }
    }
    return {node, targets};
}

Affine looking(const aiVector3D& from, const aiVector3D& along, const aiVector3D& upward) {
    const Vec3 back = -unitOr(vectorOf(along), {0, 0, -1});
    const Vec3 across = unitCross(vectorOf(upward), back);
    const Vec3 right = across != Vec3(0.0) ? across : unitOr(glm::cross(unitAxis(1), back), unitAxis(0));
    return {Mat3(right, glm::cross(back, right), back), inRange(vectorOf(from)) ? Vec3(vectorOf(from)) : Vec3(0.0)};
}

double within(double value, double low, double high) {
    return value > low ? std::min(value, high) : low;
}

/// Assimp gives the colour times the intensity, and but for glTF the whole angle of a cone.
PlacedMarker markerOf(const aiLight& from, bool isGltf) {
    Light light;
    const aiColor3D& colour = from.mColorDiffuse;
    const Vec3 power(within(colour.r, 0, 1e12), within(colour.g, 0, 1e12), within(colour.b, 0, 1e12));
    light.intensity = maxComponent(power);
    light.colour = light.intensity > 0 ? power / light.intensity : light.colour;
    if (from.mType == aiLightSource_SPOT) {
        light.kind = Light::Spot;
        light.outerCone = within(from.mAngleOuterCone / (isGltf ? 1 : 2), 0.001, std::numbers::pi / 2);
        light.innerCone = within(from.mAngleInnerCone / (isGltf ? 1 : 2), 0, light.outerCone * 0.999);
    } else if (from.mType == aiLightSource_DIRECTIONAL) {
        light.kind = Light::Directional;
    }
    return {{.light = light}, looking(from.mPosition, light.kind == Light::Point ? aiVector3D() : from.mDirection, {})};
}

PlacedMarker markerOf(const aiCamera& from, double unit, bool isGltf) {
    SceneCamera camera{.aspect = within(from.mAspect, 0, 1000)};
    const double aspect = camera.aspect > 0 ? camera.aspect : 1;
    const double across = within(from.mHorizontalFOV, 0.001, 3.1);
    camera.fov =
        isGltf ? within(from.mHorizontalFOV / aspect, 0.001, 3.1) : 2 * std::atan(std::tan(across / 2) / aspect);
    camera.orthographic = from.mOrthographicWidth > 0;
    if (camera.orthographic) {
        camera.halfSize = Vec2(1, 1 / aspect) * within(from.mOrthographicWidth * unit, 1e-6, 1e9);
    }
    camera.nearDepth = within(from.mClipPlaneNear * unit, 1e-6, 1e9);
    camera.farDepth = within(from.mClipPlaneFar * unit, 2 * camera.nearDepth, 1e12);
    return {{.camera = camera}, isGltf ? Affine() : looking(from.mPosition, from.mLookAt, from.mUp)};
}

} // namespace

std::unordered_map<std::string_view, std::vector<Channel>> channelsOf(const aiScene& from, const Source& source) {
    constexpr double usualTicksPerSecond = 25;
    std::unordered_map<std::string_view, std::vector<Channel>> channels;
    std::map<std::string, std::uint32_t> namesakes;
    std::uint32_t place = 0;
    std::size_t unsound = 0;
    for (const aiAnimation* animation : arrayOf(from.mAnimations, from.mNumAnimations)) {
        const std::string name = authoredName(textOf(animation->mName), source);
        const auto clip = std::make_shared<Clip>(Clip{name, namesakes[name]++, place++});
        KeyList list(startOf(*animation),
                     animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : usualTicksPerSecond);
        for (const aiNodeAnim* track : arrayOf(animation->mChannels, animation->mNumChannels)) {
            std::vector<Channel>& own = channels[textOf(track->mNodeName)];
            addVectors(list, arrayOf(track->mPositionKeys, track->mNumPositionKeys));
            list.addTo(own, clip, Channel::Translation, unsound);
            addRotations(list, arrayOf(track->mRotationKeys, track->mNumRotationKeys));
            list.addTo(own, clip, Channel::Rotation, unsound);
            addVectors(list, arrayOf(track->mScalingKeys, track->mNumScalingKeys));
            list.addTo(own, clip, Channel::Scale, unsound);
        }
        for (const aiMeshMorphAnim* track : arrayOf(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels)) {
            if (const auto [node, targets] = morphedBy(*track, from); targets > 0) {
                addWeights(list, arrayOf(track->mKeys, track->mNumKeys), targets);
                list.addTo(channels[textOf(node->mName)], clip, Channel::Weights, unsound);
            }
        }
    }
    source.warnings.addUnsoundChannels(unsound);
    return channels;
}

std::unordered_multimap<std::string_view, PlacedMarker> markersOf(const aiScene& from, double unit,
                                                                  const Source& source) {
    std::unordered_multimap<std::string_view, PlacedMarker> markers;
    for (const aiCamera* camera : arrayOf(from.mCameras, from.mNumCameras)) {
        markers.emplace(textOf(camera->mName), markerOf(*camera, unit, isGltf(from)));
    }
    for (const aiLight* light : arrayOf(from.mLights, from.mNumLights)) {
        if (light->mType == aiLightSource_AMBIENT) {
            source.warnings.add(Text::tr("Ambient lights have become empties, since glTF has none."));
        } else {
            markers.emplace(textOf(light->mName), markerOf(*light, isGltf(from)));
        }
    }
    return markers;
}

} // namespace lariat::assimp
