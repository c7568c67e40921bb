package dev.espalier.parse.report;

/** What a run does with content or a file that it cannot turn into rows. */
public enum OnProblem {
    /** Stop with an error that says what and where. The default. */
    FAIL,
    /** Set it aside as a {@link Reject} and go on. */
    REJECT,
    /** Count it in the {@link Report} and go on. */
    IGNORE
}
