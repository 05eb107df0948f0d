#include "core/io/export/gltf/animations.h"

#include "core/io/export/gltf/extras.h"

#include <glm/gtc/quaternion.hpp>

namespace lariat::gltf_export {
namespace {

/// Each kind of change is linear, so it serves a spline's tangents too, but for the move.
Keys offsetValues(const Channel& channel, const Affine& offset) {
    const Trs by = Trs::of(offset);
    const glm::dquat turn = glm::quat_cast(by.rotation);
    std::vector<float> values = *channel.values;
    for (std::size_t first = 0, width = channel.width(); first < values.size(); first += width) {
        const Vec3 old(values[first], values[first + 1], values[first + 2]);
        glm::dvec4 next(old * by.scale.x, 0);
        if (channel.path == Channel::Translation) {
            const bool isTangent = channel.interpolation == Channel::CubicSpline && first / width % 3 != 1;
            next = {isTangent ? offset.linear * old : offset * old, 0};
        } else if (channel.path == Channel::Rotation) {
            const glm::dquat turned = turn * glm::dquat(values[first + 3], old);
            next = {turned.x, turned.y, turned.z, turned.w};
        }
        for (std::size_t i = 0; i < width; ++i) {
            values[first + i] = toFloat(next[static_cast<int>(i)]);
        }
    }
    return std::make_shared<const std::vector<float>>(std::move(values));
}

/// Lets a channel hold its last value until `end`.
void prolong(Channel& channel, float end) {
    const auto width = static_cast<std::ptrdiff_t>(channel.width());
    const std::ptrdiff_t tangent = channel.interpolation == Channel::CubicSpline ? width : 0;
    const auto last = channel.values->end() - tangent - width;
    std::vector<float> values(channel.values->begin(), last + width);
    values.resize(values.size() + 2 * tangent);
    values.insert(values.end(), last, last + width);
    values.resize(values.size() + tangent);
    std::vector<float> times = *channel.times;
    times.push_back(end);
    channel.times = std::make_shared<const std::vector<float>>(std::move(times));
    channel.values = std::make_shared<const std::vector<float>>(std::move(values));
}

JsonWriter samplerOf(const Channel& channel, Parts& parts, Packing packing) {
    const std::vector<float>& times = *channel.times;
    JsonWriter input = parts.buffer.addFloats(Buffer::bytesOf(times), 1, packing);
    input.array("min", JsonWriter().value(times.front())).array("max", JsonWriter().value(times.back()));
    const int columns = channel.path == Channel::Weights ? 1 : static_cast<int>(channel.width());
    JsonWriter sampler;
    sampler.member("input", parts.accessors.addOnce(input))
        .member("interpolation", interpolations.at(channel.interpolation), interpolations.front())
        .member("output",
                parts.accessors.addOnce(parts.buffer.addFloats(Buffer::bytesOf(*channel.values), columns, packing)));
    writeExtras(sampler, channel.extras, "sampler");
    return sampler;
}

} // namespace

void AnimationWriter::addMotion(const Components& components, std::size_t node, const Affine& offset) {
    for (Channel channel : components.channels) {
        if (channel.path != Channel::Weights) {
            channel.values = offset == Affine() ? channel.values : offsetValues(channel, offset);
            add(std::move(channel), node);
        }
    }
}

void AnimationWriter::addMorphing(const Components& components, std::size_t node, int targets) {
    for (const Channel& channel : components.channels) {
        if (channel.path == Channel::Weights && std::cmp_equal(channel.width(), targets)) {
            add(channel, node);
        }
    }
}

void AnimationWriter::add(Channel channel, std::size_t node) {
    const Clip& clip = *channel.clip;
    Animation& animation = animations_.try_emplace({clip.name, clip.namesakes}, clip).first->second;
    animation.clip.duration = std::max(animation.clip.duration, clip.duration);
    animation.channels.emplace_back(node, std::move(channel));
}

ObjectList AnimationWriter::write(Parts& parts, Compression compression) && {
    std::vector<Animation> all;
    std::ranges::move(animations_ | std::views::values, std::back_inserter(all));
    std::ranges::stable_sort(all, {}, [](const Animation& animation) { return animation.clip.place; });
    const bool packs = compression == Compression::Meshopt && !all.empty();
    if (packs) {
        parts.extensions[meshoptExtension] = true;
    }
    ObjectList list;
    for (auto& [clip, members] : all) {
        Channel& longest =
            std::ranges::max_element(members, {}, [](const auto& each) { return each.second.times->back(); })->second;
        if (longest.times->back() < clip.duration) {
            prolong(longest, clip.duration);
        }
        ObjectList samplers;
        ObjectList channels;
        for (const auto& [node, channel] : members) {
            JsonWriter target;
            writeExtras(target.member("node", node).member("path", channelPaths.at(channel.path)), channel.extras,
                        "target");
            JsonWriter json;
            json.member("sampler",
                        samplers.addOnce(samplerOf(channel, parts, packs ? Packing::Attributes : Packing::None)));
            writeExtras(json.object("target", target), channel.extras, "channel");
            channels.add(json);
        }
        JsonWriter json;
        json.member("name", clip.name, "").array("channels", channels.items()).array("samplers", samplers.items());
        writeExtras(json, clip.extras, "animation");
        list.add(json);
    }
    return list;
}

} // namespace lariat::gltf_export
