#pragma once

#include <QByteArray>

#include <glm/glm.hpp>

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace lariat::gltf {

/// A value in a parsed text, or the lack of one. Null counts as lacking. Asking for a number, an index or items where
/// there is something else throws an `Error` that names the key.
class Json {
public:
    Json() = default;

    explicit operator bool() const { return present_; }
    [[nodiscard]] bool isObject() const;
    [[nodiscard]] bool isText() const;
    /// Whether it is a number or a boolean.
    [[nodiscard]] bool isScalar() const;

    /// Lacking if this is no object, or has no such member. `key` must outlive the result.
    [[nodiscard]] Json operator[](std::string_view key) const;
    /// Several members in one pass, for where there are millions.
    template <class... Keys>
    [[nodiscard]] std::array<Json, sizeof...(Keys)> pick(const Keys&... keys) const {
        std::array members{Json(keys)...};
        find(members);
        return members;
    }
    /// The key that it stands under, or that its array does.
    [[nodiscard]] std::string_view key() const { return key_; }
    /// Those of an object, nulls too; none of anything else.
    [[nodiscard]] std::vector<Json> members() const;
    [[nodiscard]] std::vector<Json> items() const;

    /// Empty unless it is a string.
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] bool flag(bool fallback) const;
    [[nodiscard]] double number(double fallback) const;
    /// An index, a count or an offset. It fits 32 bits, so a product of two cannot overflow.
    [[nodiscard]] std::size_t index() const;
    [[nodiscard]] std::size_t index(std::size_t fallback) const { return present_ ? index() : fallback; }
    /// Fills `numbers` from an array of that length, or leaves them if this is lacking.
    void copyNumbers(std::span<double> numbers) const;
    template <int N>
    [[nodiscard]] glm::vec<N, double> vector(glm::vec<N, double> fallback) const {
        std::array<double, N> numbers{};
        copyNumbers(numbers);
        for (int i = 0; present_ && i < N; ++i) {
            fallback[i] = numbers[i];
        }
        return fallback;
    }

    /// As JSON text, without spaces.
    [[nodiscard]] std::string written() const;
    /// An object as JSON text, less the members with these keys.
    [[nodiscard]] std::string writtenWithout(std::span<const std::string_view> keys) const;

private:
    friend struct JsonAccess;

    explicit Json(std::string_view key) : key_(key) {}
    /// Fills in those of `members` whose keys it has.
    void find(std::span<Json> members) const;

    std::array<std::uintptr_t, 2> element_{}; ///< simdjson's, whose header is too heavy to spread
    std::string_view key_;
    bool present_ = false;
};

/// Owns what its values point into. Any number of threads may read them.
class JsonText {
public:
    /// Throws `Error` with the cause and its line.
    explicit JsonText(const QByteArray& utf8);

    [[nodiscard]] const Json& root() const { return root_; }

private:
    std::shared_ptr<void> document_;
    Json root_;
};

} // namespace lariat::gltf
