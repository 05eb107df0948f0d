#include "core/io/import/readers.h"

#include "core/base/limits.h"
#include "core/io/import/dxf/shapes.h"
#include "core/io/import/node_graph.h"
#include "core/math/decompose.h"

#include <deque>

namespace lariat {
namespace dxf {
namespace {

/// As 0xRRGGBB. From 10 to 249 the colours go round in 24 hues, each in five shades that are pure and then pale.
std::uint32_t colourOfIndex(int index) {
    constexpr std::array<std::uint32_t, 10> first{0xffffff, 0xff0000, 0xffff00, 0x00ff00, 0x00ffff,
                                                  0x0000ff, 0xff00ff, 0xffffff, 0x808080, 0xc0c0c0};
    if (index < 10) {
        return first.at(index);
    }
    if (index >= 250) {
        return 0x010101 * std::array<std::uint32_t, 6>{0x33, 0x5b, 0x84, 0xad, 0xd6, 0xff}.at(index - 250);
    }
    const double shade = std::array{255, 165, 127, 76, 38}.at(index % 10 / 2);
    const int hue = index / 10 - 1;
    const auto channel = [&](int ownHue) {
        const int apart = std::abs((hue - ownHue + 36) % 24 - 12);
        const double pure = std::clamp((8 - apart) / 4.0, 0.0, 1.0);
        return static_cast<std::uint32_t>(shade * (index % 2 == 0 ? pure : (1 + pure) / 2));
    };
    return channel(0) << 16 | channel(8) << 8 | channel(16);
}

/// Of `$INSUNITS`. Nothing for none, or for one that no model is in.
std::optional<double> metresOfUnit(int code) {
    static const std::map<int, double> metres{{1, 0.0254}, {2, 0.3048}, {3, 1609.344},      {4, 0.001},
                                              {5, 0.01},   {6, 1},      {7, 1000},          {10, 0.9144},
                                              {13, 1e-6},  {14, 0.1},   {21, 1200.0 / 3937}};
    return metres.contains(code) ? std::optional(metres.at(code)) : std::nullopt;
}

/// Gathers the drawing and its blocks, with a mesh for each layer of each, and then places them.
class DrawingReader {
public:
    DrawingReader(const Source& source, SceneBuilder& scene) : source_(source), scene_(scene) {}

    void read() {
        if (source_.bytes.startsWith("AutoCAD Binary DXF")) {
            throw Error(Text::tr("It is a binary DXF. Save it as an ASCII one."));
        }
        scene_.setUp(UpAxis::Z);
        const QString& chosen = source_.options.encoding;
        const QByteArray text =
            decodeText(source_.bytes, chosen.isEmpty() ? codePageOf(source_.bytes) : chosen, source_.warnings);
        Records records(viewOf(text));
        while (const std::optional<Record> record = records.next()) {
            source_.progress.report(text.size() - records.bytesLeft(), 2 * text.size());
            take(*record, records);
        }
        NodeGraph graph;
        for (Block& block : blocks_) {
            std::vector<std::uint32_t> inner(block.inserts.size());
            std::ranges::transform(block.inserts, inner.begin(), &Insert::block);
            graph.add(inner);
            for (auto& [layer, unbuilt] : std::exchange(block.unbuilt, {})) {
                if (const MeshId mesh = scene_.addMesh(std::move(unbuilt).build({}, MeshBuilder::Vertices::Weld));
                    mesh != none) {
                    block.meshes.emplace_back(layer, mesh);
                }
            }
        }
        scene_.reserveNodes(graph.countFrom(std::array{0U}));
        place();
        tellOfLeftOut();
    }

private:
    struct Layer {
        std::string name;
        MaterialId material = none;
        bool isOff = false;
        bool isFrozen = false; ///< which also hides what its inserts hold on other layers
        PropertiesPtr properties{};
    };
    struct Insert {
        std::uint32_t block = 0;
        std::uint32_t layer = 0;
        MaterialId material = none; ///< of what takes its colour from the insert
        Affine local{};
    };
    struct Block {
        std::string name{};
        Vec3 base{0.0};
        bool isThere = false;                           ///< it is defined, and in this file
        std::map<std::uint32_t, MeshBuilder> unbuilt{}; ///< by layer
        std::vector<std::pair<std::uint32_t, MeshId>> meshes{};
        std::vector<Insert> inserts{};
        std::map<std::string_view, std::size_t> unread{}; ///< by kind of entity
        bool isUsed = false;
    };

    void take(const Record& record, Records& records) {
        if (record.type == "SECTION") {
            section_ = record.text(2);
            current_ = 0;
            readUnit(record);
        } else if (section_ == "TABLES" && record.type == "LAYER") {
            constexpr int frozenFlag = 1;
            Layer& layer = layers_[layerCalled(record.text(2))];
            layer.material = ownMaterialOf(record);
            layer.isFrozen = (record.integer(70) & frozenFlag) != 0;
            layer.isOff = layer.isFrozen || record.integer(62) < 0;
        } else if (section_ == "BLOCKS" && record.type == "BLOCK") {
            current_ = blockCalled(record.text(2));
            blocks_[current_].base = record.point(10);
            blocks_[current_].isThere = (record.integer(70) & externalFlag) == 0;
        } else if (section_ == "BLOCKS" || section_ == "ENTITIES") {
            std::vector<Record> vertices;
            while (records.nextType() == "VERTEX") {
                vertices.push_back(records.next().value());
            }
            takeEntity(record, vertices);
        }
    }

    void readUnit(const Record& section) {
        const auto name = std::ranges::find(section.groups, "$INSUNITS", &Group::value);
        if (section.groups.end() - name > 1) {
            if (const std::optional<double> metres = metresOfUnit(integerIn(name[1]))) {
                scene_.setUnit(*metres);
            }
        }
    }

    void takeEntity(const Record& entity, std::span<const Record> vertices) {
        constexpr std::array noThings{"ENDSEC", "ENDBLK", "SEQEND", "VIEWPORT", "ATTDEF"};
        const bool isOnPaper = entity.integer(67) == 1;
        if (std::ranges::count(noThings, entity.type) > 0 || isOnPaper || entity.integer(60) == 1) {
            return;
        }
        const std::uint32_t layer = layerCalled(entity.text(8));
        const auto materialOf = [&](const Record& record) {
            const MaterialId own = ownMaterialOf(record);
            if (own != none || record.integer(62, byLayer) == 0) {
                return own;
            }
            return layer == 0 && current_ != 0 ? ofInsertsLayer_ : layers_[layer].material;
        };
        if (entity.type == "INSERT") {
            addInserts(entity, {blockCalled(entity.text(2)), layer, materialOf(entity)});
            return;
        }
        try {
            if (!addShape(entity, vertices, materialOf, blocks_[current_].unbuilt[layer])) {
                ++blocks_[current_].unread[entity.type];
            }
        } catch (const Error& damage) {
            source_.warnings.add(
                Text::tr("A damaged %1 was left out. %2").arg(toQString(entity.type), messageOf(damage)));
        }
    }

    /// One entity may place its block in rows and columns.
    void addInserts(const Record& entity, Insert insert) {
        const std::int64_t columns = std::max(entity.integer(70), 1);
        const std::int64_t count = columns * std::max(entity.integer(71), 1);
        limits::requireNodes(insertCount_ += count);
        const Affine frame = entity.fromOwnPlane() *
                             Affine{rotationAbout(unitAxis(2), glm::radians(entity.number(50))), entity.point(10)};
        const Affine scale = Affine::scale({entity.number(41, 1), entity.number(42, 1), entity.number(43, 1)});
        const Vec3 spacing(entity.number(44), entity.number(45), 0);
        for (std::int64_t i = 0; i < count; ++i) {
            insert.local = frame * Affine::translate(Vec3(i % columns, i / columns, 0) * spacing) * scale;
            blocks_[current_].inserts.push_back(insert);
        }
    }

    /// `none` if it takes its colour from elsewhere.
    MaterialId ownMaterialOf(const Record& record) {
        const int index = std::abs(record.integer(62, byLayer));
        if (record.text(420).empty() && (index == 0 || index >= byLayer)) {
            return none;
        }
        const std::uint32_t rgb = record.text(420).empty() ? colourOfIndex(index) : record.integer(420) & 0xffffff;
        const auto [entry, isNew] = materials_.try_emplace(rgb);
        if (isNew) {
            Material material;
            material.colour = {colourOfBytes({rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff}), 1};
            material.name = hexColour(material.colour).toUpper().toStdString();
            entry->second = scene_.addMaterial(std::move(material));
        }
        return entry->second;
    }

    std::uint32_t layerCalled(std::string_view name) {
        const auto [entry, isNew] = layerNumbers_.try_emplace(lowered(unescaped(name)), layers_.size());
        if (isNew) {
            layers_.push_back({unescaped(name)});
        }
        return entry->second;
    }

    std::uint32_t blockCalled(std::string_view name) {
        const auto [entry, isNew] = blockNumbers_.try_emplace(lowered(unescaped(name)), blocks_.size());
        if (isNew) {
            blocks_.push_back({unescaped(name)});
        }
        return entry->second;
    }

    NodeId addNode(std::string_view name, NodeId parent, const Affine& local, MeshId mesh, std::uint32_t number) {
        Layer& layer = layers_[number];
        if (!layer.properties) {
            layer.properties = scene_.properties().copy(std::array{Property{"layer", layer.name}});
        }
        return scene_.addNode(
            {.node = {std::string(name), parent, local, mesh,
                      (mesh == none ? layer.isFrozen : layer.isOff) ? hiddenFlag : NodeFlags{0}, layer.properties},
             .placeholder = true});
    }

    /// What stands for `material` in the block of `insert`.
    [[nodiscard]] MaterialId resolved(MaterialId material, const Insert& insert) const {
        if (material == ofInsertsLayer_) {
            return layers_[insert.layer].material;
        }
        return material == none ? insert.material : material;
    }

    MeshId painted(MeshId mesh, const Insert& insert) {
        std::vector<MaterialId> materials = scene_.mesh(mesh).materials;
        std::ranges::transform(materials, materials.begin(), [&](MaterialId own) { return resolved(own, insert); });
        const auto [entry, isNew] = variants_.try_emplace({mesh, materials}, mesh);
        if (isNew && materials != scene_.mesh(mesh).materials) {
            entry->second = scene_.addVariant(mesh, std::move(materials));
        }
        return entry->second;
    }

    /// What a block has on layer 0 is on the layer of its insert.
    void place() {
        for (std::vector<std::pair<Insert, NodeId>> waiting{{{}, none}}; !waiting.empty();) {
            const auto [insert, parent] = waiting.back();
            waiting.pop_back();
            source_.progress.report(0.5);
            Block& block = blocks_[insert.block];
            block.isUsed = true;
            const auto layerFor = [outer = insert.layer](std::uint32_t own) { return own == 0 ? outer : own; };
            const bool isOneObject = insert.block != 0 && block.inserts.empty() && block.meshes.size() == 1 &&
                                     layerFor(block.meshes.front().first) == insert.layer;
            const MeshId own = isOneObject ? painted(block.meshes.front().second, insert) : none;
            const NodeId id =
                insert.block == 0
                    ? none
                    : addNode(block.name, parent, insert.local * Affine::translate(-block.base), own, insert.layer);
            for (const auto& [layer, mesh] : std::span(block.meshes).subspan(isOneObject ? 1 : 0)) {
                addNode(layers_[layerFor(layer)].name, id, {}, painted(mesh, insert), layerFor(layer));
            }
            for (const Insert& inner : std::views::reverse(block.inserts)) {
                waiting.push_back(
                    {{inner.block, layerFor(inner.layer), resolved(inner.material, insert), inner.local}, id});
            }
        }
    }

    void tellOfLeftOut() const {
        std::map<std::string_view, std::size_t> counts;
        for (const Block& block : blocks_) {
            if (!block.isUsed) {
                continue;
            }
            for (const auto& [type, count] : block.unread) {
                counts[type] += count;
            }
            if (!block.isThere && &block != &blocks_.front()) {
                source_.warnings.add(Text::tr("The block “%1” is not in this file, and was left out.")
                                         .arg(toQString(block.name).left(80)));
            }
        }
        QStringList kinds;
        for (const auto& [type, count] : counts | std::views::take(20)) {
            kinds << formatCount(count) + ' ' + toQString(type).left(40);
        }
        if (!kinds.empty()) {
            source_.warnings.add(
                Text::tr("Lariat reads the faces, lines and arcs of a DXF. Left out: %1.").arg(kinds.join(", ")));
        }
    }

    static constexpr int byLayer = 256;
    static constexpr int externalFlag = 4;

    const Source& source_;
    SceneBuilder& scene_;
    /// Stands in for the colour of what a block has on layer 0, until that is placed.
    MaterialId ofInsertsLayer_ = scene_.addMaterial({.name = "By layer", .textures = {}, .variants = {}});
    std::string_view section_;
    std::vector<Layer> layers_{{"0"}};
    std::map<std::string, std::uint32_t> layerNumbers_{{"0", 0}, {"", 0}};
    std::deque<Block> blocks_ = std::deque<Block>(1); ///< the first is the drawing
    std::map<std::string, std::uint32_t> blockNumbers_;
    std::uint32_t current_ = 0;
    std::size_t insertCount_ = 0;
    std::map<std::uint32_t, MaterialId> materials_; ///< by colour
    std::map<std::pair<MeshId, std::vector<MaterialId>>, MeshId> variants_;
};

} // namespace
} // namespace dxf

void readDxf(const Source& source, SceneBuilder& scene) {
    dxf::DrawingReader(source, scene).read();
}

} // namespace lariat
