#pragma once

#include "core/spatial/scene_index.h"
#include "core/steps/output.h"
#include "core/steps/viewpoint.h"

namespace lariat {

class Runner;

/// How a picture looks, as far as that can be said without the libraries that draw it.
struct PictureStyle {
    enum Shading : std::uint8_t { Solid, HiddenLine, XRay, Wireframe };
    enum Background : std::uint8_t { Light, Dark };

    Shading shading = Solid;
    Background background = Light;
    bool transparent = false;
    bool edges = true;
    bool occlusion = true;
};

struct PictureRequest {
    static constexpr int largestSide = 8192;

    View view;
    std::optional<Section> section;
    PictureStyle style;
    NodeSet ghosted{};
    std::optional<NodeSet> objects{};                        ///< in place of those that are shown
    std::vector<std::pair<std::uint32_t, NodeSet>> paints{}; ///< as 0xRRGGBB
    std::vector<Vec3> ringed{};
};

/// Pictures of one scene, which goes to the graphics card once for all. Each is asked for just before it is drawn.
struct PictureSeries {
    std::size_t count;
    std::function<PictureRequest(std::size_t)> request;
};

/// Gives a PNG file for each, and adds to the list what could not be shown. It is empty in a program that cannot draw.
using DrawPictures =
    std::function<std::vector<QByteArray>(const SceneIndex&, const PictureSeries&, Progress&, QStringList&)>;

/// That of the runner. Throws `Error` if it has none. Its own errors name `file`.
[[nodiscard]] DrawPictures drawingFor(const Runner& runner, const QString& file);

/// Draws what is shown.
struct PictureStep : WritingStep {
    static constexpr const char* word = "picture";

    Viewpoint viewpoint{};
    PictureStyle style{};
    bool ghostsOthers = false;
    QStringList unrecorded{}; ///< what the window drew in it that no option says, such as an exploded view

    [[nodiscard]] Options options();
    void check(Arguments& arguments);
    [[nodiscard]] Output output(Runner& runner) const;
};

} // namespace lariat
