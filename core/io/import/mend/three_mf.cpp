#include "core/io/import/limits.h"
#include "core/io/import/mend/mend.h"
#include "core/io/import/mend/zip.h"
#include "core/io/import/text.h"

#include <QXmlStreamReader>
#include <QXmlStreamWriter>

#include <set>

namespace lariat {
namespace {

/// Joins a package's model parts into one, since Assimp reads only the first, and notes the unit and the names.
class Joiner {
public:
    Joiner(ZipEntries entries, Warnings& warnings) : entries_(std::move(entries)), warnings_(warnings) {}

    Mended join() {
        const QString root = rootPart();
        out_.writeStartElement("model");
        out_.writeStartElement("resources");
        for (const auto& entry : entries_) {
            if (entry.first != root && entry.first.endsWith(".model", Qt::CaseInsensitive)) {
                copyPart(entry.first, false);
            }
        }
        copyPart(root, true);
        out_.writeEndDocument();
        std::erase_if(entries_, [](const auto& entry) { return entry.first.endsWith(".model", Qt::CaseInsensitive); });
        entries_[root] = joined_;
        mended_.bytes = zip(entries_);
        return std::move(mended_);
    }

private:
    static QString partName(QStringView path) { return path.sliced(path.startsWith('/') ? 1 : 0).toString(); }

    QString rootPart() {
        for (QXmlStreamReader xml(entries_["_rels/.rels"]); !xml.atEnd();) {
            if (xml.readNext() == QXmlStreamReader::StartElement &&
                xml.attributes().value("Type").endsWith(u"/3dmodel")) {
                if (QString name = partName(xml.attributes().value("Target")); entries_.contains(name)) {
                    return name;
                }
            }
        }
        throw Error(Text::tr("The 3MF package holds no model."));
    }

    /// Each part numbers its resources by itself.
    QString idOf(const QString& part, QStringView id) {
        return QString::number(ids_.try_emplace({part, id.toString()}, ids_.size() + 1).first->second);
    }

    void copyPart(const QString& part, bool isRoot) {
        QXmlStreamReader xml(entries_[part]);
        while (!xml.atEnd()) {
            const auto token = xml.readNext();
            const QStringView name = xml.name();
            if (token == QXmlStreamReader::EndElement && name != u"model" && (isRoot || name != u"resources")) {
                out_.writeEndElement();
            } else if (token != QXmlStreamReader::StartElement || name == u"resources") {
                continue;
            } else if (name == u"model") {
                mended_.stated = {printingUnit(xml.attributes().value("unit").toString()), UpAxis::Z};
            } else if (name == u"metadata" || name == u"metadatagroup" || (name == u"build" && !isRoot)) {
                xml.skipCurrentElement();
            } else {
                copyStart(xml, part);
            }
        }
        if (xml.hasError()) {
            throw Error(Text::tr("Line %1 of its model: %2").arg(QString::number(xml.lineNumber()), xml.errorString()));
        }
    }

    void copyStart(const QXmlStreamReader& xml, const QString& part) {
        // Assimp knows the materials extension only by this prefix.
        out_.writeStartElement((xml.namespaceUri().contains(u"/material/") ? "m:" : "") + xml.name().toString());
        const QXmlStreamAttributes attributes = xml.attributes();
        const auto path = std::ranges::find(attributes, u"path", &QXmlStreamAttribute::name);
        for (const QXmlStreamAttribute& attribute : attributes) {
            const QStringView key = attribute.name();
            if (key == u"objectid") {
                const QString id = idOf(path == attributes.end() ? part : partName(path->value()), attribute.value());
                out_.writeAttribute("objectid", id);
                countUse(xml.name() == u"item" ? "build" : object_, id);
            } else if (key == u"id" || key == u"pid" || key == u"texid") {
                out_.writeAttribute(key.toString(), idOf(part, attribute.value()));
            } else if (attribute.prefix().isEmpty()) {
                out_.writeAttribute(key.toString(), attribute.value().toString());
            }
        }
        if (xml.name() == u"object") {
            object_ = idOf(part, attributes.value("id"));
            sizes_.try_emplace(object_, 1);
            mended_.nodes.resize(ids_.size() + 1);
            mended_.nodes[object_.toULongLong()].name = attributes.value("name").toString().toStdString();
        } else if (xml.name() == u"beamlattice") {
            warnings_.add(Text::tr("Beam lattices were left out."));
        }
    }

    /// Objects hold copies of others, so a small file can stand for a vast tree, or an endless one.
    void countUse(const QString& user, const QString& used) {
        if (user == used || used_.contains(user)) {
            throw Error(Text::tr("An object holds itself, or is used before it is defined."));
        }
        used_.insert(used);
        limits::requireNodes(sizes_[user] += sizes_[used]);
    }

    ZipEntries entries_;
    Warnings& warnings_;
    Mended mended_{.format = Format::ThreeMf, .extension = "3mf", .bytes = {}, .nodePrefix = "Object_"};
    QByteArray joined_;
    QXmlStreamWriter out_{&joined_};
    std::map<std::pair<QString, QString>, std::size_t> ids_;
    std::map<QString, std::size_t> sizes_;
    std::set<QString> used_;
    QString object_;
};

} // namespace

Mended mendThreeMf(const Source& source) {
    return Joiner(unzip(source.bytes), source.warnings).join();
}

} // namespace lariat
