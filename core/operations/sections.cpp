#include "core/operations/sections.h"

#include "core/math/decompose.h"
#include "core/operations/addresses.h"
#include "core/query/values.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

/// The level that its file states, wherever the model has been put since.
std::optional<double> statedFloorOf(const Scene& scene, NodeId storey) {
    const std::optional<double> level = numberIn(propertyOf(scene, storey, levelKey));
    for (const NodeId above : pathTo(scene, storey)) {
        if (const std::optional<double> unit = numberIn(propertyOf(scene, above, ifcUnitKey)); level && unit > 0.0) {
            return (scene.world(storey) * Vec3(0, 0, *level / *unit)).y;
        }
    }
    return std::nullopt;
}

/// Its stated level, unless that is far from all that it holds. Otherwise where most of its rooms, doors, walls or
/// columns stand: the first of those kinds that it has.
std::optional<double> floorOf(const Scene& scene, NodeId storey) {
    constexpr double oneStorey = 4;
    const NodeSet objects = objectsIn(scene, {storey});
    const std::optional<double> stated = statedFloorOf(scene, storey);
    const auto isNear = [&](NodeId id) {
        const Box box = scene.looseBounds(id);
        return box.min.y - oneStorey <= *stated && *stated <= box.max.y + oneStorey;
    };
    if (stated && std::any_of(objects.begin(), objects.end(), isNear)) {
        return stated;
    }
    for (const std::string_view kind : {"IfcSpace", "IfcDoor", "IfcWall", "IfcColumn", ""}) {
        std::vector<double> feet;
        for (const NodeId id : objects) {
            if (ifcClassOf(scene, id).starts_with(kind)) {
                feet.push_back(scene.looseBounds(id).min.y);
            }
        }
        if (!feet.empty()) {
            const auto middle = feet.begin() + (std::ssize(feet) - 1) / 2;
            std::ranges::nth_element(feet, middle);
            return *middle;
        }
    }
    return std::nullopt;
}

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

std::optional<Section> sectionAround(const Scene& scene, const NodeSet& nodes, const Vec3& turn) {
    const Box world = tightBounds(scene, nodes);
    if (world.empty()) {
        return std::nullopt;
    }
    const Section frame(world, turn);
    const Box bounds = frame.turned() ? boundsUnder(scene, nodes, *frame.place().inverse()) : world;
    const double room = std::max(bounds.diagonal() * 0.005, 1e-9);
    return frame.withBox({bounds.min - room, bounds.max + room});
}

std::optional<Section> sectionBehind(const Scene& scene, const Vec3& point, const Vec3& normal) {
    // The box stays upright if it can, and turns as little as it must.
    const Vec3 front = glm::normalize(normal);
    const bool level = std::abs(front.y) > 0.999999;
    const Vec3 across = level ? unitAxis(0) : glm::normalize(glm::cross(unitAxis(1), front));
    const bool square = maxComponent(magnitudes(front)) > 1 - 1e-12;
    const Vec3 turn =
        square ? Vec3(0.0)
               : eulerAngles(Mat3(glm::cross(glm::cross(front, across), front), glm::cross(front, across), front));
    const std::optional<Section> whole = sectionAround(scene, scene.shown(), turn);
    if (!whole) {
        return std::nullopt;
    }
    const std::array<Plane, 6> sides = whole->sides();
    const auto side = std::ranges::min({0, 1, 2, 3, 4, 5}, {}, [&](int i) { return glm::dot(sides[i].normal, front); });
    // A hair behind the face, so that what is cut is the solid, and not its skin.
    const double depth = sides[side](point) + whole->box.diagonal() * 1e-5;
    Box box = whole->box;
    if (side % 2 == 0) {
        box.min[side / 2] += depth;
    } else {
        box.max[side / 2] -= depth;
    }
    return whole->withBox(box);
}

std::vector<NodeId> storeysOf(const Scene& scene) {
    std::vector<std::pair<double, NodeId>> floors;
    for (const NodeId id : scene.nodes() - scene.objects()) {
        if (const auto floor = ifcClassOf(scene, id) == "IfcBuildingStorey" ? floorOf(scene, id) : std::nullopt) {
            floors.emplace_back(*floor, id);
        }
    }
    std::ranges::sort(floors);
    std::vector<NodeId> storeys;
    std::ranges::copy(floors | std::views::values, std::back_inserter(storeys));
    return storeys;
}

Section sectionAtStorey(const Scene& scene, NodeId storey, double height) {
    constexpr double slab = 0.5; // enough to keep the floor, and too little to show the storey below
    const std::optional<double> floor = floorOf(scene, storey);
    if (!floor) {
        throw Error(Text::tr("There is nothing in “%1”.").arg(QString::fromStdString(scene.name(storey))));
    }
    Section section = *sectionAround(scene, scene.shown() | objectsIn(scene, {storey}));
    section.box.min.y = *floor - slab;
    section.box.max.y = *floor + height;
    return section;
}

Parameters op::SetSection::parameters() {
    return {parameter::point(section.box.min, Text::tr("From")).as(Parameter::LowCorner),
            parameter::point(section.box.max, Text::tr("To")).as(Parameter::HighCorner),
            parameter::degrees(section.turn, Text::tr("Turn")).orLeftOut()};
}

Edit op::SetSection::run(const Subject& subject) const {
    return sectionEdit(subject.scene(), section, Text::tr("Set section"));
}

Edit op::SectionAtStorey::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    return sectionEdit(scene, sectionAtStorey(scene, storeyCalled(scene, storey), height), Text::tr("Cut at a storey"));
}

Edit op::EndSection::run(const Subject& subject) {
    return sectionEdit(subject.scene(), std::nullopt, Text::tr("End section"));
}

OperationKinds OperationTable::sections() {
    return {
        operationRow<op::SetSection>("set-section", Nothing, Edits, "Cut by &Numbers…",
                                     "Cut the view with a box between two corners, turned by some degrees"),
        operationRow<op::SectionAtStorey>("section-at-storey", Nothing, Edits, "Section at a Storey",
                                          "Cut the view at a height over a storey's floor"),
        operationRow<op::EndSection>("end-section", Nothing, Edits, "End the Section", "Cut nothing away"),
    };
}

} // namespace lariat
