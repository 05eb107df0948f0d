#include "core/io/bcf/bcf.h"

#include "core/base/csv.h"
#include "core/base/guid.h"
#include "core/io/export/zip.h"

#include <QScopeGuard>
#include <QXmlStreamWriter>

namespace lariat::bcf {
namespace {

QString textOf(const QUuid& id) {
    return id.toString(QUuid::WithoutBraces);
}

QString textOf(const QDateTime& date) {
    return (date.isValid() ? date : QDateTime::fromSecsSinceEpoch(0)).toUTC().toString(Qt::ISODate);
}

QString textOf(std::initializer_list<double> numbers) {
    QStringList words;
    for (const double number : numbers) {
        words << QString::fromStdString(plainNumber(number));
    }
    return words.join(' ');
}

/// One XML file. Characters that XML cannot hold are left out.
class XmlFile {
public:
    /// Closes its element when it goes.
    [[nodiscard]] auto open(const char* name) {
        out_.writeStartElement(name);
        return qScopeGuard([this] { out_.writeEndElement(); });
    }

    XmlFile() {
        out_.setAutoFormatting(true);
        out_.writeStartDocument();
    }

    /// An empty value is left out.
    void attribute(const char* name, const QString& value) {
        if (!value.isEmpty()) {
            out_.writeAttribute(name, allowed(value));
        }
    }
    void text(const char* name, const QString& value) { out_.writeTextElement(name, allowed(value)); }
    void textIfAny(const char* name, const QString& value) {
        if (!value.isEmpty()) {
            text(name, value);
        }
    }
    void vector(const char* name, const Vec3& value) {
        const auto element = open(name);
        text("X", textOf({value.x}));
        text("Y", textOf({value.y}));
        text("Z", textOf({value.z}));
    }

    QByteArray bytes;

private:
    static QString allowed(QString text) {
        return text.removeIf(
            [](QChar each) { return (each < ' ' && each != '\n' && each != '\t') || each.unicode() >= 0xfffe; });
    }

    QXmlStreamWriter out_{&bytes};
};

QUuid idOfView(const Topic& topic) {
    return QUuid::createUuidV5(topic.id, QStringLiteral("viewpoint"));
}

void writeHeader(XmlFile& out, std::span<const FiledTopic::File> files) {
    const auto header = out.open("Header");
    for (const auto& [name, project] : files) {
        const auto file = out.open("File");
        out.attribute("IfcProject", isIfcGuid(project.toStdString()) ? project : QString());
        out.textIfAny("Filename", name);
    }
}

void writeTopic(XmlFile& out, const FiledTopic& filed) {
    const Topic& topic = filed.topic;
    const auto element = out.open("Topic");
    out.attribute("Guid", textOf(topic.id));
    out.attribute("TopicType", "Clash");
    out.attribute("TopicStatus", topic.status);
    out.text("Title", topic.title);
    for (const QString& label : filed.labels) {
        out.text("Labels", label);
    }
    out.text("CreationDate", textOf(topic.created));
    out.text("CreationAuthor", topic.author);
    out.textIfAny("AssignedTo", topic.assignee);
    out.textIfAny("Description", topic.description);
    const auto snippet = out.open("BimSnippet");
    out.attribute("SnippetType", "clash");
    out.text("Reference", recordsFile);
    out.text("ReferenceSchema", "urn:lariat:clashes:1");
}

void writeMarkup(XmlFile& out, const FiledTopic& filed) {
    const auto markup = out.open("Markup");
    if (!filed.files.empty()) {
        writeHeader(out, filed.files);
    }
    writeTopic(out, filed);
    for (const Comment& comment : filed.topic.comments) {
        const auto element = out.open("Comment");
        out.attribute(
            "Guid", textOf(QUuid::createUuidV5(filed.topic.id, textOf(comment.date) + comment.author + comment.text)));
        out.text("Date", textOf(comment.date));
        out.text("Author", comment.author);
        out.text("Comment", comment.text);
    }
    const auto views = out.open("Viewpoints");
    out.attribute("Guid", textOf(idOfView(filed.topic)));
    out.text("Viewpoint", "viewpoint.bcfv");
    out.text("Snapshot", "snapshot.png");
}

/// Nothing if there are none, since the schema wants at least one.
void writeComponents(XmlFile& out, const char* list, const QStringList& guids, const QString& colour = {}) {
    if (guids.empty()) {
        return;
    }
    const auto element = out.open(list);
    out.attribute("Color", colour);
    for (const QString& guid : guids) {
        const auto component = out.open("Component");
        if (isIfcGuid(guid.toStdString())) {
            out.attribute("IfcGuid", guid);
        } else {
            out.text("AuthoringToolId", guid);
        }
    }
}

void writeAllComponents(XmlFile& out, const TopicView& view) {
    const auto components = out.open("Components");
    writeComponents(out, "Selection", view.selected);
    {
        const auto visibility = out.open("Visibility");
        out.attribute("DefaultVisibility", "true");
        writeComponents(out, "Exceptions", view.exceptions);
    }
    if (std::ranges::any_of(view.paints, [](const TopicView::Paint& paint) { return !paint.elements.empty(); })) {
        const auto colouring = out.open("Coloring");
        for (const auto& [rgb, elements] : view.paints) {
            writeComponents(out, "Color", elements, QString::asprintf("%06X", rgb));
        }
    }
}

void writeViewpoint(XmlFile& out, const FiledTopic& filed) {
    const TopicView& view = filed.topic.views.front();
    const auto root = out.open("VisualizationInfo");
    out.attribute("Guid", textOf(idOfView(filed.topic)));
    writeAllComponents(out, view);
    const auto camera = out.open("PerspectiveCamera");
    out.vector("CameraViewPoint", view.camera->eye);
    out.vector("CameraDirection", -view.camera->axes()[2]);
    out.vector("CameraUpVector", view.camera->axes()[1]);
    out.text("FieldOfView", textOf({view.camera->fov}));
}

void writeRecord(XmlFile& out, const FiledTopic::Record& record) {
    const Clash& clash = record.clash;
    const auto element = out.open("Clash");
    out.attribute("Guid", textOf(clash.id));
    out.attribute("At", textOf({clash.at.x, clash.at.y, clash.at.z}));
    out.attribute("Depth", textOf({clash.depth}));
    out.attribute("Gap", textOf({clash.gap}));
    out.attribute("DeeperThan", clash.limit.depth ? textOf({*clash.limit.depth}) : QString());
    out.attribute("Within", clash.limit.gap ? textOf({*clash.limit.gap}) : QString());
    out.attribute("FirstSeen", textOf(QDateTime::fromSecsSinceEpoch(clash.firstSeen)));
    out.attribute("Resolved", clash.outcome == Clash::Gone ? "true" : "");
    out.attribute("Approved", clash.notes().approval ? "true" : "");
    out.attribute("AssignedTo", clash.notes().assignee);
    out.attribute("Group", clash.notes().group);
    for (const ClashElement& side : record.elements) {
        const auto each = out.open("Element");
        for (const auto& [name, member] : elementAttributes) {
            out.attribute(name, side.*member);
        }
    }
    for (const auto& [box, centroid, area] : record.stances) {
        out.text("Stance", box.empty() ? QString()
                                       : textOf({box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z,
                                                 centroid.x, centroid.y, centroid.z, area}));
    }
}

void writeRecords(XmlFile& out, const FiledTopic& filed) {
    const auto root = out.open("Clashes");
    out.attribute("TopicStatus", filed.sentStatus);
    out.attribute("AssignedTo", filed.sentAssignee);
    for (const FiledTopic::Record& record : filed.records) {
        writeRecord(out, record);
    }
}

} // namespace

QByteArray write(std::span<const FiledTopic> topics, Progress& progress) {
    std::deque<XmlFile> files;
    std::vector<ZipEntry> entries{{"bcf.version", R"(<?xml version="1.0" encoding="UTF-8"?>
<Version VersionId="2.1"><DetailedVersion>2.1</DetailedVersion></Version>
)"}};
    for (const FiledTopic& filed : topics) {
        const auto add = [&](const char* name, const QByteArray& bytes) {
            entries.push_back({textOf(filed.topic.id) + '/' + name, {bytes.constData(), bytes.constEnd()}});
        };
        for (const auto& [name, writeFile] : {std::pair("markup.bcf", &writeMarkup),
                                              {"viewpoint.bcfv", &writeViewpoint},
                                              {recordsFile, &writeRecords}}) {
            writeFile(files.emplace_back(), filed);
            add(name, files.back().bytes);
        }
        add("snapshot.png", filed.topic.views.front().snapshot);
    }
    return zipped(entries, progress);
}

} // namespace lariat::bcf
