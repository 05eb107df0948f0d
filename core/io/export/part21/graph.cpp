#include "core/io/export/part21/graph.h"

#include "core/base/error.h"

namespace lariat::part21 {

std::vector<Entity> targetsOf(const Value& references) {
    std::vector<Entity> targets;
    for (const Value& reference : references) {
        if (const std::optional<Entity> target = reference.target()) {
            targets.push_back(*target);
        }
    }
    return targets;
}

Graph::Graph(std::vector<const File*> files) : files_(std::move(files)), starts_{0}, numbers_(firstFile().ids()) {
    for (const File* file : files_) {
        starts_.push_back(starts_.back() + static_cast<Handle>(file->size()));
    }
    needs_.resize(size());
}

void Graph::tie(const Entity& dependent, const Value& anchors) {
    tie(dependent, targetsOf(anchors), anchors.kind() == Value::Kind::List);
}

void Graph::tie(const Entity& dependent, std::span<const Entity> anchors, bool listed) {
    constexpr int mostNeeds = 63; // an extract keeps them as bits. Any further ones count as the last
    const Handle handle = handleOf(dependent);
    needs_[handle] = std::min(needs_[handle] + (anchors.empty() ? 0 : 1), mostNeeds);
    for (const Entity& anchor : anchors) {
        ties_.push_back({handle, handleOf(anchor), static_cast<std::uint8_t>(needs_[handle] - 1), listed});
    }
}

void Graph::mention(const Entity& dependent, const Value& anchors) {
    for (const Entity& anchor : targetsOf(anchors)) {
        ties_.push_back({handleOf(dependent), handleOf(anchor), Tie::optional, anchors.kind() == Value::Kind::List});
    }
}

void Graph::finish(Progress& progress) {
    std::ranges::sort(ties_, {}, [](const Tie& tie) { return std::tuple(tie.dependent, tie.anchor, tie.need); });
    std::vector<std::uint32_t> anchors(ties_.size());
    std::ranges::transform(ties_, anchors.begin(), &Tie::anchor);
    byAnchor_.emplace(anchors, size());

    // No new statement may get a number that the first file uses, if only in a reference that dangles.
    std::uint64_t highest = 0;
    for (Handle handle = 0; handle < size(); ++handle) {
        progress.report(progress.fraction());
        const Entity source = entity(handle);
        const bool isFirst = handle < numbers_.size();
        const std::span<const Tie> ties = needs_[handle] > 0 ? tiesOf(handle) : std::span<const Tie>();
        highest = isFirst && numbers_[handle] != File::noId ? std::max(highest, numbers_[handle]) : highest;
        forEachNumberIn(source.written(), [&](std::uint64_t number) {
            highest = isFirst ? std::max(highest, number) : highest;
            if (const std::optional<Entity> target = source.file().find(number);
                target && !isTiedTo(ties, handleOf(*target))) {
                referred_.insert(handleOf(*target));
            }
        });
    }
    if (highest > File::noId / 2) {
        throw Error(Text::tr("the numbers of its source's entities are too large"));
    }
    firstFree_ = highest + 1;
}

Handle Graph::handleOf(const Entity& entity) const {
    return starts_[std::ranges::find(files_, &entity.file()) - files_.begin()] + entity.index();
}

Entity Graph::entity(Handle handle) const {
    const std::size_t file = std::ranges::upper_bound(starts_, handle) - starts_.begin() - 1;
    return {*files_.at(file), handle - starts_[file]};
}

std::uint64_t Graph::numberOf(Handle handle) const {
    return handle < numbers_.size() && numbers_[handle] != File::noId ? numbers_[handle] : firstFree_ + handle;
}

std::optional<Handle> Graph::numbered(std::uint64_t number) const {
    if (number >= firstFree_) {
        return static_cast<Handle>(number - firstFree_);
    }
    const std::optional<Entity> found = firstFile().find(number);
    return found ? std::optional(found->index()) : std::nullopt;
}

std::string Graph::text(Handle handle) const {
    const Entity source = entity(handle);
    std::string written = std::string(source.type()).append(source.written());
    if (&source.file() == files_.front()) {
        return written;
    }
    return withReferences(written, [&](std::uint64_t number, std::vector<std::uint64_t>& numbers) {
        if (const std::optional<Entity> target = source.file().find(number)) {
            numbers.push_back(numberOf(handleOf(*target)));
        }
    });
}

std::span<const Tie> Graph::tiesOf(Handle dependent) const {
    return std::ranges::equal_range(ties_, dependent, {}, &Tie::dependent);
}

} // namespace lariat::part21
