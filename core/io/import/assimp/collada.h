#pragma once

#include "core/io/import/assimp/values.h"

namespace lariat::assimp {

/// Assimp numbers materials that share a name, so the copies that `plainCollada` makes have this after theirs.
inline constexpr std::string_view copyMark = "-lariat-copy-";

/// The same model, in terms that Assimp reads rightly. It takes and gives UTF-8.
/// Text that is not XML is passed on as it is, for Assimp to report.
[[nodiscard]] QByteArray plainCollada(const QByteArray& text, Warnings& warnings);

/// The labels of UV sets, and placements in doubles, from the UTF-8 `text` of which Assimp made `scene`.
[[nodiscard]] Facts colladaFacts(const QByteArray& text, const aiScene& scene);

} // namespace lariat::assimp
