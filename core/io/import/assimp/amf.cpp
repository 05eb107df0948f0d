#include "core/io/import/assimp/conversion.h"

#include "core/math/decompose.h"

#include <pugixml.hpp>

namespace lariat::assimp {

Facts amfFacts(const QByteArray& text, const aiScene& scene) {
    pugi::xml_document document;
    document.load_buffer(text.constData(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    std::map<std::string_view, std::vector<Affine>> constellations;
    for (const pugi::xml_node constellation : document.child("amf").children("constellation")) {
        for (const pugi::xml_node instance : constellation.children("instance")) {
            const auto triple = [&](const char* x, const char* y, const char* z) {
                const auto number = [&](const char* name) {
                    return toNumber(trimmed(instance.child_value(name))).value_or(0);
                };
                return Vec3(number(x), number(y), number(z));
            };
            constellations[constellation.attribute("id").value()].push_back(
                {rotationFromEuler(triple("rx", "ry", "rz")), triple("deltax", "deltay", "deltaz")});
        }
    }
    Facts facts;
    for (std::vector<const aiNode*> waiting{scene.mRootNode}; !waiting.empty();) {
        const aiNode& node = *waiting.back();
        waiting.pop_back();
        const auto children = arrayOf(node.mChildren, node.mNumChildren);
        const auto places = constellations.find(textOf(node.mName));
        for (std::size_t i = 0; i < children.size(); ++i) {
            if (places != constellations.end() && places->second.size() == children.size()) {
                facts.nodes[children[i]].local = places->second[i];
            }
            waiting.push_back(children[i]);
        }
    }
    return facts;
}

} // namespace lariat::assimp
