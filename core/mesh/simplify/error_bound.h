#pragma once

#include "core/mesh/hausdorff.h"
#include "core/mesh/simplify/collapsible.h"

#include <QVarLengthArray>

namespace lariat::simplify {

/// Holds a `Collapsible` to its first surface: every point of either stays within a limit of the same part of the
/// other.
///
/// It remembers which triangles each proof rested on, so a move needs new proofs only for its own triangles, and for
/// the first ones that lay near those. All are against the first surface, so no error adds up.
class ErrorBound {
public:
    explicit ErrorBound(const Collapsible& mesh);

    /// If the move keeps to `limit`, takes it as made. The limit must not fall from one call to the next.
    [[nodiscard]] bool allows(const Collapsible::Fan& fan, Spot target, double limit);
    /// After a no: about the least limit at which it is worth asking again.
    [[nodiscard]] double reached() const { return hausdorff_.reached(); }

private:
    using Numbers = QVarLengthArray<std::uint32_t, 4>;

    /// Triangles, and the number of each.
    struct Patch {
        std::vector<Triangle> triangles;
        std::vector<std::uint32_t> numbers;

        void add(std::uint32_t number, const Triangle& triangle) {
            numbers.push_back(number);
            triangles.push_back(triangle);
        }
        void keepFirst(std::size_t count) {
            numbers.resize(count);
            triangles.resize(count);
        }
    };

    /// A proof rests on these two lying near each other.
    struct Link {
        std::uint32_t original;
        std::uint32_t current;
    };

    /// Fills `moved_` and `first_` for one part.
    void gather(const Collapsible::Fan& fan, Spot target, std::size_t part);
    [[nodiscard]] bool firstStaysNear(double limit);
    [[nodiscard]] bool movedStaysNear(double limit);
    void record(const Collapsible::Fan& fan);

    const Collapsible& mesh_;
    std::vector<Numbers> keepers_; ///< for each first triangle, the present ones that it is proved to be near
    std::vector<Numbers> wards_;   ///< for each present triangle, the first ones that it keeps, and others near it

    // The move in hand.
    std::vector<bool> inFan_;
    std::vector<bool> gathered_;
    Patch moved_; ///< the fan's triangles as they would be, and after those some that stay
    std::size_t movedCount_ = 0;
    Patch first_;
    std::vector<Link> fromFirst_;
    std::vector<Link> fromMoved_;
    HausdorffTest hausdorff_;
};

} // namespace lariat::simplify
