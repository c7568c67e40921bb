package dev.espalier.schema;

/** How the elements of a schema are divided into groups. In each, the root and every repeating element start one. */
public enum Layout {
    /** Other elements fold into their parent's columns, and all uses of a type share one group. The default. */
    COMPACT,
    /** Other elements fold into their parent's columns, and every repeating path has a group of its own. */
    PER_PATH,
    /** Every element with attributes or children has a group of its own. */
    PER_ELEMENT
}
