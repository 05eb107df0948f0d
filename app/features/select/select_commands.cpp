#include "app/features/select/nearby_bar.h"
#include "app/features/workspace.h"
#include "app/ui/form_dialog.h"
#include "core/operations/markers.h"
#include "core/operations/selection.h"

#include <QGuiApplication>

namespace lariat {
namespace {

void addSelectingByPlace(Menu& menu, Editor& editor, Workspace& window) {
    const auto selects = [&](const QString& label, const QString& query, Command& command) {
        command.when(anyObjectSelected(editor)).doesInTurn([=, &editor] {
            editor.take(OperationStep{op::Select{query}}, label);
        });
    };
    auto* bar = new NearbyBar(editor, &window.viewport());
    window.addBar(bar);
    menu.submenu(Text::tr("By &Where It Is"));
    selects(
        Text::tr("Select touching"), "touching selected",
        menu.add("select-touching", Text::tr("&Touching"), "Shift+T", Text::tr("Select what touches the selection")));
    selects(
        Text::tr("Grow the selection"), "selected or touching selected",
        menu.add("select-grow", Text::tr("&Grow by One Contact"), "Alt+T", Text::tr("Add what touches the selection")));
    menu.add("select-within", Text::tr("&Within a Distance…"), "Shift+N", Text::tr("Select what is near the selection"))
        .when(anyObjectSelected(editor))
        .does([bar] { bar->open(); });
    selects(Text::tr("Select connected"), "connected to selected",
            menu.add("select-connected", Text::tr("&Connected"), "Shift+L",
                     Text::tr("Add all that a chain of touching objects leads to")));
    menu.add("select-connected-through", Text::tr("Connected T&hrough…"), "Ctrl+Shift+L",
             Text::tr("Add what is connected by objects that match a query, such as a run of pipe"))
        .when(anyObjectSelected(editor))
        .doesInTurn([&, last = std::make_shared<QString>()] {
            FormDialog dialog(window, Text::tr("Connected Through"), Text::tr("Select"));
            dialog.note(
                Text::tr("Only the objects that match the query pass the connection on, and only they are added."));
            const auto through = dialog.text(Text::tr("Query"), *last, std::not_fn(mistakeIn),
                                             Text::tr("Type a query, such as class = IfcPipe*."));
            if (dialog.exec() == QDialog::Accepted) {
                *last = through();
                editor.take(OperationStep{op::Select{"connected to selected through (" + *last + ')'}},
                            Text::tr("Select connected"));
            }
        });
    selects(Text::tr("Select inside"), "inside selected",
            menu.add("select-inside", Text::tr("&Inside"), "Shift+I",
                     Text::tr("Select what has its centre in a selected solid, such as a room")));
    menu.add(op::SelectDuplicates()).when(anyObjects(editor));
}

void addRegionTools(Menu& menu, Editor& editor) {
    const Settings& settings = editor.settings();
    const auto tool = [&](RegionTool region, Command& command) {
        command.checkedWhen([&settings, region] { return settings.selectsWith(region); }).does([&editor, region] {
            editor.set(&Settings::region, region);
            editor.set(&Settings::tool, ToolKind::Select);
        });
    };
    const auto resizeBrush = [&](double factor, Command& command) {
        command.when([&] { return settings.selectsWith(RegionTool::Brush); }).does([&, factor] {
            const double radius = settings.brushRadius * factor;
            editor.set(&Settings::brushRadius, std::clamp(static_cast<int>(factor > 1 ? std::ceil(radius) : radius),
                                                          Settings::smallestBrush, Settings::largestBrush));
        });
    };
    menu.submenu(Text::tr("&Tool"));
    tool(RegionTool::Rectangle,
         menu.add("rectangle", Text::tr("&Rectangle"), "B", Text::tr("Select with a rectangle")));
    tool(RegionTool::Lasso, menu.add("lasso", Text::tr("&Lasso"), "L", Text::tr("Select with a freehand lasso")));
    tool(RegionTool::Polygon,
         menu.add("polygon", Text::tr("&Polygon"), "P", Text::tr("Select with a polygon, click by click")));
    tool(RegionTool::Brush, menu.add("brush", Text::tr("&Brush"), "C", Text::tr("Select by painting")));
    menu.add("select", Text::tr("Back to &Selecting"), "Q", Text::tr("Put the gizmo or the measuring tool away"))
        .when([&] { return settings.tool != ToolKind::Select; })
        .does([&] { editor.set(&Settings::tool, ToolKind::Select); });
    resizeBrush(0.8, menu.add("brush-smaller", Text::tr("S&maller Brush"), "<; [", Text::tr("Shrink the brush")));
    resizeBrush(1.25, menu.add("brush-larger", Text::tr("L&arger Brush"), ">; ]", Text::tr("Enlarge the brush")));
}

void addSelectionOptions(Menu& menu, Editor& editor) {
    const auto in = [&editor](Mode mode) { return [&editor, mode] { return editor.settings().mode == mode; }; };
    const auto ruled = std::not_fn(in(Mode::Projected));
    menu.oneOf(Text::tr("&Mode"));
    menu.add("frustum", Text::tr("&Frustum"), "1", Text::tr("Takes all that the marquee reaches, even what is covered"))
        .sets(&Settings::mode, Mode::Frustum);
    menu.add("projected", Text::tr("&Projected"), "2",
             Text::tr("Takes each object whose centre or origin is in the marquee"))
        .sets(&Settings::mode, Mode::Projected);
    menu.add("visible", Text::tr("&Visible"), "3", Text::tr("Takes only what you can see in the marquee"))
        .sets(&Settings::mode, Mode::Visible);
    menu.add("next-mode", Text::tr("&Next Mode"), "M; Shift+M; Ctrl+M; Ctrl+Shift+M",
             Text::tr("Go on to the next mode, also during a drag"))
        .does([&] {
            editor.set(&Settings::mode, static_cast<Mode>((static_cast<int>(editor.settings().mode) + 1) % 3));
        });

    menu.oneOf(Text::tr("&Rule"));
    menu.add("touch", Text::tr("&Touch"), "4", Text::tr("Any part in the region is enough"))
        .when(ruled)
        .sets(&Settings::rule, RuleChoice::Touch);
    menu.add("enclose", Text::tr("&Enclose"), "5", Text::tr("All of an object must be in the region"))
        .when(ruled)
        .sets(&Settings::rule, RuleChoice::Enclose);
    menu.add("by-direction", Text::tr("By &Direction"), "6",
             Text::tr("Dragging rightward encloses, and leftward touches"))
        .when(ruled)
        .sets(&Settings::rule, RuleChoice::ByDirection);

    menu.oneOf(Text::tr("Te&st"));
    menu.add("test-triangles", Text::tr("&Triangles"), "7", Text::tr("Test each object's real geometry"))
        .when(in(Mode::Frustum))
        .sets(&Settings::test, TestShape::Triangles);
    menu.add("test-box", Text::tr("&Box"), "8", Text::tr("Test each object's own bounding box"))
        .when(in(Mode::Frustum))
        .sets(&Settings::test, TestShape::Box);
    menu.add("test-sphere", Text::tr("&Sphere"), "9", Text::tr("Test the sphere around that box"))
        .when(in(Mode::Frustum))
        .sets(&Settings::test, TestShape::Sphere);

    const auto anchored = [&editor] {
        return editor.settings().mode == Mode::Projected && editor.settings().level != Level::Face;
    };
    menu.oneOf(Text::tr("Pro&jected Point"));
    menu.add("anchor-centre", Text::tr("&Centre"), {}, Text::tr("Project the centre of each object's box"))
        .when(anchored)
        .sets(&Settings::anchor, Anchor::Centre);
    menu.add("anchor-origin", Text::tr("&Pivot"), {}, Text::tr("Project each object's pivot"))
        .when(anchored)
        .sets(&Settings::anchor, Anchor::Origin);

    menu.oneOf(Text::tr("&Level"));
    menu.add("level-object", Text::tr("&Objects"), "J", Text::tr("Select single objects"))
        .sets(&Settings::level, Level::Object);
    menu.add("level-assembly", Text::tr("&Assemblies"), "Shift+Q",
             Text::tr("Select a whole prop, character or subassembly. A double click steps into it"))
        .sets(&Settings::level, Level::Assembly);
    menu.add("level-model", Text::tr("&Models"), "Shift+J", Text::tr("Select whole models"))
        .sets(&Settings::level, Level::Model);
    menu.add("level-face", Text::tr("&Faces"), {}, Text::tr("Select single triangles"))
        .sets(&Settings::level, Level::Face);
}

} // namespace

void Features::select(Workspace& window) {
    Editor& editor = window.editor();
    Menu& kin = window.menu("select");
    kin.add(op::SelectAll(), "Ctrl+A").when(anyNodes(editor));
    kin.add(op::SelectNone(), "Ctrl+Shift+A; Esc").when(orAnyFaces(editor, anySelected(editor)));
    kin.add(op::SelectInverse(), "Ctrl+I", "invert").when(anyNodes(editor));
    kin.add(op::SelectParents(), "Alt+Up");
    kin.add(op::SelectChildren(), "Alt+Down");

    Menu& find = window.menu("find");
    find.add(op::SelectAlike(), "Shift+S", "find-alike");
    find.add(op::SelectMarkers()).when([&] { return !editor.scene().markers().empty(); });
    find.add("select-in-section", tr("Insi&de the Section Box"), "I",
             tr("Select all that the section box leaves something of"))
        .when([&] { return editor.viewState().section().has_value(); })
        .does([&] {
            const bool faces = editor.settings().level == Level::Face;
            editor.take(SelectStep{.rules = {.level = faces ? Level::Face : Level::Object,
                                             .markers = editor.settings().markers},
                                   .viewpoint = Viewpoint::of({}, editor.viewState().section()),
                                   .how = combineFor(QGuiApplication::keyboardModifiers(), false)},
                        tr("Select in section"));
        });

    Menu& ways = window.menu("select-by");
    addSelectingByPlace(ways, editor, window);
    addRegionTools(ways, editor);
    addSelectionOptions(ways, editor);
}

} // namespace lariat
