#include "core/spatial/snap/snap.h"

#include "core/spatial/snap/aim.h"
#include "core/spatial/snap/laps.h"

namespace lariat {
namespace {

/// How many primitives one search may look at.
constexpr std::size_t snapAllowance = 300'000;
constexpr std::size_t mostCentres = 4;

/// The creases that count, and from how many pixels away.
struct Pull {
    double leastFold;
    double pixels;
};

/// A spot on a straight edge, and the ends of that in the mesh's space.
struct Run {
    Aim::Spot spot;
    Vec3 from;
    Vec3 to;
};

/// Tells the real corners and edges among the spots around one pixel.
class Features {
public:
    Features(const SceneIndex& index, const NodeSet& objects, const PointQuery& query, Snapper::Sight sight)
        : scene_(index.scene()), view_(query.view), aim_(index, objects, query, sight == Snapper::Sight::SeeThrough) {}

    [[nodiscard]] const Aim& aim() const { return aim_; }

    [[nodiscard]] std::optional<Snap> vertex(const Pull& pull) const {
        std::size_t allowance = snapAllowance;
        for (const Aim::Spot& spot : within(aim_.corners(), pull)) {
            if (!aim_.inSight(spot.point)) {
                continue;
            }
            const CreaseFinder facets(scene_, spot.object, allowance);
            const std::vector<Crease> creases = facets.creasesFrom(spot.local, pull.leastFold);
            const bool real = creases.empty() ? facets.geometry().kindOf(spot.item) == Primitive::Points
                                              : !facets.runStraight(spot.local, creases);
            if (real) {
                return snapAt(Snap::Vertex, spot.point, spot);
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Run> edge(const Pull& pull) const {
        std::size_t allowance = snapAllowance;
        for (const Aim::Spot& spot : within(aim_.sides(), pull)) {
            if (!aim_.inSight(spot.point)) {
                continue;
            }
            const CreaseFinder facets(scene_, spot.object, allowance);
            const std::vector<Crease> creases = facets.creasesFrom(spot.local, pull.leastFold);
            if (facets.runStraight(spot.local, creases)) {
                return Run{spot, facets.endOfRun(creases[1].end, creases[0].end, pull.leastFold),
                           facets.endOfRun(creases[0].end, creases[1].end, pull.leastFold)};
            }
        }
        return std::nullopt;
    }

    /// Not of an edge so short on the screen that it would compete with the ends.
    [[nodiscard]] std::optional<Snap> midpoint(const Run& run, const Pull& pull) const {
        const Affine& world = scene_.world(run.spot.object);
        const Vec3 middle = world * ((run.from + run.to) * 0.5);
        const double length = glm::length(world.linear * (run.to - run.from));
        return length > 3 * pull.pixels * view_.pixelSize(view_.depth(middle)) && aim_.inSight(middle)
                   ? std::optional(snapAt(Snap::Midpoint, middle, run.spot))
                   : std::nullopt;
    }

    [[nodiscard]] std::optional<Round> rim(const Run& run) const {
        std::size_t allowance = snapAllowance;
        return roundOfRim(CreaseFinder(scene_, run.spot.object, allowance), run.from, run.to);
    }

    [[nodiscard]] std::optional<Round> wall() const {
        std::size_t allowance = snapAllowance;
        const std::optional<Aim::Spot>& face = aim_.face();
        return face ? roundOfWall(CreaseFinder(scene_, face->object, allowance), face->item, face->point)
                    : std::nullopt;
    }

    /// Several faces meet at a corner or an edge. The one that is pointed at gives the normal.
    [[nodiscard]] Snap snapAt(Snap::Kind kind, const Vec3& point, const Aim::Spot& spot) const {
        std::size_t allowance = 0;
        const bool pointedAt = aim_.face() && aim_.face()->object == spot.object;
        const Vec3 normal =
            CreaseFinder(scene_, spot.object, allowance).normal(pointedAt ? aim_.face()->item : spot.item);
        return {kind, point, spot.object, towardEye(normal, point)};
    }

    [[nodiscard]] Vec3 towardEye(const Vec3& normal, const Vec3& point) const {
        return glm::dot(normal, view_.ray(view_.project(point)).direction) > 0 ? -normal : normal;
    }

private:
    static std::span<const Aim::Spot> within(std::span<const Aim::Spot> spots, const Pull& pull) {
        return {spots.begin(), std::ranges::find_if(spots, [&](const Aim::Spot& s) { return s.pixels > pull.pixels; })};
    }

    const Scene& scene_;
    const View& view_;
    Aim aim_;
};

} // namespace

Vec3 endOfDistance(const Snap& from, const Snap& to, const std::optional<Vec3>& across) {
    const auto without = [](const Vec3& way, const Vec3& unit) { return way - unit * glm::dot(way, unit); };
    const auto flattened = [&](const Vec3& way) { return across ? without(way, *across) : way; };
    const auto areParallel = [](const Vec3& a, const Vec3& b) { return std::abs(glm::dot(a, b)) > 1 - 1e-7; };
    const auto edgeDirection = [&](const Snap& snap) { // none for an edge that is seen end on
        const Vec3 along = flattened(snap.along);
        return glm::length(along) > 1e-4 ? glm::normalize(along) : Vec3(0.0);
    };
    const Vec3 direct = flattened(to.point - from.point);
    Vec3 square = direct;
    if (from.kind == Snap::Face && to.kind == Snap::Face && areParallel(from.normal, to.normal)) {
        square = flattened(from.normal * glm::dot(to.point - from.point, from.normal));
    } else if (const Vec3 along = edgeDirection(from); areParallel(along, edgeDirection(to))) {
        square = without(direct, along);
    }
    // Two points of one face, or of one edge, are meant as they are.
    return from.point + (glm::length(square) > 1e-4 * glm::length(direct) ? square : direct);
}

std::optional<Snap> Snapper::snap(const PointQuery& query) {
    const Features features(index_, objects_, query, sight_);
    const Aim& aim = features.aim();
    for (const Pull& pull : {Pull{sharpFold, query.tolerance}, Pull{gentleFold, query.tolerance / 2}}) {
        const std::optional<Run> run = features.edge(pull);
        const std::optional<Round> rim = run && pull.leastFold == sharpFold ? features.rim(*run) : std::nullopt;
        if (rim) {
            offerCentre({Snap::Centre, rim->centre, run->spot.object, features.towardEye(rim->axis, rim->centre)},
                        rim->radius);
        }
        std::vector<Snap> points(centres_.rbegin(), centres_.rend());
        for (const auto& point : {features.vertex(pull), run && !rim ? features.midpoint(*run, pull) : std::nullopt}) {
            if (point) {
                points.push_back(*point);
            }
        }
        const auto nearest = std::ranges::min_element(points, {}, [&](const Snap& s) { return aim.pixelsTo(s.point); });
        if (nearest != points.end() && aim.pixelsTo(nearest->point) <= pull.pixels) {
            return *nearest;
        }
        if (run) {
            Snap onEdge = features.snapAt(Snap::Edge, run->spot.point, run->spot);
            const Vec3 along = index_.scene().world(onEdge.object).linear * (run->to - run->from);
            onEdge.along = rim ? Vec3(0.0) : unitOr(along, Vec3(0.0));
            return onEdge;
        }
    }
    return aim.face() ? std::optional(features.snapAt(Snap::Face, aim.face()->point, *aim.face())) : std::nullopt;
}

std::optional<Round> Snapper::roundAt(const PointQuery& query) const {
    const Features features(index_, objects_, query, sight_);
    const std::optional<Run> run = features.edge({sharpFold, query.tolerance});
    const std::optional<Round> rim = run ? features.rim(*run) : std::nullopt;
    std::optional<Round> round = rim ? rim : features.wall();
    if (round) {
        round->object = rim ? run->spot.object : features.aim().face()->object;
    }
    return round;
}

void Snapper::offerCentre(const Snap& centre, double radius) {
    std::erase_if(centres_, [&](const Snap& old) { return glm::distance(old.point, centre.point) < radius * 1e-3; });
    if (centres_.size() == mostCentres) {
        centres_.erase(centres_.begin());
    }
    centres_.push_back(centre);
}

} // namespace lariat
