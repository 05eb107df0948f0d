// Holds every reader of our own against Assimp itself, on the sample models that Debian packages with it.
#include "core/io/import/readers.h"
#include "tests/core/io/import/samples.h"
#include "tests/support/loading.h"

#include <QDirIterator>

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

using namespace lariat;
using namespace lariat::test;

namespace {

struct Difference {
    const char* file;
    const char* measures; ///< exactly those that differ
    const char* reason;
};

constexpr const char* textured = "in glTF 1 a texture takes the place of the colour, which we make white";
constexpr const char* inVertices = "Assimp puts the colours of a DXF into its vertices";
constexpr const char* otherGrey = "a material that is not defined is a lighter grey than in Assimp";

const std::vector<Difference> explained{
    {"DXF/PinkEggFromLW.dxf", "triangles", "Assimp makes two of a face that repeats a corner; ezdxf counts as we do"},
    {"DXF/issue_2229.dxf", "points lines triangles area colours",
     "Assimp loses corners of faces; ezdxf counts as we do"},
    {"DXF/lineTest.dxf", "colours", inVertices},
    {"DXF/wuson.dxf", "colours", inVertices},
    {"IFC/AC14-FZK-Haus.ifc", "triangles area colours",
     "we keep its 7 spaces, as hidden objects; Assimp fails on some openings, and loses the colours of mapped items"},
    {"OBJ/box.obj", "colours", otherGrey},
    {"OBJ/box_UTF16BE.obj", "only we read it", "Assimp's OBJ reader takes no UTF-16"},
    {"OBJ/box_longline.obj", "colours", otherGrey},
    {"OBJ/box_without_lineending.obj", "colours", otherGrey},
    {"OBJ/cube_mtllib_after_g.obj", "colours",
     "its library is missing: we warn, and Assimp takes one named like the model"},
    {"OBJ/cube_usemtl.obj", "colours", otherGrey},
    {"OBJ/number_formats.obj", "only Assimp reads it", "3.1+e2 is no number, and Assimp reads 3.1"},
    {"OBJ/testmixed.obj", "colours", otherGrey},
    {"PLY/issue623.ply", "only Assimp reads it", "its vertices lack a list that its header gives them"},
    {"PLY/pond.0.ply", "only Assimp reads it", "its data is shorter than its header says"},
    {"glTF/BoxTextured-glTF-Binary/BoxTextured.glb", "neither reads it",
     "glTF 1 is left to Assimp, which does not know this one"},
    {"glTF/BoxTextured-glTF-Embedded/BoxTextured.gltf", "colours", textured},
    {"glTF/BoxTextured-glTF-MaterialsCommon/BoxTextured.gltf", "colours", textured},
    {"glTF/BoxTextured-glTF/BoxTextured.gltf", "colours", textured},
    {"glTF/CesiumMilkTruck/CesiumMilkTruck.gltf", "colours", textured},
    {"glTF2/BoxTextured-glTF-techniqueWebGL/BoxTextured.gltf", "only Assimp reads it",
     "it requires an extension that neither knows, which Assimp ignores"},
    {"glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb", "only Assimp reads it",
     "every triangle has an infinite corner"},
    {"glTF2/TestNoRootNode/NoScene.gltf", "neither reads it", "it has no mesh"},
    {"glTF2/TestNoRootNode/SceneWithoutNodes.gltf", "neither reads it", "it has no mesh"},
    {"glTF2/issue_3269/texcoord_crash.gltf", "only we read it", "Assimp refuses a TEXCOORD_1 without a TEXCOORD_0"},
    {"glTF2/simple_skin/simple_skin.gltf", "bounds", "we pose a skin by its bones"},
};

/// These come first with Assimp 6, as conda-forge builds it.
const std::vector<Difference> explainedSince6{
    {"OBJ/box_longline.obj", "triangles area colours",
     "Assimp 6 reads its long line otherwise than 5.2, with which we agree"},
    {"glTF2/draco/2CylinderEngine.gltf", "only we read it", "that build has no Draco"},
};

/// Folders and files that are wrong on purpose.
const QStringList invalid{"invalid/",        "fuzzer_data/",    "AllIndicesOutOfRange", "MissingBin/",
                          "RecursiveNodes/", "SchemaFailures/", "wrongTypes/"};

/// What both readings of a model are measured by, in the file's own unit and axes.
struct Measures {
    /// `uv` is (0, 0) at an image's top left.
    void add(std::span<const Vec3> corners, std::span<const Vec2> uvs, const Vec3& colour) {
        ++primitives.at(corners.size() - 1);
        std::ranges::for_each(corners, [&](const Vec3& corner) { bounds.add(corner); });
        if (corners.size() == 3) {
            const double share = glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
            area += share;
            colourSum += share * colour;
            uvSum += uvs.empty() ? Vec2(0.0) : share * (uvs[0] + uvs[1] + uvs[2]) / 3.0;
        }
    }

    [[nodiscard]] QString differencesFrom(const Measures& other) const {
        const double slack = 1e-4 * bounds.diagonal();
        const std::vector<std::pair<const char*, bool>> agreements{
            {"points", primitives[0] == other.primitives[0]},
            {"lines", primitives[1] == other.primitives[1]},
            {"triangles", primitives[2] == other.primitives[2]},
            {"bounds", glm::distance(bounds.min, other.bounds.min) <= slack &&
                           glm::distance(bounds.max, other.bounds.max) <= slack},
            {"area", std::abs(area - other.area) <= 1e-3 * area},
            {"uvs", glm::distance(uvSum, other.uvSum) <= 1e-3 * (area + glm::length(uvSum))},
            {"colours", glm::distance(colourSum, other.colourSum) <= 2e-3 * area}};
        QStringList names;
        for (const auto& [name, agrees] : agreements) {
            names += agrees ? QStringList() : QStringList(name);
        }
        return names.join(' ');
    }

    std::array<std::size_t, 3> primitives{};
    Box bounds;
    double area = 0;
    Vec2 uvSum{0.0};     ///< over the area
    Vec3 colourSum{0.0}; ///< of the materials that the file states, over the area
};

std::optional<Measures> ourReading(const QString& path) {
    std::optional<Imported> model;
    // Assimp applies a unit only for IFC, and an axis for that and DXF.
    const ImportOptions options =
        path.endsWith(".ifc") ? ImportOptions() : ImportOptions{1, path.endsWith(".dxf") ? UpAxis::Z : UpAxis::Y};
    if (!errorFrom([&] { model = importFile(path, options); }).isEmpty()) {
        return std::nullopt;
    }
    Measures measures;
    for (const NodeId id : model->scene.objects()) {
        const MeshData& mesh = model->scene.geometry(id).data();
        for (const std::uint32_t first : mesh.primitives()) {
            std::vector<Vec3> corners;
            std::vector<Vec2> uvs;
            for (std::uint32_t i = first; i < first + mesh.parts[mesh.partAt(first)].corners(); ++i) {
                corners.push_back(model->scene.world(id) * mesh.corner(i));
                if (!mesh.uvs[0].empty()) {
                    uvs.emplace_back(mesh.uvs[0][mesh.indices[i]]);
                }
            }
            const Material& material = model->scene.material(model->scene.mesh(id).materials[mesh.partAt(first)]);
            const bool stated = material.name != "Default" && material.name != "Vertex colours";
            measures.add(corners, uvs, stated ? Vec3(material.colour) : Vec3(0.0));
        }
    }
    return measures;
}

void measure(const aiMesh& mesh, const aiMatrix4x4& world, const Vec3& colour, Measures& measures) {
    const auto add = [&](std::span<const unsigned> indices) {
        std::vector<Vec3> corners;
        std::vector<Vec2> uvs;
        for (const unsigned index : indices) {
            const aiVector3D position = world * mesh.mVertices[index];
            corners.emplace_back(position.x, position.y, position.z);
            if (mesh.HasTextureCoords(0)) {
                uvs.emplace_back(mesh.mTextureCoords[0][index].x, 1 - mesh.mTextureCoords[0][index].y);
            }
        }
        measures.add(corners, uvs, colour);
    };
    for (unsigned vertex = 0; !mesh.HasFaces() && vertex < mesh.mNumVertices; ++vertex) {
        add({&vertex, 1});
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        add({face.mIndices, face.mNumIndices});
    }
}

std::optional<Measures> assimpsReading(const QString& path) {
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(path.toStdString(), 0);
    if (scene == nullptr || !scene->HasMeshes()) {
        return std::nullopt;
    }
    scene = scene->mMeshes[0]->HasFaces() ? importer.ApplyPostProcessing(aiProcess_Triangulate) : scene;
    const bool gltf = path.endsWith(".gltf") || path.endsWith(".glb");
    Measures measures;
    for (std::vector stack{std::pair(scene->mRootNode, aiMatrix4x4())}; !stack.empty();) {
        const aiNode& node = *stack.back().first;
        const aiMatrix4x4 world = stack.back().second * node.mTransformation;
        stack.pop_back();
        for (aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            stack.emplace_back(child, world);
        }
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            const aiMesh& mesh = *scene->mMeshes[index];
            const aiMaterial& material = *scene->mMaterials[mesh.mMaterialIndex];
            const std::string name = material.GetName().C_Str();
            aiColor4D colour(0);
            if (gltf ? !name.empty() || mesh.mMaterialIndex + 1 < scene->mNumMaterials
                     : !name.empty() && name != AI_DEFAULT_MATERIAL_NAME) {
                material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
            }
            measure(mesh, world, {colour.r, colour.g, colour.b}, measures);
        }
    }
    return measures;
}

} // namespace

class AgainstAssimpTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agrees_data();
    void agrees();

private:
    QDir models_ = assimpModels();
};

void AgainstAssimpTest::agrees_data() {
    QTest::addColumn<QString>("measures");
    QStringList files;
    for (QDirIterator entry(models_.path(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
        const QString file = models_.relativeFilePath(entry.next());
        const bool isInvalid = std::ranges::any_of(invalid, [&](const QString& part) { return file.contains(part); });
        if (!isInvalid && ownExtensions().contains(entry.fileInfo().suffix().toLower())) {
            files.append(file);
        }
    }
    QVERIFY2(!files.isEmpty(), "Install the package assimp-testmodels, or name its folder in LARIAT_ASSIMP_MODELS.");
    files.sort();
    std::vector<Difference> all = aiGetVersionMajor() >= 6 ? explainedSince6 : std::vector<Difference>();
    all.insert(all.end(), explained.begin(), explained.end());
    for (const QString& file : files) {
        const auto known = std::ranges::find_if(all, [&](const Difference& d) { return file == d.file; });
        QTest::newRow(qPrintable(file)) << QString(known == all.end() ? "" : known->measures);
    }
}

void AgainstAssimpTest::agrees() {
    const QString path = models_.filePath(QTest::currentDataTag());
    const std::optional<Measures> ours = ourReading(path);
    const std::optional<Measures> theirs = assimpsReading(path);
    if (ours && theirs) {
        QTEST(ours->differencesFrom(*theirs), "measures");
    } else {
        QTEST(QString(ours ? "only we read it" : (theirs ? "only Assimp reads it" : "neither reads it")), "measures");
    }
}

QTEST_GUILESS_MAIN(AgainstAssimpTest)
#include "against_assimp_test.moc"
