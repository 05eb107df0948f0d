#pragma once

#include "app/options/picture_flags.h"
#include "core/base/progress.h"
#include "core/edit/document.h"
#include "core/io/document/contents.h"
#include "core/io/export/inputs.h"

namespace lariat {

/// The one folder in which a recipe may write, on however many files it runs.
class OutputFolder {
public:
    explicit OutputFolder(QString path) : path_(std::move(path)) {}

    /// Throws `Error` if `name` would lead out of any folder.
    static void checkName(const QString& name);
    /// The path for a file or folder of that name, whose parent then exists. Throws `Error` if it leads outside,
    /// through a link too, or has been given out before.
    [[nodiscard]] QString claim(const QString& name);

private:
    QString path_;
    QSet<QString> claimed_;
};

/// A recipe at work on one scene.
struct RecipeRun {
    Document document;
    QString name; ///< what {name} stands for
    OutputFolder& folder;
    Progress& progress;
    Inputs inputs{};
    std::optional<SavedView> view{};
    cli::TakePicture takePicture{};

    struct Remark {
        QString text;
        bool warns;
    };
    std::vector<Remark> remarks{};

    void tell(const QString& text) { remarks.push_back({text, false}); }
    void warn(const QString& text) { remarks.push_back({text, true}); }
};

} // namespace lariat
