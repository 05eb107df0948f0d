#include "core/scene/face_set.h"

#include "core/base/error.h"
#include "core/base/units.h"

#include <unordered_map>

namespace lariat {
namespace {

/// `operation(IdSet, IdSet)` for each of `objects`. Objects that share both bitsets share the result.
template <class Operation>
FaceSet objectByObject(const NodeSet& objects, const FaceSet& a, const FaceSet& b, const Operation& operation) {
    std::map<std::pair<const IdSet*, const IdSet*>, MeshFaces> results;
    std::vector<FaceSet::Entry> entries;
    for (const NodeId id : objects) {
        const MeshFaces& first = a.of(id);
        const MeshFaces& second = b.of(id);
        if (first.empty() || second.empty()) {
            entries.push_back({id, first.empty() ? second : first});
            continue;
        }
        const auto [place, isNew] = results.try_emplace({&first.ids(), &second.ids()}, first);
        if (isNew) {
            place->second = MeshFaces(operation(first.ids(), second.ids()));
        }
        entries.push_back({id, place->second});
    }
    return FaceSet(std::move(entries));
}

} // namespace

MeshFaces::MeshFaces(IdSet ids) {
    const std::size_t count = ids.size();
    shared_ = std::make_shared<const Shared>(Shared{std::move(ids), count});
}

MeshFaces MeshFaces::allOf(const Geometry& geometry) {
    IdSet ids = IdSet::withRoom(faceLimit(geometry.data()));
    forEachTriangle(geometry.data(), [&](std::size_t, std::uint32_t first) { ids.insert(faceAt(first)); });
    return MeshFaces(std::move(ids));
}

FaceSet::FaceSet(std::vector<Entry> entries) {
    std::erase_if(entries, [](const Entry& entry) { return entry.faces.empty(); });
    if (!std::ranges::is_sorted(entries, {}, &Entry::object)) {
        std::ranges::sort(entries, {}, &Entry::object);
    }
    entries_ = std::make_shared<const std::vector<Entry>>(std::move(entries));
}

FaceSet FaceSet::allOf(const Scene& scene, const NodeSet& nodes) {
    std::unordered_map<const Geometry*, MeshFaces> whole;
    std::vector<Entry> entries;
    for (const NodeId id : nodes& scene.objects()) {
        const Geometry& geometry = scene.geometry(id);
        if (!whole.contains(&geometry)) {
            whole.emplace(&geometry, MeshFaces::allOf(geometry));
        }
        entries.push_back({id, whole.at(&geometry)});
    }
    return FaceSet(std::move(entries));
}

std::size_t FaceSet::size() const {
    std::size_t count = 0;
    for (const Entry& entry : entries()) {
        count += entry.faces.size();
    }
    return count;
}

std::size_t FaceSet::bytes() const {
    std::unordered_set<const IdSet*> counted;
    std::size_t total = entries().size_bytes();
    for (const Entry& entry : entries()) {
        total += counted.insert(&entry.faces.ids()).second ? sizeof(IdSet) + entry.faces.ids().bytes() : 0;
    }
    return total;
}

NodeSet FaceSet::objects() const {
    NodeSet nodes;
    for (const Entry& entry : entries()) {
        nodes.insert(entry.object);
    }
    return nodes;
}

const MeshFaces& FaceSet::of(NodeId object) const {
    static const MeshFaces noFaces;
    const auto all = entries();
    const auto place = std::ranges::lower_bound(all, object, {}, &Entry::object);
    return place != all.end() && place->object == object ? place->faces : noFaces;
}

FaceSet FaceSet::within(const NodeSet& nodes) const {
    const auto wanted = [&](const Entry& entry) { return nodes.contains(entry.object); };
    if (std::ranges::all_of(entries(), wanted)) {
        return *this;
    }
    std::vector<Entry> kept;
    std::ranges::copy_if(entries(), std::back_inserter(kept), wanted);
    return FaceSet(std::move(kept));
}

FaceSet operator|(const FaceSet& a, const FaceSet& b) {
    return objectByObject(a.objects() | b.objects(), a, b, std::bit_or());
}

FaceSet operator&(const FaceSet& a, const FaceSet& b) {
    return objectByObject(a.objects() & b.objects(), a, b, std::bit_and());
}

FaceSet operator-(const FaceSet& a, const FaceSet& b) {
    return objectByObject(a.objects(), a, b, std::minus());
}

Box faceBounds(const Scene& scene, const FaceSet& faces) {
    Box box;
    for (const auto& [object, own] : faces.entries()) {
        const Box loose = scene.looseBounds(object);
        if (box.contains(loose.min) && box.contains(loose.max)) {
            continue;
        }
        const MeshData& mesh = scene.geometry(object).data();
        for (const FaceId face : own.ids()) {
            const std::uint32_t first = firstIndexOf(mesh, face);
            for (std::uint32_t index = first; index < first + 3; ++index) {
                box.add(scene.world(object) * mesh.corner(index));
            }
        }
    }
    return box;
}

QString formatFaces(std::size_t count) {
    return count == 1 ? Text::tr("1 face") : Text::tr("%1 faces").arg(formatCount(count));
}

} // namespace lariat
