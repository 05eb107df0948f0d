#include "render/layers.h"

namespace lariat {
namespace {

constexpr MaterialOverride::Tint faintGrey{150, 160, 180, 40};

MaterialOverride::Tint strongTint(const Appearance::Colour& colour) {
    const auto linear = [](std::uint8_t part) {
        return std::lround(255 * srgbToLinear(static_cast<float>(part) / 255));
    };
    return {linear(colour.r), linear(colour.g), linear(colour.b), 255};
}

} // namespace

Layering::Layering(Appearance appearance) : appearance_(std::move(appearance)) {
    for (const Appearance::Paint& paint : appearance_.paints) {
        const MaterialOverride::Tint tint = strongTint(paint.colour);
        painted_ |= paint.objects;
        for (const NodeId id : paint.objects) {
            if (id >= tints_.size()) {
                tints_.resize(id + 1, MaterialOverride::Tint(0));
            }
            tints_[id] = tint;
        }
    }
}

std::vector<Layer> Layering::of(const SceneIndex& index, const NodeSet& objects) const {
    std::vector<Layer> layers{{&index, objects}};
    const auto takeOut = [&](const NodeSet& wanted, const SceneIndex& from, const MaterialOverride& materialOverride) {
        if (NodeSet taken = wanted & layers.front().objects; !taken.empty()) {
            layers.front().objects -= taken;
            layers.push_back({&from, std::move(taken), materialOverride});
        }
    };
    if (appearance_.standIn) {
        takeOut(appearance_.standIn->objects, *appearance_.standIn->index, {});
    }
    takeOut(appearance_.ghosted, index, {MaterialOverride::Ghost, tints_, faintGrey});
    takeOut(painted_, index, {MaterialOverride::Paint, tints_});
    return layers;
}

std::vector<Layer> Layering::withPhantoms(const SceneIndex& index, const NodeSet& objects) const {
    std::vector<Layer> layers = of(index, objects);
    for (const Appearance::Phantoms& phantoms : appearance_.phantoms) {
        if (!phantoms.objects.empty()) {
            layers.push_back(
                {phantoms.index.get(), phantoms.objects, {MaterialOverride::Phantom, {}, strongTint(phantoms.colour)}});
        }
    }
    return layers;
}

View Layering::withRoomForPhantoms(const View& view, const SceneIndex& index) const {
    if (appearance_.phantoms.empty()) {
        return view;
    }
    Box bounds = index.bounds();
    for (const Appearance::Phantoms& phantoms : appearance_.phantoms) {
        bounds.add(phantoms.index->bounds());
    }
    return {withDepthRange(view.camera(), bounds), view.size()};
}

} // namespace lariat
