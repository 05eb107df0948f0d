#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lariat {

/// Builds rows of cells that a spreadsheet reads as they were meant, and of which it runs none as a formula.
class Csv {
public:
    enum Style {
        ForFile,     ///< RFC 4180, after the byte-order mark without which Excel misreads UTF-8
        ForStream,   ///< for standard output: no mark, and lines end in a line feed
        ForClipboard ///< tabs between the cells
    };

    explicit Csv(Style style);

    /// What starts like a formula gets an apostrophe before it. Characters that could steer a terminal are spelled out.
    Csv& text(std::string_view utf8);
    /// A blank cell if it is not finite.
    Csv& number(double value);
    void endRow();

    /// All that was built since the last call, so that a long table can be written in pieces.
    [[nodiscard]] std::string take();

private:
    void startCell();

    Style style_;
    std::string built_;
    std::size_t cells_ = 0; ///< in the row
    bool blank_ = true;     ///< the row, so far
};

/// Reads rows as `Csv` writes them and as spreadsheets save them again: with commas, semicolons or tabs between the
/// cells, whichever the first rows have most of.
class CsvReader {
public:
    /// `utf8` must outlive it.
    explicit CsvReader(std::string_view utf8);

    /// Without the guards that `Csv::text` adds. Empty at the end; rows with nothing in them are passed over. Throws
    /// `Error` if a quote is left open.
    [[nodiscard]] std::vector<std::string> nextRow();
    /// Of the row that was read last, as a spreadsheet counts.
    [[nodiscard]] std::size_t rowNumber() const { return rowNumber_; }
    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] std::size_t bytesLeft() const { return rest_.size(); }

private:
    std::string takeCell();

    std::string_view rest_;
    char separator_ = ',';
    std::size_t rowNumber_ = 0;
};

/// What `CsvReader` gives for a cell that `Csv::text` made of `utf8`.
[[nodiscard]] std::string asInCell(std::string_view utf8);

/// The fewest digits that give the number back, with a decimal point, and an exponent only if it is huge or tiny.
[[nodiscard]] std::string plainNumber(double value);

} // namespace lariat
