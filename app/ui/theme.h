#pragma once

#include <QColor>
#include <QIcon>

#include <array>

namespace lariat::theme {

inline constexpr QColor panel{0x24, 0x26, 0x2c};
inline constexpr QColor well{0x1b, 0x1d, 0x22};
inline constexpr QColor text{0xdc, 0xdf, 0xe6};
inline constexpr QColor dimText{0x8d, 0x93, 0xa1};
// As in highlight.frag.
inline constexpr QColor selected{0xff, 0x9e, 0x21};
inline constexpr QColor adding{0x40, 0xd9, 0xff};
inline constexpr QColor leaving{0xff, 0x4d, 0x61};
inline constexpr std::array<QColor, 3> axes{QColor{0xf0, 0x5c, 0x61}, QColor{0x7e, 0xd0, 0x5a},
                                            QColor{0x57, 0x96, 0xf7}};

/// Gives the application its look.
void install();

/// resources/icons/NAME.svg; a null icon if there is none.
[[nodiscard]] QIcon icon(const QString& name);

[[nodiscard]] inline QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

} // namespace lariat::theme
