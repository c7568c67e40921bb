package dev.espalier.internal.grammar;

import dev.espalier.LimitException;
import dev.espalier.SchemaLimits;
import dev.espalier.Setting;
import dev.espalier.internal.text.Messages;

/**
 * Stops an import that grows out of bounds before the layout can count it, as one does in which thousands of types use
 * a group of thousands of members. It leaves ample room above the limits, since the user may go on to prune.
 */
public final class Budget {
    private static final int MEMBERS_PER_FIELD = 100;

    private final long most;
    private long spent;

    public Budget(SchemaLimits limits) {
        most = (long) MEMBERS_PER_FIELD * Math.max(limits.maxFields(), SchemaLimits.DEFAULT.maxFields());
    }

    /** Returns the limits for importing a grammar that documents will trim, of which far more is worth reading. */
    public static SchemaLimits beforeTrimming(SchemaLimits limits) {
        return limits.withMaxFields(Math.max(limits.maxFields(), 10 * SchemaLimits.DEFAULT.maxFields()));
    }

    /** Notes that so many more children and attributes have been worked out. */
    public void spend(int members) {
        spent += members;
        if (spent > most) {
            throw new LimitException(
                    null,
                    "The schema is too large: its types have more than " + Messages.count(most)
                            + " children and attributes in all. Choose a smaller root, or raise the limit on fields"
                            + Setting.MAX_FIELDS.hint() + ".");
        }
    }
}
