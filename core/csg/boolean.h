#pragma once

#include "core/csg/polyhedron.h"
#include "core/math/plane.h"

#include <optional>
#include <span>

// Operands need not be welded or wound rightly, and may be in any unit. Faces within 0.003% of the host's
// size of each other count as flush, or less if an operand is thin. A result is welded, closed and faces outward; it is
// empty if nothing is left. Each face keeps the tag that it had in its operand. There is no result if an operand that
// must be closed is not, or if no closed one is found with a bounded amount of work. Any number of threads may call
// these at once.

namespace lariat {

/// `host` without all of `cutters`, which may touch or overlap. A host that is not closed has its surface cut, and gets
/// new faces only where it nearly surrounds them. Shells of the host stay shells of their own.
[[nodiscard]] std::optional<Polyhedron> subtract(const Polyhedron& host, std::span<const Polyhedron> cutters);

/// What `host` has in common with `other`. The host may be open, as for `subtract`.
[[nodiscard]] std::optional<Polyhedron> intersect(const Polyhedron& host, const Polyhedron& other);

/// The part of `host` where `keep` is not negative. The new faces get `tag`.
[[nodiscard]] std::optional<Polyhedron> clip(const Polyhedron& host, const Plane& keep, std::uint32_t tag = 0);

[[nodiscard]] std::optional<Polyhedron> unite(std::span<const Polyhedron> shapes);

} // namespace lariat
