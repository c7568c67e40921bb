package dev.espalier.internal.tokenizer;

import dev.espalier.Location;

/** Turns lines and columns as a tokenizer counts them into those of the source, of which it may not have seen all. */
final class Positions {
    private final String source;
    private long unseenLines;

    /** The counted line on which the last gap ended; only there are the columns off. */
    private long landingLine;

    private long columnShift;

    Positions(String source) {
        this.source = source;
    }

    /** Notes that a tokenizer goes on at a place in the source, from a line and column as it counts. */
    void continueAt(Location place, long line, long column) {
        unseenLines = place.line() - line;
        landingLine = line;
        columnShift = place.column() - column;
    }

    Location of(long line, long column) {
        return new Location(source, lineOf(line), columnOf(line, column), "");
    }

    long lineOf(long line) {
        return line + unseenLines;
    }

    long columnOf(long line, long column) {
        return column + (line == landingLine ? columnShift : 0);
    }

    Location of(javax.xml.stream.Location counted) {
        return of(Math.max(0, counted.getLineNumber()), Math.max(0, counted.getColumnNumber()));
    }
}
