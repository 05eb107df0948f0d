#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/base/error.h"
#include "core/select/frustum.h"

#include <QGuiApplication>
#include <QLineEdit>

namespace lariat {
namespace {

Section basics(Editor& editor) {
    const auto selecting = [&editor](const QString& label, NodeSet (*choose)(const Scene&, const NodeSet&)) {
        return performing(editor, [=](const Scene& scene, const NodeSet& selection) {
            return selectionEdit(scene, choose(scene, selection), label);
        });
    };
    return {
        {},
        {{"select-all", Text::tr("&All"), "Ctrl+A", Text::tr("Select all that is neither hidden nor locked"),
          anyObjects(editor),
          selecting(Text::tr("Select all"), [](const Scene& scene, const NodeSet&) { return selectAll(scene); })},
         {"select-none", Text::tr("&None"), "Ctrl+Shift+A; Esc", Text::tr("Clear the selection"), anySelected(editor),
          selecting(Text::tr("Select none"), [](const Scene&, const NodeSet&) { return NodeSet(); })},
         {"invert", Text::tr("&Invert"), "Ctrl+I", Text::tr("Select what is not selected"), anyObjects(editor),
          selecting(Text::tr("Invert selection"), selectInverse)},
         {"select-parent", Text::tr("&Parent"), "Alt+Up", Text::tr("Select the groups around the selection"),
          anySelected(editor), selecting(Text::tr("Select parent"), selectParents)},
         {"select-children", Text::tr("&Children"), "Alt+Down", Text::tr("Select what is in the selected groups"),
          anySelected(editor), selecting(Text::tr("Select children"), selectChildren)}}};
}

Section finding(MainWindow& window) {
    Editor& editor = window.editor();
    const auto findBy = [&window](FindPanel::Criterion criterion) {
        return [&window, criterion] {
            window.showPanel("find");
            window.findPanel().start(criterion);
        };
    };
    return {{},
            {{"search-outliner",
              Text::tr("Search the &Outliner"),
              "Ctrl+F",
              Text::tr("Filter the outliner by name or property"),
              {},
              [&window] {
                  window.showPanel("outliner");
                  window.outliner().search().setFocus();
                  window.outliner().search().selectAll();
              }},
             {"find-material", Text::tr("By Mat&erial…"), "Ctrl+Shift+F",
              Text::tr("Select the objects that have a material"), anyObjects(editor), findBy(FindPanel::ByMaterial)},
             {"find-size",
              Text::tr("By Si&ze…"),
              {},
              Text::tr("Select small or large objects"),
              anyObjects(editor),
              findBy(FindPanel::Size)},
             {"find-triangles",
              Text::tr("By Trian&gle Count…"),
              {},
              Text::tr("Select light or heavy objects"),
              anyObjects(editor),
              findBy(FindPanel::Triangles)},
             {"find-buried",
              Text::tr("&Buried Parts…"),
              {},
              Text::tr("Select what can hardly be seen from outside"),
              anyObjects(editor),
              findBy(FindPanel::Exposure)},
             {"find-alike", Text::tr("Same S&hape"), "Shift+S", Text::tr("Select all copies of the selected objects"),
              anyObjectSelected(editor),
              [&editor] {
                  editor.selectLong(Text::tr("Select same shape"), Combine::Add,
                                    [](const SceneIndex& index, const NodeSet& examples, Progress& progress) {
                                        return selectAlike(index.scene(), examples, {}, progress);
                                    });
              }},
             {"select-in-section", Text::tr("Insi&de the Section Box"), "I",
              Text::tr("Select all that the section box leaves something of"),
              [&editor] { return editor.stage().section().has_value(); },
              [&editor] {
                  editor.select(selectInBox(editor.index(), *editor.stage().section()),
                                combineFor(QGuiApplication::keyboardModifiers(), false), Text::tr("Select in section"));
              }}}};
}

Section tools(Editor& editor) {
    const auto tool = [&editor](RegionTool region, Command command) {
        command.run = [&editor, region] {
            editor.set(&Settings::region, region);
            editor.set(&Settings::gizmo, GizmoTool::None);
        };
        command.checked = [&editor, region] {
            return editor.settings().region == region && editor.settings().gizmo == GizmoTool::None;
        };
        return command;
    };
    const auto resize = [&editor](double factor) {
        return [&editor, factor] {
            const double radius = editor.settings().brushRadius * factor;
            editor.set(&Settings::brushRadius, std::clamp(static_cast<int>(factor > 1 ? std::ceil(radius) : radius),
                                                          Settings::smallestBrush, Settings::largestBrush));
        };
    };
    const auto brushing = [&editor] { return editor.settings().region == RegionTool::Brush; };
    return {Text::tr("&Tool"),
            {tool(RegionTool::Rectangle,
                  about("rectangle", Text::tr("&Rectangle"), "B", Text::tr("Select with a rectangle"))),
             tool(RegionTool::Lasso, about("lasso", Text::tr("&Lasso"), "L", Text::tr("Select with a freehand lasso"))),
             tool(RegionTool::Polygon,
                  about("polygon", Text::tr("&Polygon"), "P", Text::tr("Select with a polygon, click by click"))),
             tool(RegionTool::Brush, about("brush", Text::tr("&Brush"), "C", Text::tr("Select by painting"))),
             {"select", Text::tr("Back to &Selecting"), "Q", Text::tr("Put the gizmo away"),
              [&editor] { return editor.settings().gizmo != GizmoTool::None; },
              [&editor] { editor.set(&Settings::gizmo, GizmoTool::None); }},
             {"brush-smaller", Text::tr("S&maller Brush"), "[", Text::tr("Shrink the brush"), brushing, resize(0.8)},
             {"brush-larger", Text::tr("L&arger Brush"), "]", Text::tr("Enlarge the brush"), brushing, resize(1.25)}}};
}

} // namespace

Menu selectMenu(MainWindow& window) {
    Editor& editor = window.editor();
    const auto in = [&editor](Mode mode) { return [&editor, mode] { return editor.settings().mode == mode; }; };
    const auto ruled = std::not_fn(in(Mode::Projected));
    return {Text::tr("&Select"),
            {basics(editor),
             finding(window),
             tools(editor),
             {Text::tr("&Mode"),
              {choice(editor, &Settings::mode, Mode::Frustum,
                      about("frustum", Text::tr("Frustum"), "1",
                            Text::tr("Select all that the region reaches, covered or not"))),
               choice(editor, &Settings::mode, Mode::Projected,
                      about("projected", Text::tr("Projected"), "2", Text::tr("Select by one point of each object"))),
               choice(editor, &Settings::mode, Mode::Visible,
                      about("visible", Text::tr("Visible"), "3", Text::tr("Select only what is in sight"))),
               {"next-mode",
                Text::tr("Next Mode"),
                "M; Shift+M; Ctrl+M; Ctrl+Shift+M",
                Text::tr("Go on to the next mode, also during a drag"),
                {},
                [&editor] {
                    editor.set(&Settings::mode, static_cast<Mode>((static_cast<int>(editor.settings().mode) + 1) % 3));
                }}},
              true},
             {Text::tr("&Rule"),
              {choice(editor, &Settings::rule, RuleChoice::Touch,
                      about("touch", Text::tr("Touch"), "4", Text::tr("Any part in the region is enough"), ruled)),
               choice(editor, &Settings::rule, RuleChoice::Enclose,
                      about("enclose", Text::tr("Enclose"), "5", Text::tr("All of an object must be in the region"),
                            ruled)),
               choice(editor, &Settings::rule, RuleChoice::ByDirection,
                      about("by-direction", Text::tr("By Direction"), "6",
                            Text::tr("Dragging rightward encloses, and leftward touches"), ruled))},
              true},
             {Text::tr("Te&st"),
              {choice(editor, &Settings::test, TestShape::Triangles,
                      about("test-triangles", Text::tr("Triangles"), "7", Text::tr("Test each object's real geometry"),
                            in(Mode::Frustum))),
               choice(editor, &Settings::test, TestShape::Box,
                      about("test-box", Text::tr("Box"), "8", Text::tr("Test each object's own bounding box"),
                            in(Mode::Frustum))),
               choice(editor, &Settings::test, TestShape::Sphere,
                      about("test-sphere", Text::tr("Sphere"), "9", Text::tr("Test the sphere around that box"),
                            in(Mode::Frustum)))},
              true},
             {Text::tr("Anchor"),
              {choice(editor, &Settings::anchor, Anchor::Centre,
                      about("anchor-centre", Text::tr("Centre"), {},
                            Text::tr("Project the centre of each object's box"), in(Mode::Projected))),
               choice(editor, &Settings::anchor, Anchor::Origin,
                      about("anchor-origin", Text::tr("Origin"), {}, Text::tr("Project each object's own origin"),
                            in(Mode::Projected)))},
              true},
             {Text::tr("&Level"),
              {choice(editor, &Settings::level, Level::Object,
                      about("level-object", Text::tr("Objects"), "J", Text::tr("Select single objects"))),
               choice(editor, &Settings::level, Level::Model,
                      about("level-model", Text::tr("Models"), "Shift+J", Text::tr("Select whole models")))},
              true}}};
}

} // namespace lariat
