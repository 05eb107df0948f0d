#include "core/base/id_set.h"
#include "tests/support/random.h"

#include <QTest>
#include <set>

using namespace lariat;
using namespace lariat::test;

class IdSetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyStretchOfPackedIdsIsInsertedWhole() {
        Random random(1);
        for (int round = 0; round < 300; ++round) {
            const std::uint32_t scatter = round % 2 == 0 ? 100 : 5000;
            std::vector<std::uint32_t> ids(1 + random.below(400));
            for (std::uint32_t i = 0; i < ids.size(); ++i) {
                ids[i] = i + random.below(scatter);
            }
            const std::size_t first = random.below(ids.size());
            const auto stretch = std::span(ids).subspan(first, random.below(ids.size() - first + 1));
            IdSet plain;
            plain.insert(stretch);
            IdSet packed = IdSet::withRoom(ids.size() + scatter);
            PackedIds(ids).insert(stretch, packed);
            QCOMPARE(packed.toVector(), plain.toVector());
        }
    }

    void setsOfDifferentLengthsCombine() {
        Random random(1);
        for (int round = 0; round < 300; ++round) {
            std::array<IdSet, 2> sets{IdSet::withRoom(random.below(400)), {}};
            std::array<std::set<std::uint32_t>, 2> plain;
            for (int side = 0; side < 2; ++side) {
                for (std::uint32_t limit = 1 + random.below(300), count = random.below(40); count > 0; --count) {
                    sets[side].insert(*plain[side].insert(random.below(limit)).first);
                }
            }
            const auto where = [&](const auto& keep) {
                std::vector<std::uint32_t> ids;
                for (std::uint32_t id = 0; id < 300; ++id) {
                    if (keep(plain[0].contains(id), plain[1].contains(id))) {
                        ids.push_back(id);
                    }
                }
                return ids;
            };
            QCOMPARE((sets[0] | sets[1]).toVector(), where(std::logical_or()));
            QCOMPARE((sets[0] & sets[1]).toVector(), where(std::logical_and()));
            QCOMPARE((sets[0] ^ sets[1]).toVector(), where(std::not_equal_to()));
            QCOMPARE((sets[0] - sets[1]).toVector(), where(std::greater()));
            QCOMPARE(sets[0].size(), plain[0].size());
            QCOMPARE(sets[0].empty(), plain[0].empty());
            QCOMPARE(sets[0] == sets[1], plain[0] == plain[1]);
        }
    }
};

QTEST_GUILESS_MAIN(IdSetTest)
#include "id_set_test.moc"
