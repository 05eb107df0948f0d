#pragma once

#include "core/io/export/step/source.h"

namespace lariat::step {

/// What the user has changed of a product or of an occurrence.
struct Relabelling {
    std::optional<std::string> name{};
    std::vector<Property> properties{}; ///< a blank removes one

    [[nodiscard]] bool empty() const { return !name && properties.empty(); }
    bool operator==(const Relabelling&) const = default;
};

/// A product as it is written. One of the source's is shared by its occurrences, so where the user has picked from
/// just one of those, or has changed it, that one needs a definition of its own.
struct Variant {
    enum Kind {
        Whole,       ///< the source's, with all that is in it
        Assembly,    ///< a new one, of `children`
        ShownBodies, ///< a new one, of those that the product has beside its children
        HiddenBodies,
    };

    struct Child {
        std::uint32_t variant;
        const Occurrence* occurrence; ///< null if the source has none for it
        Affine placement;             ///< in millimetres
        Relabelling relabelling{};
    };

    Kind kind;
    std::uint32_t product; ///< `none` for a group that the user has made
    std::string name{};    ///< for a product without one
    std::vector<Child> children{};
};

/// What a STEP file is to hold.
struct AssemblyPlan {
    std::vector<Variant> variants{}; ///< each after those in it
    std::vector<std::uint32_t> roots{};
    std::map<std::uint32_t, Relabelling> products{}; ///< the changes that all occurrences of each have in common
    bool isWhole = false;                            ///< it has the source's whole tree, as that has it
};

[[nodiscard]] AssemblyPlan planAssembly(const StepSource& source, const ExportTask& task);

/// Adds the statements that the source lacks, and says which are wanted.
void writeAssembly(const StepSource& source, const AssemblyPlan& plan, Extract& extract);

} // namespace lariat::step
