#pragma once

#include "core/io/import/gltf/json.h"
#include "core/io/import/source.h"

#include <mutex>

namespace lariat::gltf {

/// One of the file's top-level arrays.
class List {
public:
    List(const Json& root, std::string_view key) : key_(key), items_(root[key].items()) {}

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    /// The number in `reference`. Throws `Error` if there is no such item.
    [[nodiscard]] std::size_t place(const Json& reference) const;
    [[nodiscard]] const Json& operator[](const Json& reference) const { return items_[place(reference)]; }
    [[nodiscard]] const Json& operator[](std::size_t number) const { return items_[number]; }

private:
    std::string_view key_;
    std::vector<Json> items_;
};

/// The JSON of a glTF 2 file, and the bytes that it describes.
class File {
public:
    /// `binary` is a glb's second chunk. All three must outlive the file.
    File(const Source& from, const Json& top, std::string_view binary);

    /// The bytes of the buffer view that `reference` names, unpacked if need be. Any thread may ask.
    [[nodiscard]] std::string_view bytesOfView(const Json& reference);
    /// Counts values that take no room in the file, against their limit.
    void countImpliedZeros(std::size_t count);

    const Source& source;
    const Json root;
    const List accessors{root, "accessors"};
    const List animations{root, "animations"};
    const List cameras{root, "cameras"};
    const List lights{root["extensions"]["KHR_lights_punctual"], "lights"};
    const List variants{root["extensions"]["KHR_materials_variants"], "variants"};
    const List views{root, "bufferViews"};
    const List buffers{root, "buffers"};
    const List images{root, "images"};
    const List materials{root, "materials"};
    const List meshes{root, "meshes"};
    const List nodes{root, "nodes"};
    const List samplers{root, "samplers"};
    const List scenes{root, "scenes"};
    const List skins{root, "skins"};
    const List textures{root, "textures"};

private:
    [[nodiscard]] std::string_view bytesOfBuffer(const Json& reference);
    [[nodiscard]] std::string_view bytesOfRange(const Json& range);

    std::string_view binary_;
    std::mutex loading_;
    std::map<std::size_t, QByteArray> loadedBuffers_;
    std::map<std::size_t, QByteArray> unpackedViews_;
    std::size_t unpackedBytes_ = 0;
    std::atomic<std::size_t> impliedZeros_ = 0;
};

/// What a `data:` URI holds, or nothing if `uri` is of another kind.
[[nodiscard]] std::optional<QByteArray> dataOfUri(std::string_view uri);

/// Keeps the `extras` of `owner`, if it has any, under `place`.
inline void keepExtras(const Json& owner, const std::string& place, Extras& extras) {
    if (const Json json = owner["extras"]) {
        extras[place] = json.written();
    }
}

} // namespace lariat::gltf
