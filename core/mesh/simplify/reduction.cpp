#include "core/mesh/simplify/reduction.h"

#include "core/mesh/simplify/error_bound.h"

#include <deque>

namespace lariat {
namespace {

using namespace simplify;

constexpr std::array<double, 14> rungsOfADecade{1, 1.2, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9};
constexpr Rung rungsPerDecade = rungsOfADecade.size();
constexpr double roundingSlack = 1e-9; ///< so that 0.3 mm finds its rung, however it was rounded

/// Goes up the ladder, and on each rung takes every move that keeps to it.
class Climb {
public:
    Climb(const MeshData& data, double scale) : mesh_(data), bound_(mesh_), tickets_(mesh_.spotCount()) {
        Box bounds;
        std::ranges::for_each(data.positions, [&](const glm::vec3& position) { bounds.add(Vec3(position)); });
        const double size = bounds.diagonal() * scale;
        lowest_ = rungWithin(1e-6 * std::min(size, 1.0));
        for (Rung rung = lowest_, highest = rungWithin(size / 10); rung <= highest; ++rung) {
            limits_.push_back(lengthOfRung(rung) * (1 - 2 * roundingSlack) / scale);
        }
        queues_.resize(limits_.size());
        for (Spot spot = 0; spot < mesh_.spotCount(); ++spot) {
            wake(spot, 0);
        }
    }

    [[nodiscard]] bool atTheTop() const { return level_ == queues_.size(); }
    [[nodiscard]] Rung rung() const { return lowest_ + static_cast<Rung>(level_); }
    [[nodiscard]] std::size_t trianglesLeft() const { return mesh_.trianglesLeft(); }

    /// Looks at the next spot of this rung, or goes up one.
    std::optional<Reduction::Step> advance() {
        if (queues_[level_].empty()) {
            ++level_;
            return std::nullopt;
        }
        const auto [spot, ticket] = queues_[level_].front();
        queues_[level_].pop_front();
        if (ticket != tickets_[spot] || mesh_.valence(spot) > largestFan) {
            return std::nullopt;
        }
        const std::optional<Spot> target = chooseTarget(spot);
        if (!target) {
            return std::nullopt;
        }
        mesh_.collapse(fan_, *target);
        for (const Move& move : moves_) { // they go to the back, so that no one place runs ahead of the rest
            wake(move.target, level_);
        }
        return Reduction::Step{spot, *target, static_cast<std::uint32_t>(mesh_.trianglesLeft()), rung()};
    }

private:
    struct Move {
        Spot target;
        double harm;
        double rank;
    };

    /// Takes the place of the spot's last call.
    void wake(Spot spot, std::size_t level) {
        if (level < queues_.size()) {
            queues_[level].emplace_back(spot, ++tickets_[spot]);
        }
    }

    void listMoves(Spot spot) {
        mesh_.gatherFan(spot, fan_);
        moves_.clear();
        double longest = 0;
        for (const Collapsible::Wing& wing : fan_) {
            for (const Spot target : {wing.next, wing.last}) {
                if (std::ranges::find(moves_, target, &Move::target) == moves_.end()) {
                    const double length = glm::distance(mesh_.position(spot), mesh_.position(target));
                    moves_.push_back({target, harmOf(mesh_, spot, fan_, target), length});
                    longest = std::max(longest, length);
                }
            }
        }
        for (Move& move : moves_) { // where the harm is alike, as on a plane, a short move leaves better triangles
            move.rank = move.harm + limits_[level_] * move.rank / longest / 2;
        }
        std::ranges::sort(moves_, {}, [](const Move& move) { return std::pair(move.rank, move.target); });
    }

    /// Without one, the spot waits for the first rung on which it has a chance.
    std::optional<Spot> chooseTarget(Spot spot) {
        constexpr int mostProofs = 2;
        listMoves(spot);
        const double limit = limits_[level_];
        double chance = infinity;
        int proofs = 0;
        for (const Move& move : moves_) {
            if (move.harm > limit) {
                chance = std::min(chance, move.harm);
            } else if (proofs < mostProofs && keepsTopology(mesh_, fan_, move.target)) {
                ++proofs;
                if (bound_.allows(fan_, move.target, limit)) {
                    return move.target;
                }
                chance = std::min(chance, bound_.reached());
            }
        }
        wake(spot, std::max<std::size_t>(level_ + 1, std::ranges::lower_bound(limits_, chance) - limits_.begin()));
        return std::nullopt;
    }

    Collapsible mesh_;
    ErrorBound bound_;
    Rung lowest_ = 0;
    std::size_t level_ = 0;      ///< counted from the lowest rung
    std::vector<double> limits_; ///< of each level, in the mesh's units
    std::vector<std::deque<std::pair<Spot, std::uint32_t>>> queues_;
    std::vector<std::uint32_t> tickets_;
    Collapsible::Fan fan_;
    std::vector<Move> moves_;
};

} // namespace

double lengthOfRung(Rung rung) {
    const int decade = static_cast<int>(std::floor(static_cast<double>(rung) / rungsPerDecade));
    return rungsOfADecade[rung - decade * rungsPerDecade] * std::pow(10.0, decade);
}

Rung rungWithin(double metres) {
    const double length = std::clamp(metres, 1e-100, 1e100) * (1 + roundingSlack);
    Rung rung = (static_cast<int>(std::floor(std::log10(length))) + 1) * rungsPerDecade;
    while (lengthOfRung(rung) > length) {
        --rung;
    }
    return rung;
}

Reduction::Reduction(const MeshData& mesh, double scale, const Stop& stop,
                     const std::function<void(std::size_t)>& tell) {
    constexpr std::size_t spotsBetweenReports = 256;
    Climb climb(mesh, std::max(scale, 1e-30));
    std::size_t told = triangles_ = climb.trianglesLeft();
    for (std::size_t looks = 1;
         !climb.atTheTop() && climb.rung() <= stop.error && climb.trianglesLeft() > stop.triangles; ++looks) {
        if (const std::optional<Step> step = climb.advance()) {
            steps_.push_back(*step);
        }
        if (looks % spotsBetweenReports == 0) {
            tell(std::exchange(told, climb.trianglesLeft()) - climb.trianglesLeft());
        }
    }
    finished_ = climb.atTheTop() ? std::numeric_limits<Rung>::max() : climb.rung() - 1;
}

bool Reduction::reaches(const Stop& stop) const {
    return finished_ >= stop.error || trianglesAfter(steps_.size()) <= stop.triangles;
}

std::size_t Reduction::stepsWithin(Rung error) const {
    return std::ranges::upper_bound(steps_, error, {}, &Step::error) - steps_.begin();
}

PaintedMesh Reduction::apply(const PaintedMesh& mesh, std::size_t count) const {
    Collapsible collapsible(mesh.data);
    Collapsible::Fan fan;
    for (const Step& step : steps().first(count)) {
        collapsible.gatherFan(step.spot, fan);
        collapsible.collapse(fan, step.target);
    }
    return collapsible.result(mesh.materials);
}

} // namespace lariat
