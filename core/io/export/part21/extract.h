#pragma once

#include "core/io/export/part21/graph.h"

#include <map>
#include <set>

namespace lariat::part21 {

/// One file to be made of a graph's statements, some of them changed, and of new ones. It is a mark and sweep:
/// a change need not remove what it makes useless.
class Extract {
public:
    /// `graph` must outlive it.
    explicit Extract(const Graph& graph) : graph_(graph) {}

    /// As an attribute has it: "#12".
    [[nodiscard]] std::string reference(Handle handle) const { return '#' + std::to_string(graph_.numberOf(handle)); }
    [[nodiscard]] std::string reference(const Entity& entity) const { return reference(graph_.handleOf(entity)); }
    [[nodiscard]] Statement statement(Handle handle) const { return Statement::parse(text(handle)); }
    /// What one of its attributes refers to.
    [[nodiscard]] std::optional<Handle> target(Handle handle, Attribute auto attribute) const {
        std::optional<Handle> found;
        forEachNumberIn(statement(handle)[attribute], [&](std::uint64_t number) { found = graph_.numbered(number); });
        return found;
    }
    /// The source's entity that it is, or is a copy of. Nothing for one that is new.
    [[nodiscard]] std::optional<Entity> sourceOf(Handle handle) const;
    [[nodiscard]] std::vector<Tie> tiesOn(Handle anchor) const;
    [[nodiscard]] bool isChanged() const { return !texts_.empty() || !left_.empty(); }

    Handle add(std::string text);
    /// The same, for one that is only wanted as an attribute.
    [[nodiscard]] std::string addReferenced(std::string text) { return reference(add(std::move(text))); }
    void replace(Handle handle, std::string text) {
        texts_[handle] = std::move(text);
        rewritten_.insert(handle);
    }
    template <class Place>
    void set(Handle handle, Place attribute, std::string_view value) {
        Statement changed = statement(handle);
        changed[attribute] = value;
        replace(handle, changed.text());
    }
    /// The dependent no longer hangs on the anchor, or names it.
    void untie(Handle dependent, Handle anchor) { left_.emplace(dependent, anchor); }

    /// By original, what stands for it.
    using Copies = std::unordered_map<Handle, Handle>;
    /// Copies those of `originals` that are not in `copies` yet. What hangs on any of them does the same on its copy,
    /// if `follows` says so: a list gains the copy, and any other dependent is copied in turn. Among all that is
    /// copied, references lead to what is in `copies`.
    void copy(std::vector<Handle> originals, Copies& copies, const std::function<bool(const Tie&)>& follows);

    void want(Handle handle) { wanted_.push_back(handle); }
    /// What else of the source is kept.
    enum class Rest {
        Nothing,
        Loose, ///< what belongs to nothing there, such as a type that is not used, unless it is guarded
        All,
    };
    /// Keeps what is wanted, with all that this refers to and all that hangs on it. No reference may change afterwards.
    void settle(Rest rest);
    [[nodiscard]] bool isKept(Handle handle) const { return kept_.contains(handle); }

    /// Hands `take` the file in pieces. Its header is the first file's, but for its name, its time and its writer.
    void write(const QString& name, const std::function<void(std::string_view)>& take, Progress& progress) const;

private:
    [[nodiscard]] std::string text(Handle handle) const;
    [[nodiscard]] Handle originalOf(Handle handle) const;
    [[nodiscard]] std::span<const Tie> tiesOf(Handle dependent) const;
    [[nodiscard]] bool isAdded(Handle handle) const { return handle >= graph_.size(); }
    Handle addCopyOf(Handle original);
    void addTie(const Tie& tie);
    void join(Tie tie, Handle joiner);
    void finishCopy(Handle original, const Copies& copies);
    void keep(Handle handle);
    /// Whether that was the last need of the dependent's to be met.
    bool meets(const Tie& tie);
    template <class Visit>
    void forEachReference(Handle handle, const Visit& visit) const;
    void append(std::string& out, Handle handle) const;

    struct Added {
        Handle original;         ///< among the graph's, or else itself
        std::vector<Tie> ties{}; ///< in the order of their anchors
    };

    const Graph& graph_;
    std::vector<Added> added_;
    std::unordered_map<Handle, std::string> texts_;
    std::unordered_multimap<Handle, Tie> addedTies_;                   ///< by anchor
    std::set<std::pair<Handle, Handle>> left_;                         ///< dependents and anchors
    std::map<std::pair<Handle, Handle>, std::vector<Handle>> joiners_; ///< by a list's statement, and their original
    IdSet rewritten_;    ///< the keys of `texts_`, which millions are looked up in
    IdSet anchorsAdded_; ///< and those of `addedTies_`
    std::unordered_map<Handle, std::uint64_t> metNeeds_;
    std::vector<Handle> wanted_;
    IdSet kept_;
    IdSet filtered_; ///< those that may name something which is not kept
};

} // namespace lariat::part21
