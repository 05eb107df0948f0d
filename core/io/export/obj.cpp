#include "core/base/utf8.h"
#include "core/io/export/baking.h"
#include "core/io/export/buffered_file.h"
#include "core/io/export/task.h"
#include "core/io/import/builder/numbering.h"
#include "core/io/lariat/chunks.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {
namespace {

/// The textures that MTL has a statement for.
constexpr auto maps = std::to_array<std::pair<Material::Slot, const char*>>(
    {{Material::BaseColour, "map_Kd"}, {Material::Emissive, "map_Ke"}, {Material::Normal, "norm"}});

/// The image whose alpha shapes the material, if there is one.
const Image* alphaSourceOf(const Material& material) {
    const ImagePtr& image = material.textures[Material::BaseColour].image;
    return material.alphaMode != AlphaMode::Opaque && image && !image->opaque() ? image.get() : nullptr;
}

/// Some programs read a `map_d` by its brightness, and others by its alpha. So both are the image's alpha.
QByteArray alphaMapOf(const Image& image) {
    std::vector<std::uint8_t> pixels = image.pixels();
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
        std::fill_n(&pixels[i], 3, pixels[i + 3]);
    }
    return Image::encodePng(image.size(), pixels);
}

/// The names of the files beside an OBJ file. They come from its own name, with a number if an input has one of them.
struct ObjSidecars {
    ObjSidecars(const Scene& scene, std::span<const MaterialId> materials, const QString& path, const Inputs& inputs)
        : folder(QFileInfo(path).dir()), stem(safeFileName(QFileInfo(path).completeBaseName(), longestStem)) {
        for (const MaterialId id : materials) {
            for (const auto& [slot, statement] : maps) {
                images.numberOf(scene.material(id).textures[slot].image.get());
            }
            alphaSources.numberOf(alphaSourceOf(scene.material(id)));
        }
        const QString plain = stem;
        const auto clashes = [&](const QString& file) { return inputs.clashesWith(file); };
        for (int number = 2; std::ranges::any_of(paths(), clashes); ++number) {
            stem = plain + '-' + QString::number(number);
        }
    }

    QStringList paths() {
        QStringList files{folder.filePath(library())};
        for (const Image* image : images.items()) {
            files.append(folder.filePath(nameOf(image)));
        }
        for (const Image* image : alphaSources.items()) {
            files.append(folder.filePath(alphaNameOf(image)));
        }
        return files;
    }
    [[nodiscard]] QString library() const { return stem + ".mtl"; }
    QString nameOf(const Image* image) {
        return stem + ".texture" + QString::number(images.numberOf(image) + 1) + image->portableSuffix();
    }
    QString alphaNameOf(const Image* image) {
        return stem + ".alpha" + QString::number(alphaSources.numberOf(image) + 1) + ".png";
    }

    QDir folder;
    QString stem;
    PointerTable<Image> images;
    PointerTable<Image> alphaSources;
};

/// A vertex has one UV pair in OBJ, so the first texture's set and transform are baked in for all.
const Texture& leadingTexture(const Material& material) {
    const auto found =
        std::ranges::find_if(maps, [&](const auto& map) { return material.textures[map.first].image != nullptr; });
    return material.textures[found == maps.end() ? Material::BaseColour : found->first];
}

void writeMaterial(BufferedFile& file, ExportTask& task, const Material& material, ObjSidecars& sidecars) {
    const Texture& glows = material.textures[Material::Emissive];
    const float gloss = 1 - material.roughness;
    (file << "\nKd").numbers(glm::vec3(material.colour));
    (file << "\nKe").numbers(glows.exists() && !glows.image ? glm::vec3(0) : material.emission());
    (file << "\nd ").number(material.opacity());
    (file << "\nNs ").number(gloss * gloss * 1000);
    (file << "\nPr ").number(material.roughness);
    (file << "\nPm ").number(material.metallic) << "\n";
    const Texture& leading = leadingTexture(material);
    for (const auto& [slot, statement] : maps) {
        const Texture& texture = material.textures[slot];
        if (!texture.image) {
            continue;
        }
        const bool clamped = texture.wrap == std::array{Wrap::Clamp, Wrap::Clamp};
        const char* const options = clamped ? " -clamp on " : " ";
        file << statement << options << sidecars.nameOf(texture.image.get()).toStdString() << "\n";
        if (slot == Material::BaseColour && alphaSourceOf(material) != nullptr) {
            file << "map_d" << options << sidecars.alphaNameOf(texture.image.get()).toStdString() << "\n";
        }
        if (texture.uvSet != leading.uvSet || texture.uvTransform() != leading.uvTransform() ||
            (!clamped && texture.wrap != std::array{Wrap::Repeat, Wrap::Repeat})) {
            task.note(Text::tr("OBJ lays all textures of a material on in the same way, and cannot mirror them."));
        }
    }
    if (material.textures[Material::MetallicRoughness].image || material.textures[Material::Occlusion].image) {
        task.note(Text::tr("Metallic-roughness and occlusion textures were left out."));
    }
    const auto isOnlyKtx2 = [](const Texture& texture) { return texture.exists() && !texture.image; };
    if (!material.extensions.empty() || material.unlit || std::ranges::any_of(material.textures, isOnlyKtx2)) {
        task.note(Text::tr("KTX2 textures, and what glTF's extensions add to materials, were left out."));
    }
}

/// Writes the parts of meshes, keeping count of the vertices, which OBJ numbers through the whole file.
class PartWriter {
public:
    PartWriter(BufferedFile& file, bool doubles) : file_(file), doubles_(doubles) {}

    /// Its parts follow. Seams of normals, UVs and materials would tear it apart, so across those it shares positions.
    void startObject(const MeshData& mesh) {
        nextPosition_ += std::exchange(positionCount_, 0);
        const bool hasSeams = mesh.parts.size() > 1 || !mesh.normals.empty() || !mesh.uvs[0].empty();
        shares_ = hasSeams && mesh.colours.empty();
        shared_ = TripleNumbering(shares_ ? mesh.positions.size() : 0);
    }

    void write(const MeshData& mesh, const Affine& toFile, const Texture& texture) {
        const Part& part = mesh.parts.front();
        const bool surface = part.kind == Primitive::Triangles;
        const bool hasUvs = surface && !mesh.uvs[texture.uvSet].empty();
        const bool hasNormals = surface && !mesh.normals.empty();
        writePositions(mesh, toFile);
        const glm::mat3 uvTransform = texture.uvTransform();
        for (std::size_t vertex = 0; hasUvs && vertex < mesh.positions.size(); ++vertex) {
            const glm::vec3 uv = uvTransform * glm::vec3(mesh.uvs[texture.uvSet][vertex], 1);
            (file_ << "vt").numbers(glm::vec2(uv.x, 1 - uv.y)) << "\n";
        }
        const Mat3 normalMatrix = toFile.normalMatrix();
        for (std::size_t vertex = 0; hasNormals && vertex < mesh.positions.size(); ++vertex) {
            (file_ << "vn").numbers(bakedNormal(normalMatrix, mesh.normals[vertex])) << "\n";
        }

        const bool mirrored = toFile.mirrors();
        for (std::uint32_t first = 0; first < part.count; first += part.corners()) {
            file_ << std::array{"p", "l", "f"}[part.corners() - 1];
            for (std::uint32_t i = 0; i < part.corners(); ++i) {
                writeCorner(surface ? wound(mesh, first, mirrored)[static_cast<int>(i)] : mesh.indices[first + i],
                            hasUvs, hasNormals);
            }
            file_ << "\n";
        }
        nextUv_ += hasUvs ? mesh.positions.size() : 0;
        nextNormal_ += hasNormals ? mesh.positions.size() : 0;
    }

    /// Readers expect a colour on every vertex or on none.
    bool withColours = false;

private:
    void writePositions(const MeshData& mesh, const Affine& toFile) {
        positionOf_.resize(mesh.positions.size());
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const auto [number, isNew] =
                shares_ ? shared_.numberOf(std::bit_cast<TripleNumbering::Triple>(mesh.positions[vertex] + 0.0F))
                        : TripleNumbering::Entry{positionCount_, true};
            positionOf_[vertex] = number;
            if (!isNew) {
                continue;
            }
            ++positionCount_;
            const Vec3 position = toFile * Vec3(mesh.positions[vertex]);
            file_ << "v";
            if (doubles_) {
                file_.numbers(position);
            } else {
                file_.numbers(glm::vec3(position));
            }
            if (withColours) {
                file_.numbers(linearToSrgb(glm::vec3(vertexColour(mesh, vertex))));
            }
            file_ << "\n";
        }
    }
    void writeCorner(std::uint32_t vertex, bool hasUvs, bool hasNormals) {
        (file_ << " ").number(nextPosition_ + positionOf_[vertex]);
        if (hasUvs) {
            (file_ << "/").number(nextUv_ + vertex);
        }
        if (hasNormals) {
            (file_ << (hasUvs ? "/" : "//")).number(nextNormal_ + vertex);
        }
    }

    BufferedFile& file_;
    bool doubles_;
    std::size_t nextPosition_ = 1; ///< the first of the present object
    std::uint32_t positionCount_ = 0;
    bool shares_ = false;
    TripleNumbering shared_{0};
    std::vector<std::uint32_t> positionOf_; ///< by vertex of the present part
    std::size_t nextUv_ = 1;
    std::size_t nextNormal_ = 1;
};

/// Readers join or confuse things of one name.
std::string claimName(UniqueNames& names, const std::string& name) {
    return names.claim(safeStatementName(QString::fromStdString(name))).toStdString();
}

} // namespace

QStringList objSidecars(const ExportTask& task) {
    return ObjSidecars(task.scene, task.materials(), task.path, task.options.inputs).paths();
}

QString objLibraryOf(const QString& path) {
    return ObjSidecars({}, {}, path, {}).paths().front();
}

void writeObj(ExportTask& task) {
    const Scene& scene = task.scene;
    task.note(Text::tr("OBJ holds no groups, pivots, shared meshes or properties, and repeated names get a number."));
    const std::vector<MaterialId> materials = task.materials();
    ObjSidecars sidecars(scene, materials, task.path, task.options.inputs);
    BufferedFile file(task.path, task.tally);
    BufferedFile library(sidecars.folder.filePath(sidecars.library()), task.tally);

    UniqueNames takenMaterialNames;
    std::unordered_map<MaterialId, std::string> materialNames;
    for (const MaterialId id : materials) {
        materialNames[id] = claimName(takenMaterialNames, scene.material(id).name);
        library << "newmtl " << materialNames[id];
        writeMaterial(library, task, scene.material(id), sidecars);
    }

    file << "mtllib " << sidecars.library().toStdString() << "\n";
    PartWriter parts(file, task.needsDoubles());
    parts.withColours =
        std::ranges::any_of(task.objects, [&](NodeId id) { return !scene.geometry(id).data().colours.empty(); });
    UniqueNames objectNames;
    NodeId current = none;
    task.forEachPart([&](NodeId id, const MeshData& mesh, MaterialId material) {
        if (std::exchange(current, id) != id) {
            file << "o " << claimName(objectNames, scene.name(id)) << "\n";
            parts.startObject(scene.geometry(id).data());
        }
        if (!mesh.colours.empty() && scene.material(material).textures[Material::BaseColour].image) {
            task.note(
                Text::tr("Programs take an OBJ's texture in place of its vertex colours, and do not blend them."));
        }
        file << "usemtl " << materialNames[material] << "\n";
        parts.write(mesh, task.toFile(id), leadingTexture(scene.material(material)));
    });

    // Nothing is replaced until the disk is known to hold the large files.
    file.sync();
    library.sync();
    const auto writePicture = [&](const QString& name, const QByteArray& bytes) {
        BufferedFile picture(sidecars.folder.filePath(name), task.tally);
        picture << viewOf(bytes);
        picture.commit();
    };
    for (const Image* image : sidecars.images.items()) {
        writePicture(sidecars.nameOf(image), image->portableBytes());
    }
    for (const Image* image : sidecars.alphaSources.items()) {
        writePicture(sidecars.alphaNameOf(image), alphaMapOf(*image));
    }
    library.commit();
    file.commit();
}

} // namespace lariat
