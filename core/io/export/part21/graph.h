#pragma once

#include "core/base/buckets.h"
#include "core/base/id_set.h"
#include "core/io/export/part21/statement.h"
#include "core/io/import/part21/file.h"

namespace lariat::part21 {

/// A statement's place in a `Graph`, or past those one that an `Extract` has added.
using Handle = std::uint32_t;

/// Makes a statement hang on another, as a style does on what it colours. Nothing refers to such a dependent, so only
/// this finds it; and its own reference to its anchor is no reason to keep that.
struct Tie {
    /// The anchor is only named, and not needed.
    static constexpr std::uint8_t optional = 255;

    Handle dependent;
    Handle anchor;
    std::uint8_t need; ///< a dependent is kept once each of its needs, from 0, has an anchor that is
    bool listed;       ///< the anchor is one of a list, which a copy of it can join
};

/// The statements of some files, and which of them hang on which. The first file's keep their numbers.
class Graph {
public:
    /// The files must outlive it.
    explicit Graph(std::vector<const File*> files);

    // A schema's rules, which `finish` ends.

    /// The dependent needs one of what `anchors` refers to, if that is anything.
    void tie(const Entity& dependent, const Value& anchors);
    void tie(const Entity& dependent, std::span<const Entity> anchors, bool listed);
    /// It does without those of `anchors` that are not kept.
    void mention(const Entity& dependent, const Value& anchors);
    /// No reference to it keeps it.
    void guard(const Entity& entity) { guarded_.insert(handleOf(entity)); }
    void finish(Progress& progress);

    [[nodiscard]] const File& firstFile() const { return *files_.front(); }
    [[nodiscard]] Handle size() const { return starts_.back(); }
    [[nodiscard]] Handle handleOf(const Entity& entity) const;
    [[nodiscard]] Entity entity(Handle handle) const;

    /// As it is written. Both also serve the handles past `size`.
    [[nodiscard]] std::uint64_t numberOf(Handle handle) const;
    [[nodiscard]] std::optional<Handle> numbered(std::uint64_t number) const;
    /// With the numbers that are written.
    [[nodiscard]] std::string text(Handle handle) const;

    template <class Visit>
    void forEachReference(Handle handle, const Visit& visit) const {
        const Entity source = entity(handle);
        const Handle start = handle - source.index();
        forEachNumberIn(source.written(), [&](std::uint64_t number) {
            if (const std::optional<Entity> target = source.file().find(number)) {
                visit(start + target->index());
            }
        });
    }

    [[nodiscard]] auto tiesOn(Handle anchor) const {
        return (*byAnchor_)[anchor] | std::views::transform([this](std::uint32_t place) { return ties_[place]; });
    }
    [[nodiscard]] std::span<const Tie> tiesOf(Handle dependent) const;
    [[nodiscard]] std::uint8_t needsOf(Handle dependent) const { return needs_[dependent]; }
    [[nodiscard]] bool isGuarded(Handle handle) const { return guarded_.contains(handle); }
    /// Whether it hangs on nothing, and nothing but its dependents refers to it.
    [[nodiscard]] bool standsAlone(Handle handle) const { return needs_[handle] == 0 && !referred_.contains(handle); }

private:
    std::vector<const File*> files_;
    std::vector<Handle> starts_; ///< of each file, and the end
    std::vector<std::uint64_t> numbers_;
    std::uint64_t firstFree_ = 1;
    std::vector<Tie> ties_; ///< by dependent and anchor, once it is finished
    std::optional<Buckets> byAnchor_;
    std::vector<std::uint8_t> needs_;
    IdSet guarded_;
    IdSet referred_;
};

/// Whether one of `ties`, which are in the order of their anchors, is on `anchor`.
[[nodiscard]] inline bool isTiedTo(std::span<const Tie> ties, Handle anchor) {
    return std::ranges::binary_search(ties, anchor, {}, &Tie::anchor);
}

/// What the members of `references` lead to, without those that dangle.
[[nodiscard]] std::vector<Entity> targetsOf(const Value& references);

} // namespace lariat::part21
