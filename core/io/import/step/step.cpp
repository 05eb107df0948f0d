#include "core/io/import/readers.h"

#include "core/base/limits.h"
#include "core/base/os/files.h"
#include "core/io/import/archive.h"
#include "core/io/import/step/structure.h"

#include <QFileInfo>

namespace lariat::step {
namespace {

/// Reads a model's first file, and those that it refers to, each once.
class FileSet {
public:
    FileSet(const Source& source, SceneBuilder& scene, Reading& reading)
        : source_(source), scene_(scene), reading_(reading) {
        roots_.try_emplace(os::canonicalPath(source.path));
    }

    /// Of the file that was opened last, which lies in `folder`.
    Structure read(const QString& folder) {
        Structure structure = readStructure(reading_, scene_, source_.warnings);
        for (const auto& [product, name] : structure.externals) {
            try {
                graft(product, rootsOf(name, folder));
            } catch (const Error& error) {
                source_.warnings.add(Text::tr("The part in “%1” was left out. %2").arg(name.left(200), error.what()));
            }
        }
        return structure;
    }

private:
    std::vector<std::uint32_t> rootsOf(const QString& name, const QString& folder) {
        if (!isStepName(name)) {
            throw Error(Text::tr("It is not a STEP file."));
        }
        const QString path = source_.sidecars.find(name, SidecarFiles::Kind::Data, folder);
        if (path.isEmpty()) {
            throw Error(source_.sidecars.whyMissing(
                name, Text::tr("That file is missing: it is not in or below the model's folder.")));
        }
        if (const auto [known, isNew] = roots_.try_emplace(path); !isNew) {
            if (!known->second) {
                throw Error(Text::tr("That file is damaged, or refers to itself."));
            }
            return *known->second;
        }
        Progress unwatched;
        limits::requireUnpackedBytes(unpacked_);
        const QByteArray packed = source_.sidecars.read(path);
        const QByteArray text = unpackedModel(packed, stepExtensions(), source_.warnings);
        limits::requireUnpackedBytes(unpacked_ += text.isSharedWith(packed) ? 0 : text.size());
        reading_.files.emplace_back(source_.decode(text), unwatched);
        const auto count = static_cast<double>(roots_.size());
        source_.progress.report(std::max(source_.progress.fraction(), File::indexingShare * count / (count + 100)));
        return *(roots_[path] = read(QFileInfo(path).absolutePath()).roots);
    }

    /// Gives a product that only names a file what that file holds.
    void graft(std::uint32_t stub, std::vector<std::uint32_t> roots) {
        std::vector<Product>& products = reading_.model.products;
        std::erase_if(roots,
                      [&](auto root) { return products[root].bodies.empty() && products[root].children.empty(); });
        products[stub].external = true;
        if (roots.size() == 1) {
            products[stub].content = roots[0];
            products[stub].bodies = products[roots[0]].bodies;
            products[stub].children = products[roots[0]].children;
            products[stub].material =
                products[stub].material != none ? products[stub].material : products[roots[0]].material;
            return;
        }
        for (const std::uint32_t root : roots) {
            products[stub].children.push_back({root});
        }
    }

    const Source& source_;
    SceneBuilder& scene_;
    Reading& reading_;
    std::size_t unpacked_ = 0;                                           ///< bytes, of the files referred to
    std::map<QString, std::optional<std::vector<std::uint32_t>>> roots_; ///< by path; nothing until a file is read
};

} // namespace

void readAssembly(Reading& reading, const Source& source, SceneBuilder& scene) {
    const Structure structure = FileSet(source, scene, reading).read({});
    reading.model.roots = structure.roots;
    reading.model.unit = structure.unit;
}

} // namespace lariat::step

namespace lariat {

void readStep(const Source& source, SceneBuilder& scene) {
    Source plain = source;
    plain.bytes = unpackedModel(source.bytes, step::stepExtensions(), source.warnings);
    step::Reading reading;
    const step::File& file = reading.files.emplace_back(source.decode(plain.bytes), source.progress);
    if (toQString(file.schema()).trimmed().startsWith("IFC", Qt::CaseInsensitive)) {
        reading.files.clear();
        readIfc(plain, scene);
        return;
    }
    source.warnings.addCount(Text::tr("Entities have the number of an earlier one, which references then lead to: %1."),
                             file.repeatedIds());
    step::readAssembly(reading, source, scene);
    for (const auto& [kind, count] : reading.unknownShapes) {
        source.warnings.add(
            Text::tr("Shapes that cannot be read (%1) were left out: %2.").arg(kind, formatCount(count)));
    }
    step::meshBodies(reading, source);
    step::addModel(reading.model, scene, source.warnings);
}

void readIges(const Source& source, SceneBuilder& scene) {
    if (source.kernel == nullptr) {
        throw step::noKernel();
    }
    step::addModel(source.kernel->readIges(source, scene), scene, source.warnings);
}

} // namespace lariat
