#include "core/scene/fingerprint.h"

#include "core/base/parallel.h"
#include "core/scene/identity.h"

#include <QByteArrayView>
#include <unordered_map>

namespace lariat {
namespace {

Digest digestOfLook(const Material& material, std::unordered_map<const Image*, Digest>& images) {
    Digest digest = digestOf(material.name);
    constexpr float offCentre = 0.13F; // so that no usual value, such as a half, lies where two steps meet
    const auto add = [&](float value) {
        digest = joined(digest, static_cast<Digest>(std::lround(value * 255 + offCentre)));
    };
    for (int channel = 0; channel < 3; ++channel) {
        add(linearToSrgb(material.colour[channel]));
        add(material.emission()[channel]);
    }
    add(material.opacity());
    add(material.metallic);
    add(material.roughness);
    for (const Texture& texture : material.textures) {
        const auto [known, isNew] = images.try_emplace(texture.image.get());
        if (isNew && texture.image) {
            const QByteArrayView bytes = texture.image->bytes();
            known->second = digestOf({bytes.data(), static_cast<std::size_t>(bytes.size())});
        }
        digest = joined(digest, known->second);
    }
    for (const auto& [name, other] : material.variants) {
        digest = joined(joined(digest, digestOf(name)), other ? digestOfLook(*other, images) : 0);
    }
    return digest;
}

Digest digestOfShape(const MeshData& mesh) {
    Digest digest = digestOfItems(mesh.parts.data(), mesh.parts.size());
    const auto add = [&](const auto& values) { digest = joined(digest, digestOfItems(values.data(), values.size())); };
    forEachAttribute(add, mesh);
    add(mesh.indices);
    return digest;
}

struct MeshDigests {
    Digest shape = 0;
    Digest look = 0;
};

/// By mesh, for those of `nodes`.
std::vector<MeshDigests> digestsOfMeshes(const SceneData& scene, std::span<const NodeId> nodes) {
    IdSet used;
    for (const NodeId id : nodes) {
        if (scene.meshIds[id] != none) {
            used.insert(scene.meshIds[id]);
        }
    }
    const std::vector<MeshId> meshes = used.toVector();
    const std::vector<Digest> looks = looksOf(scene);
    std::vector<MeshDigests> digests(scene.meshes.size());
    parallelFor(meshes.size(), 64, [&](std::size_t begin, std::size_t end) {
        for (const MeshId id : std::span(meshes).subspan(begin, end - begin)) {
            digests[id].shape = digestOfShape(scene.meshes[id].geometry->data());
            for (const MaterialId material : scene.meshes[id].materials) {
                digests[id].look = joined(digests[id].look, looks[material]);
            }
        }
    });
    return digests;
}

/// Properties are interned, so most are known by their address.
class PropertyDigests {
public:
    void addTo(Fingerprint& print, Properties::View properties) {
        for (const Property& property : properties) {
            Known& known = known_[reinterpret_cast<std::uintptr_t>(&property) / sizeof(Property) % known_.size()];
            if (known.property != &property) {
                const bool isGuid = isGuidKey(property.key);
                const Digest value = digestOf(property.value);
                known = {&property, isGuid ? value : joined(digestOf(property.key), value), isGuid};
            }
            if (!known.isGuid) {
                print.properties += known.digest;
            } else if (print.guid == 0 && !property.value.empty()) {
                print.guid = known.digest;
            }
        }
    }

private:
    struct Known {
        const Property* property = nullptr;
        Digest digest = 0;
        bool isGuid = false;
    };

    std::array<Known, 1024> known_{};
};

} // namespace

std::vector<Digest> looksOf(const SceneData& scene) {
    std::unordered_map<const Image*, Digest> images;
    std::vector<Digest> looks;
    for (const Material& material : scene.materials) {
        looks.push_back(digestOfLook(material, images));
    }
    return looks;
}

std::vector<Fingerprint> fingerprintsOf(const SceneData& scene, std::span<const NodeId> nodes, bool withMeshes) {
    const std::vector<MeshDigests> meshes = withMeshes ? digestsOfMeshes(scene, nodes) : std::vector<MeshDigests>();
    std::vector<Fingerprint> prints(nodes.size());
    parallelFor(nodes.size(), 8192, [&](std::size_t begin, std::size_t end) {
        PropertyDigests properties;
        for (std::size_t i = begin; i < end; ++i) {
            const NodeId id = nodes[i];
            Fingerprint& print = prints[i];
            print.name = digestOf(scene.names[id]);
            print.flags = scene.flags[id] & ~roleFlags;
            if (scene.properties[id]) {
                properties.addTo(print, scene.properties[id]->view());
            }
            if (withMeshes && scene.meshIds[id] != none) {
                print.shape = meshes[scene.meshIds[id]].shape;
                print.look = meshes[scene.meshIds[id]].look;
            }
        }
    });
    return prints;
}

} // namespace lariat
