#include "core/io/import/part21/file.h"

#include "core/base/limits.h"
#include "core/io/import/part21/tokens.h"

#include <charconv>

namespace lariat::part21 {
namespace {

constexpr std::uint32_t noEntity = ~0U;

Error malformed(const QByteArray& text, const char* at) {
    const auto line = std::count(text.constData(), at, '\n') + 1;
    return Error(Text::tr("Line %1 has a statement that is not of the form #1=TYPE(...);").arg(line));
}

} // namespace

File::File(QByteArray text, Progress& progress) : text_(std::move(text)) {
    limits::requireFileBytes(text_.size()); // so offsets fit in 32 bits
    const char* const begin = text_.constData();
    const char* const end = begin + text_.size();
    const char* at = afterBlanks(begin, end);
    if (upperCase({at, afterKeyword(at, end)}) != "ISO-10303-21") {
        throw Error(Text::tr("It does not begin as an IFC or STEP file does, with ISO-10303-21."));
    }
    for (;; at = afterBlanks(at + 1, end)) {
        const char* const statement = at;
        const char* const keywordEnd = afterKeyword(statement, end);
        const std::string keyword = upperCase({statement, keywordEnd});
        if (keyword == "END-ISO-10303-21") {
            return;
        }
        at = findOutsideText<';'>(statement, end);
        if (at == end) {
            throw Error(Text::tr("The file is cut short: it does not end with END-ISO-10303-21."));
        }
        if (*statement == '#') {
            std::uint64_t id = 0;
            const auto [idEnd, failure] = std::from_chars(statement + 1, at, id);
            const char* const equals = afterBlanks(idEnd, at);
            if (failure != std::errc() || *equals != '=' || !addRecord(afterBlanks(equals + 1, at), at)) {
                throw malformed(text_, statement);
            }
            addId(id);
            if (records_.size() % 65536 == 0) {
                progress.report(indexingShare * static_cast<double>(at - begin) / static_cast<double>(end - begin));
            }
        } else if (keyword == "FILE_SCHEMA") {
            schema_ = Value(this, keywordEnd, at)[0][0].text();
            header_.emplace_back(statement, at);
        } else if (records_.empty() && keyword.starts_with("FILE_")) {
            header_.emplace_back(statement, at);
        } else if (!records_.empty() && statement != at && keyword != "ENDSEC" && keyword != "DATA") {
            throw malformed(text_, statement);
        }
    }
}

std::uint32_t File::typeCalled(std::string_view spelling) {
    if (const auto known = typeBySpelling_.find(spelling); known != typeBySpelling_.end()) {
        return known->second;
    }
    const auto next = static_cast<std::uint32_t>(types_.size());
    types_.push_back({upperCase(spelling), {}});
    const auto [entry, isNew] = typeBySpelling_.try_emplace(types_.back().name, next);
    const std::uint32_t type = entry->second;
    if (!isNew) {
        types_.pop_back();
    }
    typeBySpelling_.emplace(spelling, type);
    return type;
}

bool File::addRecord(const char* type, const char* end) {
    const char* const typeEnd = afterKeyword(type, end);
    const char* const bracket = afterBlanks(typeEnd, end);
    if (*bracket != '(') {
        return false;
    }
    const std::uint32_t number = typeCalled({type, typeEnd});
    types_[number].members.push_back(static_cast<std::uint32_t>(records_.size()));
    const char* const text = text_.constData();
    records_.push_back({static_cast<std::uint32_t>(bracket - text), static_cast<std::uint32_t>(end - text), number});
    return true;
}

void File::addId(std::uint64_t id) {
    const auto index = static_cast<std::uint32_t>(records_.size() - 1);
    if (find(id)) {
        ++repeatedIds_;
    } else if (id < denseIds()) {
        byId_.resize(std::max<std::size_t>(byId_.size(), id + 1), noEntity);
        byId_[id] = index;
    } else {
        byLargeId_.emplace(id, index);
    }
}

std::optional<Entity> File::find(std::uint64_t id) const {
    if (id < denseIds()) {
        return id < byId_.size() && byId_[id] != noEntity ? std::optional(Entity(*this, byId_[id])) : std::nullopt;
    }
    const auto found = byLargeId_.find(id);
    return found == byLargeId_.end() ? std::nullopt : std::optional(Entity(*this, found->second));
}

std::vector<std::uint64_t> File::ids() const {
    std::vector<std::uint64_t> all(records_.size(), noId);
    for (std::size_t id = 0; id < byId_.size(); ++id) {
        if (byId_[id] != noEntity) {
            all[byId_[id]] = id;
        }
    }
    for (const auto& [id, index] : byLargeId_) {
        all[index] = id;
    }
    return all;
}

std::vector<Entity> File::allOf(std::initializer_list<std::string_view> types) const {
    std::vector<Entity> entities;
    for (const std::string_view type : types) {
        if (const auto found = typeBySpelling_.find(type); found != typeBySpelling_.end()) {
            for (const std::uint32_t index : types_[found->second].members) {
                entities.emplace_back(*this, index);
            }
        }
    }
    return entities;
}

} // namespace lariat::part21
