#include "render/layers.h"

namespace lariat {
namespace {

constexpr std::size_t standInSource = 1;
constexpr MaterialOverride::Tint faintGrey{150, 160, 180, 40};

MaterialOverride::Tint strongTint(const Appearance::Colour& colour) {
    const auto linear = [](std::uint8_t part) {
        return std::lround(255 * srgbToLinear(static_cast<float>(part) / 255));
    };
    return {linear(colour.r), linear(colour.g), linear(colour.b), 255};
}

} // namespace

Layering::Layering(Appearance appearance) : appearance_(std::move(appearance)) {
    std::vector<MaterialOverride::Tint> tints;
    for (const Appearance::Paint& paint : appearance_.paints) {
        const MaterialOverride::Tint tint = strongTint(paint.colour);
        painted_ |= paint.objects;
        for (const NodeId id : paint.objects) {
            if (id >= tints.size()) {
                tints.resize(id + 1, MaterialOverride::Tint(0));
            }
            tints[id] = tint;
        }
    }
    tints_ = std::make_shared<const std::vector<MaterialOverride::Tint>>(std::move(tints));
}

std::vector<Layer> Layering::of(const SceneIndex& index, const NodeSet& objects) const {
    std::vector<Layer> layers{{&index, objects}};
    const auto takeOut = [&](Layer wanted) {
        wanted.objects &= layers.front().objects;
        if (!wanted.objects.empty()) {
            layers.front().objects -= wanted.objects;
            layers.push_back(std::move(wanted));
        }
    };
    if (appearance_.standIn) {
        takeOut({appearance_.standIn->index.get(), appearance_.standIn->objects, {}, standInSource});
    }
    takeOut({&index, appearance_.ghosted, {MaterialOverride::Ghost, faintGrey}});
    takeOut({&index, painted_, {MaterialOverride::Paint}});
    return layers;
}

std::vector<Layer> Layering::withPhantoms(const SceneIndex& index, const NodeSet& objects) const {
    std::vector<Layer> layers = of(index, objects);
    addPhantoms(layers);
    return layers;
}

std::vector<Layer> Layering::sources(const SceneIndex& index) const {
    std::vector<Layer> layers{{&index, index.scene().objects()}};
    if (appearance_.standIn) {
        layers.push_back({appearance_.standIn->index.get(), appearance_.standIn->objects, {}, standInSource});
    }
    addPhantoms(layers);
    return layers;
}

void Layering::addPhantoms(std::vector<Layer>& layers) const {
    for (std::size_t source = standInSource; const Appearance::Phantoms& phantoms : appearance_.phantoms) {
        ++source;
        if (!phantoms.objects.empty()) {
            layers.push_back({phantoms.index.get(),
                              phantoms.objects,
                              {MaterialOverride::Phantom, strongTint(phantoms.colour)},
                              source});
        }
    }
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
