#include "core/io/import/step/structure.h"

namespace lariat::step {
namespace {

class StructureReader {
public:
    StructureReader(Reading& reading, SceneBuilder& scene, Warnings& warnings)
        : file_(reading.files.back()), model_(reading.model), warnings_(warnings), links_(file_),
          styles_(file_, scene, warnings), bodies_(file_, Key{reading.files.size()} << 32, styles_, reading),
          first_(static_cast<std::uint32_t>(model_.products.size())) {}

    Structure read() {
        std::vector<Entity> definitions =
            file_.allOf({"PRODUCT_DEFINITION", "PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS"});
        std::erase_if(definitions, [&](const Entity& definition) { return links_.isDocument(definition); });
        for (const Entity& definition : definitions) {
            addProduct(definition);
        }
        if (spaces_.empty()) {
            addBareShapes();
        }
        for (std::size_t next = 0; next < spaces_.size();) { // filling one may add more
            const auto [product, representation] = spaces_[next++];
            fill(product, representation);
        }
        for (const Entity& usage : file_.allOf({"NEXT_ASSEMBLY_USAGE_OCCURRENCE", ""})) {
            if (isUsage(usage)) {
                attempt([&] { addUsage(usage); });
            }
        }
        Structure structure;
        for (const Entity& definition : definitions) {
            lookElsewhereIfEmpty(definition, structure);
        }
        addRepaints();
        findRoots(structure);
        warnings_.addCount(Text::tr("Occurrences whose part or placement could not be read were left out: %1."), lost_);
        return structure;
    }

private:
    template <class Work>
    void attempt(const Work& work) {
        try {
            work();
        } catch (const Error&) {
            ++lost_;
        }
    }

    std::uint32_t newProduct(const Entity& entity, Product product) {
        model_.products.push_back(std::move(product));
        return productOf_[entity.index()] = static_cast<std::uint32_t>(model_.products.size()) - 1;
    }

    void addProduct(const Entity& definition) {
        const std::optional<Entity> version = definition[schema::ProductDefinition::Formation].target();
        const std::optional<Entity> named =
            version ? (*version)[schema::ProductDefinitionFormation::OfProduct].target() : std::nullopt;
        const Value facts = named ? named->attributes() : Value();
        const std::uint32_t product =
            newProduct(definition, {facts[schema::Product::Name].text(), facts[schema::Product::Id].text(),
                                    facts[schema::Product::Description].text()});
        model_.products[product].definition = bodies_.keyOf(definition);
        model_.products[product].attributes = attributesOf(definition);
        if (const std::span<const Entity> shapes = links_.shapes[definition]; !shapes.empty()) {
            model_.products[product].shape = bodies_.keyOf(shapes.front());
        }
        for (const Entity& representation : links_.shapes[definition]) {
            productOf_.try_emplace(representation.index(), product);
            spaces_.emplace_back(product, representation);
        }
        for (const Entity& representation : links_.materials[definition]) {
            addMaterialProperty(model_.products[product], representation);
        }
    }

    std::vector<Attribute> attributesOf(const Entity& subject) {
        std::vector<Attribute> attributes;
        for (const Entity& link : links_.attributes[subject]) {
            try {
                attributes.push_back(attributeOf(link));
            } catch (const Error& error) {
                warnings_.add(Text::tr("An attribute could not be read: %1.").arg(error.what()));
            }
        }
        std::erase_if(attributes, [](const Attribute& attribute) { return attribute.key.empty(); });
        return attributes;
    }

    /// As the CAx Implementor Forum's practice for material identification and density has it.
    void addMaterialProperty(Product& product, const Entity& representation) {
        const std::string kind = representation[schema::Representation::Name].text();
        const std::optional<Entity> item = representation[schema::Representation::Items][0].target();
        try {
            if (item && kind == "density") {
                product.density = densityOf(*item);
            } else if (item && kind == "material name") {
                product.substance = (*item)[schema::DescriptiveRepresentationItem::Name].text();
            }
        } catch (const Error& error) {
            warnings_.add(Text::tr("A density could not be read: %1.").arg(error.what()));
        }
    }

    /// For a file without products.
    void addBareShapes() {
        for (const std::string& type : file_.types()) {
            if (type.ends_with("SHAPE_REPRESENTATION") && !type.starts_with("CONTEXT")) {
                for (const Entity& shape : file_.all(type)) {
                    static_cast<void>(productFor(shape));
                }
            }
        }
    }

    /// The product whose space this is, or else a new one.
    std::uint32_t productFor(const Entity& representation) {
        if (const auto known = productOf_.find(representation.index()); known != productOf_.end()) {
            return known->second;
        }
        for (const Entity& twin : links_.twins[representation]) {
            if (!links_.owners[twin].empty() && productOf_.contains(twin.index())) {
                return productOf_.at(twin.index());
            }
        }
        const std::uint32_t product = newProduct(representation, {.shape = bodies_.keyOf(representation)});
        spaces_.emplace_back(product, representation);
        return product;
    }

    const Units& unitsIn(const Entity& representation) {
        if (!units_.contains(representation.index())) {
            try {
                units_.emplace(representation.index(), unitsOf(representation));
            } catch (const Error& error) {
                warnings_.add(Text::tr("A unit could not be read, so millimetres were taken: %1.").arg(error.what()));
            }
        }
        return units_[representation.index()];
    }

    /// Gives a product all that is in a representation, and in those that share its space.
    void fill(std::uint32_t product, Entity start) {
        for (std::vector<Entity> waiting{start}; !waiting.empty();) {
            const Entity representation = waiting.back();
            waiting.pop_back();
            if (!filled_.emplace(product, representation.index()).second) {
                continue;
            }
            productOf_.try_emplace(representation.index(), product);
            std::ranges::copy(bodies_.of(representation, unitsIn(representation)),
                              std::back_inserter(model_.products[product].bodies));
            model_.products[product].material = styles_.of(representation, model_.products[product].material);
            addInsertions(product, representation);
            std::ranges::copy_if(links_.twins[representation], std::back_inserter(waiting),
                                 [&](const Entity& twin) { return links_.owners[twin].empty(); });
        }
    }

    /// What a representation places by itself. A usage may claim a mapped item later.
    void addInsertions(std::uint32_t product, const Entity& representation) {
        for (const Value& reference : attributesAs(representation, "REPRESENTATION")[schema::Representation::Items]) {
            const std::optional<Entity> item = reference.target();
            if (item && item->is("AXIS2_PLACEMENT_3D")) {
                frames_.emplace(representation.index(), item->index());
            } else if (item && item->is("MAPPED_ITEM")) {
                attempt([&] {
                    const Occurrence occurrence = mapped(*item, representation);
                    unclaimed_[{product, occurrence.product}][occurrence.key] =
                        model_.products[product].children.size();
                    model_.products[product].children.push_back(occurrence);
                });
            }
        }
        for (const Entity& entity : links_.insertions[representation]) {
            attempt([&] {
                const Relationship relationship(entity);
                const Affine placement = placementBy(relationship);
                const std::uint32_t child = productFor(*relationship.first);
                if (child != product) {
                    model_.products[product].children.push_back({child, placement, {}, bodies_.keyOf(entity)});
                }
            });
        }
    }

    Occurrence mapped(const Entity& item, const Entity& around) {
        using enum schema::MappedItem;
        const Entity map = item[MappingSource];
        const Affine origin = frameOf(map[schema::RepresentationMap::MappingOrigin],
                                      unitsIn(map[schema::RepresentationMap::MappedRepresentation]).length);
        const Affine placement =
            frameOf(item[MappingTarget], unitsIn(around).length) * origin.inverse().value_or(Affine());
        if (styles_.of(item) != none) {
            model_.repaints.push_back({{bodies_.keyOf(item)}, 0, styles_.of(item)});
        }
        return {productFor(map[schema::RepresentationMap::MappedRepresentation]), placement, item[Name].text(),
                bodies_.keyOf(item), styles_.hides(item)};
    }

    /// From the space of its first representation to that of its second.
    Affine placementBy(const Relationship& relationship) {
        const auto& [first, second, transformation] = relationship;
        if (!first || !second || !transformation) {
            throw Error(Text::tr("a placement is missing"));
        }
        if (!transformation->is("ITEM_DEFINED_TRANSFORMATION")) {
            return frameOf(*transformation, unitsIn(*second).length);
        }
        Entity from = (*transformation)[schema::ItemDefinedTransformation::TransformItem1];
        Entity to = (*transformation)[schema::ItemDefinedTransformation::TransformItem2];
        const auto holds = [&](const Entity& space, const Entity& frame) {
            return frames_.contains({space.index(), frame.index()});
        };
        if (!(holds(*first, from) && holds(*second, to)) && holds(*first, to) && holds(*second, from)) {
            std::swap(from, to); // some programs write them the other way round
        }
        return frameOf(to, unitsIn(*second).length) *
               frameOf(from, unitsIn(*first).length).inverse().value_or(Affine());
    }

    std::uint32_t knownProduct(const Entity& definition) const {
        if (!productOf_.contains(definition.index())) {
            throw Error(Text::tr("a product is missing"));
        }
        return productOf_.at(definition.index());
    }

    /// The mapped item that a usage's own shape names, or 0.
    [[nodiscard]] Key mappedItemOf(const Entity& usage) const {
        for (const Entity& shape : links_.shapes[usage]) {
            for (const Value& item : shape[schema::Representation::Items]) {
                if (item.target() && item.target()->is("MAPPED_ITEM")) {
                    return bodies_.keyOf(item);
                }
            }
        }
        return 0;
    }

    void addUsage(const Entity& usage) {
        using enum schema::AssemblyUsage;
        const Value facts = attributesAs(usage, "PRODUCT_DEFINITION_RELATIONSHIP");
        const std::uint32_t child = knownProduct(facts[Related]);
        used_.insert(child);
        const std::uint32_t parent = knownProduct(facts[Relating]);
        const auto isHidden = [&](const Entity& shape) { return styles_.hides(shape); };
        Occurrence occurrence{child,
                              {},
                              {},
                              bodies_.keyOf(usage),
                              std::ranges::any_of(links_.shapes[usage], isHidden) ||
                                  std::ranges::any_of(links_.placings[usage], isHidden),
                              bodies_.keyOf(usage),
                              facts[Description].text() == renamedUsage,
                              attributesOf(usage)};
        for (const Value& name :
             {facts[Description], facts[Name]}) { // Creo gives every one the same name, and a real description
            const std::string text = name.text();
            occurrence.name = text.empty() || text == "Next assembly relationship" ? occurrence.name : text;
        }

        if (const std::span<const Entity> placings = links_.placings[usage]; !placings.empty()) {
            const Relationship relationship(placings.front());
            const bool plain = placings.front().is("SHAPE_REPRESENTATION_RELATIONSHIP");
            occurrence.placement = plain ? Affine() : placementBy(relationship);
            if (!plain && productFor(*relationship.first) == parent) { // written from the assembly to its part
                occurrence.placement = occurrence.placement.inverse().value_or(Affine());
            }
        } else if (std::map<Key, std::size_t>& places = unclaimed_[{parent, child}]; !places.empty()) {
            const auto place = places.contains(mappedItemOf(usage)) ? places.find(mappedItemOf(usage)) : places.begin();
            Occurrence& claimed = model_.products[parent].children[place->second];
            claimed.name = occurrence.name;
            claimed.usage = occurrence.usage;
            claimed.renamed = occurrence.renamed;
            claimed.attributes = occurrence.attributes;
            claimed.hidden = claimed.hidden || occurrence.hidden;
            aliases_[occurrence.key] = claimed.key;
            places.erase(place);
            return;
        } else if (!links_.shapes[usage].empty()) {
            const Entity& own = links_.shapes[usage].front();
            for (const Entity item : own[schema::Representation::Items]) {
                occurrence.placement = item.is("MAPPED_ITEM") ? mapped(item, own).placement : occurrence.placement;
            }
        }
        model_.products[parent].children.push_back(std::move(occurrence));
    }

    void lookElsewhereIfEmpty(const Entity& definition, Structure& structure) {
        const std::uint32_t product = productOf_.at(definition.index());
        if (!model_.products[product].bodies.empty() || !model_.products[product].children.empty()) {
            return;
        }
        if (const QString name = links_.externalFileOf(definition); !name.isEmpty()) {
            structure.externals.emplace_back(product, name);
            return;
        }
        for (const Entity& representation : links_.aspects[definition]) {
            fill(product, representation);
        }
    }

    /// The occurrences that a style's context stands for.
    void addPath(Entity context, std::vector<Key>& path) const {
        context = links_.owners[context].empty() ? context : links_.owners[context].front();
        for (int depth = 0; context.is("SPECIFIED_HIGHER_USAGE_OCCURRENCE") && depth < 1000; ++depth) {
            path.push_back(bodies_.keyOf(context[schema::AssemblyUsage::NextUsage].target().value_or(context)));
            context = context[schema::AssemblyUsage::UpperUsage].target().value_or(context);
        }
        if (!context.type().starts_with("PRODUCT_DEFINITION")) {
            path.push_back(bodies_.keyOf(context));
        }
    }

    void addRepaints() {
        for (const auto& [item, contexts, material, hides] : styles_.overrides()) {
            const bool whole =
                item.type().ends_with("REPRESENTATION") || item.isAnyOf({"MAPPED_ITEM", "AXIS2_PLACEMENT_3D"});
            Repaint& repaint =
                model_.repaints.emplace_back(Repaint{{}, whole ? 0 : bodies_.keyOf(item), material, hides});
            for (const Entity& context : contexts) {
                addPath(context, repaint.path);
            }
            for (Key& key : repaint.path) {
                key = aliases_.contains(key) ? aliases_.at(key) : key;
            }
        }
    }

    void findRoots(Structure& structure) {
        for (const Product& product : std::span(model_.products).subspan(first_)) {
            for (const Occurrence& child : product.children) {
                used_.insert(child.product);
            }
        }
        for (std::uint32_t product = first_; product < model_.products.size(); ++product) {
            if (!used_.contains(product)) {
                structure.roots.push_back(product);
            }
        }
        const auto top = std::ranges::find_if(spaces_, [&](const auto& space) { return !used_.contains(space.first); });
        structure.unit = top == spaces_.end() ? 1 : unitsIn(top->second).length;
    }

    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    const File& file_;
    Model& model_;
    Warnings& warnings_;
    Links links_;
    Styles styles_;
    Bodies bodies_;
    std::uint32_t first_;                                        ///< of this file's products
    std::unordered_map<std::uint32_t, std::uint32_t> productOf_; ///< a definition or a representation
    std::vector<std::pair<std::uint32_t, Entity>> spaces_;       ///< products with their own representations
    std::unordered_map<std::uint32_t, Units> units_;
    std::set<Pair> filled_;                                ///< a product, and a representation that it has taken
    std::set<Pair> frames_;                                ///< a representation, and an axis placement in it
    std::map<Pair, std::map<Key, std::size_t>> unclaimed_; ///< where a parent has a child through mapped items
    std::map<Key, Key> aliases_;                           ///< the mapped item that stands for a usage
    std::unordered_set<std::uint32_t> used_;               ///< products that are no roots
    std::size_t lost_ = 0;
};

} // namespace

Structure readStructure(Reading& reading, SceneBuilder& scene, Warnings& warnings) {
    return StructureReader(reading, scene, warnings).read();
}

} // namespace lariat::step
