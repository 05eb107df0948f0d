#include "render/scene/gpu_cache.h"

#include "core/base/error.h"
#include "core/mesh/vertices.h"

#include <meshoptimizer.h>

namespace lariat {
namespace {

/// About one primitive in `ratio`, for the look of the thing only.
std::vector<std::uint32_t> thinned(const MeshData& mesh, const Part& part, std::size_t ratio) {
    const auto indices = mesh.indicesOf(part);
    std::vector<std::uint32_t> kept;
    if (part.kind != Primitive::Triangles) {
        for (std::size_t first = 0; first < indices.size(); first += ratio * part.corners()) {
            kept.insert(kept.end(), &indices[first], &indices[first] + part.corners());
        }
        return kept;
    }
    const float* positions = &mesh.positions.front().x;
    const std::size_t target = indices.size() / ratio / 3 * 3;
    kept.resize(indices.size());
    std::size_t count = indices.size();
    if (mesh.positions.size() < 100'000) { // collapsing edges keeps thin things whole, but is slow and stops at seams
        count = meshopt_simplify(kept.data(), indices.data(), indices.size(), positions, mesh.positions.size(),
                                 sizeof(glm::vec3), target, 0.1F, 0, nullptr);
    }
    if (count > 2 * target) {
        count = meshopt_simplifySloppy(kept.data(), indices.data(), indices.size(), positions, mesh.positions.size(),
                                       sizeof(glm::vec3), target, 1, nullptr);
    }
    kept.resize(count);
    return kept;
}

/// Thins each part, and returns for each index that is left a face that had its vertex.
std::vector<FaceId> coarsen(MeshData& mesh, std::uint32_t level) {
    mesh.normals.clear();
    mesh.tangents.clear();
    mesh.carried.clear();
    if (mesh.positions.size() < 1'000'000) {
        weld(mesh);
    }
    std::vector<FaceId> faceOfVertex(mesh.positions.size());
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        for (std::uint32_t index = first; index < first + 3; ++index) {
            faceOfVertex[mesh.indices[index]] = faceAt(first);
        }
    });
    std::vector<std::uint32_t> indices;
    for (Part& part : mesh.parts) {
        const std::vector<std::uint32_t> kept = thinned(mesh, part, std::size_t{1} << (2 * level));
        part = {part.kind, static_cast<std::uint32_t>(indices.size()), static_cast<std::uint32_t>(kept.size())};
        indices.insert(indices.end(), kept.begin(), kept.end());
    }
    std::vector<FaceId> faces(indices.size());
    std::ranges::transform(indices, faces.begin(), [&](std::uint32_t vertex) { return faceOfVertex[vertex]; });
    mesh.indices = std::move(indices);
    dropUnusedVertices(mesh);
    return faces;
}

QImage decode(const Image& image, int largestSide) {
    const std::vector<std::uint8_t> pixels = image.pixels();
    const QImage whole(pixels.data(), image.size().x, image.size().y, QImage::Format_RGBA8888);
    const glm::ivec2 size = glm::min(image.size(), largestSide);
    QImage own = size == image.size() ? whole.copy() : whole.scaled(size.x, size.y);
    if (own.isNull()) {
        throw std::bad_alloc();
    }
    return own;
}

/// Of a grid of samples.
glm::vec3 meanOf(const QImage& pixels, bool ofColours) {
    constexpr int steps = 24;
    const auto read = [&](float value) { return ofColours ? srgbToLinear(value) : value; };
    glm::vec3 sum(0);
    for (int i = 0; i < steps * steps; ++i) {
        const QColor texel = pixels.pixelColor(i % steps * pixels.width() / steps, i / steps * pixels.height() / steps);
        sum += glm::vec3(read(texel.redF()), read(texel.greenF()), read(texel.blueF()));
    }
    return sum / float{steps * steps};
}

} // namespace

GpuCache::PreparedMesh GpuCache::prepare(const Geometry& geometry, std::uint32_t level) {
    MeshData mesh = geometry.data();
    for (glm::vec3& position : mesh.positions) {
        position = Vec3(position) - geometry.bounds().centre();
    }
    const std::vector<FaceId> faceOfIndex = level > 0 ? coarsen(mesh, level) : std::vector<FaceId>();
    if (mesh.normals.empty() && geometry.triangleCount() > 0 && !mesh.indices.empty()) {
        computeNormals(mesh, level > 0 ? 60 : defaultSmoothingAngle);
    }
    std::vector<FaceId> nearFaces(level > 0 ? mesh.positions.size() : 0);
    for (std::size_t index = 0; index < faceOfIndex.size(); ++index) {
        nearFaces[mesh.indices[index]] = faceOfIndex[index];
    }
    return {std::move(mesh), std::move(nearFaces)};
}

GpuMesh::GpuMesh(Gl& gl, const MeshData& data, std::span<const FaceId> nearFaces)
    : array(gl), vertices(gl), indices(gl), parts(data.parts), coarse(!nearFaces.empty()) {
    gl.glBindVertexArray(array);
    gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    gl.glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(data.indices).size_bytes()),
                    data.indices.data(), GL_STATIC_DRAW);

    std::size_t bytes = nearFaces.size_bytes();
    forEachDrawnAttribute([&](const auto& attribute) { bytes += std::span(attribute).size_bytes(); }, data);
    gl.glBindBuffer(GL_ARRAY_BUFFER, vertices);
    gl.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STATIC_DRAW);
    checkDriver(gl);
    std::size_t offset = 0;
    const auto upload = [&]<class T>(GLuint location, const std::vector<T>& values, GLenum type) {
        if (!values.empty()) {
            gl.glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                               static_cast<GLsizeiptr>(std::span(values).size_bytes()), values.data());
            gl.glVertexAttribPointer(location, T::length(), type, GL_TRUE, 0, bufferOffset(offset));
            gl.glEnableVertexAttribArray(location);
            offset += std::span(values).size_bytes();
        }
    };
    upload(PositionAt, data.positions, GL_FLOAT);
    upload(NormalAt, data.normals, GL_FLOAT);
    upload(ColourAt, data.colours, GL_UNSIGNED_SHORT);
    upload(UvAt, data.uvs[0], GL_FLOAT);
    upload(SecondUvAt, data.uvs[1], GL_FLOAT);
    upload(TangentAt, data.tangents, GL_FLOAT);
    if (coarse) {
        gl.glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                           static_cast<GLsizeiptr>(nearFaces.size_bytes()), nearFaces.data());
        gl.glVertexAttribIPointer(FaceAt, 1, GL_UNSIGNED_INT, 0, bufferOffset(offset));
        gl.glEnableVertexAttribArray(FaceAt);
    }
}

GpuCache::GpuCache(Gl& gl, int largestTexture) : gl_(gl), largestTexture_(largestTexture) {
    GLint driverLimit = 0;
    gl.glGetIntegerv(GL_MAX_TEXTURE_SIZE, &driverLimit);
    largestTexture_ = std::min(largestTexture_, driverLimit);
}

const GpuMesh* GpuCache::mesh(const GeometryPtr& geometry, std::uint32_t level) {
    const auto [place, isNew] = meshes_.try_emplace({geometry.get(), level});
    auto& entry = place->second;
    if (isNew) {
        entry.source = geometry;
        entry.prepared = startWork(geometry->primitiveCount() <= 20'000, [=] { return prepare(*geometry, level); });
    }
    if (!entry.uploaded && isReady(entry.prepared)) {
        const PreparedMesh prepared = entry.prepared.get();
        entry.uploaded.emplace(gl_, prepared.data, prepared.nearFaces);
    }
    return entry.uploaded ? &*entry.uploaded : nullptr;
}

const GpuTexture* GpuCache::texture(const Material& material, Material::Slot slot) {
    const ImagePtr& image = material.textures.at(slot).image;
    if (!image) {
        return nullptr;
    }
    const bool ofColours = slot == Material::BaseColour || slot == Material::Emissive;
    const auto [place, isNew] = textures_.try_emplace({image.get(), ofColours});
    auto& entry = place->second;
    if (isNew) {
        entry.source = image;
        entry.prepared = startWork(image->size().x * image->size().y <= 256 * 256,
                                   [image, side = largestTexture_] { return decode(*image, side); });
    }
    if (!entry.uploaded && isReady(entry.prepared)) {
        const QImage pixels = pixelsOf(*image, slot, entry.prepared);
        gl_.glBindTexture(GL_TEXTURE_2D, entry.uploaded.emplace(gl_).name);
        entry.uploaded->mean = meanOf(pixels, ofColours);
        gl_.glTexImage2D(GL_TEXTURE_2D, 0, ofColours ? GL_SRGB8_ALPHA8 : GL_RGBA8, pixels.width(), pixels.height(), 0,
                         GL_RGBA, GL_UNSIGNED_BYTE, pixels.constBits());
        gl_.glGenerateMipmap(GL_TEXTURE_2D);
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        checkDriver(gl_);
    }
    return entry.uploaded ? &*entry.uploaded : nullptr;
}

glm::vec3 GpuCache::meanColour(const Material& material) {
    const GpuTexture* map = texture(material, Material::BaseColour);
    const float guess = material.textures[Material::BaseColour].image ? 0.4F : 1.0F;
    return glm::vec3(material.colour) * (map != nullptr ? map->mean : glm::vec3(guess));
}

bool GpuCache::texturesAreReady(const Material& material) {
    bool ready = true;
    for (std::uint8_t slot = 0; slot < Material::SlotCount; ++slot) { // each is asked for, so that all are begun
        ready = (!material.textures.at(slot).image || texture(material, Material::Slot{slot}) != nullptr) && ready;
    }
    return ready;
}

QImage GpuCache::pixelsOf(const Image& image, Material::Slot slot, std::future<QImage>& prepared) {
    try {
        return prepared.get();
    } catch (const Error& failure) {
        warnings_ << Text::tr("The texture “%1” is not shown: %2.")
                         .arg(QString::fromStdString(image.name()), messageOf(failure));
        QImage plain(1, 1, QImage::Format_RGBA8888);
        plain.fill(slot == Material::Normal ? QColor(128, 128, 255)
                                            : QColor(slot == Material::Emissive ? Qt::black : Qt::white));
        return plain;
    }
}

void GpuCache::dropUnused() {
    const auto expired = [](const auto& entry) { return entry.second.source.expired(); };
    std::erase_if(meshes_, expired);
    std::erase_if(textures_, expired);
}

} // namespace lariat
