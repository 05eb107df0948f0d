#include "core/io/import/readers.h"

#include "core/io/import/ply/cursor.h"

#include <QFileInfo>

#include <glm/gtc/type_precision.hpp>

#include <array>

namespace lariat::ply {
namespace {

/// Where the values that Lariat uses are among an element's fields, under any of their usual names.
class Layout {
public:
    using Field = std::optional<std::size_t>;

    explicit Layout(const Cursor::Element& element);
    /// Also finds the range of its colours. `cursor` stands before the element's first item.
    Layout(const Cursor::Element& element, const Cursor& cursor);

    [[nodiscard]] bool hasColour() const { return colour_[0].has_value(); }
    [[nodiscard]] glm::u16vec4 colourOf(const Cursor::Item& item) const;
    void ignoreColour() { colour_ = {}; }

    std::array<Field, 3> position;
    std::array<Field, 3> normal;
    std::array<Field, 2> uv;
    std::array<Field, 2> ends; ///< of an edge
    Field corners;             ///< a list
    Field cornerUvs;           ///< a list
    Field texture;

private:
    void findColourRange(const Cursor::Element& element, Cursor cursor);

    std::array<Field, 4> colour_;
    bool coloursAreBytes_ = true;
    glm::vec4 full_{255}; ///< the value of each channel at its brightest
};

Layout::Layout(const Cursor::Element& element) {
    const auto find = [&](std::initializer_list<std::string_view> names, bool isList = false) -> Field {
        for (const std::string_view name : names) {
            const auto field = std::ranges::find(element.fields, name, &Cursor::Field::name);
            if (field != element.fields.end() && field->listLength.has_value() == isList) {
                return field - element.fields.begin();
            }
        }
        return std::nullopt;
    };
    position = {find({"x"}), find({"y"}), find({"z"})};
    normal = {find({"nx", "normal_x"}), find({"ny", "normal_y"}), find({"nz", "normal_z"})};
    uv = {find({"s", "u", "texture_u", "texture_s"}), find({"t", "v", "texture_v", "texture_t"})};
    ends = {find({"vertex1"}), find({"vertex2"})};
    corners = find({"vertex_indices", "vertex_index", "vertex_indexes"}, true);
    cornerUvs = find({"texcoord", "texcoords"}, true);
    texture = find({"texnumber"});
    colour_ = {find({"red", "diffuse_red", "r"}), find({"green", "diffuse_green", "g"}),
               find({"blue", "diffuse_blue", "b"}), find({"alpha", "diffuse_alpha", "a"})};
    coloursAreBytes_ = std::ranges::all_of(
        colour_, [&](const Field& field) { return !field || element.fields[*field].type == Cursor::Type::Uint8; });
}

Layout::Layout(const Cursor::Element& element, const Cursor& cursor) : Layout(element) {
    if (hasColour() && !coloursAreBytes_) {
        findColourRange(element, cursor);
    }
}

/// The type does not tell: floats run to 1 or to 255, and wider integers to 255 or to 65,535.
void Layout::findColourRange(const Cursor::Element& element, Cursor cursor) {
    glm::dvec4 most(0.0);
    for (std::size_t left = element.count; left > 0; --left) {
        const Cursor::Item& item = cursor.read(element);
        for (int channel = 0; channel < 4; ++channel) {
            const Field& field = colour_[channel];
            most[channel] = std::max(most[channel], field ? item[*field] : 0);
        }
    }
    for (int channel = 0; channel < 4; ++channel) {
        if (const Field& field = colour_[channel]) {
            const double highest = channel == 3 ? most.a : maxComponent(Vec3(most));
            if (element.fields[*field].type >= Cursor::Type::Float && highest <= 2) {
                full_[channel] = 1;
            } else if (highest > 256) {
                full_[channel] = 65535;
            }
        }
    }
}

glm::u16vec4 Layout::colourOf(const Cursor::Item& item) const {
    glm::vec4 values = full_;
    for (int channel = 0; channel < 4; ++channel) {
        if (const Field& field = colour_[channel]) { // in this order, NaN becomes zero
            values[channel] = static_cast<float>(std::min(std::max(0.0, item[*field]), double{full_[channel]}));
        }
    }
    return coloursAreBytes_ ? displayColour(glm::u8vec4(values)) : displayColour(values / full_);
}

using Element = Cursor::Element;
using Item = Cursor::Item;

double valueOf(const Item& item, const Layout::Field& field) {
    return field ? item[*field] : 0;
}

/// Only binary floats are known to have lost digits already.
MeshBuilder::Precision precisionOf(const Element& vertices, const Layout& layout, const Cursor& cursor) {
    const bool floats = layout.position[0] && vertices.fields[*layout.position[0]].type == Cursor::Type::Float;
    return floats && !cursor.isText() ? MeshBuilder::Precision::Float : MeshBuilder::Precision::Double;
}

class PlyReader {
public:
    PlyReader(const Source& source, SceneBuilder& scene) : source_(source), scene_(scene) {}

    void read() {
        Cursor cursor(source_);
        textures_ = cursor.textures();
        isTextured_ = wearsTextures(cursor);
        std::vector<std::pair<const Element*, Cursor>> early; // the elements before the vertices that they refer to
        for (const Element& element : cursor.elements()) {
            if (element.name == "vertex" && used_.empty()) {
                readVertices(element, cursor);
            } else if (used_.empty() && element.count > 0 && early.size() < mostEarlyElements) {
                early.emplace_back(&element, cursor);
                forEachItem(element, cursor, [](const Item&) {});
            } else {
                readPrimitives(element, cursor);
            }
        }
        for (auto& [element, start] : early) {
            readPrimitives(*element, start);
        }
        if (cursor.hasSpareText()) {
            source_.warnings.add(Text::tr("It has more values than its header lists, so it may have been misread."));
        }
        // PLY has no element for points: they are the vertices that nothing else uses.
        for (std::uint32_t vertex = 0; vertex < used_.size(); ++vertex) {
            if (used_[vertex] == 0) {
                mesh_.addPoint(vertex);
            }
        }
        const bool sharesNone = cornerCount_ > 0 && mesh_.vertexCount() >= cornerCount_;
        const MeshId mesh = scene_.addMesh(
            std::move(mesh_).build({}, sharesNone ? MeshBuilder::Vertices::Weld : MeshBuilder::Vertices::Keep));
        scene_.addNode({.node = {.name = {}, .mesh = mesh}});
    }

private:
    static constexpr std::size_t mostEarlyElements = 16;

    template <class Visit>
    void forEachItem(const Element& element, Cursor& cursor, const Visit& visit) {
        for (std::size_t item = 0; item < element.count && !element.fields.empty(); ++item) {
            if (item % 65536 == 0) {
                source_.progress.report(0.8 * cursor.fraction());
            }
            visit(cursor.read(element));
        }
    }

    void readVertices(const Element& element, Cursor& cursor) {
        const Layout layout(element, cursor);
        if (!layout.position[0]) {
            throw Error(Text::tr("Its vertices have no property “x”."));
        }
        mesh_ = MeshBuilder(precisionOf(element, layout, cursor));
        mesh_.reserve(element.count);
        verticesHaveUvs_ = layout.uv[0].has_value();
        verticesHaveColours_ = layout.hasColour() && !(isTextured_ && verticesHaveUvs_);
        const auto vectorOf = [](const Item& item, const std::array<Layout::Field, 3>& fields) {
            return Vec3(valueOf(item, fields[0]), valueOf(item, fields[1]), valueOf(item, fields[2]));
        };
        forEachItem(element, cursor, [&](const Item& item) {
            mesh_.addVertex(vectorOf(item, layout.position));
            if (layout.normal[0]) {
                const Vec3 normal = vectorOf(item, layout.normal);
                mesh_.setNormal(inRange(normal) ? normal : Vec3(0.0));
            }
            if (verticesHaveUvs_) {
                mesh_.setUv({toFloat(valueOf(item, layout.uv[0])), toFloat(1 - valueOf(item, layout.uv[1]))});
            }
            if (verticesHaveColours_) {
                mesh_.setColour(layout.colourOf(item));
            }
        });
        used_.resize(element.count);
    }

    /// Of one white or grey, as faces are that MeshLab saves beside coloured vertices.
    static bool isUnpainted(const Element& element, const Layout& layout, Cursor cursor) {
        const glm::u16vec4 first = element.count > 0 ? layout.colourOf(cursor.read(element)) : glm::u16vec4(0);
        for (std::size_t item = 1; item < element.count; ++item) {
            if (layout.colourOf(cursor.read(element)) != first) {
                return false;
            }
        }
        return element.count > 1 && first.r == first.g && first.g == first.b;
    }

    /// Whether its faces wear textures. A scan has the same colours in its vertices too, which would darken them.
    bool wearsTextures(const Cursor& cursor) {
        const auto hasUvs = [](const Element& element) {
            const Layout layout(element);
            return layout.uv[0] || layout.cornerUvs;
        };
        const auto isThere = [&](const QString& file) { return source_.sidecars.image(file) != nullptr; };
        return !textures_.empty() && std::ranges::any_of(cursor.elements(), hasUvs) &&
               std::ranges::all_of(textures_, isThere);
    }

    void readPrimitives(const Element& element, Cursor& cursor) {
        Layout layout(element, cursor);
        if (layout.hasColour() && verticesHaveColours_ && isUnpainted(element, layout, cursor)) {
            layout.ignoreColour();
        }
        if (element.name == "face" && element.count > 0) {
            if (!layout.corners) {
                throw Error(Text::tr("Its faces have no property “vertex_indices”."));
            }
            mesh_.reserve(0, 3 * element.count);
            forEachItem(element, cursor, [&](const Item& item) { addFace(item.list(*layout.corners), item, layout); });
        } else if (element.name == "edge" && layout.ends[0] && layout.ends[1]) {
            forEachItem(element, cursor, [&](const Item& item) {
                addFace(std::array{item[*layout.ends[0]], item[*layout.ends[1]]}, item, layout);
            });
        } else if (element.name == "tristrips" && layout.corners) {
            forEachItem(element, cursor,
                        [&](const Item& item) { addStrips(item.list(*layout.corners), item, layout); });
        } else {
            forEachItem(element, cursor, [](const Item&) {});
        }
    }

    /// A negative index ends one strip and starts the next.
    void addStrips(std::span<const double> strip, const Item& item, const Layout& layout) {
        for (std::size_t i = 0, start = 0; i < strip.size(); ++i) {
            if (strip[i] < 0) {
                start = i + 1;
            } else if (const std::size_t odd = (i - start) % 2; i >= start + 2) {
                addFace(std::array{strip[i - 2 + odd], strip[i - 1 - odd], strip[i]}, item, layout);
            }
        }
    }

    void addFace(std::span<const double> indices, const Item& item, const Layout& layout) {
        const std::span<const double> uvs = layout.cornerUvs ? item.list(*layout.cornerUvs) : std::span<const double>();
        const bool hasUvs = uvs.size() == 2 * indices.size();
        const MaterialId material = hasUvs || verticesHaveUvs_ ? materialFor(valueOf(item, layout.texture)) : none;
        const bool wearsTexture = isTextured_ && material != none;
        corners_.resize(indices.size());
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            if (!(indices[corner] >= 0 && indices[corner] < static_cast<double>(used_.size()))) {
                corners_[corner] = none;
                continue;
            }
            const auto vertex = static_cast<std::uint32_t>(indices[corner]);
            used_[vertex] = 1;
            corners_[corner] = hasUvs || layout.hasColour() ? mesh_.addCopy(vertex) : vertex;
            if (hasUvs) {
                mesh_.setUv({toFloat(uvs[2 * corner]), toFloat(1 - uvs[2 * corner + 1])});
            }
            if (layout.hasColour() || (hasUvs && wearsTexture && verticesHaveColours_)) {
                mesh_.setColour(wearsTexture ? linearColour(glm::vec4(1)) : layout.colourOf(item));
            }
        }
        cornerCount_ += indices.size();
        mesh_.addFace(corners_, material);
    }

    MaterialId materialFor(double texture) {
        if (!(texture >= 0 && texture < static_cast<double>(textures_.size()))) {
            return none;
        }
        const auto [entry, fresh] = materials_.try_emplace(static_cast<qsizetype>(texture));
        if (fresh) {
            const QString& file = textures_.at(entry->first);
            Material material;
            material.name = QFileInfo(QString(file).replace('\\', '/')).completeBaseName().toStdString();
            material.colour = glm::vec4(1);
            material.textures[Material::BaseColour].image = source_.sidecars.image(file);
            entry->second = scene_.addMaterial(std::move(material));
        }
        return entry->second;
    }

    const Source& source_;
    SceneBuilder& scene_;
    MeshBuilder mesh_;
    std::vector<std::uint8_t> used_; ///< for each of the file's vertices, whether a face or an edge names it
    bool verticesHaveUvs_ = false;
    bool verticesHaveColours_ = false;
    bool isTextured_ = false;
    std::vector<std::uint32_t> corners_;
    std::size_t cornerCount_ = 0;
    QStringList textures_;
    std::map<qsizetype, MaterialId> materials_; ///< by texture
};

} // namespace

} // namespace lariat::ply

void lariat::readPly(const Source& source, SceneBuilder& scene) {
    ply::PlyReader(source, scene).read();
}
