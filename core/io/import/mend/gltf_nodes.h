#pragma once

#include "core/io/import/mend/gltf_buffers.h"

namespace lariat {

/// Leaves the document with one scene, and checks that it is a tree within the limits.
void chooseGltfScene(nlohmann::json& document, Warnings& warnings);

/// Moves each node's name, exact transform, extras and instances into a note, and leaves the note's token.
void noteGltfNodes(nlohmann::json& document, GltfBuffers& buffers, Mended& mended);

} // namespace lariat
