#include "core/io/export/gltf_parts.h"

#include <charconv>
#include <ranges>

namespace lariat::gltf {
namespace {

std::size_t paddedSize(std::size_t size) {
    return (size + 3) / 4 * 4;
}

} // namespace

double shortened(float value) {
    std::array<char, 32> digits{};
    const char* const end =
        std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::scientific).ptr;
    double result = value;
    std::from_chars(digits.data(), end, result);
    return static_cast<float>(result) == value ? result : value; // rounding twice can miss
}

int Buffer::addView(std::size_t stride, int target) {
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteStride = stride;
    view.target = target;
    views_.emplace_back();
    return add(model_.bufferViews, std::move(view));
}

template <class T>
int Buffer::addAccessor(std::span<const T> values, int componentType, int type) {
    const auto [entry, isNew] = viewsByItemSize_.try_emplace(sizeof(T));
    if (isNew) {
        entry->second = type == TINYGLTF_TYPE_SCALAR ? addView(0, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER)
                                                     : addView(sizeof(T), TINYGLTF_TARGET_ARRAY_BUFFER);
    }
    std::vector<unsigned char>& view = views_[entry->second];
    tinygltf::Accessor accessor;
    accessor.bufferView = entry->second;
    accessor.byteOffset = view.size();
    accessor.componentType = componentType;
    accessor.type = type;
    accessor.count = values.size();
    const auto* const bytes = reinterpret_cast<const unsigned char*>(values.data());
    view.insert(view.end(), bytes, bytes + values.size_bytes());
    return add(model_.accessors, std::move(accessor));
}

int Buffer::addAttribute(std::span<const glm::vec2> values) {
    return addAccessor(values, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC2);
}

int Buffer::addAttribute(std::span<const glm::vec3> values) {
    return addAccessor(values, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC3);
}

int Buffer::addAttribute(std::span<const glm::u16vec4> values) {
    const int accessor = addAccessor(values, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4);
    model_.accessors[accessor].normalized = true;
    return accessor;
}

int Buffer::addIndices(std::span<const std::uint32_t> indices, std::size_t vertexCount) {
    if (vertexCount > 0xffff) { // the index 0xffff itself is reserved
        return addAccessor(indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR);
    }
    const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
    return addAccessor(std::span(narrow), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_SCALAR);
}

int Buffer::addFile(const QByteArray& bytes) {
    const int view = addView(0, 0);
    views_[view].assign(bytes.begin(), bytes.end());
    return view;
}

std::size_t Buffer::size() const {
    std::size_t total = 0;
    for (const auto& view : views_) {
        total += paddedSize(view.size());
    }
    return total;
}

void Buffer::finish() {
    std::vector<unsigned char>& data = model_.buffers.emplace_back().data;
    data.reserve(size());
    for (std::size_t i = 0; i < views_.size(); ++i) {
        const std::vector<unsigned char> view = std::move(views_[i]);
        model_.bufferViews[i].byteOffset = data.size();
        model_.bufferViews[i].byteLength = view.size();
        data.insert(data.end(), view.begin(), view.end());
        data.resize(paddedSize(data.size()));
    }
}

int Meshes::indexOf(MeshId id) {
    const auto [entry, isNew] = meshes_.try_emplace(id);
    if (isNew) {
        const Mesh& source = task_.scene.data().meshes[id];
        tinygltf::Mesh mesh;
        mesh.name = source.name;
        for (std::size_t part = 0; part < source.materials.size(); ++part) {
            mesh.primitives.push_back(primitiveOf(task_.partOf(*source.geometry, part), source.materials[part]));
        }
        entry->second = add(model_.meshes, std::move(mesh));
    }
    return entry->second;
}

tinygltf::Primitive Meshes::describe(const MeshData& part) {
    tinygltf::Primitive primitive;
    primitive.mode =
        std::array{TINYGLTF_MODE_POINTS, TINYGLTF_MODE_LINE, TINYGLTF_MODE_TRIANGLES}[part.parts.front().corners() - 1];
    if (!std::ranges::equal(part.indices, std::views::iota(std::size_t{0}, part.positions.size()))) {
        primitive.indices = buffer_.addIndices(part.indices, part.positions.size());
    }

    Box bounds;
    for (const glm::vec3& position : part.positions) {
        bounds.add(Vec3(position));
    }
    tinygltf::Accessor& positions =
        model_.accessors[primitive.attributes["POSITION"] = buffer_.addAttribute(part.positions)];
    positions.minValues = shortened(glm::vec3(bounds.min));
    positions.maxValues = shortened(glm::vec3(bounds.max));

    if (std::ranges::any_of(part.normals, [](const glm::vec3& normal) { return normal != glm::vec3(0); })) {
        std::vector<glm::vec3> normals = part.normals;
        for (glm::vec3& normal : normals) {
            normal = std::abs(glm::length(normal) - 1) < 1e-5F ? normal : glm::vec3(unitOr(normal, unitAxis(1)));
        }
        primitive.attributes["NORMAL"] = buffer_.addAttribute(normals);
    }
    if (std::ranges::any_of(part.colours, [](const glm::u16vec4& colour) { return colour != glm::u16vec4(0xffff); })) {
        primitive.attributes["COLOR_0"] = buffer_.addAttribute(part.colours);
    }
    return primitive;
}

tinygltf::Primitive Meshes::primitiveOf(const MeshData& part, MaterialId material) {
    const auto [entry, isNew] = primitives_.try_emplace(&part);
    tinygltf::Primitive& shared = entry->second;
    if (isNew) {
        shared = describe(part);
    }
    // glTF demands every UV set that a texture names, and those below it.
    std::size_t sets = part.uvs[1].empty() ? (part.uvs[0].empty() ? 0 : 1) : 2;
    for (const Texture& texture : task_.scene.material(material).textures) {
        sets = std::max<std::size_t>(sets, texture.image ? texture.uvSet + 1 : 0);
    }
    for (std::size_t set = 0; set < sets; ++set) {
        if (const std::string name = "TEXCOORD_" + std::to_string(set); !shared.attributes.contains(name)) {
            std::vector<glm::vec2> uvs = part.uvs[set];
            uvs.resize(part.positions.size(), glm::vec2(0));
            shared.attributes[name] = buffer_.addAttribute(uvs);
        }
    }
    tinygltf::Primitive primitive = shared;
    primitive.material = materials_.indexOf(material);
    return primitive;
}

} // namespace lariat::gltf
