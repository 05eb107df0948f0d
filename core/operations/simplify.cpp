#include "core/operations/simplify.h"

#include "core/base/units.h"
#include "core/operations/mesh_users.h"
#include "core/operations/words.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

/// Where a budget cannot be met, so many more triangles than the fewest are worth less harm.
constexpr double nearTheFewest = 1.1;
constexpr Rung anyError = Reduction::Stop().error;

/// One mesh, and how far it is to be simplified.
struct Share {
    const MeshUsers* users;
    double scale;
    Reduction* reduction;
    std::size_t steps = 0;

    [[nodiscard]] std::size_t trianglesAfter(std::size_t count) const {
        return reduction->trianglesAfter(count) * users->objects.size();
    }
};

/// Makes each reduction long enough for `error`, or to save `surplus` triangles on its own.
void extendReductions(std::span<const Share> shares, Rung error, std::size_t surplus, Progress& progress) {
    std::size_t total = 1;
    for (const Share& share : shares) {
        total += share.users->mesh->geometry->triangleCount();
    }
    std::atomic<std::size_t> done = 0;
    parallelEach(shares.size(), [&](std::size_t i) {
        const MeshUsers& users = *shares[i].users;
        const std::size_t triangles = users.mesh->geometry->triangleCount();
        const std::size_t copies = users.objects.size();
        const Reduction::Stop stop{error, triangles - std::min(triangles, (surplus + copies - 1) / copies)};
        std::size_t told = 0;
        const auto tell = [&](std::size_t more) {
            told += more;
            progress.report(done += more, total);
        };
        if (!shares[i].reduction->reaches(stop)) {
            *shares[i].reduction = Reduction(cleanedMesh(users).data, shares[i].scale, stop, tell);
        }
        tell(triangles - told);
    });
}

/// Takes all steps up to `error`. Returns how many triangles that leaves.
std::size_t goToError(std::span<Share> shares, Rung error) {
    std::size_t triangles = 0;
    for (Share& share : shares) {
        share.steps = share.reduction->stepsWithin(error);
        triangles += share.trianglesAfter(share.steps);
    }
    return triangles;
}

/// The least that meets `budget`, which some must.
Rung errorForBudget(std::span<Share> shares, std::size_t budget) {
    const auto rungs = std::views::iota(rungWithin(0), rungWithin(infinity));
    return *std::ranges::partition_point(rungs, [&](Rung rung) { return goToError(shares, rung) > budget; });
}

/// Of the last rung, it takes only the steps that the budget needs.
std::size_t goToBudget(std::span<Share> shares, std::size_t budget) {
    const Rung error = errorForBudget(shares, budget);
    std::size_t triangles = goToError(shares, error - 1);
    for (Share& share : shares) {
        for (const std::size_t most = share.reduction->stepsWithin(error); share.steps < most && triangles > budget;
             ++share.steps) {
            triangles -= share.trianglesAfter(share.steps) - share.trianglesAfter(share.steps + 1);
        }
    }
    return triangles;
}

double errorOf(std::span<const Share> shares) {
    double error = 0;
    for (const Share& share : shares) {
        if (share.steps > 0) {
            error = std::max(error, lengthOfRung(share.reduction->steps()[share.steps - 1].error));
        }
    }
    return error;
}

/// Returns the triangles that are left, and adds to `remarks` if they are too many.
std::size_t goTowardBudget(std::span<Share> shares, std::size_t budget, QStringList& remarks) {
    const std::size_t fewest = goToError(shares, anyError);
    if (fewest <= budget) {
        return goToBudget(shares, budget);
    }
    const double worst = errorOf(shares);
    const std::size_t triangles =
        goToError(shares, errorForBudget(shares, static_cast<std::size_t>(fewest * nearTheFewest)));
    remarks +=
        Text::tr("The budget of %1 was not met: it takes %2 triangles to keep each object's shape, holes and seams.")
            .arg(formatCount(budget), formatCount(fewest));
    if (triangles > fewest) {
        remarks += Text::tr("So few would move the surface by up to %1, so it stops at %2.")
                       .arg(formatLength(worst), formatCount(triangles));
    }
    return triangles;
}

} // namespace

Simplified Simplifier::run(const Scene& scene, const NodeSet& nodes, const SimplifyGoal& goal, Progress& progress) {
    const std::scoped_lock lock(running_);
    Simplified result{Edit(scene, Text::tr("Simplify")), countTriangles(scene, nodes), 0};
    if (goal.kind == SimplifyGoal::Triangles && goal.value >= static_cast<double>(result.triangles)) {
        return result;
    }
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    std::vector<Share> shares;
    for (const MeshUsers& users : groups) {
        double scale = 0;
        for (const NodeId id : users.objects) {
            scale = std::max(scale, largestStretch(scene.world(id).linear));
        }
        const Key key{scene.meshId(users.objects.front()), users.mesh->geometry, users.mesh->materials, scale};
        shares.push_back({&users, scale, &reductions_[key]});
    }

    QStringList remarks;
    if (goal.kind == SimplifyGoal::Error) {
        extendReductions(shares, rungWithin(goal.value), result.triangles, progress);
        result.triangles = goToError(shares, rungWithin(goal.value));
    } else {
        const auto budget = static_cast<std::size_t>(goal.value);
        extendReductions(shares, anyError, result.triangles - budget, progress);
        result.triangles = goTowardBudget(shares, budget, remarks);
    }
    result.error = errorOf(shares);
    remarks += result.error == 0 ? Text::tr("The surface did not move.")
                                 : Text::tr("The surface moved by %1 at most.").arg(formatLength(result.error));
    result.edit.report = remarks.join(' ');

    const auto reduce = [&](const MeshUsers& users) { // one that comes out empty stays as it is
        const Share& share = shares[&users - groups.data()];
        const bool changes = share.reduction->trianglesAfter(share.steps) < users.mesh->geometry->triangleCount();
        return changes ? share.reduction->apply(cleanedMesh(users), share.steps) : PaintedMesh();
    };
    replaceMeshes(result.edit, groups, mapMeshes(groups, progress, reduce, 1, 1));
    return result;
}

Parameters op::Simplify::parameters() {
    // A bare number is a budget, so an error must carry its unit.
    const auto read = [this](const QString& text) {
        inPercent = text.endsWith('%');
        const auto budget = inPercent ? parsePercentage(text) : parseTriangles(text);
        const auto error = parseSum(text) ? std::nullopt : parseSize(text);
        goal = budget ? SimplifyGoal{SimplifyGoal::Triangles, *budget}
                      : SimplifyGoal{SimplifyGoal::Error, error.value_or(0)};
        return budget > 0 || error;
    };
    const auto write = [this] {
        if (goal.kind == SimplifyGoal::Error) {
            return writeLength(goal.value);
        }
        return inPercent ? writeNumber(goal.value) + '%' : QString::number(goal.value, 'f', 0);
    };
    return {{Text::tr("Goal"), "GOAL", Text::tr("Type a budget (20000 or 25%) or an error (0.5mm)."), read, write}};
}

Edit op::Simplify::run(const Subject& subject) const {
    SimplifyGoal wanted = goal;
    if (inPercent) {
        wanted.value *= static_cast<double>(countTriangles(subject.scene(), subject.nodes)) / 100;
    }
    const std::shared_ptr<Simplifier> simplifier = prepared ? prepared : std::make_shared<Simplifier>();
    Edit edit = simplifier->run(subject.scene(), subject.nodes, wanted, subject.progress).edit;
    simplifier->forget(); // the history keeps this operation
    return edit;
}

OperationKinds OperationTable::simplify() {
    return {
        operationRow<op::Simplify>("simplify", Objects, Reshapes, "&Simplify…",
                                   "Use fewer triangles: a budget (20000 or 25%) or an error (0.5mm)", "Simplifying"),
    };
}

} // namespace lariat
