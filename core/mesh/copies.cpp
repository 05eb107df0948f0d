#include "core/mesh/copies.h"

#include "core/base/parallel.h"
#include "core/mesh/shape_figures.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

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
