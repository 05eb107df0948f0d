#include "core/io/import/assimp/collada.h"

#include <glm/gtc/matrix_transform.hpp>
#include <pugixml.hpp>

namespace lariat::assimp {
namespace {

/// In the order of Assimp's sets: those of the vertices, then those of the first list of primitives that has any.
std::vector<int> uvLabelsOf(const pugi::xml_node& mesh) {
    std::vector<int> labels;
    for (const pugi::xml_node list : mesh.children()) {
        for (const pugi::xml_node input : list.children("input")) {
            if (std::string_view(input.attribute("semantic").value()) == "TEXCOORD") {
                labels.push_back(input.attribute("set").as_int());
            }
        }
        if (!labels.empty() && std::string_view(list.name()) != "vertices") {
            break;
        }
    }
    return labels;
}

/// Nothing if the node has a step that is left to Assimp.
std::optional<Affine> placementOf(const pugi::xml_node& node) {
    Affine placement;
    for (const pugi::xml_node step : node.children()) {
        std::array<double, 16> n{};
        Words words(step.child_value());
        std::ranges::generate(n, [&] { return words.number().value_or(0); });
        const Vec3 first(n[0], n[1], n[2]);
        if (const std::string_view kind = step.name(); kind == "matrix") {
            placement =
                placement * Affine{{n[0], n[4], n[8], n[1], n[5], n[9], n[2], n[6], n[10]}, {n[3], n[7], n[11]}};
        } else if (kind == "translate") {
            placement = placement * Affine::translate(first);
        } else if (kind == "scale") {
            placement = placement * Affine::scale(first);
        } else if (kind == "rotate" && first != Vec3(0.0)) {
            placement.linear *= Mat3(glm::rotate(glm::dmat4(1.0), glm::radians(n[3]), first));
        } else if (kind == "lookat") {
            return std::nullopt;
        }
    }
    return placement;
}

/// What is wanted of the scene's elements, at any depth.
struct Survey : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& element) override {
        const std::string_view kind = element.name();
        if (kind == "node" && !element.attribute("id").empty()) {
            const auto [entry, fresh] = placements.try_emplace(element.attribute("id").value(), placementOf(element));
            entry->second = fresh ? entry->second : std::nullopt;
        } else if (kind == "bind_vertex_input") {
            bindings.try_emplace({element.parent().attribute("target").value(), element.attribute("semantic").value()},
                                 element.attribute("input_set").as_int());
        } else if (kind == "effect") {
            effect = '#' + std::string(element.attribute("id").value());
        } else if (kind == "texture") {
            textures[effect].push_back(element);
        }
        return true;
    }

    /// By a node's id, which is all that Assimp tells of where it came from.
    std::unordered_map<std::string_view, std::optional<Affine>> placements;
    /// By a material's URL and its effect's word for a UV set, that set's label.
    std::map<std::pair<std::string, std::string>, int> bindings;
    std::map<std::string, std::vector<pugi::xml_node>> textures; ///< by their effect's URL
    std::string effect;                                          ///< the last that was met
};

/// Assimp does not follow the bindings, and takes a label from the digits of a word such as CHANNEL1.
void addTextureLabels(const pugi::xml_node& material, Survey& survey, Facts& facts) {
    static const std::map<std::string_view, int> types{{"diffuse", aiTextureType_DIFFUSE},
                                                       {"emission", aiTextureType_EMISSIVE},
                                                       {"transparent", aiTextureType_OPACITY},
                                                       {"bump", aiTextureType_NORMALS}};
    const std::string id = material.attribute("id").value();
    for (const pugi::xml_node texture : survey.textures[material.child("instance_effect").attribute("url").value()]) {
        const auto type = types.find(texture.parent().name());
        const auto binding = survey.bindings.find({'#' + id, texture.attribute("texcoord").value()});
        if (type != types.end() && binding != survey.bindings.end()) {
            facts.textureLabels[{material.attribute("name").as_string(id.c_str()), type->second}] = binding->second;
        }
    }
}

} // namespace

Facts colladaFacts(const QByteArray& text, const aiScene& scene) {
    Facts facts;
    pugi::xml_document document;
    document.load_buffer(text.constData(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    for (const pugi::xml_node library : document.document_element().children("library_geometries")) {
        for (const pugi::xml_node geometry : library.children("geometry")) {
            for (const char* key : {"name", "id"}) {
                facts.uvLabels.try_emplace(geometry.attribute(key).value(), uvLabelsOf(geometry.child("mesh")));
            }
        }
    }
    Survey survey;
    document.traverse(survey);
    for (const pugi::xml_node library : document.document_element().children("library_materials")) {
        for (const pugi::xml_node material : library.children("material")) {
            addTextureLabels(material, survey, facts);
        }
    }
    for (std::vector<const aiNode*> stack{scene.mRootNode}; !stack.empty();) {
        const aiNode* node = stack.back();
        stack.pop_back();
        std::ranges::remove_copy(arrayOf(node->mChildren, node->mNumChildren), std::back_inserter(stack), nullptr);
        const auto found = survey.placements.find(textOf(metadata(node->mMetaData, "Collada_id", aiString())));
        if (node != scene.mRootNode && found != survey.placements.end() && found->second) {
            facts.nodes[node].local = *found->second;
        }
    }
    return facts;
}

} // namespace lariat::assimp
