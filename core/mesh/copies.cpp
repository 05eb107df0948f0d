#include "core/mesh/copies.h"

#include "core/base/parallel.h"
#include "core/math/decompose.h"

#include <map>
#include <numeric>
#include <set>

namespace lariat {
namespace {

/// Numbers that no turn, move or reordering of a shape changes. Unlike its spread and its radius, they also tell apart
/// shapes that differ only in a slight relief, such as tiles of terrain.
class ShapeFigures {
public:
    static constexpr std::size_t count = 19;
    using Values = std::array<double, count>;

    ShapeFigures(const Shape& shape, Likeness likeness);

    [[nodiscard]] const Values& values() const { return values_; }
    [[nodiscard]] double tolerance() const { return tolerance_; }
    /// How far each may be off in a copy whose vertices lie within `tolerance` of their places.
    [[nodiscard]] Values slack(double tolerance) const;

private:
    enum Figure : std::size_t { Paint, Spread, Radius, Core, Length, Width, Thickness, FirstRelief };

    Values values_{};
    double tolerance_; ///< the shape's own
};

/// Finds, among those of some shapes that have been entered, the ones whose figures allow them to be copies of another.
/// It is a k-d tree over the figures.
class ShapeFinder {
public:
    /// It numbers the shapes as `figures` does. None is entered at first.
    explicit ShapeFinder(std::vector<ShapeFigures> figures);

    [[nodiscard]] const ShapeFigures& figures(std::size_t shape) const { return figures_[shape]; }
    void enter(std::size_t shape);
    /// In rising order.
    [[nodiscard]] std::vector<std::size_t> near(const ShapeFigures& figures, double tolerance) const;

private:
    /// The middle of a stretch of `nodes_`, which it divides by one figure.
    struct Node {
        std::size_t shape = 0;
        std::size_t figure = 0;
        bool entered = false;
        bool anyEntered = false; ///< in the whole stretch
    };

    void divide(std::span<Node> stretch);
    void search(std::span<const Node> stretch, const ShapeFigures::Values& values, const ShapeFigures::Values& slack,
                std::vector<std::size_t>& found) const;

    std::vector<ShapeFigures> figures_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> places_; ///< in `nodes_`, by shape
};

/// How steeply a corner counts for less in a ring's relief, the further it is from that ring.
constexpr double reliefSlope = 0.5;

ShapeFigures::ShapeFigures(const Shape& shape, Likeness likeness) : tolerance_(shape.tolerance) {
    const MeshData& mesh = shape.geometry->data();
    const auto pointAt = [&](std::uint32_t vertex) {
        return shape.linear * (Vec3(mesh.positions[vertex]) - shape.centroid);
    };
    Mat3 covariance(0.0);
    std::vector<bool> used(mesh.positions.size());
    for (const std::uint32_t vertex : mesh.indices) {
        const Vec3 point = pointAt(vertex);
        covariance += glm::outerProduct(point, point);
        used[vertex] = true;
    }
    const SingularValues axes = singularValues(covariance / static_cast<double>(mesh.indices.size()));

    // The relief: how far the shape rises over and sinks under its best plane, near each of some rings about its
    // centroid.
    constexpr std::size_t rings = (count - FirstRelief) / 2;
    std::array<Vec2, rings> relief;
    relief.fill(Vec2(-infinity));
    double core = infinity;
    for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
        if (!used[vertex]) {
            continue;
        }
        const Vec3 point = pointAt(vertex);
        const double distance = glm::length(point);
        const double height = glm::dot(point, axes.outer[2]);
        core = std::min(core, distance);
        for (std::size_t ring = 0; ring < rings; ++ring) {
            const double aside = std::abs(distance - shape.radius * static_cast<double>(ring) / (rings - 1));
            relief[ring] = glm::max(relief[ring], Vec2(height, -height) - reliefSlope * aside);
        }
    }

    const Vec3 sizes = glm::sqrt(magnitudes(axes.scale));
    values_ = {likeness == Likeness::Appearance ? shape.paint : 0,
               shape.spread,
               shape.radius,
               core,
               sizes.x,
               sizes.y,
               sizes.z};
    for (std::size_t ring = 0; ring < rings; ++ring) { // sorted, since the plane has no up and down
        values_[FirstRelief + 2 * ring] = std::max(relief[ring].x, relief[ring].y);
        values_[FirstRelief + 2 * ring + 1] = std::min(relief[ring].x, relief[ring].y);
    }
}

ShapeFigures::Values ShapeFigures::slack(double tolerance) const {
    const double shift =
        tolerance + 1e-7 * values_[Radius]; // the second is for the rounding of a flat shape's thickness
    // The sine of the best plane's tilt is at most shift / gap (Wedin's theorem). Without a gap there is no best plane.
    const double gap = values_[Width] - values_[Thickness] - shift;
    const double lift = gap > 2 * shift ? 1.1 * values_[Radius] * shift / gap : infinity;
    Values slack;
    slack.fill(shift + lift + 2 * reliefSlope * shift);
    std::fill_n(slack.begin(), FirstRelief, shift);
    slack[Paint] = Shape::paintTolerance;
    return slack;
}

ShapeFinder::ShapeFinder(std::vector<ShapeFigures> figures)
    : figures_(std::move(figures)), nodes_(figures_.size()), places_(figures_.size()) {
    for (std::size_t shape = 0; shape < nodes_.size(); ++shape) {
        nodes_[shape].shape = shape;
    }
    divide(nodes_);
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
        places_[nodes_[place].shape] = place;
    }
}

void ShapeFinder::divide(std::span<Node> stretch) {
    if (stretch.size() < 2) {
        return;
    }
    // By the figure that tells a sample of these shapes apart best.
    const ShapeFigures& first = figures_[stretch.front().shape];
    const ShapeFigures::Values slack = first.slack(first.tolerance());
    ShapeFigures::Values scatter{};
    for (std::size_t i = 1; i < stretch.size(); i += stretch.size() / 32 + 1) {
        for (std::size_t figure = 0; figure < scatter.size(); ++figure) {
            const double difference = std::abs(figures_[stretch[i].shape].values()[figure] - first.values()[figure]);
            scatter[figure] += difference > 0 ? difference / slack[figure] : 0;
        }
    }
    const std::size_t best = std::ranges::max_element(scatter) - scatter.begin();
    const std::size_t middle = stretch.size() / 2;
    std::ranges::nth_element(stretch, stretch.begin() + middle, {},
                             [&](const Node& node) { return figures_[node.shape].values()[best]; });
    stretch[middle].figure = best;
    divide(stretch.first(middle));
    divide(stretch.subspan(middle + 1));
}

void ShapeFinder::enter(std::size_t shape) {
    Node& own = nodes_[places_[shape]];
    own.entered = own.anyEntered = true;
    for (std::span<Node> stretch = nodes_; &stretch[stretch.size() / 2] != &own;) {
        const std::size_t middle = stretch.size() / 2;
        stretch[middle].anyEntered = true;
        stretch = &own < &stretch[middle] ? stretch.first(middle) : stretch.subspan(middle + 1);
    }
}

std::vector<std::size_t> ShapeFinder::near(const ShapeFigures& figures, double tolerance) const {
    std::vector<std::size_t> found;
    search(nodes_, figures.values(), figures.slack(tolerance), found);
    std::ranges::sort(found);
    return found;
}

void ShapeFinder::search(std::span<const Node> stretch, const ShapeFigures::Values& values,
                         const ShapeFigures::Values& slack, std::vector<std::size_t>& found) const {
    const std::size_t middle = stretch.size() / 2;
    if (stretch.empty() || !stretch[middle].anyEntered) {
        return;
    }
    const Node& node = stretch[middle];
    const ShapeFigures::Values& own = figures_[node.shape].values();
    bool agrees = node.entered;
    for (std::size_t figure = 0; agrees && figure < own.size(); ++figure) {
        agrees = std::abs(own[figure] - values[figure]) <= slack[figure];
    }
    if (agrees) {
        found.push_back(node.shape);
    }
    if (values[node.figure] - slack[node.figure] <= own[node.figure]) {
        search(stretch.first(middle), values, slack, found);
    }
    if (values[node.figure] + slack[node.figure] >= own[node.figure]) {
        search(stretch.subspan(middle + 1), values, slack, found);
    }
}

/// Copies end up close together in this order. Rounding the figures into a hash would part those near a step.
std::pair<std::size_t, double> rank(const Shape& shape) {
    return {shape.geometry->primitiveCount(), shape.spread};
}

/// By primitive count: how far apart in spread two copies can be.
std::map<std::size_t, double> widestTolerances(std::initializer_list<std::span<const Shape>> lists) {
    std::map<std::size_t, double> widest;
    for (const std::span<const Shape> shapes : lists) {
        for (const Shape& shape : shapes) {
            double& tolerance = widest[shape.geometry->primitiveCount()];
            tolerance = std::max(tolerance, shape.tolerance);
        }
    }
    return widest;
}

ShapeFinder finderOf(std::span<const Shape> shapes, std::span<const std::size_t> numbers, Likeness likeness) {
    std::vector<ShapeFigures> figures;
    figures.reserve(numbers.size());
    for (const std::size_t number : numbers) {
        figures.emplace_back(shapes[number], likeness);
    }
    return ShapeFinder(std::move(figures));
}

} // namespace

std::vector<Copy> findCopies(std::span<const Shape> shapes, Likeness likeness, Progress& progress) {
    std::vector<std::size_t> order(shapes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return rank(shapes[i]); });
    const auto widest = widestTolerances({shapes});
    const auto within = [&](std::size_t earlier, std::size_t later) {
        const auto [count, spread] = rank(shapes[later]);
        return rank(shapes[earlier]) >= std::pair(count, spread - widest.at(count));
    };
    std::vector<std::size_t> runStarts;
    for (std::size_t i = 0; i <= order.size(); ++i) {
        if (i == 0 || i == order.size() || !within(order[i - 1], order[i])) {
            runStarts.push_back(i);
        }
    }

    std::vector<Copy> copies(shapes.size());
    std::atomic<std::size_t> done = 0;
    parallelEach(runStarts.size() - 1, [&](std::size_t number) {
        const auto run = std::span(order).subspan(runStarts[number], runStarts[number + 1] - runStarts[number]);
        if (run.size() == 1) {
            copies[run[0]] = {run[0]};
            ++done;
            return;
        }
        ShapeFinder originals = finderOf(shapes, run, likeness);
        double tolerance = 0; // a pair has the wider of its two
        for (std::size_t place = 0; place < run.size(); ++place) {
            progress.report(done++, shapes.size());
            const std::size_t shape = run[place];
            tolerance = std::max(tolerance, shapes[shape].tolerance);
            copies[shape] = {shape};
            for (const std::size_t earlier : originals.near(originals.figures(place), tolerance)) {
                if (const auto turn = align(shapes[run[earlier]], shapes[shape], likeness)) {
                    copies[shape] = {run[earlier], *turn};
                    break;
                }
            }
            if (copies[shape].original == shape) {
                originals.enter(place);
            }
        }
    });
    return copies;
}

std::vector<std::size_t> copiesOf(std::span<const Shape> examples, std::span<const Shape> shapes, Progress& progress) {
    std::vector<std::size_t> distinct;
    std::set<std::pair<std::size_t, double>> ranks;
    const std::vector<Copy> amongExamples = findCopies(examples, Likeness::Form, progress);
    for (std::size_t i = 0; i < examples.size(); ++i) {
        if (amongExamples[i].original == i) {
            distinct.push_back(i);
            ranks.insert(rank(examples[i]));
        }
    }
    ShapeFinder finder = finderOf(examples, distinct, Likeness::Form);
    for (std::size_t place = 0; place < distinct.size(); ++place) {
        finder.enter(place);
    }

    const auto widest = widestTolerances({examples, shapes});
    std::vector<std::uint8_t> isCopy(shapes.size());
    parallelEach(shapes.size(), [&](std::size_t i) {
        progress.report(i, shapes.size());
        const auto [count, spread] = rank(shapes[i]);
        const double tolerance = widest.at(count);
        if (ranks.lower_bound({count, spread - tolerance}) != ranks.upper_bound({count, spread + tolerance})) {
            isCopy[i] =
                std::ranges::any_of(finder.near({shapes[i], Likeness::Form}, tolerance), [&](std::size_t place) {
                    return align(examples[distinct[place]], shapes[i], Likeness::Form).has_value();
                });
        }
    });
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (isCopy[i] != 0) {
            numbers.push_back(i);
        }
    }
    return numbers;
}

} // namespace lariat
