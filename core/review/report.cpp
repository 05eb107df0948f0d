#include "core/review/report.h"

#include "core/base/error.h"
#include "core/review/clash_tests.h"
#include "core/review/topics.h"
#include "core/scene/models.h"

namespace lariat {
namespace {

// The policy lets the page fetch and run nothing, whatever is in it.
constexpr const char* reportHead = R"(<!DOCTYPE html>
<html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
@page { margin: 14mm }
body { font: 10pt/1.35 sans-serif; color: #1b1d22; max-width: 60em; margin: 2em auto; overflow-wrap: anywhere }
@media print { body { margin: 0 } }
h1 { font-size: 18pt; margin: 0 } h2 { font-size: 11pt; margin: 0 0 .5em }
section { border-top: 1px solid #bbb; padding: 1em 0; page-break-inside: avoid }
img { width: 18em } table { border-collapse: collapse; width: 100% } tr { page-break-inside: avoid }
td, th { text-align: left; vertical-align: top; padding: .1em .8em .1em 0 }
th { color: #666; font-weight: normal; white-space: nowrap } small { color: #666 } p { margin: .3em 0 }
.picture { width: 18em } .list td { border-top: 1px solid #ddd } .list { font-size: 9pt; margin-top: .5em }
.short { white-space: nowrap } .new { color: #c02030; font-weight: bold } .resolved, .approved { color: #187850 }
.a { color: #e8555f } .b { color: #3fb88a }
</style>
)";

/// Builds the page. All that a model or a user has written goes through `escaped`.
class ReportWriter {
public:
    ReportWriter(const Scene& scene, const ClashRun& run) : run_(run), toModel_(toAxesOfFirstModel(scene)) {}

    void add(const QString& html) { page += html.toUtf8(); }

    static QString escaped(const QString& text) { return text.toHtmlEscaped().replace('\n', "<br>"); }

    void addGroup(const ClashGroup& group, std::size_t number, const QByteArray& picture) {
        add(QStringLiteral("<section><h2>%1. %2</h2><table><tr>").arg(formatCount(number), escaped(group.title(run_))));
        if (!picture.isEmpty()) {
            page += R"(<td class="picture"><img alt="" width="300" src="data:image/png;base64,)" + picture.toBase64() +
                    "\"></td>";
        }
        add("<td>");
        if (group.clashes.size() == 1) {
            addFacts(run_.clashes[group.clashes.front()]);
        }
        addComments(group);
        add("</td></tr></table>");
        if (group.clashes.size() > 1) {
            addList(group);
        }
        add("</section>\n");
    }

    QByteArray page = reportHead;

private:
    [[nodiscard]] QString elementOf(const Clash& clash, std::size_t side) const {
        const ClashElement& element = run_.element(clash, side);
        QStringList facts{element.ifcClass, element.model, element.guid};
        facts.removeAll(QString());
        return escaped(nameOf(element)) + "<br><small>" + escaped(facts.join(" · ")) + "</small>";
    }

    static QString statusOf(const Clash& clash) {
        return QStringLiteral(R"(<span class="%1">%1</span>)").arg(wordOfStatus(clash.status()));
    }

    void addFacts(const Clash& clash) {
        const auto row = [&](const QString& label, const QString& html) {
            add(html.isEmpty() ? QString() : QStringLiteral("<tr><th>%1</th><td>%2</td></tr>").arg(label, html));
        };
        add("<table>");
        row(R"(<span class="a">■</span>)", elementOf(clash, 0));
        row(R"(<span class="b">■</span>)", elementOf(clash, 1));
        row(Text::tr("Status"), statusOf(clash));
        row(Text::tr("Depth"), describeDepth(clash));
        row(Text::tr("Storey"), escaped(storeyOf(run_, clash)));
        row(Text::tr("Place, m"), describePosition(toModel_ * clash.at));
        row(Text::tr("Assigned to"), escaped(clash.notes().assignee));
        add("</table>");
    }

    void addList(const ClashGroup& group) {
        add(R"(<table class="list"><thead><tr>)");
        for (const QString& heading : {Text::tr("Element"), Text::tr("With"), Text::tr("Status"), Text::tr("Depth"),
                                       Text::tr("Storey"), Text::tr("Place, m")}) {
            add("<th>" + heading + "</th>");
        }
        add("</tr></thead>\n");
        for (const std::uint32_t place : group.clashes) {
            const Clash& clash = run_.clashes[place];
            add(QStringLiteral(R"(<tr><td>%1</td><td>%2</td><td class="short">%3<br><small>%4</small></td>)"
                               R"(<td class="short">%5</td><td>%6</td><td class="short">%7</td></tr>)"
                               "\n")
                    .arg(elementOf(clash, 0), elementOf(clash, 1), statusOf(clash), escaped(clash.notes().assignee),
                         describeDepth(clash), escaped(storeyOf(run_, clash)), describePosition(toModel_ * clash.at)));
        }
        add("</table>");
    }

    void addComments(const ClashGroup& group) {
        for (const Comment& comment : commentsOf(run_, group.clashes)) {
            add(QStringLiteral("<p><small>%1 %2</small><br>%3</p>")
                    .arg(comment.date.date().toString(Qt::ISODate), escaped(comment.author), escaped(comment.text)));
        }
    }

    const ClashRun& run_;
    Affine toModel_;
};

} // namespace

double asReported(double metres) {
    return std::round(metres * 1e6) / 1e6 + 0.0; // adding zero turns a negative zero into a plain one
}

std::string clashesAsCsv(const Scene& scene, const ClashRun& run, std::span<const std::uint32_t> clashes,
                         Csv::Style style) {
    Csv csv(style);
    for (const char* heading :
         {"a id",    "a name",     "b id",       "b name",     "gap",     "x",           "y",       "z",
          "depth",   "position x", "position y", "position z", "status",  "a guid",      "a model", "a storey",
          "a class", "b guid",     "b model",    "b storey",   "b class", "assigned to", "group",   "comments"}) {
        csv.text(heading);
    }
    csv.endRow();
    const Affine toModel = toAxesOfFirstModel(scene);
    const auto texts = [&](std::initializer_list<QString> cells) {
        std::ranges::for_each(cells, [&](const QString& cell) { csv.text(cell.toStdString()); });
    };
    for (const std::uint32_t place : clashes) {
        const Clash& clash = run.clashes[place];
        const std::array sides{&run.element(clash, 0), &run.element(clash, 1)};
        for (const ClashElement* side : sides) {
            csv.number(objectOf(*side, scene) != none ? side->node : infinity).text(side->name.toStdString());
        }
        const Vec3 position = toModel * clash.at;
        for (const double length :
             {clash.gap, clash.at.x, clash.at.y, clash.at.z, clash.depth, position.x, position.y, position.z}) {
            csv.number(asReported(length));
        }
        csv.text(wordOfStatus(clash.status()));
        for (const ClashElement* side : sides) {
            texts({side->guid, side->model, side->storey, side->ifcClass});
        }
        QStringList comments;
        for (const Comment& comment : clash.notes().comments) {
            comments << comment.text.simplified();
        }
        texts({clash.notes().assignee, clash.notes().group, comments.join(" | ")});
        csv.endRow();
    }
    return csv.take();
}

QByteArray clashReport(const Scene& scene, const ClashRun& run, const QString& test, std::span<const ClashGroup> groups,
                       std::span<const QByteArray> pictures) {
    ReportWriter out(scene, run);
    const auto escaped = ReportWriter::escaped;
    const QString title = test.isEmpty() || test == "*" ? Text::tr("Clashes") : Text::tr("Clashes: %1").arg(test);
    std::size_t listed = 0;
    for (const ClashGroup& group : groups) {
        listed += group.clashes.size();
    }
    out.add(QStringLiteral("<title>%1</title></head><body>\n<h1>%1</h1><p>%2</p><p>%3</p><p><small>%4</small></p>\n")
                .arg(escaped(title), QDate::currentDate().toString(Qt::ISODate),
                     Text::tr("Clashes: %1. Listed here: %2.").arg(ClashCounts(run).text(), formatCount(listed)),
                     escaped(Text::tr("Models: %1. Places are in the coordinates of the first.")
                                 .arg(modelLabelsOf(scene, scene.objects()).join(", ")))));
    for (std::size_t i = 0; i < groups.size(); ++i) {
        out.addGroup(groups[i], i + 1, pictures.empty() ? QByteArray() : pictures[i]);
    }
    out.add("</body></html>\n");
    return out.page;
}

} // namespace lariat
