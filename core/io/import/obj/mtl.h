#pragma once

#include "core/io/import/source.h"

#include <string_view>

namespace lariat::obj {

/// The materials that an OBJ file's libraries define.
class MaterialLibrary {
public:
    explicit MaterialLibrary(const Source& source) : source_(source) {}

    /// Reads what follows `mtllib`: one file, whose name may have spaces, or several.
    void load(std::string_view references);
    /// Reads one library's text. Its textures are looked for from `folder`.
    void read(std::string_view text, const QString& folder);

    /// Loads the material's textures. One that is not defined gets the default look, and a warning.
    [[nodiscard]] Material material(std::string_view name);

private:
    struct Definition {
        std::vector<std::string> lines;
        QString folder;
    };

    bool loadFile(const QString& reference);

    const Source& source_;
    std::map<std::string, Definition, std::less<>> definitions_;
    std::map<QString, std::string> byLooseName_; ///< keys of `definitions_`
    QStringList loaded_;
    bool incomplete_ = false;
};

} // namespace lariat::obj
