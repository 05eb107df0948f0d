#include "core/io/export/part21/extract.h"

#include <QDateTime>

namespace lariat::part21 {
namespace {

std::string headerOf(const File& file, const QString& name) {
    enum class FileName { Name, TimeStamp, PreprocessorVersion = 4 };
    std::string text = "ISO-10303-21;\nHEADER;\n";
    for (const std::string_view written : file.header()) {
        Statement statement = Statement::parse(written);
        if (statement.type == "FILE_NAME") {
            statement[FileName::Name] = stringLiteral(name.toStdString());
            statement[FileName::TimeStamp] =
                stringLiteral(QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString());
            statement[FileName::PreprocessorVersion] = "'Lariat'";
            std::ranges::replace(statement.attributes, "()", "('')"); // its lists may not be empty
        }
        text += withReferences(statement.text(), [](std::uint64_t, std::vector<std::uint64_t>&) {}) + ";\n";
    }
    return text + "ENDSEC;\nDATA;\n";
}

} // namespace

std::optional<Entity> Extract::sourceOf(Handle handle) const {
    return isAdded(originalOf(handle)) ? std::nullopt : std::optional(graph_.entity(originalOf(handle)));
}

std::string Extract::text(Handle handle) const {
    return rewritten_.contains(handle) ? texts_.at(handle) : graph_.text(handle);
}

Handle Extract::originalOf(Handle handle) const {
    return isAdded(handle) ? added_[handle - graph_.size()].original : handle;
}

std::span<const Tie> Extract::tiesOf(Handle dependent) const {
    if (isAdded(dependent)) {
        return added_[dependent - graph_.size()].ties;
    }
    return graph_.needsOf(dependent) > 0 ? graph_.tiesOf(dependent) : std::span<const Tie>();
}

std::vector<Tie> Extract::tiesOn(Handle anchor) const {
    std::vector<Tie> ties;
    if (!isAdded(anchor) && graph_.tiesOn(anchor).empty() && !anchorsAdded_.contains(anchor)) { // as for most
        return ties;
    }
    if (!isAdded(anchor)) {
        std::ranges::copy(graph_.tiesOn(anchor), std::back_inserter(ties));
    }
    const auto firstAdded = std::ssize(ties);
    for (auto [entry, end] = addedTies_.equal_range(anchor); entry != end; ++entry) {
        ties.push_back(entry->second);
    }
    std::ranges::sort(ties | std::views::drop(firstAdded), {}, &Tie::dependent);
    std::erase_if(ties, [&](const Tie& tie) { return left_.contains({tie.dependent, anchor}); });
    return ties;
}

Handle Extract::add(std::string text) {
    const auto handle = static_cast<Handle>(graph_.size() + added_.size());
    added_.push_back({handle});
    replace(handle, std::move(text));
    return handle;
}

Handle Extract::addCopyOf(Handle original) {
    const Handle handle = add({});
    added_.back().original = originalOf(original);
    return handle;
}

void Extract::copy(std::vector<Handle> originals, Copies& copies, const std::function<bool(const Tie&)>& follows) {
    std::vector<Handle> copied;
    for (const Handle original : originals) {
        if (!copies.contains(original)) {
            copies.emplace(original, addCopyOf(original));
            copied.push_back(original);
        }
    }
    std::vector<Tie> joins;
    for (std::size_t next = 0; next < originals.size();) {
        for (const Tie& tie : tiesOn(originals[next++])) {
            if (copies.contains(tie.dependent) || !follows(tie)) {
                continue;
            }
            if (tie.listed) {
                joins.push_back(tie);
            } else if (tie.need != Tie::optional) {
                copies.emplace(tie.dependent, addCopyOf(tie.dependent));
                copied.push_back(tie.dependent);
                originals.push_back(tie.dependent);
            }
        }
    }
    for (const Tie& tie : joins) {
        if (!copies.contains(tie.dependent)) {
            join(tie, copies.at(tie.anchor));
        }
    }
    for (const Handle original : copied) {
        finishCopy(original, copies);
    }
}

void Extract::addTie(const Tie& tie) {
    addedTies_.emplace(tie.anchor, tie);
    anchorsAdded_.insert(tie.anchor);
}

void Extract::join(Tie tie, Handle joiner) {
    const bool isNamed = isTiedTo(tiesOf(tie.dependent), tie.anchor); // and has not just joined the list itself
    joiners_[{tie.dependent, isNamed ? tie.anchor : originalOf(tie.anchor)}].push_back(joiner);
    tie.anchor = joiner;
    addTie(tie);
}

void Extract::finishCopy(Handle original, const Copies& copies) {
    const Handle handle = copies.at(original);
    const auto standIn = [&](Handle other) { return copies.contains(other) ? copies.at(other) : other; };
    replace(handle, withReferences(text(original), [&](std::uint64_t number, std::vector<std::uint64_t>& numbers) {
                const std::optional<Handle> target = graph_.numbered(number);
                numbers.push_back(target ? graph_.numberOf(standIn(*target)) : number);
            }));
    std::vector<Tie>& ties = added_[handle - graph_.size()].ties;
    for (const Tie& tie : tiesOf(original)) {
        ties.push_back({handle, standIn(tie.anchor), tie.need, tie.listed});
        addTie(ties.back());
    }
    std::ranges::sort(ties, {}, &Tie::anchor);
}

template <class Visit>
void Extract::forEachReference(Handle handle, const Visit& visit) const {
    if (!rewritten_.contains(handle)) {
        graph_.forEachReference(handle, visit);
        return;
    }
    forEachNumberIn(texts_.at(handle), [&](std::uint64_t number) {
        if (const std::optional<Handle> target = graph_.numbered(number)) {
            visit(*target);
        }
    });
}

bool Extract::meets(const Tie& tie) {
    if (tie.need == Tie::optional) {
        return false;
    }
    const int needs = graph_.needsOf(originalOf(tie.dependent));
    return needs == 1 || std::popcount(metNeeds_[tie.dependent] |= std::uint64_t{1} << tie.need) == needs;
}

void Extract::keep(Handle handle) {
    // A dependent that something refers to is needed as it is, and so are its anchors.
    struct Visit {
        Handle handle;
        bool keepsAnchors;
    };
    std::vector<Visit> waiting;
    const auto reach = [&](Handle next, bool keepsAnchors) {
        if (!isKept(next)) {
            kept_.insert(next);
            waiting.push_back({next, keepsAnchors});
        }
    };
    for (reach(handle, true); !waiting.empty();) {
        const Visit visit = waiting.back();
        waiting.pop_back();
        const std::span<const Tie> ties = tiesOf(visit.handle);
        if (!ties.empty()) {
            filtered_.insert(visit.handle);
        }
        forEachReference(visit.handle, [&](Handle target) {
            if (graph_.isGuarded(originalOf(target))) {
                filtered_.insert(visit.handle);
            } else if (visit.keepsAnchors || !isTiedTo(ties, target)) {
                reach(target, true);
            }
        });
        for (const Tie& tie : tiesOn(visit.handle)) {
            if (meets(tie)) {
                reach(tie.dependent, false);
            }
        }
    }
}

void Extract::settle(Rest rest) {
    for (Handle handle = 0; rest != Rest::Nothing && handle < graph_.size(); ++handle) {
        if (rest == Rest::All) {
            kept_.insert(handle);
        } else if (graph_.standsAlone(handle) && !graph_.isGuarded(handle)) {
            keep(handle);
        }
    }
    std::ranges::for_each(wanted_, [&](Handle handle) { keep(handle); });
}

void Extract::append(std::string& out, Handle handle) const {
    out.append("#").append(std::to_string(graph_.numberOf(handle))).append("=");
    if (handle < graph_.firstFile().size() && !filtered_.contains(handle) && !rewritten_.contains(handle)) {
        const Entity source = graph_.entity(handle);
        if (isAscii(source.written())) {
            out.append(source.type()).append(source.written()).append(";\n");
            return;
        }
    }
    out += withReferences(text(handle), [&](std::uint64_t number, std::vector<std::uint64_t>& numbers) {
        const std::optional<Handle> target = graph_.numbered(number);
        if (!target) {
            numbers.push_back(number);
            return;
        }
        const auto take = [&](Handle member) {
            if (isKept(member) && !left_.contains({handle, member})) {
                numbers.push_back(graph_.numberOf(member));
            }
        };
        take(*target);
        if (const auto joined = joiners_.find({handle, *target}); joined != joiners_.end()) {
            std::ranges::for_each(joined->second, take);
        }
    });
    out += ";\n";
}

void Extract::write(const QString& name, const std::function<void(std::string_view)>& take, Progress& progress) const {
    constexpr std::size_t piece = 1 << 18;
    std::string out = headerOf(graph_.firstFile(), name);
    for (const Handle handle : kept_) {
        append(out, handle);
        if (out.size() >= piece) {
            progress.report(
                std::lerp(0.6, 1.0, static_cast<double>(handle) / static_cast<double>(graph_.size() + added_.size())));
            take(out);
            out.clear();
        }
    }
    take(out + "ENDSEC;\nEND-ISO-10303-21;\n");
}

} // namespace lariat::part21
