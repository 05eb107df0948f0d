#include "core/io/export/ifc/elements.h"

namespace lariat::ifc {
namespace {

bool isHousing(const Entity& relation) {
    return relation.isAnyOf({"IFCRELAGGREGATES", "IFCRELCONTAINEDINSPATIALSTRUCTURE"});
}

/// The representations of a product's shape and of its aspects, which no second product may have, and that shape.
std::vector<Handle> ownShapeOf(const IfcSource& source, const Entity& product) {
    const std::optional<Entity> shape = product[IfcProduct::Representation].target();
    if (!shape) {
        return {};
    }
    std::vector<Entity> parts = part21::targetsOf((*shape)[IfcProductRepresentation::Representations]);
    for (const Entity& aspect : source.relationsOf(*shape, "IFCSHAPEASPECT")) {
        std::ranges::copy(part21::targetsOf(aspect[IfcShapeAspect::ShapeRepresentations]), std::back_inserter(parts));
    }
    std::vector<Handle> handles{shape->index()};
    std::ranges::transform(parts, std::back_inserter(handles), &Entity::index);
    return handles;
}

class StructureWriter {
public:
    StructureWriter(IfcSource& source, Elements& elements, const Scene& scene, Extract& extract)
        : source_(source), elements_(elements), scene_(scene), extract_(extract) {}

    void write() {
        for (Element& element : elements_.all) {
            if (element.isCopy) {
                copy(element);
            }
        }
        for (const Element& element : elements_.all) {
            rename(element);
            if (!element.keepsShape && element.product[IfcProduct::Representation].target()) {
                extract_.set(element.handle, IfcProduct::Representation, part21::unset);
            }
            if (element.isRehoused) {
                rehouse(element);
            } else {
                houseIfHomeless(element);
            }
            dropMissingRealizers(element);
        }
        fillCopiedOpenings();
        for (const auto& [key, members] : housings_) {
            addHousing(elements_.all[key.first], key.second, members);
        }
    }

private:
    [[nodiscard]] bool isWritten(const Entity& product) const { return elements_.originals.contains(product.index()); }

    /// A copy has all that its original is given, but is connected to nothing.
    void copy(Element& element) {
        const auto follows = [&](const Tie& tie) {
            const Entity dependent = *extract_.sourceOf(tie.dependent);
            if (!dependent.type().starts_with("IFCREL")) {
                return true;
            }
            if (isHousing(dependent) || dependent.is("IFCRELNESTS")) {
                return tie.listed && !element.isRehoused;
            }
            return tie.listed && !dependent.type().starts_with("IFCRELCONNECTS") &&
                   !dependent.type().starts_with("IFCRELCOVERS");
        };
        std::vector<Handle> originals =
            element.keepsShape ? ownShapeOf(source_, element.product) : std::vector<Handle>();
        originals.push_back(element.product.index());
        Extract::Copies copies;
        extract_.copy(std::move(originals), copies, follows);
        element.handle = copies.at(element.product.index());
        extract_.set(element.handle, IfcRoot::GlobalId, part21::stringLiteral(element.guid));
    }

    void rename(const Element& element) {
        for (const NodeId id : element.nodes) {
            if (!keepsItsName(scene_, id)) {
                extract_.set(element.handle, IfcRoot::Name, part21::stringLiteral(scene_.name(id)));
            }
        }
    }

    void relate(std::string_view type, const Element& first, const Element& second) {
        extract_.want(extract_.add(std::string(type) + '(' +
                                   rootAttributes(source_, first.product, first.guid + second.guid) + ",$,$," +
                                   extract_.reference(first.handle) + ',' + extract_.reference(second.handle) + ')'));
    }

    void rehouse(const Element& element) {
        const Element& parent = elements_.all[element.parent];
        const Links& links = source_.relations[element.product];
        for (const Tie& tie : extract_.tiesOn(element.handle)) {
            if (tie.listed && isHousing(*extract_.sourceOf(tie.dependent))) {
                extract_.untie(tie.dependent, element.handle);
            }
        }
        const bool isCompanion = element.nodes.empty();
        if (isCompanion && links.voided == parent.product) {
            relate("IFCRELVOIDSELEMENT", parent, element);
            copiedOpenings_.emplace(placeKey(element.product, element.move), &element);
        } else if (isCompanion && links.host == parent.product) {
            housings_[{element.parent, "IFCRELNESTS"}].push_back(element.handle);
        } else if (isCompanion && links.whole != parent.product) {
            relate("IFCRELCONNECTSPORTTOELEMENT", element, parent);
        } else {
            house(element, element.parent);
        }
    }

    void house(const Element& element, std::uint32_t parent) {
        const bool isContained = isSpatial(elements_.all[parent].product) && !isSpatial(element.product);
        housings_[{parent, isContained ? "IFCRELCONTAINEDINSPATIALSTRUCTURE" : "IFCRELAGGREGATES"}].push_back(
            element.handle);
    }

    /// A door may be in its storey only by way of a wall, which may stay behind or stand elsewhere now.
    void houseIfHomeless(const Element& element) {
        const Links& links = source_.relations[element.product];
        const std::optional<Entity> parent = source_.relations.parentOf(element.product);
        if (links.whole || links.container || !links.host || element.nodes.empty() || !parent || !isWritten(*parent)) {
            return;
        }
        const auto host = elements_.originals.find(source_.relations[*links.host].voided.value_or(*links.host).index());
        if (element.isCopy || host == elements_.originals.end() || elements_.all[host->second].isRehoused) {
            house(element, elements_.originals.at(parent->index()));
        }
    }

    void addHousing(const Element& parent, std::string_view type, const std::vector<Handle>& members) {
        std::vector<std::string> references;
        std::ranges::transform(members, std::back_inserter(references),
                               [&](Handle member) { return extract_.reference(member); });
        std::array ends{extract_.reference(parent.handle), part21::listLiteral(references)};
        if (type == "IFCRELCONTAINEDINSPATIALSTRUCTURE") {
            std::swap(ends[0], ends[1]);
        }
        extract_.want(extract_.add(std::string(type) + '(' +
                                   rootAttributes(source_, parent.product, parent.guid + std::string(type)) + ",$,$," +
                                   ends[0] + ',' + ends[1] + ')'));
    }

    /// Two elements stay connected though what joins them is not written.
    void dropMissingRealizers(const Element& element) {
        constexpr auto realizers = IfcRelConnectsWithRealizingElements::RealizingElements;
        for (const Entity& relation : source_.relationsOf(element.product, "IFCRELCONNECTSWITHREALIZINGELEMENTS")) {
            const std::vector<Entity> joiners = part21::targetsOf(relation[realizers]);
            if (!joiners.empty() &&
                std::ranges::none_of(joiners, [&](const Entity& joiner) { return isWritten(joiner); })) {
                Statement plain = extract_.statement(relation.index());
                plain.type = "IFCRELCONNECTSELEMENTS";
                plain.attributes.resize(placeOf(realizers));
                extract_.replace(relation.index(), plain.text());
            }
        }
    }

    using PlaceKey = std::tuple<std::uint32_t, double, double, double>;

    [[nodiscard]] PlaceKey placeKey(const Entity& opening, const Affine& move) const {
        const Vec3 millimetres = glm::round(move * Vec3(1 / source_.units.length) * source_.units.length * 1000.0);
        return {opening.index(), millimetres.x, millimetres.y, millimetres.z};
    }

    /// A door that was copied along with its wall fills the copy's opening.
    void fillCopiedOpenings() {
        for (const Element& element : elements_.all) {
            const std::optional<Entity> host = element.isCopy ? source_.relations[element.product].host : std::nullopt;
            const auto opening = host ? copiedOpenings_.find(placeKey(*host, element.move)) : copiedOpenings_.end();
            if (opening != copiedOpenings_.end()) {
                relate("IFCRELFILLSELEMENT", *opening->second, element);
                copiedOpenings_.erase(opening);
            }
        }
    }

    IfcSource& source_;
    Elements& elements_;
    const Scene& scene_;
    Extract& extract_;
    std::map<std::pair<std::uint32_t, std::string_view>, std::vector<Handle>> housings_; ///< by element and relation
    std::multimap<PlaceKey, const Element*> copiedOpenings_;
};

} // namespace

void writeStructure(IfcSource& source, Elements& elements, const Scene& scene, Extract& extract) {
    StructureWriter(source, elements, scene, extract).write();
}

} // namespace lariat::ifc
