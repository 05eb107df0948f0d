#include "core/io/import/assimp/collada.h"

#include "core/mesh/triangulate.h"

#include <pugixml.hpp>

#include <set>

namespace lariat::assimp {
namespace {

using Element = pugi::xml_node;

std::vector<Element> elementsAt(const Element& from, const char* path) {
    std::vector<Element> elements;
    for (const pugi::xpath_node& found : from.select_nodes(path)) {
        elements.push_back(found.node());
    }
    return elements;
}

std::vector<double> numbersIn(const Element& element) {
    std::vector<double> numbers;
    for (Words words(element.child_value()); const std::optional<double> number = words.number();) {
        numbers.push_back(*number);
    }
    return numbers;
}

void setAttribute(Element element, const char* name, const std::string& value) {
    element.remove_attribute(name);
    element.append_attribute(name) = value.c_str();
}

std::string_view attributeOf(const Element& element, const char* name) {
    return element.attribute(name).value();
}

/// The id that an attribute's URL names.
std::string targetOf(const Element& element, const char* name) {
    const std::string_view url = attributeOf(element, name);
    return std::string(url.substr(url.starts_with('#') ? 1 : 0));
}

Element childOrNew(Element parent, const char* name) {
    return parent.child(name).empty() ? parent.append_child(name) : parent.child(name);
}

/// As RenderMan has it: points slide along the second axis, so far that the first turns by the angle.
void skewToMatrix(Element skew) {
    std::vector<double> n = numbersIn(skew);
    n.resize(7);
    const Vec3 turned(n[1], n[2], n[3]);
    const Vec3 slide = unitOr({n[4], n[5], n[6]}, unitAxis(0));
    const Vec3 across = unitOr(turned - slide * glm::dot(turned, slide), Vec3(0.0));
    const double before = std::atan2(glm::dot(turned, slide), glm::dot(turned, across));
    const Mat3 m =
        Mat3(1.0) + glm::outerProduct(slide, across) * (std::tan(before + glm::radians(n[0])) - std::tan(before));
    QByteArray text;
    for (int row = 0; row < 3; ++row) {
        for (const double value : {m[0][row], m[1][row], m[2][row], 0.0}) {
            text += QByteArray::number(value, 'g', 17) + ' ';
        }
    }
    skew.set_name("matrix");
    skew.text() = (text + "0 0 0 1").constData();
}

/// Puts the value of an effect's parameter where it is referred to.
void inlineParameters(const Element& effect) {
    std::map<std::string_view, Element> values;
    for (const Element& value : elementsAt(effect, ".//newparam/*[self::float or self::float3 or self::float4]")) {
        values[attributeOf(value.parent(), "sid")] = value;
    }
    for (Element reference : elementsAt(effect, "profile_COMMON/technique/*/*/param")) {
        if (const auto found = values.find(attributeOf(reference, "ref")); found != values.end()) {
            const std::string_view type = found->second.name();
            reference.set_name(type == "float" ? "float" : "color");
            reference.text() = (std::string(found->second.child_value()) + (type == "float3" ? " 1" : "")).c_str();
        }
    }
}

/// Turns a list's fans, strips and polygons with holes into polygons of three corners.
class Triangulator {
public:
    explicit Triangulator(const Element& list) : list_(list) {
        for (const Element input : list.children("input")) {
            const std::size_t offset = std::min(input.attribute("offset").as_uint(), 1000U);
            stride_ = std::max(stride_, offset + 1);
            vertexOffset_ = attributeOf(input, "semantic") == "VERTEX" ? offset : vertexOffset_;
        }
    }

    void run() {
        const std::string kind = list_.name();
        if (kind == "polygons") {
            readPositions();
        }
        for (const Element& face : elementsAt(list_, kind == "polygons" ? "ph" : "p")) {
            corners_.clear();
            std::vector<std::uint32_t> triangles;
            if (kind == "polygons") {
                triangles = aroundHoles(face);
            } else {
                addCorners(face);
                for (std::uint32_t i = 2; i < corners_.size() / stride_; ++i) {
                    const bool fan = kind == "trifans";
                    triangles.insert(triangles.end(), {fan ? 0 : i - 2 + i % 2, fan ? i - 1 : i - 1 - i % 2, i});
                }
            }
            write(triangles, face);
            list_.remove_child(face);
        }
        list_.set_name("polygons");
        setAttribute(list_, "count", std::to_string(elementsAt(list_, "p").size()));
    }

private:
    void readPositions() {
        const Element mesh = list_.parent();
        const Element input = mesh.child("vertices").find_child_by_attribute("input", "semantic", "POSITION");
        const Element source = mesh.find_child_by_attribute("source", "id", targetOf(input, "source").c_str());
        const Element accessor = source.child("technique_common").child("accessor");
        const std::vector<double> n = numbersIn(source.child("float_array"));
        const std::size_t step = std::max(accessor.attribute("stride").as_uint(), 3U);
        for (std::size_t i = accessor.attribute("offset").as_uint(); i + 2 < n.size(); i += step) {
            positions_.emplace_back(n[i], n[i + 1], n[i + 2]);
        }
    }

    void addCorners(const Element& loop) {
        for (const double index : numbersIn(loop)) {
            corners_.push_back(index >= 0 && index < none ? static_cast<std::uint32_t>(index) : none);
        }
        corners_.resize(corners_.size() / stride_ * stride_);
    }

    std::vector<std::uint32_t> aroundHoles(const Element& face) {
        std::vector<std::uint32_t> loopEnds;
        for (const Element loop : face.children()) {
            addCorners(loop);
            loopEnds.push_back(static_cast<std::uint32_t>(corners_.size() / stride_));
        }
        std::vector<Vec3> points;
        for (std::size_t i = vertexOffset_; i < corners_.size(); i += stride_) {
            if (corners_[i] >= positions_.size() || !inRange(positions_[corners_[i]])) {
                throw Error(Text::tr("A polygon with holes has a corner that is missing or past the limit."));
            }
            points.push_back(positions_[corners_[i]]);
        }
        std::vector<std::uint32_t> triangles;
        triangulate(points, loopEnds, triangles);
        return triangles;
    }

    void write(std::span<const std::uint32_t> triangles, const Element& before) {
        for (std::size_t first = 0; first < triangles.size(); first += 3) {
            std::string text;
            for (const std::uint32_t corner : triangles.subspan(first, 3)) {
                for (const std::uint32_t index : std::span(corners_).subspan(corner * stride_, stride_)) {
                    text += std::to_string(index) + ' ';
                }
            }
            list_.insert_child_before("p", before).text() = text.c_str();
        }
    }

    Element list_;
    std::size_t stride_ = 1; ///< indices for each corner
    std::size_t vertexOffset_ = 0;
    std::vector<Vec3> positions_;
    std::vector<std::uint32_t> corners_; ///< of the face in hand
};

/// Assimp gives an unbound list some other material, and prefers a material whose id is the list's symbol to the one
/// that is bound. It also takes the wrong vertices if an instance binds only some lists as an earlier one did.
/// So every list is bound, by a symbol that is no id, and each further way to dress a mesh gets materials of its own.
class Binder {
public:
    explicit Binder(Element root) : library_(childOrNew(root, "library_materials")) {
        for (const Element& material : elementsAt(root, "library_materials/material")) {
            materials_.try_emplace(material.attribute("id").value(), material);
        }
        for (const Element& list : elementsAt(root, "library_geometries/geometry/mesh/*[input][not(self::vertices)]")) {
            const std::string symbol = list.attribute("material").value();
            symbols_[list.parent().parent().attribute("id").value()].insert(symbol);
            setAttribute(list, "material", prefix + symbol);
        }
        for (const char* path : {"library_controllers/controller/morph", "library_controllers/controller/skin"}) {
            for (const Element& deformer : elementsAt(root, path)) {
                symbols_[deformer.parent().attribute("id").value()] = symbols_[targetOf(deformer, "source")];
            }
        }
        setAttribute(childOrNew(root, "library_effects").append_child("effect"), "id", plainEffect);
        Element plain = library_.append_child("material");
        setAttribute(plain, "id", plainMaterial);
        setAttribute(plain, "name", AI_DEFAULT_MATERIAL_NAME);
        setAttribute(plain.append_child("instance_effect"), "url", '#' + plainEffect);
        materials_[plainMaterial] = plain;
    }

    void bind(const Element& instance) {
        const std::string mesh = targetOf(instance, "url");
        const std::set<std::string>& symbols = symbols_[mesh];
        Element technique = childOrNew(childOrNew(instance, "bind_material"), "technique_common");
        std::map<std::string, Element> given;
        for (const Element binding : technique.children("instance_material")) {
            given[binding.attribute("symbol").value()] = binding;
        }
        const bool sole = given.size() == 1 && symbols.size() == 1; // meant for it, whatever its symbol
        std::vector<Element> bindings;
        std::vector<std::string> targets;
        for (const std::string& symbol : symbols) {
            const auto found = sole ? given.begin() : given.find(symbol);
            bindings.push_back(found != given.end() ? found->second : technique.append_child("instance_material"));
            const std::string target = found != given.end() ? targetOf(found->second, "target") : symbol;
            targets.push_back(materials_.contains(target) ? target : plainMaterial);
            setAttribute(bindings.back(), "symbol", prefix + symbol);
        }
        auto& ways = waysToDress_[mesh];
        const std::size_t way = ways.try_emplace(targets, ways.size()).first->second;
        for (std::size_t i = 0; i < bindings.size(); ++i) {
            setAttribute(bindings[i], "target",
                         '#' + (way > 0 && bindings.size() > 1 ? copyOf(targets[i], way) : targets[i]));
        }
    }

private:
    static inline const std::string prefix = "lariat-symbol-";
    static inline const std::string plainEffect = "lariat-plain-effect";
    static inline const std::string plainMaterial = "lariat-plain";

    std::string copyOf(const std::string& id, std::size_t way) {
        const std::string suffix = std::string(copyMark) + std::to_string(way);
        std::string copyId = id + suffix;
        if (!materials_.contains(copyId)) {
            const Element copy = materials_[copyId] = library_.append_copy(materials_.at(id));
            setAttribute(copy, "name", copy.attribute("name").as_string(id.c_str()) + suffix);
            setAttribute(copy, "id", copyId);
        }
        return copyId;
    }

    Element library_;
    std::map<std::string, Element> materials_;
    // By the id of a geometry or a controller.
    std::map<std::string, std::set<std::string>> symbols_;
    std::map<std::string, std::map<std::vector<std::string>, std::size_t>> waysToDress_;
};

struct ByteSink final : pugi::xml_writer {
    void write(const void* data, std::size_t size) override {
        bytes.append(static_cast<const char*>(data), static_cast<qsizetype>(size));
    }
    QByteArray bytes;
};

} // namespace

QByteArray plainCollada(const QByteArray& text, Warnings& warnings) {
    pugi::xml_document document;
    if (!document.load_buffer(text.constData(), text.size(), pugi::parse_default, pugi::encoding_utf8)) {
        return text;
    }
    const Element root = document.document_element();
    std::ranges::for_each(elementsAt(root, ".//node/skew"), skewToMatrix);
    std::ranges::for_each(elementsAt(root, "library_effects/effect"), inlineParameters);
    warnings.addCount(
        Text::tr("Materials whose own colours and values were left out for those of their effect: %1."),
        elementsAt(root, "library_materials/material[instance_effect/setparam[float|float3|float4]]").size());
    for (const Element& list : elementsAt(
             root, "library_geometries/geometry/mesh/*[self::trifans or self::tristrips or self::polygons[ph]]")) {
        Triangulator(list).run();
    }
    Binder binder(root);
    for (const Element& instance :
         elementsAt(root, ".//node/*[self::instance_geometry or self::instance_controller]")) {
        binder.bind(instance);
    }
    ByteSink sink;
    document.save(sink, "", pugi::format_raw, pugi::encoding_utf8);
    return sink.bytes;
}

} // namespace lariat::assimp
