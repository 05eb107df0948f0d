#pragma once

#include "core/edit/history.h"
#include "core/operations/operation.h"

namespace lariat {

/// What Repeat would do, as steps of a recipe: the last move, turn or scaling; or, if only such steps have followed a
/// duplicate, that and all of them. Empty if the last edit was of another kind.
[[nodiscard]] QStringList stepsToRepeat(const History& history);

/// Takes those steps one after the other, as one edit.
[[nodiscard]] Edit repeat(const QStringList& steps, const Subject& subject);

} // namespace lariat
