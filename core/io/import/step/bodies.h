#pragma once

#include "core/io/import/step/styles.h"

#include <unordered_set>

namespace lariat::step {

/// The faces of a body, yet to be meshed.
struct Plan {
    const File* file = nullptr;
    Brep brep{};                                ///< without its text and its ids
    std::vector<std::optional<Entity>> faces{}; ///< nothing for one that is missing
    std::optional<Entity> representation{};
    std::vector<Entity> items{}; ///< of that, which it is made of
};

/// A model while its files are read. Each body has a plan.
struct Reading {
    Model model;
    std::vector<Plan> plans;
    std::deque<File> files;
    std::map<QString, std::size_t> unknownShapes; ///< how many of each type were left out

    /// Nothing for 0.
    [[nodiscard]] std::optional<Entity> entityOf(Key key) const {
        return key == 0 ? std::nullopt
                        : std::optional(Entity(files.at((key >> 32) - 1), static_cast<std::uint32_t>(key) - 1));
    }
};

/// Finds the bodies in the representations of one file.
class Bodies {
public:
    /// `fileKey` is what sets the keys of this file's entities apart from those of others.
    Bodies(const File& file, Key fileKey, const Styles& styles, Reading& reading)
        : file_(file), fileKey_(fileKey), styles_(styles), reading_(reading) {}

    /// One for each solid, and one for all the loose surfaces. They are planned on the first call.
    const std::vector<std::uint32_t>& of(const Entity& representation, const Units& stated);

    [[nodiscard]] Key keyOf(const Entity& entity) const { return fileKey_ + entity.index() + 1; }

private:
    [[nodiscard]] FaceStyle styleOf(const Entity& item, FaceStyle around) const;
    void addItem(const Entity& item, const FaceStyle& style, std::uint32_t body);
    void addShell(std::optional<Entity> shell, FaceStyle style, std::uint32_t body);
    void addFace(std::optional<Entity> face, FaceStyle style, bool reversed, std::uint32_t body);

    const File& file_;
    Key fileKey_;
    const Styles& styles_;
    Reading& reading_;
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> byRepresentation_;
};

/// Gives each body its facets. Throws `Error` if that needs a kernel, and there is none.
void meshBodies(Reading& reading, const Source& source);

/// Says what to install.
[[nodiscard]] Error noKernel();

} // namespace lariat::step
