#pragma once

#include "core/io/export/step/assembly.h"
#include "core/io/export/step/attributes.h"

namespace lariat::step {

/// The statements of a variant.
struct Definition {
    std::optional<Handle> product; ///< its product definition. A shape that is only mapped into another needs none
    Handle shape;
    double unit; ///< of that, in millimetres
    std::optional<Handle> origin{};
    std::string name{};
};

/// Gives variants their products and their shapes, without what is placed in them.
class DefinitionWriter {
public:
    /// `anyShape` lends its units to a shape that has none.
    DefinitionWriter(const StepSource& source, const AssemblyPlan& plan, Extract& extract, AttributeWriter& attributes,
                     const Entity& anyShape);

    [[nodiscard]] Definition write(const Variant& variant);
    /// Changes the source's own products. Do it last, or a copy would get the changes twice.
    void relabelOriginals();
    /// Makes one if it has none.
    Handle productFor(Definition& definition);
    /// The frame at its shape's origin, which is among that one's items.
    Handle originOf(Definition& definition);
    void addItems(Handle shape, std::span<const std::string> items);
    /// An axis placement, or an operator unless `placement` is a plain frame. That is in millimetres.
    Handle addFrame(const Affine& placement, double unit);

private:
    void findContexts();
    void relabel(Handle definition, std::uint32_t product);
    std::optional<Handle> copyOfProduct(std::uint32_t product);
    Handle copyOfShape(const Entity& shape, std::string_view type, std::span<const Entity> items);
    Handle emptyShape();
    void addBodies(const Variant& variant, Handle shape);
    void giveShape(Handle product, Handle shape);

    const StepSource& source_;
    const AssemblyPlan& plan_;
    Extract& extract_;
    AttributeWriter& attributes_;
    Entity anyShape_;
    IdSet inUse_;                                   ///< the source's products that are written as they are
    std::unordered_map<std::uint32_t, int> copies_; ///< by product
    std::unordered_set<std::string_view> leftOut_;  ///< the names of the parts that are not written
    std::string productContext_;
    std::string definitionContext_;
};

/// Whether it neither scales nor mirrors.
[[nodiscard]] inline bool isPlainFrame(const Affine& placement) {
    return !placement.mirrors() && std::abs(placement.largestScale() - 1) < 1e-9;
}

/// The reference to that of a representation.
[[nodiscard]] std::string contextOf(const Extract& extract, const Entity& shape);

/// Whether a statement says how large or where something is, so that a receiver can check it.
[[nodiscard]] bool isValidationProperty(const Entity& entity);

} // namespace lariat::step
