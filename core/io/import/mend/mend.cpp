#include "core/io/import/mend/mend.h"

#include <charconv>

namespace lariat {

const NodeNote* Mended::findNode(std::string_view name) const {
    std::size_t number = nodes.size();
    if (name.starts_with(nodePrefix)) {
        std::from_chars(name.data() + nodePrefix.size(), name.data() + name.size(), number);
    }
    return number < nodes.size() ? &nodes[number] : nullptr;
}

Mended mend(const std::string& extension, const Source& source) {
    if (extension == "gltf" || extension == "glb" || source.bytes.startsWith("glTF")) {
        return mendGltf(source);
    }
    return extension == "3mf" ? mendThreeMf(source) : mendIfc(source);
}

} // namespace lariat
