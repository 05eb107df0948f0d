#pragma once

#include "core/io/import/ply/cursor.h"

#include <glm/gtc/type_precision.hpp>

#include <array>

namespace lariat::ply {

/// Where the values that Lariat uses are among an element's fields, under any of their usual names.
class Layout {
public:
    using Field = std::optional<std::size_t>;

    /// `cursor` stands before the element's first item.
    Layout(const Cursor::Element& element, const Cursor& cursor);

    [[nodiscard]] bool hasColour() const { return colour_[0].has_value(); }
    [[nodiscard]] glm::u16vec4 colourOf(const Cursor::Item& item) const;

    std::array<Field, 3> position;
    std::array<Field, 3> normal;
    std::array<Field, 2> uv;
    std::array<Field, 2> ends; ///< of an edge
    Field corners;             ///< a list
    Field cornerUvs;           ///< a list
    Field texture;

private:
    void findColourRange(const Cursor::Element& element, Cursor cursor);

    std::array<Field, 4> colour_;
    bool coloursAreBytes_ = true;
    glm::vec4 full_{255}; ///< the value of each channel at its brightest
};

} // namespace lariat::ply
