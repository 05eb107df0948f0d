#include "render/scene/mesh_cache.h"

namespace lariat {
namespace {

/// So many primitives are made in less time than a frame would lose by going without them.
constexpr std::size_t mostMadeAtOnce = 40'000;

std::size_t vertexBytesOf(const BatchMesh& mesh) {
    std::size_t bytes = std::span(mesh.tags).size_bytes();
    forEachDrawnAttribute(
        [&]<class T>(const std::vector<T>& values) { bytes += std::max<std::size_t>(values.size(), 1) * sizeof(T); },
        mesh.data);
    return bytes;
}

std::size_t guessedBytesOf(const BatchShape& shape) {
    return std::size_t{shape.starts.back()} * 64;
}

std::vector<BatchMesh> make(const BatchShape& shape, BatchMeshes::Kind kind) {
    if (kind == BatchMeshes::Levels) {
        return levelsOf(shape);
    }
    std::vector<BatchMesh> one;
    one.push_back(realMeshOf(shape));
    return one;
}

} // namespace

GpuMesh::GpuMesh(Gl& gl, const BatchMesh& mesh)
    : array(gl), vertices(gl), indices(gl), starts(mesh.starts), error(mesh.error) {
    const MeshData& data = mesh.data;
    gl.glBindVertexArray(array);
    gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    gl.glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(data.indices).size_bytes()),
                    data.indices.data(), GL_STATIC_DRAW);
    gl.glBindBuffer(GL_ARRAY_BUFFER, vertices);
    gl.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertexBytesOf(mesh)), nullptr, GL_STATIC_DRAW);
    checkDriver(gl);

    // One value that no instance gets past stands for an attribute that is missing. OpenGL's own constants would have
    // to be set for each draw.
    constexpr GLuint neverAdvances = 1 << 30;
    std::size_t offset = 0;
    const auto upload = [&]<class T>(GLuint location, const std::vector<T>& given, GLenum type,
                                     const T& missing = T(0)) {
        const std::span<const T> values = given.empty() ? std::span(&missing, 1) : std::span(given);
        gl.glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(values.size_bytes()),
                           values.data());
        if (type == GL_UNSIGNED_INT) {
            gl.glVertexAttribIPointer(location, T::length(), type, 0, bufferOffset(offset));
        } else {
            gl.glVertexAttribPointer(location, T::length(), type, GL_TRUE, 0, bufferOffset(offset));
        }
        gl.glEnableVertexAttribArray(location);
        if (values.size() == 1) {
            gl.glVertexAttribDivisor(location, neverAdvances);
        }
        offset += values.size_bytes();
    };
    upload(PositionAt, data.positions, GL_FLOAT);
    upload(NormalAt, data.normals, GL_FLOAT);
    upload(ColourAt, data.colours, GL_UNSIGNED_SHORT, glm::u16vec4(0xffff));
    upload(UvAt, data.uvs[0], GL_FLOAT);
    upload(SecondUvAt, data.uvs[1], GL_FLOAT);
    upload(TangentAt, data.tangents, GL_FLOAT);
    upload(TagAt, mesh.tags, GL_UNSIGNED_INT);
}

std::shared_ptr<BatchMeshes> MeshCache::entryFor(const std::shared_ptr<const BatchShape>& shape) {
    std::shared_ptr<BatchMeshes>& entry = entries_[shape->digest()];
    if (!entry) {
        entry = std::make_shared<BatchMeshes>(shape);
        if (!canSimplify(*shape)) {
            entry->stocks[BatchMeshes::Levels].meshes.emplace();
        }
    }
    return entry;
}

void MeshCache::dropUnused() {
    std::erase_if(entries_, [&](const auto& item) {
        const std::shared_ptr<BatchMeshes>& entry = item.second;
        if (entry.use_count() > 1) {
            return false;
        }
        std::erase_if(pending_, [&](const auto& job) { return job.first == entry.get(); });
        bytes_ -= entry->stocks[0].bytes + entry->stocks[1].bytes;
        return true;
    });
}

void MeshCache::beginRound() {
    ++round_;
    roundBytes_ = madeAtOnce_ = 0;
    std::erase_if(pending_, [&](const auto& job) {
        Stock& stock = job.first->stocks.at(job.second);
        stock.lastRound = round_;
        roundBytes_ += stock.bytes;
        if (isReady(stock.work)) {
            upload(stock);
        }
        return stock.meshes.has_value();
    });
}

bool MeshCache::hasWorkerFor(BatchMeshes::Kind kind) const {
    return std::ranges::count(pending_, kind, [](const auto& job) { return job.second; }) <
           32 * workPool().maxThreadCount();
}

bool MeshCache::request(BatchMeshes& entry, BatchMeshes::Kind kind) {
    Stock& stock = entry.stocks.at(kind);
    if (stock.meshes || stock.work.valid()) {
        roundBytes_ += std::exchange(stock.lastRound, round_) == round_ ? 0 : stock.bytes;
        return stock.meshes.has_value();
    }
    const std::size_t primitives = entry.shape->starts.back();
    const std::size_t guess = guessedBytesOf(*entry.shape);
    const bool atOnce = kind == BatchMeshes::Real && madeAtOnce_ + primitives <= mostMadeAtOnce;
    if ((roundBytes_ > 0 && roundBytes_ + guess > budget_) || (!atOnce && !hasWorkerFor(kind))) {
        return false;
    }
    stock.bytes = guess;
    stock.lastRound = round_;
    bytes_ += guess;
    roundBytes_ += guess;
    const Executor other = kind == BatchMeshes::Real ? Executor::Pool : Executor::IdlePool;
    // It is not made at all if its entry has gone by then.
    stock.work = startWork(atOnce ? Executor::Caller : other, [wanted = std::weak_ptr(entry.shape), kind] {
        const std::shared_ptr<const BatchShape> shape = wanted.lock();
        return shape ? make(*shape, kind) : std::vector<BatchMesh>();
    });
    if (atOnce) {
        madeAtOnce_ += primitives;
        upload(stock);
    } else {
        pending_.emplace_back(&entry, kind);
    }
    return atOnce;
}

void MeshCache::prefetch(BatchMeshes& entry, BatchMeshes::Kind kind) {
    if (!entry.stocks.at(kind).meshes && bytes_ + guessedBytesOf(*entry.shape) <= budget_) {
        request(entry, kind);
    }
}

void MeshCache::upload(Stock& stock) {
    const std::vector<BatchMesh> made = stock.work.get();
    std::size_t bytes = 0;
    for (const BatchMesh& mesh : made) {
        bytes += vertexBytesOf(mesh) + std::span(mesh.data.indices).size_bytes();
    }
    bytes_ += bytes - stock.bytes;
    roundBytes_ += bytes - stock.bytes;
    stock.bytes = bytes;
    makeRoom();
    stock.meshes.emplace();
    for (const BatchMesh& mesh : made) {
        stock.meshes->emplace_back(gl_, mesh);
    }
}

void MeshCache::makeRoom() {
    if (bytes_ <= budget_) {
        return;
    }
    std::vector<Stock*> idle;
    for (const auto& [digest, entry] : entries_) {
        for (Stock& stock : entry->stocks) {
            if (stock.meshes && stock.bytes > 0 && stock.lastRound < round_) {
                idle.push_back(&stock);
            }
        }
    }
    std::ranges::sort(idle, std::greater(), &Stock::lastRound);
    for (; bytes_ > budget_ && !idle.empty(); idle.pop_back()) {
        bytes_ -= std::exchange(idle.back()->bytes, 0);
        idle.back()->meshes.reset();
    }
}

} // namespace lariat
