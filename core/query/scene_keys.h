#pragma once

#include "core/query/key.h"

namespace lariat {

// Which keys and values the objects of a scene have.

/// The names of the built-in keys, then in order those of the properties that the scene's objects have.
[[nodiscard]] QStringList keyNames(const Scene& scene, Progress& progress);
/// The same for some of them.
[[nodiscard]] QStringList keyNames(const Scene& scene, const NodeSet& objects, Progress& progress);

/// A built-in key counts as had.
[[nodiscard]] bool anyObjectHas(const QueryKey& key, const Scene& scene, const NodeSet& objects, Progress& progress);

/// If `key` is a property that none of `objects` has, a sentence that says so and offers the nearest that they have.
[[nodiscard]] std::optional<QString> complaintAbout(const QueryKey& key, const Scene& scene, const NodeSet& objects,
                                                    Progress& progress);

/// Throws `Error` if no object of the scene, hidden or not, has the key.
void requireKey(const QueryKey& key, const Scene& scene, Progress& progress);

/// The distinct texts that match `pattern` among the objects' values for the key, up to `most`, in their natural order.
/// Those of `path` are the names of groups, and a measure has none. They point into the scene.
[[nodiscard]] std::vector<std::string_view> textsOfKey(const QueryKey& key, const TextPattern& pattern,
                                                       std::size_t most, const Scene& scene, Progress& progress);

/// Each as a word of a query.
[[nodiscard]] QStringList queryWords(std::span<const std::string_view> texts);

} // namespace lariat
