#include "core/io/import/step/kernel.h"

#include "core/base/parallel.h"

#include <numeric>

namespace lariat::step {

Fineness::Fineness(const ImportOptions& options, double statedUnit) {
    constexpr std::array shares{0.01, 0.002, 0.0004};
    constexpr std::array angles{1.0, 0.5, 0.25};
    const Quality& quality = options.quality;
    const auto level = static_cast<std::size_t>(quality.deviation ? Quality::Level::Coarse : quality.level);
    share = shares.at(level);
    angle = angles.at(level);
    if (quality.deviation) { // a length in the scene, so it follows a unit that the user chose
        deviation = *quality.deviation / options.unit.value_or(statedUnit * millimetre) * statedUnit;
    }
}

void shareOut(std::span<const std::size_t> weights, Progress& progress, double from,
              const std::function<void(std::size_t, const Report&)>& work) {
    constexpr double to = 0.97;
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t task) { return weights[task]; });
    const double total = std::accumulate(weights.begin(), weights.end(), 1.0);

    std::mutex lock;
    double done = 0;
    parallelEach(order.size(), [&](std::size_t turn) {
        const std::size_t task = order[turn];
        double reached = 0;
        const Report report = [&](double fraction) {
            const std::scoped_lock guard(lock);
            done += std::max(0.0, fraction - reached) * static_cast<double>(weights[task]);
            reached = std::max(reached, fraction);
            progress.report(std::lerp(from, to, done / total));
        };
        work(task, report);
        report(1);
    });
}

} // namespace lariat::step
