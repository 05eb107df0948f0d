#pragma once

#include "core/scene/scene_data.h"

namespace lariat {

/// A node as a reader gives it, before the tree is tidied.
struct Draft {
    Node node;                ///< the parent is an earlier draft; the name may be empty, and a mesh may have children
    bool helper = false;      ///< no author made it: its children, or its mesh, belong to its parent
    bool placeholder = false; ///< it is dropped unless a mesh is in or below it
};

} // namespace lariat
