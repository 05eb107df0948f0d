// The import helper for STEP and IGES. It is a program of its own, so that the editor starts without Open CASCADE.
#include "core/io/open_cascade/open_cascade.h"

#include <QCoreApplication>

#include <cstdio>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.value(1) != lariat::importHelperCommand) {
        std::fputs("Lariat starts this program by itself, to read STEP and IGES.\n", stderr);
        return 2;
    }
    const lariat::step::OpenCascade kernel;
    return lariat::runImportHelper(arguments.mid(2), &kernel);
}
