#pragma once

// An evaluator that shares nothing with the product's: each random query is made together with the function that
// decides it, from records of what was put into the scene.

#include "tests/support/random.h"
#include "tests/support/shapes.h"

#include <QRegularExpression>
#include <QVariantMap>

namespace lariat::test {

struct Article {
    NodeId id = none;
    QStringList path; ///< its own name last
    QString material;
    QVariantMap stated;
    QMap<QString, double> measures;
    bool reachable = true;
    bool selected = false;
    bool inSet = false;
};

inline QString anyOf(Random& random, const QStringList& words) {
    return words[random.below(words.size())];
}

inline QString randomText(Random& random) {
    return anyOf(random,
                 {"Pipe", "pipe 2", "Pipe (old)", "Tür", "TÜREN", "3\" bend", "a=b", "and", "Ω", "it's", "aaab"});
}

/// Turned boxes in nested groups, some of them hidden or locked, and a set called "Kept".
struct Stock {
    SceneData scene;
    std::vector<Article> articles;
    NodeSet selection;

    Stock(Random& random, int count) {
        scene.sets.push_back({"Kept", {}});
        std::vector<Article> groups(1);
        for (int i = 0; i < count; ++i) {
            Article next = groups[random.below(groups.size())];
            const NodeId parent = next.id;
            next.path << randomText(random);
            if (random.chance(0.15)) {
                next.id = scene.add(Node{next.path.back().toStdString(), parent});
            } else {
                addBox(random, next, parent);
            }
            if (i > 20 && random.chance(0.1)) {
                scene.flags[next.id] = random.chance(0.5) ? hiddenFlag : lockedFlag;
                next.reachable = false;
            }
            if (random.chance(0.2)) {
                scene.sets.front().nodes.insert(next.id);
                next.inSet = true;
            }
            (next.measures.empty() ? groups : articles).push_back(next);
        }
    }

    void addBox(Random& random, Article& article, NodeId parent) {
        const Vec3 sides = random.point(1) + 1.1;
        const double scale = random.between(0.5, 1.5);
        const Affine place{(random.chance(0.5) ? random.rotation() : Mat3(1.0)) * scale, random.point(2)};
        article.id = addObject(scene, article.path.back().toStdString(), boxMesh(sides), place, parent);
        const Vec3 s = sides * scale;
        const double reach = glm::dot(glm::abs(glm::transpose(place.linear)[1]), sides) / 2;
        const Vec3 rise = glm::abs(glm::transpose(place.linear)[1]);
        const double height = rise.x > std::max(rise.y, rise.z) ? s.x : (rise.y > rise.z ? s.y : s.z);
        const double width = std::max({s.x == height ? 0 : s.x, s.y == height ? 0 : s.y, s.z == height ? 0 : s.z});
        article.measures = {{"box.height", height},
                            {"box.width", width},
                            {"box.depth", s.x + s.y + s.z - height - width},
                            {"size", std::max({s.x, s.y, s.z})},
                            {"area", 2 * (s.x * s.y + s.y * s.z + s.z * s.x)},
                            {"volume", s.x * s.y * s.z},
                            {"bottom", place.translation.y - reach},
                            {"top", place.translation.y + reach}};
        article.material = randomText(random);
        scene.materials[scene.materials.size() - 1].name = article.material.toStdString();
        article.stated = {{"Pset.Kind", randomText(random)},
                          {"Pset.Weight", 1 + random.below(8) / 4.0},
                          {"Fire rated", random.chance(0.5)}};
        article.stated.remove(anyOf(random, article.stated.keys()));
        PropertyPool pool;
        std::vector<const Property*> list;
        for (auto each = article.stated.cbegin(); each != article.stated.cend(); ++each) {
            list.push_back(pool.intern({each.key().toStdString(), each->toString().toStdString(),
                                        each->typeId() == QMetaType::QString ? Property::Text : Property::Scalar}));
        }
        scene.properties[article.id] = pool.list(list);
        article.selected = random.chance(0.3);
        if (article.selected) {
            selection.insert(article.id);
        }
    }
};

struct Question {
    QString text;
    std::function<bool(const Article&)> holds;
    int looseness = 0; ///< 1 for `and`, 2 for `or`
};

inline Question textQuestion(Random& random) {
    QString value = randomText(random);
    value = random.chance(0.3) ? value.toUpper() : value;
    for (int changes = static_cast<int>(random.below(3)); changes > 0; --changes) {
        value.replace(random.below(value.size()), random.below(3), anyOf(random, {"*", "?"}));
    }
    const QRegularExpression pattern(
        QRegularExpression::anchoredPattern(QRegularExpression::escape(value).replace("\\*", ".*").replace("\\?", ".")),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    const QString key = anyOf(random, {"name", "PATH", "material", "kind", "pset.KIND"});
    const bool equal = random.chance(0.7);
    return {key + (equal ? anyOf(random, {"=", " = "}) : " != ") + '"' + value.replace('"', "\"\"") + '"',
            [=](const Article& a) {
                const QStringList values = key == "name"       ? QStringList(a.path.back())
                                           : key == "PATH"     ? a.path
                                           : key == "material" ? QStringList(a.material)
                                                               : a.stated.value("Pset.Kind").toStringList();
                return !values.empty() && values.filter(pattern).empty() != equal;
            }};
}

inline Question numberQuestion(Random& random) {
    const QString key = anyOf(random, {"size", "area", "volume", "bottom", "top", "box.width", "box.depth",
                                       "box.height", "Weight", "Weight", "Weight"});
    const QString sign = anyOf(random, {"<", "<=", ">", ">=", "=", "!="});
    const double limit = random.below(12) / 4.0;
    const int power = key == "area" ? 2 : (key == "volume" ? 3 : 1);
    const QString written = random.chance(0.5)
                                ? QString::number(limit)
                                : QString::number(limit * std::pow(100, power)) + anyOf(random, {"cm", " cm"}) +
                                      (power > 1 ? QString::number(power) : "");
    return {key + ' ' + sign + ' ' + written, [=](const Article& a) {
                if (key == "Weight" && !a.stated.contains("Pset.Weight")) {
                    return false;
                }
                const double value = key == "Weight" ? a.stated["Pset.Weight"].toDouble() : a.measures[key];
                return sign == "!=" ? value != limit : sign.contains(value < limit ? '<' : (value > limit ? '>' : '='));
            }};
}

inline Question randomQuestion(Random& random, int depth) {
    const auto operand = [&](int loosest) {
        Question inner = randomQuestion(random, depth - 1);
        inner.text = inner.looseness > loosest || random.chance(0.1) ? '(' + inner.text + ')' : inner.text;
        return inner;
    };
    const std::uint32_t kind = random.below(depth > 0 ? 12 : 5);
    if (kind < 4) {
        return kind < 2 ? textQuestion(random) : numberQuestion(random);
    }
    if (kind == 4) {
        const std::vector<Question> others{
            {"all", [](const Article&) { return true; }},
            {"Selected", &Article::selected},
            {"set kept", &Article::inSet},
            {"has \"fire rated\"", [](const Article& a) { return a.stated.contains("Fire rated"); }},
            {"\"Fire rated\" = TRUE", [](const Article& a) { return a.stated.value("Fire rated").toBool(); }}};
        return others[random.below(others.size())];
    }
    if (kind < 7) {
        const Question inner = operand(0);
        return {"not " + inner.text, std::not_fn(inner.holds)};
    }
    const bool both = kind < 10;
    const Question first = operand(both ? 1 : 2);
    const Question second = operand(both ? 1 : 2);
    return {
        first.text + (both ? " AND " : " or ") + second.text,
        [=](const Article& a) { return both ? first.holds(a) && second.holds(a) : first.holds(a) || second.holds(a); },
        both ? 1 : 2};
}

} // namespace lariat::test
