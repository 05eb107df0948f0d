#include "core/mesh/copies.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace lariat {
namespace {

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
    parallelEach(runStarts.size() - 1, [&](std::size_t run) {
        std::multimap<double, std::size_t> originals; // by paint
        for (const std::size_t shape : std::span(order).subspan(runStarts[run], runStarts[run + 1] - runStarts[run])) {
            progress.report(done++, shapes.size());
            const double paint = likeness == Likeness::Appearance ? shapes[shape].paint : 0;
            copies[shape] = {shape};
            auto next = originals.lower_bound(paint - Shape::paintTolerance);
            while (next != originals.end() && next->first <= paint + Shape::paintTolerance) {
                if (!within(next->second, shape)) {
                    next = originals.erase(next);
                } else if (const auto turn = align(shapes[next->second], shapes[shape], likeness)) {
                    copies[shape] = {next->second, *turn};
                    break;
                } else {
                    ++next;
                }
            }
            if (copies[shape].original == shape) {
                originals.emplace(paint, shape);
            }
        }
    });
    return copies;
}

std::vector<std::size_t> copiesOf(std::span<const Shape> examples, std::span<const Shape> shapes, Progress& progress) {
    std::vector<Shape> distinct;
    const std::vector<Copy> amongExamples = findCopies(examples, Likeness::Form, progress);
    for (std::size_t i = 0; i < examples.size(); ++i) {
        if (amongExamples[i].original == i) {
            distinct.push_back(examples[i]);
        }
    }
    std::ranges::sort(distinct, {}, rank);

    const auto widest = widestTolerances({examples, shapes});
    std::vector<std::uint8_t> isCopy(shapes.size());
    parallelEach(shapes.size(), [&](std::size_t i) {
        progress.report(i, shapes.size());
        const auto [count, spread] = rank(shapes[i]);
        isCopy[i] =
            std::any_of(std::ranges::lower_bound(distinct, std::pair(count, spread - widest.at(count)), {}, rank),
                        std::ranges::upper_bound(distinct, std::pair(count, spread + widest.at(count)), {}, rank),
                        [&](const Shape& example) { return align(example, shapes[i], Likeness::Form).has_value(); });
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
