#include "core/mesh/shape_figures.h"

#include "core/math/decompose.h"

namespace lariat {
namespace {

/// How steeply a corner counts for less in a ring's relief, the further it is from that ring.
constexpr double reliefSlope = 0.5;

} // namespace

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

} // namespace lariat
