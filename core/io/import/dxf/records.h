#pragma once

#include "core/io/import/text.h"

#include <vector>

namespace lariat::dxf {

// DXF as text, by Autodesk's DXF Reference: pairs of lines, with a group code and a value.

struct Group {
    int code;
    std::string_view value;
};

/// An entity, an entry of a table, or the start of a section: the groups from one of code 0 up to the next.
struct Record {
    std::string_view type;
    std::vector<Group> groups{};

    // Each is of the first group with that code.
    [[nodiscard]] std::string_view text(int code) const;
    [[nodiscard]] double number(int code, double otherwise = 0) const;
    [[nodiscard]] int integer(int code, int otherwise = 0) const;
    /// Its y has the code that is 10 higher, and its z the next.
    [[nodiscard]] Vec3 point(int code, const Vec3& otherwise = Vec3(0.0)) const;

    /// From the space in which a flat entity gives its points, by the "arbitrary axis algorithm".
    [[nodiscard]] Affine fromOwnPlane() const;
};

/// Throws `Error` if the group holds none.
[[nodiscard]] double numberIn(const Group& group);
[[nodiscard]] int integerIn(const Group& group);

/// The encoding that the header of a drawing from before AutoCAD 2007 states. Empty for later ones, which are UTF-8.
[[nodiscard]] QString codePageOf(const QByteArray& bytes);
/// Those older ones write other characters as `\U+0421`. Control characters stay escaped.
[[nodiscard]] std::string unescaped(std::string_view name);

/// The records of a file, in turn. Failures are an `Error` with the line.
class Records {
public:
    explicit Records(std::string_view text) : lines_(text) {}

    /// Nothing once the file has said that it ends.
    [[nodiscard]] std::optional<Record> next();
    [[nodiscard]] std::string_view nextType() const { return nextType_; }
    [[nodiscard]] std::size_t bytesLeft() const { return lines_.rest().size(); }

private:
    Lines lines_;
    std::string_view nextType_; ///< empty for the comments before the first
};

} // namespace lariat::dxf
