#pragma once

#include "core/base/digest.h"
#include "core/scene/import_options.h"
#include "core/scene/map_conversion.h"

#include <memory>
#include <vector>

namespace lariat {

struct Baseline;

using ModelId = std::uint32_t;
/// A node of a model as it was read. The model's top is 0.
using EntityId = std::uint32_t;

/// No node, mesh, material, model or entity.
inline constexpr std::uint32_t none = ~0U;

/// The file that a model was read from, as it was then.
struct SourceFile {
    QString path; ///< absolute. Empty if it is not known
    qint64 size = 0;
    qint64 modified = 0; ///< in milliseconds since 1970
    Digest hash = 0;
    Digest sidecars = 0; ///< of the buffers, libraries and images that were read with it; 0 if there were none
    /// Only stored bytes say that it is at `//server/share`. Nothing may look there until the user agrees, since
    /// Windows would log them in.
    bool awaitsConsent = false;

    bool operator==(const SourceFile&) const = default;
};

/// A file in a scene. However often it is placed, it is one model.
struct Model {
    std::string label; ///< what queries and steps call it. No other model of the scene has the same
    SourceFile file{};
    ImportOptions options{};
    double unit = 1; ///< in metres, as it was read
    UpAxis up = UpAxis::Y;
    std::optional<MapConversion> map{};
    Affine placing{}; ///< takes it from where its file says to where it agrees with the other models on the map
    std::shared_ptr<const Baseline> baseline{}; ///< null if it was saved before sources were
    bool partial = false;                       ///< only some of the file was ever in this scene
    bool isPickedFrom = false;                  ///< the user has kept some of it, and deleted the rest
    std::vector<Digest> merged{};               ///< the `Trace::exact` of each entity that went into a merged object

    bool operator==(const Model&) const = default;
};

/// What an edit has made of a node beyond what can be seen by holding it against its entity.
struct Rework {
    Affine rebase{};    ///< takes the node's space as it was read to the one that a new pivot has given it
    bool piece = false; ///< it has been split or separated from the object that stands for its entity
    bool baked = false; ///< its space is in metres with Y up, whatever its model's is
};

/// Where a node came from. Copies have the origin of their original.
struct Origin {
    ModelId model = none;
    EntityId entity = none;                 ///< none for what the user has made of a model, or in it
    std::shared_ptr<const Rework> rework{}; ///< null for most

    [[nodiscard]] Rework reworked() const { return rework ? *rework : Rework(); }
    [[nodiscard]] Origin with(const Rework& other) const {
        return {model, entity, std::make_shared<const Rework>(other)};
    }
    /// For a piece that stands at `place` in this node's space.
    [[nodiscard]] Origin ofPieceAt(const Vec3& place) const {
        return model == none ? Origin() : with({Affine::translate(-place) * reworked().rebase, true, reworked().baked});
    }
    /// For a new group in this node, which shares its axes and unit.
    [[nodiscard]] Origin ofNewGroup() const { return {model, none, reworked().baked ? rework : nullptr}; }

    bool operator==(const Origin&) const = default;
};

} // namespace lariat
