#include "core/io/import/assimp/conversion.h"

#include <QRegularExpression>

#include <assimp/DefaultLogger.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>

namespace lariat::assimp {
namespace {

constexpr const char* plainStem = "lariat-model";

QString withRealName(const char* text, const Source& source) {
    return QString(text).replace(plainStem, source.stem());
}

/// All that Assimp sees of the disk: the model under a plain name, and its sidecar files.
class Files : public Assimp::IOSystem {
public:
    Files(const std::string& name, const QByteArray& bytes, const Source& source)
        : files_{{name, bytes}}, source_(source) {}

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
                missing = missing.isEmpty() ? withRealName(name, source_) : missing;
                return nullptr;
            }
            const QByteArray bytes = source_.sidecars.read(path);
            files_[name] = source_.extension == "obj" ? source_.decode(bytes) : bytes; // its libraries are text too
        }
        const QByteArray& bytes = files_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.constData()), bytes.size());
    }

    QString missing; ///< the first file that was asked for in vain

private:
    /// Some readers make a sidecar file's name from the model's.
    [[nodiscard]] QString find(const char* name) const {
        return source_.sidecars.find(withRealName(name, source_), SidecarFiles::Kind::Data);
    }

    std::unordered_map<std::string, QByteArray> files_;
    const Source& source_;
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
            const bool harmless = std::string_view(message).find("no material assigned") != std::string_view::npos;
            if (list.size() < 10 && !harmless) {
                const QString text = QString(message).simplified();
                list.try_emplace(QString(text).remove(number), text);
            }
        }

        Complaints& list;
    };

    static inline std::mutex turn;
    std::scoped_lock<std::mutex> lock_{turn};
};

} // namespace

const aiScene& runImporter(Assimp::Importer& importer, const QByteArray& bytes, const Source& source) {
    const QString extension = bytes.startsWith("glTF") ? "glb" : source.extension;
    const std::string name = plainStem + ('.' + extension).toStdString();
    auto* files = new Files(name, bytes, source); // the importer owns its handlers
    importer.SetIOHandler(files);
    importer.SetProgressHandler(new Reporter(source.progress));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // One node for each FBX model, whose transform is worked out beside Assimp.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);

    Listener listener;
    const aiScene* scene = importer.ReadFile(name, 0);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const QString cause = withRealName(importer.GetErrorString(), source).simplified();
        if (cause.contains("bad_alloc")) {
            throw std::bad_alloc();
        }
        if (!files->missing.isEmpty()) {
            throw source.sidecars.missingData(files->missing);
        }
        throw Error(Text::tr("Assimp cannot read it (%1). If the program that made it still opens it, export it from "
                             "there again, as glTF if you can.")
                        .arg(cause.left(300)));
    }
    if (!files->missing.isEmpty()) {
        source.warnings.add(
            source.sidecars.whyMissing(files->missing, Text::tr("“%1” was not found.").arg(files->missing)));
    }
    for (const auto& complaint : listener.complaints) {
        source.warnings.add(Text::tr("Assimp reports: %1").arg(complaint.second));
    }
    return *scene;
}

} // namespace lariat::assimp
