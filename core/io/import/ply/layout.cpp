#include "core/io/import/ply/layout.h"

#include "core/io/import/builder/mesh_builder.h"

namespace lariat::ply {

Layout::Layout(const Cursor::Element& element, const Cursor& cursor) {
    const auto find = [&](std::initializer_list<std::string_view> names, bool isList = false) -> Field {
        for (const std::string_view name : names) {
            const auto field = std::ranges::find(element.fields, name, &Cursor::Field::name);
            if (field != element.fields.end() && field->listLength.has_value() == isList) {
                return field - element.fields.begin();
            }
        }
        return std::nullopt;
    };
    position = {find({"x"}), find({"y"}), find({"z"})};
    normal = {find({"nx", "normal_x"}), find({"ny", "normal_y"}), find({"nz", "normal_z"})};
    uv = {find({"s", "u", "texture_u", "texture_s"}), find({"t", "v", "texture_v", "texture_t"})};
    ends = {find({"vertex1"}), find({"vertex2"})};
    corners = find({"vertex_indices", "vertex_index", "vertex_indexes"}, true);
    cornerUvs = find({"texcoord", "texcoords"}, true);
    texture = find({"texnumber"});
    colour_ = {find({"red", "diffuse_red", "r"}), find({"green", "diffuse_green", "g"}),
               find({"blue", "diffuse_blue", "b"}), find({"alpha", "diffuse_alpha", "a"})};
    coloursAreBytes_ = std::ranges::all_of(
        colour_, [&](const Field& field) { return !field || element.fields[*field].type == Cursor::Type::Uint8; });
    if (hasColour() && !coloursAreBytes_) {
        findColourRange(element, cursor);
    }
}

/// The type does not tell: floats run to 1 or to 255, and wider integers to 255 or to 65,535.
void Layout::findColourRange(const Cursor::Element& element, Cursor cursor) {
    glm::dvec4 most(0.0);
    for (std::size_t left = element.count; left > 0; --left) {
        const Cursor::Item& item = cursor.read(element);
        for (int channel = 0; channel < 4; ++channel) {
            const Field& field = colour_[channel];
            most[channel] = std::max(most[channel], field ? item[*field] : 0);
        }
    }
    for (int channel = 0; channel < 4; ++channel) {
        if (const Field& field = colour_[channel]) {
            const double highest = channel == 3 ? most.a : maxComponent(Vec3(most));
            if (element.fields[*field].type >= Cursor::Type::Float && highest <= 2) {
                full_[channel] = 1;
            } else if (highest > 256) {
                full_[channel] = 65535;
            }
        }
    }
}

glm::u16vec4 Layout::colourOf(const Cursor::Item& item) const {
    glm::vec4 values = full_;
    for (int channel = 0; channel < 4; ++channel) {
        if (const Field& field = colour_[channel]) { // in this order, NaN becomes zero
            values[channel] = static_cast<float>(std::min(std::max(0.0, item[*field]), double{full_[channel]}));
        }
    }
    return coloursAreBytes_ ? displayColour(glm::u8vec4(values)) : displayColour(values / full_);
}

} // namespace lariat::ply
