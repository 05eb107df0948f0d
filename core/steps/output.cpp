#include "core/steps/output.h"

#include "core/base/units.h"
#include "core/io/lariat/output_file.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {

Option WritingStep::overwriteOption() {
    return {"overwrite", parameter::flag(overwrite),
            Text::tr("Lets it replace files. A model, or a file that one needs, is never replaced")};
}

void WritingStep::takeFile(Arguments& arguments, const QString& extension) {
    file = arguments.files.empty() ? QString() : arguments.files.takeFirst();
    if (!file.endsWith(extension, Qt::CaseInsensitive)) {
        throw UsageError(Text::tr("It needs a file that ends in %1, not \"%2\".").arg(extension, file));
    }
}

Output outputOf(const WritingStep& target, const QString& content,
                std::function<QByteArray(Progress&, QStringList&)> make) {
    const auto write = [path = target.file, bytesOf = std::move(make)](Progress& progress) {
        OutputFile file(path);
        QStringList warnings;
        file.write(bytesOf(progress, warnings));
        file.commit();
        return warnings;
    };
    return {target, {target.file}, content, write};
}

void OutputGuard::claim(const QStringList& files, const Inputs& inputs) {
    for (const QString& file : files) {
        inputs.refuseToReplace(file);
        if (claimed_.contains(file)) {
            throwCannotWrite(file, Text::tr("this run has written it already. Put {name} in the name, and give each "
                                            "input a name of its own"));
        }
    }
    claimed_.unite({files.begin(), files.end()});
}

void OutputGuard::requireAbsent(const QStringList& files) {
    constexpr qsizetype listed = 5;
    const QStringList there = existing(files);
    if (there.empty()) {
        return;
    }
    QString names = QDir::toNativeSeparators(there.mid(0, listed).join(", "));
    if (there.size() > listed) {
        names = Text::tr("%1 and %2 more").arg(names, formatCount(there.size() - listed));
    }
    throw Error(Text::tr("That would replace %1. Choose another name, or add --overwrite.").arg(names));
}

QStringList OutputGuard::existing(const QStringList& files) {
    QStringList there;
    std::ranges::copy_if(files, std::back_inserter(there),
                         [](const QString& file) { return QFileInfo::exists(file) || QFileInfo(file).isSymLink(); });
    return there;
}

QStringList writeOutput(const Output& output, Progress& progress) {
    if (const QString folder = QFileInfo(output.files.value(0)).path(); !QDir().mkpath(folder)) {
        throwCannotWrite(folder, Text::tr("the folder cannot be made"));
    }
    return output.write(progress);
}

} // namespace lariat
