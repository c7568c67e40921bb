package dev.espalier.build;

/** How a {@link Fragment} writes a null value. The element of a joined row itself is written whichever applies. */
public enum NullValues {
    /** Leave out the attribute or element, and any element around it in which every column is null. The default. */
    OMIT,
    /** Write an empty attribute or element. */
    EMPTY,
    /** Write an element with {@code xsi:nil="true"}, and leave out an attribute. */
    NIL
}
