// The command line and import helper alone, for tests and machines that have no use for the window.
#include "app/cli/cli.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return lariat::runCommandLine(QCoreApplication::arguments().mid(1));
}
