#include "core/io/export/step/definitions.h"

namespace lariat::step {
namespace {

using part21::listLiteral;
using part21::stringLiteral;

double unitOfShape(const Entity& shape) try { return unitsOf(shape).length; } catch (const Error&) {
    return Units().length; // as it was read
}

bool isPresentation(const Entity& entity) {
    return entity.type().ends_with("STYLED_ITEM") || entity.type().starts_with("PRESENTATION_") ||
           entity.type().starts_with("MECHANICAL_DESIGN_") || entity.isAnyOf({"INVISIBILITY", "DRAUGHTING_MODEL"});
}

bool isFrameAtOrigin(const Entity& item) try {
    return item.is("AXIS2_PLACEMENT_3D") && frameOf(item, 1) == Affine();
} catch (const Error&) {
    return false;
}

} // namespace

bool isValidationProperty(const Entity& entity) {
    return entity.is("PROPERTY_DEFINITION") &&
           lowered(entity[schema::PropertyDefinition::Name].text()).find("validation") != std::string::npos;
}

DefinitionWriter::DefinitionWriter(const StepSource& source, const AssemblyPlan& plan, Extract& extract,
                                   AttributeWriter& attributes, const Entity& anyShape)
    : source_(source), plan_(plan), extract_(extract), attributes_(attributes), anyShape_(anyShape) {
    std::vector<std::uint32_t> waiting;
    for (const Variant& variant : plan.variants) {
        if (variant.kind == Variant::Whole) {
            waiting.push_back(variant.product);
        }
    }
    while (!waiting.empty()) {
        const std::uint32_t product = waiting.back();
        waiting.pop_back();
        if (!inUse_.contains(product)) {
            inUse_.insert(product);
            std::ranges::transform(source.product(product).children, std::back_inserter(waiting), &Occurrence::product);
        }
    }
    for (const Product& product : source.reading.model.products) {
        if (product.children.empty() && !product.bodies.empty()) {
            leftOut_.insert(product.name);
        }
    }
    for (const std::uint32_t product : inUse_) {
        leftOut_.erase(source.product(product).name);
    }
    // They are wanted by name, since nothing leads from a shape that is mapped to its product.
    for (const std::uint32_t product : inUse_) {
        if (const std::optional<Handle> definition = source.handleOf(source.product(product).definition)) {
            extract.want(*definition);
        }
    }
}

void DefinitionWriter::relabelOriginals() {
    for (const std::uint32_t product : inUse_) {
        if (const std::optional<Handle> definition = source_.handleOf(source_.product(product).definition)) {
            relabel(*definition, product);
        }
    }
}

void DefinitionWriter::relabel(Handle definition, std::uint32_t product) {
    const auto changes = plan_.products.find(product);
    if (changes == plan_.products.end()) {
        return;
    }
    if (const std::optional<Handle> named = productOf(extract_, definition); named && changes->second.name) {
        extract_.set(*named, schema::Product::Name, stringLiteral(*changes->second.name));
    }
    for (const Property& change : changes->second.properties) {
        attributes_.setOnProduct(definition, change);
    }
}

Definition DefinitionWriter::write(const Variant& variant) {
    const Product* const product = variant.product == none ? nullptr : &source_.product(variant.product);
    const std::optional<Entity> shape = product == nullptr ? std::nullopt : source_.reading.entityOf(product->shape);
    const bool isWhole = variant.kind == Variant::Whole;
    Definition definition{std::nullopt, 0, unitOfShape(shape.value_or(anyShape_)), std::nullopt, variant.name};
    if (product != nullptr) {
        definition.product = isWhole ? source_.handleOf(product->definition) : copyOfProduct(variant.product);
    }
    if (isWhole && shape) {
        definition.shape = source_.graph.handleOf(*shape);
    } else {
        definition.shape = shape ? copyOfShape(*shape, "SHAPE_REPRESENTATION", {}) : emptyShape();
        originOf(definition);
        if (definition.product) {
            giveShape(*definition.product, definition.shape);
        }
    }
    if (variant.kind == Variant::ShownBodies || variant.kind == Variant::HiddenBodies) {
        addBodies(variant, definition.shape);
    }
    const auto changes = plan_.products.find(variant.product);
    if (!definition.product && changes != plan_.products.end() && !changes->second.empty()) {
        relabel(productFor(definition), variant.product);
    }
    return definition;
}

/// With what is said of it, but for its shape, its usages and what has been worked out from those.
std::optional<Handle> DefinitionWriter::copyOfProduct(std::uint32_t product) {
    const std::optional<Handle> definition = source_.handleOf(source_.product(product).definition);
    const std::optional<Handle> named = definition ? productOf(extract_, *definition) : std::nullopt;
    if (!named) {
        return std::nullopt;
    }
    const auto follows = [&](const Tie& tie) {
        const Entity dependent = *extract_.sourceOf(tie.dependent);
        return tie.listed || (dependent.isAnyOf({"PROPERTY_DEFINITION", "PROPERTY_DEFINITION_REPRESENTATION",
                                                 "GENERAL_PROPERTY_ASSOCIATION", "MAKE_FROM_USAGE_OPTION"}) &&
                              !isValidationProperty(dependent));
    };
    Extract::Copies copies;
    extract_.copy({*definition, *extract_.target(*definition, schema::ProductDefinition::Formation), *named}, copies,
                  follows);
    const auto append = [&](schema::Product attribute, const std::string& suffix) {
        if (std::string text = extract_.statement(copies.at(*named))[attribute];
            text.size() > 2 && text.ends_with('\'')) {
            extract_.set(copies.at(*named), attribute, text.insert(text.size() - 1, suffix));
        }
    };
    // A receiver goes by names and ids, and would take it for a part that is not in the file, or for another variant.
    if (!source_.product(product).children.empty() && leftOut_.contains(source_.product(product).name)) {
        append(schema::Product::Name, " (assembly)");
        append(schema::Product::Id, " (assembly)");
    }
    relabel(copies.at(*definition), product);
    if (const int number = ++copies_[product] + (inUse_.contains(product) ? 1 : 0); number > 1) {
        append(schema::Product::Id, " (" + std::to_string(number) + ')');
    }
    extract_.want(copies.at(*definition));
    return copies.at(*definition);
}

/// With its name, its units and its style.
Handle DefinitionWriter::copyOfShape(const Entity& shape, std::string_view type, std::span<const Entity> items) {
    Extract::Copies copies;
    const Handle original = source_.graph.handleOf(shape);
    extract_.copy({original}, copies,
                  [&](const Tie& tie) { return isPresentation(*extract_.sourceOf(tie.dependent)); });
    std::vector<std::string> references;
    std::ranges::transform(items, std::back_inserter(references),
                           [&](const Entity& item) { return extract_.reference(item); });
    const std::string name = stringLiteral(attributesAs(shape, "REPRESENTATION")[schema::Representation::Name].text());
    extract_.replace(copies.at(original), std::string(type) + listLiteral(std::array{name, listLiteral(references),
                                                                                     contextOf(extract_, shape)}));
    return copies.at(original);
}

Handle DefinitionWriter::emptyShape() {
    return extract_.add("SHAPE_REPRESENTATION('',()," + contextOf(extract_, anyShape_) + ')');
}

void DefinitionWriter::addBodies(const Variant& variant, Handle shape) {
    std::map<Handle, std::vector<Entity>> items; // by representation
    for (const std::uint32_t body : source_.product(variant.product).bodies) {
        const Plan& plan = source_.reading.plans[body];
        if (source_.reading.model.bodies[body].hidden == (variant.kind == Variant::HiddenBodies)) {
            std::ranges::copy(plan.items, std::back_inserter(items[source_.graph.handleOf(*plan.representation)]));
        }
    }
    for (const auto& [handle, own] : items) {
        const Entity holder = source_.graph.entity(handle);
        const Handle copy = copyOfShape(holder, holder.type().empty() ? "SHAPE_REPRESENTATION" : holder.type(), own);
        extract_.want(extract_.add("SHAPE_REPRESENTATION_RELATIONSHIP('',''," + extract_.reference(shape) + ',' +
                                   extract_.reference(copy) + ')'));
    }
}

void DefinitionWriter::giveShape(Handle product, Handle shape) {
    const std::string property =
        extract_.addReferenced("PRODUCT_DEFINITION_SHAPE('',''," + extract_.reference(product) + ')');
    extract_.want(extract_.add("SHAPE_DEFINITION_REPRESENTATION(" + property + ',' + extract_.reference(shape) + ')'));
}

void DefinitionWriter::findContexts() {
    for (const Product& product : source_.reading.model.products) {
        const std::optional<Handle> definition = source_.handleOf(product.definition);
        if (const std::optional<Handle> named = definition ? productOf(extract_, *definition) : std::nullopt) {
            productContext_ = extract_.statement(*named)[schema::Product::FrameOfReference];
            definitionContext_ = extract_.statement(*definition)[schema::ProductDefinition::FrameOfReference];
            return;
        }
    }
    const std::string application = extract_.addReferenced("APPLICATION_CONTEXT('mechanical design')");
    productContext_ = '(' + extract_.addReferenced("PRODUCT_CONTEXT(''," + application + ",'mechanical')") + ')';
    definitionContext_ =
        extract_.addReferenced("PRODUCT_DEFINITION_CONTEXT('part definition'," + application + ",'design')");
}

Handle DefinitionWriter::productFor(Definition& definition) {
    if (!definition.product) {
        if (productContext_.empty()) {
            findContexts();
        }
        const std::string name = stringLiteral(definition.name);
        const std::string product =
            extract_.addReferenced("PRODUCT(" + name + ',' + name + ",''," + productContext_ + ')');
        const std::string version = extract_.addReferenced("PRODUCT_DEFINITION_FORMATION('',''," + product + ')');
        definition.product = extract_.add("PRODUCT_DEFINITION('design',''," + version + ',' + definitionContext_ + ')');
        extract_.want(extract_.add("PRODUCT_RELATED_PRODUCT_CATEGORY('part',$,(" + product + "))"));
        giveShape(*definition.product, definition.shape);
    }
    return *definition.product;
}

Handle DefinitionWriter::originOf(Definition& definition) {
    if (!definition.origin && definition.shape < source_.graph.size()) {
        const Entity shape = source_.graph.entity(definition.shape);
        const std::vector<Entity> items =
            part21::targetsOf(attributesAs(shape, "REPRESENTATION")[schema::Representation::Items]);
        if (const auto found = std::ranges::find_if(items, isFrameAtOrigin); found != items.end()) {
            definition.origin = source_.graph.handleOf(*found);
        }
    }
    if (!definition.origin) {
        definition.origin = addFrame({}, 1);
        addItems(definition.shape, std::array{extract_.reference(*definition.origin)});
    }
    return *definition.origin;
}

void DefinitionWriter::addItems(Handle shape, std::span<const std::string> items) {
    Statement statement = extract_.statement(shape);
    std::string& list = statement[schema::Representation::Items];
    if (const std::size_t end = list.rfind(')');
        !statement.type.empty() && end != std::string::npos && !items.empty()) {
        list = list.substr(0, end) + (list.find('#') == std::string::npos ? "" : ",") + listLiteral(items).substr(1);
        extract_.replace(shape, statement.text());
    }
}

Handle DefinitionWriter::addFrame(const Affine& placement, double unit) {
    const auto direction = [&](int axis) {
        return extract_.addReferenced("DIRECTION(''," +
                                      part21::tripleLiteral(glm::normalize(placement.linear[axis]), 1e-14) + ')');
    };
    const std::string origin = extract_.addReferenced("CARTESIAN_POINT(''," +
                                                      part21::tripleLiteral(placement.translation / unit, 1e-11) + ')');
    if (isPlainFrame(placement)) {
        return extract_.add("AXIS2_PLACEMENT_3D" +
                            listLiteral(std::array<std::string, 4>{"''", origin, direction(2), direction(0)}));
    }
    return extract_.add(
        "CARTESIAN_TRANSFORMATION_OPERATOR_3D" +
        listLiteral(std::array<std::string, 8>{"''", "''", "''", direction(0), direction(1), origin,
                                               part21::realLiteral(placement.largestScale()), direction(2)}));
}

std::string contextOf(const Extract& extract, const Entity& shape) {
    const std::optional<Entity> context =
        attributesAs(shape, "REPRESENTATION")[schema::Representation::ContextOfItems].target();
    return context ? extract.reference(*context) : std::string(part21::unset);
}

} // namespace lariat::step
