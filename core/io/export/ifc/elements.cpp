#include "core/io/export/ifc/elements.h"

#include "core/base/guid.h"
#include "core/scene/identity.h"
#include "core/scene/ifc_classes.h"

namespace lariat::ifc {
namespace {

class ElementChooser {
public:
    ElementChooser(IfcSource& source, ExportTask& task)
        : source_(source), provenance_(source.provenance), task_(task), scene_(task.scene) {}

    Elements choose() && {
        std::ranges::for_each(task_.nodes, [&](NodeId id) { takeNode(id); });
        findDeleted();
        for (const Entity& project : source_.file.all("IFCPROJECT")) {
            addHolder(project);
        }
        for (std::uint32_t next = 0; next < all().size(); ++next) {
            task_.progress.report(0.5);
            addHoldersOf(next);
        }
        if (result_.isRemainder) {
            addUnseen();
        }
        for (std::uint32_t next = 0; next < all().size(); ++next) {
            addCompanionsOf(next);
        }
        std::ranges::for_each(all(), [&](Element& element) { settleWhatItKeeps(element); });
        noteLeftOut();
        return std::move(result_);
    }

private:
    std::vector<Element>& all() { return result_.all; }
    [[nodiscard]] bool has(const Entity& product) const { return result_.originals.contains(product.index()); }
    [[nodiscard]] bool hasObject(const Element& element) const {
        return std::ranges::any_of(element.nodes, [&](NodeId id) { return scene_.isObject(id); });
    }

    std::uint32_t add(Element element) {
        const auto place = static_cast<std::uint32_t>(all().size());
        if (!element.isCopy) {
            result_.originals.emplace(element.product.index(), place);
        }
        all().push_back(std::move(element));
        return place;
    }

    /// Where a node stands among the elements.
    struct Standing {
        std::uint32_t element = none; ///< its own, or else that of the nearest group above
        bool inModel = false;         ///< it is still under its model's top
        bool inOwnGroup = false;      ///< a group of the user's lies between it and that element
    };

    void takeNode(NodeId id) {
        const Standing above = scene_.parent(id) == none ? Standing() : standings_.at(scene_.parent(id));
        const std::uint32_t record = provenance_.recordOf(id);
        const bool inModel = above.inModel || provenance_.rowOf(id) == 0;
        if (record == none) {
            if (provenance_.rowOf(id) == none && above.element != none) {
                task_.note(Text::tr(
                    "IFC has no place for the groups that you have made, so their objects are written without them."));
            }
            standings_[id] = {above.element, inModel, provenance_.rowOf(id) == none};
            return;
        }
        if (record >= source_.file.size() || !source_.isProduct({source_.file, record})) {
            throwCannotWrite(task_.path, Text::tr("the scene does not fit its source. Reload the model"));
        }
        const std::uint32_t place = elementFor(id, {source_.file, record}, above);
        Element& element = all()[place];
        if (scene_.isObject(id) || element.nodes.empty()) {
            element.move = provenance_.moveOf(id).value_or(Affine());
        }
        element.nodes.push_back(id);
        if (!scene_.isObject(id)) {
            standings_[id] = {place, inModel};
        }
    }

    /// A group and its own body are one element, and a file has one project however often its model is placed.
    std::uint32_t elementFor(NodeId id, const Entity& product, const Standing& above) {
        const bool hasOwnGuid = guidIn(scene_.originalProperties(id)) != nullptr && !product.is("IFCPROJECT");
        Element element{.product = product, .parent = above.element, .isCopy = hasOwnGuid};
        element.guid = hasOwnGuid ? std::string(guidOf(scene_, id)) : element.guid;
        const auto [known, isNew] = byGuid_.try_emplace({product.index(), element.guid}, all().size());
        if (!isNew && (!scene_.isObject(id) || !hasObject(all()[known->second]))) {
            return known->second;
        }
        if (!isNew || (hasOwnGuid && !isIfcGuid(element.guid))) { // a copy that has not been given one
            element.isCopy = true;
            element.guid = ifcGuidFrom(element.guid + " written as " + std::to_string(all().size()));
        }
        while (element.parent != none && isSpatial(product) && !isSpatial(all()[element.parent].product)) {
            element.parent = all()[element.parent].parent;
        }
        const Element* const parent = element.parent == none ? nullptr : &all()[element.parent];
        const std::uint32_t record = parent == nullptr ? none : parent->product.index();
        // A group across storeys stands in their building, which is no reason to take its members out of them.
        const bool isAtHome = record == provenance_.recordAbove(id) || (above.inOwnGroup && liesIn(product, record));
        if (!isAtHome || (parent != nullptr && parent->isCopy)) {
            element.isRehoused =
                parent != nullptr && above.inModel && (isSpatial(product) || !parent->product.is("IFCPROJECT"));
            if (!element.isRehoused) {
                task_.note(Text::tr("In IFC an element stands in a site, a building or a storey. What is in none now "
                                    "is written in that of its source."));
            }
        }
        return add(std::move(element));
    }

    /// In the source, at any depth.
    [[nodiscard]] bool liesIn(const Entity& product, std::uint32_t holder) const {
        constexpr int deepest = 32; // relations may form a cycle
        std::optional<Entity> up = source_.relations.parentOf(product);
        for (int level = 0; level < deepest && up && up->index() != holder; ++level) {
            up = source_.relations.parentOf(*up);
        }
        return up && up->index() == holder;
    }

    /// A saved document knows what was deleted only by its GUID.
    void findDeleted() {
        const Baseline& baseline = provenance_.baseline();
        if (provenance_.model().partial || !task_.isAllOfModel) {
            return;
        }
        std::unordered_set<Digest> guids;
        for (const Trace& trace : baseline.deleted) {
            guids.insert(trace.guid);
        }
        if (!guids.empty()) {
            for (const Entity& product : source_.products) {
                if (guids.contains(digestOf(product[IfcRoot::GlobalId].text()))) {
                    deleted_.insert(product.index());
                }
            }
        }
        for (std::uint32_t row = 0; row < baseline.size(); ++row) {
            if (baseline.fingerprints[row].shape != 0 && baseline.records[row] < source_.file.size()) {
                deleted_.insert(baseline.records[row]);
            }
        }
        std::size_t present = 0;
        for (const Element& element : all()) {
            if (!element.isCopy && hasObject(element)) {
                deleted_.erase(element.product.index());
                ++present;
            }
        }
        result_.isRemainder = deleted_.empty() || (present > deleted_.size() && !provenance_.model().isPickedFrom);
        result_.isWhole = result_.isRemainder && deleted_.empty();
    }

    /// One without nodes moves with what holds it in turn.
    void addHolder(const Entity& product) {
        std::vector<Entity> missing;
        std::optional<Entity> next = product;
        for (IdSet seen; next && source_.isProduct(*next) && !has(*next) && !seen.contains(next->index());) {
            seen.insert(next->index());
            missing.push_back(*next);
            next = source_.relations.parentOf(*next);
        }
        std::uint32_t parent = next && has(*next) ? result_.originals.at(next->index()) : none;
        for (const Entity& holder : missing | std::views::reverse) {
            parent = add({.product = holder, .parent = parent, .move = parent == none ? Affine() : all()[parent].move});
        }
    }

    void addHoldersOf(std::uint32_t place) {
        const Entity product = all()[place].product;
        const Links& links = source_.relations[product];
        for (const Entity& zone : links.groups) {
            if (source_.isProduct(zone)) {
                addHolder(zone);
            }
        }
        if (all()[place].isRehoused) {
            return;
        }
        for (const std::optional<Entity>& holder :
             {links.whole, links.container, source_.relations.parentOf(product)}) {
            if (holder) {
                addHolder(*holder);
            }
        }
    }

    /// All that Lariat does not show, but for what belongs to something deleted, or to a group of nothing else.
    void addUnseen() {
        IdSet gone = deleted_;
        for (const std::uint32_t index : deleted_) {
            for (auto up = source_.relations.parentOf({source_.file, index}); up && !gone.contains(up->index());) {
                gone.insert(up->index());
                up = source_.relations.parentOf(*up);
            }
        }
        std::unordered_map<std::uint32_t, std::vector<Entity>> unseen; // by what they belong to
        for (const Entity& product : source_.products) {
            if (!has(product) && !gone.contains(product.index())) {
                const std::optional<Entity> owner = ownerOf(product);
                unseen[owner && source_.isProduct(*owner) ? owner->index() : none].push_back(product);
            }
        }
        for (const Entity& product : unseen[none]) {
            add({.product = product});
        }
        for (std::uint32_t next = 0; next < all().size(); ++next) {
            const auto found = all()[next].isCopy ? unseen.end() : unseen.find(all()[next].product.index());
            if (found != unseen.end()) {
                for (const Entity& product : found->second) {
                    add({.product = product, .parent = next, .move = all()[next].move});
                }
            }
        }
    }

    [[nodiscard]] std::optional<Entity> ownerOf(const Entity& product) const {
        const Links& links = source_.relations[product];
        for (const Entity& relation : source_.relationsOf(product, "IFCRELCONNECTSPORTTOELEMENT")) {
            if (relation[IfcRelConnectsPortToElement::RelatingPort].target() == product) {
                return relation[IfcRelConnectsPortToElement::RelatedElement].target();
            }
        }
        if (links.voided) {
            return links.voided;
        }
        return links.host && !links.whole && !links.container ? links.host : source_.relations.parentOf(product);
    }

    /// Its openings, its ports, and those of its parts that are nothing by themselves.
    void addCompanionsOf(std::uint32_t place) {
        const Element host = all()[place];
        if (isSpatial(host.product) && !hasObject(host)) {
            return;
        }
        std::vector<Entity> companions = source_.partsOf(host.product, "IFCRELNESTS");
        std::ranges::copy(source_.partsOf(host.product, "IFCRELAGGREGATES"), std::back_inserter(companions));
        for (const Entity& relation : source_.relationsOf(host.product, "IFCRELCONNECTSPORTTOELEMENT")) {
            std::ranges::copy(part21::targetsOf(relation[IfcRelConnectsPortToElement::RelatingPort]),
                              std::back_inserter(companions));
        }
        std::erase_if(companions, [&](const Entity& part) {
            return isSpatial(host.product) || part == host.product || (has(part) && !host.isCopy) ||
                   source_.hasBody(part) || !source_.partsOf(part, "IFCRELAGGREGATES").empty();
        });
        std::ranges::copy(source_.relations[host.product].openings, std::back_inserter(companions));
        for (const Entity& companion : companions) {
            Element element{.product = companion,
                            .parent = place,
                            .move = host.move,
                            .isCopy = host.isCopy,
                            .isRehoused = host.isCopy};
            element.guid = host.isCopy ? ifcGuidFrom(host.guid + element.guid) : element.guid;
            if (source_.isProduct(companion) && (host.isCopy ? !isAbove(companion, place) : !has(companion))) {
                add(std::move(element));
            }
        }
    }

    /// Relations may form a cycle.
    [[nodiscard]] bool isAbove(const Entity& product, std::uint32_t place) const {
        while (place != none && result_.all[place].product != product) {
            place = result_.all[place].parent;
        }
        return place != none;
    }

    /// A room or an element that is there only for the sake of what is in it keeps its name and its place.
    void settleWhatItKeeps(Element& element) {
        const Entity& product = element.product;
        if (hasObject(element) || source_.relations[product].voided || product.is("IFCPROJECT")) {
            return;
        }
        if (result_.isRemainder) {
            element.keepsShape = !deleted_.contains(product.index());
            element.keepsProperties = element.keepsShape || !product.is("IFCSPACE");
            return;
        }
        const auto isMissing = [&](const Entity& part) { return !has(part) && !element.isCopy; };
        const bool isComplete =
            !isSpatial(product) && std::ranges::none_of(source_.partsOf(product, "IFCRELAGGREGATES"), isMissing);
        element.keepsShape = isComplete && !source_.hasBody(product);
        element.keepsProperties = isComplete || (isSpatial(product) && !product.is("IFCSPACE"));
    }

    void noteLeftOut() {
        const auto any = [&](std::string_view type) { return std::ranges::count(source_.file.types(), type) > 0; };
        if (!result_.isRemainder && (any("IFCGRID") || any("IFCANNOTATION"))) {
            task_.note(Text::tr("A part of a model has none of its grids and annotations."));
        }
    }

    IfcSource& source_;
    const Provenance& provenance_;
    ExportTask& task_;
    const Scene& scene_;
    Elements result_;
    std::unordered_map<NodeId, Standing> standings_;                        ///< of the groups
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> byGuid_; ///< and by product
    IdSet deleted_;                                                         ///< the products whose objects are
};

} // namespace

bool isSpatial(const Entity& product) {
    return product.is("IFCPROJECT") || isIfcKindOf(product.type(), "IfcSpatialElement");
}

Elements chooseElements(IfcSource& source, ExportTask& task) {
    return ElementChooser(source, task).choose();
}

} // namespace lariat::ifc
