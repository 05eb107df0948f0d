#pragma once

#include <cstddef>
#include <optional>

namespace lariat {

/// How much this machine draws in the time that a frame may take. It learns from each drawing.
class DrawBudget {
public:
    static constexpr double frameMilliseconds = 22;
    static constexpr double atFirst = 150'000;

    explicit DrawBudget(double most = 1e8) : most_(most) {}

    [[nodiscard]] std::size_t triangles() const { return static_cast<std::size_t>(triangles_); }
    void record(std::size_t cost, double milliseconds);

private:
    double triangles_ = atFirst;
    double most_;
    std::optional<double> slowCost_; ///< of the last slow drawing, until one as large has been quick
};

} // namespace lariat
