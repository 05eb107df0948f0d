#include "core/io/bcf/bcf.h"

#include "core/base/limits.h"
#include "core/io/import/archive.h"

#include <QDir>

#include <pugixml.hpp>

namespace lariat::bcf {
namespace {

using Element = pugi::xml_node;

QString textIn(const Element& parent, const char* child) {
    return QString::fromUtf8(parent.child_value(child)).trimmed();
}

QString attributeOf(const Element& element, const char* name) {
    return QString::fromUtf8(element.attribute(name).value());
}

QDateTime dateFrom(const QString& text) {
    return QDateTime::fromString(text, Qt::ISODate).toUTC();
}

/// Some programs write other things than GUIDs.
QUuid idFrom(const QString& text) {
    const QUuid id = QUuid::fromString(text);
    return id.isNull() ? QUuid::createUuidV5({}, text) : id;
}

/// `count` numbers with spaces between, all in range; or none.
std::vector<double> numbersIn(const QString& text, qsizetype count) {
    std::vector<double> numbers;
    for (const QString& word : text.split(' ')) {
        bool isNumber = false;
        if (numbers.push_back(word.toDouble(&isNumber)); !isNumber || !inRange(Vec3(numbers.back()))) {
            return {};
        }
    }
    return std::ssize(numbers) == count ? numbers : std::vector<double>();
}

std::optional<double> lengthFrom(const QString& text) {
    const std::vector<double> number = numbersIn(text, 1);
    return !number.empty() && number[0] >= 0 ? std::optional(number[0]) : std::nullopt;
}

std::optional<Vec3> vectorFrom(const QString& text) {
    const std::vector<double> numbers = numbersIn(text, 3);
    return numbers.empty() ? std::nullopt : std::optional(Vec3(numbers[0], numbers[1], numbers[2]));
}

std::optional<Vec3> vectorIn(const Element& parent, const char* child) {
    const Element vector = parent.child(child);
    return vectorFrom(textIn(vector, "X") + ' ' + textIn(vector, "Y") + ' ' + textIn(vector, "Z"));
}

std::optional<Camera> cameraIn(const Element& root) {
    const Element perspective = root.child("PerspectiveCamera");
    const Element element = !perspective.empty() ? perspective : root.child("OrthogonalCamera");
    const std::optional<Vec3> eye = vectorIn(element, "CameraViewPoint");
    const std::optional<Vec3> direction = vectorIn(element, "CameraDirection");
    const std::optional<Vec3> up = vectorIn(element, "CameraUpVector");
    if (!eye || !direction || !up) {
        return std::nullopt;
    }
    const Camera camera{*eye, *eye + unitOr(*direction, Vec3(0.0)), *up,
                        lengthFrom(textIn(element, "FieldOfView")).value_or(60),
                        lengthFrom(textIn(element, "ViewToWorldScale")).value_or(0)};
    return camera.valid() ? std::optional(camera) : std::nullopt;
}

QString guidOfComponent(const Element& component) {
    const QString guid = attributeOf(component, "IfcGuid").trimmed();
    return guid.isEmpty() ? textIn(component, "AuthoringToolId") : guid;
}

/// From version 3.0, those of a colour stand in a list of their own.
QStringList componentsIn(const Element& list) {
    QStringList guids;
    for (const Element& component :
         (list.child("Components").empty() ? list : list.child("Components")).children("Component")) {
        guids << guidOfComponent(component);
    }
    return guids;
}

/// Of RRGGBB or AARRGGBB.
std::uint32_t colourOf(const Element& element) {
    return attributeOf(element, "Color").right(6).toUInt(nullptr, 16) & 0xffffff;
}

/// Up to version 2.0 there is one list. If it calls any visible and none hidden, the rest are hidden.
void readFlaggedComponents(const Element& components, TopicView& view) {
    QStringList visible;
    std::map<std::uint32_t, QStringList> painted;
    for (const Element& component : components.children("Component")) {
        const QString guid = guidOfComponent(component);
        const pugi::xml_attribute shown = component.attribute("Visible");
        const bool isPainted = !component.attribute("Color").empty();
        if (isPainted) {
            painted[colourOf(component)] << guid;
        }
        if (component.attribute("Selected").as_bool(shown.empty() && !isPainted)) {
            view.selected << guid;
        } else if (!shown.empty()) {
            (shown.as_bool() ? visible : view.exceptions) << guid;
        }
    }
    if (view.exceptions.empty() && !visible.empty()) {
        view.showsAll = false;
        view.exceptions = visible;
    }
    for (const auto& [rgb, guids] : painted) {
        view.paints.push_back({rgb, guids});
    }
}

TopicView viewFrom(const Element& root) {
    TopicView view{cameraIn(root)};
    const Element components = root.child("Components");
    if (const Element visibility = components.child("Visibility"); !visibility.empty()) {
        view.showsAll = visibility.attribute("DefaultVisibility").as_bool(visibility.first_child().empty());
        view.exceptions = componentsIn(visibility.child("Exceptions"));
    }
    view.selected = componentsIn(components.child("Selection"));
    for (const Element& colour : components.child("Coloring").children("Color")) {
        view.paints.push_back({colourOf(colour), componentsIn(colour)});
    }
    if (!components.child("Component").empty()) {
        readFlaggedComponents(components, view);
    }
    view.selected.removeAll(QString());
    view.selected.removeDuplicates();
    for (const Element& plane : root.child("ClippingPlanes").children("ClippingPlane")) {
        const std::optional<Vec3> point = vectorIn(plane, "Location");
        const Vec3 hidden = unitOr(vectorIn(plane, "Direction").value_or(Vec3(0.0)), Vec3(0.0));
        if (point && hidden != Vec3(0.0)) {
            view.clipping.push_back(Plane::through(*point, -hidden));
        }
    }
    limits::require(view.paints.size() + view.clipping.size(), 1000,
                    QT_TRANSLATE_NOOP("lariat::Text", "colours and clipping planes in a view"));
    return view;
}

std::optional<FiledTopic::Record> recordFrom(const Element& element) {
    const std::optional<Vec3> at = vectorFrom(attributeOf(element, "At"));
    const auto length = [&](const char* name) { return lengthFrom(attributeOf(element, name)); };
    FiledTopic::Record record{
        {.id = idFrom(attributeOf(element, "Guid")),
         .at = at.value_or(Vec3(0.0)),
         .depth = length("Depth").value_or(0),
         .gap = length("Gap").value_or(0),
         .limit = {length("DeeperThan"), length("Within")},
         .firstSeen = std::max<qint64>(dateFrom(attributeOf(element, "FirstSeen")).toSecsSinceEpoch(), 0),
         .outcome = element.attribute("Resolved").as_bool() ? Clash::Gone : Clash::Found}};
    Element side = element.child("Element");
    Element stance = element.child("Stance");
    for (std::size_t i = 0; i < 2; ++i, side = side.next_sibling("Element"), stance = stance.next_sibling("Stance")) {
        if (side.empty() || !at) {
            return std::nullopt;
        }
        for (const auto& [name, member] : elementAttributes) {
            record.elements.at(i).*member = attributeOf(side, name);
        }
        if (const std::vector<double> n = numbersIn(stance.child_value(), 10); !n.empty()) {
            record.stances.at(i) = {{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}}, {n[6], n[7], n[8]}, n[9]};
        }
    }
    record.clash.noted = std::make_shared<const ClashNotes>(
        ClashNotes{element.attribute("Approved").as_bool() ? std::optional(record.stances) : std::nullopt,
                   attributeOf(element, "AssignedTo"), attributeOf(element, "Group")});
    return record;
}

/// Version 3.0 has them in the topic. Up to 2.0, they may hold its status too.
void readComments(const Element& markup, Topic& topic) {
    const Element list = markup.child("Topic").child("Comments");
    QString lastStatus;
    for (const Element& element : (list.empty() ? markup : list).children("Comment")) {
        const Comment comment{dateFrom(textIn(element, "Date")), textIn(element, "Author"), textIn(element, "Comment")};
        if (!comment.text.isEmpty()) {
            topic.comments.push_back(comment);
        }
        lastStatus = textIn(element, "VerbalStatus");
    }
    topic.status = topic.status.isEmpty() ? lastStatus : topic.status;
}

class ArchiveReader {
public:
    explicit ArchiveReader(const QByteArray& bytes) : archive_(bytes) {
        const QStringList names = archive_.names();
        limits::require(names.size(), mostFiles, QT_TRANSLATE_NOOP("lariat::Text", "files in a BCF archive"));
        for (const QString& name : names) {
            const QString path = QString(name).replace('\\', '/').toLower();
            if (names_.try_emplace(path, name).second && path.endsWith("/markup.bcf") && !path.startsWith("__macosx")) {
                folders << path.section('/', 0, -2);
            }
        }
        if (folders.empty() && !names_.contains("bcf.version")) {
            throw Error(Text::tr("It is a ZIP archive, but holds no BCF topics."));
        }
    }

    std::optional<FiledTopic> readTopic(const QString& folder) {
        pugi::xml_document file;
        const Element markup = parse(file, folder + "/markup.bcf").child("Markup");
        const Element head = markup.child("Topic");
        if (head.empty()) {
            ++damagedTopics;
            return std::nullopt;
        }
        const QString guid = attributeOf(head, "Guid");
        FiledTopic filed{{idFrom(guid.isEmpty() ? folder : guid), textIn(head, "Title"),
                          attributeOf(head, "TopicStatus"), textIn(head, "CreationAuthor"), textIn(head, "AssignedTo"),
                          textIn(head, "Description"), dateFrom(textIn(head, "CreationDate"))}};
        readComments(markup, filed.topic);
        for (const Element& view : markup.children("Viewpoints")) {
            addView(filed.topic, folder, textIn(view, "Viewpoint"), textIn(view, "Snapshot"));
        }
        for (const Element& view : head.child("Viewpoints").children("ViewPoint")) {
            addView(filed.topic, folder, textIn(view, "Viewpoint"), textIn(view, "Snapshot"));
        }
        if (filed.topic.views.empty() && names_.contains(folder + "/viewpoint.bcfv")) { // as in version 1.0
            addView(filed.topic, folder, "viewpoint.bcfv", "snapshot.png");
        }
        readRecords(folder, filed);
        return filed;
    }

    QStringList folders;
    std::size_t damagedTopics = 0;
    std::size_t damagedViews = 0;

private:
    /// Empty if there is no such file. Each is read once, however often it is named.
    QByteArray take(const QString& path, std::size_t& total, std::size_t limit, const char* what) {
        const auto name = names_.extract(path.toLower());
        if (name.empty()) {
            return {};
        }
        limits::require(total += std::min(archive_.sizeOf(name.mapped()), limit + 1), limit, what);
        return archive_.read(name.mapped());
    }

    /// Empty if it is missing or damaged.
    const pugi::xml_document& parse(pugi::xml_document& file, const QString& path) {
        const QByteArray bytes =
            take(path, xmlBytes_, mostXmlBytes, QT_TRANSLATE_NOOP("lariat::Text", "bytes of XML in a BCF archive"));
        if (!file.load_buffer(bytes.constData(), bytes.size())) {
            file.reset();
        }
        return file;
    }

    void addView(Topic& topic, const QString& folder, const QString& viewpoint, const QString& snapshot) {
        pugi::xml_document file;
        const Element root = parse(file, folder + '/' + viewpoint).child("VisualizationInfo");
        TopicView view = viewFrom(root);
        view.snapshot = take(folder + '/' + snapshot, snapshotBytes_, mostBytes,
                             QT_TRANSLATE_NOOP("lariat::Text", "bytes of snapshots in a BCF archive"));
        damagedViews += root.empty() && !viewpoint.isEmpty() ? 1 : 0;
        if (!root.empty() || !view.snapshot.isEmpty()) {
            topic.views.push_back(std::move(view));
        }
    }

    void readRecords(const QString& folder, FiledTopic& filed) {
        pugi::xml_document file;
        const Element root = parse(file, folder + '/' + recordsFile).child("Clashes");
        filed.sentStatus = attributeOf(root, "TopicStatus");
        filed.sentAssignee = attributeOf(root, "AssignedTo");
        for (const Element& element : root.children("Clash")) {
            if (std::optional<FiledTopic::Record> record = recordFrom(element)) {
                filed.records.push_back(std::move(*record));
            }
        }
        // Each clash gets all of them.
        limits::require(sharedComments_ += filed.records.size() * filed.topic.comments.size(), 10'000'000,
                        QT_TRANSLATE_NOOP("lariat::Text", "comments on clashes"));
    }

    Archive archive_;
    std::map<QString, QString> names_; ///< by their paths in small letters
    std::size_t xmlBytes_ = 0;
    std::size_t snapshotBytes_ = 0;
    std::size_t sharedComments_ = 0;
};

} // namespace

std::vector<FiledTopic> read(const QByteArray& bytes, QStringList& warnings, Progress& progress) {
    if (!isZip(bytes)) {
        throw Error(Text::tr("It is no BCF file, which is a ZIP archive."));
    }
    ArchiveReader reader(bytes);
    std::vector<FiledTopic> topics;
    for (const QString& folder : std::as_const(reader.folders)) {
        progress.report(topics.size(), reader.folders.size());
        if (std::optional<FiledTopic> topic = reader.readTopic(folder)) {
            topics.push_back(std::move(*topic));
        }
    }
    if (reader.damagedTopics > 0) {
        warnings << Text::tr("Topics whose XML is damaged were left out: %1.").arg(formatCount(reader.damagedTopics));
    }
    if (reader.damagedViews > 0) {
        warnings << Text::tr("Viewpoints that are missing or damaged: %1.").arg(formatCount(reader.damagedViews));
    }
    return topics;
}

std::vector<FiledTopic> readFile(const QString& path, QStringList& warnings, Progress& progress) {
    try {
        QFile file(path);
        if (!QFileInfo(path).isFile()) {
            throw Error(Text::tr("There is no such file."));
        }
        limits::require(file.size(), mostBytes, QT_TRANSLATE_NOOP("lariat::Text", "bytes"));
        if (!file.open(QIODevice::ReadOnly)) {
            throw Error(file.errorString());
        }
        return read(file.readAll(), warnings, progress);
    } catch (const Error& failure) {
        throw Error(Text::tr("Cannot read %1. %2").arg(QDir::toNativeSeparators(path), messageOf(failure)));
    }
}

} // namespace lariat::bcf
