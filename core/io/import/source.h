#pragma once

#include "core/io/import/sidecar_files.h"
#include "core/io/import/text.h"

#include <QFileInfo>

#include <map>

namespace lariat {

/// Freeing what a library has parsed can take a good part of an import, which a process that is about to end can save.
enum class Cleanup { Free, LeaveToExit };

/// A model's bytes, and what reading them may draw on. A reader throws `Error`, with the cause, if it cannot go on.
struct Source {
    QByteArray bytes;
    QString path;
    SidecarFiles& sidecars;
    Warnings& warnings;
    Progress& progress; ///< from 0 to 1. A reader that reports nothing for long counts as hung
    ImportOptions options{};
    Cleanup cleanup = Cleanup::Free;
    const step::Kernel* kernel = nullptr; ///< meshes exact surfaces; only lariat-step has one
    QString extension = QFileInfo(path).suffix().toLower();

    /// The file's name without its extension.
    [[nodiscard]] QString stem() const {
        const QFileInfo file(path);
        return file.completeBaseName().isEmpty() ? file.fileName() : file.completeBaseName();
    }
    /// A text file as UTF-8.
    [[nodiscard]] QByteArray decode(const QByteArray& text) const {
        return decodeText(text, options.encoding, warnings);
    }
    /// The same for a name in a binary file.
    [[nodiscard]] std::string decodeName(std::string_view name) const {
        return decode(QByteArrayView(name).toByteArray()).toStdString();
    }
};

[[nodiscard]] inline Error noGeometry() {
    return Error(Text::tr("It holds no geometry."));
}

[[nodiscard]] inline Error cutShort() {
    return Error(Text::tr("The file is cut short."));
}

/// In metres, for the words that 3MF and AMF use. No word means millimetres.
[[nodiscard]] inline double printingUnit(const QString& word) {
    static const std::map<QString, double> metres{
        {"", 0.001},      {"micron", 1e-6}, {"millimeter", 0.001}, {"centimeter", 0.01},
        {"inch", 0.0254}, {"foot", 0.3048}, {"feet", 0.3048},      {"meter", 1},
    };
    const auto found = metres.find(word.toLower());
    if (found == metres.end()) {
        throw Error(Text::tr("Its unit, “%1”, is unknown.").arg(word));
    }
    return found->second;
}

} // namespace lariat
