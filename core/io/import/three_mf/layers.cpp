#include "core/io/import/three_mf/layers.h"

#include <algorithm>

namespace lariat::three_mf {
namespace {

glm::vec4 over(const glm::vec4& top, const glm::vec4& below) {
    return {glm::mix(glm::vec3(below), glm::vec3(top), top.a), top.a + below.a * (1 - top.a)};
}

} // namespace

glm::vec4 blended(std::span<const Layer> layers) {
    const bool onMaterial = layers.size() > 1 && layers.front().isMaterial;
    const std::span<const Layer> coats = layers.subspan(onMaterial ? 1 : 0);
    glm::vec4 colour(glm::vec3(coats.front().colour), onMaterial ? coats.front().colour.a : 1);
    for (const Layer& layer : coats.subspan(1)) {
        colour = layer.multiplies ? layer.colour * colour : over(layer.colour, colour);
    }
    return {glm::vec3(onMaterial ? over(colour, layers.front().colour) : colour), 1};
}

ImagePtr baked(std::span<const Layer> layers) {
    const Layer& top = layers.back();
    if (top.image && (layers.size() == 1 || (!top.multiplies && top.image->opaque()))) {
        return top.image;
    }
    glm::u64vec2 size(0);
    std::string name;
    std::vector<std::vector<std::uint8_t>> pixels;
    for (const Layer& layer : layers) {
        pixels.push_back(layer.image ? layer.image->pixels() : std::vector<std::uint8_t>());
        if (layer.image) {
            size = glm::max(size, glm::u64vec2(layer.image->size()));
            name = layer.image->name();
        }
    }
    std::array<float, 256> linear{};
    for (std::size_t level = 0; level < linear.size(); ++level) {
        linear[level] = srgbToLinear(static_cast<float>(level) / 255);
    }

    std::vector<Layer> here(layers.begin(), layers.end());
    std::vector<std::uint8_t> result(size.x * size.y * 4, 255);
    for (std::size_t pixel = 0; pixel < size.x * size.y; ++pixel) {
        for (std::size_t i = 0; i < here.size(); ++i) {
            if (here[i].image) {
                const glm::u64vec2 own(here[i].image->size());
                const glm::u64vec2 texel = glm::u64vec2(pixel % size.x, pixel / size.x) * own / size;
                const std::uint8_t* const rgba = &pixels[i][(texel.y * own.x + texel.x) * 4];
                here[i].colour = {linear[rgba[0]], linear[rgba[1]], linear[rgba[2]], static_cast<float>(rgba[3]) / 255};
            }
        }
        const glm::vec4 colour = blended(here);
        for (int channel = 0; channel < 3; ++channel) {
            result[pixel * 4 + channel] = static_cast<std::uint8_t>(std::lround(255 * linearToSrgb(colour[channel])));
        }
    }
    return std::make_shared<const Image>(name, Image::encodePng(size, result));
}

} // namespace lariat::three_mf
