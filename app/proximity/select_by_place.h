#pragma once

#include "app/editor/editor.h"
#include "core/operations/querying.h"

namespace lariat {

/// The step `select QUERY`, under a name of its own in the history.
inline void selectByPlace(Editor& editor, const QString& label, const QString& query) {
    editor.performLong(label, [=](const SceneIndex& index, const NodeSet& selection, Progress& progress) {
        Edit edit = Operation(op::Select{query}).run({index, selection, progress});
        edit.label = label;
        return edit;
    });
}

} // namespace lariat
