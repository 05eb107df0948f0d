#pragma once

#include "app/options/operation_flags.h"
#include "core/io/document/contents.h"
#include "core/io/export/export.h"

namespace lariat::cli {

/// Where `convert`, `select` and export steps write to, and what they do to the scene first.
class Destination {
public:
    /// Checks the options. `folder` takes a file for each object or group. It and `file` are empty if there is none to
    /// write.
    Destination(const Arguments& arguments, QString file, QString folder);

    [[nodiscard]] bool exists() const { return !file_.isEmpty() || !folder_.isEmpty(); }
    /// Checks that it can be written without replacing one of `inputs`, so that a slip costs no import.
    void prepare(const Inputs& inputs);
    [[nodiscard]] const OperationFlags& operations() const { return operations_; }

    struct Written {
        QStringList reports; ///< of the operations
        QStringList warnings;
    };
    [[nodiscard]] Written write(const Contents& contents, Progress& progress) const;

private:
    void checkFormats(const Arguments& arguments) const;
    QStringList writeEach(const Scene& scene, const NodeSet& selection, const ExportOptions& options,
                          Progress& progress) const;

    QString file_;
    QString folder_;
    QString format_;
    bool overwrite_;
    bool perGroup_;
    ExportOptions options_;
    OperationFlags operations_;
};

} // namespace lariat::cli
