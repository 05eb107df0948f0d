#include "core/io/import/convert/reader.h"

#include "core/base/parallel.h"
#include "core/io/import/convert/values.h"
#include "core/io/import/limits.h"

#include <QRegularExpression>

#include <assimp/BaseImporter.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>

namespace lariat::convert {
namespace {

/// All that Assimp sees of the disk: the mended model under a plain name, and the companions in its folder.
class Files : public Assimp::IOSystem {
public:
    Files(const Mended& mended, Companions& companions) : files_(mended.files), companions_(companions) {
        files_["lariat-model." + mended.extension] = mended.bytes;
    }

    bool Exists(const char* name) const override { return files_.contains(name) || !find(name).isEmpty(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }
    bool CreateDirectory(const std::string&) override { return false; }
    bool ChangeDirectory(const std::string&) override { return false; }
    bool DeleteFile(const std::string&) override { return false; }

    Assimp::IOStream* Open(const char* name, const char*) override {
        if (!files_.contains(name)) {
            const QString path = find(name);
            if (path.isEmpty()) {
                missing = missing.isEmpty() ? toQString(toUtf8(name)) : missing;
                return nullptr;
            }
            files_[name] = readRegularFile(path);
        }
        const QByteArray& bytes = files_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.constData()), bytes.size());
    }

    QString missing; ///< the first file that was asked for in vain
    QString stem;    ///< of the model's real name, from which some readers make a companion's

private:
    [[nodiscard]] QString find(const char* name) const {
        return companions_.find(toQString(toUtf8(name)).replace("lariat-model", stem), Companions::Reach::ModelFolder);
    }

    std::unordered_map<std::string, QByteArray> files_;
    Companions& companions_;
};

class Reporter : public Assimp::ProgressHandler {
public:
    explicit Reporter(Progress& progress) : progress_(progress) {}

    bool Update(float) override { return true; }
    void UpdateFileRead(int done, int total) override {
        if (total > 0 && done >= 0 && !progress_.cancelled()) {
            progress_.report(0.1 + 0.7 * std::min(1.0, static_cast<double>(done) / total));
        }
    }

private:
    Progress& progress_;
};

/// Some losses show only in Assimp's log. That is global, so one import at a time listens to it.
class Listener {
public:
    Listener() { Assimp::DefaultLogger::set(new Log(complaints)); }
    Listener(const Listener&) = delete;
    ~Listener() { Assimp::DefaultLogger::set(nullptr); }

    using Complaints = std::map<QString, QString>;
    Complaints complaints;

private:
    struct Log : Assimp::Logger {
        explicit Log(Complaints& to) : list(to) {}

        bool attachStream(Assimp::LogStream*, unsigned) override { return false; }
        bool detachStream(Assimp::LogStream*, unsigned) override { return false; }
        void OnDebug(const char*) override {}
        void OnVerboseDebug(const char*) override {}
        void OnInfo(const char*) override {}
        void OnWarn(const char* message) override {
            const std::string_view text(message);
            if (text.find("out-of-range") != std::string_view::npos || text.find("EOF") != std::string_view::npos) {
                OnError(message);
            }
        }
        void OnError(const char* message) override {
            static const QRegularExpression number("[0-9]+"); // the first of each kind is enough
            if (list.size() < 10) {
                const QString text = toQString(toUtf8(message)).simplified();
                list.try_emplace(QString(text).remove(number), text);
            }
        }

        Complaints& list;
    };

    static inline std::mutex turn;
    std::scoped_lock<std::mutex> lock_{turn};
};

/// With two readers for one extension, Assimp parses the whole file an extra time to choose between them.
void dropGltf1Reader(Assimp::Importer& importer) {
    for (std::size_t i = 0; i < importer.GetImporterCount(); ++i) {
        if (std::string_view(importer.GetImporterInfo(i)->mName) == "glTF Importer") {
            const std::unique_ptr<Assimp::BaseImporter> reader(importer.GetImporter(i));
            importer.UnregisterLoader(reader.get());
            return;
        }
    }
}

struct Faults {
    std::atomic<std::size_t> indices = 0;
    std::atomic<std::size_t> coordinates = 0;
};

/// Moves the faces that would mislead the triangulator past the end of the mesh's list.
void dropBadFaces(aiMesh& mesh, Faults& faults) {
    limits::requireMeshElements(std::max(mesh.mNumVertices, mesh.mNumFaces));
    const auto vertices = arrayOf(mesh.mVertices, mesh.mNumVertices);
    const bool allSound = std::ranges::all_of(vertices, isSound);
    const bool hadFaces = mesh.HasFaces();
    unsigned kept = 0;
    mesh.mPrimitiveTypes = 0;
    for (aiFace& face : arrayOf(mesh.mFaces, mesh.mNumFaces)) {
        const auto corners = arrayOf(face.mIndices, face.mNumIndices);
        if (corners.empty()) {
            continue;
        }
        if (std::ranges::max(corners) >= vertices.size()) {
            ++faults.indices;
        } else if (!allSound && !std::ranges::all_of(corners, [&](unsigned i) { return isSound(vertices[i]); })) {
            ++faults.coordinates;
        } else {
            mesh.mPrimitiveTypes |= AI_PRIMITIVE_TYPE_FOR_N_INDICES(face.mNumIndices);
            std::swap(face.mIndices, mesh.mFaces[kept].mIndices);
            std::swap(face.mNumIndices, mesh.mFaces[kept++].mNumIndices);
        }
    }
    mesh.mNumFaces = kept;
    if (kept == 0) {
        mesh.mPrimitiveTypes = aiPrimitiveType_POINT;
        mesh.mNumVertices = hadFaces ? 0 : vertices.size(); // only a mesh that never had faces is a point cloud
        faults.coordinates += hadFaces ? 0 : vertices.size() - std::ranges::count_if(vertices, isSound);
    }
}

} // namespace

const aiScene& readWithAssimp(Assimp::Importer& importer, const Mended& mended, const Source& source,
                              Progress& progress) {
    auto* files = new Files(mended, source.companions); // the importer owns its handlers
    files->stem = source.stem;
    importer.SetIOHandler(files);
    importer.SetProgressHandler(new Reporter(progress));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    if (mended.format == Format::Gltf) {
        dropGltf1Reader(importer);
    }

    Listener listener;
    const aiScene* scene = importer.ReadFile("lariat-model." + mended.extension, 0);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const QString cause =
            toQString(toUtf8(importer.GetErrorString())).replace("lariat-model", source.stem).simplified();
        if (cause.contains("bad_alloc")) {
            throw std::bad_alloc();
        }
        throw files->missing.isEmpty()
            ? Error(
                  Text::tr("It is damaged, cut short, or of a kind that Assimp cannot read (%1).").arg(cause.left(300)))
            : missingData(files->missing);
    }
    if (!files->missing.isEmpty()) {
        source.warnings.add(Text::tr("“%1” was not found.").arg(files->missing.replace("lariat-model", source.stem)));
    }

    Faults faults;
    const auto meshes = arrayOf(scene->mMeshes, scene->mNumMeshes);
    parallelFor(meshes.size(), 1 + meshes.size() / 256, [&](std::size_t begin, std::size_t end) {
        for (aiMesh* mesh : meshes.subspan(begin, end - begin)) {
            dropBadFaces(*mesh, faults);
        }
    });
    source.warnings.addBadIndices(faults.indices);
    source.warnings.addCount(
        Text::tr("Faces or points with a coordinate that is not a number, or is too large, were left out: %1."),
        faults.coordinates);
    for (const auto& complaint : listener.complaints) {
        source.warnings.add(Text::tr("Assimp reports: %1").arg(complaint.second));
    }
    const auto hasPolygons = [](const aiMesh* mesh) { return (mesh->mPrimitiveTypes & aiPrimitiveType_POLYGON) != 0; };
    if (std::ranges::any_of(meshes, hasPolygons) && importer.ApplyPostProcessing(aiProcess_Triangulate) == nullptr) {
        throw Error(Text::tr("Its polygons cannot be split into triangles."));
    }
    return *scene;
}

} // namespace lariat::convert
