#include "core/io/bcf/bcf.h"
#include "core/io/lariat/format.h"
#include "core/review/runs.h"
#include "core/review/triage.h"
#include "core/review/viewpoints.h"
#include "tests/support/showroom.h"
#include "tests/support/zip.h"

/// The input is an archive; or the markup, the viewpoint and the records of one topic, with form feeds between, since
/// checksums would stop nearly every change. What is read can be shown, compared with a search, and kept in a document.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    static const SceneIndex index{Scene(test::showroom())};
    QByteArray bytes(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    if (!bytes.startsWith("PK")) {
        const QByteArrayList files = bytes.split('\f');
        bytes = test::zipOf({{"a/markup.bcf", files.value(0)},
                             {"a/viewpoint.bcfv", files.value(1)},
                             {QByteArray("a/") + bcf::recordsFile, files.value(2)}});
    }
    Progress progress;
    QStringList warnings;
    std::vector<FiledTopic> topics;
    try {
        topics = bcf::read(bytes, warnings, progress);
    } catch (const Error&) {
        return 0;
    }
    Contents contents{index.scene().data()};
    const ClashRules all;
    const ClashRun earlier = runOfTopics(topics, index.scene(), warnings);
    ClashRun run = ClashSearcher(index, {}, progress).run({&all, 1}, earlier, ClashRound::Next);
    Review review{{{"All", all, std::make_shared<const ClashRun>(std::move(run))}}};
    std::ignore = mergeAnswers(review, index.scene(), topics);
    for (const FiledTopic& filed : topics) {
        for (const TopicView& view : filed.topic.views) {
            std::ignore = placeView(view, index);
        }
    }
    contents.scene.review = review;
    std::ignore = decode(encode(contents));
    return 0;
}
