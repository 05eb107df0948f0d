#pragma once

#include <glm/glm.hpp>

#include <array>
#include <charconv>
#include <string>
#include <unordered_map>

namespace lariat::gltf_export {

/// Writes JSON as it goes, and puts the commas in. A tree of a large file would take many times the memory.
class JsonWriter {
public:
    JsonWriter& beginObject() { return raw("{"); }
    JsonWriter& endObject() { return append("}"); }
    JsonWriter& beginArray() { return raw("["); }
    JsonWriter& endArray() { return append("]"); }
    JsonWriter& key(std::string_view name) { return value(name).append(":"); }

    /// Bytes that are not UTF-8 become U+FFFD.
    JsonWriter& value(std::string_view text);
    /// In the fewest digits that give it back. It must be finite.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    JsonWriter& value(Number number) {
        if constexpr (std::is_same_v<Number, bool>) {
            return raw(number ? "true" : "false");
        } else {
            std::array<char, 32> digits;
            return raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
        }
    }
    template <int N, class Number>
    JsonWriter& value(const glm::vec<N, Number>& numbers) {
        beginArray();
        for (int i = 0; i < N; ++i) {
            value(numbers[i] + Number{0}); // never -0
        }
        return endArray();
    }
    /// Values or members that are JSON already, or nothing.
    JsonWriter& raw(std::string_view json) {
        const bool follows = !text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':';
        return (follows && !json.empty() ? append(",") : *this).append(json);
    }

    template <class Value>
    JsonWriter& member(std::string_view name, const Value& item) {
        return key(name).value(item);
    }
    /// Leaves it out if it has glTF's default.
    template <class Value>
    JsonWriter& member(std::string_view name, const Value& item, const std::type_identity_t<Value>& usual) {
        return item == usual ? *this : member(name, item);
    }
    /// An object of `members`, or an array of `items`. Each is left out if it is empty.
    JsonWriter& object(std::string_view name, const JsonWriter& members) {
        return members.text_.empty() ? *this : key(name).beginObject().raw(members.text_).endObject();
    }
    JsonWriter& array(std::string_view name, const JsonWriter& items) {
        return items.text_.empty() ? *this : key(name).beginArray().raw(items.text_).endArray();
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    JsonWriter& append(std::string_view text) {
        text_ += text;
        return *this;
    }

    std::string text_;
};

/// One of a glTF file's arrays of objects.
class ObjectList {
public:
    /// Returns its index.
    std::size_t add(const JsonWriter& members) {
        items_.beginObject().raw(members.text()).endObject();
        return count_++;
    }
    /// Returns that of an equal object, if that was added in the same way.
    std::size_t addOnce(const JsonWriter& members) {
        const auto [entry, isNew] = once_.try_emplace(members.text());
        return entry->second = isNew ? add(members) : entry->second;
    }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] const JsonWriter& items() const { return items_; }

private:
    JsonWriter items_;
    std::size_t count_ = 0;
    std::unordered_map<std::string, std::size_t> once_;
};

} // namespace lariat::gltf_export
