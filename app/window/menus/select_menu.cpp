#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/operations/selection.h"

#include <QGuiApplication>

namespace lariat {

Menu Menus::select(MainWindow& window) {
    Menu menu(window.editor(), tr("&Select"));
    addSelectingByKin(menu, window.editor());
    addFinding(menu, window);
    addSelectingByPlace(menu, window);
    addTools(menu, window.editor());
    addSelectionOptions(menu, window.editor());
    return menu;
}

void Menus::addSelectingByKin(Menu& menu, Editor& editor) {
    menu.add(op::SelectAll(), "Ctrl+A").when(anyObjects(editor));
    menu.add(op::SelectNone(), "Ctrl+Shift+A; Esc").when(orAnyFaces(editor, anySelected(editor)));
    menu.add(op::SelectInverse(), "Ctrl+I", "invert").when(anyObjects(editor));
    menu.add(op::SelectParents(), "Alt+Up");
    menu.add(op::SelectChildren(), "Alt+Down");
}

void Menus::addFinding(Menu& menu, MainWindow& window) {
    Editor& editor = window.editor();
    const auto findBy = [&](FindPanel::Criterion criterion, Command& command) {
        command.when(anyObjects(editor)).does([&window, criterion] {
            window.docks().show("find");
            window.docks().findPanel().start(criterion);
        });
    };
    menu.separator();
    menu.add("search-outliner", tr("Search the &Outliner"), "Ctrl+F",
             tr("Filter the outliner by name, property or query"))
        .does([&] {
            window.docks().show("outliner");
            window.docks().outliner().search().setFocus();
            window.docks().outliner().search().selectAll();
        });
    findBy(FindPanel::Name, menu.add("find-query", tr("By &Query…"), "Ctrl+Alt+F",
                                     tr("Select by name, or by a query such as class = IfcDoor")));
    findBy(FindPanel::ByMaterial, menu.add("find-material", tr("By Mat&erial…"), "Ctrl+Shift+F",
                                           tr("Select the objects that have a material")));
    findBy(FindPanel::Size, menu.add("find-size", tr("By Si&ze…"), {}, tr("Select small or large objects")));
    findBy(FindPanel::Triangles,
           menu.add("find-triangles", tr("By Trian&gle Count…"), {}, tr("Select light or heavy objects")));
    findBy(FindPanel::Exposure,
           menu.add("find-buried", tr("&Buried Parts…"), {}, tr("Select what can hardly be seen from outside")));
    menu.add(op::SelectAlike(), "Shift+S", "find-alike");
    menu.add("select-in-section", tr("Insi&de the Section Box"), "I",
             tr("Select all that the section box leaves something of"))
        .when([&] { return editor.viewState().section().has_value(); })
        .does([&] {
            const bool faces = editor.settings().level == Level::Face;
            editor.take(SelectStep{.rules = {.level = faces ? Level::Face : Level::Object},
                                   .viewpoint = Viewpoint::of({}, editor.viewState().section()),
                                   .how = combineFor(QGuiApplication::keyboardModifiers(), false)},
                        tr("Select in section"));
        });
    menu.add("table", tr("List in a Table"), "Ctrl+T",
             tr("List the selection, or else all that is shown, with its sizes and properties"))
        .when(anyObjects(editor))
        .does([&] {
            window.docks().tablePanel().setScope(editor.selection().empty() ? Scope::Shown : Scope::Selection);
            window.docks().show("table");
        });
}

void Menus::addTools(Menu& menu, Editor& editor) {
    const Settings& settings = editor.settings();
    const auto tool = [&](RegionTool region, Command& command) {
        command.checkedWhen([&settings, region] { return settings.selectsWith(region); }).does([&editor, region] {
            editor.set(&Settings::region, region);
            takeTool(editor, GizmoTool::None);
        });
    };
    const auto resizeBrush = [&](double factor, Command& command) {
        command.when([&] { return settings.selectsWith(RegionTool::Brush); }).does([&, factor] {
            const double radius = settings.brushRadius * factor;
            editor.set(&Settings::brushRadius, std::clamp(static_cast<int>(factor > 1 ? std::ceil(radius) : radius),
                                                          Settings::smallestBrush, Settings::largestBrush));
        });
    };
    menu.submenu(tr("&Tool"));
    tool(RegionTool::Rectangle, menu.add("rectangle", tr("&Rectangle"), "B", tr("Select with a rectangle")));
    tool(RegionTool::Lasso, menu.add("lasso", tr("&Lasso"), "L", tr("Select with a freehand lasso")));
    tool(RegionTool::Polygon, menu.add("polygon", tr("&Polygon"), "P", tr("Select with a polygon, click by click")));
    tool(RegionTool::Brush, menu.add("brush", tr("&Brush"), "C", tr("Select by painting")));
    menu.add("select", tr("Back to &Selecting"), "Q", tr("Put the gizmo or the measuring tool away"))
        .when([&] { return settings.gizmo != GizmoTool::None || settings.measure; })
        .does([&] { takeTool(editor, GizmoTool::None); });
    resizeBrush(0.8, menu.add("brush-smaller", tr("S&maller Brush"), "[", tr("Shrink the brush")));
    resizeBrush(1.25, menu.add("brush-larger", tr("L&arger Brush"), "]", tr("Enlarge the brush")));
}

void Menus::addSelectionOptions(Menu& menu, Editor& editor) {
    const auto in = [&editor](Mode mode) { return [&editor, mode] { return editor.settings().mode == mode; }; };
    const auto ruled = std::not_fn(in(Mode::Projected));
    menu.oneOf(tr("&Mode"));
    menu.add("frustum", tr("&Frustum"), "1", tr("Select all that the region reaches, covered or not"))
        .sets(&Settings::mode, Mode::Frustum);
    menu.add("projected", tr("&Projected"), "2", tr("Select by one point of each object"))
        .sets(&Settings::mode, Mode::Projected);
    menu.add("visible", tr("&Visible"), "3", tr("Select only what is in sight")).sets(&Settings::mode, Mode::Visible);
    menu.add("next-mode", tr("&Next Mode"), "M; Shift+M; Ctrl+M; Ctrl+Shift+M",
             tr("Go on to the next mode, also during a drag"))
        .does([&] {
            editor.set(&Settings::mode, static_cast<Mode>((static_cast<int>(editor.settings().mode) + 1) % 3));
        });

    menu.oneOf(tr("&Rule"));
    menu.add("touch", tr("&Touch"), "4", tr("Any part in the region is enough"))
        .when(ruled)
        .sets(&Settings::rule, RuleChoice::Touch);
    menu.add("enclose", tr("&Enclose"), "5", tr("All of an object must be in the region"))
        .when(ruled)
        .sets(&Settings::rule, RuleChoice::Enclose);
    menu.add("by-direction", tr("By &Direction"), "6", tr("Dragging rightward encloses, and leftward touches"))
        .when(ruled)
        .sets(&Settings::rule, RuleChoice::ByDirection);

    menu.oneOf(tr("Te&st"));
    menu.add("test-triangles", tr("&Triangles"), "7", tr("Test each object's real geometry"))
        .when(in(Mode::Frustum))
        .sets(&Settings::test, TestShape::Triangles);
    menu.add("test-box", tr("&Box"), "8", tr("Test each object's own bounding box"))
        .when(in(Mode::Frustum))
        .sets(&Settings::test, TestShape::Box);
    menu.add("test-sphere", tr("&Sphere"), "9", tr("Test the sphere around that box"))
        .when(in(Mode::Frustum))
        .sets(&Settings::test, TestShape::Sphere);

    const auto anchored = [&editor] {
        return editor.settings().mode == Mode::Projected && editor.settings().level != Level::Face;
    };
    menu.oneOf(tr("Pro&jected Point"));
    menu.add("anchor-centre", tr("&Centre"), {}, tr("Project the centre of each object's box"))
        .when(anchored)
        .sets(&Settings::anchor, Anchor::Centre);
    menu.add("anchor-origin", tr("&Pivot"), {}, tr("Project each object's pivot"))
        .when(anchored)
        .sets(&Settings::anchor, Anchor::Origin);

    menu.oneOf(tr("&Level"));
    menu.add("level-object", tr("&Objects"), "J", tr("Select single objects")).sets(&Settings::level, Level::Object);
    menu.add("level-model", tr("&Models"), "Shift+J", tr("Select whole models")).sets(&Settings::level, Level::Model);
    menu.add("level-face", tr("&Faces"), {}, tr("Select single triangles")).sets(&Settings::level, Level::Face);
}

} // namespace lariat
