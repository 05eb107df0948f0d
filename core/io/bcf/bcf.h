#pragma once

// The BIM Collaboration Format: a ZIP archive with a folder for each topic.
#include "core/base/progress.h"
#include "core/review/topics.h"

namespace lariat::bcf {

inline constexpr std::size_t mostBytes = 1'000'000'000; ///< of an archive, and again of its snapshots
inline constexpr std::size_t mostXmlBytes = 250'000'000;
inline constexpr std::size_t mostFiles = 100'000;

/// A file in each topic that Lariat writes, with its records.
inline constexpr const char* recordsFile = "clashes.xml";
/// By their attributes there.
inline constexpr std::array<std::pair<const char*, QString ClashElement::*>, 7> elementAttributes{
    {{"Guid", &ClashElement::guid},
     {"Address", &ClashElement::address},
     {"Name", &ClashElement::name},
     {"Model", &ClashElement::model},
     {"Storey", &ClashElement::storey},
     {"Class", &ClashElement::ifcClass},
     {"System", &ClashElement::system}}};

[[nodiscard]] inline bool isBcfPath(const QString& path) {
    return path.endsWith(".bcf", Qt::CaseInsensitive) || path.endsWith(".bcfzip", Qt::CaseInsensitive);
}

/// Version 2.1. Each topic has one view, with a perspective camera and a PNG.
[[nodiscard]] QByteArray write(std::span<const FiledTopic> topics, Progress& progress);

/// Versions 1.0 to 3.0. A topic or a view that is damaged costs a warning, and all else an `Error` with the cause.
/// Nothing outside the archive is ever opened.
[[nodiscard]] std::vector<FiledTopic> read(const QByteArray& bytes, QStringList& warnings, Progress& progress);
/// The same, and the messages name the file.
[[nodiscard]] std::vector<FiledTopic> readFile(const QString& path, QStringList& warnings, Progress& progress);

} // namespace lariat::bcf
