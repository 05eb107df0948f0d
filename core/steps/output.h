#pragma once

#include "core/base/progress.h"
#include "core/io/export/paths.h"
#include "core/steps/options.h"

namespace lariat {

/// What all steps that write have.
struct WritingStep {
    QString file{}; ///< or the folder, if it writes a file for each of some things
    bool overwrite = false;

    [[nodiscard]] Option overwriteOption();
    /// Takes the file from `arguments`. Throws `UsageError` unless it has that extension.
    void takeFile(Arguments& arguments, const QString& extension);
};

/// Files that are planned, and not yet written.
struct Output {
    WritingStep target;
    QStringList files; ///< all of them, with those that go beside another
    QString content;   ///< "3 objects"
    /// Returns a line for each thing that the files could not hold. Any thread may call it.
    std::function<QStringList(Progress&)> write;
};

/// One file of the bytes that `make` gives. It adds its warnings to the list.
[[nodiscard]] Output outputOf(const WritingStep& target, const QString& content,
                              std::function<QByteArray(Progress&, QStringList&)> make);

/// Decides what one command may write. Each check throws `Error`.
class OutputGuard {
public:
    /// Refuses an input, and what has been claimed before.
    void claim(const QStringList& files, const Inputs& inputs);
    /// Refuses to replace anything, and names the option that allows it.
    static void requireAbsent(const QStringList& files);
    /// Those that are there, if only as a link that leads nowhere.
    [[nodiscard]] static QStringList existing(const QStringList& files);

private:
    QSet<QString> claimed_;
};

/// Makes the folder, and writes. It replaces what is there, so ask first.
QStringList writeOutput(const Output& output, Progress& progress);

} // namespace lariat
