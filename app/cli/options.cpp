// The table from which both the parser and --help work.
#include "app/cli/arguments.h"

#include <array>

namespace lariat::cli {
namespace {

using enum Topic;

constexpr auto options = std::to_array<Option>({
    {Import, "unit", "m|cm|mm|um|km|in|ft", "the model's unit, whatever the file says"},
    {Import, "up", "x|y|z", "the model's up axis, whatever the file says"},
    {Output, "json", "", "print JSON"},

    {Region, "rect", "X0,Y0,X1,Y1", "a rectangle, in pixels from the top left"},
    {Region, "polygon", "X,Y,X,Y,X,Y,...", "a polygon or lasso"},
    {Region, "circle", "X,Y,RADIUS", "a circle"},
    {Region, "point", "X,Y", "a click"},
    {Region, "mode", "frustum|projected|visible", "by shape, by anchor, or by what is in sight"},
    {Region, "rule", "touch|enclose", "any part of an object, or all of it"},
    {Region, "test", "triangles|box|sphere", "the shape that frustum mode tests"},
    {Region, "anchor", "center|origin", "the point that projected mode tests"},
    {Region, "level", "object|model", "single objects, or whole models"},
    {Region, "tolerance", "PIXELS", "how near a click must come"},
    {Region, "section", "X0,Y0,Z0,X1,Y1,Z1", "a box that cuts the scene; alone, all that is in it"},
    {Region, "queries", "FILE", "a JSON query a line (- is standard input)"},

    {Camera, "view", "front|back|right|left|top|bottom|iso", "frame the scene from this side"},
    {Camera, "viewport", "WIDTH,HEIGHT", "1920,1080 if not given"},
    {Camera, "eye", "X,Y,Z", "where the camera stands"},
    {Camera, "target", "X,Y,Z", "what it looks at"},
    {Camera, cameraUpOption, "X,Y,Z", "its up direction; also --up X,Y,Z"},
    {Camera, "fov", "DEGREES", "its vertical field of view"},
    {Camera, "height", "METRES", "the height of an orthographic view"},
    {Camera, "near", "METRES", "the depth of the near plane"},
    {Camera, "far", "METRES", "the depth of the far plane"},

    {Filter, "name", "PATTERN", "by name or property: text, or with * and ?"},
    {Filter, "material", "PATTERN", "by the name of a material"},
    {Filter, "smaller-than", "SIZE", "by longest side (5mm) or triangles (100tris)"},
    {Filter, "larger-than", "SIZE", "the same, the other way"},
    {Filter, "buried", "[PERCENT]", "with less than this share of what is seen"},
    {Filter, "like", "NAME", "all copies of that object's shape"},
    {Filter, "set", "NAME", "a selection set of the document"},
    {Filter, "invert", "", "all that the other options do not select"},

    {Operation, "split", "loose|material", "split objects into pieces"},
    {Operation, "clean", "", "weld, and drop what is empty or unused"},
    {Operation, "recompute-normals", "DEGREES", "smooth where faces meet at under this angle"},
    {Operation, "share-meshes", "", "turn copies into instances of one mesh"},
    {Operation, "simplify", "GOAL", "to a budget (20000 or 25%) or an error (0.5mm)"},
    {Operation, "merge", "all|material", "into one object, or one for each material"},

    {Export, "export", "FILE", "write the selection (select only)", "select"},
    {Export, "export-each", "FOLDER", "write one file for each object"},
    {Export, "format", "glb|gltf|obj|stl|ply", "of those files; glb if not given"},
    {Export, "overwrite", "", "let those files replace existing ones"},
    {Export, "export-unit", "m|cm|mm|um|km|in|ft", "the unit of an OBJ, STL or PLY file"},
    {Export, "export-up", "y|z", "its up axis"},
    {Export, "at-origin", "", "stand each file's content on the origin"},
    {Export, "skip-hidden", "", "leave out what is hidden (convert only)", "convert"},
    {Import, "shape-tolerance", "LENGTH", "how far copies may differ (--like, --share-meshes)"},
});

constexpr auto headings = std::to_array<std::pair<Topic, const char*>>({
    {Import, "Reading a model"},
    {Output, "Output (info, select)"},
    {Region, "Regions (select); of each choice, the first is the default"},
    {Camera, "Camera (select); without these, the saved view or else iso"},
    {Filter, "Filters (select); they narrow the region and each other"},
    {Operation, "Operations before writing (convert, select); they run in this order"},
    {Export, "Writing (convert, select)"},
});

} // namespace

std::span<const Option> allOptions() {
    return options;
}

QString helpText() {
    QString text = Text::tr("Usage: lariat [FILE...]                  open the editor\n"
                            "       lariat info FILE [--json]         print the tree, with each object's bounds\n"
                            "       lariat select FILE OPTIONS        select objects, and print or export them\n"
                            "       lariat convert IN OUT [OPTIONS]   write .lariat, .glb, .gltf, .obj, .stl or .ply\n"
                            "       lariat --help | --version\n");
    constexpr int column = 32;
    for (const auto& [topic, heading] : headings) {
        text += '\n' + Text::tr(heading) + ":\n";
        for (const Option& option : options) {
            if (option.topic == topic) {
                const QString form = QString("  --%1 %2").arg(option.name, option.value);
                text += form.size() < column ? form.leftJustified(column) : form + '\n' + QString(column, ' ');
                text += Text::tr(option.help) + '\n';
            }
        }
    }
    return text + Text::tr("\nExit status: 0, 1 for a file or query that cannot be used, 2 for wrong usage.\n");
}

} // namespace lariat::cli
