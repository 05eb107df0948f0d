#include "core/operations/explode.h"

#include "core/base/error.h"
#include "core/scene/hierarchy.h"

namespace lariat {
namespace {

/// A node that has something to show, or the assembly as a whole.
struct Piece {
    NodeId id = none;
    std::uint32_t group = 0; ///< the number of the piece that it is in
    Box box{};
    std::uint32_t parts = 0;
    int level = 0; ///< at which its parts come apart
};

/// The whole first, and each piece before those in it.
std::vector<Piece> piecesOf(const Scene& scene, const NodeSet& nodes) {
    std::vector<Piece> pieces(1);
    for (const NodeId top : topmost(scene, nodes)) {
        const auto first = static_cast<std::uint32_t>(pieces.size());
        for (const NodeId id : scene.subtree(top)) {
            pieces.push_back({id, id == top ? 0 : first + scene.position(scene.parent(id)) - scene.position(top),
                              scene.isObject(id) && scene.shown().contains(id) ? scene.looseBounds(id) : Box()});
        }
    }
    for (const Piece& piece : pieces | std::views::drop(1) | std::views::reverse) {
        pieces[piece.group].box.add(piece.box);
        pieces[piece.group].parts += piece.box.empty() ? 0 : 1;
    }
    for (Piece& piece : pieces) {
        piece.level = pieces[piece.group].level + (piece.parts > 1 ? 1 : 0);
    }
    return pieces;
}

} // namespace

int levelsOfAssembly(const Scene& scene, const NodeSet& nodes) {
    return std::ranges::max(piecesOf(scene, nodes), {}, &Piece::level).level;
}

Edit explode(const Scene& scene, const NodeSet& nodes, double amount, int levels) {
    Edit edit(scene, Text::tr("Explode"));
    const std::vector<Piece> pieces = piecesOf(scene, nodes);
    for (const Piece& piece : pieces | std::views::drop(1)) {
        const Piece& group = pieces[piece.group];
        if (piece.box.empty() || group.parts < 2 || group.level > levels) {
            continue;
        }
        if (scene.locked().contains(piece.id)) {
            edit.spared.insert(piece.id);
        } else if (const std::optional<Affine> intoGroup = scene.space(scene.parent(piece.id)).inverse()) {
            const Vec3 shift = intoGroup->linear * (piece.box.centre() - group.box.centre()) * amount;
            edit.place(scene, piece.id, Affine::translate(shift) * scene.local(piece.id));
        }
    }
    return edit;
}

} // namespace lariat
