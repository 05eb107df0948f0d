#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"
#include "core/revisions/revision.h"

#include <QString>

namespace lariat {

/// What in a scene a file is another revision of.
struct Counterpart {
    std::vector<NodeId> tops;
    Affine placing{}; ///< takes the file's model to where that stands
};

/// For a file of one model: the node that has its GUID or its name, or else the model that it has most in common with.
/// Between equals, `selection` decides.
/// A file of several models stands for the whole scene, as it lies. Throws `Error` if there is no telling which.
///
/// A scene does not record how its models were placed, so the placing is the one that brings most objects together:
/// that of the model as a whole, none, or, if nearly all of its objects were moved alike, theirs.
[[nodiscard]] Counterpart counterpartOf(const Scene& file, const Scene& scene, const NodeSet& selection = {});

/// With its models moved. Throws `Error` if that takes one out of range.
[[nodiscard]] Scene placed(const Scene& scene, const Affine& placing);

/// "moved by 2 m and turned". Empty if `placing` leaves what is in `box` where it is.
[[nodiscard]] QString describePlacing(const Affine& placing, const Box& box);

/// Puts the models of `file`, which has no removed rows, in the place of their counterpart. Each node that is in both
/// takes over whether it is hidden, locked and selected, its sets and its measurements. The report says what differs.
[[nodiscard]] Edit replaceWithRevision(const Scene& scene, const NodeSet& selection, const Counterpart& counterpart,
                                       const Scene& file, const QString& label, Progress& progress);

} // namespace lariat
