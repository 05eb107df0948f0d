#pragma once

#include "core/io/import/archive.h"
#include "core/io/import/source.h"

#include <pugixml.hpp>

namespace lariat::three_mf {

using Xml = pugi::xml_node;

// Names are compared without their prefixes, which each file chooses for itself.

[[nodiscard]] std::string_view nameOf(const Xml& element);
[[nodiscard]] std::vector<Xml> childrenOf(const Xml& element, std::string_view name);
/// Null if there is none.
[[nodiscard]] Xml childOf(const Xml& element, std::string_view name);
/// Empty if there is none.
[[nodiscard]] std::string_view textOf(const Xml& element, std::string_view attribute);

/// Throws `Error` if `word`, which stands in `element`, is no number.
[[nodiscard]] double numberIn(const Xml& element, std::string_view word);
/// An attribute's numbers, which spaces set apart.
[[nodiscard]] std::vector<double> numbersOf(const Xml& element, std::string_view attribute);
/// An id or an index. `none` if the number cannot be one.
[[nodiscard]] std::uint32_t indexFrom(double number);
/// The same of an attribute, or `fallback` if it is absent.
[[nodiscard]] std::uint32_t indexOf(const Xml& element, std::string_view attribute, std::uint32_t fallback = ~0U);

/// One of a package's model files. Each numbers its resources by itself.
struct ModelPart {
    Xml model;
    std::map<std::uint32_t, Xml> resources{};

    /// Null if there is none.
    [[nodiscard]] Xml resource(std::uint32_t id) const {
        const auto found = resources.find(id);
        return found == resources.end() ? Xml() : found->second;
    }
};

/// The files of a 3MF archive, each parsed once. Failures are an `Error` with the cause.
class Package {
public:
    explicit Package(const Source& source);

    /// The part that holds the build.
    [[nodiscard]] const ModelPart& root();
    [[nodiscard]] const ModelPart& part(std::string_view path);
    /// The top element of an XML file, or null if there is no such file.
    [[nodiscard]] Xml xml(std::string_view path);
    [[nodiscard]] std::optional<QByteArray> bytes(std::string_view path);

private:
    struct Parsed {
        QByteArray text; ///< which the document points into
        pugi::xml_document document;
    };

    const Source& source_;
    Archive archive_;
    std::map<QString, QString> names_; ///< in the archive, by their plain spelling
    std::map<QString, Parsed> parsed_;
    std::map<Xml, ModelPart> parts_;
};

/// What a slicer's project says of one part of an object.
struct SlicerPart {
    std::string_view name;
    bool hidden = false; ///< it cuts, or changes how others are printed, and is not printed itself
    bool cuts = false;
    std::uint32_t id = 0;    ///< of the component's object, in Bambu Studio
    std::uint32_t first = 0; ///< the first and last of the object's triangles, in PrusaSlicer
    std::uint32_t last = 0;
};

struct SlicerObject {
    std::string_view name;
    std::vector<SlicerPart> components;
    std::vector<SlicerPart> volumes; ///< in the order of their triangles
};

/// What PrusaSlicer, Bambu Studio and their kin keep beside the model, by the ids of the root part's objects.
[[nodiscard]] std::map<std::uint32_t, SlicerObject> readSlicerObjects(Package& package, Warnings& warnings);

} // namespace lariat::three_mf
