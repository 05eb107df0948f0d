#pragma once

// Values that the chunks of both materials and meshes hold.
#include "core/io/lariat/bytes.h"
#include "core/scene/carried.h"

#include <glm/glm.hpp>

namespace lariat {

inline constexpr const char* badNumber = QT_TRANSLATE_NOOP("lariat::Text", "a number is out of range");

template <int N>
bool finite(const glm::vec<N, float>& v) {
    return glm::all(glm::lessThanEqual(glm::abs(v), glm::vec<N, float>(std::numeric_limits<float>::max())));
}

template <int N>
glm::vec<N, float> readFinite(ByteReader& in) {
    const auto v = in.value<glm::vec<N, float>>();
    require(finite(v), badNumber);
    return v;
}

inline float readFloat(ByteReader& in) {
    return readFinite<1>(in).x;
}

inline void writeExtras(ByteWriter& out, const Extras& extras) {
    out.count(extras.size());
    for (const auto& [place, json] : extras) {
        out.text(place);
        out.text(json);
    }
}

inline Extras readExtras(ByteReader& in) {
    Extras extras;
    for (std::uint32_t left = in.count(8); left > 0; --left) {
        std::string place = in.text();
        extras[std::move(place)] = in.text();
    }
    return extras;
}

} // namespace lariat
