#include "core/io/import/native_path.h"

#include "core/base/error.h"

namespace lariat {

namespace fs = std::filesystem;

fs::path nativePath(const QString& path) {
    fs::path native;
    for (const fs::path& step : fs::path(path.toStdU16String())) {
        std::vector<fs::path> matches;
        if (const QString shown = shownPath(step); shown.contains(QChar::ReplacementCharacter)) {
            std::error_code unlisted;
            for (const fs::directory_entry& entry : fs::directory_iterator(native / ".", unlisted)) {
                if (shownPath(entry.path().filename()) == shown) {
                    matches.push_back(entry.path().filename());
                }
            }
        }
        if (matches.size() > 1) {
            throw Error(Text::tr("Several files are called “%1”, but for bytes that are not UTF-8. Rename the one that "
                                 "is meant.")
                            .arg(shownPath(step)));
        }
        native /= matches.empty() ? step : matches.front();
    }
    return native;
}

QString canonicalPath(const QString& path) {
    std::error_code nowhere;
    return shownPath(fs::canonical(nativePath(path), nowhere));
}

fs::file_status statusOf(const QString& path) {
    std::error_code nowhere;
    return fs::status(nativePath(path), nowhere);
}

} // namespace lariat
