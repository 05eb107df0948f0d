#pragma once

#include "core/base/progress.h"
#include "core/io/import/part21/value.h"

#include <QByteArray>

#include <deque>
#include <ranges>
#include <span>
#include <unordered_map>
#include <vector>

namespace lariat::part21 {

/// A file in the text encoding of ISO 10303-21, of any schema. Opening it only finds where its entities are, at
/// about 20 bytes for each; their attributes are parsed when they are asked for. Any thread may read it.
class File {
public:
    /// The progress that is reported once the file is open.
    static constexpr double indexingShare = 0.2;

    /// `text` is UTF-8. Throws `Error` if it is no such file, is cut short, or has a statement that is no entity.
    File(QByteArray text, Progress& progress);
    File(const File&) = delete;

    /// The first name in FILE_SCHEMA.
    [[nodiscard]] const std::string& schema() const { return schema_; }
    /// The statements of its header, such as FILE_NAME(...), without their semicolons.
    [[nodiscard]] std::span<const std::string_view> header() const { return header_; }
    [[nodiscard]] std::size_t size() const { return records_.size(); }
    /// How many entities have the number of an earlier one. References lead to the first.
    [[nodiscard]] std::size_t repeatedIds() const { return repeatedIds_; }

    /// The types that occur, in upper case.
    [[nodiscard]] auto types() const { return std::views::transform(types_, &Type::name); }
    /// The entities of exactly these upper-case types, type by type and then in the file's order.
    [[nodiscard]] std::vector<Entity> allOf(std::initializer_list<std::string_view> types) const;
    [[nodiscard]] std::vector<Entity> all(std::string_view type) const { return allOf({type}); }
    /// The entity written as #`id`.
    [[nodiscard]] std::optional<Entity> find(std::uint64_t id) const;
    /// By entity, the number that references to it have; `noId` if that is an earlier one's.
    [[nodiscard]] std::vector<std::uint64_t> ids() const;
    static constexpr std::uint64_t noId = ~std::uint64_t{0};

private:
    friend class Entity;

    struct Record {
        std::uint32_t begin; ///< of the bracket that opens its attributes
        std::uint32_t end;
        std::uint32_t type;
    };
    struct Type {
        std::string name;
        std::vector<std::uint32_t> members;
    };

    std::uint32_t typeCalled(std::string_view spelling);
    /// False if no bracket follows the type.
    bool addRecord(const char* type, const char* end);
    void addId(std::uint64_t id);
    /// Ids below this are kept in an array, which is then never larger than the text.
    [[nodiscard]] std::size_t denseIds() const { return text_.size() / sizeof(std::uint32_t); }

    QByteArray text_;
    std::string schema_;
    std::vector<std::string_view> header_;
    std::vector<Record> records_;
    std::deque<Type> types_;
    std::unordered_map<std::string_view, std::uint32_t> typeBySpelling_;
    std::vector<std::uint32_t> byId_;
    std::unordered_map<std::uint64_t, std::uint32_t> byLargeId_;
    std::size_t repeatedIds_ = 0;
};

} // namespace lariat::part21
