#include "core/io/export/step/definitions.h"

namespace lariat::step {
namespace {

/// That of some body.
Entity anyShapeOf(const StepSource& source) {
    if (source.reading.plans.empty()) {
        throw noGeometry();
    }
    return *source.reading.plans.front().representation;
}

/// Places variants in each other. An occurrence keeps the form that it has in the source, so that the styles which name
/// it can follow it.
class AssemblyWriter {
public:
    AssemblyWriter(const StepSource& source, const AssemblyPlan& plan, Extract& extract)
        : source_(source), plan_(plan), extract_(extract),
          attributes_(source, extract, contextOf(extract, anyShapeOf(source))),
          writer_(source, plan, extract, attributes_, anyShapeOf(source)) {}

    void write() {
        definitions_.reserve(plan_.variants.size());
        for (const Variant& variant : plan_.variants) {
            Definition& definition = definitions_.emplace_back(writer_.write(variant));
            std::vector<std::string> items;
            for (const Variant::Child& child : variant.children) {
                place(child, definition, items);
            }
            if (!items.empty()) {
                writer_.addItems(definition.shape, items);
            }
        }
        writer_.relabelOriginals();
        for (const std::uint32_t root : plan_.roots) {
            extract_.want(plan_.isWhole ? definitions_[root].shape : writer_.productFor(definitions_[root]));
        }
    }

private:
    void place(const Variant::Child& child, Definition& parent, std::vector<std::string>& items) {
        Definition& part = definitions_[child.variant];
        const Occurrence unknown;
        const Occurrence& occurrence = child.occurrence != nullptr ? *child.occurrence : unknown;
        const std::optional<Entity> usage = source_.reading.entityOf(occurrence.usage);
        const std::optional<Entity> placing = placingOf(occurrence);
        const bool isMapped = placing && placing->is("MAPPED_ITEM");

        const std::string frame = extract_.reference(writer_.addFrame(child.placement, parent.unit));
        const Handle placed =
            isMapped ? addMappedItem(*placing, part, frame) : addRelationship(part, parent, frame, child.placement);
        items.push_back(isMapped ? extract_.reference(placed) : frame);
        extract_.want(placed);

        const bool needsUsage = usage || !placing || !child.relabelling.empty();
        Extract::Copies copies = standInsFor(usage, parent, part);
        std::vector<Handle> originals;
        if (placing) {
            originals.push_back(source_.graph.handleOf(*placing));
            copies[originals.back()] = placed;
        }
        if (usage) {
            originals.push_back(source_.graph.handleOf(*usage));
        }
        extract_.copy(originals, copies,
                      [&](const Tie& tie) { return follows(*extract_.sourceOf(tie.dependent), isMapped); });
        if (needsUsage) {
            const Handle written = usage ? copies.at(originals.back()) : extract_.add({});
            describeUsage(written, usage, child.relabelling, parent, part);
            if (!isMapped) {
                extract_.want(extract_.add("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(" + extract_.reference(placed) +
                                           ',' + shapeOfUsage(written) + ')'));
            }
        }
    }

    /// Its mapped item, or its relationship.
    [[nodiscard]] std::optional<Entity> placingOf(const Occurrence& occurrence) const {
        const std::optional<Entity> entity = source_.reading.entityOf(occurrence.key);
        if (!entity || occurrence.key != occurrence.usage) {
            return entity;
        }
        const std::span<const Entity> placings = source_.linksAround(*entity).placings[*entity];
        return placings.empty() ? std::nullopt : std::optional(placings.front());
    }

    Extract::Copies standInsFor(const std::optional<Entity>& usage, Definition& parent, Definition& part) {
        Extract::Copies copies;
        const Value ends = usage ? attributesAs(*usage, "PRODUCT_DEFINITION_RELATIONSHIP") : Value();
        for (const auto& [end, definition] :
             {std::pair(schema::AssemblyUsage::Relating, &parent), {schema::AssemblyUsage::Related, &part}}) {
            if (const std::optional<Entity> old = ends[end].target()) {
                copies.emplace(source_.graph.handleOf(*old), writer_.productFor(*definition));
            }
        }
        return copies;
    }

    /// All that is said of an occurrence, but for where it is.
    static bool follows(const Entity& dependent, bool isMapped) {
        const auto placesIt = [&](const Entity& shape) {
            const std::vector<Entity> items = part21::targetsOf(shape[schema::Representation::Items]);
            return !isMapped && std::ranges::any_of(items, [](const Entity& item) { return item.is("MAPPED_ITEM"); });
        };
        if (dependent.is("SHAPE_DEFINITION_REPRESENTATION")) {
            const std::optional<Entity> shape =
                dependent[schema::ShapeDefinitionRepresentation::UsedRepresentation].target();
            return shape && !placesIt(*shape);
        }
        return !dependent.is("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION") && !isValidationProperty(dependent) &&
               !(dependent.is("SHAPE_REPRESENTATION") && placesIt(dependent));
    }

    Handle addMappedItem(const Entity& old, Definition& part, const std::string& frame) {
        std::string& map = maps_[part.shape];
        if (map.empty()) {
            map = extract_.addReferenced("REPRESENTATION_MAP(" + extract_.reference(writer_.originOf(part)) + ',' +
                                         extract_.reference(part.shape) + ')');
        }
        return extract_.add("MAPPED_ITEM(" + part21::stringLiteral(old[schema::MappedItem::Name].text()) + ',' + map +
                            ',' + frame + ')');
    }

    Handle addRelationship(Definition& part, const Definition& parent, const std::string& frame,
                           const Affine& placement) {
        const std::string transformation =
            isPlainFrame(placement)
                ? extract_.addReferenced("ITEM_DEFINED_TRANSFORMATION('',''," +
                                         extract_.reference(writer_.originOf(part)) + ',' + frame + ')')
                : frame;
        return extract_.add("(REPRESENTATION_RELATIONSHIP('',''," + extract_.reference(part.shape) + ',' +
                            extract_.reference(parent.shape) + ")REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(" +
                            transformation + ")SHAPE_REPRESENTATION_RELATIONSHIP())");
    }

    void describeUsage(Handle written, const std::optional<Entity>& old, const Relabelling& changes, Definition& parent,
                       Definition& part) {
        using enum schema::AssemblyUsage;
        const Value facts = old ? attributesAs(*old, "PRODUCT_DEFINITION_RELATIONSHIP") : Value();
        std::string id = old ? facts[Id].text() : std::string();
        for (int number = 1; (id.empty() && !old) || (!id.empty() && !usageIds_.emplace(parent.shape, id).second);) {
            number = std::max(number + 1, static_cast<int>(usageIds_.size()));
            id = facts[Id].text() + (old ? "." : "") + std::to_string(number);
        }
        std::string name = facts[Name].text();
        std::string description = facts[Description].text();
        for (const Property& change : changes.properties) {
            if (change.key == occurrenceNameKey && !changes.name && !change.isBlank()) {
                name = change.value;
            } else {
                attributes_.setOnUsage(written, change);
            }
        }
        if (changes.name) {
            name = *changes.name;
            description = renamedUsage;
        }
        using part21::stringLiteral;
        const std::array attributes{stringLiteral(id),
                                    stringLiteral(name),
                                    stringLiteral(description),
                                    extract_.reference(writer_.productFor(parent)),
                                    extract_.reference(writer_.productFor(part)),
                                    facts[ReferenceDesignator] ? stringLiteral(facts[ReferenceDesignator].text())
                                                               : std::string(part21::unset)};
        extract_.replace(written, "NEXT_ASSEMBLY_USAGE_OCCURRENCE" + part21::listLiteral(attributes));
        extract_.want(written);
    }

    std::string shapeOfUsage(Handle usage) {
        for (const Tie& tie : extract_.tiesOn(usage)) {
            if (extract_.sourceOf(tie.dependent)->is("PRODUCT_DEFINITION_SHAPE")) {
                return extract_.reference(tie.dependent);
            }
        }
        return extract_.addReferenced("PRODUCT_DEFINITION_SHAPE('',''," + extract_.reference(usage) + ')');
    }

    const StepSource& source_;
    const AssemblyPlan& plan_;
    Extract& extract_;
    AttributeWriter attributes_;
    DefinitionWriter writer_;
    std::vector<Definition> definitions_;               ///< by variant
    std::unordered_map<Handle, std::string> maps_;      ///< by shape
    std::set<std::pair<Handle, std::string>> usageIds_; ///< with the shapes of their assemblies
};

} // namespace

void writeAssembly(const StepSource& source, const AssemblyPlan& plan, Extract& extract) {
    AssemblyWriter(source, plan, extract).write();
}

} // namespace lariat::step
