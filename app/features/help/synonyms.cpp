#include "app/features/help/synonyms.h"

#include "core/base/error.h"

namespace lariat {

QString withSynonyms(const QString& text) {
    // Ours, and then those of other programs and of American spelling.
    static const std::vector<std::pair<QString, QString>> synonyms{
        {Text::tr("centre"), Text::tr("center middle")},
        {Text::tr("colour"), Text::tr("color paint")},
        {Text::tr("metre"), Text::tr("meter")},
        {Text::tr("storey"), Text::tr("story floor level plan")},
        {Text::tr("simplify"), Text::tr("decimate reduce lod optimize polygons")},
        {Text::tr("picture"), Text::tr("screenshot snapshot render image capture png")},
        {Text::tr("frame"), Text::tr("zoom fit focus extents")},
        {Text::tr("section"), Text::tr("clip slice cutaway")},
        {Text::tr("duplicate"), Text::tr("clone")},
        {Text::tr("copy in a"), Text::tr("array pattern linear polar radial")},
        {Text::tr("merge"), Text::tr("join combine union")},
        {Text::tr("split"), Text::tr("separate break")},
        {Text::tr("clean up"), Text::tr("weld purge repair")},
        {Text::tr("share meshes"), Text::tr("instance deduplicate")},
        {Text::tr("delete"), Text::tr("remove erase")},
        {Text::tr("pivot"), Text::tr("origin")},
        {Text::tr("move"), Text::tr("translate")},
        {Text::tr("scale"), Text::tr("resize mirror")},
        {Text::tr("apply"), Text::tr("freeze bake reset")},
        {Text::tr("drop"), Text::tr("floor settle rest")},
        {Text::tr("face on face"), Text::tr("mate align")},
        {Text::tr("isolat"), Text::tr("solo")},
        {Text::tr("show all"), Text::tr("unhide reveal")},
        {Text::tr("clash"), Text::tr("collision interference")},
        {Text::tr("distance"), Text::tr("ruler tape dimension")},
        {Text::tr("fly"), Text::tr("walk first person")},
        {Text::tr("views"), Text::tr("bookmarks viewpoints cameras")},
        {Text::tr("recipe"), Text::tr("macro script batch")},
        {Text::tr("x-ray"), Text::tr("xray transparent")},
    };
    QString all = text;
    for (const auto& [ours, theirs] : synonyms) {
        all += text.contains(ours, Qt::CaseInsensitive) ? ' ' + theirs : QString();
    }
    return all;
}

} // namespace lariat
