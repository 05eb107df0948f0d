#include "core/io/import/readers.h"

#include "core/io/import/node_graph.h"
#include "core/io/import/three_mf/mesh.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <ranges>

namespace lariat {
namespace three_mf {
namespace {

Affine placementOf(const Xml& reference) {
    const std::vector<double> m = numbersOf(reference, "transform");
    if (!m.empty() && m.size() != 12) {
        throw Error(Text::tr("A transform in its model has %1 numbers, and needs 12.").arg(m.size()));
    }
    return m.empty() ? Affine()
                     : Affine{Mat3(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]), {m[9], m[10], m[11]}};
}

/// Null if the model does not say who made it, or on what terms.
AssetPtr creditsOf(const Xml& model) {
    Asset asset;
    QJsonObject credits;
    for (const Xml& entry : childrenOf(model, "metadata")) {
        const std::string_view name = textOf(entry, "name");
        const std::string_view value = trimmed(entry.text().get());
        if (name == "Copyright") {
            asset.copyright = value;
        } else if (!value.empty() && (name == "Title" || name == "Designer" || name.starts_with("License"))) {
            credits[toQString(name)] = toQString(value);
        }
    }
    if (!credits.isEmpty()) {
        asset.extras["asset"] = QJsonDocument(credits).toJson(QJsonDocument::Compact).toStdString();
    }
    return asset == Asset() ? nullptr : std::make_shared<const Asset>(std::move(asset));
}

/// Cura says in an object's own settings that it only changes how others are printed.
bool isCuraModifier(const Xml& object) {
    constexpr std::array kinds{"cura:anti_overhang_mesh", "cura:cutting_mesh", "cura:infill_mesh"};
    return std::ranges::any_of(childrenOf(childOf(object, "metadatagroup"), "metadata"), [&](const Xml& entry) {
        return std::ranges::count(kinds, textOf(entry, "name")) > 0 && isKeyword(trimmed(entry.text().get()), "true");
    });
}

/// Gathers the objects that the build uses, each once, and then places them.
class BuildReader {
public:
    BuildReader(const Source& source, SceneBuilder& scene)
        : source_(source), scene_(scene), package_(source), root_(package_.root()), paints_(package_, source, scene),
          slicerObjects_(readSlicerObjects(package_, source.warnings)), asset_(creditsOf(root_.model)) {}

    void read() {
        scene_.setUnit(printingUnit(toQString(textOf(root_.model, "unit"))));
        scene_.setUp(UpAxis::Z);
        scene_.noteRoles(wrapperFlag);
        std::vector<Use> items;
        for (const Xml& item : childrenOf(childOf(root_.model, "build"), "item")) {
            items.push_back(useOf(root_, item));
        }
        NodeGraph graph;
        for (std::size_t next = 0; next < objects_.size(); ++next) { // which adds those that it refers to
            source_.progress.report(next, objects_.size());
            graph.add(objectsIn(readComponents(objects_[next])));
        }
        scene_.reserveNodes(graph.countFrom(objectsIn(items)));
        for (const std::size_t next : std::views::iota(std::size_t{0}, objects_.size())) { // not those that it adds
            handOutCutters(objects_[next]);
        }
        for (std::size_t next = 0; next < objects_.size(); ++next) {
            source_.progress.report(next, objects_.size());
            readMesh(objects_[next]);
        }
        place(items);
    }

private:
    /// A build item or a component.
    struct Use {
        std::uint32_t object;
        Affine local;
        SlicerPart told{};
    };
    /// A mesh, or the share of one that a slicer calls a volume.
    struct Piece {
        MeshId mesh;
        SlicerPart told;
    };
    struct Object {
        const ModelPart* part;
        Xml element;
        SlicerObject told{};
        PropertiesPtr properties{};
        std::vector<Use> components{};
        std::vector<Piece> pieces{};
        std::vector<Polyhedron> cutters{}; ///< the negative parts beside it, in its own space
    };

    static std::vector<std::uint32_t> objectsIn(std::span<const Use> uses) {
        std::vector<std::uint32_t> objects(uses.size());
        std::ranges::transform(uses, objects.begin(), &Use::object);
        return objects;
    }

    Use useOf(const ModelPart& from, const Xml& reference) {
        const std::string_view path = textOf(reference, "path");
        const ModelPart& part = path.empty() ? from : package_.part(path);
        const std::uint32_t id = indexOf(reference, "objectid");
        const Xml element = part.resource(id);
        if (nameOf(element) != "object") {
            throw Error(Text::tr("It refers to the object “%1”, which is not in its model.")
                            .arg(toQString(textOf(reference, "objectid")).left(40)));
        }
        const auto [entry, isNew] = numbers_.try_emplace(element, objects_.size());
        if (isNew) {
            objects_.push_back(
                {&part, element, &part == &root_ ? slicerObjects_[id] : SlicerObject(), propertiesOf(element)});
        }
        return {entry->second, placementOf(reference)};
    }

    PropertiesPtr propertiesOf(const Xml& object) {
        std::vector<Property> properties;
        if (const std::string_view number = textOf(object, "partnumber"); !number.empty()) {
            properties.push_back({"Part number", number});
        }
        for (const Xml& entry : childrenOf(childOf(object, "metadatagroup"), "metadata")) {
            properties.push_back({textOf(entry, "name"), entry.text().get()});
        }
        return scene_.properties().copy(properties);
    }

    std::span<const Use> readComponents(Object& object) {
        // Parts that share a mesh have the same id, and stand in the order of their components.
        std::multimap<std::uint32_t, SlicerPart> told;
        for (const SlicerPart& part : object.told.components) {
            told.emplace(part.id, part);
        }
        for (const Xml& component : childrenOf(childOf(object.element, "components"), "component")) {
            object.components.push_back(useOf(*object.part, component));
            const std::uint32_t id = indexOf(component, "objectid");
            if (const auto part = told.lower_bound(id); part != told.end() && part->first == id) {
                object.components.back().told = told.extract(part).mapped();
            }
        }
        return object.components;
    }

    /// Gives each part that stands beside negative ones an object of its own, since others may use its mesh whole.
    void handOutCutters(Object& object) {
        std::vector<Polyhedron> cutters;
        for (const Use& use : object.components) {
            if (const Object& cutter = objects_[use.object]; use.told.cuts) {
                const ObjectMesh mesh(*cutter.part, cutter.element, paints_, source_.warnings);
                transform(cutters.emplace_back(mesh.shape(0, mesh.triangleCount())), use.local);
            }
        }
        const auto isNested = [&](const Use& use) { return !childOf(objects_[use.object].element, "mesh"); };
        if (!cutters.empty() && std::ranges::any_of(object.components, isNested)) {
            warnOfUncut();
        }
        for (Use& use : object.components) {
            if (const std::optional<Affine> back = use.local.inverse(); back && !cutters.empty() && !use.told.hidden) {
                Object& own = objects_.emplace_back(objects_[use.object]);
                use.object = static_cast<std::uint32_t>(objects_.size() - 1);
                for (Polyhedron& cutter : own.cutters = cutters) {
                    transform(cutter, *back);
                }
            }
        }
    }

    void warnOfUncut() const {
        source_.warnings.add(Text::tr("A negative part could not be cut out of the others, and is only hidden."));
    }

    BuiltMesh buildPiece(const ObjectMesh& mesh, std::size_t first, std::size_t end,
                         std::span<const Polyhedron> cutters) {
        if (!cutters.empty()) {
            if (std::optional<BuiltMesh> rest = mesh.buildWithout(cutters, first, end)) {
                return std::move(*rest);
            }
            warnOfUncut();
        }
        return mesh.build(first, end);
    }

    void readMesh(Object& object) {
        if (!childOf(object.element, "mesh")) {
            if (!childOf(object.element, "components")) {
                source_.warnings.add(Text::tr("Objects whose shape needs a 3MF extension were left out."));
            }
            return;
        }
        const ObjectMesh mesh(*object.part, object.element, paints_, source_.warnings);
        for (const SlicerPart& volume : object.told.volumes) {
            if (volume.cuts) {
                object.cutters.push_back(mesh.shape(volume.first, std::size_t{volume.last} + 1));
            }
        }
        std::size_t next = 0;
        const auto takeUpTo = [&](std::size_t end, const SlicerPart& told) {
            if (end = std::min(end, mesh.triangleCount()); next < end) {
                BuiltMesh built = buildPiece(mesh, std::exchange(next, end), end,
                                             std::span(object.cutters).first(told.hidden ? 0 : object.cutters.size()));
                if (asset_) {
                    built.mesh.assets = {asset_};
                }
                object.pieces.push_back({scene_.addMesh(std::move(built)), told});
            }
        };
        for (const SlicerPart& volume : object.told.volumes) {
            takeUpTo(volume.first, {});
            takeUpTo(std::size_t{volume.last} + 1, volume);
        }
        takeUpTo(mesh.triangleCount(), {});
    }

    NodeId addNode(const Use& use, NodeId parent) {
        const Object& object = objects_[use.object];
        std::string_view name = textOf(object.element, "name");
        name = object.told.name.empty() ? name : object.told.name;
        name = use.told.name.empty() ? name : use.told.name;
        Node node{std::string(name),
                  parent,
                  use.local,
                  none,
                  use.told.hidden || isCuraModifier(object.element) ? hiddenFlag : NodeFlags{0},
                  object.properties};
        if (object.pieces.size() == 1) {
            if (const auto& [mesh, told] = object.pieces.front();
                told.name.empty() || name.empty() || told.name == name) {
                node.name = name.empty() ? told.name : name;
                node.mesh = mesh;
                node.flags |= told.hidden ? hiddenFlag : 0;
                return scene_.addNode({.node = std::move(node), .placeholder = true});
            }
        }
        const bool onlyPlaces = name.empty() && !object.properties && object.components.size() == 1;
        const NodeId id = scene_.addNode({.node = std::move(node), .helper = onlyPlaces, .placeholder = true});
        for (const auto& [mesh, told] : object.pieces) {
            scene_.addNode({.node = {std::string(told.name), id, {}, mesh, told.hidden ? hiddenFlag : NodeFlags{0}},
                            .placeholder = true});
        }
        return id;
    }

    void place(std::span<const Use> items) {
        std::vector<std::pair<const Use*, NodeId>> waiting; // with their parents, the next one last
        const auto await = [&](std::span<const Use> uses, NodeId parent) {
            for (const Use& use : std::views::reverse(uses)) {
                waiting.emplace_back(&use, parent);
            }
        };
        await(items, none);
        while (!waiting.empty()) {
            const auto [use, parent] = waiting.back();
            waiting.pop_back();
            await(objects_[use->object].components, addNode(*use, parent));
        }
    }

    const Source& source_;
    SceneBuilder& scene_;
    Package package_;
    const ModelPart& root_;
    Paints paints_;
    std::map<std::uint32_t, SlicerObject> slicerObjects_;
    AssetPtr asset_;
    std::deque<Object> objects_;
    std::map<Xml, std::uint32_t> numbers_; ///< of the objects, by their elements
};

} // namespace
} // namespace three_mf

void readThreeMf(const Source& source, SceneBuilder& scene) {
    three_mf::BuildReader(source, scene).read();
}

} // namespace lariat
