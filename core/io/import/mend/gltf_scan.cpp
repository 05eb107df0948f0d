#include "core/io/import/mend/gltf_scan.h"

#include "core/io/import/limits.h"
#include "core/io/import/mend/mend.h"
#include "core/io/import/text.h"

#include <algorithm>
#include <charconv>

namespace lariat {
namespace {

using namespace std::string_view_literals;

/// Assimp calls the root that it invents "ROOT", so a node of that name could not be told from it.
constexpr std::array troubleWords{
    "extensionsUsed"sv, "extensionsRequired"sv, "extensions"sv, "normalized"sv, "sparse"sv, "extras"sv,
    "skins"sv,          "animations"sv,         "ROOT"sv,       "TEXCOORD_2"sv};

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isBracket(char c) {
    return c == '[' || c == ']';
}

/// Whether one of the numbers may be 100,000 or more, where a float's steps near a hundredth.
bool hasFarNumber(std::string_view numbers) {
    int digits = 0;
    bool whole = true;
    for (std::size_t i = 0; i + 1 < numbers.size(); ++i) {
        const char c = numbers[i];
        digits = isDigit(c) ? digits + 1 : 0;
        whole = isDigit(c) ? whole : c != '.';
        if ((whole && digits >= 6) || ((c == 'e' || c == 'E') && numbers[i + 1] != '-')) {
            return true;
        }
    }
    return false;
}

/// Whether the value that `text` starts with is a number with a decimal point.
bool hasPoint(std::string_view text) {
    const auto end = std::ranges::find_if(text, [](char c) { return !isDigit(c) && c > ' '; });
    return end != text.end() && *end == '.';
}

/// Notes a node's children. Returns false if one of them has a parent already, or is oddly written.
bool adopt(std::string_view numbers, IdSet& children) {
    if (numbers.find_first_not_of("[0123456789, \t\r\n") != std::string_view::npos) {
        return false;
    }
    const char* const end = numbers.data() + numbers.size();
    for (const char* at = numbers.data(); (at = std::find_if(at, end, isDigit)) != end;) {
        std::uint32_t child = none;
        at = std::from_chars(at, end, child).ptr;
        if (child >= limits::nodes || children.contains(child)) {
            return false;
        }
        children.insert(child);
    }
    return true;
}

} // namespace

GltfKind scanGltf(std::string_view json) {
    bool trouble = false;
    std::size_t depth = 0;
    std::size_t scenes = 0;
    std::size_t nodes = 0;
    std::size_t parents = 0;
    std::string_view word;    // the last string
    std::string_view section; // the last key at the top level
    IdSet children;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        if (c == '"') {
            const std::size_t start = ++at;
            for (; at < json.size() && json[at] != '"'; ++at) {
                at += json[at] == '\\' ? 1 : 0;
            }
            word = json.substr(start, at - start);
            section = depth == 1 ? word : section;
            trouble = trouble || std::ranges::find(troubleWords, word) != troubleWords.end();
        } else if (c == ':') { // glTF lets an integer be written as 1.0, which Assimp takes for a missing value
            const bool integer = section == "materials" ? word == "index" || word == "texCoord" : section != "cameras";
            trouble = trouble || (integer && hasPoint(json.substr(at + 1)));
        } else if (c == '{' || c == '[') {
            limits::require(++depth, limits::jsonDepth, QT_TRANSLATE_NOOP("lariat::Text", "levels of JSON"));
            if (depth == 2 && c == '{' && section == "scenes") {
                return GltfKind::Version1;
            }
            scenes += depth == 3 && section == "scenes" ? 1 : 0;
            nodes += depth == 3 && section == "nodes" ? 1 : 0;
            if (depth == 4 && c == '[' && !trouble && (section == "nodes" || section == "scenes")) {
                const std::string_view numbers(json.begin() + at,
                                               std::find_if(json.begin() + at + 1, json.end(), isBracket));
                parents += word == "children" ? 1 : 0;
                trouble = word == "children" || word == "nodes" ? !adopt(numbers, children)
                                                                : word != "rotation" && hasFarNumber(numbers);
            }
        } else if ((c == '}' || c == ']') && depth > 1) {
            --depth;
        } else if ((c == '}' || c == ']') && depth == 1) {
            limits::requireNodes(nodes);
            // Only parsing will tell whether a great many parents make too deep a tree.
            trouble = trouble || scenes != 1 || !trimmed(json.substr(at + 1)).empty();
            return trouble || parents > limits::depth ? GltfKind::NeedsMending : GltfKind::Plain;
        }
    }
    throw trimmed(json).starts_with('{') ? cutShort() : Error(Text::tr("It is not a glTF file."));
}

} // namespace lariat
