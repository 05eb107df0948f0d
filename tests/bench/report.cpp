#include "tests/bench/report.h"

#include <QString>

#include <iostream>

namespace lariat::bench {
namespace {

std::string rounded(double value) {
    return QString::number(value, value >= 100 ? 'f' : 'g', value >= 100 ? 0 : 3).toStdString();
}

std::string formatTime(double ms) {
    if (ms >= 1000) {
        return rounded(ms / 1000) + " s";
    }
    return ms < 0.1 ? rounded(ms * 1000) + " µs" : rounded(ms) + " ms";
}

std::string formatRatio(double ratio) {
    return ratio < 0.5 ? "1/" + rounded(1 / ratio) : rounded(ratio) + "×";
}

} // namespace

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

void heading(const std::string& title) {
    std::cout << "\n### " << title << "\n\n| Work | Lariat | Reference | Ratio | Goal |\n|---|---|---|---|---|\n";
}

void row(const std::string& work, double ms, const std::string& reference, std::optional<double> referenceMs,
         double goal) {
    std::cout << "| " << work << " | " << formatTime(ms) << " | " << reference;
    if (referenceMs) {
        std::cout << ' ' << formatTime(*referenceMs) << " | " << formatRatio(ms / *referenceMs) << " | ";
        if (goal > 0) {
            std::cout << formatRatio(goal) << (ms <= goal * *referenceMs ? "" : ", **missed**");
        }
    } else {
        std::cout << (reference.empty() ? "" : " is not installed") << " | |";
    }
    std::cout << " |\n" << std::flush;
}

void require(bool right, const std::string& what) {
    if (!right) {
        throw std::logic_error("wrong answer: " + what);
    }
}

} // namespace lariat::bench
