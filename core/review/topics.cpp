#include "core/review/topics.h"

#include "core/base/error.h"
#include "core/base/guid.h"
#include "core/operations/sections.h"
#include "core/review/runs.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/scene/renumbering.h"
#include "core/spatial/rays/ray_caster.h"

#include <QFileInfo>

namespace lariat {
namespace {

/// More would slow other programs down, says the standard.
constexpr qsizetype mostComponents = 1000;

Camera movedBy(const Affine& change, Camera camera) {
    camera.eye = change * camera.eye;
    camera.target = change * camera.target;
    camera.up = change.linear * camera.up;
    camera.height *= change.largestScale();
    return camera;
}

/// A box along the first plane, and the first that stands square to it. Counts the planes that are none of its sides.
std::optional<Section> sectionOfPlanes(std::span<const Plane> planes, const Scene& scene, int& leftOut) {
    const Vec3 first = planes.front().normal;
    const auto square =
        std::ranges::find_if(planes, [&](const Plane& p) { return std::abs(glm::dot(p.normal, first)) < 1e-3; });
    const Vec3 second = unitOr(unitCross(first, square != planes.end() ? square->normal : unitAxis(1)), unitAxis(0));
    std::optional<Section> section =
        sectionAround(scene, scene.objects(), eulerAngles(Mat3(first, second, glm::cross(first, second))));
    if (section) {
        for (const Plane& plane : planes) {
            const std::array<Plane, 6> sides = section->sides();
            const int side = std::ranges::max({0, 1, 2, 3, 4, 5}, {},
                                              [&](int i) { return glm::dot(sides.at(i).normal, plane.normal); });
            if (glm::dot(sides.at(side).normal, plane.normal) < 0.9999) {
                ++leftOut;
                continue;
            }
            Box box = section->box;
            const double cut =
                std::clamp(sides.at(side)(box.centre()) - plane(box.centre()), 0.0, box.size()[side / 2]);
            if (side % 2 == 0) {
                box.min[side / 2] += cut;
            } else {
                box.max[side / 2] -= cut;
            }
            section = section->withBox(box);
        }
    }
    return section;
}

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

Affine toBcf(const Scene& scene) {
    return Affine{glm::transpose(zUpToYUp)} * toFirstModel(scene);
}

TopicMaker::TopicMaker(const Scene& scene, const ClashRun& run, QString test)
    : scene_(scene), run_(run), test_(std::move(test)), toBcf_(toBcf(scene)), toModel_(toAxesOfFirstModel(scene)),
      stances_(scene) {
    for (const NodeId id : scene.nodes()) {
        if (const Origin& origin = scene.origin(id); origin.model != none && origin.entity == 0) {
            const Model& model = scene.model(origin.model);
            files_[QString::fromStdString(model.label)] = {QFileInfo(model.file.path).fileName(),
                                                           QString::fromUtf8(QByteArrayView(guidOf(scene, id)))};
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
            guids << QString::fromUtf8(QByteArrayView(guid));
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

PlacedView placeView(const TopicView& view, const SceneIndex& index) {
    const Scene& scene = index.scene();
    const Affine toFile = toBcf(scene);
    ClashElements elements(scene);
    PlacedView placed{.selected = elements.withGuids(view.selected)};
    const NodeSet exceptions = elements.withGuids(view.exceptions);
    placed.hidden = (view.showsAll ? exceptions : scene.objects() - exceptions) - placed.selected;
    for (const auto& [rgb, guids] : view.paints) {
        placed.paints.emplace_back(rgb, elements.withGuids(guids));
        placed.hidden -= placed.paints.back().second;
    }
    if (const qsizetype missing = elements.countMissing(view.selected); missing > 0) {
        placed.remarks << Text::tr("Elements that are not in the scene: %1 of %2.")
                              .arg(formatCount(missing), formatCount(view.selected.size()));
    }

    std::vector<Plane> planes;
    for (const Plane& plane : view.clipping) {
        const Plane inWorld = plane.before(toFile);
        planes.push_back(inWorld * (1 / glm::length(inWorld.normal)));
    }
    int leftOut = 0;
    placed.section = planes.empty() ? std::nullopt : sectionOfPlanes(planes, scene, leftOut);
    if (leftOut > 0) {
        placed.remarks << Text::tr("Clipping planes that are not square to the first were left out: %1.").arg(leftOut);
    }

    if (view.camera) { // BCF has no target, and orbiting needs one
        Camera camera = movedBy(toFile.inverse().value_or(Affine()), *view.camera);
        const Vec3 ahead = -camera.axes()[2];
        const NodeSet seen = scene.shown() - placed.hidden;
        const RayHit hit = RayCaster(index, seen, placed.section).nearest({camera.eye, ahead, 0, infinity});
        const Box subject = placed.selected.empty() ? index.bounds() : tightBounds(scene, placed.selected);
        const double depth = hit ? hit.t : glm::dot(subject.centre() - camera.eye, ahead);
        camera.target = camera.eye + ahead * (depth > 1e-3 ? depth : 1);
        placed.camera = camera.valid() ? std::optional(camera) : std::nullopt;
    }
    return placed;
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
