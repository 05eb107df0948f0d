#include "core/io/import/ifc/shapes/items.h"

#include "core/csg/boolean.h"
#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/curves.h"
#include "core/io/import/ifc/shapes/skin.h"
#include "core/io/import/ifc/styles.h"

#include <algorithm>
#include <ranges>

namespace lariat::ifc {
namespace {

Error failedCut() {
    return Error(Text::tr("a cut failed"));
}

/// Makes `piece` the result of a boolean, or leaves it and says so if there is none.
void adopt(Polyhedron& piece, std::optional<Polyhedron> result, ShapeContext& shaping) {
    shaping.spend(piece.points.size() / 4);
    if (result) {
        piece = std::move(*result);
    } else {
        shaping.remark(leftUncut(failedCut()));
    }
}

/// All at once if that works, and otherwise each half in turn, so that a bad cutter costs only itself.
// NOLINTNEXTLINE(misc-no-recursion): it halves
void subtractInHalves(Polyhedron& piece, std::span<const Polyhedron> cutters, ShapeContext& shaping) {
    if (cutters.empty()) {
        return;
    }
    std::optional<Polyhedron> result = subtract(piece, cutters);
    if (result || cutters.size() == 1) {
        adopt(piece, std::move(result), shaping);
        return;
    }
    shaping.spend(piece.points.size() + 10'000);
    subtractInHalves(piece, cutters.first(cutters.size() / 2), shaping);
    subtractInHalves(piece, cutters.subspan(cutters.size() / 2), shaping);
}

void dropEmpty(Pieces& pieces) {
    std::erase_if(pieces, [](const Polyhedron& piece) { return piece.triangles.empty(); });
}

/// `cutter` in the style of `host`, which the faces that it leaves there should have.
Polyhedron styledAs(Polyhedron cutter, const Polyhedron& host) {
    for (TaggedTriangle& triangle : cutter.triangles) {
        setStyle(triangle, styleOf(host.triangles.front()));
    }
    return cutter;
}

bool isBoolean(const Entity& item) {
    return item.isAnyOf({"IFCBOOLEANRESULT", "IFCBOOLEANCLIPPINGRESULT"});
}

/// The box of an IfcBoxedHalfSpace is only a hint.
bool isHalfSpace(const Entity& operand) {
    return operand.isAnyOf({"IFCHALFSPACESOLID", "IFCBOXEDHALFSPACE"});
}

/// Is positive in the material of a half-space.
Plane insideOf(const Entity& halfSpace) {
    const Entity surface = halfSpace[IfcPolygonalBoundedHalfSpace::BaseSurface];
    if (!surface.is("IFCPLANE")) {
        throw unsupported(surface);
    }
    const Affine frame = frameOf(surface[IfcElementarySurface::Position]);
    return Plane::through(frame.translation, halfSpace[IfcPolygonalBoundedHalfSpace::AgreementFlag].isFalse()
                                                 ? frame.linear[2]
                                                 : -frame.linear[2]);
}

void keepSide(Pieces& pieces, const Plane& keep, ShapeContext& shaping) {
    for (Polyhedron& piece : pieces) {
        adopt(piece, clip(piece, keep, piece.triangles.front().tag | flatTag), shaping);
    }
    dropEmpty(pieces);
}

/// As much of an IfcPolygonalBoundedHalfSpace as can matter to `hosts`.
Pieces boundedHalfSpace(const Entity& halfSpace, const Pieces& hosts, ShapeContext& shaping) {
    Box reach;
    for (const Polyhedron& host : hosts) {
        reach.add(boundsOf(host));
    }
    const Affine frame = frameOf(halfSpace[IfcPolygonalBoundedHalfSpace::Position]);
    const Vec3 up = frame.linear[2];
    const Vec3 start = up * (glm::dot(reach.centre() - frame.translation, up) - reach.diagonal());
    const Area base =
        Area::inside({curveOf(halfSpace[IfcPolygonalBoundedHalfSpace::PolygonalBoundary], shaping).points}, shaping)
            .placed(Affine::translate(start) * frame);
    std::optional<Polyhedron> solid =
        clip(prism(base, up * (2 * reach.diagonal()), Ends::Capped, shaping), insideOf(halfSpace), flatTag);
    if (!solid) {
        throw failedCut();
    }
    return piecesOf(std::move(*solid));
}

Pieces operandOf(const Entity& operand, const Pieces& hosts, ShapeContext& shaping) {
    return operand.is("IFCPOLYGONALBOUNDEDHALFSPACE") ? boundedHalfSpace(operand, hosts, shaping)
                                                      : shapeOf(operand, shaping);
}

/// One piece if they can be united; otherwise they stay apart, which looks the same from outside.
void uniteAll(Pieces& pieces, ShapeContext& shaping) {
    if (pieces.size() < 2) {
        return;
    }
    if (std::optional<Polyhedron> all = unite(pieces)) {
        shaping.spend(all->points.size());
        pieces = piecesOf(std::move(*all));
        dropEmpty(pieces);
    } else {
        shaping.remark(Text::tr("left as overlapping parts, because a union failed"));
    }
}

void keepCommon(Pieces& pieces, const Pieces& others, ShapeContext& shaping) {
    Pieces common;
    for (const Polyhedron& piece : pieces) {
        for (const Polyhedron& other : others) {
            adopt(common.emplace_back(piece), intersect(piece, styledAs(other, piece)), shaping);
        }
    }
    pieces = std::move(common);
    dropEmpty(pieces);
}

/// Applies one operation to `pieces`. A union only adds to them, and the solid of a difference is returned, so that a
/// run of either can be done at once.
Pieces operate(const Entity& step, Pieces& pieces, ShapeContext& shaping) {
    const std::string operation = step[IfcBooleanResult::Operator].word();
    const Entity operand = step[IfcBooleanResult::SecondOperand];
    if (operation == "UNION") {
        std::ranges::move(shapeOf(operand, shaping), std::back_inserter(pieces));
    } else if (operation != "DIFFERENCE" && operation != "INTERSECTION") {
        throw Error(Text::tr("a boolean has an unknown operator"));
    } else if (pieces.empty()) {
        return {};
    } else if (isHalfSpace(operand)) {
        keepSide(pieces, operation == "DIFFERENCE" ? -insideOf(operand) : insideOf(operand), shaping);
    } else if (operation == "INTERSECTION") {
        keepCommon(pieces, operandOf(operand, pieces, shaping), shaping);
    } else {
        return operandOf(operand, pieces, shaping);
    }
    dropEmpty(pieces);
    return {};
}

} // namespace

void cutOut(Pieces& pieces, const Pieces& cutters, ShapeContext& shaping) {
    if (cutters.empty()) {
        return;
    }
    std::vector<Box> reaches;
    std::ranges::transform(cutters, std::back_inserter(reaches), boundsOf);
    for (Polyhedron& piece : pieces) {
        const Box box = boundsOf(piece);
        Pieces near;
        for (std::size_t i = 0; i < cutters.size(); ++i) {
            if (reaches[i].meets(box)) {
                near.push_back(styledAs(cutters[i], piece));
            }
        }
        subtractInHalves(piece, near, shaping);
    }
    dropEmpty(pieces);
}

Pieces booleanResult(const Entity& item, ShapeContext& shaping) {
    // A part with a thousand holes is a chain a thousand deep, so the first operands are followed in a loop.
    std::vector<Entity> chain{item};
    for (Entity first = item[IfcBooleanResult::FirstOperand]; isBoolean(first);
         first = first[IfcBooleanResult::FirstOperand]) {
        if (first == chain[chain.size() / 2]) { // the two ends meet in any cycle
            throw cyclic();
        }
        shaping.spend(16);
        chain.push_back(first);
    }
    Pieces pieces = shapeOf(chain.back()[IfcBooleanResult::FirstOperand], shaping);
    Pieces cutters;
    Style style = noStyle;
    bool uniting = false;
    for (const Entity& step : chain | std::views::reverse) {
        const bool isUnion = step[IfcBooleanResult::Operator].word() == "UNION";
        if (isUnion) {
            cutOut(pieces, std::exchange(cutters, {}), shaping);
        } else if (uniting) {
            uniteAll(pieces, shaping);
        }
        uniting = isUnion;
        std::ranges::move(cuttersOrNone(shaping, [&] { return operate(step, pieces, shaping); }),
                          std::back_inserter(cutters));
        style = shaping.styles().ofItem(step) == noStyle ? style : shaping.styles().ofItem(step);
    }
    if (uniting) {
        uniteAll(pieces, shaping);
    }
    cutOut(pieces, cutters, shaping);
    if (style != noStyle) {
        for (Polyhedron& piece : pieces) {
            std::ranges::for_each(piece.triangles, [&](TaggedTriangle& triangle) { setStyle(triangle, style); });
        }
    }
    return pieces;
}

} // namespace lariat::ifc
