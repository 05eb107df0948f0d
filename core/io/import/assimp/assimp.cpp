#include "core/io/import/readers.h"

#include "core/io/import/archive.h"
#include "core/io/import/assimp/conversion.h"
#include "core/io/import/assimp/fbx.h"

#include <QXmlStreamReader>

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
        } else if (kind == "lookat" || kind == "skew") {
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

/// The labels of UV sets, and placements in doubles, from the UTF-8 `text` of which Assimp made `scene`.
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

/// Whether the file is text that Assimp would take for UTF-8.
bool needsDecoding(const Source& source) {
    static const QStringList text{"amf", "dae", "gltf", "ifc", "obj", "off"};
    return source.extension == "fbx" ? !isBinaryFbx(source.bytes)
                                     : text.contains(source.extension) && !source.bytes.startsWith("glTF");
}

/// Assimp knows no limit on what it unpacks.
QByteArray unpacked(const Source& source) {
    if (source.extension == "amf") {
        return unpackedModel(source.bytes, {"amf"}, source.warnings);
    }
    if (source.bytes.startsWith("PK\3\4")) {
        Archive(source.bytes).requireAllToFit();
    }
    return gunzipped(source.bytes);
}

/// Assimp ignores the unit that AMF and 3MF state on their first element.
double printingUnitOf(const QByteArray& text, const Source& source) {
    QXmlStreamReader xml(toQString(trimmed(viewOf(text)))); // as bytes, they would be decoded again as declared
    if (!xml.readNextStartElement()) {
        throw Error(Text::tr("It does not begin as an %1 file does, with XML.").arg(source.extension.toUpper()));
    }
    return printingUnit(xml.attributes().value("unit").toString());
}

/// Assimp holds a unit in a float, in which 0.001 is 0.00100000005.
double rounded(double unit) {
    return QByteArray::number(unit, 'g', 7).toDouble();
}

void stateFbxFrame(const aiMetadata* settings, SceneBuilder& scene) {
    const double centimetres =
        metadata(settings, "UnitScaleFactor", double{metadata(settings, "UnitScaleFactor", 1.0F)});
    scene.setUnit(centimetres > 0 ? rounded(centimetres) / 100 : 0.01);
    Mat3 turn(0.0);
    const std::array<std::string, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
    for (int row = 0; row < 3; ++row) {
        turn[std::clamp(metadata(settings, keys[row], row), 0, 2)][row] =
            metadata(settings, keys[row] + "Sign", 1) < 0 ? -1 : 1;
    }
    scene.setAxes(glm::determinant(turn) == 0 ? Mat3(1.0) : turn);
}

/// Most of Assimp's readers put the file's unit and axes into the root. Returns what else the root holds.
Affine takeFrame(const Affine& root, SceneBuilder& scene) {
    if (!root.inverse()) {
        return root;
    }
    scene.setUnit(rounded(root.largestScale()));
    scene.setAxes(root.linear / root.largestScale());
    return Affine::translate(glm::inverse(root.linear) * root.translation);
}

void read(const Source& original, SceneBuilder& scene) {
    Source source = original;
    source.bytes = unpacked(original);
    if (needsDecoding(source)) {
        source.bytes = original.decode(source.bytes);
        source.options.encoding.clear(); // its names are not to be decoded twice
    }
    const QString& format = source.extension;
    const QByteArray& bytes = source.bytes;
    const bool forPrinting = format == "amf" || format == "3mf";
    if (forPrinting) {
        Warnings ignored; // a 3MF has other models than its first
        scene.setUnit(printingUnitOf(source.decode(unpackedModel(bytes, {"model"}, ignored)), source));
    } else if (format == "fbx") {
        requireReadableFbx(bytes);
    } else if (format.startsWith("ifc")) {
        source.warnings.add(Text::tr("Assimp's IFC reader is incomplete: some elements may lack their materials, "
                                     "their openings or their shape."));
    }

    auto importer = std::make_unique<Assimp::Importer>();
    const aiScene& from = runImporter(*importer, bytes, original);
    Affine root = affineOf(from.mRootNode->mTransformation);
    Facts facts;
    if (forPrinting || format == "blend") {
        scene.setUp(UpAxis::Z);
    } else if (format == "fbx") {
        stateFbxFrame(from.mMetaData, scene);
        root = {}; // Assimp 6 puts the frame here as well
        facts = fbxFacts(source, from, scene.properties());
    } else if (!readerOf(from).starts_with("glTF")) {
        root = takeFrame(root, scene);
        facts = format == "dae" ? colladaFacts(bytes, from) : Facts();
    }
    source.progress.report(0.8);
    addNodes(from, root, facts, source, scene);
    if (source.cleanup == Cleanup::LeaveToExit) {
        [[maybe_unused]] static Assimp::Importer* volatile kept = nullptr;
        kept = importer.release();
    }
}

} // namespace

} // namespace lariat::assimp

namespace lariat {

void readWithAssimp(const Source& source, SceneBuilder& scene) {
    assimp::read(source, scene);
}

QStringList assimpExtensions() {
    static const QStringList extensions = [] {
        std::string list;
        Assimp::Importer().GetExtensionList(list);
        return toQString(list).toLower().remove("*.").split(';', Qt::SkipEmptyParts);
    }();
    return extensions;
}

} // namespace lariat
