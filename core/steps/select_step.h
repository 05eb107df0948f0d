#pragma once

#include "core/document/edit.h"
#include "core/query/query.h"
#include "core/select/combine.h"
#include "core/spatial/region/query.h"
#include "core/steps/viewpoint.h"

namespace lariat {

class Runner;

/// Short forms of queries.
struct Filters {
    std::optional<Query> where{};
    std::optional<QString> name{};
    std::optional<QString> material{};
    std::optional<QString> smallerThan{};
    std::optional<QString> largerThan{};
    std::optional<QString> buried{};
    std::optional<QString> like{};
    std::optional<double> shapeTolerance{};
    std::optional<QString> set{};

    [[nodiscard]] OptionGroup options();
    /// The objects and markers that pass them all, or nothing if there are none. It warns of what a query has missed.
    [[nodiscard]] std::optional<NodeSet> apply(Runner& runner) const;
};

/// A mistake in it is a `QueryError`.
[[nodiscard]] Parameter queryParameter(std::optional<Query>& query);

struct Answer;

/// Selects by a region, a click or a section box, and by filters. Each narrows the others.
struct SelectStep {
    static constexpr const char* word = "select";

    std::optional<Region> region{};
    std::optional<Vec2> point{};
    double tolerance = 0;
    SelectOptions rules{}; ///< its section is the viewpoint's
    Viewpoint viewpoint{};
    Filters filters{};
    bool invert = false;
    Combine how = Combine::Replace;
    std::optional<QString> inside{}; ///< the address of `rules.inside`

    /// `scene` is only for the address of a group that the query has stepped into.
    [[nodiscard]] static SelectStep of(const RegionQuery& query, Combine how, const Scene& scene = {});
    [[nodiscard]] static SelectStep ofFaceAt(const PointQuery& query, Combine how);
    [[nodiscard]] static SelectStep of(const Filters& filters, Combine how);
    /// Throws `QueryError`.
    [[nodiscard]] static SelectStep where(const QString& query, Combine how) {
        return of({.where = Query::parse(query)}, how);
    }

    [[nodiscard]] bool hasPlace() const { return region || point || viewpoint.sectionBox; }
    /// `rules`, with the group that `inside` names. Throws `Error` if there is none.
    [[nodiscard]] SelectOptions rulesIn(const Scene& scene) const;
    /// For a step without filters.
    [[nodiscard]] bool isQuick() const;

    /// Those of `lariat select`, which has nothing to add to.
    [[nodiscard]] Options placeOptions();
    [[nodiscard]] Options filterOptions();
    [[nodiscard]] Options options();
    static void checkPlace(const Arguments& arguments);
    void check(const Arguments& arguments);

    /// What it finds in `index`, which is the runner's or has the same nodes in other places.
    [[nodiscard]] Answer answer(Runner& runner, const SceneIndex& index) const;
    /// The selection that this gives.
    [[nodiscard]] Edit take(const Runner& runner, const Answer& answer) const;
    [[nodiscard]] Edit run(Runner& runner) const;
};

/// `defaults` with the keys of one line of `--queries` laid over them. Throws `Error`, naming the key at fault.
[[nodiscard]] SelectStep parseJsonQuery(const QByteArray& line, SelectStep defaults = {});

} // namespace lariat
