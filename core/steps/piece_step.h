#pragma once

#include "core/operations/pieces.h"
#include "core/steps/options.h"

namespace lariat {

class Runner;
struct StepContext;

/// Builds with a file, or with something that is in the scene.
struct PieceStep {
    enum Action { Insert, ReplaceWith };

    Action action = Insert;
    QString piece{}; ///< a file, the label of a model, or an address
    Vec3 at{0.0};
    double degrees = 0; ///< about the vertical
    BuildingPiece::Scale scale = BuildingPiece::Scale::Own;

    [[nodiscard]] const char* word() const { return action == Insert ? "insert" : "replace-with"; }
    [[nodiscard]] Options options();
    void check(Arguments& arguments);
    [[nodiscard]] QStringList arguments() const { return {piece}; }

    /// Reads it, or finds it. Throws `Error` if it is not there.
    [[nodiscard]] BuildingPiece pieceIn(const Scene& scene, StepContext& context) const;
    [[nodiscard]] Edit run(Runner& runner) const;
};

} // namespace lariat
