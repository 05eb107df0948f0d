#include "core/io/import/load.h"
#include "tests/bench/rows.h"

#include <QCoreApplication>

#include <clocale>
#include <iostream>

int main(int argc, char** argv) {
    using namespace lariat::bench;
    const QCoreApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    const QStringList wanted = QCoreApplication::arguments().mid(1);
    if (wanted.value(0) == lariat::importHelperCommand) {
        return lariat::runImportHelper(wanted.mid(1));
    }

    // IFC comes first, since the peak memory of any earlier import would hide its own.
    const std::vector<std::pair<QString, void (*)()>> tables{{"ifc", ifcRows},
                                                             {"marquees", marqueeRows},
                                                             {"queries", queryRows},
                                                             {"rays", rayRows},
                                                             {"pairs", pairRows},
                                                             {"large-mesh", largeMeshRows},
                                                             {"faces", faceRows},
                                                             {"files", fileRows},
                                                             {"documents", documentRows},
                                                             {"revisions", revisionRows},
                                                             {"growth", growthRows},
                                                             {"awkward", awkwardRows}};
    QStringList names;
    for (const auto& table : tables) {
        names << table.first;
    }
    if (!std::ranges::all_of(wanted, [&](const QString& name) { return names.contains(name); })) {
        std::cerr << "Usage: core_bench [" << names.join('|').toStdString() << "]...\n";
        return 2;
    }
    try {
        for (const QString& name : wanted.empty() ? names : wanted) {
            tables.at(names.indexOf(name)).second();
        }
    } catch (const std::exception& failure) {
        std::cerr << "core_bench: " << failure.what() << '\n';
        return 1;
    }
    return 0;
}
