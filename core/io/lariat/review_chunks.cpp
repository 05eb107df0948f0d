// Clash tests with their last runs, and BCF topics.
//
// clsh         Only if there are clash tests: each, to the end, as text name, text both sides, limit, bool it leaves
//              out assemblies and systems, text what else it leaves out, list<text>? the models whose reloads began
//              its last run and then the date of that, list<element>, list<clash>
// limit        f64? depth, f64? gap
// element      id its node or none, text GUID, address, name, model, storey, class and system
// clash        u8[16] GUID, u32[2] elements, f64[3] place, f64 depth and gap, limit, the date when first seen, u8 (0
//              found, 1 gone, 2 not looked for), bool new, notes?
// notes        f64[20]? the box, centroid and area of each object when approved; text assignee and group, list<comment>
// comment      A date, as i64 seconds since 1970 or 0; text author and text
// topi         Only if there are BCF topics: each, to the end, as u8[16] GUID, text title, status, author, assignee and
//              description, a date, list<comment>, list<viewpoint>
// viewpoint    A view without its section, which may be absent; list<f64[4]> clipping planes, list<text> selected
//              GUIDs, bool all is shown, list<text> exceptions, a list of u32 colour and list<text> GUIDs, list<u8>
//              snapshot

#include "core/io/lariat/chunks.h"

namespace lariat {
namespace {

static_assert(sizeof(QUuid) == 16 && sizeof(Stance) == 10 * sizeof(double) && sizeof(Plane) == 4 * sizeof(double));

constexpr qint64 lastSecond = 253'402'300'799; // of the year 9999

void writeText(ByteWriter& out, const QString& text) {
    out.text(text.toStdString());
}

QString readText(ByteReader& in) {
    return QString::fromStdString(in.text());
}

void writeTexts(ByteWriter& out, const QStringList& texts) {
    out.count(texts.size());
    std::ranges::for_each(texts, std::bind_front(writeText, std::ref(out)));
}

qint64 readSeconds(ByteReader& in) {
    return std::clamp<qint64>(in.value<qint64>(), 0, lastSecond);
}

/// One that is not known is 0.
void writeDate(ByteWriter& out, const QDateTime& date) {
    out.value<qint64>(date.isValid() ? date.toSecsSinceEpoch() : 0);
}

QDateTime readDate(ByteReader& in) {
    const qint64 seconds = readSeconds(in);
    return seconds == 0 ? QDateTime() : QDateTime::fromSecsSinceEpoch(seconds, Qt::UTC);
}

double readDistance(ByteReader& in) {
    const auto length = in.value<double>();
    require(length >= 0 && std::isfinite(length), badNumber);
    return length;
}

void writeLimit(ByteWriter& out, const ClashLimit& limit) {
    for (const std::optional<double>& length : {limit.depth, limit.gap}) {
        out.value(length.has_value());
        if (length) {
            out.value(*length);
        }
    }
}

ClashLimit readLimit(ByteReader& in) {
    const auto next = [&] { return in.choice(true) ? std::optional(readDistance(in)) : std::nullopt; };
    return {next(), next()};
}

void writeComments(ByteWriter& out, const std::vector<Comment>& comments) {
    out.count(comments.size());
    for (const Comment& comment : comments) {
        writeDate(out, comment.date);
        writeText(out, comment.author);
        writeText(out, comment.text);
    }
}

std::vector<Comment> readComments(ByteReader& in) {
    std::vector<Comment> comments(in.count(16));
    for (Comment& comment : comments) {
        comment = {readDate(in), readText(in), readText(in)};
    }
    return comments;
}

constexpr std::array elementTexts{&ClashElement::guid,  &ClashElement::address, &ClashElement::name,
                                  &ClashElement::model, &ClashElement::storey,  &ClashElement::ifcClass,
                                  &ClashElement::system};

void writeClash(ByteWriter& out, const Clash& clash) {
    out.value(clash.id);
    out.value(clash.elements);
    out.value(clash.at);
    out.value(clash.depth);
    out.value(clash.gap);
    writeLimit(out, clash.limit);
    out.value(clash.firstSeen);
    out.value(clash.outcome);
    out.value(clash.isNew);
    out.value(clash.noted != nullptr);
    if (const ClashNotes* const notes = clash.noted.get()) {
        out.value(notes->approval.has_value());
        if (notes->approval) {
            out.value(*notes->approval);
        }
        writeText(out, notes->assignee);
        writeText(out, notes->group);
        writeComments(out, notes->comments);
    }
}

Clash readClash(ByteReader& in, std::size_t elements) {
    Clash clash{in.value<QUuid>(), in.value<std::array<std::uint32_t, 2>>(),
                in.value<Vec3>(),  readDistance(in),
                readDistance(in),  readLimit(in),
                readSeconds(in),   in.choice(Clash::NotLookedFor),
                in.choice(true)};
    require(std::ranges::max(clash.elements) < elements && inRange(clash.at),
            QT_TRANSLATE_NOOP("lariat::Text", "a clash makes no sense"));
    if (in.choice(true)) {
        clash.noted = std::make_shared<const ClashNotes>(
            ClashNotes{in.choice(true) ? std::optional(in.value<std::array<Stance, 2>>()) : std::nullopt, readText(in),
                       readText(in), readComments(in)});
    }
    return clash;
}

void writeClashTests(ByteWriter& out, const Contents& contents) {
    for (const auto& [name, rules, run] : contents.scene.review.tests) {
        out.text(name);
        writeText(out, rules.between);
        writeText(out, rules.against);
        writeLimit(out, rules.limit);
        out.value(rules.ignoresAssembly);
        out.value(rules.ignoresSystem);
        writeText(out, rules.ignored);
        out.value(!run->reloaded.empty());
        if (!run->reloaded.empty()) {
            writeTexts(out, run->reloaded);
            out.value(run->begun);
        }
        out.count(run->elements.size());
        for (const ClashElement& element : run->elements) {
            out.value(element.node);
            for (const auto text : elementTexts) {
                writeText(out, element.*text);
            }
        }
        out.count(run->clashes.size());
        std::ranges::for_each(run->clashes, std::bind_front(writeClash, std::ref(out)));
    }
}

void readClashTests(ByteReader& in, Contents& contents) {
    while (in.left() > 0) {
        ClashTest test{in.text(),
                       {readText(in), readText(in), readLimit(in), in.choice(true), in.choice(true), readText(in)}};
        ClashRun run{.reloaded = in.choice(true) ? readTexts(in) : QStringList()};
        run.begun = run.reloaded.empty() ? 0 : in.value<qint64>();
        for (std::uint32_t left = in.count(32); left > 0; --left) {
            ClashElement element{in.value<NodeId>()};
            require(element.node == none || element.node < contents.scene.size(),
                    QT_TRANSLATE_NOOP("lariat::Text", "a clash is of an object that is not there"));
            for (const auto text : elementTexts) {
                element.*text = readText(in);
            }
            run.elements.append(std::move(element));
        }
        for (std::uint32_t left = in.count(77); left > 0; --left) {
            run.clashes.push_back(readClash(in, run.elements.size()));
        }
        test.run = std::make_shared<const ClashRun>(std::move(run));
        contents.scene.review.tests.push_back(std::move(test));
    }
}

void writeTopicView(ByteWriter& out, const TopicView& view) {
    out.value(view.camera.has_value());
    if (view.camera) {
        writeCamera(out, *view.camera);
    }
    out.array(view.clipping);
    writeTexts(out, view.selected);
    out.value(view.showsAll);
    writeTexts(out, view.exceptions);
    out.count(view.paints.size());
    for (const auto& [rgb, elements] : view.paints) {
        out.value(rgb);
        writeTexts(out, elements);
    }
    out.array(view.snapshot);
}

TopicView readTopicView(ByteReader& in) {
    TopicView view{in.choice(true) ? std::optional(readCamera(in)) : std::nullopt};
    in.array(view.clipping);
    for (const Plane& plane : view.clipping) {
        require(inRange(plane.normal) && plane.normal != Vec3(0.0) && std::isfinite(plane.offset), badNumber);
    }
    view.selected = readTexts(in);
    view.showsAll = in.choice(true);
    view.exceptions = readTexts(in);
    for (std::uint32_t left = in.count(8); left > 0; --left) {
        view.paints.push_back({in.value<std::uint32_t>(), readTexts(in)});
    }
    in.array(view.snapshot);
    return view;
}

constexpr std::array topicTexts{&Topic::title, &Topic::status, &Topic::author, &Topic::assignee, &Topic::description};

void writeTopics(ByteWriter& out, const Contents& contents) {
    for (const std::shared_ptr<const Topic>& topic : contents.scene.review.topics) {
        out.value(topic->id);
        for (const auto text : topicTexts) {
            writeText(out, *topic.*text);
        }
        writeDate(out, topic->created);
        writeComments(out, topic->comments);
        out.count(topic->views.size());
        std::ranges::for_each(topic->views, std::bind_front(writeTopicView, std::ref(out)));
    }
}

void readTopics(ByteReader& in, Contents& contents) {
    while (in.left() > 0) {
        Topic topic{in.value<QUuid>()};
        for (const auto text : topicTexts) {
            topic.*text = readText(in);
        }
        topic.created = readDate(in);
        topic.comments = readComments(in);
        for (std::uint32_t left = in.count(22); left > 0; --left) {
            topic.views.push_back(readTopicView(in));
        }
        contents.scene.review.topics.push_back(std::make_shared<const Topic>(std::move(topic)));
    }
}

} // namespace

const ChunkKind clashesChunk{"clsh", writeClashTests, readClashTests};
const ChunkKind topicsChunk{"topi", writeTopics, readTopics};

} // namespace lariat
