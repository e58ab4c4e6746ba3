package io.github.panampi.cli.report;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lines and tables for a terminal. */
final class Text {
    private final StringBuilder text = new StringBuilder();

    /** A column of a table of some things. */
    record Column<T>(String heading, Function<T, String> cell) {}

    void line(String line) {
        text.append(Words.printable(line)).append('\n');
    }

    /** Adds a table, unless it has no rows. The first column is set left, and the others right. */
    <T> void table(List<Column<T>> columns, Stream<T> things) {
        List<List<String>> rows = Stream.concat(
                        Stream.of(columns.stream().map(Column::heading).toList()),
                        things.map(thing -> columns.stream()
                                .map(column -> Words.printable(column.cell.apply(thing)))
                                .toList()))
                .toList();
        if (rows.size() == 1) {
            return;
        }
        int[] widths = new int[columns.size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        line("");
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(row.getFirst());
            line.repeat(' ', widths[0] - row.getFirst().length());
            for (int i = 1; i < widths.length; i++) {
                line.repeat(' ', 2 + widths[i] - row.get(i).length()).append(row.get(i));
            }
            line(line.toString());
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
