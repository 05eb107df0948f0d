#pragma once

#include "core/io/export/part21/extract.h"
#include "core/io/export/provenance.h"
#include "core/io/import/step/structure.h"

namespace lariat::step {

using part21::Extract;
using part21::Handle;
using part21::Statement;
using part21::Tie;

/// The STEP files that a model was read from, open for making others of them.
class StepSource {
    ReopenedSource reopened_;

public:
    StepSource(const Scene& scene, ModelId model, Progress& progress);

    void noteBadText(ExportTask& task) const { reopened_.noteBadText(task); }
    [[nodiscard]] const Product& product(std::uint32_t number) const { return reading.model.products[number]; }
    /// The product that defines what this one holds, which may be in another file.
    [[nodiscard]] std::uint32_t definerOf(std::uint32_t number) const;
    /// Nothing for 0.
    [[nodiscard]] std::optional<Handle> handleOf(Key key) const;
    [[nodiscard]] const Links& linksAround(const Entity& entity) const { return links_.at(&entity.file()); }

    /// What is in and below an instance.
    struct Below {
        std::size_t objects = 0; ///< that its bodies make
        bool hasExternals = false;
    };

    const Provenance provenance;
    const Reading reading;
    const std::vector<Instance> instances;
    std::vector<Affine> worlds; ///< by instance, in millimetres
    std::vector<Below> below;   ///< likewise
    part21::Graph graph;

private:
    std::map<const File*, Links> links_;
};

/// States which of a file's statements hang on which.
void tieStatements(part21::Graph& graph, const File& file, const Links& links);

} // namespace lariat::step
