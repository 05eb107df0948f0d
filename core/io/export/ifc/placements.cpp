#include "core/io/export/ifc/elements.h"

namespace lariat::ifc {
namespace {

class PlacementWriter {
public:
    PlacementWriter(IfcSource& source, const Elements& elements, Extract& extract)
        : source_(source), elements_(elements), extract_(extract), written_(elements.all.size()) {
        for (std::uint32_t place = 0; place < elements.all.size(); ++place) {
            const std::optional<Entity> placement = placementOf(place).target();
            if (placement && !elements.all[place].isCopy) {
                owners_.try_emplace(placement->index(), place);
                written_[place] = placement->index();
            }
        }
    }

    void write() {
        for (std::uint32_t place = 0; place < elements_.all.size(); ++place) {
            const Element& element = elements_.all[place];
            try {
                if (!element.product.is("IFCPROJECT")) {
                    writeOne(place);
                }
            } catch (const Error& cause) { // a damaged placement stays as it is, if it can
                if (!element.nodes.empty() && (element.isCopy || element.move != Affine())) {
                    throw Error(Text::tr("“%1” cannot be given another place, because %2")
                                    .arg(toQString(element.product[IfcRoot::Name].text()).left(100), messageOf(cause)));
                }
            }
        }
    }

private:
    /// The nearest element that is written and that a placement is relative to.
    struct Anchor {
        std::uint32_t element = none;
        bool skips = false; ///< between them is the placement of a product that is not
    };

    [[nodiscard]] Value placementOf(std::uint32_t place) const {
        return elements_.all[place].product[IfcProduct::ObjectPlacement];
    }

    /// The placement must have no cycle.
    [[nodiscard]] Anchor anchorAbove(std::optional<Entity> link) const {
        Anchor anchor;
        while (link) {
            if (link->is("IFCGRIDPLACEMENT")) {
                const std::optional<Entity> grid = source_.placements.gridOf(*link);
                anchor.skips |= grid && !elements_.originals.contains(grid->index());
                link = grid ? (*grid)[IfcProduct::ObjectPlacement].target() : std::nullopt;
            } else {
                link = (*link)[IfcLocalPlacement::PlacementRelTo].target();
            }
            if (const auto owner = link ? owners_.find(link->index()) : owners_.end(); owner != owners_.end()) {
                anchor.element = owner->second;
                break;
            }
            anchor.skips |= link && source_.placesAProduct(*link);
        }
        return anchor;
    }

    [[nodiscard]] Affine moveOf(std::uint32_t place) const {
        return place == none ? Affine() : elements_.all[place].move;
    }

    void writeOne(std::uint32_t place) {
        const Element& element = elements_.all[place];
        const std::optional<Entity> placement = placementOf(place).target();
        if (isShapedType(element.product) && (element.isCopy || element.move != Affine())) {
            throw Error(Text::tr("the types of a library have none"));
        }
        if (!placement && (element.move == Affine() || isShapedType(element.product))) {
            return;
        }
        const Affine before = source_.worldOf(placementOf(place));
        const Affine world = element.move * before;
        raiseElevation(element, world.translation.z - before.translation.z);
        Anchor anchor = anchorAbove(placement);
        const std::uint32_t owner = element.isCopy || !placement ? none : owners_.at(placement->index());
        // Of those that share a placement, the first sees to it for all that have moved alike.
        if (owner != none && (owner == place ? !anchor.skips && nearlyEqual(world, moveOf(anchor.element) * before)
                                             : nearlyEqual(world, moveOf(owner) * before))) {
            return;
        }
        if (element.isCopy && element.parent != none && written_[element.parent]) {
            anchor.element = element.parent;
        }
        std::string text = localPlacement(anchor.element, world);
        if (owner == place) {
            extract_.replace(placement->index(), std::move(text));
        } else {
            written_[place] = extract_.add(std::move(text));
            extract_.set(element.handle, IfcProduct::ObjectPlacement, extract_.reference(*written_[place]));
        }
    }

    std::string localPlacement(std::uint32_t anchor, const Affine& world) {
        const Affine space = anchor == none ? Affine() : moveOf(anchor) * source_.worldOf(placementOf(anchor));
        const Mat3 back = glm::transpose(space.linear);
        const Mat3 axes = back * world.linear;
        const auto direction = [&](const Vec3& axis) {
            return extract_.addReferenced("IFCDIRECTION(" + part21::tripleLiteral(axis, 1e-14) + ')');
        };
        const std::array frame{
            extract_.addReferenced("IFCCARTESIANPOINT(" +
                                   part21::tripleLiteral(back * (world.translation - space.translation), 1e-9) + ')'),
            direction(axes[2]), direction(axes[0])};
        const std::string relative = extract_.addReferenced("IFCAXIS2PLACEMENT3D" + part21::listLiteral(frame));
        return "IFCLOCALPLACEMENT(" + (anchor == none ? "$" : extract_.reference(written_[anchor].value())) + ',' +
               relative + ')';
    }

    /// A storey's elevation is counted from its building.
    void raiseElevation(const Element& element, double rise) {
        const Value elevation = element.product[IfcBuildingStorey::Elevation];
        if (element.product.is("IFCBUILDINGSTOREY") && elevation) {
            rise -= moveOf(element.parent).translation.z;
            if (std::abs(rise) * source_.units.length > 1e-7) {
                extract_.set(element.handle, IfcBuildingStorey::Elevation,
                             part21::realLiteral(elevation.number() + rise));
            }
        }
    }

    IfcSource& source_;
    const Elements& elements_;
    Extract& extract_;
    std::vector<std::optional<Handle>> written_;              ///< by element, its placement
    std::unordered_map<std::uint32_t, std::uint32_t> owners_; ///< by placement, the first element that has it
};

} // namespace

void writePlacements(IfcSource& source, const Elements& elements, Extract& extract) {
    PlacementWriter(source, elements, extract).write();
}

} // namespace lariat::ifc
