#include "core/operations/viewing.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/operations/addresses.h"
#include "core/operations/sections.h"
#include "core/operations/states.h"

namespace lariat::op {
namespace {

Edit sectionEdit(const Scene& scene, const std::optional<Section>& section, const QString& label) {
    if (section && (section->box.empty() || !section->inRange())) {
        throw Error(Text::tr("A section's second corner must nowhere be below its first, and both within 10¹⁵."));
    }
    Edit edit(scene, label);
    edit.section.emplace(section);
    return edit;
}

NodeId storeyCalled(const Scene& scene, const QString& text) {
    for (const NodeId storey : storeysOf(scene)) {
        if (scene.name(storey) == text.toStdString()) {
            return storey;
        }
    }
    const NodeId id = Addresses(scene).find(text);
    if (id == none) {
        throw Error(Text::tr("There is no storey \"%1\".").arg(text));
    }
    return id;
}

} // namespace

Parameters SetSection::parameters() {
    return {parameter::point(section.box.min, Text::tr("From")), parameter::point(section.box.max, Text::tr("To")),
            parameter::degrees(section.turn, Text::tr("Turn")).orLeftOut()};
}

Edit SetSection::run(const Subject& subject) const {
    return sectionEdit(subject.scene(), section, Text::tr("Set section"));
}

Parameters SectionAtStorey::parameters() {
    return {parameter::text(storey, {}, "STOREY"), parameter::length(height, Text::tr("Cut at")).orLeftOut()};
}

Edit SectionAtStorey::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    return sectionEdit(scene, sectionAtStorey(scene, storeyCalled(scene, storey), height), Text::tr("Cut at a storey"));
}

Edit EndSection::run(const Subject& subject) {
    return sectionEdit(subject.scene(), std::nullopt, Text::tr("End section"));
}

Parameters KeepView::parameters() {
    return {parameter::text(name, Text::tr("Name")),
            parameter::point(camera.eye, {}),
            parameter::point(camera.target, {}),
            parameter::point(camera.up, {}).orLeftOut(),
            parameter::number(camera.fov, {}, "FOV", 1e-6, 179.9).orLeftOut(),
            parameter::length(camera.height, {}).orLeftOut()};
}

Edit KeepView::run(const Subject& subject) const {
    if (!camera.valid()) {
        throw Error(Text::tr("A view's eye must stand apart from its target, and not look along its up direction."));
    }
    return storeView(subject.scene(), name.toStdString(), camera, subject.section);
}

Parameters ShowView::parameters() {
    return {parameter::text(name, Text::tr("Name"))};
}

Edit ShowView::run(const Subject& subject) const {
    const std::vector<NamedView>& views = subject.scene().data().views;
    const auto view = std::ranges::find(views, name.toStdString(), &NamedView::name);
    if (view == views.end()) {
        throw Error(Text::tr("There is no view \"%1\".").arg(name));
    }
    return showView(subject.scene(), *view);
}

Parameters RemoveView::parameters() {
    return {parameter::text(name, Text::tr("Name"))};
}

Edit RemoveView::run(const Subject& subject) const {
    return removeView(subject.scene(), name.toStdString());
}

} // namespace lariat::op
