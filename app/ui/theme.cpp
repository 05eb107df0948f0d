#include "app/ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QProxyStyle>
#include <QTableView>

namespace lariat::theme {
namespace {

class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        // Alt with the mouse orbits, so letting go of it must not move the focus to the menu bar.
        const bool off = hint == SH_MenuBar_AltKeyNavigation || hint == SH_DialogButtonBox_ButtonsHaveIcons ||
                         hint == SH_EtchDisabledText || hint == SH_ComboBox_Popup;
        return off ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        static const QHash<StandardPixmap, QString> own{{SP_ToolBarHorizontalExtensionButton, "more"},
                                                        {SP_LineEditClearButton, "close"},
                                                        {SP_ArrowBack, "back"},
                                                        {SP_ArrowForward, "forward"},
                                                        {SP_FileDialogToParent, "up"},
                                                        {SP_FileDialogNewFolder, "new-folder"},
                                                        {SP_FileDialogListView, "list"},
                                                        {SP_FileDialogDetailedView, "details"}};
        return own.contains(which) ? icon(own[which]) : QProxyStyle::standardIcon(which, option, widget);
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        // The margin of a cell's text. Padding in the style sheet would cost cells their own backgrounds.
        if (metric == PM_FocusFrameHMargin && qobject_cast<const QTableView*>(widget) != nullptr) {
            return 5;
        }
        return metric == PM_ToolBarExtensionExtent ? 26 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap, const QStyleOption*) const override {
        QPixmap result = pixmap;
        if (mode == QIcon::Disabled) {
            QPainter painter(&result);
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(result.rect(), QColor(0, 0, 0, 80));
        }
        return result;
    }
};

} // namespace

void install() {
    QFont::insertSubstitutions("MS Shell Dlg", {"Tahoma", "DejaVu Sans"}); // Wine's default, for which Qt finds no font
    QApplication::setStyle(new Style);
    QPalette palette(text, panel.lighter(130), panel.lighter(170), well, panel.lighter(115), text, Qt::white, well,
                     panel);
    palette.setColor(QPalette::ButtonText, text);
    palette.setColor(QPalette::AlternateBase, panel);
    palette.setColor(QPalette::PlaceholderText, dimText);
    palette.setColor(QPalette::Highlight, QColor(0xb8, 0x6e, 0x12));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, dimText.darker(135));
    }
    QApplication::setPalette(palette);
    if (QFile sheet(":/style.qss"); sheet.open(QIODevice::ReadOnly)) {
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
    }
    QApplication::setWindowIcon(icon("lariat"));
}

QIcon icon(const QString& name) {
    const QString path = ":/icons/" + name + ".png";
    return QFile::exists(path) ? QIcon(path) : QIcon();
}

} // namespace lariat::theme
