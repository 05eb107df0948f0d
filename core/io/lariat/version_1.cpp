// The migration of the documents that 1.0 and 1.1 saved. What 1.1 added stands in chunks of its own there.

#include "core/io/lariat/chunks.h"
#include "core/query/query.h"
#include "core/scene/models.h"

namespace lariat {
namespace {

namespace version1 {

void readMaterials(ByteReader& in, Contents& contents) {
    const std::vector<ImagePtr> images = readImages(in);
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        Material material = readFactors(in);
        material.sides = in.choice(true) ? Sides::Two : Sides::Unstated;
        std::ranges::generate(material.textures, [&] { return readTexture(in, images); });
        contents.scene.add(std::move(material));
    }
}

void readFurtherMaterials(ByteReader& in, Contents& contents) {
    std::vector<ImagePtr> images;
    PointerTable<Image> numbers;
    for (const Material& material : contents.scene.materials) {
        for (const Texture& texture : material.textures) {
            if (numbers.numberOf(texture.image.get()) == images.size()) {
                images.push_back(texture.image);
            }
        }
    }
    std::ranges::move(readImages(in), std::back_inserter(images));
    const std::vector<QByteArray> ktx2Files = readFiles(in);

    for (Material& material : contents.scene.materials.writable()) {
        readMaterialDetails(in, material);
        for (std::uint32_t extensions = in.count(12); extensions > 0; --extensions) {
            MaterialExtension& extension = material.extensions.emplace_back(MaterialExtension{in.text(), in.text()});
            for (std::uint32_t textures = in.count(4); textures > 0; --textures) {
                std::string key = in.text();
                extension.textures[std::move(key)] = readTexture(in, {});
            }
        }
        forEachTexture(material, [&](Texture& texture) {
            texture.image = readReference(in, images);
            readTextureDetails(in, ktx2Files, texture);
        });
    }
}

void readMeshes(ByteReader& in, Contents& contents) {
    const std::vector<GeometryPtr> geometries = readGeometries(in, false);
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        contents.scene.add(readMesh(in, geometries, contents.scene));
    }
}

/// A geometry never changes, so one with tangents is made again.
void readTangents(ByteReader& in, SceneData& scene) {
    std::unordered_map<GeometryPtr, GeometryPtr> completed;
    for (Mesh& mesh : scene.meshes.writable()) {
        const auto [entry, isNew] = completed.try_emplace(mesh.geometry, mesh.geometry);
        std::vector<glm::vec4> tangents;
        if (isNew) {
            in.array(tangents);
        }
        if (!tangents.empty()) {
            MeshData data = mesh.geometry->data();
            require(tangents.size() == data.normals.size(), badMesh);
            require(std::ranges::all_of(tangents, finite<4>), badNumber);
            data.tangents = std::move(tangents);
            entry->second = makeGeometry(std::move(data));
        }
        mesh.geometry = entry->second;
    }
}

void readFurtherMeshes(ByteReader& in, Contents& contents) {
    readTangents(in, contents.scene);
    std::vector<AssetPtr> assets(in.count(8));
    for (AssetPtr& asset : assets) {
        asset = std::make_shared<const Asset>(Asset{in.text(), readExtras(in)});
    }
    for (Mesh& mesh : contents.scene.meshes.writable()) {
        readMeshDetails(in, assets, mesh);
    }
}

void readNodes(ByteReader& in, Contents& contents) {
    readTree(in, contents.scene);
}

void readIsolation(ByteReader& in, Contents& contents) {
    for (const NodeId id : readNodeSet(in, contents.scene)) {
        contents.scene.flags[id] |= hiddenFlag | isolatedFlag;
    }
}

void readSpelledOutProperties(ByteReader& in, Contents& contents) {
    PropertyPool pool;
    std::vector<PropertiesPtr> lists(in.count(4));
    for (PropertiesPtr& list : lists) {
        std::vector<const Property*> properties(in.count(9));
        for (const Property*& property : properties) {
            const std::string key = in.text();
            const std::string value = in.text();
            property = pool.intern({key, value, in.choice(Property::Json)});
        }
        list = pool.list(std::move(properties));
    }
    std::vector<glm::uvec2> owners;
    in.array(owners);
    assignProperties(owners, lists, contents.scene);
}

void readSets(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(8); left > 0; --left) {
        contents.scene.sets.push_back({in.text(), readNodeSet(in, contents.scene)});
    }
}

void readSetQueries(ByteReader& in, Contents& contents) {
    require(in.count(4) == contents.scene.sets.size(), badSets);
    for (SelectionSet& set : contents.scene.sets) {
        set.query = in.text();
        require(set.query.empty() || set.nodes.empty(), badSets);
    }
}

void readSelection(ByteReader& in, Contents& contents) {
    contents.selection = readNodeSet(in, contents.scene);
}

void readView(ByteReader& in, Contents& contents) {
    if (in.choice(true)) {
        contents.view = {readCamera(in), readSectionBox(in)};
    }
}

void readSectionTurn(ByteReader& in, Contents& contents) {
    std::optional<Section> nowhere;
    readTurn(in, contents.view ? contents.view->section : nowhere);
}

void readMeasurements(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(sizeof(Measurement::points)); left > 0; --left) {
        contents.scene.measurements.push_back(readMeasurement(in));
    }
}

void readNamedViews(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(sizeof(Camera)); left > 0; --left) {
        NamedView view{in.text(), readCamera(in), readSectionBox(in), readNodeSet(in, contents.scene)};
        readTurn(in, view.section);
        contents.scene.views.push_back(std::move(view));
    }
}

void readWarnings(ByteReader& in, Contents& contents) {
    contents.warnings = readTexts(in);
}

/// No source was saved, but a group at the top whose Z points up shows by that, and by its scale, how it was read.
void findModels(SceneData& data) {
    const auto hasZUp = [&](NodeId id) {
        return data.parents.at(id) == none && data.meshIds.at(id) == none &&
               unitOr(data.locals.at(id).linear[2], Vec3(0.0)).y > 0.999999;
    };
    if (std::ranges::none_of(std::views::iota(NodeId{0}, data.size()), hasZUp)) {
        return;
    }
    const Scene scene(data);
    TakenNames labels;
    for (const NodeId top : scene.children(none)) {
        if (!hasZUp(top)) {
            continue;
        }
        const std::optional<Unit> unit = unitOfLength(scene.local(top).largestScale());
        const ModelId model =
            data.add(Model{.label = labels.claim(scene.name(top)), .unit = unit ? unit->metres : 1, .up = UpAxis::Z});
        for (const NodeId id : scene.subtree(top)) {
            data.origins[id].model = model;
        }
        if (top == scene.order().front()) {
            data.frame = {true, unit};
        }
    }
}

void readSharedProperties(ByteReader& in, Contents& contents) {
    readProperties(in, contents, PropertyUnits::Absent);
}

/// The keys that were not built in yet meant properties. Later terms go first, so that the ranges of earlier ones hold.
void keepProperties(const QueryTerm& term, QString& text) {
    for (const QueryTerm& operand : term.operands | std::views::reverse) {
        keepProperties(operand, text);
    }
    using enum QueryKey::Kind;
    constexpr std::array later{ModelLabel, Storey, Assembly, Footprint, Side, Mass};
    if (term.kind == QueryTerm::Meets && std::ranges::count(later, term.condition.key.kind()) > 0) {
        text.replace(term.range.start, term.range.length, '.' + term.condition.key.name());
    }
}

} // namespace version1

} // namespace

std::vector<ChunkKind> version1Chunks() {
    return {{"MATL", nullptr, version1::readMaterials},
            {"matx", nullptr, version1::readFurtherMaterials},
            {"MESH", nullptr, version1::readMeshes},
            {"mshx", nullptr, version1::readFurtherMeshes},
            {"NODE", nullptr, version1::readNodes},
            {"rank", nullptr, readRanks},
            {"isol", nullptr, version1::readIsolation},
            {"prop", nullptr, version1::readSpelledOutProperties},
            {"prps", nullptr, version1::readSharedProperties},
            {"sets", nullptr, version1::readSets},
            {"setq", nullptr, version1::readSetQueries},
            {"selc", nullptr, version1::readSelection},
            {"view", nullptr, version1::readView},
            {"turn", nullptr, version1::readSectionTurn},
            {"meas", nullptr, version1::readMeasurements},
            {"vews", nullptr, version1::readNamedViews},
            {"warn", nullptr, version1::readWarnings}};
}

void migrateVersion1(Contents& contents) {
    version1::findModels(contents.scene);
    for (SelectionSet& set : contents.scene.sets) {
        if (QString text = QString::fromStdString(set.query); !text.isEmpty() && !mistakeIn(text)) {
            version1::keepProperties(Query::parse(text).root(), text);
            set.query = text.toStdString();
        }
    }
}

} // namespace lariat
