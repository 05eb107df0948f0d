#include "core/io/import/three_mf/slicers.h"

namespace lariat::three_mf {
namespace {

std::string_view settingOf(const Xml& element, const char* key) {
    return textOf(element.find_child_by_attribute("metadata", "key", key), "value");
}

SlicerObject slicerObjectOf(const Xml& element) {
    SlicerObject object{settingOf(element, "name"), {}, {}};
    for (const Xml& part : childrenOf(element, "part")) {
        const std::string_view kind = textOf(part, "subtype");
        object.components.push_back({.name = settingOf(part, "name"),
                                     .hidden = !kind.empty() && kind != "normal_part",
                                     .id = indexOf(part, "id")});
    }
    for (const Xml& volume : childrenOf(element, "volume")) {
        const std::string_view kind = settingOf(volume, "volume_type");
        object.volumes.push_back({.name = settingOf(volume, "name"),
                                  .hidden = kind.empty() ? settingOf(volume, "modifier") == "1" : kind != "ModelPart",
                                  .first = indexOf(volume, "firstid"),
                                  .last = indexOf(volume, "lastid")});
    }
    std::ranges::stable_sort(object.volumes, {}, &SlicerPart::first);
    return object;
}

} // namespace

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
