#pragma once

#include "core/query/table.h"
#include "core/steps/export_step.h"

namespace lariat {

/// Writes a row for each object, or for each value of a key, as CSV.
struct TableStep : WritingStep {
    static constexpr const char* word = "table";

    TableLayout layout{};
    Scope scope = Scope::Selection;

    [[nodiscard]] OptionGroup layoutOptions();
    [[nodiscard]] Options options();
    /// Takes the listed `keys` as its columns. Throws `UsageError`.
    void setColumns(const QString& keys);
    void check(Arguments& arguments);
    /// The word that lists the columns, if there are any.
    [[nodiscard]] QStringList arguments() const;

    [[nodiscard]] ObjectTable table(Runner& runner) const;
    [[nodiscard]] Output output(Runner& runner) const;
};

} // namespace lariat
