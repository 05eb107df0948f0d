#include "core/query/condition.h"
#include "core/query/evaluate.h"
#include "core/query/table.h"
#include "core/scene/hierarchy.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"

namespace lariat::bench {
namespace {

/// Each object has a tag of its own, and seven properties that it shares with many.
SceneData describedPlant(int objects) {
    SceneData scene = makePlant({.objects = objects});
    PropertyPool pool;
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (scene.meshIds[id] != none) {
            std::vector<const Property*> list{pool.intern({"Tag", "T" + std::to_string(id) + "x"})};
            for (NodeId key = 0; key < 7; ++key) {
                list.push_back(pool.intern(
                    {"Pset_Plant.Key" + std::to_string(key), "Value " + std::to_string(id / (key + 1) % 10)}));
            }
            scene.properties[id] = pool.list(std::move(list));
        }
    }
    return scene;
}

} // namespace

void queryRows() {
    const SceneIndex index{Scene(describedPlant(1'000'000))};
    const Scene& scene = index.scene();
    Progress progress;
    heading("Queries on 1,000,000 objects with 8 properties each");
    for (const auto& pair : {std::pair("name = Pipe*", "Pipe*"),
                             {"name = *ank*", "ank"},
                             {"path = \"Row 7*\"", "Row 7"},
                             {"Key6 = \"Value 3\"", "Key6=Value 3"},
                             {"Tag = T999999x", "T999999x"}}) {
        const QString text = pair.first;
        NodeSet found;
        NodeSet searched;
        const double ms = bestOf(3, [&] { found = evaluate(Query::parse(text), index, {}, progress); });
        const double searchMs =
            bestOf(3, [&] { searched = objectsIn(scene, nodesMatching(scene, pair.second, progress)); });
        require(found == searched && !found.empty(), text.toStdString());
        row('`' + text.toStdString() + '`', ms, std::string("The search for `") + pair.second + '`', searchMs, 1);
    }
    const std::vector<QueryKey> columns = QueryKey::parseList("name,Key0,size,volume");
    for (const auto& table : {std::pair("A table of four columns", TableLayout{columns}),
                              {"The same, sorted by name", TableLayout{columns, {}, "name"}},
                              {"The same, grouped by a property", TableLayout{columns, {QueryKey("Key0")}}}}) {
        std::size_t rows = 0;
        const double ms =
            bestOf(1, [&] { rows = ObjectTable(scene, scene.objects(), table.second, progress).rowCount(); });
        require(rows == (table.second.groupBy.empty() ? scene.objects().size() : 10), table.first);
        row(table.first, ms);
    }
}

} // namespace lariat::bench
