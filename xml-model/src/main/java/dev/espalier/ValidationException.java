package dev.espalier;

import dev.espalier.internal.text.Messages;
import java.util.List;
import java.util.stream.Collectors;

/** A document is not valid against its XSD. The message shows the first few of its {@link #faults()}. */
public final class ValidationException extends DataException {
    /** How many faults of one document are collected, unless another number is chosen. */
    public static final int DEFAULT_MAX_FAULTS = 10_000;

    private static final long serialVersionUID = 1L;
    private static final int SHOWN = 5;

    @SuppressWarnings("serial") // List.copyOf gives a serializable list.
    private final List<Fault> faults;

    private final boolean complete;

    /**
     * Creates the error of a document with at least one fault.
     *
     * @param complete false if validation stopped before the end of the document
     */
    public ValidationException(List<Fault> faults, boolean complete) {
        super(faults.get(0).location(), reasonOf(faults, complete));
        this.faults = List.copyOf(faults);
        this.complete = complete;
    }

    private static String reasonOf(List<Fault> faults, boolean complete) {
        String others =
                faults.stream().limit(SHOWN).skip(1).map(fault -> "\n" + fault).collect(Collectors.joining());
        boolean allShown = complete && faults.size() <= SHOWN;
        return faults.get(0).reason() + others + (allShown ? "" : "\n" + summary(faults.size(), complete));
    }

    private static String summary(int count, boolean complete) {
        String faults = Messages.count(count) + (count == 1 ? " fault" : " faults");
        return complete
                ? "The document has " + faults + "."
                : "Validation stopped after " + faults + ", and there are more. Correct these, or raise the limit"
                        + Setting.MAX_FAULTS.hint() + ".";
    }

    /** Returns the faults in the order of the document. */
    public List<Fault> faults() {
        return faults;
    }

    /** Returns whether these are all the faults, which they are unless the document has more than the limit. */
    public boolean isComplete() {
        return complete;
    }

    /** Returns a sentence that says how many faults there are, and whether validation stopped at its limit. */
    public String summary() {
        return summary(faults.size(), complete);
    }
}
