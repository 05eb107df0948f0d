// Markers, skins and animations.
//
// comp         Only if a node has any components: list<clip>, list<list<f32>> keys, list<binding>, list<asset>,
//              list<components>, then a list<id[2]> of a node and its components
// components   light?, camera?, bool empty, bone and edited, list<channel>; if a channel moves it, f64[15] the
//              translation, rotation matrix and scale at rest, and the transform of its mesh within that; skin?, id
//              asset or none
// light        u8 kind (0 point, 1 spot, 2 directional), text name, f64[3] colour, f64 intensity, range, inner and
//              outer cone, extras
// camera       text name, bool orthographic, f64 vertical field of view, aspect or 0, half width and height, near, far
//              or 0, extras
// clip         text name, u32 earlier namesakes, u32 place in its file, f32 seconds, extras
// channel      id clip, u8 path (0 translation, 1 rotation, 2 scale, 3 weights), u8 interpolation (0 linear, 1 step, 2
//              spline), id times, id values, extras
// skin         id binding, list<id> joints, which may be none, id skeleton or none
// binding      text name, extras, list<transform> inverse binds, list<transform> what each joint does to a stored
//              vertex in the mesh's pose

#include "core/io/lariat/chunks.h"

namespace lariat {
namespace {

constexpr const char* badAnimation = QT_TRANSLATE_NOOP("lariat::Text", "an animation is inconsistent");
constexpr const char* badSkin = QT_TRANSLATE_NOOP("lariat::Text", "a skin is inconsistent");

double readMagnitude(ByteReader& in) {
    const auto number = in.value<double>();
    require(std::abs(number) <= largestCoordinate, badNumber);
    return number;
}

template <class Doubles>
Doubles readMagnitudes(ByteReader& in) {
    std::array<double, sizeof(Doubles) / sizeof(double)> numbers{};
    std::ranges::generate(numbers, [&] { return readMagnitude(in); });
    return std::bit_cast<Doubles>(numbers);
}

/// Writes what several nodes share ahead of them, and each thing once.
class ComponentsWriter {
public:
    ComponentsWriter(ByteWriter& out, const SceneData& scene) : out_(out) {
        for (NodeId id = 0; scene.components.isFilled() && id < scene.size(); ++id) {
            if (scene.components[id]) {
                owners_.emplace_back(id, all_.numberOf(scene.components[id].get()));
            }
        }
        for (const Components* components : all_.items()) {
            for (const Channel& channel : components->channels) {
                clips_.numberOf(channel.clip.get());
                keys_.numberOf(channel.times.get());
                keys_.numberOf(channel.values.get());
            }
            bindings_.numberOf(components->skin ? components->skin->binding.get() : nullptr);
            assets_.numberOf(components->asset.get());
        }
    }

    void writeAll() {
        if (!owners_.empty()) {
            writeTable(clips_);
            writeTable(keys_);
            writeTable(bindings_);
            writeTable(assets_);
            writeTable(all_);
            out_.array(owners_);
        }
    }

private:
    template <class T>
    void writeTable(const PointerTable<T>& table) {
        out_.count(table.items().size());
        for (const T* item : table.items()) {
            write(*item);
        }
    }

    template <class T>
    void write(const std::optional<T>& item) {
        out_.value(item.has_value());
        if (item) {
            write(*item);
        }
    }

    void write(const std::vector<float>& keys) { out_.array(keys); }
    void write(const Asset& asset) { writeAsset(out_, asset); }

    void write(const Clip& clip) {
        out_.text(clip.name);
        out_.value(clip.namesakes);
        out_.value(clip.place);
        out_.value(clip.duration);
        writeExtras(out_, clip.extras);
    }

    void write(const SkinBinding& binding) {
        out_.text(binding.name);
        writeExtras(out_, binding.extras);
        out_.array(binding.inverseBinds);
        out_.array(binding.poses);
    }

    void write(const Light& light) {
        out_.value(light.kind);
        out_.text(light.name);
        out_.value(light.colour);
        out_.value(std::array{light.intensity, light.range, light.innerCone, light.outerCone});
        writeExtras(out_, light.extras);
    }

    void write(const SceneCamera& camera) {
        out_.text(camera.name);
        out_.value(camera.orthographic);
        out_.value(std::array{camera.fov, camera.aspect, camera.halfSize.x, camera.halfSize.y, camera.nearDepth,
                              camera.farDepth});
        writeExtras(out_, camera.extras);
    }

    void write(const Skin& skin) {
        out_.value(bindings_.numberOf(skin.binding.get()));
        out_.array(skin.joints);
        out_.value(skin.skeleton);
    }

    void write(const Components& components) {
        write(components.light);
        write(components.camera);
        out_.value(std::array{components.isEmpty, components.isBone, components.isEdited});
        out_.count(components.channels.size());
        for (const Channel& channel : components.channels) {
            out_.value(clips_.numberOf(channel.clip.get()));
            out_.value(channel.path);
            out_.value(channel.interpolation);
            out_.value(keys_.numberOf(channel.times.get()));
            out_.value(keys_.numberOf(channel.values.get()));
            writeExtras(out_, channel.extras);
        }
        if (components.moves()) {
            out_.value(components.rest);
            out_.value(components.inner);
        }
        write(components.skin);
        out_.value(assets_.numberOf(components.asset.get()));
    }

    ByteWriter& out_;
    PointerTable<Components> all_;
    PointerTable<Clip> clips_;
    PointerTable<std::vector<float>> keys_;
    PointerTable<SkinBinding> bindings_;
    PointerTable<Asset> assets_;
    std::vector<glm::uvec2> owners_;
};

class ComponentsReader {
public:
    ComponentsReader(ByteReader& in, SceneData& scene) : in_(in), scene_(scene) {}

    void readAll() {
        clips_ = readTable(&ComponentsReader::readClip);
        keys_ = readTable(&ComponentsReader::readKeys);
        bindings_ = readTable(&ComponentsReader::readBinding);
        assets_.resize(in_.count(4));
        std::ranges::generate(assets_, [&] { return readAsset(in_); });
        const std::vector<ComponentsPtr> all = readTable(&ComponentsReader::readComponents);
        std::vector<glm::uvec2> owners;
        in_.array(owners);
        for (const glm::uvec2& owner : owners) {
            require(owner.x < scene_.size() && owner.y < all.size() &&
                        (scene_.meshIds.at(owner.x) == none || !all[owner.y]->isMarker()),
                    QT_TRANSLATE_NOOP("lariat::Text", "a marker or an animation has no fitting node"));
            scene_.components[owner.x] = all[owner.y];
        }
    }

private:
    template <class T>
    std::vector<std::shared_ptr<const T>> readTable(T (ComponentsReader::*readItem)()) {
        std::vector<std::shared_ptr<const T>> items(in_.count(4));
        std::ranges::generate(items, [&] { return std::make_shared<const T>((this->*readItem)()); });
        return items;
    }

    Clip readClip() {
        return {in_.text(), in_.value<std::uint32_t>(), in_.value<std::uint32_t>(), readFloat(in_), readExtras(in_)};
    }

    std::vector<float> readKeys() {
        std::vector<float> keys;
        in_.array(keys);
        return keys;
    }

    SkinBinding readBinding() {
        SkinBinding binding{in_.text(), readExtras(in_)};
        in_.array(binding.inverseBinds);
        in_.array(binding.poses);
        require(binding.poses.size() == binding.inverseBinds.size() &&
                    std::ranges::all_of(binding.inverseBinds, &Affine::inRange) &&
                    std::ranges::all_of(binding.poses, &Affine::inRange),
                badSkin);
        return binding;
    }

    Skin readSkin() {
        Skin skin{readReference(in_, bindings_)};
        in_.array(skin.joints);
        skin.skeleton = in_.value<NodeId>();
        const auto fits = [&](NodeId id) { return id == none || id < scene_.size(); };
        require(skin.binding && skin.binding->poses.size() == skin.joints.size() && !skin.joints.empty() &&
                    std::ranges::all_of(skin.joints, fits) && fits(skin.skeleton),
                badSkin);
        return skin;
    }

    Components readComponents() {
        const auto number = [&] { return readMagnitude(in_); };
        Components components;
        if (in_.choice(true)) {
            components.light = {in_.choice(Light::Directional),
                                in_.text(),
                                readMagnitudes<Vec3>(in_),
                                number(),
                                number(),
                                number(),
                                number(),
                                readExtras(in_)};
        }
        if (in_.choice(true)) {
            components.camera = {in_.text(), in_.choice(true), number(),       number(), readMagnitudes<Vec2>(in_),
                                 number(),   number(),         readExtras(in_)};
        }
        components.isEmpty = in_.choice(true);
        components.isBone = in_.choice(true);
        components.isEdited = in_.choice(true);
        for (std::uint32_t left = in_.count(18); left > 0; --left) {
            components.channels.push_back({readReference(in_, clips_), in_.choice(Channel::Weights),
                                           in_.choice(Channel::CubicSpline), readReference(in_, keys_),
                                           readReference(in_, keys_), readExtras(in_)});
            require(components.channels.back().isSound(), badAnimation);
        }
        if (components.moves()) {
            components.rest = readMagnitudes<Trs>(in_);
            components.inner = readMagnitudes<Affine>(in_);
        }
        if (in_.choice(true)) {
            components.skin = readSkin();
        }
        components.asset = readReference(in_, assets_);
        return components;
    }

    ByteReader& in_;
    SceneData& scene_;
    std::vector<std::shared_ptr<const Clip>> clips_;
    std::vector<Keys> keys_;
    std::vector<std::shared_ptr<const SkinBinding>> bindings_;
    std::vector<AssetPtr> assets_;
};

} // namespace

const ChunkKind componentsChunk{
    "comp", [](ByteWriter& out, const Contents& contents) { ComponentsWriter(out, contents.scene).writeAll(); },
    [](ByteReader& in, Contents& contents) { ComponentsReader(in, contents.scene).readAll(); }};

} // namespace lariat
