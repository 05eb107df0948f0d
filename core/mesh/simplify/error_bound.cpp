#include "core/mesh/simplify/error_bound.h"

namespace lariat::simplify {

ErrorBound::ErrorBound(const Collapsible& mesh)
    : mesh_(mesh), keepers_(mesh.trianglesAtFirst()), wards_(keepers_.size()), inFan_(keepers_.size()),
      gathered_(keepers_.size()) {
    for (std::uint32_t triangle = 0; triangle < keepers_.size(); ++triangle) {
        keepers_[triangle].append(triangle);
        wards_[triangle].append(triangle);
    }
}

bool ErrorBound::allows(const Collapsible::Fan& fan, Spot target, double limit) {
    fromFirst_.clear();
    fromMoved_.clear();
    const auto partOf = [&](const Collapsible::Wing& wing) { return mesh_.partOf(wing.triangle()); };
    std::ranges::for_each(fan, [&](const Collapsible::Wing& wing) { inFan_[wing.triangle()] = true; });
    bool holds = true;
    for (auto wing = fan.begin(); holds && wing != fan.end(); ++wing) {
        if (std::ranges::find(fan, partOf(*wing), partOf) == wing) {
            gather(fan, target, partOf(*wing));
            holds = firstStaysNear(limit) && movedStaysNear(limit);
        }
    }
    if (holds) {
        record(fan);
    }
    std::ranges::for_each(fan, [&](const Collapsible::Wing& wing) { inFan_[wing.triangle()] = false; });
    return holds;
}

void ErrorBound::gather(const Collapsible::Fan& fan, Spot target, std::size_t part) {
    moved_.keepFirst(0);
    first_.keepFirst(0);
    for (const Collapsible::Wing& wing : fan) {
        if (mesh_.partOf(wing.triangle()) != part) {
            continue;
        }
        if (!wing.has(target)) {
            moved_.add(wing.triangle(),
                       {{mesh_.position(target), mesh_.position(wing.next), mesh_.position(wing.last)}});
        }
        for (const std::uint32_t ward : wards_[wing.triangle()]) {
            if (!gathered_[ward]) {
                gathered_[ward] = true;
                first_.add(ward, mesh_.original(ward));
            }
        }
    }
    std::ranges::for_each(first_.numbers, [&](std::uint32_t ward) { gathered_[ward] = false; });
    movedCount_ = moved_.numbers.size();
    for (const Collapsible::Wing& wing : fan) { // a lone triangle that goes leaves its wards to those beside it
        if (movedCount_ == 0 && std::min(mesh_.valence(wing.next), mesh_.valence(wing.last)) <= largestFan) {
            mesh_.forEachOnEdge(wing.next, wing.last, [&](std::uint32_t beside) {
                if (!inFan_[beside] && mesh_.partOf(beside) == part) {
                    moved_.add(beside, mesh_.current(beside));
                }
            });
        }
    }
}

bool ErrorBound::firstStaysNear(double limit) {
    const std::size_t forAll = moved_.numbers.size();
    const auto moves = [&](std::uint32_t keeper) { return inFan_[keeper]; };
    for (std::size_t i = 0; i < first_.numbers.size(); ++i) {
        const std::uint32_t original = first_.numbers[i];
        if (std::ranges::none_of(keepers_[original], moves)) {
            continue;
        }
        moved_.keepFirst(forAll);
        for (const std::uint32_t keeper : keepers_[original]) {
            if (!moves(keeper)) {
                moved_.add(keeper, mesh_.current(keeper));
            }
        }
        if (!hausdorff_.proves(first_.triangles[i], moved_.triangles, limit)) {
            return false;
        }
        for (const std::uint32_t place : hausdorff_.used()) {
            fromFirst_.push_back({original, moved_.numbers[place]});
        }
    }
    return true;
}

bool ErrorBound::movedStaysNear(double limit) {
    for (std::size_t i = 0; i < movedCount_; ++i) {
        if (!hausdorff_.proves(moved_.triangles[i], first_.triangles, limit)) {
            return false;
        }
        for (const std::uint32_t place : hausdorff_.used()) {
            fromMoved_.push_back({first_.numbers[place], moved_.numbers[i]});
        }
    }
    return true;
}

void ErrorBound::record(const Collapsible::Fan& fan) {
    for (const Collapsible::Wing& wing : fan) {
        wards_[wing.triangle()].clear();
        wards_[wing.triangle()].squeeze();
    }
    Numbers old;
    std::uint32_t last = Collapsible::nothing;
    for (const auto [original, current] : fromFirst_) {
        if (std::exchange(last, original) != original) {
            old = keepers_[original]; // not moved: Qt 6.4 leaks the memory of an array that is moved over
            keepers_[original].clear();
        }
        if (!keepers_[original].contains(current)) {
            keepers_[original].append(current);
            if (inFan_[current] || !old.contains(current)) {
                wards_[current].append(original);
            }
        }
    }
    for (const auto [original, current] : fromMoved_) {
        if (!keepers_[original].contains(current)) {
            wards_[current].append(original);
        }
    }
}

} // namespace lariat::simplify
