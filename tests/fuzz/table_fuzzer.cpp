#include "core/io/lariat/format.h"
#include "core/operations/property_table.h"
#include "tests/support/showroom.h"

#include <QTemporaryFile>

/// A CSV file is refused, or gives an edit after which the scene makes a sound document.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    static const Scene showroom(test::showroom());
    QTemporaryFile file;
    if (!file.open() || file.write(reinterpret_cast<const char*>(data), static_cast<qint64>(size)) < 0 ||
        !file.flush()) {
        std::abort();
    }
    Progress progress;
    Scene scene = showroom;
    try {
        TableChanges changes = readPropertyTable(showroom, file.fileName(), {}, progress);
        scene.swap(changes.edit.patch);
    } catch (const Error&) {
        return 0;
    }
    std::ignore = decode(encode({scene.data()}));
    return 0;
}
