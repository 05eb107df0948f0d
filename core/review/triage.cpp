#include "core/review/triage.h"

#include "core/base/error.h"
#include "core/review/clash_tests.h"

#include <QSet>
#include <set>

namespace lariat {
namespace {

/// Nothing if it changes nothing.
std::optional<ClashNotes> notesAfter(const Triage& triage, const ClashRun& run, const Clash& clash, Stances& stances) {
    const ClashNotes& before = clash.notes();
    ClashNotes notes = before;
    if (triage.approved == false) {
        notes.approval.reset();
    } else if (triage.approved && !notes.approval && clash.outcome != Clash::Gone) {
        const std::array<Stance, 2> now = stances.of(run, clash);
        notes.approval = !triage.stances || approvalHolds(*triage.stances, now) ? std::optional(now) : std::nullopt;
    }
    notes.assignee = triage.assignee.value_or(notes.assignee);
    notes.group = triage.group.value_or(notes.group);
    for (const Comment& comment : triage.comments) {
        if (std::ranges::count(notes.comments, comment) == 0) {
            notes.comments.push_back(comment);
        }
    }
    const bool isSame = notes.approval.has_value() == before.approval.has_value() &&
                        notes.assignee == before.assignee && notes.group == before.group &&
                        notes.comments.size() == before.comments.size();
    return isSame ? std::nullopt : std::optional(std::move(notes));
}

/// Finds the clashes that a topic is about, also if another program has dropped what only Lariat writes.
class TopicOwners {
public:
    explicit TopicOwners(const Review& review) {
        for (const ClashTest& test : review.tests) {
            addGroups(*test.run, QString::fromStdString(test.name));
            for (const Clash& clash : test.run->clashes) {
                byId_[clash.id] = {clash.id};
                notes_[clash.id] = &clash.notes();
                byPair_[std::minmax(test.run->element(clash, 0).guid, test.run->element(clash, 1).guid)] = clash.id;
            }
        }
        addGroups(*combined(review, allTests(review)), "*");
    }

    /// Each with its record, if the topic has one.
    [[nodiscard]] std::vector<std::pair<QUuid, const FiledTopic::Record*>> of(const FiledTopic& filed) const {
        std::vector<std::pair<QUuid, const FiledTopic::Record*>> found;
        for (const FiledTopic::Record& record : filed.records) {
            if (byId_.contains(record.clash.id)) {
                found.emplace_back(record.clash.id, &record);
            }
        }
        if (const auto known = byId_.find(filed.topic.id); filed.records.empty() && known != byId_.end()) {
            for (const QUuid& id : known->second) {
                found.emplace_back(id, nullptr);
            }
        }
        const QStringList pair = filed.topic.views.empty() ? QStringList() : filed.topic.views.front().selected;
        if (found.empty() && pair.size() == 2) {
            if (const auto known = byPair_.find(std::minmax(pair[0], pair[1])); known != byPair_.end()) {
                found.emplace_back(known->second, nullptr);
            }
        }
        return found;
    }

    /// Those of a topic that none of its clashes has. A group's topic also repeats what was said of only one of them.
    [[nodiscard]] std::vector<Comment> newComments(const FiledTopic& filed) const {
        std::vector<Comment> comments = filed.topic.comments;
        for (const auto& [id, record] : of(filed)) {
            if (const auto notes = notes_.find(id); notes != notes_.end()) {
                std::erase_if(comments, [&](const Comment& each) {
                    return std::ranges::count(notes->second->comments, each) > 0;
                });
            }
        }
        return comments;
    }

    /// Another program may have dropped the record of what was sent. A group's topic then still lists the assignees of
    /// all its clashes, which is no news.
    [[nodiscard]] bool hasNewAssignee(const FiledTopic& filed) const {
        if (filed.topic.assignee == filed.sentAssignee) {
            return false;
        }
        QSet<QString> own;
        for (const auto& [id, record] : of(filed)) {
            if (const auto notes = notes_.find(id); notes != notes_.end() && !notes->second->assignee.isEmpty()) {
                own.insert(notes->second->assignee);
            }
        }
        const QStringList named = filed.topic.assignee.split(", ", Qt::SkipEmptyParts);
        return !filed.records.empty() || own != QSet<QString>(named.begin(), named.end());
    }

private:
    void addGroups(const ClashRun& run, const QString& test) {
        const std::vector<std::uint32_t> all = withStatuses(run);
        for (const Grouping grouping : {Grouping::Hand, Grouping::Element, Grouping::Storey, Grouping::System}) {
            for (const ClashGroup& group : groupClashes(run, all, grouping)) {
                std::vector<QUuid>& ids = byId_[group.id(run, test)];
                ids.resize(group.clashes.size());
                std::ranges::transform(group.clashes, ids.begin(), [&](auto place) { return run.clashes[place].id; });
            }
        }
    }

    std::map<QUuid, std::vector<QUuid>> byId_;
    std::map<std::pair<QString, QString>, QUuid> byPair_;
    std::map<QUuid, const ClashNotes*> notes_;
};

/// Adds to `triage` a topic's status, if that is not as Lariat wrote it.
void takeStatus(Triage& triage, const FiledTopic& filed, const FiledTopic::Record* record) {
    const Topic& topic = filed.topic;
    if (topic.status == filed.sentStatus) {
        return;
    }
    const Verdict verdict = verdictOf(topic.status);
    if (verdict == Verdict::Closed) {
        triage.comments.push_back({topic.comments.empty() ? topic.created : topic.comments.back().date, "Lariat",
                                   Text::tr("Its topic came back as “%1”.").arg(topic.status)});
    } else if (verdict != Verdict::Open || filed.sentStatus == "Approved") {
        triage.approved = verdict == Verdict::Approved;
        triage.stances = record != nullptr ? std::optional(record->stances) : std::nullopt;
    }
}

} // namespace

std::size_t triageClashes(Review& review, const Scene& scene,
                          const std::function<const Triage*(const QUuid&)>& triageOf) {
    Stances stances(scene);
    std::set<QUuid> changed;
    for (ClashTest& test : review.tests) {
        std::shared_ptr<ClashRun> copy;
        for (std::size_t place = 0; place < test.run->clashes.size(); ++place) {
            const Clash& clash = test.run->clashes[place];
            const Triage* const triage = triageOf(clash.id);
            if (auto notes = triage != nullptr ? notesAfter(*triage, *test.run, clash, stances) : std::nullopt) {
                copy = copy ? copy : std::make_shared<ClashRun>(*test.run);
                copy->clashes[place].noted = std::make_shared<const ClashNotes>(std::move(*notes));
                changed.insert(clash.id);
            }
        }
        if (copy) {
            test.run = copy;
        }
    }
    return changed.size();
}

MergedAnswers mergeAnswers(Review& review, const Scene& scene, std::span<const FiledTopic> topics) {
    const TopicOwners owners(review);
    std::map<QUuid, Triage> answers;
    std::map<QUuid, std::size_t> listed;
    for (const std::shared_ptr<const Topic>& topic : review.topics) {
        listed.try_emplace(topic->id, &topic - review.topics.data());
    }
    MergedAnswers merged;
    for (const FiledTopic& filed : topics) {
        const auto clashes = owners.of(filed);
        const std::vector<Comment> comments = owners.newComments(filed);
        const bool reassigns = owners.hasNewAssignee(filed);
        for (const auto& [id, record] : clashes) {
            std::ranges::copy(comments, std::back_inserter(answers[id].comments));
            if (reassigns) {
                answers[id].assignee = filed.topic.assignee;
            }
            takeStatus(answers[id], filed, record);
        }
        if (clashes.empty()) {
            const std::size_t place = listed.try_emplace(filed.topic.id, review.topics.size()).first->second;
            review.topics.resize(std::max(review.topics.size(), place + 1));
            review.topics[place] = std::make_shared<const Topic>(filed.topic);
            ++merged.topics;
        }
    }
    merged.clashes = triageClashes(review, scene, [&](const QUuid& id) {
        const auto found = answers.find(id);
        return found != answers.end() ? &found->second : nullptr;
    });
    return merged;
}

} // namespace lariat
