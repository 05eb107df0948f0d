#pragma once

#include "app/options/place.h"
#include "core/base/progress.h"
#include "core/io/document/contents.h"
#include "core/io/export/inputs.h"
#include "core/scene/scene_index.h"

namespace lariat::cli {

/// A picture, as far as it can be said without the libraries that draw it.
struct PictureRequest {
    static constexpr int largestSide = 8192;

    // In the order of their options' choices.
    enum Style : std::uint8_t { Solid, HiddenLine, XRay, Wireframe };
    enum Background : std::uint8_t { Light, Dark, Transparent };

    View view;
    std::optional<Section> section;
    Style style = Solid;
    Background background = Light;
    bool edges = true;
    bool occlusion = true;
    NodeSet ghosted{};
};

/// Gives a PNG file, and adds to the list what could not be shown. It is empty in a program that cannot draw.
using TakePicture = std::function<QByteArray(const SceneIndex&, const PictureRequest&, Progress&, QStringList&)>;

/// The options of `picture`, as a command or as a step.
class PictureFlags {
public:
    /// Throws `UsageError`, also if `name` is not that of a PNG file.
    PictureFlags(const Arguments& arguments, const QString& name);

    /// Throws `Error` if no picture could be written there, so that a slip costs no import.
    static void check(const QString& path, const Inputs& inputs, const TakePicture& take);
    /// Returns the warnings.
    QStringList write(const QString& path, const SceneIndex& index, const NodeSet& selection,
                      const std::optional<SavedView>& saved, const TakePicture& take, Progress& progress) const;

private:
    PlaceQuery place_;
    PictureRequest request_;
    bool ghosts_;
};

} // namespace lariat::cli
