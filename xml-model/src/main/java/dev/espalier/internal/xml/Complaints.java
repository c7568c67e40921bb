package dev.espalier.internal.xml;

import java.util.MissingResourceException;

/** What the JDK's XSD validator has to say about a document. */
public final class Complaints {
    private Complaints() {}

    /** Returns the message of a failure. The JDK lacks the text for one of its rules, and fails to look it up. */
    public static String of(Exception failure) {
        return failure instanceof MissingResourceException missing
                ? missing.getKey() + ": A child of this element occurs more often than its maxOccurs allows."
                : String.valueOf(failure.getMessage());
    }
}
