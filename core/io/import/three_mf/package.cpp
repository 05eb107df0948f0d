#include "core/io/import/three_mf/package.h"

#include <QUrl>

namespace lariat::three_mf {
namespace {

std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

/// A package's paths are URIs whose case makes no difference.
QString plainSpelling(const QString& path) {
    const QString plain = QUrl::fromPercentEncoding(path.toUtf8()).replace('\\', '/').toLower();
    return plain.startsWith('/') ? plain.sliced(1) : plain;
}

/// Refuses a model whose shapes would be wrong or missing without an extension that we lack.
void checkExtensions(const Xml& model, Warnings& warnings) {
    for (const QString& prefix : toQString(textOf(model, "requiredextensions")).simplified().split(' ')) {
        const QString space = model.attribute(("xmlns:" + prefix).toUtf8().constData()).value();
        const auto isAny = [&](std::initializer_list<const char*> names) {
            return std::ranges::any_of(names, [&](const char* name) { return space.contains(name); });
        };
        if (isAny({"/beamlattice/", "/slice/"})) { // these leave the meshes as they are
            warnings.add(Text::tr("What the 3MF extension %1 adds was left out.").arg(space.left(200)));
        } else if (!prefix.isEmpty() && !isAny({"/core/", "/material/", "/production/", "/trianglesets/"})) {
            throw Error(Text::tr("It requires the 3MF extension %1, which Lariat does not support. Export it again as "
                                 "plain meshes.")
                            .arg((space.isEmpty() ? prefix : space).left(200)));
        }
    }
}

QByteArray zipBytesOf(const Source& source) {
    if (!isZip(source.bytes)) {
        throw Error(Text::tr("It is not a 3MF file, which is a ZIP archive."));
    }
    return source.bytes;
}

std::string_view settingOf(const Xml& element, const char* key) {
    return textOf(element.find_child_by_attribute("metadata", "key", key), "value");
}

SlicerObject slicerObjectOf(const Xml& element) {
    SlicerObject object{settingOf(element, "name"), {}, {}};
    for (const Xml& part : childrenOf(element, "part")) {
        const std::string_view kind = textOf(part, "subtype");
        object.components.push_back({.name = settingOf(part, "name"),
                                     .hidden = !kind.empty() && kind != "normal_part",
                                     .cuts = kind == "negative_part",
                                     .id = indexOf(part, "id")});
    }
    for (const Xml& volume : childrenOf(element, "volume")) {
        const std::string_view kind = settingOf(volume, "volume_type");
        object.volumes.push_back({.name = settingOf(volume, "name"),
                                  .hidden = kind.empty() ? settingOf(volume, "modifier") == "1" : kind != "ModelPart",
                                  .cuts = kind == "NegativeVolume",
                                  .first = indexOf(volume, "firstid"),
                                  .last = indexOf(volume, "lastid")});
    }
    std::ranges::stable_sort(object.volumes, {}, &SlicerPart::first);
    return object;
}

} // namespace

std::string_view nameOf(const Xml& element) {
    return withoutPrefix(element.name());
}

std::vector<Xml> childrenOf(const Xml& element, std::string_view name) {
    std::vector<Xml> children;
    for (const Xml& child : element) {
        if (nameOf(child) == name) {
            children.push_back(child);
        }
    }
    return children;
}

Xml childOf(const Xml& element, std::string_view name) {
    return element.find_child([&](const Xml& child) { return nameOf(child) == name; });
}

std::string_view textOf(const Xml& element, std::string_view attribute) {
    return element.find_attribute([&](const auto& each) { return withoutPrefix(each.name()) == attribute; }).value();
}

double numberIn(const Xml& element, std::string_view word) {
    const std::optional<double> number = toNumber(trimmed(word));
    if (!number) {
        throw Error(Text::tr("A <%1> in its model has “%2” where a number belongs.")
                        .arg(toQString(nameOf(element)), toQString(word).left(40)));
    }
    return *number;
}

std::vector<double> numbersOf(const Xml& element, std::string_view attribute) {
    std::vector<double> numbers;
    Words words(textOf(element, attribute));
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        numbers.push_back(numberIn(element, word));
    }
    return numbers;
}

std::uint32_t indexFrom(double number) {
    return number >= 0 && number < ~0U ? static_cast<std::uint32_t>(number) : ~0U;
}

std::uint32_t indexOf(const Xml& element, std::string_view attribute, std::uint32_t fallback) {
    const std::string_view word = textOf(element, attribute);
    return word.empty() ? fallback : indexFrom(numberIn(element, word));
}

Package::Package(const Source& source) : source_(source), archive_(zipBytesOf(source)) {
    for (const QString& name : archive_.names()) {
        names_.try_emplace(plainSpelling(name), name);
    }
}

std::optional<QByteArray> Package::bytes(std::string_view path) {
    const auto found = names_.find(plainSpelling(toQString(path)));
    return found == names_.end() ? std::nullopt : std::optional(archive_.read(found->second));
}

Xml Package::xml(std::string_view path) {
    const auto [entry, isNew] = parsed_.try_emplace(plainSpelling(toQString(path)));
    auto& [text, document] = entry->second;
    if (isNew && names_.contains(entry->first)) {
        text = source_.decode(archive_.read(names_[entry->first]));
        const pugi::xml_parse_result result =
            document.load_buffer_inplace(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        if (result.status == pugi::status_out_of_memory) {
            throw std::bad_alloc();
        }
        if (!result) { // parsing has written over the text
            const QByteArray before = source_.decode(archive_.read(names_[entry->first])).left(result.offset);
            throw Error(Text::tr("Line %1 of its part %2 is not valid XML: %3.")
                            .arg(QString::number(before.count('\n') + 1), names_[entry->first], result.description()));
        }
    }
    return document.document_element();
}

const ModelPart& Package::part(std::string_view path) {
    const Xml model = xml(path);
    if (nameOf(model) != "model") {
        throw Error(Text::tr("The 3MF package lacks its model %1.").arg(toQString(path).left(200)));
    }
    const auto [entry, isNew] = parts_.try_emplace(model, ModelPart{model});
    if (isNew) {
        checkExtensions(model, source_.warnings);
        for (const Xml& resource : childOf(model, "resources")) {
            entry->second.resources.try_emplace(indexOf(resource, "id"), resource);
        }
        entry->second.resources.erase(~0U);
    }
    return entry->second;
}

const ModelPart& Package::root() {
    for (const Xml& relationship : xml("_rels/.rels")) {
        if (textOf(relationship, "Type").ends_with("/3dmodel")) {
            return part(textOf(relationship, "Target"));
        }
    }
    return part("3D/3dmodel.model");
}

std::map<std::uint32_t, SlicerObject> readSlicerObjects(Package& package, Warnings& warnings) {
    std::map<std::uint32_t, SlicerObject> objects;
    for (const char* path : {"Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"}) {
        try {
            for (const Xml& element : childrenOf(package.xml(path), "object")) {
                objects.try_emplace(indexOf(element, "id"), slicerObjectOf(element));
            }
        } catch (const Error& error) {
            warnings.add(Text::tr("The slicer's names of parts were left out, and its modifiers are shown. %1")
                             .arg(messageOf(error)));
        }
    }
    return objects;
}

} // namespace lariat::three_mf
