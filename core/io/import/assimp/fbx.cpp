#include "core/io/import/assimp/fbx.h"
#include "core/io/import/surface.h"

namespace lariat::assimp {
namespace {

using Records = std::vector<const FbxRecord*>;

/// An object's name without its class, which text puts before it and binary after it.
std::string_view nameOf(const FbxRecord& object) {
    const std::string_view name = object.text(1);
    if (const std::size_t end = name.find('\0'); end != std::string_view::npos) {
        return name.substr(0, end);
    }
    const std::size_t colons = name.find("::");
    return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

/// What a texture is for, by the material's property that it is connected to.
const std::map<std::string_view, aiTextureType> textureUses{{"3dsMax|main|AlphaMap", aiTextureType_OPACITY},
                                                            {"3dsMax|main|baseColorMap", aiTextureType_DIFFUSE},
                                                            {"3dsMax|main|emissionMap", aiTextureType_EMISSIVE},
                                                            {"3dsMax|main|normalMap", aiTextureType_NORMALS},
                                                            {"DiffuseColor", aiTextureType_DIFFUSE},
                                                            {"EmissiveColor", aiTextureType_EMISSIVE},
                                                            {"Maya|baseColor", aiTextureType_DIFFUSE},
                                                            {"NormalMap", aiTextureType_NORMALS},
                                                            {"TransparentColor", aiTextureType_OPACITY}};

/// Empty if it names none, as a layered texture does not.
std::string_view fileOf(const FbxRecord& texture) {
    for (const std::string_view key : {"RelativeFilename", "FileName"}) {
        const auto file = std::ranges::find(texture.children, key, &FbxRecord::name);
        if (file != texture.children.end() && !file->text(0).empty()) {
            return file->text(0);
        }
    }
    return {};
}

/// Walks Assimp's tree beside the file's. Both list a node's children in the order of their connections.
class Matcher {
public:
    Matcher(const Source& source, const aiScene& scene, PropertyPool& pool)
        : source_(source), file_(readFbxRecords(source.bytes)), scene_(scene), pool_(pool) {
        std::unordered_map<std::int64_t, const FbxRecord*> objects;
        for (const FbxRecord& object : file_.section("Objects")) {
            objects[object.whole(0)] = &object;
            if (object.name == "Material") {
                ++namesakes_[nameOf(object)];
            } else if (object.name == "Model" &&
                       (object.text(2).find("Nurb") != std::string_view::npos || object.text(2) == "Patch")) {
                ++splines;
            }
        }
        for (const FbxRecord& link : file_.section("Connections")) {
            const auto object = objects.find(link.whole(1));
            const std::string_view kind = object == objects.end() ? "" : object->second->name;
            if (kind == "Model" && link.text(0) == "OO") {
                children_[link.whole(2)].push_back(object->second);
            } else if (kind == "Material" && link.text(0) == "OO") {
                materials_[link.whole(2)].push_back(object->second);
            } else if (kind == "Texture" || kind == "LayeredTexture") {
                textures_[link.whole(2)].emplace_back(link.text(3), object->second);
            }
        }
        for (const FbxRecord& type : file_.section("Definitions")) {
            if (!type.section("PropertyTemplate").empty()) {
                defaults_[type.text(0)] = type.section("PropertyTemplate").front().children;
            }
        }
        for (const aiMaterial* material : arrayOf(scene.mMaterials, scene.mNumMaterials)) {
            given_.emplace(textOf(material->GetName()), material);
        }
    }

    /// Assimp has recursed as deep already.
    void match(const aiNode& parent, std::int64_t id, const FbxPlace& parentPlace) {
        const Records& records = children_[id];
        auto record = records.begin();
        for (const aiNode* node : arrayOf(parent.mChildren, parent.mNumChildren)) {
            // Assimp leaves some kinds of model out, and may number a name that it has met before.
            record = std::find_if(record, records.end(), [&](const FbxRecord* model) {
                return textOf(node->mName).starts_with(nameOf(*model));
            });
            if (record == records.end()) {
                ++unmatched;
                record = records.begin();
                continue;
            }
            const FbxProperties model(**record, defaults_["Model"]);
            const FbxPlace place = model.placeUnder(parentPlace);
            facts.nodes[node] = {fbxText(nameOf(**record), source_),
                                 place.local,
                                 model.geometric(),
                                 model.isHidden() ? hiddenFlag : NodeFlags{0},
                                 model.userProperties(pool_, source_),
                                 ownMaterials(*node, materials_[(*record)->whole(0)])};
            match(*node, (*record++)->whole(0), place);
        }
    }

    /// Assimp knows no texture that has only a full path, and none of 3ds Max's glTF material.
    void findTextures() {
        for (const FbxRecord& material : file_.section("Objects")) {
            if (material.name != "Material" || namesakes_[nameOf(material)] != 1) {
                continue;
            }
            for (const auto& [use, texture] : textures_[material.whole(0)]) {
                if (const auto type = textureUses.find(use); type != textureUses.end() && !fileOf(*texture).empty()) {
                    facts.textureFiles[{std::string(nameOf(material)), type->second}] = fileOf(*texture);
                } else if (use.starts_with("3dsMax|main|")) {
                    warnAboutOtherMaps(source_.warnings);
                }
            }
        }
    }

    Facts facts;
    std::size_t splines = 0;
    std::size_t unmatched = 0;
    std::size_t misdressed = 0; ///< instances whose own materials could not be read in full

private:
    /// Assimp gives a mesh the materials of the first model that uses it, and keeps only their names.
    std::map<unsigned, const aiMaterial*> ownMaterials(const aiNode& node, const Records& worn) {
        std::map<unsigned, const aiMaterial*> replacements;
        bool certain = true;
        for (const unsigned mesh : arrayOf(node.mMeshes, node.mNumMeshes)) {
            const Records& first = *firstWorn_.try_emplace(mesh, &worn).first->second;
            if (first == worn || worn.empty()) {
                continue;
            }
            const unsigned given = scene_.mMeshes[mesh]->mMaterialIndex;
            const aiString name = scene_.mMaterials[given]->GetName();
            const auto isGiven = [&](const FbxRecord* material) { return nameOf(*material) == textOf(name); };
            const std::size_t slot = std::ranges::find_if(first, isGiven) - first.begin();
            const bool knowsSlot = first.empty() ? node.mNumMeshes == 1 : std::ranges::count_if(first, isGiven) == 1;
            if (!knowsSlot || slot >= worn.size()) {
                certain = false;
            } else if (first.empty() || first[slot] != worn[slot]) {
                replacements[given] = &materialOf(*worn[slot]);
                certain = certain && !incomplete_.contains(worn[slot]);
            }
        }
        misdressed += certain ? 0 : 1;
        return replacements;
    }

    /// Assimp's, if it can be told by its name. Assimp reads none that only later instances wear.
    const aiMaterial& materialOf(const FbxRecord& record) {
        const std::string name(nameOf(record));
        if (namesakes_[nameOf(record)] == 1 && given_.contains(name)) {
            return *given_[name];
        }
        const auto [entry, fresh] = made_.try_emplace(&record);
        if (fresh) {
            const auto material = std::make_shared<aiMaterial>();
            const aiString label(name);
            material->AddProperty(&label, AI_MATKEY_NAME);
            FbxProperties(record, defaults_["Material"]).describe(*material);
            for (const auto& [use, texture] : textures_[record.whole(0)]) {
                if (const auto type = textureUses.find(use); type != textureUses.end() && !fileOf(*texture).empty()) {
                    const aiString path{std::string(fileOf(*texture))};
                    material->AddProperty(&path, AI_MATKEY_TEXTURE(type->second, 0));
                } else {
                    incomplete_.insert(&record);
                }
            }
            entry->second = facts.materials.emplace_back(material).get();
        }
        return *entry->second;
    }

    const Source& source_;
    FbxRecord file_;
    const aiScene& scene_;
    PropertyPool& pool_;
    std::map<std::string_view, std::vector<FbxRecord>> defaults_; ///< by the kind of object
    // By the id of what they are connected to. The root's is 0.
    std::unordered_map<std::int64_t, Records> children_;
    std::unordered_map<std::int64_t, Records> materials_;
    std::unordered_map<std::int64_t, std::vector<std::pair<std::string_view, const FbxRecord*>>> textures_;

    std::unordered_map<unsigned, const Records*> firstWorn_; ///< by Assimp's mesh
    std::map<std::string_view, int> namesakes_;              ///< how many of the file's materials have each name
    std::map<std::string, const aiMaterial*> given_;
    std::map<const FbxRecord*, const aiMaterial*> made_;
    std::set<const FbxRecord*> incomplete_; ///< of `made_`, those that have lost a texture
};

} // namespace

Facts fbxFacts(const Source& source, const aiScene& scene, PropertyPool& pool) {
    Matcher matcher(source, scene, pool);
    matcher.match(*scene.mRootNode, 0, {});
    matcher.findTextures();
    source.warnings.addCount(Text::tr("NURBS and patches were left out: %1. Export them as meshes."), matcher.splines);
    source.warnings.addCount(Text::tr("Parts whose pivots, scale inheritance and visibility could not be read: %1."),
                             matcher.unmatched);
    source.warnings.addCount(Text::tr("Instances whose own materials could not be read in full: %1."),
                             matcher.misdressed);
    return std::move(matcher.facts);
}

} // namespace lariat::assimp
