#pragma once

#include <QByteArray>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// What a file says that Lariat has no use for, and carries along so that an export can say it again.

namespace lariat {

/// glTF's `extras` as JSON text, by the place where each stood. Its owner names the places.
using Extras = std::map<std::string, std::string>;

// Keys that our exporter puts into `extras`, and our importer takes out.

/// On a node that only carries part of its child's transform.
inline constexpr std::string_view helperMark = "lariat:helper";
/// On the asset: the keys of the properties that are numbers and booleans, and not just JSON text.
inline constexpr std::string_view scalarsMark = "lariat:scalars";

/// A scene of a glTF file beside the one that was read. It is neither shown nor edited.
struct OtherScene {
    std::string name;
    Extras extras{};       ///< of the "scene"
    QByteArray document{}; ///< empty if it has no nodes. Its selection is what the scene that was read has too

    bool operator==(const OtherScene&) const = default;
};

/// What a file says of itself. Its meshes hold it, so it goes wherever they go, and leaves with the last of them.
struct Asset {
    std::string copyright;
    Extras extras{};         ///< of the "asset", the "scene" and the whole "file"
    bool mechanical = false; ///< it is STEP, IGES, 3MF or AMF, whose users expect millimetres with Z up
    std::string sceneName{};
    std::vector<std::string> variants{}; ///< of its materials. The extras of each are under "variant/NAME"
    std::vector<OtherScene> otherScenes{};
    std::uint32_t scenePlace = 0; ///< how many of those come before the one that was read

    bool operator==(const Asset&) const = default;
};
using AssetPtr = std::shared_ptr<const Asset>;

/// A key in the `extras` of a glTF node with GPU instances: a list with the `name` and the `extras` of each.
inline constexpr std::string_view instancesMark = "lariat:instances";

} // namespace lariat
