package dev.espalier.sql;

import dev.espalier.Column;

/**
 * A column of a {@link SqlTable}.
 *
 * @param name unquoted
 * @param source the group's column that fills it
 * @param holdsOffset whether it holds the offset of that column's dates or times, rather than their local values
 */
public record SqlColumn(String name, SqlType type, Column source, boolean holdsOffset) {}
