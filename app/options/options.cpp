// The table from which both the parser and --help work.
#include "app/options/arguments.h"

#include "core/operations/operation.h"

#include <array>

namespace lariat::cli {
namespace {

std::vector<Option> fixedOptions() {
    using enum Topic;
    return {
        {Import, "unit", "m|cm|mm|um|km|in|ft", Text::tr("the model's unit, whatever the file says")},
        {Import, "up", "x|y|z", Text::tr("the model's up axis, whatever the file says")},
        {Import, "reader", "auto|assimp", Text::tr("with assimp, any format goes through Assimp")},
        {Import, "quality", "coarse|normal|fine|LENGTH",
         Text::tr("STEP and IGES: how finely to mesh, or the greatest deviation")},
        {Output, "json", "", Text::tr("print JSON")},

        {Region, "rect", "X0,Y0,X1,Y1", Text::tr("a rectangle, in pixels from the top left")},
        {Region, "polygon", "X,Y,X,Y,X,Y,...", Text::tr("a polygon or lasso")},
        {Region, "circle", "X,Y,RADIUS", Text::tr("a circle")},
        {Region, "stroke", "RADIUS,X,Y,X,Y,...", Text::tr("all that a brush sweeps along a path")},
        {Region, "point", "X,Y", Text::tr("a click")},
        {Region, "mode", "frustum|projected|visible", Text::tr("by shape, by anchor, or by what is in sight")},
        {Region, "rule", "touch|enclose", Text::tr("any part of an object, or all of it")},
        {Region, "test", "triangles|box|sphere", Text::tr("the shape that frustum mode tests")},
        {Region, "anchor", "center|origin", Text::tr("the point that projected mode tests")},
        {Region, "level", "object|model|face", Text::tr("single objects, whole models, or triangles")},
        {Region, "tolerance", "PIXELS", Text::tr("how near a click must come")},
        {Region, "caps", "", Text::tr("let the caps that a section leaves on solids be hit")},
        {Cut, "section", "X0,Y0,Z0,X1,Y1,Z1", Text::tr("a box that cuts the scene; alone, all that is in it")},
        {Cut, "section-turn", "X,Y,Z", Text::tr("the degrees by which that box is turned about its centre")},
        {Region, "queries", "FILE", Text::tr("a JSON query a line (- is standard input)"), "select"},

        {Camera, "view", "front|back|right|left|top|bottom|iso", Text::tr("frame the scene from this side")},
        {Camera, "viewport", "WIDTH,HEIGHT", Text::tr("1920,1080 if not given")},
        {Camera, "eye", "X,Y,Z", Text::tr("where the camera stands")},
        {Camera, "target", "X,Y,Z", Text::tr("what it looks at")},
        {Camera, cameraUpOption, "X,Y,Z", Text::tr("its up direction; also --up X,Y,Z")},
        {Camera, "fov", "DEGREES", Text::tr("its vertical field of view")},
        {Camera, "height", "METRES", Text::tr("the height of an orthographic view")},
        {Camera, "near", "METRES", Text::tr("the depth of the near plane")},
        {Camera, "far", "METRES", Text::tr("the depth of the far plane")},

        {Picture, "style", "solid|hidden-line|x-ray|wireframe", Text::tr("how the model is drawn")},
        {Picture, "background", "light|dark", Text::tr("what lies behind it")},
        {Picture, "transparent", "", Text::tr("nothing behind it")},
        {Picture, "no-edges", "", Text::tr("no lines on silhouettes, creases and borders")},
        {Picture, "no-occlusion", "", Text::tr("no shade in corners")},
        {Picture, "ghost", "", Text::tr("draw what is not selected faintly")},

        {Filter, "where", "QUERY", Text::tr("by a query, such as 'class = IfcDoor and size > 2m'")},
        {Filter, "name", "PATTERN", Text::tr("by name or property: text, or with * and ?")},
        {Filter, "material", "PATTERN", Text::tr("by the name of a material")},
        {Filter, "smaller-than", "SIZE", Text::tr("by longest side (5mm) or triangles (100tris)")},
        {Filter, "larger-than", "SIZE", Text::tr("the same, the other way")},
        {Filter, "buried", "[PERCENT]", Text::tr("not in plain sight, or with less than this share of what is seen")},
        {Filter, "like", "NAME", Text::tr("all copies of that object's shape")},
        {Filter, "set", "NAME", Text::tr("a selection set of the document")},
        {Filter, "invert", "", Text::tr("all that the other options do not select")},

        {Table, "table", "KEY,KEY,...", Text::tr("print CSV with a row for each object"), "select"},
        {Table, "by", "KEY", Text::tr("a row for each value, with a count and sums")},
        {Table, "sort", "KEY", Text::tr("order the rows by this column")},
        {Table, "descending", "", Text::tr("the greatest first")},

        {Export, "export", "FILE", Text::tr("write the selection (select only)"), "select"},
        {Export, "export-each", "FOLDER", Text::tr("write one file for each object")},
        {Export, "per", "object|group", Text::tr("what each of those files holds")},
        {Export, "format", "glb|gltf|obj|stl|ply", Text::tr("of those files; glb if not given")},
        {Export, "overwrite", "", Text::tr("let those files replace existing ones")},
        {Export, "export-unit", "m|cm|mm|um|km|in|ft", Text::tr("the unit of an OBJ, STL or PLY file")},
        {Export, "export-up", "y|z", Text::tr("its up axis")},
        {Export, "at-origin", "", Text::tr("stand each file's content on the origin")},
        {Export, "no-properties", "", Text::tr("leave out the properties of objects and groups")},
        {Export, "compress", "[meshopt|draco]", Text::tr("round and pack a glTF file's meshes")},
        {Export, "gpu-instances", "", Text::tr("one glTF node for a group's copies of a mesh")},
        {Export, "bake-scale", "", Text::tr("leave each glTF node with a scale of 1")},
        {Export, "texture-size", "PIXELS", Text::tr("scale larger textures down to this side")},
        {Export, "preset", "web|game", Text::tr("those four, as suits the web or a game engine")},
        {Export, "skip-hidden", "", Text::tr("leave out what is hidden (convert only)"), "convert"},
        {Import, "shape-tolerance", "LENGTH", Text::tr("how far copies may differ (--like, --share-meshes, compare)")},

        {Clash, "between", "QUERY", Text::tr("only pairs of these objects")},
        {Clash, "and", "QUERY", Text::tr("pairs of one of those and one of these")},
        {Clash, "deeper-than", "LENGTH", Text::tr("the overlap that is a clash; 1mm if not given")},
        {Clash, "within", "LENGTH", Text::tr("list the pairs with at most this gap instead")},

        {Recipe, "into", "FOLDER", Text::tr("where run writes; the current folder if not given"), "run"},
        {Recipe, "add", "", Text::tr("in a select step: add to the selection"), selectStep},
        {Recipe, "remove", "", Text::tr("in a select step: take from it"), selectStep},
        {Recipe, "intersect", "", Text::tr("in a select step: narrow it"), selectStep},
        {Recipe, "scope", "selection|shown|scene", Text::tr("in an export or table step: what to write")},
    };
}

} // namespace

std::span<const Option> allOptions() {
    static const std::vector<Option> options = [] {
        std::vector<Option> all = fixedOptions();
        for (const OperationKind& kind : operationKinds()) {
            const QString tip = Text::tr(kind.tip);
            all.push_back({Topic::Operation, kind.word, kind.form(), tip.left(1).toLower() + tip.mid(1)});
        }
        return all;
    }();
    return options;
}

bool takes(const QString& command, const Option& option) {
    using enum Topic;
    static const QMap<QString, QList<Topic>> topics{
        {"info", {Import, Output}},
        {"select", {Import, Output, Region, Cut, Camera, Filter, Table, Operation, Export}},
        {"convert", {Import, Operation, Export}},
        {"clashes", {Import, Output, Clash}},
        {"run", {Import}},
        {"compare", {Import, Output}},
        {"picture", {Import, Cut, Camera, Picture}},
        {selectStep, {Region, Cut, Camera, Filter}},
        {pictureStep, {Cut, Camera, Picture}},
        {exportStep, {Operation, Export, Recipe}},
        {tableStep, {Table, Recipe}},
    };
    return option.onlyFor != nullptr ? command == option.onlyFor : topics.value(command).contains(option.topic);
}

QString helpText() {
    using enum Topic;
    const auto headings = std::to_array<std::pair<Topic, QString>>({
        {Import, Text::tr("Reading a model")},
        {Output, Text::tr("Output (info, select, clashes, compare)")},
        {Region, Text::tr("Regions (select); of each choice, the first is the default")},
        {Cut, Text::tr("Section (select, picture)")},
        {Camera, Text::tr("Camera (select, picture); without these, the saved view or else iso")},
        {Picture, Text::tr("Pictures (picture); they need a display, such as xvfb-run gives")},
        {Filter, Text::tr("Filters (select); they narrow the region and each other")},
        {Table, Text::tr("Tables (select)")},
        {Operation,
         Text::tr("Operations before writing (convert, select); they run in this order, on all unless one selects")},
        {Export, Text::tr("Writing (convert, select)")},
        {Clash, Text::tr("Clashes (clashes)")},
        {Recipe, Text::tr("Recipes (run); each operation is a step too, without its dashes")},
    });
    QString text = Text::tr("Usage: lariat [FILE...]                  open the editor\n"
                            "       lariat info FILE [--json]         print the tree, with each object's bounds\n"
                            "       lariat select FILE OPTIONS        select objects, and print or export them\n"
                            "       lariat convert IN OUT [OPTIONS]   write .lariat, .glb, .gltf, .obj, .stl or .ply\n"
                            "       lariat clashes FILE [OPTIONS]     list the objects that overlap, as CSV\n"
                            "       lariat run RECIPE FILE...         take the steps of a recipe on each file\n"
                            "       lariat compare OLD NEW [--json]   list what differs between two revisions\n"
                            "       lariat picture FILE OUT.png       draw the model, with edges and capped sections\n"
                            "       lariat --help | --version\n");
    constexpr int column = 32;
    for (const auto& [topic, heading] : headings) {
        text += '\n' + heading + ":\n";
        for (const Option& option : allOptions()) {
            if (option.topic == topic) {
                const QString form = QString("  --%1 %2").arg(option.name, option.value);
                text += form.size() < column ? form.leftJustified(column) : form + '\n' + QString(column, ' ');
                text += option.help + '\n';
            }
        }
    }
    return text + Text::tr("\nExit status: 0, 1 for a file or query that cannot be used, 2 for wrong usage.\n");
}

} // namespace lariat::cli
