#pragma once

#include "app/cli/operation_flags.h"
#include "core/io/document/contents.h"
#include "core/io/export/export.h"

namespace lariat::cli {

/// Where `convert` and `select` write to, and what they do to the scene first.
class Destination {
public:
    /// Checks all that can be checked before the model is read. `file` is empty if there is none to write.
    Destination(const Arguments& arguments, QString file);

    [[nodiscard]] bool exists() const { return !file_.isEmpty() || !folder_.isEmpty(); }
    void write(const Contents& contents) const;

private:
    void checkFormats(const Arguments& arguments) const;
    void writeEach(const Scene& scene, const ExportOptions& options) const;

    QString file_;
    QString folder_;
    QString format_;
    bool overwrite_;
    ExportOptions options_;
    OperationFlags operations_;
};

} // namespace lariat::cli
