#include "core/scene/components.h"

#include <algorithm>

namespace lariat {

bool Channel::isSound() const {
    const auto isFinite = [](float number) { return std::isfinite(number); };
    if (!clip || !times || !values || times->empty() || width() == 0) {
        return false;
    }
    const std::size_t wanted = std::array<std::size_t, 4>{3, 4, 3, width()}.at(path);
    return values->size() == wanted * times->size() * (interpolation == CubicSpline ? 3 : 1) &&
           std::ranges::all_of(*times, isFinite) && std::ranges::is_sorted(*times) &&
           std::ranges::all_of(*values, isFinite);
}

void addJoint(Skin& skin, SkinBinding& binding, NodeId joint, const Affine& inverseBind,
              const std::optional<Affine>& place) {
    const Affine pose = place ? *place * inverseBind : Affine();
    skin.joints.push_back(joint);
    binding.inverseBinds.push_back(inverseBind.inRange() ? inverseBind : Affine());
    binding.poses.push_back(pose.inRange() ? pose : Affine());
}

bool Components::moves() const {
    return std::ranges::any_of(channels, [](const Channel& channel) { return channel.path != Channel::Weights; });
}

ComponentsPtr makeComponents(Components components) {
    return components.isBlank() ? nullptr : std::make_shared<const Components>(std::move(components));
}

ComponentsPtr withJoints(const ComponentsPtr& components, const std::function<NodeId(NodeId)>& newId) {
    if (!components || !components->skin) {
        return components;
    }
    Components other = *components;
    const auto renumber = [&](NodeId& id) { id = id == none ? none : newId(id); };
    std::ranges::for_each(other.skin->joints, renumber);
    renumber(other.skin->skeleton);
    return makeComponents(std::move(other));
}

std::pair<ComponentsPtr, ComponentsPtr> splitOffMesh(const ComponentsPtr& components) {
    if (!components) {
        return {};
    }
    const auto isOfMesh = [](const Channel& channel) { return channel.path == Channel::Weights; };
    Components group = *components;
    Components mesh{.skin = std::exchange(group.skin, {})};
    std::ranges::copy_if(group.channels, std::back_inserter(mesh.channels), isOfMesh);
    std::erase_if(group.channels, isOfMesh);
    return {makeComponents(std::move(group)), makeComponents(std::move(mesh))};
}

} // namespace lariat
