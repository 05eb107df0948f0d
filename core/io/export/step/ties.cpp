// What points backward in STEP. Nearly all of it leads to a product in the end, and needs no rule of its own.

#include "core/io/export/step/source.h"

namespace lariat::step {
namespace {

using part21::targetsOf;

// clang-format off
/// The rest, with the place of the attribute that names what each hangs on.
const std::map<std::string_view, std::size_t> anchorPlaces{
    {"PRESENTATION_LAYER_ASSIGNMENT", 2}, {"INVISIBILITY", 0}, {"APPLICATION_PROTOCOL_DEFINITION", 3},
    {"CONSTRUCTIVE_GEOMETRY_REPRESENTATION_RELATIONSHIP", 2}, {"APPROVAL_DATE_TIME", 1}, {"APPROVAL_PERSON_ORGANIZATION", 1},
    {"NAME_ATTRIBUTE", 1}, {"ID_ATTRIBUTE", 1}, {"DESCRIPTION_ATTRIBUTE", 1}, {"ROLE_ASSOCIATION", 1},
    {"DOCUMENT_REPRESENTATION_TYPE", 1}, {"MAKE_FROM_USAGE_OPTION", 3}};
// clang-format on

/// The product, its version and its definition, each of which the next refers to.
bool definesProduct(const Entity& entity) {
    return entity.isAnyOf({"PRODUCT", "PRODUCT_DEFINITION_FORMATION",
                           "PRODUCT_DEFINITION_FORMATION_WITH_SPECIFIED_SOURCE", "PRODUCT_DEFINITION",
                           "PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS"});
}

class TieFinder {
public:
    TieFinder(part21::Graph& graph, const File& file, const Links& links) : graph_(graph), file_(file), links_(links) {}

    void tieAll() {
        for (std::uint32_t index = 0; index < file_.size(); ++index) {
            tieByType({file_, index});
        }
        const IdSet describing = whatLeadsToProducts();
        for (const std::uint32_t index : describing) {
            if (const Entity entity(file_, index); !definesProduct(entity) && !isTied(entity)) {
                tieToAllOf(entity, describing);
            }
        }
    }

private:
    [[nodiscard]] bool isTied(const Entity& entity) const { return graph_.needsOf(graph_.handleOf(entity)) > 0; }

    void tieByType(const Entity& entity) {
        const std::string_view type = entity.type();
        if (const auto known = anchorPlaces.find(type); known != anchorPlaces.end()) {
            graph_.tie(entity, entity.attributes()[known->second]);
        } else if (type.starts_with("APPLIED_") || type.starts_with("CC_DESIGN_")) { // their items come last
            graph_.tie(entity, entity.attributes()[entity.attributes().size() - 1]);
        } else if (type.ends_with("STYLED_ITEM")) {
            tieStyledItem(entity);
        } else if (type == "PRESENTATION_STYLE_BY_CONTEXT") {
            tieAndGuard(entity, entity[schema::PresentationStyleByContext::StyleContext]);
        } else if (type.starts_with("MECHANICAL_DESIGN_") && type.ends_with("REPRESENTATION")) {
            tieAndGuard(entity, entity[schema::Representation::Items]);
        } else if (type == "DRAUGHTING_MODEL" || entity.part("DRAUGHTING_MODEL")) {
            tieAndGuard(entity, attributesAs(entity, "REPRESENTATION")[schema::Representation::Items]);
        } else if (isUsage(entity)) {
            tieUsage(entity);
        } else if (type == "SHAPE_REPRESENTATION_RELATIONSHIP" || entity.part("SHAPE_REPRESENTATION_RELATIONSHIP")) {
            tieRelationship(entity);
        }
    }

    void tieAndGuard(const Entity& entity, const Value& anchors) {
        graph_.tie(entity, anchors);
        if (isTied(entity)) {
            graph_.guard(entity);
        }
    }

    void tieStyledItem(const Entity& styled) {
        using enum schema::StyledItem;
        graph_.tie(styled, styled[Item]);
        const std::vector<Entity> styles = targetsOf(styled[Styles]);
        if (std::ranges::all_of(styles,
                                [](const Entity& style) { return style.is("PRESENTATION_STYLE_BY_CONTEXT"); })) {
            graph_.tie(styled, styles, false);
        }
        for (const Entity& step : targetsOf(styled[StyleContext])) { // a path, of which it needs every step
            graph_.tie(styled, {&step, 1}, false);
        }
    }

    /// The shape that only it has may be the context of a style.
    void tieUsage(const Entity& usage) {
        tieAndGuard(usage, attributesAs(usage, "PRODUCT_DEFINITION_RELATIONSHIP")[schema::AssemblyUsage::Relating]);
        for (const Entity& shape : links_.shapes[usage]) {
            if (links_.owners[shape].size() == 1) {
                graph_.tie(shape, {&usage, 1}, false);
            }
        }
    }

    /// One that places a usage is reached from that. Any other belongs to the representation that it adds to.
    void tieRelationship(const Entity& entity) {
        const auto [first, second, transformation] = Relationship(entity);
        if (!links_.owners[entity].empty() || !first || !second) {
            return;
        }
        const bool firstIsOwned = !links_.owners[*first].empty();
        const bool secondIsOwned = !links_.owners[*second].empty();
        if (transformation || (secondIsOwned && !firstIsOwned)) {
            graph_.tie(entity, {&*second, 1}, false);
        } else if (firstIsOwned) {
            graph_.tie(entity, {&*first, 1}, false);
            graph_.tie(entity, {&*second, secondIsOwned ? 1U : 0U}, false);
        } else {
            graph_.tie(entity, std::array{*first, *second}, false);
        }
    }

    template <class Visit>
    void forEachTarget(const Entity& entity, const Visit& visit) const {
        part21::forEachNumberIn(entity.written(), [&](std::uint64_t number) {
            if (const std::optional<Entity> target = file_.find(number)) {
                visit(*target);
            }
        });
    }

    /// Properties, shapes, aspects, tolerances and the like. The way does not lead through styles or layers.
    [[nodiscard]] IdSet whatLeadsToProducts() const {
        std::vector<std::uint32_t> targets;
        std::vector<std::uint32_t> referrers;
        std::vector<std::uint32_t> waiting;
        IdSet found;
        for (std::uint32_t index = 0; index < file_.size(); ++index) {
            const Entity entity(file_, index);
            if (definesProduct(entity)) {
                found.insert(index);
                waiting.push_back(index);
            } else if (!isTied(entity) || isUsage(entity) || entity.is("MAKE_FROM_USAGE_OPTION")) {
                forEachTarget(entity, [&](const Entity& target) {
                    targets.push_back(target.index());
                    referrers.push_back(index);
                });
            }
        }
        const Buckets references(targets, file_.size());
        for (std::size_t next = 0; next < waiting.size();) {
            for (const std::uint32_t reference : references[waiting[next++]]) {
                if (!found.contains(referrers[reference])) {
                    found.insert(referrers[reference]);
                    waiting.push_back(referrers[reference]);
                }
            }
        }
        return found;
    }

    void tieToAllOf(const Entity& entity, const IdSet& describing) {
        const auto describes = [&](const Entity& target) { return describing.contains(target.index()); };
        if (entity.type().empty()) {
            forEachTarget(entity, [&](const Entity& target) {
                graph_.tie(entity, {&target, describes(target) ? 1U : 0U}, false);
            });
            return;
        }
        for (const Value& attribute : entity.attributes()) {
            if (std::ranges::any_of(targetsOf(attribute), describes)) {
                graph_.tie(entity, attribute);
            }
        }
    }

    part21::Graph& graph_;
    const File& file_;
    const Links& links_;
};

} // namespace

void tieStatements(part21::Graph& graph, const File& file, const Links& links) {
    TieFinder(graph, file, links).tieAll();
}

} // namespace lariat::step
