#include "core/review/topics.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/review/clash_tests.h"
#include "core/review/viewpoints.h"
#include "core/scene/identity.h"
#include "core/scene/models.h"

#include <QFileInfo>

namespace lariat {
namespace {

/// More would slow other programs down, says the standard.
constexpr qsizetype mostComponents = 1000;

/// The record of a topic from another program, if it is about two elements.
std::optional<FiledTopic::Record> recordOfPair(const Topic& topic, const Affine& toWorld) {
    if (topic.views.empty() || topic.views.front().selected.size() != 2) {
        return std::nullopt;
    }
    const TopicView& view = topic.views.front();
    FiledTopic::Record record{{.id = topic.id, .firstSeen = std::max<qint64>(topic.created.toSecsSinceEpoch(), 0)}};
    record.elements[0].guid = view.selected[0];
    record.elements[1].guid = view.selected[1];
    record.clash.at = view.camera && inRange(toWorld * view.camera->target) ? toWorld * view.camera->target : Vec3(0.0);
    return record;
}

/// With what the topic's answers make of it.
Clash answered(const FiledTopic& filed, const FiledTopic::Record& record) {
    Clash clash = record.clash;
    ClashNotes notes = clash.notes();
    if (const Verdict verdict = verdictOf(filed.topic.status); verdict != verdictOf(filed.sentStatus)) {
        notes.approval = verdict == Verdict::Approved ? std::optional(record.stances) : std::nullopt;
        clash.outcome = verdict == Verdict::Closed ? Clash::Gone : Clash::Found;
    }
    notes.assignee = filed.topic.assignee != filed.sentAssignee ? filed.topic.assignee : notes.assignee;
    notes.comments = filed.topic.comments;
    clash.noted = std::make_shared<const ClashNotes>(std::move(notes));
    return clash;
}

} // namespace

TopicMaker::TopicMaker(const Scene& scene, const ClashRun& run, QString test)
    : scene_(scene), run_(run), test_(std::move(test)), toBcf_(toBcf(scene)), toModel_(toAxesOfFirstModel(scene)),
      stances_(scene) {
    for (const NodeId id : scene.nodes()) {
        if (const Origin& origin = scene.origin(id); origin.model != none && origin.entity == 0) {
            const Model& model = scene.model(origin.model);
            files_[QString::fromStdString(model.label)] = {QFileInfo(model.file.path).fileName(),
                                                           toQString(guidOf(scene, id))};
        }
    }
}

QString TopicMaker::describe(const Clash& clash) const {
    QStringList sides;
    for (std::size_t side = 0; side < 2; ++side) {
        const ClashElement& element = run_.element(clash, side);
        QStringList facts{element.ifcClass, element.model};
        facts.removeAll(QString());
        sides << (facts.empty() ? nameOf(element) : QStringLiteral("%1 (%2)").arg(nameOf(element), facts.join(", ")));
    }
    QStringList facts{describeDepth(clash), storeyOf(run_, clash),
                      Text::tr("at %1").arg(describePosition(toModel_ * clash.at)), wordOfStatus(clash.status())};
    facts.removeAll(QString());
    return sides.join(" × ") + ": " + facts.join("; ");
}

QStringList TopicMaker::guidsOf(const NodeSet& objects) const {
    QStringList guids;
    for (const NodeId id : objects) {
        if (const std::string_view guid = guidOf(scene_, id); !guid.empty() && guids.size() < mostComponents) {
            guids << toQString(guid);
        }
    }
    guids.removeDuplicates();
    return guids;
}

FiledTopic TopicMaker::topicOf(const ClashGroup& group, const ClashView& view) {
    constexpr qsizetype mostLines = 50;
    FiledTopic filed{{.id = group.id(run_, test_), .title = group.title(run_), .author = "Lariat"}};
    Topic& topic = filed.topic;
    TopicView seen{.camera = movedBy(toBcf_, view.camera), .exceptions = guidsOf(view.inTheWay)};
    QStringList lines;
    QStringList assignees;
    QStringList models;
    bool anyOpen = false;
    bool anyApproved = false;
    for (const std::uint32_t place : group.clashes) {
        const Clash& clash = run_.clashes[place];
        const ClashNotes& notes = clash.notes();
        filed.records.push_back({clash,
                                 {run_.element(clash, 0), run_.element(clash, 1)},
                                 notes.approval ? *notes.approval : stances_.of(run_, clash)});
        for (const ClashElement& element : filed.records.back().elements) {
            seen.selected << element.guid;
            models << element.model;
        }
        const QDateTime found = QDateTime::fromSecsSinceEpoch(clash.firstSeen, Qt::UTC);
        topic.created = topic.created.isValid() ? std::min(topic.created, found) : found;
        if (lines.size() <= mostLines) {
            lines << (lines.size() < mostLines ? describe(clash) : QStringLiteral("…"));
        }
        assignees << notes.assignee;
        filed.labels << wordOfStatus(clash.status());
        anyOpen = anyOpen || isOpen(clash.status());
        anyApproved = anyApproved || clash.status() == ClashStatus::Approved;
    }
    for (QStringList* list : {&seen.selected, &assignees, &models, &filed.labels}) {
        list->removeDuplicates();
        list->removeAll(QString());
    }
    for (const QString& model : models) {
        filed.files.push_back(files_.contains(model) ? files_[model] : FiledTopic::File{model, {}});
    }
    seen.selected = seen.selected.mid(0, mostComponents);
    seen.paints = {{clashColours[0], guidsOf(view.sides[0])}, {clashColours[1], guidsOf(view.sides[1])}};
    topic.views = {seen};
    topic.comments = commentsOf(run_, group.clashes);
    topic.description = lines.join('\n');
    topic.assignee = filed.sentAssignee = assignees.join(", ");
    topic.status = filed.sentStatus = anyOpen ? "Open" : (anyApproved ? "Approved" : "Resolved");
    return filed;
}

ClashRun runOfTopics(std::span<const FiledTopic> topics, const Scene& scene, QStringList& warnings) {
    const Affine toWorld = toBcf(scene).inverse().value_or(Affine());
    ClashRun run;
    std::map<QStringList, std::uint32_t> places;
    QSet<QUuid> ids;
    const auto add = [&](const FiledTopic& filed, const FiledTopic::Record& record) {
        if (ids.contains(record.clash.id)) {
            return;
        }
        Clash& clash = run.clashes.emplace_back(answered(filed, record));
        ids.insert(clash.id);
        std::ranges::transform(record.elements, clash.elements.begin(), [&](const ClashElement& element) {
            const auto [entry, isNew] =
                places.try_emplace({element.guid, element.address, element.model}, run.elements.size());
            if (isNew) {
                run.elements.append(element);
            }
            return entry->second;
        });
    };
    for (const FiledTopic& filed : topics) {
        std::ranges::for_each(filed.records, [&](const FiledTopic::Record& record) { add(filed, record); });
    }
    for (std::uint32_t place = 0; place < run.elements.size(); ++place) { // other programs give only the GUID
        places.try_emplace({run.elements.at(place).guid, {}, {}}, place);
    }
    std::size_t others = 0;
    for (const FiledTopic& filed : topics) {
        if (const std::optional<FiledTopic::Record> record =
                filed.records.empty() ? recordOfPair(filed.topic, toWorld) : std::nullopt) {
            add(filed, *record);
        } else if (filed.records.empty()) {
            ++others;
        }
    }
    if (others > 0) {
        warnings
            << Text::tr("Topics that are not about a pair of elements were passed over: %1.").arg(formatCount(others));
    }
    return run;
}

Verdict verdictOf(const QString& status) {
    const QString word = status.toLower().remove(' ').remove('-');
    if (QStringList{"approved", "accepted"}.contains(word)) {
        return Verdict::Approved;
    }
    if (QStringList{"closed", "resolved", "solved", "done", "fixed"}.contains(word)) {
        return Verdict::Closed;
    }
    return word == "reopened" ? Verdict::Reopened : Verdict::Open;
}

QString describePosition(const Vec3& position) {
    const Vec3 rounded = glm::round(position * 1e3) / 1e3 + 0.0;
    return QStringLiteral("%1, %2, %3").arg(rounded.x, 0, 'f', 3).arg(rounded.y, 0, 'f', 3).arg(rounded.z, 0, 'f', 3);
}

} // namespace lariat
