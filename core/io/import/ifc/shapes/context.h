#pragma once

#include "core/base/error.h"
#include "core/csg/polyhedron.h"
#include "core/io/import/ifc/schema.h"
#include "core/math/triangle.h"
#include "core/scene/import_options.h"

#include <QStringList>

#include <functional>
#include <span>
#include <vector>

namespace lariat::ifc {

/// The parts of a shape. They may overlap, so each is cut by itself.
using Pieces = std::vector<Polyhedron>;

inline Pieces piecesOf(Polyhedron only) {
    Pieces pieces;
    pieces.push_back(std::move(only));
    return pieces;
}

/// A number in `Styles`.
using Style = std::uint32_t;
inline constexpr Style noStyle = 0;

/// A triangle's tag is its style above this bit, which says that its face is truly flat, and no facet of a round one.
inline constexpr std::uint32_t flatTag = 1;

inline void transform(Pieces& pieces, const Affine& by) {
    for (Polyhedron& piece : pieces) {
        lariat::transform(piece, by);
    }
}

inline Style styleOf(const TaggedTriangle& triangle) {
    return triangle.tag >> 1;
}

inline void setStyle(TaggedTriangle& triangle, Style style) {
    triangle.tag = style << 1 | (triangle.tag & flatTag);
}

/// Gives `style` to those that have none.
inline void fillStyle(std::span<TaggedTriangle> triangles, Style style) {
    if (style != noStyle) {
        for (TaggedTriangle& triangle : triangles) {
            if (styleOf(triangle) == noStyle) {
                setStyle(triangle, style);
            }
        }
    }
}

/// A triangle whose texture coordinates the file gives.
struct MappedFace {
    Triangle place;
    Triangle texture;
};

class Styles;
struct Units;

/// The cause for an entity of a type that is not read where it stands.
[[nodiscard]] Error unsupported(const Entity& entity);
[[nodiscard]] inline Error badCoordinate() {
    return Error(Text::tr("a coordinate is missing or past the limit"));
}
[[nodiscard]] inline Error cyclic() {
    return Error(Text::tr("its references form a cycle"));
}

/// The making of one shape, on one thread. Lengths are in the file's unit throughout.
/// A fault is thrown as an `Error` whose text is a lower-case cause without numbers, so that like faults can be
/// counted.
class ShapeContext {
public:
    ShapeContext(const Units& units, const Styles& styles, const Quality& quality = {});

    [[nodiscard]] const Styles& styles() const { return styles_; }
    /// An angle of the file.
    [[nodiscard]] double radians(double angle) const { return angle * radiansPerUnit_; }
    /// This many metres in the file's unit.
    [[nodiscard]] double fromMetres(double metres) const { return metres / metresPerUnit_; }
    /// Points that are nearer than this are one.
    [[nodiscard]] double tolerance() const { return fromMetres(1e-6); }
    /// How far a chord may stray from its curve.
    [[nodiscard]] double deflection() const { return deflection_; }
    /// The same at the normal quality, or the greater of the two: what to expect of a file's own chords.
    [[nodiscard]] double usualDeflection() const;
    /// How far the chords so far may stray.
    [[nodiscard]] double deviation() const { return std::max(usualDeflection(), widestSagitta_); }
    /// How many chords stand for an arc of this radius, which turns by `angle` radians. At least one.
    [[nodiscard]] std::size_t chords(double radius, double angle);
    /// While this is set, `chords` ignores the radius, so that a profile and a larger one get as many corners.
    bool evenChords = false;
    /// Of the items so far. They are kept beside the shapes, since those are welded and cut.
    std::vector<MappedFace> mappedFaces;
    /// Called now and then, so that a long shape is not taken for a hung one. It may throw `Cancelled`.
    std::function<void()> heartbeat;

    /// Counts points that are about to be made. Throws past the limit, which a few nested entities could reach.
    void spend(std::size_t points);

    /// Notes a fault that costs only a part of the shape.
    void remark(const QString& fault);
    [[nodiscard]] const QStringList& remarks() const { return remarks_; }

    /// Held while an entity that can hold others of its kind is read. Throws if it holds itself, or lies too deep.
    class Visit {
    public:
        Visit(ShapeContext& shaping, const Entity& entity);
        Visit(const Visit&) = delete;
        ~Visit() { shaping_.visiting_.pop_back(); }

    private:
        ShapeContext& shaping_;
    };

    /// Thrown by `spend`. It ends the whole shape, where an `Error` may cost just one item.
    struct TooLarge : Error {
        using Error::Error;
    };

private:
    const Styles& styles_;
    double metresPerUnit_;
    double radiansPerUnit_;
    double deflection_;
    double widestTurn_; ///< of a chord, in degrees
    double widestSagitta_ = 0;
    std::size_t spent_ = 0;
    std::vector<Entity> visiting_;
    QStringList remarks_;
};

} // namespace lariat::ifc
