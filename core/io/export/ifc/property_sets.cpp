// Sets and values are shared among elements, so none is ever changed: an element gets a new set in its place.

#include "core/io/import/ifc/model/property_sets.h"

#include "core/io/export/ifc/elements.h"
#include "core/io/export/ifc/values.h"

namespace lariat::ifc {
namespace {

constexpr std::string_view definingRelation = "IFCRELDEFINESBYPROPERTIES";

std::vector<Entity> membersOfSet(const Entity& set) {
    return isListingSet(set) ? part21::targetsOf(set.attributes()[placeOfMembers(set)]) : std::vector<Entity>();
}

/// A member of a set, and the part of a key that starts with its name.
struct Holding {
    Entity set;
    Entity member;
    std::string_view path;
};

std::optional<Holding> holdingIn(const Entity& set, std::string_view key) {
    const std::string prefix = keyPrefixOf(set);
    if (key.starts_with(prefix)) {
        for (const Entity& member : membersOfSet(set)) {
            if (ValueWriter::holds(member, key.substr(prefix.size()))) {
                return Holding{set, member, key.substr(prefix.size())};
            }
        }
    }
    return std::nullopt;
}

/// A set of one element, while it is changed.
struct SetDraft {
    std::optional<Entity> source; ///< that it takes the place of
    std::string prefix;
    bool ofQuantities;
    std::vector<std::pair<Entity, std::string>> members{}; ///< the source's, each with the reference that stands for it
    std::vector<std::string> added{};
    bool isChanged = false;
};

class PropertySetWriter {
public:
    PropertySetWriter(const IfcSource& source, ExportTask& task, Extract& extract)
        : source_(source), task_(task), extract_(extract), values_(source, extract) {}

    void write(const Element& element) {
        if (!task_.options.properties || !element.keepsProperties) {
            dropSets(element);
            return;
        }
        std::map<std::string_view, Property> changes;
        for (const NodeId id : element.nodes) {
            for (const Property& change : task_.scene.changedProperties(id)) {
                changes.insert_or_assign(change.key, change);
            }
        }
        changes.erase(ifcGuidKey);
        if (changes.empty()) {
            return;
        }
        startDrafts(element);
        for (const auto& [key, change] : changes) {
            if (!setAttribute(element, change)) {
                changeSets(element, change);
            }
        }
        finishDrafts(element);
    }

private:
    /// IFC2X3 has its map conversion in a set.
    void dropSets(const Element& element) {
        for (const Entity& relation : source_.relationsOf(element.product, definingRelation)) {
            const std::optional<Entity> set = relation[IfcRelDefinesByProperties::RelatingPropertyDefinition].target();
            if (!set || !lowered((*set)[IfcRoot::Name].text()).starts_with("epset_")) {
                extract_.untie(relation.index(), element.handle);
            }
        }
        const std::optional<Entity> type =
            task_.options.properties ? std::nullopt : source_.relations[element.product].type;
        if (type && (*type)[IfcTypeObject::HasPropertySets]) {
            extract_.set(type->index(), IfcTypeObject::HasPropertySets, part21::unset);
        }
    }

    /// Whether the key is that of an attribute.
    bool setAttribute(const Element& element, const Property& change) {
        const Entity& product = element.product;
        std::map<std::string_view, std::size_t> texts{{descriptionKey, placeOf(IfcRoot::Description)}};
        if (!product.is("IFCPROJECT")) {
            texts.emplace(objectTypeKey, placeOf(IfcProduct::ObjectType));
            texts.emplace(isSpatial(product) ? longNameKey : tagKey, placeOf(IfcElement::Tag));
        }
        const std::size_t count = product.attributes().size();
        if (const auto text = texts.find(change.key); text != texts.end() && text->second < count) {
            extract_.set(element.handle, text->second,
                         change.isBlank() ? std::string(part21::unset) : part21::stringLiteral(change.value));
            return true;
        }
        const std::span<const OwnAttribute> own = ownAttributesOf(product);
        const auto found = std::ranges::find(own, change.key, &OwnAttribute::name);
        const std::size_t place = firstOwnAttribute + (found - own.begin());
        const Value present = found == own.end() || product.is("IFCPROJECT") ? Value() : product.attributes()[place];
        if (!present &&
            (found == own.end() || found->measure.empty() || place >= count || change.type == Property::Text)) {
            return false;
        }
        if (present.kind() == Value::Kind::Word) { // NOTDEFINED, since no other can be changed
            return false;
        }
        extract_.set(element.handle, place, values_.bare(change, present, found->measure));
        return true;
    }

    void startDrafts(const Element& element) {
        drafts_.clear();
        for (const Entity& set : source_.relations[element.product].propertySets) {
            if (isListingSet(set)) {
                SetDraft& draft = drafts_.emplace_back(SetDraft{set, keyPrefixOf(set), set.is("IFCELEMENTQUANTITY")});
                for (const Entity& member : membersOfSet(set)) {
                    draft.members.emplace_back(member, extract_.reference(member));
                }
            }
        }
    }

    [[nodiscard]] std::optional<Holding> holdingOfType(const Element& element, std::string_view key) const {
        const std::optional<Entity> type = source_.relations[element.product].type;
        std::vector<Entity> sets =
            type ? part21::targetsOf((*type)[IfcTypeObject::HasPropertySets]) : std::vector<Entity>();
        if (type) {
            std::ranges::copy(source_.relations[*type].propertySets, std::back_inserter(sets));
        }
        for (const Entity& set : sets) {
            if (const std::optional<Holding> holding = holdingIn(set, key)) {
                return holding;
            }
        }
        return std::nullopt;
    }

    /// Any member with a value under this key, from which a new one takes its kind, its type and its unit.
    const std::optional<Holding>& modelFor(std::string_view key) {
        const auto [entry, isNew] = models_.try_emplace(key);
        for (const Entity& set :
             isNew ? source_.file.allOf({"IFCPROPERTYSET", "IFCELEMENTQUANTITY"}) : std::vector<Entity>()) {
            const std::optional<Holding> holding = holdingIn(set, key);
            if (holding && (!holding->member.is("IFCPROPERTYSINGLEVALUE") ||
                            holding->member[IfcPropertySingleValue::NominalValue])) {
                entry->second = holding;
                break;
            }
        }
        return entry->second;
    }

    void changeSets(const Element& element, const Property& change) {
        bool isOwn = false;
        for (SetDraft& draft : drafts_) {
            for (auto& [member, reference] :
                 change.key.starts_with(draft.prefix) ? std::span(draft.members) : std::span(draft.members).first(0)) {
                if (const std::string_view path = change.key.substr(draft.prefix.size());
                    ValueWriter::holds(member, path)) {
                    reference = values_.changed(modelOrItself(member, change.key), path, change).value_or("");
                    isOwn = draft.isChanged = true;
                }
            }
        }
        // What a type or a material gives an element can only be overridden.
        const std::optional<Holding> inherited = holdingOfType(element, change.key);
        if (!isOwn || (change.isBlank() && inherited)) {
            addProperty(change, inherited ? inherited : modelFor(change.key));
        }
    }

    /// One without a value does not tell its type.
    Entity modelOrItself(const Entity& member, std::string_view key) {
        const bool isEmpty = member.is("IFCPROPERTYSINGLEVALUE") && !member[IfcPropertySingleValue::NominalValue];
        return isEmpty && modelFor(key) && modelFor(key)->member.is("IFCPROPERTYSINGLEVALUE") ? modelFor(key)->member
                                                                                              : member;
    }

    void addProperty(const Property& change, const std::optional<Holding>& model) {
        const std::string prefix =
            model ? keyPrefixOf(model->set) : std::string(change.key.substr(0, change.key.find('.') + 1));
        const std::string_view name = change.key.substr(prefix.size());
        // A complex or a bounded one would bring the values of another element along.
        const bool follows = model && !change.isBlank() && model->member[IfcProperty::Name].text() == name &&
                             (change.type != Property::Text || measureOfQuantity(model->member).empty());
        const bool isQuantity = follows && model->set.is("IFCELEMENTQUANTITY");
        auto draft = std::ranges::find_if(
            drafts_, [&](const SetDraft& each) { return each.prefix == prefix && each.ofQuantities == isQuantity; });
        if (draft == drafts_.end()) {
            draft = drafts_.insert(draft, {std::nullopt, prefix, isQuantity});
        }
        const std::optional<std::string> like = follows ? values_.changed(model->member, name, change) : std::nullopt;
        draft->added.push_back(like ? *like : values_.fresh(name, change));
        draft->isChanged = true;
    }

    void finishDrafts(const Element& element) {
        for (const Entity& relation : source_.relationsOf(element.product, definingRelation)) {
            const std::vector<Entity> sets =
                part21::targetsOf(relation[IfcRelDefinesByProperties::RelatingPropertyDefinition]);
            const auto isReplaced = [&](const Entity& set) {
                return std::ranges::any_of(
                    drafts_, [&](const SetDraft& draft) { return draft.isChanged && draft.source == set; });
            };
            if (std::ranges::any_of(sets, isReplaced)) {
                extract_.untie(relation.index(), element.handle);
                for (const Entity& set :
                     sets | std::views::filter(std::not_fn(isReplaced))) { // IFC4 may give several at once
                    define(element, extract_.reference(set), set[IfcRoot::GlobalId].text());
                }
            }
        }
        for (std::size_t i = 0; i < drafts_.size(); ++i) {
            if (drafts_[i].isChanged) {
                addSet(element, drafts_[i], element.guid + drafts_[i].prefix + std::to_string(i));
            }
        }
    }

    void addSet(const Element& element, const SetDraft& draft, const std::string& seed) {
        std::vector<std::string> members;
        std::ranges::remove_copy(draft.members | std::views::values, std::back_inserter(members), "");
        std::ranges::copy(draft.added, std::back_inserter(members));
        if (members.empty()) {
            return;
        }
        const std::string name =
            draft.prefix.empty() ? std::string(looseSetName) : draft.prefix.substr(0, draft.prefix.size() - 1);
        Statement set =
            Statement::parse((draft.ofQuantities ? "IFCELEMENTQUANTITY(" : "IFCPROPERTYSET(") +
                             rootAttributes(source_, element.product, seed) + ',' + part21::stringLiteral(name) + ')');
        const std::size_t last =
            draft.ofQuantities ? placeOf(IfcElementQuantity::Quantities) : placeOf(IfcPropertySet::HasProperties);
        Statement old = draft.source ? extract_.statement(draft.source->index()) : set;
        for (std::size_t place = placeOf(IfcRoot::Name); place < last; ++place) {
            set[place] = old[place];
        }
        set[last] = part21::listLiteral(members);
        define(element, extract_.addReferenced(set.text()), seed);
    }

    void define(const Element& element, const std::string& set, const std::string& seed) {
        extract_.want(extract_.add(std::string(definingRelation) + '(' +
                                   rootAttributes(source_, element.product, element.guid + " has " + seed) + ",$,$,(" +
                                   extract_.reference(element.handle) + ")," + set + ')'));
    }

    const IfcSource& source_;
    ExportTask& task_;
    Extract& extract_;
    ValueWriter values_;
    std::vector<SetDraft> drafts_;
    std::map<std::string_view, std::optional<Holding>> models_;
};

} // namespace

void writePropertySets(const IfcSource& source, const Elements& elements, ExportTask& task, Extract& extract) {
    PropertySetWriter writer(source, task, extract);
    for (const Element& element : elements.all) {
        task.progress.report(0.55);
        writer.write(element);
    }
}

} // namespace lariat::ifc
