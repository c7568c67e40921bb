package dev.espalier.parse.internal.run;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Location;
import dev.espalier.Setting;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.Limit;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Fails on, sets aside or counts what does not fit, as the settings say. Rejecting closes a row of the batches. */
public final class Problems {
    private static final int MAX_IGNORED_PATHS = 1_000;
    private static final Pattern POSITION = Pattern.compile("\\[\\d+]");

    private final RunSettings settings;
    private final Batches batches;
    private final int rejectsGroup;
    private final Map<String, Long> ignored = new LinkedHashMap<>();

    Problems(RunSettings settings, Batches batches, int rejectsGroup) {
        this.settings = settings;
        this.batches = batches;
        this.rejectsGroup = rejectsGroup;
    }

    /** Deals with a value that does not fit its column's type. */
    public void badValue(Location where, Column column, String value) {
        DataType type = column.type();
        int maxDigits = settings.limits().maxDigits();
        if (type.valueType().isNumeric() && value.length() > maxDigits && value.matches("\\s*+[-+.eE\\d]++\\s*+")) {
            throw Limit.DIGITS.passed(settings.limits(), where);
        }
        String reason = "Field \"" + column.name() + "\" at " + where.path() + " needs "
                + Spelling.describeWritten(type) + ", found " + Messages.quote(value) + ".";
        String advice = type.form() == DataType.Form.EXACT
                ? " The type was inferred: add this document to the samples, or give the path another type."
                : " Correct the value, give the path another type, or set bad values aside"
                        + Setting.BAD_VALUES.hint("reject") + ".";
        handle(settings.badValues(), where, () -> value, () -> reason, advice);
    }

    /** Deals with a value, or with all the values of an element, that a user's class has refused. */
    public void misfit(Location where, String value, DataException refusal) {
        if (settings.badValues() == OnProblem.FAIL) {
            throw new DataException(where, "At " + where.path() + ", " + refusal.reason(), refusal.getCause());
        }
        handle(settings.badValues(), where, () -> value, refusal::reason, "");
    }

    /** Deals with an element, attribute or text that has no place. Text and reason are asked for only if needed. */
    public void unknown(Location where, Supplier<String> text, Supplier<String> reason) {
        handle(
                settings.unknownContent(),
                where,
                text,
                reason,
                " Correct the document, extend the schema, or set unknown content aside"
                        + Setting.UNKNOWN_CONTENT.hint("reject") + ".");
    }

    private void handle(
            OnProblem policy, Location where, Supplier<String> text, Supplier<String> reason, String advice) {
        switch (policy) {
            case FAIL -> throw new DataException(where, reason.get() + advice);
            case REJECT -> reject(new Reject(where, text.get(), reason.get()));
            case IGNORE -> ignore(where);
        }
    }

    void reject(Reject reject) {
        OpenRow row = batches.open(rejectsGroup);
        row.table.setString(row.index, 0, reject.location().source());
        row.table.setLong(row.index, 1, reject.location().line());
        row.table.setLong(row.index, 2, reject.location().column());
        row.table.setString(row.index, 3, reject.location().path());
        row.table.setString(row.index, 4, reject.text());
        row.table.setString(row.index, 5, reject.reason());
        batches.close();
    }

    /** Counts content that is left out on purpose, under its path without positions. */
    public void ignore(Location where) {
        ignore(POSITION.matcher(where.path()).replaceAll(""), 1);
    }

    /** Counts content that is left out on purpose. */
    public void ignore(String path, long times) {
        count(ignored, path, times);
    }

    static void count(Map<String, Long> ignored, String path, long times) {
        ignored.merge(ignored.size() < MAX_IGNORED_PATHS || ignored.containsKey(path) ? path : "*", times, Long::sum);
    }

    public Map<String, Long> ignored() {
        return ignored;
    }
}
