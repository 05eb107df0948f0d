#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lariat::part21 {

class Entity;
class File;

/// A schema's enum of an entity's attributes, whose values are their places from 0, inherited ones first.
template <class T>
concept Attribute = std::is_enum_v<T>;

constexpr std::size_t placeOf(Attribute auto attribute) {
    return static_cast<std::size_t>(attribute);
}

/// An attribute, or a member of a list: a place in the file's text, parsed each time that it is asked.
/// Asking for what it is not throws `Error`, with a cause that names no place, so that like faults can be counted.
/// A typed value, such as IFCLABEL('a'), answers as what it holds.
class Value {
public:
    enum class Kind { Unset, Number, Text, Binary, Word, Reference, List };
    class Iterator;

    Value() = default;
    Value(const File* file, const char* begin, const char* end);

    [[nodiscard]] Kind kind() const;
    /// False for `$`, `*`, and an attribute past the last.
    explicit operator bool() const { return kind() != Kind::Unset; }
    /// The IFCLABEL of IFCLABEL('a'), as it is spelled; empty if the value is not typed.
    [[nodiscard]] std::string_view type() const { return type_; }

    /// As the file has it, with its type.
    [[nodiscard]] std::string_view written() const;

    /// Always finite.
    [[nodiscard]] double number() const;
    [[nodiscard]] double numberOr(double fallback) const { return *this ? number() : fallback; }
    /// A whole number from 1 to `count`, less one.
    [[nodiscard]] std::uint32_t place(std::size_t count) const;
    /// A string in UTF-8, or the digits of a binary value. Empty for any other kind.
    [[nodiscard]] std::string text() const;
    /// The AREA of .AREA., in upper case. Empty for any other kind.
    [[nodiscard]] std::string word() const;
    /// Whether it is .F.; the flags of geometry hold unless they are.
    [[nodiscard]] bool isFalse() const { return word().starts_with('F'); }
    /// What it refers to, or nothing if it is no reference or that entity is missing.
    [[nodiscard]] std::optional<Entity> target() const;

    /// The members of a list. An unset value has none, and any other is its own only member.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
    /// Counts the members.
    [[nodiscard]] std::size_t size() const;
    /// Unset past the last member. It costs the length of the text before that member, so do not loop with it.
    Value operator[](std::size_t member) const;
    Value operator[](Attribute auto attribute) const { return (*this)[placeOf(attribute)]; }
    /// What its members refer to. Throws `Error` if one is no reference, or dangles.
    [[nodiscard]] std::vector<Entity> entities() const;

private:
    const File* file_ = nullptr;
    const char* at_ = nullptr;  ///< its first character, inside the brackets of a type
    const char* end_ = nullptr; ///< of its statement
    std::string_view type_;
};

class Value::Iterator {
public:
    const Value& operator*() const { return member_; }
    Iterator& operator++();
    bool operator==(std::default_sentinel_t) const { return done_; }

private:
    friend class Value;

    Value member_;
    bool inList_ = false;
    bool done_ = true;
};

/// One `#1=TYPE(...)` of a file, which must outlive it.
class Entity {
public:
    Entity(const File& file, std::uint32_t index) : file_(&file), index_(index) {}
    /// What `reference` refers to, so that an attribute can stand wherever an entity is wanted.
    /// Throws `Error` if it is no reference, or dangles.
    Entity(const Value& reference);

    [[nodiscard]] const File& file() const { return *file_; }
    /// Its place in the file, below `File::size`.
    [[nodiscard]] std::uint32_t index() const { return index_; }
    /// In upper case. Empty for an instance of several types at once.
    [[nodiscard]] std::string_view type() const;
    [[nodiscard]] bool is(std::string_view upperCaseType) const { return type() == upperCaseType; }
    [[nodiscard]] bool isAnyOf(std::initializer_list<std::string_view> upperCaseTypes) const {
        return std::ranges::find(upperCaseTypes, type()) != upperCaseTypes.end();
    }

    [[nodiscard]] Value attributes() const;
    Value operator[](Attribute auto attribute) const { return attributes()[attribute]; }
    /// Of an instance of several types at once, the attributes that this upper-case type adds. Otherwise unset.
    [[nodiscard]] Value part(std::string_view upperCaseType) const;
    /// The text of its attributes, with their brackets.
    [[nodiscard]] std::string_view written() const;
    bool operator==(const Entity&) const = default;

private:
    const File* file_;
    std::uint32_t index_;
};

/// The factor of an SI prefix such as MILLI, or 1 for none. Nothing if it is unknown.
[[nodiscard]] std::optional<double> siPrefix(const Value& word);

} // namespace lariat::part21
