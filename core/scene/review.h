#pragma once

// What a document keeps of clash tests and of BCF topics. `core/review` works on it.
#include "core/base/column.h"
#include "core/math/camera.h"
#include "core/scene/model.h"

#include <QDateTime>
#include <QStringList>
#include <QUuid>

namespace lariat {

/// An object in a clash, as it was when last seen. It outlasts the object.
struct ClashElement {
    std::uint32_t node = none; ///< it may have been removed since
    QString guid{};
    QString address{}; ///< below its model's top. Empty if its GUID is enough to know it by
    QString name{};
    QString model{};
    QString storey{};
    QString ifcClass{};
    QString system{};
};

/// Enough of an object's shape and place to tell that it has moved or been reshaped, however it is triangulated.
struct Stance {
    Box bounds{};
    Vec3 centroid{0.0}; ///< of its surface
    double area = 0;
};

/// It is known by what it says, so one on many clashes is still one.
struct Comment {
    QDateTime date; ///< to the second
    QString author;
    QString text;

    [[nodiscard]] auto key() const { return std::tuple(date.isValid() ? date.toSecsSinceEpoch() : 0, author, text); }
    bool operator==(const Comment& other) const { return key() == other.key(); }
};

/// What people have said of a clash.
struct ClashNotes {
    /// Of the two objects when it was approved, in any order. Empty bounds stand for wherever they are found next.
    std::optional<std::array<Stance, 2>> approval{};
    QString assignee{};
    QString group{};
    std::vector<Comment> comments{};
};

/// What makes two objects a pair.
struct ClashLimit {
    std::optional<double> depth{};
    std::optional<double> gap{}; ///< if there is one, the pairs that are so near count in place of clashes

    bool operator==(const ClashLimit&) const = default;
};

enum class ClashStatus : std::uint8_t { New, Active, Approved, Resolved, Untested };

struct Clash {
    enum Outcome : std::uint8_t { Found, Gone, NotLookedFor };

    QUuid id{};                              ///< also that of its BCF topic
    std::array<std::uint32_t, 2> elements{}; ///< places in those of its run
    Vec3 at{0.0};
    double depth = 0;
    double gap = 0;
    ClashLimit limit{};   ///< by which it was last found
    qint64 firstSeen = 0; ///< in seconds since 1970
    Outcome outcome = Found;
    bool isNew = true;
    std::shared_ptr<const ClashNotes> noted{}; ///< null for most

    [[nodiscard]] const ClashNotes& notes() const {
        static const ClashNotes blank;
        return noted ? *noted : blank;
    }
    [[nodiscard]] ClashStatus status() const {
        if (outcome != Found) {
            return outcome == Gone ? ClashStatus::Resolved : ClashStatus::Untested;
        }
        if (notes().approval) {
            return ClashStatus::Approved;
        }
        return isNew ? ClashStatus::New : ClashStatus::Active;
    }
};

/// What a search has found, and what has become of the clashes of the one before.
struct ClashRun {
    Column<ClashElement> elements{};
    std::vector<Clash> clashes{};
    QStringList reloaded{};  ///< the labels of the models whose reloads began it, until somebody asks for it
    qint64 begun = 0;        ///< the time of the first of those, in seconds since 1970
    std::uint64_t stamp = 0; ///< of the scene that was searched. It is not saved

    [[nodiscard]] const ClashElement& element(const Clash& clash, std::size_t side) const {
        return elements[clash.elements.at(side)];
    }
};

/// Which pairs of objects to look for. Hidden objects are left out, and places such as rooms unless a side asks
/// for their class. Locked ones are in the way like any other.
struct ClashRules {
    QString between{}; ///< a query. Empty for all objects
    QString against{}; ///< empty for the pairs within `between`
    ClashLimit limit{};
    bool ignoresAssembly = false; ///< the pairs within one
    bool ignoresSystem = false;
    QString ignored{}; ///< a query, for objects that are in no pair

    bool operator==(const ClashRules&) const = default;
};

struct ClashTest {
    std::string name;
    ClashRules rules{};
    std::shared_ptr<const ClashRun> run = std::make_shared<const ClashRun>();

    bool operator==(const ClashTest&) const = default;
};

/// A BCF viewpoint. It is in the first model's coordinates with Z up, and names elements by their GUIDs.
struct TopicView {
    struct Paint {
        std::uint32_t rgb;
        QStringList elements;
    };

    std::optional<Camera> camera{};
    std::vector<Plane> clipping{}; ///< the half-spaces that stay
    QStringList selected{};
    bool showsAll = true; ///< or nothing, but for the exceptions
    QStringList exceptions{};
    std::vector<Paint> paints{};
    QByteArray snapshot{}; ///< PNG or JPEG, if it is sound
};

struct Topic {
    QUuid id{};
    QString title{};
    QString status{};
    QString author{};
    QString assignee{};
    QString description{};
    QDateTime created{};
    std::vector<Comment> comments{};
    std::vector<TopicView> views{};
};

struct Review {
    std::vector<ClashTest> tests{};
    std::vector<std::shared_ptr<const Topic>> topics{}; ///< those from outside that are about no clash of the tests

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = 0;
        for (const ClashTest& test : tests) {
            total += test.run->clashes.size() * sizeof(Clash);
        }
        return total;
    }
    bool operator==(const Review&) const = default;
};

} // namespace lariat
